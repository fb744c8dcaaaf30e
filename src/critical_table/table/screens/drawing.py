"""Turning a game's screen into JSON for one seat. This is where hidden things and others' moves drop out."""

import hashlib
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache, lru_cache
from operator import attrgetter, itemgetter
from typing import Any, cast

from critical_table.content import Kind
from critical_table.content.values import Json
from critical_table.engine import Figure, Sum
from critical_table.engine.actions import Action
from critical_table.engine.screen import (
    Card,
    Field,
    Group,
    Meter,
    Offer,
    Option,
    Panel,
    Pick,
    Row,
    Stat,
    Tag,
    Tick,
)
from critical_table.kit import Combatant, View
from critical_table.kit.aiming import aimed
from critical_table.kit.evenings.shops import market_is_offered
from critical_table.kit.health import CONDITION
from critical_table.table.campaign import Campaign
from critical_table.table.screens import shapes
from critical_table.table.screens.hands import condition_tag
from critical_table.table.screens.offers import move_of
from critical_table.table.screens.previews import look_ahead, outcomes_of, with_chances
from critical_table.table.screens.unplaced import need_places
from critical_table.table.seats import TV_SEAT, Seat

_MOST_KEPT = 10_000
_VALUE = itemgetter("value")
_PLAIN = frozenset({str, int, bool, float, type(None)})
_PARTS = frozenset({Stat, Meter, Tag, Row, Panel})
_HEALTH_WORDS = (
    (1, "unhurt"),
    (0.75, "scratched"),
    (0.5, "hurt"),
    (0.25, "badly hurt"),
    (0, "barely standing"),
)


