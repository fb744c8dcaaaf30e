"""The adventure editor: writing by its buttons, mending, playing, and never losing a word."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser import hands
from tests.browser.layout import assert_accessible
from tests.browser.pages import Night

PAGE = "# The Cellar\n\n## The stairs\n> It is dark.\n\n[[Below]]\n\n## Below\n> It is wet.\n"


@pytest.fixture
def night(serve, visit):
    night = Night(serve("d20"), visit)
    night.clear_the_table()
    return night


def to_the_shelf(gm):
    gm.press("Library")
    gm.page.locator(".library-entry").first.wait_for()
    gm.press("Adventures")
    gm.button("Copy The Thirteenth Stroke").wait_for()


def open_editor(gm, button):
    gm.press(button)
    gm.page.locator(".folio").wait_for()
    return gm.page.get_by_label("The adventure's page")


def saved_page(night, name="The Cellar"):
    return night.client.get("/adventures/page", params={"name": name}).json()["text"]


def test_enter_after_a_rooms_number_makes_a_new_line(night):
    level = night.post("/maps/new", name="Cellar")
    night.post(
        f"/maps/{level['id']}/edit", edit={"do": "draw_room", "outline": [[1, 1], [5, 1], [5, 4], [1, 4]]}
    )
    gm = night.gm()
    to_the_shelf(gm)
    box = open_editor(gm, "Write one")
    hands.type_into(box, "Map: Cellar\n## Top\nRoom: 1")
    expect(gm.button("Room 1")).to_be_visible()
    gm.page.keyboard.type("\n> It is dark.")
    expect(box).to_have_value("Map: Cellar\n## Top\nRoom: 1\n> It is dark.")


def test_an_adventure_is_written_by_buttons_mended_played_and_edited_in_play(night, axe):
    gm = night.gm()
    page, keyboard, picture = gm.page, gm.page.keyboard, io.BytesIO()
    Image.new("RGB", (60, 40), "tan").save(picture, "PNG")
    to_the_shelf(gm)
    box = open_editor(gm, "Write one")
    gm.press("Save")
    expect(page.locator(".folio-status")).to_have_text("Write something first.")

    hands.type_into(box, "# The Cellar\n\n## Top\n> It is **dark**.")
    gm.press("Check")
    keyboard.type("no")
    keyboard.press("Enter")
    keyboard.type(": Listen")
    expect(page.locator(".proof .party-odds > li")).to_have_count(len(night.figures(hero=True)))
    gm.press("More")
    hands.choose_file(gm.button("Picture"), "Map.png", picture.getvalue())
    expect(page.get_by_role("img", name="The picture of Map")).to_have_js_property("naturalWidth", 60)
    gm.press("Scene")
    keyboard.type("Below")
    gm.press("Fight")
    keyboard.type("3 Wolff")
    expect(page.locator(".quill-line.wrong")).to_contain_text("Fight: 3 Wolff")
    gm.press("Save")
    expect(page.locator(".folio-status")).to_contain_text("Not saved yet")
    assert axe(page) == []
    gm.press("Change Wolff to Wolf")
    expect(page.locator(".proof-odds.win")).to_contain_text(["for the party", "to win"])
    gm.press("Diagram")
    expect(page.locator(".diagram-scene > b")).to_have_text(["Top", "Below"])

    gm.press("Save and play")
    expect(page.locator("dialog[open]")).to_have_count(0)
    expect(page.locator(".script .aloud strong")).to_have_text("dark")
    assert "Check: normal: Listen\nSuccess:" in saved_page(night)

    box = open_editor(gm, "Edit the adventure")
    gm.press("Write in Top")
    keyboard.type(" step")
    gm.press("Save and play on")
    expect(page.locator(".script-head h3")).to_have_text("Top step")


def test_a_draft_outlives_a_reload_a_dead_server_and_a_save_from_elsewhere(night):
    night.post("/adventures/page", text=PAGE)
    gm = night.gm()
    page, status = gm.page, gm.page.locator(".folio-status")
    to_the_shelf(gm)
    box = open_editor(gm, "Edit The Cellar")
    gm.press("Write in Below")
    for key in ["Backspace"] * 5:
        page.keyboard.press(key)
    page.keyboard.type("The pit")
    gm.press("Change Below to The pit")
    mine = PAGE.replace("Below", "The pit")
    expect(box).to_have_value(mine)

    page.reload()
    expect(box).to_have_value(mine)
    gm.close_sheet()
    expect(page.get_by_text("Your draft is kept in the library.")).to_be_visible()
    page.reload()
    expect(page.get_by_text("Your draft of The Cellar is not saved yet.")).to_be_visible()
    gm.caught_up().press("Library")
    open_editor(gm, "Carry on with The Cellar")
    expect(box).to_have_value(mine)
    page.route("**/adventures/page", lambda route: route.abort())
    gm.tap(gm.button("Save"))
    expect(status).to_contain_text("kept on this device")
    expect(status).to_contain_text("out of reach")
    page.unroute("**/adventures/page")

    night.post("/adventures/page", name="The Cellar", text=PAGE.replace("dark", "dim"))
    gm.press("Save")
    expect(box).to_have_value(mine.replace("dark", "dim"))
    expect(status).to_contain_text("somewhere else")
    gm.press("Save")
    expect(status).to_have_text("Saved")
    assert saved_page(night) == mine.replace("dark", "dim")
    gm.close_sheet()
    expect(gm.sheet.get_by_text("Your draft of")).to_have_count(0)

    night.post("/undo")
    gm.press("Earlier versions")
    gm.page.get_by_role("dialog", name="Earlier versions").wait_for()
    open_editor(gm, "Bring back The Cellar")
    expect(box).to_have_value(mine.replace("dark", "dim"))


def test_on_a_phone_a_file_comes_in_and_goes_out(night, axe):
    gm = night.gm(phone=True)
    gm.press("More")
    box = open_editor(gm, "Write an adventure")
    notes = "# Gate\r\n> Zoë waits.\r\n# Yard\r\nFight: Wolff\r\n"
    hands.choose_file(gm.button("Open a file"), "Raid.md", notes.encode("cp1252"))
    gm.press("Change Wolff to Wolf")
    expect(box).to_have_value("# Raid\n\n## Gate\n> Zoë waits.\n## Yard\nFight: Wolf\n")
    assert_accessible(gm.page, axe)
    gm.press("Preview")
    expect(gm.page.locator(".proof-foes")).to_be_visible()
    gm.press("File")
    with gm.page.expect_download() as download:
        gm.press("Download this page")
    assert download.value.suggested_filename == "Raid.md"
    assert download.value.path().read_text(encoding="utf-8") == box.input_value()
