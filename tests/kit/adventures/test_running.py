"""One next thing, always, whatever the GM does in between."""

import json

import pytest

from critical_table.errors import Refused
from critical_table.kit.adventures import ADVENTURES
from critical_table.kit.adventures.upkeep import chances
from critical_table.kit.registry import find_game, game_ids
from critical_table.kit.secret_checks import FAILURES
from critical_table.table import Table
from critical_table.table.authoring import saving
from critical_table.table.files.adventures import as_page
from critical_table.table.library import editing
from tests.kit.adventures.playing import Evening
from tests.table.steps import screen

FOE = {game: find_game(game).downtime.commoner for game in game_ids()}
CHECK = {
    "westerly": "Smile 5",
    "sanctuary": "Persuasion 2",
    "encounter": "Logic",
    "personae": "Argue 2",
    "d20": "10",
}
GATE = """# Gate
## The gate
> Halt.

Foes: 2 {foe}

Check: {check}: Talk
Success: They wave you on. [[Inside]]

Fight:
Success: They are down. [[Inside]]

## Inside
> It is **warm** in here.
"""


@pytest.fixture
def evening(tmp_path):
    made = []

    def begin(game, page, **more):
        made.append(Evening(tmp_path, game, page.format(foe=FOE[game], check=CHECK[game]), **more))
        return made[-1]

    yield begin
    for each in made:
        each.table.close()


every_game = pytest.mark.parametrize("game", game_ids())


@every_game
def test_a_fight_with_the_scenes_foes_is_its_step_however_it_starts(evening, game):
    night = evening(game, GATE)
    night.press("Show to all", "Go: Talk")
    night.do("start_fight")
    assert not [each for each in night.state.open_checks() if each.owner and each.is_the_story()]
    night.fell("foes")
    assert night.next == ["Tell the success"]
    night.press("Tell the success")
    assert (night.story.scene, night.state.foes) == ("Inside", {})
    assert [each["text"] for each in night.screen("h1")["revealed"]] == ["They are down."]


@every_game
def test_a_won_fight_with_nothing_written_has_nothing_to_tell(evening, game):
    night = evening(game, "# A\n## One\nFight: {foe}\n\n## Two\n")
    night.press(night.next[0])
    night.fell("foes")
    offers = night.screen()["scene"]["steps"][0]["offers"]
    assert [each["label"] for each in offers] == ["Go on", "Count it a failure instead", "Skip"]
    assert night.next == ["Go on"]
    night.press("Go on")
    assert night.next == ["Two"]


@every_game
def test_a_lost_fight_with_nothing_written_is_a_defeat(evening, game):
    night = evening(game, GATE)
    night.press("Show to all", "Skip", "Go: Fight")
    night.fell("heroes")
    night.press("Go on")
    assert night.next == ["End in defeat"]
    night.press("End in defeat")
    assert night.screen("h1")["ending"] == {"adventure": "Gate", "defeat": True}


@every_game
def test_the_gms_own_fight_is_no_step(evening, game):
    night = evening(game, "# A\n## One\nFight: {foe}\n")
    night.do("add_foes", foe=FOE[game])
    night.do("start_fight")
    night.fell("foes")
    assert (night.story.taken, night.next) == ([], [f"Go: Fight {FOE[game]}"])


@every_game
def test_overruling_a_fight_stops_it_and_the_ending_stays_in_view(evening, game):
    night = evening(game, GATE)
    night.do("run_step", step="Fight")
    night.do("follow_up", success=True)
    assert not night.state.fight.on
    night.press("Show to all", "The end")
    last = night.screen("h1")["revealed"][-1]
    assert "<strong>warm</strong>" in last["html"]
    assert "It is warm in here." in [each["text"] for each in screen(night.table, "h1")["feed"]]
    assert night.screen("h1")["ending"]["defeat"] is False


HOME = """# Well
## Home
> The well runs clear.

Remember: the cat is found

Step: Collect the fee
> Here is your shilling.
Treasure: Shilling

Step: See the widow
If: the cat is found
> She has her cat back.
"""


@every_game
def test_the_last_words_are_the_endings_and_not_a_fee_or_an_errands(evening, game):
    night = evening(game, HOME)
    while night.story.adventure:
        night.press(night.next[0])
    assert "She has her cat back." in [each["text"] for each in screen(night.table, "h1")["feed"]]
    assert [each["text"] for each in night.screen("h1")["revealed"]] == ["The well runs clear."]


