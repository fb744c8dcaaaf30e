"""Who plays whom: gathering, changing places, next week, and playing with no phones or no friends."""

import sqlite3
import time
from contextlib import closing

import pytest
from playwright.sync_api import expect

from critical_table.table import Table
from tests.browser.pages import GAMES, Night
from tests.serving import Server

WEEK = 7 * 24 * 3600


@pytest.fixture
def night(serve, visit):
    return Night(serve("d20"), visit)


def test_seats_are_taken_shared_freed_and_closed(night):
    first, second = (card["name"] for card in night.figures(hero=True)[:2])
    gm, phone, late = night.gm(), night.player(first), night.scan()
    expect(late.button(first)).to_be_disabled()

    gm.menu("Seats")
    gm.sheet.get_by_label(f"{second} is played by").select_option(label=first)
    phone.press(second, within=phone.page.locator(".play .switcher"))
    expect(phone.page.locator(".play .me")).to_contain_text(second)

    gm.press("Free for a new phone")
    expect(phone.page.get_by_text("This device has no seat")).to_be_visible()
    late.tap(late.button(first))
    expect(late.page.locator(".play .switcher")).to_contain_text(second)

    gm.sheet.get_by_label("Joining is open").click()
    phone.tap(phone.page.get_by_role("link", name="Take a seat"))
    expect(phone.page.get_by_text("Joining is closed")).to_be_visible()


def test_the_code_stays_until_all_are_in_and_a_wrong_seat_can_be_left(night):
    first, second, *rest = (card["name"] for card in night.figures(hero=True))
    gm, phone = night.gm(), night.player(first)
    phone.roll()
    expect(gm.page.locator(".invitation .good")).to_contain_text([first])

    phone.menu("Leave this seat")
    phone.tap(phone.button("Leave it"))
    phone.tap(phone.page.get_by_role("link", name="Take a seat"))
    phone.tap(phone.button(second))
    expect(gm.page.locator(".invitation .good")).to_contain_text([second])

    gm.menu("Seats")
    gm.sheet.get_by_role("group", name=f"Seat of {second}").get_by_label("A bot plays").click()
    expect(phone.page.get_by_text("A bot is playing for you")).to_be_visible()
    phone.press("Take over")
    assert not any(seat["bot"] for seat in night.screen()["seats"])

    scanner = night.server.client(night.server.join_url.split("#key=")[1])
    for name in (first, *rest):
        expect(gm.page.get_by_alt_text("QR code")).to_have_count(1)
        scanner.post(
            "/join", json={"seat": next(s["id"] for s in night.screen()["seats"] if s["name"] == name)}
        )
    expect(gm.page.get_by_alt_text("QR code")).to_have_count(0)


def test_next_week_at_a_new_address_opens_with_the_recap(night, visit, tmp_path):
    name = night.hero_to_act()["name"]
    night.do("reveal", title="The bridge", text="It fell behind us.")
    night.player(name).roll()
    night.server.kill()
    with closing(sqlite3.connect(night.server.file)) as db, db:
        db.execute("UPDATE feed SET time = time - ?", (WEEK,))
    with Table.open(night.server.file) as table, table.campaign.writing():
        table.seat(name).seen = time.time() - WEEK

    elsewhere = Server(night.server.file, tmp_path / "home")
    try:
        later = Night(elsewhere, visit)
        phone, gm = later.player(name), later.gm()
        for device in (phone, gm):
            expect(device.sheet).to_contain_text("It fell behind us.")
            device.press("Play on")
        expect(phone.page.locator(".play .me")).to_contain_text(name)
        expect(gm.page.get_by_alt_text("QR code")).to_be_visible()
    finally:
        elsewhere.kill()


@pytest.mark.parametrize("game", GAMES)
def test_solo_play_on_one_device_waits_only_for_the_chosen_hero(game, serve, visit):
    night = Night(serve(game), visit)
    hero = night.hero_to_act()
    gm = night.gm().press("Play solo")
    gm.press(hero["name"], within=gm.sheet)
    expect(gm.page.locator(".invitation")).to_have_count(0)
    expect(gm.caught_up().page.locator(".spotlight")).to_contain_text(hero["name"])
    for _ in range(12):
        screen = night.screen()
        if screen["fight"]["round"] > 1 or not screen["fight"]["on"]:
            return
        if screen["questions"]:
            gm.take(gm.page.locator(".question.yours .answer").first)
        else:
            assert next(card["id"] for card in screen["cards"] if card["due"]) == hero["id"]
            gm.take(gm.page.locator(".play .lead").first)
    raise AssertionError("The first round never ended.")
