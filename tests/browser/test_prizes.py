"""Prize cards, spoils, sound and music, as a phone, the TV and the GM get them."""

import pytest
from playwright.sync_api import expect

from tests.browser import hands
from tests.browser.pages import Night
from tests.tunes import tune

LOUDEST = """async () => {
  const { SOUNDS, play } = await import("/static/js/show/sound_bank.js");
  const loudest = {};
  for (const name in SOUNDS) {
    const context = new OfflineAudioContext(1, 22050 * 2, 22050);
    play(context, name);
    loudest[name] = (await context.startRendering()).getChannelData(0).reduce((a, b) => Math.max(a, Math.abs(b)), 0);
  }
  return loudest;
}"""
FETCHED = "name => performance.getEntriesByType('resource').some(each => each.name.includes(name))"
IS_PLAYING = "() => [...document.querySelectorAll('audio')].some(each => !each.paused && each.loop)"


def test_spoils_and_cards_come_and_go_and_music_plays_where_the_gm_says(serve, visit, axe):
    night = Night(serve("d20"), visit)
    phone, tv = night.player("Brannoch", prizes=True), night.tv()
    on_phone, on_tv = (each.page.locator(".showing") for each in (phone, tv))
    for foe in night.figures(hero=False):
        night.do("harm", who=foe["id"], damage="500")
    expect(on_tv).to_contain_text("Victory")
    expect(on_phone.locator(".deed").first).to_contain_text("Brannoch")
    assert axe(phone.page) == []
    night.post("/undo")
    expect(on_tv).to_have_count(0)
    expect(on_phone).to_have_count(0)
    night.post("/redo")
    phone.tap(on_phone.get_by_role("button", name="Carry on"))
    expect(on_phone).to_have_count(0)
    expect(on_tv).to_be_visible()
    night.do("arm", who="Brannoch", weapon="<b>glaive", die="d12")
    expect(on_phone.locator(".prize")).to_contain_text("<b>glaive")
    night.post("/undo")
    expect(on_phone).to_have_count(0)

    switch = phone.page.get_by_role("button", name="Sound")
    expect(switch).to_have_attribute("aria-pressed", "false")
    assert not phone.page.evaluate(FETCHED, "sound_bank")
    phone.tap(switch)
    phone.page.wait_for_function(FETCHED, arg="sound_bank")
    assert {name: peak for name, peak in phone.page.evaluate(LOUDEST).items() if not 0.03 < peak < 1} == {}

    gm = night.gm()
    gm.menu("Music")
    add = gm.sheet.get_by_label("Add a music file")
    hands.choose_file(add, "notes.mp3", b"Not music at all.")
    expect(gm.page.locator(".toast")).to_contain_text("notes.mp3 is not music")
    hands.choose_file(add, "Bells.wav", tune())
    expect(gm.sheet.locator(".now-playing")).to_contain_text("Bells")
    assert axe(gm.page) == []
    hands.tap(tv.page.locator("body"))
    tv.page.wait_for_function(IS_PLAYING)
    gm.press("Brannoch")
    phone.page.wait_for_function(IS_PLAYING)
    expect(tv.page.locator("audio")).to_have_count(0)


@pytest.mark.parametrize("on_a_mat", [False, True])
def test_a_double_tap_on_carry_on_presses_nothing_beneath(on_a_mat, serve, visit):
    night = Night(serve("d20"), visit)
    if on_a_mat:
        night.do("set_mat")
    phone = night.player("Brannoch", prizes=True)
    for foe in night.figures(hero=False):
        night.do("harm", who=foe["id"], damage="500")
    expect(phone.page.locator(".showing")).to_contain_text("Victory")
    play = phone.caught_up().page.locator(".pane.play")
    before = play.aria_snapshot()
    hands.double_tap(phone.button("Carry on"))
    expect(phone.page.locator(".showing")).to_have_count(0)
    expect(phone.sheet).to_have_count(0)
    assert play.aria_snapshot() == before