def test_an_ending_that_is_fought_for_closes_on_what_came_after(evening):
    night = evening("d20", HOME.replace("Step: Collect", "Fight: {foe}\n\nStep: Collect"))
    night.do("read_scene")
    night.do("run_step", step=night.screen()["scene"]["steps"][0]["name"])
    night.do("follow_up", success=True)
    while night.story.adventure:
        night.press(night.next[0])
    assert night.screen("h1")["revealed"][-1]["text"] == "Here is your shilling."


def test_after_a_parley_the_fight_is_not_next(evening):
    night = evening("d20", "# A\n## One\nFoes: {foe}\n\nFight:\n\n## Two\n")
    night.do("parley")
    assert night.next == ["Two"]


def test_a_check_that_another_replaced_is_offered_again(evening):
    night = evening("d20", GATE)
    night.press("Show to all", "Go: Talk")
    night.do("call_check", what="Sneeze", who=["h1"])
    night.do("roll_check", who="h1", dice=[20])
    assert (night.story.succeeded, night.next) == (None, ["Again: Talk"])
    assert night.choices == ["Tell the success", "Count it a failure"]


VAULT = """# Vault
## Hall
- [[Vault|Unlock the vault]] if Iron key
- [[Kitchen]] unless alarm

## Kitchen
Treasure: 2 gold each, Iron key
Remember: alarm

[[Hall]]

## Vault
"""


def test_ways_open_and_close_and_nothing_is_won_twice(evening):
    night = evening("westerly", VAULT)
    gold = night.state.heroes["h1"].gold
    assert night.next == ["Kitchen"]
    night.press("Kitchen", "Treasure: 2 gold each, Iron key", "Hall")
    assert night.next == ["Unlock the vault"]
    night.press("Back to Kitchen")
    assert (night.next, night.state.heroes["h1"].gold) == (["Hall"], gold + 2)
    night.do("go_to_scene", scene="Kitchen")
    assert night.story.taken == []


def test_a_choice_is_never_the_big_button_and_lapses(evening):
    page = (
        "# A\n## One\nChoice: Pay\nTreasure: -1 gold each\nThen: [[Two]]\n\nFight: {foe}\n\n[[Two]]\n## Two\n"
    )
    night = evening("westerly", page)
    assert (night.next, night.choices) == ([f"Go: Fight {FOE['westerly']}"], ["Pay", "Skip"])
    night.press("Pay", "Back to One")
    assert (night.next, night.choices) == (["Two"], [])


WRECK = """# Wreck
## Quay
Check: Athletics 1, one hero: Dive
Success:
Treasure: 1 Clue, a card

Step: Spend a Clue
Treasure: -1 Clue, 1 Hero token

## Tower
"""


def test_a_critical_doubles_the_benefit_and_a_side_step_keeps_the_hero(evening):
    night = evening("sanctuary", WRECK)
    night.do("clues", change=1)
    held = len(night.state.heroes["h2"].equipment)
    night.do("run_step", step="Dive", hero="h2")
    night.do("run_step", step="Spend a Clue")
    night.do("set", key="calls.0.results", value=json.dumps({"h2": "critical_success"}))
    night.do("close_check")
    night.press("Go on")
    assert (night.state.clues, len(night.state.heroes["h2"].equipment)) == (2, held + 2)


@pytest.mark.parametrize(("clues", "tokens", "offered"), [(0, 1, False), (1, 4, False), (1, 1, True)])
def test_a_step_that_cannot_work_or_gains_nothing_is_not_next(evening, clues, tokens, offered):
    night = evening("sanctuary", WRECK)
    night.do("set", key="clues", value=clues)
    night.do("set", key="tokens", value=tokens)
    night.press("Skip")
    assert night.next == ["Go: Spend a Clue" if offered else "Tower"]


def test_an_adventure_is_an_episode_and_its_scenes_are_the_games(evening):
    night = evening("sanctuary", WRECK)
    assert (night.state.playing, night.state.episode, night.state.scene) == (True, 1, 1)
    night.do("wound", hero="h1", count=4)
    night.do("give_status", hero="h2", status="Soaked")
    night.do("add_foes", foe=FOE["sanctuary"])
    night.do("go_to_scene", scene="Tower")
    state = night.state
    assert (state.scene, state.heroes["h1"].out, state.heroes["h2"].statuses, state.foes) == (
        2,
        False,
        [],
        {},
    )
    night.press("The end")
    assert not night.state.playing


