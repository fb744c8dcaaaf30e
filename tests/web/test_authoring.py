"""The adventure editor's side of the server: previews, odds, and saving without losing anyone's words."""

from dataclasses import asdict
from itertools import product
from math import prod

import pytest

from critical_table.content.values import dump, load
from critical_table.errors import BadInput
from critical_table.kit.adventures import ADVENTURES, Move
from critical_table.kit.registry import game_ids
from critical_table.table import Table, music, planning
from critical_table.table.authoring import odds, proofs, saving, words
from critical_table.table.play.recap import recap
from critical_table.web.guards import MOST_JSON_BYTES
from tests.kit.adventures.playing import Evening

PAGE = """# The Cellar

## The stairs
> Something **scratches** below.

It is <b>wolves</b>.

Check: 11: Listen
Success: Paws. [[Home]]

- [[Below|Go down]] unless scared

## Below
Fight: 2 Wolf

Remember: scared

[[Home]]

## Home
> Supper.

## The attic
Ending: defeat
"""


@pytest.fixture
def table(tmp_path):
    with Table.create(tmp_path / "a.ctable", "d20") as table:
        yield table


def proof(table, text):
    return proofs.proof(table.campaign.game, table.campaign.content, text)


def save(table, *page):
    return table.write(lambda _: saving.save(table.campaign, *page), None)


def chances(table, step):
    moves = [load(Move, each) for each in step["trial"]["moves"]]
    return odds.odds(planning.plan(table.campaign, (), "cautious"), step["kind"], moves)


def test_a_preview_has_each_parts_line_and_safe_html(table):
    read = proof(table, PAGE)
    stairs, below = read["scenes"][:2]
    assert stairs["text"] == "<p>Something <strong>scratches</strong> below.</p>\n"
    assert "<b>" not in stairs["notes"]
    assert (stairs["line"], stairs["steps"][0]["line"], below["steps"][0]["line"]) == (3, 8, 14)
    assert [(each["name"], each["count"]) for each in below["steps"][0]["foes"]] == [("Wolf", 2)]
    assert [(e["from"], e["to"], e["sort"], e["closed"]) for e in read["outline"]["ways"]] == [
        ("The stairs", "Home", "success", ""),
        ("The stairs", "Below", "way", "unless scared"),
        ("Below", "Home", "way", ""),
    ]
    assert [(each["ending"], each["reachable"]) for each in read["outline"]["scenes"]] == [
        ("", True),
        ("", True),
        ("victory", True),
        ("defeat", False),
    ]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (
            "add_effect who=$each name=Footsore amount=-1 on=defense rounds=3",
            "for each hero: Footsore (-1 Defense) for 3 rounds",
        ),
        ("add_effect who=$hero name=Keen amount=2 on=damage", "for one hero: Keen (+2 damage)"),
        ("adjust_health who=$each by=-2", "for each hero: by -2"),
    ],
)
def test_a_move_of_its_own_is_previewed_and_printed_in_words(table, line, words):
    (deed,) = proof(table, f"# A\n## One\nDo: {line}\n")["scenes"][0]["deeds"]
    assert deed["text"].casefold() == words.casefold()


def test_a_page_with_mistakes_still_has_a_preview(table):
    read = proof(table, PAGE.replace("2 Wolf", "2 Wolff") + "Do: nothing at all\nDo: harm nonsense=1\n")
    assert [(each["line"], each["meant"]) for each in read["remarks"]][:2] == [(14, "Wolf"), (25, "")]
    assert read["scenes"][1]["steps"][0]["trial"] is None


def test_a_checks_odds_are_the_tables_own(table):
    table.do("add_hero", {"character": "Tam"})
    called = table.odds("call_check", {"difficulty": 11})["heroes"]["Tam"]
    (tam,) = chances(table, proof(table, PAGE)["scenes"][0]["steps"][0])["heroes"]
    top, bottom = map(int, called["success"].split("/"))
    assert (tam["name"], tam["chance"]) == ("Tam", top / bottom)


def test_a_fight_is_with_the_foes_who_wait_and_changes_nothing(table):
    table.do("add_hero", {"character": "Tam"})
    before = asdict(table.campaign.state)
    few, many = (proof(table, f"## A\nFoes: {n} Wolf\n\nFight\n")["scenes"][0]["steps"][0] for n in (1, 12))
    assert chances(table, few)["win"] > 0.3 > 0.01 > chances(table, many)["win"]
    assert asdict(table.campaign.state) == before


@pytest.mark.parametrize("game", game_ids())
def test_each_games_example_is_sound_and_has_odds_with_no_party(game, tmp_path, monkeypatch):
    monkeypatch.setattr(odds, "FIGHTS", 10)
    with Table.create(tmp_path / "a.ctable", game) as table:
        read = proof(table, words.words(table.campaign.game, table.campaign.content)["example"])
        assert read["remarks"] == []
        check, fight = (chances(table, scene["steps"][0]) for scene in read["scenes"][:2])
    assert check["ready"] and len(check["heroes"]) == check["party"] > 1
    assert fight["win"] > 0


def test_a_save_from_a_stale_page_merges_and_changes_nothing(table):
    base = save(table, PAGE)["base"]
    theirs = save(table, PAGE.replace("Supper.", "Cold supper."), "The Cellar", base)["base"]
    reply = save(table, PAGE.replace("2 Wolf", "3 Wolf"), "The Cellar", base)
    assert (
        not reply["saved"] and saving.opened(table.campaign, "The Cellar")["text"] == theirs == reply["base"]
    )
    assert reply["text"] == PAGE.replace("Supper.", "Cold supper.").replace("2 Wolf", "3 Wolf")
    assert save(table, reply["text"], "The Cellar", reply["base"])["saved"]


