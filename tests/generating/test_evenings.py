"""Make me an evening at a real table: tuned, saved, rolled again, and on the GM's own map and content."""

import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from click.testing import CliRunner
from PIL import Image

from critical_table.cli import main
from critical_table.content.faults import BadContent
from critical_table.content.values import dump
from critical_table.engine.scripted import Scripted
from critical_table.errors import BadInput, Refused
from critical_table.forecast.playtests import Outing, playtest
from critical_table.generating import making
from critical_table.generating.dealing import themes_in
from critical_table.generating.siting import trail_to
from critical_table.kit.adventures import ADVENTURES
from critical_table.maps.plan import MAPS
from critical_table.table import Table
from critical_table.table.authoring import papers
from tests.generating.drafts import GAMES, Drafted, game_called
from tests.generating.test_pages import within_reach
from tests.maps import files


def seated(path, game, heroes, advanced=0):
    table = Table.create(path, game_called(game))
    campaign = table.campaign
    ready = campaign.content[campaign.game.kind("characters")].all
    for n in range(heroes):
        table.do("add_hero", {"character": ready[n % len(ready)].name}, seed=1)
    with campaign.writing():
        ctx, downtime = (
            Scripted(campaign.game, campaign.state, campaign.content, seed=1),
            campaign.game.downtime,
        )
        for hero in ctx.state.heroes.values() if advanced else ():
            downtime.raise_to(ctx, hero, downtime.measure(ctx.state, hero) + advanced)
        campaign.restore({**campaign.snapshot, "state": dump(ctx.state)})
    return table


def fresh_playtest(table, name, runs):
    campaign = table.campaign
    outing = Outing(campaign.game, campaign.state, campaign.content, campaign.content[ADVENTURES][name])
    found = playtest(outing, runs, 99).as_json()
    assert found["stuck"] == 0
    return found["finished"]


@pytest.fixture
def pair(tmp_path):
    with seated(tmp_path / "pair.ctable", "d20", 2) as table:
        yield table


def test_a_fresh_playtest_agrees_and_undo_takes_it_all_back(pair):
    before, seen = dump(pair.campaign.state), []
    made = pair.generate(5, 0.7, seed=1, progress=lambda _, done: seen.append(done))
    assert made["reached"] and abs(fresh_playtest(pair, made["name"], 400) - 0.7) <= 0.08
    assert seen == sorted(seen) and len(set(seen)) > 5
    content = pair.campaign.content
    assert {each.map for each in content[ADVENTURES][made["name"]].scenes if each.room} == {made["map"]}
    assert content[MAPS][made["map"]].id and dump(pair.campaign.state) == before
    pair.undo()
    assert not pair.campaign.content[MAPS].added and not pair.campaign.content[ADVENTURES].added


@pytest.mark.long
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("heroes", "advanced", "win"),
    [(1, 0, 0.95), (1, 3, 0.5), (3, 0, 0.6), (4, 3, 0.8), (6, 0, 0.9), (6, 3, 0.5)],
)
def test_every_party_gets_its_chance_or_is_told_what_was_reached(tmp_path, game, heroes, advanced, win):
    with seated(tmp_path / "a.ctable", game, heroes, advanced * (game != "sixth")) as table:
        made = table.generate(10, win, seed=heroes)
        assert (
            abs(fresh_playtest(table, made["name"], 1000) - (win if made["reached"] else made["finished"]))
            <= 0.08
        )
        assert made["reached"] or f"{made['finished']:.0%}" in made["notices"][0]


def test_one_seed_gives_one_evening_however_the_work_is_shared(tmp_path):
    with seated(tmp_path / "a.ctable", "sixth", 2) as table, ThreadPoolExecutor(2) as pool:
        campaign, order = table.campaign, making.Order(rooms=5, win=0.9, seed=4)
        *_, alone = making.make(campaign.game, campaign.state, campaign.content, order)
        *_, shared = making.make(campaign.game, campaign.state, campaign.content, order, pool)
    assert (alone.page, dump(alone.plan), alone.finished) == (shared.page, dump(shared.plan), shared.finished)