def test_an_outcome_is_told_even_if_one_of_its_moves_is_refused(evening):
    page = "# A\n## One\nCheck: {check}: Try\nSuccess: Yes.\nTreasure: -5 Clues, 1 Hero token\n"
    night = evening("sanctuary", page)
    tokens = night.state.tokens
    night.press("Go: Try")
    night.do("follow_up", success=True)
    assert night.state.tokens == tokens + 1


def test_handouts_are_put_away_by_holder_and_outlast_the_adventure(evening):
    night = evening("d20", GATE)
    for hero in ("h1", "h2"):
        night.do("reveal", title="Note", text="Run.", to=[hero])
    shown = night.screen()["revealed"]
    assert [each["holders"] for each in shown] == [[night.state.heroes[id_].name] for id_ in ("h1", "h2")]
    night.do("take_back", **shown[1]["offers"][0]["args"])
    night.do("begin_adventure", adventure="Gate")
    assert [len(night.screen(hero)["revealed"]) for hero in ("h1", "h2")] == [1, 0]


def test_no_handout_is_dropped_for_another(evening, monkeypatch):
    monkeypatch.setattr("critical_table.kit.adventures.showing.MOST_HANDOUTS", 45)
    night = evening("d20", GATE, heroes=1)
    for n in range(45):
        night.do("reveal", title=f"Note {n}")
    with pytest.raises(Refused, match="Put some away"):
        night.do("reveal", title="One more")
    assert night.story.revealed[0].title == "Note 0"


def test_a_comment_in_a_quotation_reaches_no_player(evening):
    night = evening("d20", "# A\n## One\n> A chest. %%It bites.%% See [[Two|the door]].\n## Two\n")
    night.press("Show to all")
    seen = json.dumps(screen(night.table, "h1"))
    assert "A chest.  See the door." in seen
    assert "bites" not in seen and "Two" not in seen


def test_an_edit_keeps_the_tables_place(evening):
    night = evening("d20", GATE, heroes=1)
    night.press("Show to all", "Go: Talk")
    page = GATE.format(foe=FOE["d20"], check="10").replace("## The gate", "## The great gate")
    night.write(
        page.replace("Check:", "Check: 3: Knock\nSuccess: Wrong one.\n\nCheck:").replace(": Talk", ": Chat")
    )
    night.do("roll_check", who="h1", dice=[20])
    night.press("Tell the success")
    assert (night.story.scene, night.story.revealed[-1].text) == ("Inside", "They wave you on.")
    assert night.story.visits == {"The great gate": (1, 2)}


@pytest.mark.parametrize(
    ("scene", "in_play"), [("## One\n> Other words.", "B"), ("## Two\n> Other words.", None)]
)
def test_a_new_title_is_followed_but_another_adventure_is_not(evening, scene, in_play):
    night = evening("d20", "# A\n## One\n> A gate.\n")
    night.table.write(lambda _: saving.save(night.table.campaign, f"# B\n{scene}\n", "A"), None)
    assert (night.story.adventure == "B") == bool(in_play)
    assert ("scene" in night.screen()) == bool(in_play)


def test_renaming_a_foe_keeps_its_fights(evening):
    def own_foe(night):
        foes = night.table.campaign.game.kind("foes")
        with night.table.campaign.writing():
            editing.save(night.table.campaign, foes, [rat], [])

    rat = {"name": "Rat", "level": 1, "health": 3, "ac": 10, "bite": "d4"}
    night = evening("d20", "# A\n## One\nThe Rat is rude.\n\n**Fight:** 2 rats\n", before=own_foe)
    campaign = night.table.campaign
    with campaign.writing():
        editing.save(campaign, campaign.game.kind("foes"), [rat | {"name": "Dire rat"}], ["Rat"])
    night.press(*night.next)
    assert [each.name for each in night.state.foes.values()] == ["Dire rat 1", "Dire rat 2"]
    assert "**Fight:** 2 Dire rat" in as_page(campaign, "A")


