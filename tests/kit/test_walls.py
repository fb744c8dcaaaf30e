"""The rules and the bots of every game, among walls."""

from itertools import combinations, islice, pairwise
from math import dist
from random import Random

import pytest

from critical_table.content.values import dump
from critical_table.engine import Refused
from critical_table.engine.cloning import clone
from critical_table.engine.simulated import Simulated
from critical_table.forecast.fights import fight_out
from critical_table.kit import View, seen_by
from critical_table.kit.secrets import play_unseen
from critical_table.kit.tactics import play_bot
from critical_table.maps.plan import Door, Plan
from critical_table.table.screens import views
from critical_table.table.screens.drawing import default_args
from tests.kit import cellar
from tests.maps.ground import crosses

#: The west half is parted from the east but for a gap at the foot.
WALL = (10, 0, 10, 12)
YARD = Plan(name="Yard", id="yard", width=20, height=14, start=(5.5, 3.5), walls=(WALL,))


@pytest.fixture
def table(any_table):
    return any_table


def state_of(table):
    return table.campaign.state


def put(table, id_, x, y):
    table.do("move_token", {"who": id_, "x": x, "y": y, "freely": True})


def part(table, fog="off", **changes):
    """The sample's fight, with the heroes against the west of the wall and the foes against its east."""
    table.do("use_map", {"map": cellar.save(table, YARD, **changes).name, "foes_follow": True})
    table.do("fog", {"mode": fog})
    for x, side in ((9.5, state_of(table).heroes), (10.5, state_of(table).foes)):
        for row, id_ in enumerate(list(side)):
            put(table, id_, x, row + 0.5)
    assert state_of(table).fight.on


def aims_offered(table):
    """Each move that a card offers, with every pair of an eye and a target that it could be sent with."""
    for card in views.screen(table.campaign, table.seat(None))["cards"]:
        for offer in views.whole_card(table.campaign, table.seat(None), card["id"]).get("offers", ()):
            eye, *keys = table.campaign.game.actions[offer["action"]].aims or [""]
            fields = [each for each in offer.get("fields", ()) if each["key"] in keys]
            targets = [(option["value"], each["key"]) for each in fields for option in each["options"]]
            targets += [(offer["args"][key], key) for key in keys if isinstance(offer["args"].get(key), str)]
            yield from ((offer["action"], offer["args"][eye], *each) for each in targets)


def play_out(table, most=400):
    """Yields the state before and after each turn."""
    for seed in range(most):
        before = state_of(table)
        if not before.fight.on:
            return
        reply = table.do("bot_turn", seed=seed)
        while reply["questions"]:
            asked = reply["questions"][0]
            reply = table.answer(asked["choices"][-1], question=asked["id"], seed=seed)
        yield before, state_of(table)
    pytest.fail("The fight has stalled")


def simulated(table, seed, *, hasty=True):
    campaign = table.campaign
    ctx = Simulated(campaign.game, clone(campaign.state), campaign.content, Random(seed))
    ctx.hasty = hasty
    fight_out(ctx, campaign.game)
    return ctx.state


def without_mat(state):
    """Or the rest of the picture that haste may skip: the dice that Personae leaves on show."""
    return {key: value for key, value in dump(state).items() if key not in ("mat", "latest")}


def test_nobody_is_offered_a_target_behind_a_wall_and_aiming_at_one_is_refused(table):
    part(table, walls=())
    across = {aim for aim in aims_offered(table) if aim[1][0] != aim[2][0]}
    assert {eye[0] for _, eye, *_ in across} >= (
        {"h"} if table.campaign.game.id == "encounter" else {"h", "f"}
    )
    cellar.save(table, YARD)
    assert not [aim for aim in aims_offered(table) if aim[1][0] != aim[2][0]]
    for action, eye, target, key in across:
        move = table.campaign.game.actions[action]
        needed = {key: eye if each.figure_types else "x" for key, each in move.keys.items() if each.required}
        with pytest.raises(Refused, match="out of their sight"):
            table.do(action, needed | {move.aims[0]: eye, key: target})


@pytest.mark.parametrize(
    ("here", "there", "reached"),
    [
        ((9.5, 11.5), (10.5, 12.5), True),
        ((9.5, 10.5), (10.5, 11.5), False),
        ((9.5, 11.5), (10.5, 11.5), False),
        ((9.5, 10.5), (10.5, 12.5), False),
    ],
)
def test_in_a_fight_a_friend_is_reached_round_the_end_of_a_wall_but_not_through_it(
    table, here, there, reached
):
    part(table)
    foe = next(iter(state_of(table).foes))
    put(table, "h1", *here)
    for other, expected in (("h2", reached), (foe, False)):
        put(table, other, *there)
        state = state_of(table)
        view = View(state=state, content=table.campaign.content)
        assert state.mat.spots[other] == there
        assert bool(seen_by(view, state.heroes["h1"], [state.figure(other)])) is expected
        put(table, other, 15.5, 0.5)