def test_it_says_what_it_reached(tmp_path):
    with seated(tmp_path / "a.ctable", "sixth", 1) as table:
        names = [each.name for each in table.campaign.content[table.campaign.game.kind("foes")]]
        foes = [{"name": name, "dice": 6, "nerve": 12} for name in names]
        files.bring(table, tmp_path, "foes.json", foes, "foes")
        made = table.generate(5, 0.95, seed=1)
    assert not made["reached"] and made["finished"] < 0.5
    assert f"the nearest is {made['finished']:.0%}. Add weaker foes" in made["notices"][0]


def test_the_campaigns_own_foes_items_and_tables_are_used(pair, tmp_path):
    rows = [
        {"name": "Attic", "table": "theme", "passage": "Site: the attic\nWith: Wolf"},
        {"name": "The Trunk", "table": "entrance", "theme": "Attic", "passage": "> Moths, in {site}."},
    ]
    own = {
        "foes": [{"name": "Moth, giant [[x]]", "level": 1, "health": 9, "ac": 10, "bite": "d6"}],
        "weapons": [{"name": "Broom, ash", "die": "d6"}],
        "evening_tables": rows,
    }
    files.bring(pair, tmp_path, "own.json", own)
    made = pair.generate(5, 0.95, theme="attic", seed=1)
    adventure = pair.campaign.content[ADVENTURES][made["name"]]
    moves = [move for scene in adventure.scenes for _, some in scene.move_lists() for move in some]
    assert any("Moth, giant [[x]]" in each.args["foes"] for each in moves if each.action == "line_up")
    assert any(each.args.get("name") == "Broom, ash" for each in moves)
    assert adventure.scenes[1].text.startswith("Moths, in the attic.")


@pytest.mark.parametrize(
    ("table", "passage", "said"),
    [
        ("trap", "> Ouch.\n\nHarm: up to {hevy}", "Nothing fills {hevy}"),
        ("fight", "With: Wolff\n> Grr.\n\nFight: {foes}", "did you mean Wolf?"),
        ("fight", "> Grr.", "needs the line Fight: {foes}"),
        ("room", "Shape: rund\n> Round.", "did you mean round?"),
        ("lock", "Key: Key", "needs ### Key, ### Shut, ### Opened"),
        ("talk", "> Hello.\n\n[[Elsewhere]]", "no scene or page"),
    ],
)
def test_a_row_with_a_mistake_is_refused_when_it_is_saved(pair, tmp_path, table, passage, said):
    with pytest.raises(BadContent) as refusal:
        files.bring(
            pair, tmp_path, "a.json", [{"name": "A", "table": table, "passage": passage}], "evening_tables"
        )
    assert said in str(refusal.value)


def test_a_room_is_rolled_again_and_nothing_else_but_the_last_fight_changes(pair):
    name = pair.generate(5, 0.95, seed=2)["name"]
    old = pair.campaign.content[ADVENTURES][name]
    made = pair.reroll(name, "1", seed=1)
    new = pair.campaign.content[ADVENTURES][name]
    changed = [a.name for a, b in zip(old.scenes, new.scenes, strict=True) if a != b]
    assert changed[0] == made["room"] == old.scenes[1].name and changed[1:] in ([], [old.scenes[-3].name])
    was, now = old.scenes[1], new.scenes[1]
    assert (was.text.split("\n")[0], was.branches, was.handouts) == (
        now.text.split("\n")[0],
        now.branches,
        now.handouts,
    )
    assert was.text != now.text and made["reached"]
    pair.reroll(name, "5", seed=1)
    fights = [
        each.scenes[-3].steps[-1].moves[0].args["foes"]
        for each in (new, pair.campaign.content[ADVENTURES][name])
    ]
    assert not fights[0].keys() & fights[1].keys()
    with pytest.raises(Refused, match="Only an evening that the table made"):
        pair.reroll(pair.campaign.content[ADVENTURES].every[0].name, "1")
    with pytest.raises(BadInput, match="room called"):
        pair.reroll(name, "99")


def test_a_brought_map_keeps_its_walls_names_and_notes(pair, tmp_path):
    files.bring(pair, tmp_path, "test.json", files.dungeon())
    old = pair.campaign.content[MAPS]["The Test"]
    made = pair.generate(win=0.95, map="the test", seed=1)
    (new,) = pair.campaign.content[MAPS].added
    assert dump(replace(new, rooms=())) == dump(replace(old, rooms=())) and made["map"] == "The Test"
    assert all(replace(a, name=a.name or b.name) == b for a, b in zip(old.rooms, new.rooms, strict=True))
    adventure = pair.campaign.content[ADVENTURES][made["name"]]
    notes = {each.room: each.notes for each in adventure.scenes}
    assert "A dry well." in notes["Room 1"] and "Hoard of opals." in notes["Room 2"]
    assert "Nobody came back." in adventure.summary


