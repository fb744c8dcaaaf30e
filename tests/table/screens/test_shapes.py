"""What the pages are really sent has the shapes that their types are made from."""

import shutil
import subprocess
import sys
from dataclasses import fields
from pathlib import Path
from random import Random

import pytest
from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json

from critical_table.conformance import monkey
from critical_table.engine import screen
from critical_table.kit import adventures
from critical_table.kit.game import Look
from critical_table.kit.registry import find_game, game_ids
from critical_table.kit.state import Revealed
from critical_table.table import Table, seating
from critical_table.table.screens import shapes, views
from critical_table.table.screens.drawing import default_args
from critical_table.table.screens.previews import look_ahead, with_chances
from critical_table.table.seats import TV_SEAT
from critical_table.web.served import Served

ADAPTERS = {shape: TypeAdapter(shape) for shape in shapes.SENT}
FIELDS = screen.Field.__subclasses__()


def check(shape, sent):
    ADAPTERS[shape].validate_json(to_json(sent), strict=True, extra="forbid")


def check_every_seat(served, rng):
    table, campaign = served.table, served.campaign
    with campaign.reading():
        for seat in monkey.seats(table):
            if offers := views.drawn(campaign, seat).offers:
                offer = rng.choice([each for each in offers if each["rolls"]] or offers)
                args = default_args(offer)
                check(shapes.Preview, with_chances(look_ahead(campaign, seat, offer["action"], args)))
                table.drafts.show(seat, offer["key"], offer["action"], args)
        for seat in (*monkey.seats(table), campaign.seat(TV_SEAT)):
            check(shapes.Screen, served.screen(seat))
        for figure in campaign.state.figures():
            check(shapes.WholeCard, views.whole_card(campaign, table.seat(None), figure.id))


def play(served, rng, taps):
    for _ in range(taps):
        tap = monkey.choose(served.table, rng)
        if tap and isinstance(reply := tap.make(served.table), dict):
            check(shapes.Reply, reply)
            check_every_seat(served, rng)


@pytest.mark.parametrize("taps", [8, pytest.param(150, marks=pytest.mark.long)])
@pytest.mark.parametrize("game", game_ids())
def test_every_seat_is_sent_the_declared_shapes_in_random_play(tmp_path, game, taps):
    rng = Random(taps)
    with monkey.sample_table(find_game(game), tmp_path / "play.ctable") as table:
        served = Served(table)
        table.write(lambda gm: seating.adjust(table.campaign, gm, None, {"real_dice": True}), None)
        table.do("set_mat")
        play(served, rng, taps)
        while table.view()["questions"]:
            table.cancel(question=table.view()["questions"][0]["id"])
        if table.view()["state"]["fight"]["on"]:
            table.do("end_fight")
        if not table.view()["state"]["story"]["adventure"]:
            begin = next(each for each in table.actions() if each["action"] == "begin_adventure")
            table.do("begin_adventure", begin["args"])
        table.do("read_scene")
        check_every_seat(served, rng)
        play(served, rng, taps)


def test_talk_rewinds_and_the_door_have_the_declared_shapes(table):
    served, campaign = Served(table), table.campaign
    with campaign.writing():
        seat = seating.join(campaign, table.seat("h1").id, "Ann", ())
        seating.free(campaign, seat.id)
        seating.join(campaign, seat.id, "Bo", ())
        served.door.claim(seat, seat.former[0].id)
        served.door.knock("a phone", seat.id)
    for text in ("Hello", "/w GM Psst", "/roll 4d6kh3", "/gmroll d20"):
        check(shapes.Reply, table.say(text, as_="h1"))
    for reply in (table.undo(), table.redo(), table.auto(seed=1), table.undo()):
        check(shapes.Reply, reply)
    check_every_seat(served, Random(0))
    assert served.screen(table.seat(None))["knocks"]
    assert served.screen(seat)["claim"]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda sent: sent["cards"][0]["meters"][0].update(colour="red"),
        lambda sent: sent["fight"].pop("round"),
        lambda sent: sent["fight"].update(round="1"),
    ],
)
def test_an_extra_missing_or_mistyped_key_is_noticed(tmp_path, spoil):
    with Table.create(tmp_path / "d20.ctable", "d20", sample=True) as table:
        sent = Served(table).screen(table.seat(None))
    check(shapes.Screen, sent)
    spoil(sent)
    with pytest.raises(ValidationError):
        check(shapes.Screen, sent)


@pytest.mark.parametrize(
    ("shape", "sources", "left_out", "added"),
    [
        (shapes.Option, [screen.Option], "", ""),
        (shapes.Field, FIELDS, "", "type"),
        (shapes.Offer, [screen.Offer], "move", "key action rolls chances group_id"),
        (shapes.Stat, [screen.Stat], "", "why stored"),
        (shapes.Meter, [screen.Meter], "", ""),
        (shapes.Tag, [screen.Tag], "", ""),
        (shapes.Row, [screen.Row], "", "why"),
        (shapes.Panel, [screen.Panel], "", "id"),
        (
            shapes.Card,
            [screen.Card],
            "",
            "id name hero portrait face mine due led brief conditions hidden veiled alias",
        ),
        (shapes.Area, [screen.Area], "", ""),
        (shapes.Board, [screen.Board], "", ""),
        (shapes.Game, [Look], "", "id title gm_title"),
        (shapes.Revealed, [Revealed], "to", "private offers key html holders"),
        (shapes.Handout, [adventures.Handout], "", "html offers"),
        (
            shapes.Step,
            [adventures.Step],
            "moves needs unless then",
            "taken closed refusal awaiting succeeded html handout offers",
        ),
        (
            shapes.Scene,
            [adventures.Scene],
            "moves defeat map room on_sight map_offered",
            "adventure number of offers tables next choices rolls html waits stuck facts",
        ),
    ],
)
def test_a_shape_keeps_in_step_with_the_dataclass_that_it_is_drawn_from(shape, sources, left_out, added):
    drawn = {each.name for source in sources for each in fields(source)} - set(left_out.split())
    assert set(shape.__annotations__) == drawn | set(added.split())


def test_every_kind_of_field_has_its_type():
    schema = TypeAdapter(shapes.Field).json_schema()["$defs"]["Field"]
    assert set(schema["properties"]["type"]["enum"]) == {each.__name__.lower() for each in FIELDS}


@pytest.mark.skipif(not shutil.which("npx"), reason="it needs Node")
def test_the_pages_types_are_not_stale():
    script = Path(__file__).parents[3] / "scripts" / "types"
    done = subprocess.run([sys.executable, script, "--check"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
