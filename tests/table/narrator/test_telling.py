"""The narrator's pace, votes, companions, undo and secrets."""

import json
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from critical_table.errors import NotAllowed, Refused
from critical_table.kit.registry import game_ids
from critical_table.table import Table, seating
from critical_table.table.narrator import voting
from critical_table.table.play.flights import Luck
from tests.table.narrator.party import Party
from tests.table.steps import screen

CELLAR = """# The Cellar
## The stairs
> Something scratches below.

Check: 11, one hero: Listen at the door
Success: Paws.
Failure: Nothing.

Choice: Take the lamp
Remember: lamp

- [[Below|Go down]]
- [[Home|Go home]]

## Below
> It is dark.

Fight: Granary rat

[[Home]]

## Home
> Supper.
"""
FORK = "# Fork\n## Start\n> Two doors.\n\n- [[A|Left]]\n- [[B|Right]]\n## A\n> Left it is.\n## B\n> Right it is.\n"


def test_it_reads_asks_who_tries_and_rolls_for_a_companion(tmp_path):
    party = Party(tmp_path, "d20").begin(page=CELLAR)
    page = party.page()
    assert party.told()[-1] == "Something scratches below."
    assert (page["kind"], page["prompt"]) == ("who", "Listen at the door. Who tries it?")
    assert party.ways == ["Brannoch", "Ilse", "Tam"]
    assert {way["chances"][0]["fraction"] for way in page["ways"][:3]} == {"1/2"}  # 11 to 20, of 20.
    party.agree("Ilse")
    assert any(line.startswith("Ilse rolls") for line in party.told())
    assert party.ways == ["Take the lamp", "Go down", "Go home"]
    party.agree("Take the lamp", "Go down")
    assert party.state.story.facts == ("lamp",)
    assert (party.told()[-1], party.ways, party.state.fight.on) == ("It is dark.", ["Go on"], False)


def test_a_person_rolls_their_own_check(tmp_path):
    party = Party(tmp_path, "d20").begin(page=CELLAR)
    party.agree("Brannoch")
    assert party.page()["waits_for"] == [{"id": party.people[0], "away": False, "stand_in": True}]
    assert party.table.do("roll_check", dice=[11])["told"][-1] == "Paws."


@pytest.mark.parametrize("game", ["westerly", "personae"])
def test_a_check_for_anyone_goes_to_whoever_is_chosen(tmp_path, game):
    line = {"westerly": "Smile 5", "personae": "Argue 2"}[game]
    party = Party(tmp_path, game).begin(
        page=f"# A\n## B\n> Hello.\n\nCheck: {line}: Talk\nSuccess: Yes.\nFailure: No.\n"
    )
    assert party.page()["kind"] == "who"
    assert all(way["chances"] for way in party.page()["ways"][:3])
    companion = list(party.state.heroes.values())[2]
    party.agree(companion.name)
    assert any(line.startswith(f"{companion.name} rolls") for line in party.told())
    assert not party.state.open_checks()


def test_a_majority_settles_a_vote_and_nobody_absent_is_waited_for(tmp_path):
    party = Party(tmp_path, "d20", 4, people=4).begin(page=FORK)
    a, b, c, d = party.people
    party.narrator.choose("Left", as_=a)
    party.narrator.choose("Right", as_=b)
    party.narrator.choose("Left", as_=b)
    assert (party.state.story.scene, party.page()["awaited"]) == ("Start", ["Tam", "Oriel"])
    here = {party.table.seat(each).id for each in (a, b, c)}
    party.table.campaign.online = lambda: here
    late = party.page(d)["ballot"]
    party.narrator.choose("Right", as_=c)
    assert "The party chooses: Left (2 to 1)" in party.told()
    with pytest.raises(Refused, match="has been settled"):
        party.narrator.choose(1, ballot=late, as_=d)


def test_a_tie_goes_by_lot(tmp_path, monkeypatch):
    party, taken = Party(tmp_path, "d20", 2, people=2).begin(page=FORK), Counter()
    campaign, luck = party.table.campaign, Luck(Random(1))
    monkeypatch.setattr(voting, "take", lambda _, way, luck, said: taken.update([way.label]))
    with campaign.writing():
        for way, who in enumerate(party.people * 200):
            voting.vote(campaign, party.table.seat(who), way % 2 + 1, None, luck)
    assert {line["text"] for line in party.table.feed() if line.get("lot")} == {
        f"The vote is tied, and the lot falls on: {way} (1 to 1)" for way in ("Left", "Right")
    }
    assert all(160 < count < 240 for count in taken.values())  # Four standard deviations of 399 tosses.


def test_only_the_host_or_absence_lets_another_hero_be_played(tmp_path):
    party = Party(tmp_path, "d20", 3, people=3).begin(page="# A\n## B\nCheck: 11: Jump\n")
    _, b, c = party.people
    with pytest.raises(Refused, match="is here"):
        party.narrator.stand_in(c, as_=b)
    party.table.campaign.online = lambda: {party.table.seat(b).id}
    party.narrator.stand_in(c, as_=b)
    assert list(party.state.trial.passed) == [c]


def test_undo_goes_back_to_the_last_choice_and_stays_there(tmp_path):
    party = Party(tmp_path, "d20").begin(page=CELLAR)
    party.agree("Ilse", "Go down")
    states = [party.table.campaign.snapshot]
    party.agree("Go on")
    states.append(party.table.campaign.snapshot)
    party.tap()
    while party.table.campaign.gathering.flights:
        party.tap()
    last = party.table.campaign.snapshot
    for state, kind in zip(reversed(states), ("wait", "turn"), strict=True):
        party.table.undo()
        assert (party.table.campaign.snapshot, party.page()["kind"]) == (state, kind)
    party.table.redo(2)
    assert party.table.campaign.snapshot == last
    with pytest.raises(Refused, match="no more to undo"):
        party.table.undo(6)
    with pytest.raises(NotAllowed):
        party.table.undo(as_="Ilse")


