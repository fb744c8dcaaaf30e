"""The GM's library in a browser: forms, the grid, imports, downloads and the adventure editor."""

import io
import json
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.layout import assert_accessible
from tests.browser.pages import GAMES, Night
from tests.content.test_round_trips import trimmed

RAT = {"name": "Moon rat", "level": 1, "health": 5, "ac": 10, "bite": "d4"}


@pytest.fixture
def server(serve):
    return serve("d20")


@pytest.fixture
def page(server, visit):
    page = visit(server.gm_url)
    page.get_by_role("button", name="Library").click()
    expect(top(page).get_by_role("heading", name="Wolf", exact=True)).to_be_visible()
    return page


def top(page):
    return page.locator("dialog[open]").last


def press(page, name):
    top(page).get_by_role("button", name=name).first.click()


def fill(within, **values):
    for label, value in values.items():
        within.get_by_role("textbox", name=label.replace("_", " ")).first.fill(str(value))


def save(page):
    press(page, "Save")
    expect(top(page)).to_have_attribute("aria-label", "Library")


def own(server, kind="foes"):
    with server.client() as client:
        return client.get("/library/export", params={"kind": kind, "format": "json"}).json()


def paste(cell, text):
    cell.evaluate(
        """(cell, text) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", text);
            cell.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
        }""",
        text,
    )


def upload(page, name, content):
    top(page).locator("input[type=file]").set_input_files({"name": name, "mimeType": "", "buffer": content})


def test_add_copy_search_delete_and_undo(page, server, axe):
    assert axe(page) == []
    press(page, "Add")
    fill(top(page), Name="<b>Moon</b> rat", Level="one", Health=5, AC=10, Bite="D4")
    press(page, "Save")
    expect(top(page).get_by_role("alert")).to_contain_text('Level: "one" is not a whole number')
    assert axe(page) == []
    fill(top(page), Level=1, Abilities="Rend")
    top(page).get_by_label("Find one to add to abilities").fill("Venom")
    expect(top(page).locator("datalist option[value=Venom]")).to_have_count(1)
    page.keyboard.press("Enter")
    save(page)
    assert own(server) == [RAT | {"name": "<b>Moon</b> rat", "abilities": ["Rend", "Venom"]}]

    press(page, "Copy <b>Moon</b> rat")
    save(page)
    top(page).get_by_role("searchbox").fill("moon")
    expect(top(page).locator("h4")).to_have_text(["<b>Moon</b> rat", "<b>Moon</b> rat copy"])
    press(page, "Delete <b>Moon</b> rat")
    expect(top(page).locator("h4")).to_have_text(["<b>Moon</b> rat copy"])
    press(page, "Undo")
    expect(top(page).locator("h4")).to_have_count(2)


@pytest.mark.parametrize("game", GAMES)
def test_every_kind_goes_through_its_editor_unchanged(game, serve, visit):
    night = Night(serve(game, sample=False), visit)
    page = night.gm().press("Library").page

    def shelf(kind):
        return night.client.get(f"/library/kinds/{kind['name']}").json()["entries"]

    # Tables that differ only in their number columns are drawn alike, so one stands for the rest.
    def build(kind):
        return frozenset(each["form"] for each in kind["shape"]["fields"]) if kind["whole"] else kind["name"]

    for kind in {build(kind): kind for kind in night.client.get("/library").json()["kinds"]}.values():
        before = shelf(kind)
        press(page, re.compile(rf"^{re.escape(kind['label'])} \d+$"))
        press(page, "Edit the table" if kind["whole"] else f"Edit {before[0]['title']}")
        save(page)
        after = shelf(kind)
        assert after[0]["own"], kind["name"]
        assert trimmed([each["entry"] for each in after]) == trimmed([each["entry"] for each in before])


def test_a_characters_stats_are_typed_side_by_side_and_tables_fit_a_phone(serve, visit, axe):
    night = Night(serve("encounter", sample=False), visit)
    page = night.gm().press("Library").page
    press(page, "Ready characters")
    expect(top(page).get_by_role("heading", name="Brakka")).to_be_visible()
    press(page, "Add")
    fill(top(page), Name="Ada")
    fill(top(page).get_by_role("group", name="Stats"), DEX=17)
    assert_accessible(page, axe)
    save(page)
    (ada,) = night.client.get("/library/kinds/characters?q=ada").json()["entries"]
    assert (ada["entry"]["stats"]["dex"], ada["entry"]["stats"]["str"]) == (17, 10)

    page.set_viewport_size({"width": 390, "height": 844})
    top(page).get_by_role("combobox", name="Kind of content").select_option(label="Strength table (20)")
    expect(top(page).get_by_role("rowheader")).to_have_text([str(score) for score in range(1, 21)])
    assert_accessible(page, axe)


def test_unsaved_work_is_not_lost_to_a_stray_key(page):
    press(page, "Adventures")
    expect(top(page).get_by_role("heading", name="Wolf", exact=True)).to_have_count(0)
    press(page, "Edit ")
    page.keyboard.press("Escape")
    expect(top(page)).to_have_attribute("aria-label", "Library")
    press(page, "Creatures")
    press(page, "Edit Wolf")
    fill(top(page), Health=99)
    page.keyboard.press("Escape")
    press(page, "Not now")
    expect(top(page).get_by_role("textbox", name="Health")).to_have_value("99")


