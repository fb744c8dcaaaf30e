import json
import shlex
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner

from critical_table.cli import main
from critical_table.conformance.secrets import kinds_of_foe, two_tables
from critical_table.engine import Viewer
from critical_table.errors import BadInput, NotAllowed, Refused
from critical_table.games.d20 import state as d20
from critical_table.games.westerly import state as westerly
from critical_table.kit.registry import find_game, game_ids
from critical_table.table import Table, coaching
from critical_table.table.play import questions
from tests.forecast.positions import change, fight

FEW = 40


@pytest.fixture
def sample(tmp_path):
    tables = []

    def create(game):
        tables.append(Table.create(tmp_path / f"{len(tables)}.ctable", game, sample=True))
        return tables[-1]

    yield create
    for table in tables:
        table.close()


def due_hero(table):
    table.auto(foes_only=True, seed=1)
    state = table.campaign.state
    return state.heroes[table.campaign.game.due(state)[0]].name


@pytest.mark.parametrize("mat", [False, True], ids=["", "mat"])
@pytest.mark.parametrize("game", game_ids())
def test_advice_can_be_followed_through_a_fight_and_changes_nothing(sample, game, mat):
    table = sample(game)
    if mat:
        table.do("set_mat")
    sides = set()
    for turn in range(10):
        before = table.view()
        if not before["state"]["fight"]["on"]:
            break
        advice = table.advise(fights=1)
        assert table.view() == before
        sides.add(advice["side"])
        if "answers" in advice:
            table.answer(advice["answers"][0]["value"], seed=turn)
            continue
        assert len({each["label"] for each in advice["moves"]}) == len(advice["moves"]) > 1
        best = advice["moves"][0]
        for move in [*best["first"], best]:
            table.do(move["action"], move["args"], seed=turn)
    assert "party" in sides


def test_one_seed_gives_one_answer_however_the_work_is_shared(sample):
    table = sample("d20")
    with ThreadPoolExecutor(1) as pool:
        assert table.advise(fights=400, executor=pool) == table.advise(fights=400)
    assert table.advise(fights=FEW, seed=1) != table.advise(fights=FEW, seed=2)


def test_the_first_answer_takes_180_fights_and_later_ones_skip_the_beaten(sample):
    table = sample("d20")
    with table.campaign.reading():
        consultation = coaching.consult(table.campaign, table.seat(None))
    steps = list(consultation.refine(1200))
    assert 160 < steps[0]["fights"] <= 180 and steps[-1]["fights"] <= 1200
    assert [each["done"] for each in steps] == [False] * (len(steps) - 1) + [True]
    moves = steps[-1]["moves"]
    assert moves[-1]["action"] == "flee" and moves[-1]["fights"] < moves[0]["fights"]


def test_among_equals_the_cheapest_leads(tmp_path):
    hero = d20.Hero(name="Ann", health=500, abilities=("Mighty blow",))
    with fight(tmp_path, "d20", [hero], [d20.Creature(name="Rat", health=3)]) as table:
        advice = table.advise(fights=300)
    shown = [(each["label"], each["win"], each["equal"], each["spends"]) for each in advice["moves"][:2]]
    assert shown == [("Attack Rat", 1, True, ""), ("Mighty blow at Rat", 1, True, "a use of Mighty blow")]
    assert "spends nothing" in advice["summary"]


def test_no_bribe_is_advised_in_a_fight_that_is_won_anyway(tmp_path):
    hero = westerly.Hero(name="Ann", fortitude=500, bought_fortitude=480)
    with fight(tmp_path, "westerly", [hero], [westerly.Foe(name="Rat", fortitude=1)]) as table:
        table.do("attack", {"hero": "Ann", "target": "Rat"}, dice=[3, 3])
        assert [(each["value"], each["equal"]) for each in table.advise(fights=FEW)["answers"]] == [
            ("no", True),
            ("yes", True),
        ]


def test_no_feat_is_called_cheaper_or_given_the_credit_for_the_blow(tmp_path):
    rats = [d20.Creature(name="Rat", health=1), d20.Creature(name="Mouse", health=1)]
    with fight(tmp_path, "d20", [d20.Hero(name="Ann", health=500)], rats) as table:
        table.do("attack", {"who": "Ann", "target": "Rat"}, dice=[20, 2])
        advice = table.advise(fights=FEW)
    assert len(advice["answers"]) > 1 and "spends nothing" not in advice["summary"]
    assert not any("takes down" in each["why"] for each in advice["answers"])


