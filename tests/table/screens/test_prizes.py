"""Prize cards, and the spoils and deeds of a fight."""

import pytest
from lamplighters.game import Lamplighters

from critical_table.kit.registry import game_ids
from critical_table.table import Table
from critical_table.table.screens import views
from critical_table.table.screens.deeds import deeds


@pytest.fixture
def sample(tmp_path):
    tables = []

    def make(game, *, peace=False):
        tables.append(Table.create(tmp_path / f"{len(tables)}.ctable", game, sample=True))
        if peace:
            tables[-1].do("clear_foes")
        return tables[-1]

    yield make
    for table in tables:
        table.close()


def screen(table, who="tv"):
    with table.campaign.reading():
        roster = table.campaign.roster
        return views.screen(table.campaign, roster.seats.get(who) or roster.seat_of(who))


def dealt(table, who="tv"):
    hauls = screen(table, who)["hauls"]
    return [
        (each["kind"], each["name"], each["amount"], each["to"]) for haul in hauls for each in haul["prizes"]
    ]


@pytest.mark.parametrize(
    ("game", "action", "args", "card"),
    [
        ("westerly", "award_gold", {"gold": 7, "to": ["h1"]}, ("coins", "Gold", 7)),
        ("westerly", "train", {"hero": "h1", "what": "fortitude", "free": True}, ("level", "Fortitude", 21)),
        ("sanctuary", "level_up", {"heroes": ["h1"]}, ("talent", "A new level", 1)),
        ("encounter", "give_item", {"hero": "h1", "item": "Moon key", "count": 2}, ("thing", "Moon key", 2)),
        ("encounter", "award", {"points": 30, "heroes": ["h1"]}, ("points", "XP tonight", 30)),
        ("personae", "award", {"who": "h1"}, ("points", "Development point", 1)),
        ("d20", "arm", {"who": "h1", "weapon": "glaive", "die": "d12"}, ("thing", "Glaive", 1)),
    ],
)
def test_a_gain_is_a_card_for_its_player_and_the_tv_until_it_is_undone(sample, game, action, args, card):
    table = sample(game, peace=True)
    table.do(action, args)
    assert dealt(table) == dealt(table, "h1") == [(*card, ["h1"])]
    assert dealt(table, "h2") == []
    assert "gains" not in table.log()[-1]
    table.undo()
    assert dealt(table) == []
    table.redo()
    assert dealt(table) == [(*card, ["h1"])]


def test_equal_shares_are_one_card_and_corrections_purchases_and_newcomers_are_none(sample):
    table = sample("westerly", peace=True)
    table.do("set", {"who": "h1", "key": "gold", "value": 500})
    table.do("make_item", {"hero": "h1", "name": "Big stick", "damage": 1})
    table.do("add_hero", {"character": "Sister Marjoram"})
    assert table.view()["state"]["heroes"]["h1"]["gold"] == 498
    assert dealt(table) == []
    table.do("award_gold", {"gold": 3, "to": ["h1", "h2"]})
    assert dealt(table) == [("coins", "Gold", 3, ["h1", "h2"])]


@pytest.mark.parametrize("game", game_ids())
def test_what_changes_hands_is_a_card_only_for_a_player_who_is_given_it(sample, game):
    table = sample(game, peace=True)
    table.do("grant_thing", {"name": "Coins", "count": 9})
    (found,) = dealt(table, "gm")
    table.do("take_from_stash", {"who": "h1", "thing": "Coins", "count": 5})
    table.do("hand_over", {"who": "h1", "thing": "Coins", "count": 1})
    table.do("hand_over", {"who": "h1", "thing": "Coins", "count": 2, "to": "h2"})
    assert dealt(table, "gm") == dealt(table) == dealt(table, "h1") == [found]
    assert dealt(table, "h2") == [found, (found[0], "Coins", 2, ["h2"])]


def duel(table):
    """A wolf of 9 health, and a d8 for Brannoch."""
    table.do("add_foes", {"foe": "Wolf"})
    wolf = next(iter(table.view()["state"]["foes"]))
    for who, key, value in ((wolf, "health", 9), ("h1", "weapon_die", "d8")):
        table.do("set", {"who": who, "key": key, "value": value})
    return wolf