def test_rows_are_pasted_from_a_spreadsheet(page, server, axe):
    press(page, "Grid and paste")
    paste(
        page.get_by_label("Name, row 1", exact=True),
        "Bite\tName\tLevel\tHealth\tAC\tLair\nD4\tMoon rat\t1\t5\t10\tmoon\n",
    )
    expect(top(page).get_by_text('no column "Lair"')).to_be_visible()
    paste(page.get_by_label("Name, row 2", exact=True), "Sun rat\t1\t5\t10\t12-Mar\n")
    expect(page.get_by_label("Name, row 2", exact=True)).to_have_value("Sun rat")
    press(page, "Save")
    expect(top(page).get_by_role("alert")).to_contain_text("Row 2, Bite")
    assert (own(server), axe(page)) == ([], [])
    page.get_by_label("Bite, row 2", exact=True).fill("d4")
    save(page)
    assert own(server) == [RAT, RAT | {"name": "Sun rat"}]


def test_a_table_with_a_gap_is_refused_and_an_emptied_one_goes_back(page, server):
    press(page, "Fumbles")
    press(page, "Edit the table")
    paste(page.get_by_label("Name, row 1", exact=True), "name\tlow\thigh\nSlip\t1\t3\nTrip\t5\t6")
    expect(page.get_by_label("Name, row 2", exact=True)).to_have_value("Trip")
    press(page, "Save")
    expect(top(page).get_by_role("alert")).to_contain_text("Row 2, Low: 5 leaves a gap")
    page.get_by_label("Low, row 2", exact=True).fill("4")
    save(page)
    expect(top(page).get_by_role("rowheader")).to_have_text(["1–3", "4–6"])
    press(page, "Edit the table")
    press(page, "Clear")
    save(page)
    assert own(server, "fumbles") == []


def test_an_upload_is_previewed_imported_and_downloaded_again(page, server, axe):
    press(page, "Import")
    upload(page, "mine.csv", b"name;level;health;ac;bite\nMoon rat;x;5;10;d4\nWolf;1;0;10;d4\n")
    expect(top(page).get_by_role("alert").locator("li")).to_have_count(2)
    upload(page, "mine.csv", b"name;level;health;ac;bite\nMoon rat;1;5;10;d4\nWolf;1;5;10;d4\n")
    expect(top(page).get_by_text("1 to be added Moon rat")).to_be_visible()
    expect(top(page).get_by_text("1 to be replaced Wolf")).to_be_visible()
    assert (own(server), axe(page)) == ([], [])
    press(page, "Import it")
    expect(top(page).get_by_text("2 of your own")).to_be_visible()
    press(page, "Download")
    with page.expect_download() as download:
        press(page, "JSON: Your own")
    assert json.loads(download.value.path().read_bytes()) == [RAT, RAT | {"name": "Wolf"}]


def test_an_adventure_is_written_and_then_played(page, server, axe):
    picture = io.BytesIO()
    Image.new("RGB", (60, 40), "tan").save(picture, "PNG")
    press(page, "Adventures")
    press(page, "Add")
    fill(top(page), Title="The Cellar")
    press(page, "The opening")
    fill(top(page), Read_aloud="Something scratches below.")
    press(page, "Add a handout")
    fill(top(page), Handout_name="Map")
    upload(page, "map.png", picture.getvalue())
    expect(top(page).get_by_role("img", name="The chosen picture")).to_have_js_property("naturalWidth", 60)
    press(page, "Add a check")
    fill(top(page), Step_name="Listen", Difficulty=12)
    top(page).get_by_role("combobox", name="Who").select_option(label="A hero that you pick in play")
    success = top(page).get_by_role("group", name="If they succeed")
    fill(success, Read_aloud="Wolves!")
    success.get_by_role("combobox", name="And go to").select_option(label="A new scene")
    assert axe(page) == []

    press(page, "Scene 2")
    fill(top(page), Scene_name="Below")
    press(page, "Add a fight")
    press(page, "Add to foes")
    top(page).get_by_role("combobox", name="Name").fill("Wolff")
    fill(top(page), How_many=3)
    press(page, "Save")
    expect(top(page).get_by_role("alert")).to_contain_text('Did you mean "Wolf"?')
    top(page).get_by_role("combobox", name="Name").fill("Wolf")
    save(page)

    with server.client() as client:
        for action, args in [
            ("end_fight", {}),
            ("begin_adventure", {"adventure": "The Cellar"}),
            ("give_handout", {"handout": "Map"}),
            ("run_step", {"step": "Listen", "hero": "Tam"}),
            ("follow_up", {"success": True}),
            ("run_step", {"step": "Fight"}),
        ]:
            client.post("/do", json={"action": action, "args": args}).raise_for_status()
        state = client.get("/view").json()["state"]
    assert (state["story"]["scene"], state["fight"]["on"]) == ("Below", True)
    assert [foe["name"] for foe in state["foes"].values()] == ["Wolf 1", "Wolf 2", "Wolf 3"]


def test_players_may_upload_a_picture_and_nothing_else(server):
    picture = io.BytesIO()
    Image.new("RGB", (8, 8)).save(picture, "GIF")
    with server.client() as gm, server.client(gm.get("/seats").json()[0]["key"]) as player:
        assert player.post("/pictures", content=picture.getvalue()).status_code == 200
        assert player.post("/pictures", content=b"<svg/>").status_code == 400
        for path in ("", "/export?format=json", "/kinds/foes", "/kinds/foes/grid"):
            assert player.get(f"/library{path}").status_code == 403
        for path in ("/import?name=foes.json", "/kinds/foes", "/kinds/foes/paste"):
            assert player.post(f"/library{path}", json={}).status_code == 403