def test_a_foe_is_advised_by_the_foes_chance(tmp_path):
    heroes = [
        d20.Hero(name="Ann", health=1, bite="d20"),
        d20.Hero(name="Bo", health=1, to_hit=-30, bite="d1"),
    ]
    ogre = d20.Creature(name="Ogre", health=6, defense=2, to_hit=30)
    with fight(
        tmp_path, "d20", heroes[::-1], [ogre], lambda ctx: ctx.game.perform(ctx, "ambush", {})
    ) as table:
        advice = table.advise(fights=300)
    assert (advice["side"], advice["moves"][0]["label"]) == ("foes", "Attack Ann")
    assert advice["moves"][0]["win"] > 0.9 > 0.5 > advice["moves"][1]["win"]


def test_players_have_no_coach_until_the_gm_says_and_then_only_on_their_turn(sample):
    table = sample("d20")
    with pytest.raises(NotAllowed, match="off for players"):
        table.advise(as_="Brannoch")
    table.coach(players=True)
    assert table.advise(as_="Brannoch", fights=1)["who"] == "Brannoch"
    with pytest.raises(Refused, match="not your turn"):
        table.advise(as_="Tam")
    with pytest.raises(Refused, match="not the turn of Brannoch"):
        table.advise(as_="Tam", who="Brannoch")
    with pytest.raises(BadInput, match="1 to 1,000,000"):
        table.advise(fights=0)
    table.do("end_fight")
    with pytest.raises(Refused, match="none is on"):
        table.advise()


def never_shown(game, foe):
    """Changes what no player's screen has of a foe."""
    if game == "d20":
        foe.abilities = ("Furnace breath",)
    elif game == "westerly":
        foe.gold, foe.against = 0 if foe.gold else 5, "smile"
    elif game == "sanctuary":
        foe.card = replace(foe.card, target="3 wounds", weakness_effects="")
    elif game == "encounter":
        foe.profile, foe.memorised = replace(foe.profile, energy=True, long=60), ["Fire Blast"]
    else:
        foe.readied = ["Ambush"]


@pytest.mark.parametrize("game", game_ids())
def test_a_players_advice_is_the_same_whatever_is_hidden(tmp_path, game):
    kinds = kinds_of_foe(find_game(game))
    with two_tables(find_game(game), tmp_path) as tables:
        secretive, plain = tables
        name, _ = map(due_hero, tables)

        def assert_same():
            one, other = (table.advise(as_=name, fights=FEW) for table in tables)
            assert one == other

        for table in tables:
            table.coach(players=True)
        change(secretive, lambda ctx: [never_shown(game, foe) for foe in ctx.state.foes.values()])
        secretive.coach(cunning=True)
        assert secretive.view(as_=name)["state"] == plain.view(as_=name)["state"]
        assert_same()
        secretive.do("add_foes", {"foe": kinds[-1], "alias": kinds[0]}, seed=1)
        plain.do("add_foes", {"foe": kinds[1], "alias": kinds[0]}, seed=1)
        secretive.do("add_foes", {"foe": kinds[-1], "count": 3, "hidden": True}, seed=1)
        assert_same()
        assert secretive.advise(fights=FEW) != plain.advise(fights=FEW)
        plain.do("veil_foes")
        with pytest.raises(Refused, match="know too little"):
            plain.advise(as_=name)


def test_a_players_answer_is_weighed_without_the_hidden_foes(tmp_path):
    with two_tables(find_game("westerly"), tmp_path) as tables:
        tables[0].do("add_foes", {"foe": "Off-Duty Ogre", "count": 5, "hidden": True})
        found = []
        for table in tables:
            table.coach(players=True)
            table.do("attack", {"target": "Unlicensed Wizard"}, as_="Hilda", dice=[2, 3])
            found.append(table.advise(as_="Hilda", fights=FEW) | {"question": ""})
    assert found[0] == found[1] and len(found[0]["answers"]) == 2


def test_a_game_that_lists_no_options_is_advised_from_its_offers(tmp_path, monkeypatch, request):
    monkeypatch.syspath_prepend(request.config.rootpath / "examples" / "lamplighters")
    from lamplighters.game import Lamplighters

    with Table.create(tmp_path / "lamps.ctable", Lamplighters(), sample=True) as table:
        table.coach(players=True)
        moves = table.advise(as_="Wick", fights=FEW)["moves"]
        assert {each["label"] for each in moves} == {
            f"Strike: {name}" for name in ("Alley shade 1", "Alley shade 2", "Thing under the bridge")
        }
        table.do(moves[0]["action"], moves[0]["args"], as_="Wick", seed=1)