def test_a_restart_keeps_the_page_and_its_votes(tmp_path):
    party = Party(tmp_path, "d20", 2, people=2).begin(page=FORK)
    party.narrator.choose("Right")
    page = party.page()
    party.table.close()
    party.table = Table.open(tmp_path / "d20.ctable")
    assert party.page() == page
    party.narrator.choose("Right", as_="Ilse")
    assert party.told()[-1] == "Right it is."


@pytest.mark.parametrize("game", game_ids())
def test_nobody_is_hurt_before_the_story_and_a_later_companion_is_played(tmp_path, game):
    with Table.create(tmp_path / "sample.ctable", game, sample=True) as table:
        before = table.view()["state"]
        table.narrator.begin(seed=1)
        assert table.campaign.snapshot["state"] == before
        last = table.campaign.content[table.campaign.game.kind("characters")].all[-1]
        table.narrator.add_companion(last.name, seed=1)
        assert table.campaign.state.heroes[table.narrator.page()["companions"][-1]].name == last.name
        table.narrator.choose(seed=1)
        for seed in range(12):
            page = table.narrator.page()
            if page["kind"] == "wait":
                assert [each["id"] for each in page["waits_for"]] == table.seat(None).characters
                table.narrator.stand_in(page["waits_for"][0]["id"], seed=seed)
            elif page["kind"] == "ruling":
                table.narrator.choose(seed=seed)
        assert table.campaign.state.fight.round > 1 or not table.campaign.state.fight.on


def test_a_step_that_the_page_leaves_to_the_gm_goes_to_the_oracle(tmp_path):
    party = Party(tmp_path, "d20").begin(page="# A\n## B\nStep: Plead\nSuccess: Yes.\nFailure: No.\n")
    roll = next(line for line in party.told() if "for the oracle" in line)
    assert party.told()[-1] == ("Yes." if int(roll.rpartition(" ")[2]) <= 50 else "No.")


@pytest.mark.parametrize("game", game_ids())
def test_going_on_says_that_it_gives_up_the_choices_beside_it(tmp_path, game):
    names = "".join(f"Choice: Name {each}\nUnless: named\nRemember: named\n\n" for each in ("Ada", "Bo"))
    party = Party(tmp_path, game, 1)
    party.begin(page=f"# Who\n## Lair\n> A shape.\n\n{names}Step: See\n> It is Bo.\n")

    def details():
        return {way["label"]: way["detail"] for way in party.page()["ways"] if not way["aside"]}

    assert details() == {
        "Name Ada": "",
        "Name Bo": "",
        "Go on": "Without choosing. The chance will not come again.",
    }
    party.agree("Name Ada")
    assert not any(details().values())


def test_a_lesson_gives_a_gm_their_adventure_back(tmp_path):
    party = Party(tmp_path, "d20", 1)
    party.table.do("begin_adventure", {"adventure": party.write(CELLAR)})
    story = party.table.view()["state"]["story"]
    party.begin("The Granary").agree("Go on")
    party.table.do("roll_check")
    party.agree("Leave the lesson")
    assert party.page() is None
    assert party.table.view()["state"]["story"] == story


SECRETS = """# Whodunit
{0} did it.
## The hall
> A body.

It was {0}.

Step: Remember {0}
Remember: {0}
Do: add_foes foe={1} hidden=true

Choice: Search
> Dust.

- [[{0}'s room]]
- [[The {0} attic]]
- [[{0} trap|A third way]] if {0} flees

## {0}'s room
> {0} confesses.
Handout: {0}'s diary
> I, {0}.
## The {0} attic
> {0}.
## {0} trap
> {0}.
"""


@pytest.mark.parametrize("game", game_ids())
def test_two_tables_that_differ_in_secrets_show_everyone_the_same(tmp_path, game):
    def shown(culprit, foe):
        party = Party(tmp_path / culprit, game, 2, people=2)
        foes = party.table.campaign.content[party.table.campaign.game.kind("foes")]
        party.begin(page=SECRETS.format(culprit, foes.all[foe].name))
        party.agree("Search")
        assert party.ways == ["Take the first way", "Take the second way"]
        table, seen = party.table, []
        for as_ in (None, party.people[1], replace(table.campaign.seat("tv"))):
            drawn = screen(table, as_)
            drawn["feed"] = [line["text"] for line in drawn["feed"]]
            drawn["hauls"] = [each["prizes"] for each in drawn["hauls"]]
            seen += [drawn, party.page(as_), table.view(as_=as_), table.notebook.search("did", as_=as_)]
        log = [{key: each[key] for key in each.keys() - {"time"}} for each in table.log(everything=True)]
        return json.dumps([seen, table.actions(), log], sort_keys=True)

    assert shown("Butler", 0) == shown("Vicar", 1)


@pytest.mark.parametrize("game", game_ids())
def test_a_player_who_hands_their_own_turn_to_a_bot_holds_nobody_up(tmp_path, game):
    with Table.create(tmp_path / "a.ctable", game, sample=True) as table:
        table.narrator.begin(heroes=list(table.campaign.state.heroes))
        for hero in [*table.campaign.state.heroes] * 2:
            if table.narrator.page()["kind"] != "wait":
                table.narrator.choose(as_=hero, seed=1)
        due = table.narrator.page()["waits_for"][0]["id"]
        table.write(lambda seat: seating.adjust(table.campaign, seat, None, {"bot": True}), due)
        page = table.narrator.page()
        assert page["kind"] != "idle"
        assert due not in [each["id"] for each in page["waits_for"]]
