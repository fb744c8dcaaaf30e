"""An import is one undoable step, checked against the rest of the game."""

import io
import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner
from PIL import Image

from critical_table.cli import main
from critical_table.content import zips
from critical_table.content.faults import BadContent, spelled
from critical_table.errors import BadInput
from critical_table.table.files import pictures

RAT = {"name": "Moon rat", "level": 1, "health": 5, "ac": 10, "bite": "d4"}


def adventure(*moves, **scene):
    return {
        "name": "Cellar",
        "scenes": [{"name": "Stairs", "steps": [{"name": "Go", "moves": moves}], **scene}],
    }


def test_preview_import_again_and_undo(table, saved, exported):
    foes = saved("foes.json", [RAT, RAT | {"name": "wolf"}])
    (change,) = table.import_file(foes, dry_run=True)["changes"]
    assert (change["added"], change["replaced"], exported(table)) == (["Moon rat"], ["wolf"], [])

    table.import_file(foes)
    again = table.import_file(foes)
    assert (again["changed"], again["changes"][0]["unchanged"]) == (False, ["Moon rat", "wolf"])
    assert (len(table.log()), len(exported(table))) == (1, 2)

    table.import_file(saved("more.json", [RAT | {"name": "MOON RAT", "health": 6}]))
    assert [(foe["name"], foe["health"]) for foe in exported(table)] == [("MOON RAT", 6), ("wolf", 5)]
    table.undo(2)
    assert exported(table) == []
    table.redo()
    table.do("add_foes", {"foe": "moon rat"})
    assert [foe.health for foe in table.campaign.state.foes.values()] == [5]


def test_players_hear_nothing_of_an_import(new_table, saved):
    table = new_table(sample=True)
    before = table.feed(as_="Tam")
    table.import_file(saved("foes.json", [RAT]))
    table.undo()
    assert table.feed(as_="Tam") == before


def test_a_table_is_replaced_whole_and_takes_printed_ranges(table, saved, exported):
    table.import_file(saved("fumbles.csv", "d6,Name\n1–4,Slip\n5,Trip\n6 - 6,Fall"))
    assert [(row["low"], row["high"]) for row in exported(table, "fumbles")] == [(1, 4), (5, 5), (6, 6)]
    assert len(table.campaign.content[table.campaign.game.kind("fumbles")]) == 3


def test_a_gap_in_a_table_is_refused_with_its_row_and_column(table, saved):
    with pytest.raises(BadContent, match=r'row 3 "Trip", column Low: 6 leaves a gap'):
        table.import_file(saved("fumbles.csv", "name,low,high\nSlip,1,4\nTrip,6,6"))


def test_an_adventure_is_checked_against_actions_keys_scenes_and_foes(table, saved):
    broken = adventure(
        {"action": "add_foe"},
        {"action": "add_foes", "args": {"foe": "Dragon king", "count": 0, "colour": "red"}},
        {"action": "add_effect", "args": {"who": "$each"}},
        {"action": "go_to_scene", "args": {"scene": "Stairs"}},
        branches=[{"name": "On", "scene": "Nowhere"}],
    )
    with pytest.raises(BadContent) as refusal:
        table.import_file(saved("cellar.json", broken))
    moves = ["1].action", "2].args.foe", "2].args.count", "2].args.colour", "3].args.name", "4].action"]
    assert [spelled(fault.path) for fault in refusal.value.faults] == [
        "scenes[1].branches[1].scene",
        *(f"scenes[1].steps[1].moves[{each}" for each in moves),
    ]


def test_a_handmade_pack_brings_an_adventure_its_foe_and_its_picture(table, saved, png):
    story = adventure(
        {"action": "add_foes", "args": {"foe": "Moon rat"}}, handouts=[{"name": "Map", "picture": "Map.png"}]
    )
    files = {"cellar.json": story, "foes.json": [RAT], "characters.json": [{"name": "Ada"}]}
    pack = zips.pack({name: json.dumps(each).encode() for name, each in files.items()} | {"art/map.png": png})
    reply = table.import_file(saved("cellar.ctpack", pack))
    assert (reply["notices"], reply["joined"]) == ([], [])
    table.do("begin_adventure", {"adventure": "Cellar"})
    table.do("run_step", {"step": "Go"})
    table.do("give_handout", {"handout": "Map"})
    state = table.campaign.state
    assert [foe.name for foe in state.foes.values()] == ["Moon rat"]
    assert Image.open(io.BytesIO(table.campaign.store.picture(state.story.revealed[0].picture)[0])).size == (
        40,
        30,
    )