def test_the_commands(sample):
    table = sample("d20")

    def run(*words):
        return CliRunner().invoke(main, [words[0], str(table.campaign.store.path), *words[1:]])

    refused = run("advise", "--as", "Brannoch")
    assert refused.exit_code == 2 and "off for players" in refused.output
    assert json.loads(run("coach", "--players", "--json").output)["players"]
    assert "to win" in run("advise", "--as", "Brannoch", "--fights", "40").output
    assert json.loads(run("advise", "--fights", "40", "--seed", "3", "--json").output) == table.advise(
        fights=40, seed=3
    )
    assert run("review").exit_code == run("auto", "--bots", "wise").exit_code == 2
    assert run("tune", "Wolf", "--bots", "expert").exit_code == 2


def follow_the_printed_advice(table, *options):
    file = str(table.campaign.store.path)
    printed = CliRunner().invoke(main, ["advise", file, "--fights", "1", *options])
    commands = printed.output.partition("To follow the advice:\n")[2].splitlines()
    assert commands, printed.output
    for command in commands:
        revision = table.view()["revision"]
        made = CliRunner().invoke(
            main, [*shlex.split(command.replace(file, Path(file).as_posix()))[1:], "--seed", "1"]
        )
        assert made.exit_code == 0 and table.view()["revision"] > revision, made.output


@pytest.mark.parametrize("game", game_ids())
def test_the_printed_commands_make_the_best_move(sample, game):
    table = sample(game)
    table.do("set_mat")
    table.coach(players=True)
    follow_the_printed_advice(table, "--as", due_hero(table))


def test_the_printed_command_gives_the_best_answer(sample):
    table = sample("westerly")
    assert table.do("attack", {"hero": "Hilda", "target": "Unlicensed Wizard"}, dice=[2, 3])["questions"]
    follow_the_printed_advice(table)
    assert not table.view()["questions"]


def test_advice_on_a_map_plays_fewer_fights_unless_told(sample, monkeypatch):
    monkeypatch.setattr(coaching, "ON_A_MAP", 20)
    table, told = sample("d20"), []
    table.do("use_map", {"map": "The Clock Tower"})
    advice = table.advise(progress=lambda *so_far: told.append(so_far))
    assert told[-1] == (advice["fights"], 20) and advice["fights"] <= 20 < table.advise(fights=FEW)["fights"]


def test_experts_play_a_hundred_fights_unless_told(tmp_path):
    hero, rat = d20.Hero(name="Ann", health=500, to_hit=30), d20.Creature(name="Rat", health=1)
    with fight(tmp_path, "d20", [hero], [rat]) as table:
        command = ["forecast", str(table.campaign.store.path), "--seed", "1", "--json"]
    for more, fights in [("--bots expert", 100), ("--bots expert --fights 3", 3), ("", 1000)]:
        assert json.loads(CliRunner().invoke(main, command + more.split()).output)["fights"] == fights


def test_the_routes(serve):
    with (server := serve("d20")).client() as gm:
        key = gm.get("/seats").json()[0]["key"]
        as_player = {"Authorization": f"Bearer {key}"}
        assert gm.get("/advise", headers=as_player).status_code == 403
        gm.post("/settings", json={"coach": True}).raise_for_status()
        lines = gm.post("/advise", json={"fights": 400}, headers=as_player).text.splitlines()
        first, last = json.loads(lines[0]), json.loads(lines[-1])
        assert (first["done"], last["done"]) == (False, True)
        assert gm.get("/advise", params={"fights": 400}, headers=as_player).json() == last
        assert gm.get("/advise", params={"fights": 0}).status_code == 422
        assert gm.get("/review").status_code == 409
    assert server.process.poll() is None


def test_a_question_is_advisable_only_within_ones_own_move(sample):
    table = sample("personae")
    table.do("challenge", {"skill": "Halberd", "target": "The Masked Duellist"}, as_="Marit", dice=[6, 3, 2])
    assert [each["advisable"] for each in table.view(as_="Marit")["questions"]] == [True]
    (item,) = questions.open_to(table.campaign, table.seat(None))
    assert not questions.is_advisable(item, Viewer(own=frozenset({"h2"})))