@pytest.mark.parametrize("any_table", ["sanctuary"], indirect=True)
def test_support_reaches_a_friend_behind_a_wall(any_table):
    part(any_table)
    put(any_table, "h1", 12.5, 3.5)
    card = views.whole_card(any_table.campaign, any_table.seat("h1"), "h1")
    offer = next(each for each in card["offers"] if each["action"] == "support")
    assert [each["value"] for each in offer["fields"][0]["options"]] == ["h2", "h3"]
    any_table.do("support", {"ally": "h2", "hero_token": True}, as_="h1", dice=[3, 2])
    assert state_of(any_table).heroes["h2"].support


def test_a_hero_who_sees_nobody_is_offered_the_way_to_a_foe_that_a_friend_sees(d20):
    part(d20, "sight")
    while state_of(d20).fight.current != "h1":
        d20.do("wait", {"who": state_of(d20).fight.current})
    d20.do("move_token", {"who": "h2", "x": 13.5, "y": 10.5})
    first = d20.actions(as_="h1")[0]
    assert (first["action"], first["ready"]) == ("seek", True)
    d20.do("seek", first["args"], as_="h1")
    x, y = state_of(d20).mat.spots["h1"]
    assert x > 10 and y > 10  # No further than just round the corner.
    assert d20.actions(as_="h1")[0]["action"] == "attack"


def test_a_player_whose_party_sees_nobody_still_has_a_big_button(table):
    part(table, "sight", doors=(Door("gate", (10, 12, 10, 14), "locked"),))
    pressed = []
    for _ in range(12):
        due = next(
            (id_ for id_ in table.campaign.game.due(state_of(table)) if id_ in state_of(table).heroes), None
        )
        if due is None:
            table.do("bot_turn", seed=1)
            continue
        card = next(
            each for each in views.screen(table.campaign, table.seat(due))["cards"] if each["id"] == due
        )
        lead = next(each for each in card["offers"] if each.get("primary"))
        table.do(lead["action"], default_args(lead), as_=due, seed=1)
        pressed.append(lead["action"])
    assert table.campaign.game.passing in pressed and state_of(table).fight.round > 1


@pytest.mark.parametrize("fog", ["off", "sight"])
def test_bots_go_round_a_corner_and_never_through_the_wall(table, fog):
    part(table, fog)
    met = False
    for _, after in islice(play_out(table), 30 if fog == "off" else 45):
        spots = after.mat.spots
        assert not any(crosses(*leg, WALL) for trail in after.mat.trails.values() for leg in pairwise(trail))
        met = met or any(not crosses(spots[h], spots[f], WALL) for h in after.heroes for f in after.foes)
    assert met


@pytest.mark.parametrize("dark", [False, True])
def test_a_fight_through_a_shut_door_ends_and_is_the_same_live_and_simulated(table, dark):
    part(table, "sight", dark=dark, doors=(Door("d", (10, 12, 10, 14)),))
    campaign = table.campaign
    live = Simulated(campaign.game, clone(campaign.state), campaign.content, Random(1))
    live.wordy = True
    for _ in range(3000):
        if live.state.fight.on:
            play_unseen(live, lambda: play_bot(live), foes_are_prompt=True)
    assert live.state.fight.result in ("won", "lost")
    assert live.state.mat.doors == {"d": "open"}
    quick = simulated(table, 1)
    assert (without_mat(quick), quick.mat.spots) == (without_mat(live.state), live.state.mat.spots)


def test_nobody_is_hurt_through_a_locked_door(table):
    part(table, doors=(Door("d", (10, 12, 10, 14), "locked"),))
    result = table.forecast(1, seed=1)
    assert result["stalemate"] == 1
    assert result["mean_rounds"] < 20  # It is given up once nobody has anything to do.


def test_bots_close_in_on_a_bare_mat_without_changing_a_die(table):
    if table.campaign.game.id == "encounter":
        pytest.skip("Its rules measure the mat.")
    bare = simulated(table, 3)
    table.do("set_mat")
    before, after = state_of(table).mat.spots, simulated(table, 3, hasty=False)
    assert without_mat(after) == without_mat(bare)
    assert after.mat.spots != before
    assert all(dist(*pair) > 0.85 for pair in combinations(after.mat.spots.values(), 2))