def test_a_new_title_renames_and_takes_no_others_place(table):
    save(table, PAGE)
    assert not save(table, PAGE)["changed"]
    with pytest.raises(BadInput, match='already have an adventure called "The Cellar"'):
        save(table, "# The Cellar\n## Another\nWords.")
    save(table, PAGE.replace("# The Cellar", "# The Vault"), "The Cellar", PAGE)
    assert [each.name for each in table.campaign.content[ADVENTURES].added] == ["The Vault"]


def test_an_earlier_version_and_a_half_filled_form_open_as_pages(table):
    save(table, PAGE)
    assert saving.written(table.campaign, dump(table.campaign.content[ADVENTURES]["The Cellar"])) == PAGE
    half = {"scenes": [{"name": "Door", "text": "It is dark.", "steps": [{"success": {"scene": None}}]}]}
    assert "## Door\n\n> It is dark." in saving.written(table.campaign, half)


def test_music_follows_a_renamed_scene_and_its_undo(tmp_path):
    night = Evening(tmp_path, "d20", PAGE)
    table, campaign = night.table, night.table.campaign
    with campaign.writing():
        track = music.add(campaign, "drip.ogg", b"OggS\x00" + bytes(50))
        music.give(campaign, track, "The Cellar", "The stairs")
    save(table, PAGE.replace("The stairs", "The steps").replace("The Cellar", "The Vault"), "The Cellar")
    assert (night.story.scene, music.overview(campaign)["due"]) == ("The steps", track)
    table.undo()
    assert (night.story.scene, music.overview(campaign)["due"]) == ("The stairs", track)


def test_the_recap_has_each_scene_whole_sentences_and_no_entrances(tmp_path):
    speech = f'The cook stops you. "Wait. {"It is dark down there. " * 20}" She goes.'
    night = Evening(
        tmp_path, "d20", f"# Down\n## A\n> {speech}\n\nStep: S\n> Drip.\n## B\n> Eyes.\n\nFight: 2 Wolf\n"
    )
    night.press("Show to all", "Go: S", "B", "Show to all", "Go: Fight 2 Wolf")
    night.fell("foes")
    with night.table.campaign.reading():
        *told, fight = recap(night.table.campaign, night.table.seat("Tam"))
    assert told == ["Down", "The cook stops you.", "Eyes."]
    assert fight.startswith("A fight with Wolf 1 and Wolf 2. ")


def test_only_the_gm_may_read_or_write_a_page(serve):
    server = serve("d20")
    with server.client() as gm, server.client(gm.get("/seats").json()[0]["key"]) as player:
        for path in ("page", "draft", "odds", "text", "written"):
            assert player.post(f"/adventures/{path}", json={"text": PAGE}).status_code == 403
        for path in ("page?name=The Thirteenth Stroke", "words"):
            assert player.get(f"/adventures/{path}").status_code == 403
        refused = gm.post("/adventures/page", json={"text": PAGE.replace("2 Wolf", "2 Wolff")})
        assert refused.status_code == 400 and "Line 14" in refused.json()["detail"]
        long = gm.post("/adventures/draft", json={"text": PAGE + "Words.\n\n" * 3000}).json()
        assert len(long["scenes"]) == 4
        assert gm.post("/adventures/odds", json={"kind": "check", "moves": [{"action": "?"}]}).json() == {}
        file = gm.post("/adventures/text?name=a.md", content="# Café".encode("utf-16"))
        assert file.json()["text"] == "# Café"


def test_a_long_page_and_a_long_paste_fit_in_a_request(serve):
    page = PAGE + "".join(f"\n## Room {n}\n{'Длинные заметки. ' * 500}\n" for n in range(20))
    rows = "\n".join(f"Row {n} {'word ' * 200}" for n in range(300))
    with serve("d20").client() as gm:
        assert min(len(page.encode()), len(rows)) > MOST_JSON_BYTES
        saved = gm.post("/adventures/page", json={"text": page})
        assert saved.json()["saved"], saved.text
        assert gm.post("/random_tables", json={"text": rows, "name": "Long"}).json()["count"] == 1
        assert gm.post("/say", json={"text": rows}).status_code == 413


@pytest.mark.parametrize(
    ("game", "line", "least"),
    [
        ("sanctuary", "Perception 2, group", 1),
        ("sanctuary", "Perception 2, everyone", 2),
        ("sanctuary", "Perception 2, one hero", None),
        ("encounter", "Logic, all must pass", 4),
        ("westerly", "Smile 5, everyone", 2),
        ("westerly", "Smile 5", None),
        ("personae", "Argue 2", None),
        ("personae", "Argue 2, everyone", 2),
        ("personae", "Argue 2, secret", 1),
        ("d20", "11", 2),
    ],
)
def test_a_check_that_all_roll_has_the_partys_chance(tmp_path, game, line, least):
    with Table.create(tmp_path / "a.ctable", game) as table:
        found = chances(table, proof(table, f"## A\nCheck: {line}\n")["scenes"][0]["steps"][0])
    rolls = product(*([(1, each["chance"]), (0, 1 - each["chance"])] for each in found["heroes"]))
    enough = least and sum(prod(p for _, p in each) for each in rolls if sum(n for n, _ in each) >= least)
    assert len(found["heroes"]) == 4
    assert found.get("together", {}).get("chance") == pytest.approx(enough)
