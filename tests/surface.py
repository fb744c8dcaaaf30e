"""The public surface as a list of facts. `python -m tests.surface` adds what is new to public.json."""

import inspect
import json
import tempfile
from dataclasses import fields, is_dataclass
from enum import Enum
from pathlib import Path
from types import UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints

import click

from critical_table import conformance, dice, errors, kit
from critical_table import table as library
from critical_table.cli import main
from critical_table.engine.scripted import Scripted
from critical_table.kit.registry import find_game, game_ids
from critical_table.web import play

RECORD = Path(__file__).with_name("public.json")
_PRIVATE = {"Table.write", "Table.seat", "Table.hero", "Table.campaign"}
_OPERATORS = ("__getitem__", "__iter__", "__len__", "__enter__", "__exit__")


def _names(prefix, thing):
    yield prefix
    if inspect.isclass(thing):
        members = {*vars(thing), *inspect.get_annotations(thing)}
        yield from (f"{prefix}.{each.name}" for each in (fields(thing) if is_dataclass(thing) else ()))
        # An enum's signature is Python's own, and differs from one version to the next.
        if inspect.isfunction(thing.__init__) and thing is not library.Table and not issubclass(thing, Enum):
            yield from _signature(prefix, thing)
        for name in members:
            if (
                name in _OPERATORS or not name.startswith("_")
            ) and f"{thing.__name__}.{name}" not in _PRIVATE:
                member = vars(thing).get(name)
                yield from _names(f"{prefix}.{name}", getattr(member, "__func__", member))
    elif get_origin(thing) is Literal:
        yield from (f"{prefix} may be {each!r}" for each in get_args(thing))
    elif inspect.isfunction(inspect.unwrap(thing)):
        yield from (f"{prefix}({each.name})" for each in _parameters(thing))
        yield from _signature(prefix, thing)


def _parameters(function):
    return [
        each for each in inspect.signature(function).parameters.values() if each.name not in ("self", "cls")
    ]


def _signature(prefix, function):
    """Lines that all stay true when an optional parameter is added at the end, and only then."""
    parameters = _parameters(function)
    yield _requires(prefix, [each.name for each in parameters if _is_required(each)])
    for place, each in enumerate(parameters, 1):
        by_place = each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD)
        kind = each.kind.description + (f" {place}" if by_place else "")
        yield f"{prefix}({each.name}) is {kind}" + (
            "" if each.default is each.empty else f", default {_shown(each.default)}"
        )


def _is_required(parameter):
    return parameter.default is parameter.empty and parameter.kind not in (
        parameter.VAR_POSITIONAL,
        parameter.VAR_KEYWORD,
    )


def _requires(prefix, names):
    return f"{prefix} requires {', '.join(names) or 'nothing'}"


def _shown(default):
    return (
        default.__name__
        if inspect.isfunction(default)
        else type(default).__name__
        if is_dataclass(default)
        else repr(default)
    )


def _taught():
    """What a game reaches through `ctx`, though the kit does not export it."""
    game = find_game("d20")
    ctx = Scripted(game, game.state_type(), game.library())
    yield from (
        f"ctx.{name}" for name in ("state", "content", "game", "by_gm", "reckless") if hasattr(ctx, name)
    )
    yield from _names("ctx.state.fight", type(ctx.state.fight))
    shelf = ctx.content[game.kind("foes")]
    for name in ("all", "find", "is_stand_in", *_OPERATORS):
        yield from (
            _names(f"ctx.content[KIND].{name}", getattr(type(shelf), name, None))
            if hasattr(shelf, name)
            else ()
        )


def _keys(path, hint, within=()):
    """Every dotted key that a value of this type can have, with `*` for an id or an index."""
    origin, parts = get_origin(hint), get_args(hint)
    if is_dataclass(hint) and hint not in within:
        hints = get_type_hints(hint)
        for each in fields(hint):
            yield f"{path}.{each.name}"
            yield from _keys(f"{path}.{each.name}", hints[each.name], (*within, hint))
    else:
        for part in parts:
            yield from _keys(path if origin in (Union, UnionType) else f"{path}.*", part, within)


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
        arguments = [each for each in params if isinstance(each, click.Argument)]
        yield from (
            f"ctable {name} argument {place} is {each.name}" for place, each in enumerate(arguments, 1)
        )
        yield _requires(f"ctable {name}", [each.name for each in params if each.required])
        for each in params:
            if isinstance(each.default, str | int):
                yield f"ctable {name} {each.opts[0]} default {each.default!r}"


def _routes():
    for route in play.router.routes:
        for method in route.methods:
            yield f"{method} {route.path}"
            yield from (f"{method} {route.path}?{each.name}" for each in route.dependant.query_params)
    for body in (play.Do, play.Answer, play.Cancel, play.Rewind, play.Say, play.Auto):
        yield from (f"body {body.__name__}.{name}" for name in body.model_fields)
        keys = body.model_fields.items()
        yield _requires(f"body {body.__name__}", [name for name, key in keys if key.is_required()])
        yield from (
            f"body {body.__name__}.{name} default {key.default!r}"
            for name, key in keys
            if not key.is_required()
        )


def _games():
    for game in map(find_game, game_ids()):
        for word, moves in (("action", game.actions), ("check", game.checks)):
            for move in moves:
                yield f"{game.id} {word} {move.name}"
                yield from (f"{game.id} {word} {move.name} {key}=" for key in move.keys)
                keys = move.keys.values()
                yield _requires(
                    f"{game.id} {word} {move.name}", sorted(key.name for key in keys if key.required)
                )
                for key in (key for key in keys if not key.required):
                    yield f"{game.id} {word} {move.name} {key.name}= default {_shown(key.default)}"
        yield from _keys(f"{game.id} state", game.state_type)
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
            "forecast": table.forecast(1, seed=1),
            "playtest": table.playtest("The Last Barrel", 1, seed=1),
            "feed": table.feed()[0],
            "auto": table.auto(seed=1),
            "log": table.log()[0],
        }
    yield from (f"json {name}.{key}" for name, reply in replies.items() for key in reply)


def surface():
    return {*_python(), *_taught(), *_commands(), *_routes(), *_games(), *_json()}


def recorded():
    return set(json.loads(RECORD.read_text(encoding="utf-8")))


if __name__ == "__main__":
    RECORD.write_text(json.dumps(sorted(recorded() | surface()), indent=0) + "\n", encoding="utf-8")
