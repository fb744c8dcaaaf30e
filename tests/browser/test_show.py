"""The show. The pages' clocks are stopped and moved by hand, so that what comes before what is certain."""

import os
from pathlib import Path

import pytest
from lamplighters.game import Lamplighters
from playwright.sync_api import expect

from critical_table.table import Table
from tests.browser import hands
from tests.browser.layout import out_of_sight
from tests.browser.pages import Night, one_by_default
from tests.serving import Server

MOVING = {"reduced_motion": "no-preference"}
IN_THE_AIR, A_WHILE = 600, 4000
READY = "() => import('/static/js/show/stagings.js').then(() => Date.now())"


def stopped(device):
    """Gives where its moments are played."""
    device.page.clock.pause_at(device.page.evaluate(READY) / 1000 + 30)
    return device.page.locator(".moment")


def run(device, ms):
    device.page.clock.run_for(ms)


def test_the_question_and_the_verdict_wait_for_the_dice_and_a_tap_skips(serve, visit, axe):
    night = Night(serve("westerly"), visit)
    hero = night.hero_to_act()
    night.do("set", who=hero["id"], key="gold", value=500)
    for foe in night.figures(hero=False):
        night.do("set", who=foe["id"], key="be_hit", value=8)
    phone, tv = night.player(hero["name"], **MOVING), night.tv(**MOVING)
    phone.tap(phone.press("Menu").sheet.get_by_label("I roll real dice"))
    phone.close_sheet()
    phone.roll().enter_dice(1)
    on_phone, on_tv = stopped(phone), stopped(tv)
    phone.tap(phone.question.get_by_role("button", name="2", exact=True))

    for device, moment in ((phone, on_phone), (tv, on_tv)):
        expect(moment.locator(".need")).to_contain_text("Need")
        expect(moment).to_contain_text(hero["name"])
        expect(moment.locator(".true .die")).to_have_count(2)
        run(device, IN_THE_AIR)
        assert not device.page.locator(".moment.landed").count()
        assert "short" not in device.page.locator("body").text_content()
    assert "short" in night.screen()["questions"][0]["prompt"]
    run(phone, 150)
    expect(phone.page.locator(".moment.landed .total")).to_have_text("3")
    run(phone, 400)
    expect(phone.question).to_contain_text("short")
    run(phone, A_WHILE)
    expect(on_phone).to_have_count(0)

    # The TV is still on those dice. Nothing waits for it, and a tap brings it up to date.
    phone.tap(phone.question.locator(".answer").last)
    expect(on_phone).to_be_visible()
    assert not night.screen()["questions"]
    run(phone, 300)
    expect(on_phone.locator(".stamp")).to_have_text("Miss")
    assert not on_tv.locator(".stamp b").count()
    hands.tap(tv.page.locator(".stage"))
    run(tv, 1)
    expect(on_tv).to_have_count(0)
    expect(tv.caught_up().page.locator(".tray")).to_contain_text("miss")
    phone.page.clock.resume()
    assert axe(phone.page) == []


def test_blows_play_one_at_a_time_and_the_next_move_does_not_wait(serve, visit):
    night = Night(serve("d20"), visit)
    hero, foes = night.figures(hero=True)[0], night.figures(hero=False)
    for foe in foes:
        night.do("set", who=foe["id"], key="to_hit", value=30)
    night.do("set", key="fight.waiting", value=[card["id"] for card in (*foes, hero)])
    phone = night.player(hero["name"], **MOVING)
    moment, strikers, floated = stopped(phone), [], False
    night.post("/auto", foes_only=True)
    expect(moment).to_be_visible()
    while len(strikers) < 2:
        assert moment.count() <= 1
        for striker in moment.locator(".near .actor > b").all_text_contents():
            strikers += [striker] * (striker not in strikers)
        floated |= any("−" in each for each in moment.locator(".floating").all_text_contents())
        run(phone, 300)
    assert floated and set(strikers) <= {foe["name"] for foe in foes}

    before = night.screen()["revision"]
    expect(moment).to_be_visible()
    with phone.page.expect_response("**/api/do"):
        phone.tap(phone.page.locator(".play .roll-now").first)
    assert night.screen()["revision"] > before


@pytest.mark.parametrize("seat", ["player", "gm"])
@pytest.mark.parametrize("button", [0, 1], ids=["the same button", "another"])
def test_a_tap_that_skips_ones_own_roll_makes_no_second_move(seat, button, serve, visit):
    night = Night(serve("d20"), visit)
    hero = night.hero_to_act()
    device = night.player(hero["name"], **MOVING) if seat == "player" else night.gm(**MOVING)
    moment, rolls, sent = stopped(device), device.page.locator(".play .roll-now"), []
    device.page.on("request", lambda request: request.url.endswith("/api/do") and sent.append(request))
    device.tap(rolls.first)
    expect(moment).to_be_visible()
    run(device, IN_THE_AIR)
    device.tap(rolls.nth(button))
    run(device, 1)
    expect(moment).to_have_count(0)
    device.page.clock.resume()
    device.caught_up()
    assert len(sent) == 1