class Drawing:
    """Empty and false values are left out. `offers` collects every offer drawn."""

    def __init__(self, campaign: Campaign, seat: Seat, view: View[Any], part: str = "") -> None:
        self.offers: dict[str, Json] = {}
        self._campaign, self._seat, self._view = campaign, seat, view
        self._whose, self._figure = (seat.id, view.gm, view.own, part), ""
        self._shops = view.gm or market_is_offered(view.state)
        self._counts: dict[str, int] = {}
        self._options: dict[int, Json | None] = {}
        self._listed: list[object] = []

    def card(self, figure: Combatant, card: Card) -> shapes.Card:
        view, hero = self._view, figure.id in self._view.state.heroes
        self._figure, self._counts = figure.id, {}
        parts = self.parts(card, without=() if view.controls(figure) or not hero else ("panels",))
        self._figure, self._counts = "", {}
        kept = parts if view.knows(figure) else ("icon", "down", "friendly", "offers")
        drawn = cast(shapes.Card, {key: parts[key] for key in kept if key in parts})
        if not view.knows(figure):
            drawn["tags"] = [{"label": _health_word(card), "tone": "bad" if card.down else ""}]
            drawn["tags"] += self.value(
                [condition_tag(each) for each in figure.effects if each.on == CONDITION]
            )
        drawn |= {"id": figure.id, "name": view.name(figure), "hero": hero, "portrait": figure.portrait}
        drawn["mine"] = figure.id in view.own
        if view.gm:
            drawn |= {"hidden": figure.hidden, "veiled": figure.veiled, "alias": figure.alias}
            if marks := [each.name for each in figure.effects if each.on == CONDITION]:
                drawn["conditions"] = marks
        return drawn

    def parts(self, thing: Any, without: tuple[str, ...] = ()) -> Json:
        drawn: Json = {}
        shape: type = type(thing)
        names, values = _fields_of(shape, without, self._view.gm)
        for name, value in zip(names, values(thing), strict=False):
            if not value:
                if value is not False and (type(value) is int or type(value) is float):
                    drawn[name] = value
            elif (kind := type(value)) in _PLAIN:
                drawn[name] = value
            elif kind is Sum:
                drawn[name], drawn["why"] = value.total, str(value)
            elif value := self.value(value):
                drawn[name] = value
        if shape is Stat and "edit" in drawn and "why" in drawn:
            stored = self._stored(drawn["edit"])
            drawn["stored"] = next((n for _, n in thing.value.terms), 0) if stored is None else stored
        return drawn

    def _stored(self, key: str) -> Any:
        """The value that a tap on a sum edits, which is only one of its terms. While unset, it stands for the first."""
        state = self._view.state
        value: Any = state.figure(self._figure) or state
        for part in key.split("."):
            if isinstance(value, list | tuple):
                value = value[int(part)]
            else:
                value = value.get(part) if isinstance(value, dict) else getattr(value, part, None)
        return value

    def value(self, value: Any) -> Any:
        kind = type(value)
        if kind in _PLAIN:
            return value
        if kind is list or kind is tuple:
            return [drawn for drawn in map(self.value, value) if drawn is not None]
        if kind is Offer:
            return self.offer(seen) if (seen := self._aimed(value)) else None
        if kind is dict:
            return {key: self.value(each) for key, each in value.items()}
        if kind in _PARTS:
            return self.parts(value)
        if isinstance(value, Figure):
            return value.id if self._view.sees(value) else None
        if isinstance(value, Field):
            return self.field(value)
        if isinstance(value, Enum):
            return value.value
        if kind is Kind:
            return value.name
        return self.parts(value) if is_dataclass(kind) else self.value(list(value))

    def _aimed(self, offer: Offer) -> Offer | None:
        view, game = self._view, self._campaign.game
        if not self._shops and move_of(game, offer).name in game.downtime.shopping:
            return None
        return aimed(view, move_of(game, offer), offer) if view.state.mat.map else offer

    def field(self, field: Field) -> Json:
        drawn = self.parts(field, ("options",))
        drawn["type"] = type(field).__name__.lower()
        if isinstance(field, Pick | Tick):
            options = drawn["options"] = self.options(field, drawn.get("default"))
            if isinstance(field, Pick) and drawn.get("default") not in map(_VALUE, options):
                drawn["default"] = options[0]["value"] if options and not field.optional else None
        return drawn

    def options(self, field: Pick | Tick, default: Any) -> list[Json]:
        """A figure or an `Option` that many cards list is drawn once. Keeping it keeps its `id` its own."""
        known, options = self._options, list(field.options)
        self._listed.append(options)
        return [
            drawn
            for each in options
            if (drawn := known.get(id(each)) or known.setdefault(id(each), self._option(each)))
        ]

    def _option(self, option: Option | Figure | str) -> Json | None:
        if isinstance(option, str):
            return {"value": option, "label": option}
        if isinstance(option, Figure):
            return {"value": option.id, "label": self._view.name(option)} if self._view.sees(option) else None
        if isinstance(option.value, Figure) and not self._view.sees(option.value):
            return None
        drawn = {"value": self.value(option.value), "label": option.label}
        if option.detail:
            drawn["detail"] = option.detail
        if option.when:
            drawn["when"] = self.value(option.when)
        return drawn

    def offer(self, offer: Offer) -> Json | None:
        """Comparing with the offer that stood in this place last time is much quicker than drawing it."""
        self._counts[offer.label] = count = self._counts.get(offer.label, 0) + 1
        last_drawn, place = self._campaign.last_drawn, (self._whose, self._figure, offer.label, count)
        last: tuple[Offer, Json | None] | None = last_drawn.get(place)
        if last is None or last[0] != offer:
            if len(last_drawn) > _MOST_KEPT:
                last_drawn.clear()
            last = last_drawn[place] = offer, self._offer(offer)
        if (drawn := last[1]) is None:
            return None
        if offer.primary and drawn["rolls"]:
            drawn = drawn | {"chances": with_chances(self._ahead(drawn))["chances"]}
        self.offers.setdefault(drawn["key"] + offer.label, drawn)
        return drawn

    def refusal(self, offer: Offer) -> str:
        """Why an offer would be refused as it stands, if it would."""
        drawn = self._offer(offer)
        return (self._ahead(drawn)["error"] or "") if drawn else ""

    def _ahead(self, drawn: Json) -> shapes.Ahead:
        need_places(self._view)
        return look_ahead(self._campaign, self._seat, drawn["action"], default_args(drawn))

    def _offer(self, offer: Offer) -> Json | None:
        move = move_of(self._campaign.game, offer)
        if not self._permitted(move, offer):
            return None
        drawn = self.parts(offer, ("move", "args", "group", "called"))
        if any(map(_unanswerable, drawn.get("fields", ()))):
            return None
        args = self.value(offer.args)
        key = _short(f"{move.name}{args}{[each.key for each in offer.fields]}")
        rolls = bool(outcomes_of(self._campaign, move, args))
        if (offer.icon == "dice" and offer.primary and rolls) if offer.called is None else offer.called:
            drawn["called"] = True
        group = _group(offer.group, self._campaign.game.gm_title)
        return drawn | group | {"action": move.name, "args": args, "rolls": rolls, "key": key}

    def _permitted(self, move: Action, offer: Offer) -> bool:
        view = self._view
        if view.gm:
            return True
        if self._seat.id == TV_SEAT or any(
            isinstance(v, Figure) and not view.sees(v) for v in offer.args.values()
        ):
            return False
        if move.actor is None:
            return move.anyone
        actor = offer.args.get(move.actor)
        return bool(view.own) if actor is None else getattr(actor, "id", actor) in view.own