def test_the_spoils_tell_this_fight_alone_and_go_with_undo_or_the_gms_next_move(sample):
    table = sample("d20")
    table.do("attack", {"who": "h2", "target": "f6"}, dice=[15, 1])
    table.do("clear_foes")
    assert screen(table)["spoils"] is None
    wolf = duel(table)
    table.do("start_fight")
    for damage in (4, 5):
        assert screen(table)["spoils"] is None
        table.do("attack", {"who": "h1", "target": wolf}, dice=[15, damage])
    spoils = screen(table)["spoils"]
    assert spoils == screen(table, "h2")["spoils"]
    assert (spoils["result"], spoils["rounds"], spoils["foes"]) == ("won", 1, [wolf])
    brannoch, *others = spoils["deeds"]
    assert [brannoch[key] for key in ("title", "dealt", "best", "felled")] == ["Heavy hitter", 9, 5, 1]
    assert {(each["title"], each["dealt"]) for each in others} == {("Not a scratch", 0)}
    table.undo()
    assert screen(table)["spoils"] is None
    table.redo()
    assert screen(table)["spoils"] == spoils
    table.do("rest")
    assert screen(table)["spoils"] is None


def test_loot_waits_for_the_spoils_and_what_only_changed_hands_is_not_among_them(sample):
    table = sample("westerly")
    foes = list(table.view()["state"]["foes"])
    for foe in foes:
        table.do("set", {"who": foe, "key": "gold", "value": 2})
    table.do("give_gold", {"giver": "h1", "to": "h2", "gold": 3})
    for foe in foes:
        table.do("set", {"who": foe, "key": "fortitude", "value": 0})
    shown = screen(table)
    assert [(each["name"], each["amount"]) for each in shown["spoils"]["prizes"]] == [("Gold", 2 * len(foes))]
    assert shown["hauls"] == []


@pytest.mark.parametrize(("won", "left"), [(1, []), (2, [("Hero token", 1)])])
def test_the_spoils_lead_with_things_and_leave_out_what_was_spent_again(sample, won, left):
    table = sample("sanctuary")
    table.do("grant_tokens", {"count": won})
    table.do("give_equipment", {"hero": "Wren", "item": "Ring of Fire"})
    table.do("attack", {"foe": "Cursed gorilla 1", "hero_token": True}, as_="Brannoch", seed=1)
    for foe in table.view()["state"]["foes"]:
        table.do("set", {"who": foe, "key": "health", "value": 0})
    prizes = screen(table)["spoils"]["prizes"]
    assert [(each["name"], each["amount"]) for each in prizes] == [("Ring of Fire", 1), *left]


def test_a_hidden_foe_leaves_no_mark_on_the_spoils(sample):
    def ending(hidden):
        table = sample("d20")
        if hidden:
            table.do("add_foes", {"foe": "Bog troll", "hidden": True})
            table.do("attack", {"who": "h1", "target": "Bog troll"}, dice=[19, 3])
        table.do("attack", {"who": "h2", "target": "f6"}, dice=[15, 1])
        table.do("end_fight")
        spoils = screen(table)["spoils"]
        # The blow's dice were thrown in the open.
        return spoils | {"move": "", "deeds": [each | {"rolls": 0} for each in spoils["deeds"]]}

    assert ending(hidden=True) == ending(hidden=False)


@pytest.mark.parametrize("game", [*game_ids(), Lamplighters()], ids=lambda game: getattr(game, "id", game))
def test_every_game_ends_a_fight_on_deeds(sample, game):
    table = sample(game)
    result = table.auto(seed=2)["result"]
    spoils = screen(table)["spoils"]
    assert spoils["result"] == result
    assert [each["who"] for each in spoils["deeds"]] == list(table.view()["state"]["heroes"])
    assert all(each["title"] for each in spoils["deeds"])
    for tally in ("dealt", "taken") if isinstance(game, str) else ("rolls",):
        assert sum(each[tally] for each in spoils["deeds"]) > 0


def test_harm_is_the_doing_of_whoever_struck_in_that_move():
    def strike(by, at):
        return {"kind": "strike", "by": {"id": by}, "at": [{"id": at}]}

    def harm(who, amount, felled=False):
        return {"kind": "harm", "who": {"id": who}, "amount": amount, "felled": felled}

    moves = [
        [strike("a", "wolf"), harm("wolf", 6)],
        [harm("wolf", 50)],
        [strike("b", "wolf"), harm("wolf", 2, felled=True)],
        [strike("rat", "c"), harm("c", 4), strike("a", "d"), harm("d", 1)],
    ]
    done = deeds([[{"cues": cues}] for cues in moves], ["a", "b", "c", "d"], downed=["d"])
    assert [(each["title"], each["dealt"], each["taken"]) for each in done] == [
        ("Heavy hitter", 6, 0),
        ("Finisher", 2, 0),
        ("Took the brunt", 0, 4),
        ("Went down fighting", 0, 1),
    ]
