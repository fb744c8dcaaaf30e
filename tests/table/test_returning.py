"""What is private belongs to a player and not to their seat."""

import json

import pytest

from critical_table.errors import Refused
from critical_table.table import Table, seating
from critical_table.table.door import Door
from critical_table.table.seats import NIGHT
from tests.table.steps import adjust, join, screen

SECRETS = ("my-note", "said-softly", "heard-softly", "rolled-softly")


@pytest.fixture
def ann(table):
    seat = join(table, table.seat("Hilda").id, "Ann")
    adjust(table, seat, notes="my-note")
    table.say("/w Pim said-softly", as_=seat)
    table.say("/w Ann heard-softly")
    table.say("/gmroll d6 # rolled-softly", as_=seat)
    return seat


def known(table, seat):
    sent = json.dumps([screen(table, seat), table.feed(as_=seat)])
    return tuple(each for each in SECRETS if each in sent)


def answer(table, door, admit):
    with table.campaign.writing():
        (knock,) = door.seen_by(table.seat(None), ())["knocks"]
        door.answer(knock["id"], admit)


@pytest.mark.parametrize("how", ["leaves", "is freed", "stays away"])
def test_the_next_player_of_a_seat_starts_with_nothing(table, ann, how):
    with table.campaign.writing():
        if how == "leaves":
            adjust(table, ann, leave=True)
        elif how == "is freed":
            seating.free(table.campaign, None)
        else:
            table.seat(ann).seen -= NIGHT + 1
    newcomer = join(table, ann.id)
    assert (known(table, newcomer), newcomer.name) == ((), "Hilda Anvilbottom")


def test_a_whisper_waits_for_the_first_player_of_a_seat(table):
    table.say("/w Hilda heard-softly")
    assert known(table, join(table, table.seat("Hilda").id)) == ("heard-softly",)


@pytest.mark.parametrize("admit", [True, False])
def test_a_new_phone_gets_a_taken_seat_only_at_the_gms_word(table, ann, admit):
    door, old_key = Door(table.campaign), table.seat(ann).key
    assert "key" not in door.knock("a phone", ann.id)
    answer(table, door, admit)
    key = door.knock("a phone", ann.id).get("key")
    assert "key" not in door.knock("another phone", ann.id)
    assert (key is not None, table.seat(ann).key) == (admit, key or old_key)
    assert key != old_key
    assert known(table, ann) == SECRETS


def test_a_withdrawn_request_is_not_renewed_by_a_knock_that_was_on_its_way(table, ann):
    door = Door(table.campaign)
    door.knock("a phone", ann.id)
    door.withdraw("a phone")
    assert door.knock("a phone", ann.id)["state"] == "refused"
    assert door.seen_by(table.seat(None), ())["knocks"] == []


def test_a_request_lapses_when_the_seat_changes_hands(table, ann):
    door = Door(table.campaign)
    door.knock("a phone", ann.id)
    (knock,) = door.seen_by(table.seat(None), ())["knocks"]
    adjust(table, ann, leave=True)
    with pytest.raises(Refused, match="no longer asking"):
        door.answer(knock["id"], True)


def test_a_player_gets_back_their_own_secrets_and_not_those_of_one_who_sat_in(table, ann):
    adjust(table, ann, leave=True)
    bob = join(table, ann.id, "Bob")
    table.say("/w Bob for-bob")
    adjust(table, bob, leave=True)
    with Table.open(table.campaign.store.path) as again:
        back, door = join(again, ann.id), Door(again.campaign)
        door.claim(back, next(f["id"] for f in door.seen_by(back, ())["former"] if f["name"] == "Ann"))
        assert known(again, back) == ()
        answer(again, door, True)
        assert (known(again, back), again.seat(back).name) == (SECRETS, "Ann")
        assert "for-bob" not in json.dumps(again.feed(as_=back))


def test_changing_seats_frees_the_old_one_and_brings_the_secrets_along(table, ann):
    with table.campaign.writing():
        moved = seating.join(table.campaign, table.seat("Osric").id, None, (), leaving=table.seat(ann))
    assert (known(table, moved), moved.name) == (SECRETS, "Ann")
    assert known(table, join(table, ann.id)) == ()