def test_the_manuals_example_imports(table, saved):
    manual = (Path(__file__).parents[2] / "docs" / "importing.md").read_text(encoding="utf-8")
    reply = table.import_file(saved("a.toml", re.search(r"```toml(.*?)```", manual, re.DOTALL)[1]))
    assert (reply["changes"][0]["added"], reply["notices"]) == (["Cellar rat"], [])


def test_one_kind_is_taken_from_a_pack_whatever_else_it_holds(table, saved, exported):
    pack = zips.pack({"foes.json": json.dumps([RAT]).encode(), "weapons.csv": b"name\nNo die"})
    (notice,) = table.import_file(saved("a.ctpack", pack), "foes")["notices"]
    assert (exported(table), "weapons" in notice) == ([RAT], True)


def test_a_photo_is_turned_upright_scaled_and_stripped():
    photo, exif = io.BytesIO(), Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "My camera"
    Image.new("RGB", (5120, 100)).save(photo, "JPEG", exif=exif)
    cleaned = pictures.cleaned(photo.getvalue())
    assert Image.open(io.BytesIO(cleaned)).size == (50, 2560)
    assert b"My camera" not in cleaned


def test_what_is_not_a_picture_is_refused(png):
    huge = io.BytesIO()
    Image.new("1", (9000, 9000)).save(huge, "PNG")
    for data in (b"", b"<svg onload='alert(1)'/>", png[:50]):
        with pytest.raises(BadInput, match="not a readable picture"):
            pictures.cleaned(data)
    with pytest.raises(BadInput, match="megapixels"):
        pictures.cleaned(huge.getvalue())


def test_the_commands(saved, tmp_path):
    def ctable(*words):
        return CliRunner().invoke(main, [str(word) for word in words])

    file, copy, out = tmp_path / "a.ctable", tmp_path / "b.ctable", tmp_path / "out.json"
    ctable("new", file, "--game", "d20", "--sample")
    assert "1 added: Moon rat" in ctable("import", file, saved("mine.json", [RAT]), "--kind", "FOES").stdout
    assert json.loads(ctable("export", file, "--to", out, "--kind", "foes", "--json").stdout)["entries"] == 1
    assert json.loads(out.read_text(encoding="utf-8")) == [RAT]

    for words, cause in [
        (("import", file, saved("bad.json", [RAT | {"bite": "x"}])), "not dice"),
        (("import", file, tmp_path / "absent.csv"), "Cannot read"),
        (("import", file, out, "--kind", "fose"), 'Did you mean "foes"'),
        (("import", copy, out), "no campaign"),
        (("export", file, "--to", tmp_path / "a.csv"), "--kind"),
        (("export", file, "--to", tmp_path / "a.pdf", "--kind", "foes"), ".xlsx"),
        (("export", file, "--to", tmp_path / "no" / "a.json"), "Cannot write"),
        (("export", file, "--to", file), "campaign itself"),
        (("export", file, "--to", out, "--players"), "story"),
    ]:
        refused = ctable(*words)
        assert (refused.exit_code, refused.stdout) == (2, "")
        assert cause in refused.stderr

    ctable("export", file, "--to", out)
    assert ctable("import", copy, out, "--dry-run").exit_code == 0
    assert not copy.exists()
    ctable("import", copy, out)
    assert ctable("log", copy, "--json").stdout == ctable("log", file, "--json").stdout != ""
    ctable("export", file, "--to", tmp_path / "story.html", "--players")
    assert "<html" in (tmp_path / "story.html").read_text(encoding="utf-8")