def test_a_handout_given_to_some_is_not_next_for_all(evening):
    page = "# A\n## One\nStep: Wait\n> Hush.\n\nRemember: quiet\n\nHandout: Note\n> Run.\n\n## Two\n"
    night = evening("d20", page)
    night.press("Go: Wait")
    night.do("go_to_scene", scene="Two")
    night.press("Back to One")
    assert night.next == ["Handout: Note"]
    assert [each["handout"] for each in night.screen()["scene"]["steps"]] == ["", "Note"]
    night.do("give_handout", handout="Note", to=["h1"])
    assert night.next == ["Two"]


@pytest.mark.parametrize("ruling", [("follow_up", {"success": True}), ("pass_over", {"step": "Wade"})])
def test_a_check_that_is_overruled_or_skipped_costs_nothing(evening, ruling):
    night = evening("sanctuary", "# A\n## One\nCheck: Athletics 3, group, 1 Wound: Wade\n")
    night.press("Go: Wade")
    night.do("set", key="calls.0.results", value=json.dumps({"h2": "failure"}))
    night.do(ruling[0], **ruling[1])
    assert not night.state.calls and not any(each.wounds for each in night.state.heroes.values())
    assert "fails" not in json.dumps(screen(night.table, "h1")["feed"])


@every_game
def test_the_big_button_rolls_at_the_odds_that_were_promised(evening, game):
    night = evening(game, "# A\n## One\nCheck: {check}: Try\n", heroes=5)
    campaign = night.table.campaign
    step = campaign.content[ADVENTURES]["A"].scenes[0].steps[0]
    promised = chances(campaign.game, night.state, campaign.content, step)
    night.press("Go: Try")
    offered = {
        roll["hero"]: sum(
            each["chance"] for each in roll["offer"]["chances"] if each["outcome"] not in FAILURES
        )
        for roll in night.screen()["scene"]["rolls"]
    }
    assert len(offered) > 2 and offered == pytest.approx(promised, abs=0.001)


@every_game
@pytest.mark.parametrize("who", ["", ", one hero"])
def test_the_gm_sees_each_heros_odds_before_a_prepared_check(evening, game, who):
    night = evening(game, f"# A\n## One\nCheck: {{check}}{who}: Try\n")
    shown = night.table.odds("run_step", {"step": "Try", "hero": "h1"})["heroes"]
    assert list(shown) == [hero.name for hero in night.state.heroes.values()]
    night.do("run_step", step="Try", hero="h2")
    name = night.state.heroes["h2"].name
    assert shown[name] in [each["odds"] for each in night.table.actions(as_=name)]
    if game == "d20":  # 10 or more on a d20.
        assert shown[name] == {"success": "11/20", "failure": "9/20"}


def test_each_personae_adventure_begins_with_scene_1(evening):
    def shown():
        seen = screen(night.table, "h1")
        told = [each["text"] for each in seen["feed"] if each["text"].startswith("Scene ")]
        return seen["board"]["stats"][0]["value"], told[-1]

    night = evening("personae", GATE)
    assert shown() == (1, "Scene 1")
    night.do("go_to_scene", scene="Inside")
    assert shown() == (2, "Scene 2")
    night.do("begin_adventure", adventure="Gate")
    assert shown() == (1, "Scene 1")


@pytest.mark.parametrize(
    ("game", "roll", "actor"), [("personae", "challenge", "who"), ("westerly", "check", "hero")]
)
def test_a_check_for_anyone_is_nobody_elses_while_its_taker_decides(evening, game, roll, actor):
    def offered(table):
        return '"called": true' in json.dumps(screen(table, "h2"))

    night = evening(game, GATE)
    night.press("Show to all", "Go: Talk")
    (call,) = night.state.open_checks()
    with night.table.campaign.writing():
        night.table.seat("h1").real_dice = True
    assert offered(night.table)
    (asked,) = night.table.do(roll, {actor: "h1", "call": call.id}, as_="h1")["questions"]
    with Table.open(night.folder / f"{game}.ctable") as elsewhere:
        assert not offered(night.table) and not offered(elsewhere)
    assert [each["hero"] for each in night.screen()["scene"]["rolls"]] == ["h1"]
    with pytest.raises(Refused):
        night.do(roll, as_="h2", call=call.id)
    night.table.cancel(question=asked["id"])
    assert offered(night.table)