@pytest.mark.parametrize("source", ["walls", "picture", "ours"])
def test_any_map_is_stocked_so_that_its_goal_can_be_reached(pair, tmp_path, source):
    if source == "walls":
        files.bring(pair, tmp_path, "hall.uvtt", files.universal())
    elif source == "picture":
        files.bring(pair, tmp_path, "moor.png", files.saved(Image.new("RGB", (300, 200))), "maps")
    plan = Drafted("d20", 1, 14).plan if source == "ours" else pair.campaign.content[MAPS].added[0]
    for rooms in (5, 30):
        made = Drafted("d20", 2, rooms, plan)
        assert 4 <= len(made.rooms) <= rooms and made.adventure.scenes[-2].name in within_reach(
            made.adventure
        )


@pytest.mark.parametrize("door", [0, 1])
def test_a_lock_or_a_fight_stands_before_the_lair_of_a_brought_map(pair, tmp_path, door):
    """Five rooms in a row, joined by arches or by doors. Only the door of a cell at the side is locked."""
    rects = [each for x in range(0, 25, 5) for each in (files.rect(x, 0), files.rect(x + 1, -1, 4, 3))]
    doors = [files.gap(x, 0, 1, 0, door if x else 3) for x in range(0, 25, 5)]
    rects, doors = [*rects, files.rect(7, 2), files.rect(6, 3, 3, 3)], [*doors, files.gap(7, 2, 0, 1, 4)]
    files.bring(pair, tmp_path, "row.json", {"title": "Row", "rects": rects, "doors": doors})
    plan = pair.campaign.content[MAPS]["Row"]
    plan = replace(plan, doors=tuple(replace(e, state="locked") if e.bars else e for e in plan.doors))
    for seed in range(3):
        draft = Drafted("d20", seed, 6, plan).draft
        *before, last, lair = trail_to(draft.site, draft.site.goal)
        assert len(before) == 3 and len(draft.site.locks) == 1 + door
        assert draft.happenings[last][0] == "fight" or lair in {way.end for way in draft.site.locks}


def test_the_players_map_is_the_same_whatever_lies_behind_a_secret_door(tmp_path):
    drawn = []
    for secret in (True, False):
        with Table.create(tmp_path / f"{secret}.ctable", "d20") as table:
            (made,) = files.bring(table, tmp_path, "test.json", files.dungeon(secret) | {"water": []})["maps"]
            drawn.append([papers.picture(table.campaign, made["id"], players) for players in (True, False)])
    assert drawn[0][0] == drawn[1][0] and drawn[0][1] != drawn[1][1]


def test_evenings_in_a_row_take_turns_with_the_plots(monkeypatch):
    seeds = iter(range(1, 10_000))
    monkeypatch.setattr(making.secrets, "randbelow", lambda _: next(seeds))
    game, pages, plots = game_called("d20"), [], Counter()
    for _ in range(9):
        content = game.library(
            {"adventures": [{"name": str(n), "page": each} for n, each in enumerate(pages)]}
        )
        made = Drafted("d20", making._freshest_seed(game, content, themes_in(content)), 10)
        pages.append(made.page)
        plots[made.draft.plot.dealt.row.name] += 1
    assert len(plots) >= 8


def test_the_command(tmp_path):
    def run(*words):
        return CliRunner().invoke(main, ["generate", str(tmp_path / "a.ctable"), *words])

    with seated(tmp_path / "a.ctable", "d20", 0) as table:
        assert (run().exit_code, "Add a character first" in run().output) == (2, True)
        table.do("add_hero", {"character": "Brannoch"})
    for words, said in (
        ("--rooms=4", "5 to 30 rooms"),
        ("--win=0.8", "percentage from 5 to 99"),
        ("--map=Moon", "Moon"),
        (f"--map={tmp_path / 'a.ctable'}", "ctable import"),
        ("--theme=Moon", "theme called"),
    ):
        assert (run(words).exit_code, said in run(words).output) == (2, True)
    made = json.loads(run("--rooms", "5", "--win", "90%", "--seed", "1", "--json").output)
    assert made["name"] and made["map"] and abs(made["finished"] - 0.9) <= 0.05