def test_a_tap_that_skips_the_foes_answer_does_not_spend_the_next_turn(serve, visit):
    night = Night(serve("d20"), visit)
    hero, foes = night.hero_to_act(), night.figures(hero=False)
    phone = night.player(hero["name"], **MOVING)
    phone.tap(phone.press("Menu").sheet.get_by_label("I roll real dice"))
    phone.close_sheet()
    phone.roll()
    moment, sent = stopped(phone), []
    phone.tap(phone.question.get_by_role("button", name="2", exact=True))
    expect(moment).to_be_visible()
    night.do("set", key="fight.waiting", value=[card["id"] for card in (*foes, hero)])
    night.post("/auto", foes_only=True)
    while not {foe["name"] for foe in foes} & set(moment.locator(".near .actor > b").all_text_contents()):
        expect(moment).to_be_visible()
        run(phone, 100)
    phone.page.on("request", lambda request: request.url.endswith("/api/do") and sent.append(request))
    phone.tap(phone.page.locator(".play .roll-now, .play .lead").first)
    run(phone, 1)
    expect(moment).to_have_count(0)
    assert not sent and not phone.sheet.count()


@pytest.mark.parametrize("game", one_by_default("sanctuary"))
def test_with_reduced_motion_all_is_told_at_once_and_a_turn_needs_no_scrolling(game, serve, visit):
    night = Night(serve(game), visit)
    night.do("end_fight")
    night.do("start_fight")
    phone, rolled = night.player(night.figures(hero=True)[0]["name"]), 0
    moment, mine = stopped(phone), phone.page.locator(".stage.mine")
    while (screen := night.screen())["fight"]["round"] in (1, 2) and screen["fight"]["on"]:
        phone.caught_up()
        assert not moment.count()
        rolled += phone.page.locator(".tray .die").count()
        if mine.count() and not screen["questions"]:
            assert out_of_sight(phone.page, ".vista .standee, .dock .meter, .dock .lead, .deck > *") == []
            assert phone.page.locator(".vista .foe").count()
        if asked := screen["questions"]:
            night.post("/answer", question=asked[0]["id"], value=asked[0]["choices"][0])
        else:
            night.do("bot_turn")
    assert rolled


@pytest.fixture
def lamplighters(tmp_path, monkeypatch):
    """The example game, served as if it were installed."""
    about = tmp_path / "lamplighters-1.dist-info"
    about.mkdir()
    for name, text in (
        ("METADATA", "Name: lamplighters\nVersion: 1\n"),
        ("entry_points.txt", "[critical_table.games]\nlamplighters = lamplighters:GAME\n"),
    ):
        (about / name).write_text(text, encoding="utf-8")
    for folder in (tmp_path, Path(__file__).parents[2] / "examples" / "lamplighters"):
        monkeypatch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)
    Table.create(file := tmp_path / "lamps.ctable", Lamplighters(), sample=True).close()
    server = Server(file, tmp_path / "home")
    yield server
    server.kill()


@pytest.mark.long
def test_a_sixth_game_gets_faces_a_backdrop_dice_blows_and_spoils(lamplighters, visit):
    night = Night(lamplighters, visit)
    phone = night.player("Wick", prizes=True, **MOVING)
    page = phone.page
    expect(page.locator(".stage-words .grow")).to_have_text("Your turn!")
    faces = page.locator(".order img")
    assert len({face.get_attribute("src") for face in faces.all()}) >= 5
    expect(faces.last).not_to_have_js_property("naturalWidth", 0)
    assert "<svg" in night.client.get(night.client.base_url.join(night.screen()["backdrop"])).text

    phone.tap(phone.press("Menu").sheet.get_by_label("I roll real dice"))
    phone.close_sheet()
    phone.roll().enter_dice(*[6] * (night.screen()["questions"][0]["dice"]["count"] - 1))
    moment = stopped(phone)
    phone.tap(phone.question.get_by_role("button", name="6", exact=True))
    expect(moment.locator(".purpose")).to_have_text("Sparks")
    run(phone, IN_THE_AIR)
    expect(moment.locator(".stamp")).to_be_empty()
    run(phone, 400)
    expect(moment.locator(".stamp")).to_have_text("Blaze")
    run(phone, 1000)
    expect(page.locator(".struck .floating")).to_contain_text("−")

    page.clock.resume()
    night.post("/auto")
    expect(page.locator(".showing .deed").first).to_contain_text("Wick", timeout=60_000)
