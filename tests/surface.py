"""The public surface as a list of names. `python -m tests.surface` adds what is new to public.json."""

import inspect
import json
import tempfile
from dataclasses import fields, is_dataclass
from pathlib import Path

import click

from critical_table import conformance, dice, errors, kit
from critical_table import table as library
from critical_table.cli import main
from critical_table.kit.registry import find_game, game_ids
from critical_table.web import play

RECORD = Path(__file__).with_name("public.json")
_PRIVATE = {"Table.write", "Table.seat", "Table.hero", "Table.campaign"}


def _names(prefix, thing):
    yield prefix
    if inspect.isclass(thing):
        yield from (f"{prefix}.{each.name}" for each in (fields(thing) if is_dataclass(thing) else ()))
        for name, member in vars(thing).items():
            if not name.startswith("_") and f"{thing.__name__}.{name}" not in _PRIVATE:
                yield from _names(f"{prefix}.{name}", getattr(member, "__func__", member))
    elif inspect.isfunction(thing):
        yield from (
            f"{prefix}({name})" for name in inspect.signature(thing).parameters if name not in ("self", "cls")
        )


def _python():
    for module in (dice, library, kit, conformance):
        for name in module.__all__:
            yield from _names(f"{module.__name__}.{name}", getattr(module, name))
    yield from (
        f"errors.{each.__name__}"
        for each in vars(errors).values()
        if inspect.isclass(each) and issubclass(each, Exception)
    )


def _commands():
    ctx = click.Context(main)
    for name in main.list_commands(ctx):
        yield f"ctable {name}"
        params = main.get_command(ctx, name).params
        yield from (f"ctable {name} {flag}" for each in params for flag in each.opts if flag.startswith("-"))


def _routes():
    for route in play.router.routes:
        for method in route.methods:
            yield f"{method} {route.path}"
            yield from (f"{method} {route.path}?{each.name}" for each in route.dependant.query_params)
    for body in (play.Do, play.Answer, play.Cancel, play.Rewind, play.Say, play.Auto):
        yield from (f"body {body.__name__}.{name}" for name in body.model_fields)


def _games():
    for game in map(find_game, game_ids()):
        for word, moves in (("action", game.actions), ("check", game.checks)):
            for move in moves:
                yield f"{game.id} {word} {move.name}"
                yield from (f"{game.id} {word} {move.name} {key}=" for key in move.keys)
        for kind in game.all_kinds.values():
            yield from (f"{game.id} kind {kind.name}.{each.name}" for each in fields(kind.entry))
        yield from (f"{game.id} rule {each.name}" for each in fields(game.state_type().rules))


def _json():
    with (
        tempfile.TemporaryDirectory() as folder,
        library.Table.create(Path(folder, "a"), "westerly", sample=True) as table,
    ):
        replies = {
            "roll": dice.roll("d6").as_json(),
            "odds": dice.odds("d6").as_json(),
            "actions": table.actions()[0],
        }
        replies["do"] = table.do("attack", {"target": "f5"}, as_="Hilda", dice=[1, 2])
        replies |= {
            "question": replies["do"]["questions"][0],
            "view": table.view(),
            "seats": table.seats()[0],
        }
        replies |= {"state": table.view()["state"], "player's state": table.view(as_="Hilda")["state"]}
        replies |= {
            "forecast": table.forecast(1),
            "auto": table.auto(),
            "log": table.log()[0],
            "feed": table.feed()[0],
        }
    yield from (f"json {name}.{key}" for name, reply in replies.items() for key in reply)


def surface():
    return {*_python(), *_commands(), *_routes(), *_games(), *_json()}


def recorded():
    return set(json.loads(RECORD.read_text(encoding="utf-8")))


if __name__ == "__main__":
    RECORD.write_text(json.dumps(sorted(recorded() | surface()), indent=0) + "\n", encoding="utf-8")
