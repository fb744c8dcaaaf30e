"""What a step won for the party, found by comparing the heroes' holdings before and after it.

It is kept with the step, so undo takes it back, and no rule or simulation knows of it.
"""

from collections import Counter
from dataclasses import replace
from typing import Any

from critical_table.content import Library
from critical_table.content.values import Json
from critical_table.kit import Game, Holding, TableState, View
from critical_table.kit.evenings.things import held_by
from critical_table.storage.patches import Patch

KEY = "gains"
"""Where in a step's `about`: its `prizes`, what it `spent` in a fight, and whether it `opens` one, is `fighting` or
`closes` one."""
_CORRECTIONS = ("set", "house_rule")
_WINS_NOTHING = ("begin_lesson", "end_lesson", "take_from_stash")
_MOST = 400
_Held = dict[tuple[str, str], Holding]


def of_step(
    game: Game[Any], content: Library, action: str, before: TableState, after: TableState, patch: Patch
) -> Json:
    if action in _WINS_NOTHING:
        return {}
    was, now = before.fight, after.fight
    gains: Json = {}
    if now.on and (not was.on or (now.round, now.turns) < (was.round, was.turns)):
        gains["opens"] = True
    if was.on and not now.on:
        gains["closes"] = {"absent": was.fallen_before, "result": now.result}
    holders = [*_changed(before, after, patch), ""]
    if action in _CORRECTIONS:  # It wins nothing but what a foe drops when it is set to fall.
        holders = [""] if any(change[0][:2] == ["state", "foes"] for change in patch) else []
    views = [View(state=each, content=content) for each in (before, after)]
    prizes, spent = _prizes(game, views, holders)
    if prizes:
        gains |= {"prizes": prizes[:_MOST], "fighting": was.on}
    if spent and was.on:
        gains["spent"] = spent[:_MOST]
    return gains


def _changed(before: TableState, after: TableState, patch: Patch) -> list[str]:
    """A hero who has just joined has won nothing."""
    named = {change[0][2] for change in patch if change[0][:2] == ["state", "heroes"] and change[0][2:]}
    named |= {each.holder for each in {*before.evening.things} ^ {*after.evening.things}}
    return [id_ for id_ in after.heroes if id_ in named and id_ in before.heroes]


def _prizes(game: Game[Any], views: list[View[Any]], holders: list[str]) -> tuple[list[Json], list[Json]]:
    """And what was spent. A holder of "" is the party. A prize is `won` as far as no other holder lost as much."""
    prizes: list[Json] = []
    net: Counter[tuple[str, str]] = Counter()
    for id_ in holders:
        old, new = (_held(game, view, id_) for view in views)
        rises = {key: _amount(new, key) - _amount(old, key) for key in old | new}
        net.update(rises)
        paid = any(kind == "coins" and rise < 0 for (kind, _), rise in rises.items())
        for key, held in new.items():
            if rises[key] > 0 and not (paid and held.kind == "thing"):
                amount = held.amount if held.kind == "level" else round(rises[key], 2)
                words = {"name": held.name, "one": held.one, "detail": held.detail[:200], "icon": held.icon}
                prizes.append({"to": id_, "kind": held.kind, "amount": amount, **words})
    spent = [
        {"kind": kind, "name": name, "amount": round(-rise, 2)}
        for (kind, name), rise in net.items()
        if rise < 0 and kind != "level"
    ]
    for each in reversed(prizes):
        key = each["kind"], each["name"]
        each["won"] = each["amount"] if key[0] == "level" else max(0, min(each["amount"], round(net[key], 2)))
        net[key] -= each["won"]
    return prizes, spent


def _held(game: Game[Any], view: View[Any], id_: str) -> _Held:
    held: _Held = {}
    things = [
        Holding(
            "coins" if each.name == game.downtime.money else "thing",
            each.name,
            each.count,
            each.about,
            "star" if each.plot else "",
        )
        for each in held_by(view.state, id_)
    ]
    for each in (*game.holdings(view, view.state.heroes.get(id_)), *things):
        key = each.kind, each.name
        held[key] = replace(each, amount=held[key].amount + each.amount) if key in held else each
    return held


def _amount(held: _Held, key: tuple[str, str]) -> float:
    return held[key].amount if key in held else 0
