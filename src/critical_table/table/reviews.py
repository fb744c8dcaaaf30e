"""Looking back on a fight: its moments are rebuilt from the history, and each is played on to find the odds."""

import json
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from copy import deepcopy
from dataclasses import dataclass, field
from math import ceil
from threading import Lock
from weakref import WeakKeyDictionary

from critical_table.content.values import Json, load
from critical_table.errors import Refused
from critical_table.forecast import Plan, swings
from critical_table.forecast.advice import percent
from critical_table.forecast.experts import is_ours
from critical_table.forecast.rollouts import off_the_map
from critical_table.storage.patches import apply
from critical_table.storage.store import Step
from critical_table.table import coaching, gains
from critical_table.table.campaign import Campaign
from critical_table.table.play import feed
from critical_table.table.seats import ONLOOKER, Seat

_FURTHEST_BACK = 5000
_LONGEST_WORDS = 220
_MOST_KEPT = 20
_BARS = "▁▂▃▄▅▆▇█"
_WIDEST_LINE = 24
_LEAST_SPAN = 0.2


@dataclass(frozen=True, slots=True)
class _Moment:
    plan: Plan
    round: int
    words: str


@dataclass(slots=True)
class Review:
    """All that a fight's chart needs of the table, so that it is worked out with no lock on the table.

    Every screen asks as the fight ends. They share one of these, and the first to ask works it out for all.
    """

    moments: Sequence[_Moment]
    result: str
    known: Json | None = None
    _working: Lock = field(default_factory=Lock)

    def work_out(self, executor: Executor | None = None) -> Json:
        with self._working:
            if self.known is None:
                self.known, self.moments = self._measured(executor), ()
            return deepcopy(self.known)

    def _measured(self, executor: Executor | None) -> Json:
        line = swings.chances([each.plan for each in self.moments], self.result, executor)
        turns: list[Json] = [
            {"round": e.round, "text": e.words, "win": win} for e, win in zip(self.moments, line, strict=True)
        ]
        place = swings.turning_point(line, self.result)
        if place and turns[place]["text"]:
            turns[place]["text"] += _aside(self.moments[place - 1].plan, gained=line[place] > line[place - 1])
        summary = _summary(turns, place)
        return {"result": self.result, "turns": turns, "turning_point": place, "summary": summary}


_kept: WeakKeyDictionary[Campaign, dict[object, Review]] = WeakKeyDictionary()


def _aside(before: Plan, *, gained: bool) -> str:
    """A side's chance falls on its own turn when it does less than was likely, even with a blow that lands."""
    ours = {is_ours(before.game, before.state, id_) for id_ in before.game.due(before.state)}
    if ours != {not gained}:
        return ""
    return " It could have been worse." if gained else " The party needed more."


def latest(campaign: Campaign, seat: Seat) -> Review:
    coaching.require_coach(campaign, seat)
    review = of_fight(campaign, None, gm=seat.gm)
    if review is None:
        raise Refused(
            "There is no fight to look back on"
            + (
                ". Ask again when one has been played."
                if seat.gm
                else ", or too little is known of its foes."
            )
        )
    return review


def of_fight(campaign: Campaign, closed_by: str | None, *, gm: bool = False) -> Review | None:
    """The fight that this flight closed, or the last. Unless for the `gm`, it rests only on what everyone knew."""
    back, span = _span(campaign, closed_by)
    if not span:
        return None
    result = span[0][1]["closes"].get("result") or "ended"
    kept, roster = _kept.setdefault(campaign, {}), campaign.roster
    key = (gm and (roster.temper, roster.cunning), *(flight for flight, _ in span))
    if key in kept:
        return kept[key]
    seat = campaign.roster.seat_of(None) if gm else ONLOOKER
    told = {flight: words for flight, _ in span if (words := _words(campaign, seat, flight))}
    every = ceil(len(told) / swings.most_moments(len(told))) or 1
    wanted = set(list(told)[::every])
    moments: list[_Moment] = []
    steps = campaign.store.steps("done", newest_first=True, most=back)
    for step, stored in _states(campaign, steps, len(span)):
        if step and step.flight not in wanted:
            continue
        state = load(campaign.game.state_type, stored)
        plan = coaching.plan_for_the_gm(campaign, state) if gm else coaching.plan_as_known(campaign, state)
        if plan is None:
            return None
        if state.fight.on or result != "ended":
            words = "The fight begins." if step is None else told[step.flight] if every == 1 else ""
            moments.insert(0, _Moment(off_the_map(plan), state.fight.round, words))
    # A turn that ends a round belongs to that round, though the state after it is in the next.
    rounds = [moments[max(0, place - 1)].round for place in range(len(moments))]
    moments = [_Moment(each.plan, round_, each.words) for each, round_ in zip(moments, rounds, strict=True)]
    if len(moments) <= 2:
        return None
    if len(kept) >= _MOST_KEPT:
        del kept[next(iter(kept))]
    return kept.setdefault(key, Review(moments, result))


def _span(campaign: Campaign, closed_by: str | None) -> tuple[int, list[tuple[str, Json]]]:
    """How many steps back the fight's first turn lies, and the flight and gains of each of its turns, last first."""
    query = "SELECT flight, json FROM steps WHERE status = 'done' ORDER BY id DESC LIMIT ?"
    span: list[tuple[str, Json]] = []
    back = 0
    for flight, about in campaign.store.db.execute(query, (_FURTHEST_BACK,)).fetchall():
        gained = json.loads(about).get(gains.KEY, {})
        if span and (gained.get("opens") or "closes" in gained):
            break
        back += 1
        if span or ("closes" in gained and closed_by in (None, flight)):
            span.append((flight, gained))
    return back, span


def _states(campaign: Campaign, steps: Sequence[Step], count: int) -> Iterator[tuple[Step | None, Json]]:
    """The state after each of the oldest `count` steps, last first, and then with no step the one before them all."""
    snapshot = deepcopy(campaign.snapshot)
    for place, step in enumerate(steps):
        if place >= len(steps) - count:
            yield step, snapshot["state"]
        snapshot = apply(snapshot, step.patch, backwards=True)
    if snapshot["state"]["fight"]["on"]:
        yield None, snapshot["state"]


def _words(campaign: Campaign, seat: Seat, flight: str) -> str:
    lines = feed.of_move(campaign, seat, flight)
    words = " ".join(e["text"] for e in lines if not e["dice"] and e["tone"] not in ("detail", "heading"))
    return words if len(words) <= _LONGEST_WORDS else words[:_LONGEST_WORDS].rsplit(" ", 1)[0] + " …"


def _summary(turns: Sequence[Json], place: int | None) -> str:
    if place is None:
        return f"No one turn decided it. The party began with a chance of {percent(turns[0]['win'])}."
    before, turn = turns[place - 1], turns[place]
    change = f"from {percent(before['win'])} to {percent(turn['win'])}"
    return f"The turning point, in round {turn['round']}, took the party's chance {change}. {turn['text']}".strip()


def bars(line: Sequence[float]) -> str:
    """The chart as any page, chat or terminal can show it. Its eight heights span the chances that this fight had."""
    count = min(len(line), _WIDEST_LINE)
    shown = (line[round(n * (len(line) - 1) / (count - 1))] for n in range(count))
    span = max(max(line) - min(line), _LEAST_SPAN)
    floor = min(*line, 1 - span)
    return "".join(_BARS[round((win - floor) / span * (len(_BARS) - 1))] for win in shown)