@cache
def _fields_of(shape: type, without: tuple[str, ...], gm: bool) -> tuple[list[str], Callable[[Any], Any]]:
    """The names of those to draw, and what gives a tuple that starts with their values."""
    names = [each.name for each in fields(shape) if each.name not in without and (gm or each.name != "edit")]
    return names, attrgetter(*names, "__class__", "__class__")


@lru_cache(maxsize=1024)
def _group(group: str | Group, gm_title: str) -> Json:
    """A game may also give one of the table's own groups by its label."""
    labels = {
        Group.NEW_CHARACTER: "New character",
        Group.FOES: "Foes",
        Group.HANDS: "Quick hands",
        Group.GM: gm_title,
    }
    own = next((each for each, label in labels.items() if group in (each, label)), None)
    return {"group": labels[own], "group_id": own.value} if own else {"group": group} if group else {}


def _short(identity: str) -> str:
    return hashlib.sha256(identity.encode()).hexdigest()[:10]


def default_args(offer: Json) -> Json:
    """What the offer sends if its form is left as it opens."""
    values = {each["key"]: each.get("default", _BLANKS[each["type"]]) for each in offer.get("fields", ())}
    args = dict(offer["args"])
    for each in offer.get("fields", ()):
        options = [option["value"] for option in each.get("options", ()) if _applies(option, values)]
        if each["type"] == "pick" and values[each["key"]] not in (*options, None):
            values[each["key"]] = next(iter(options), None)
        if _applies(each, values) and values[each["key"]] not in (None, ""):
            args[each["key"]] = values[each["key"]]
    return args


_BLANKS: Json = {
    "pick": None,
    "tick": [],
    "number": 0,
    "write": "",
    "toggle": False,
    "rows": [],
    "browse": "",
}


def _applies(part: Json, values: Json) -> bool:
    return all(values.get(key) in allowed for key, allowed in part.get("when", {}).items())


def _unanswerable(field: Json) -> bool:
    return field["type"] == "pick" and not (field["options"] or field.get("optional") or field.get("when"))


def _health_word(card: Card) -> str:
    if card.down or not card.meters:
        return "down" if card.down else "standing"
    meter = card.meters[0]
    share = meter.value / max(1, meter.most)
    return next(
        word for least, word in _HEALTH_WORDS if max(0, 1 - share if meter.rising else share) >= least
    )
