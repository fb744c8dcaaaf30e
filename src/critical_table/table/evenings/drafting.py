"""A first draft of an evening's recap. It is made from what the TV was told, so it can hold no secret."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, islice, takewhile
from typing import Any

from critical_table.content.values import Json
from critical_table.engine.cues import name_for
from critical_table.engine.events import say
from critical_table.engine.figures import Viewer
from critical_table.forecast.advice import percent
from critical_table.kit.adventures.running import follow_up
from critical_table.kit.evenings.opening import start_evening
from critical_table.kit.evenings.people import take_sides
from critical_table.kit.evenings.things import so_many
from critical_table.kit.numbering import stem
from critical_table.storage.store import Line
from critical_table.table import gains, reviews
from critical_table.table.campaign import Campaign
from critical_table.table.play import feed
from critical_table.table.screens import shapes
from critical_table.table.screens.deeds import deeds
from critical_table.table.seats import ONLOOKER

_MOST_LINES = 20_000
_LONGEST_DRAFT = 9000
_LONGEST_ITEM = 240
_MARKUP = re.compile(r"[\\`*_\[\]<>]|%(?=%)|^[#+-]|(?<=^\d)\.")
_RESULTS = {"won": "The party beat {foes}", "lost": "The party was beaten by {foes}"}
_FAILURES = ("failure", "critical_failure", "miss", "fumble")
_MOST_CHARTS = 4
_GIVING_UP_FIRST = ("check", "chart", "scene", "person", "title", "fight", "find", "pin")


@dataclass(slots=True)
class _Move:
    """What the TV was told of it, each line with its facts."""

    flight: str | None
    about: Json
    lines: list[shapes.Line]
    facts: list[Json]


@dataclass(slots=True)
class _Draft:
    """`items` are words, each with its kind."""

    campaign: Campaign
    items: list[tuple[str, str]] = field(default_factory=list)
    fight: list[_Move] | None = None
    #: Those of the last item, if it is a check: what for, who rolled, and whether they passed.
    rolls: list[tuple[str, str, bool]] = field(default_factory=list)
    finds: Counter[tuple[str, str]] = field(default_factory=Counter)
    #: The flight that closed each fight, by the place of the fight's item.
    closers: dict[int, str | None] = field(default_factory=dict)
    levels: dict[str, list[str]] = field(default_factory=dict)

    def add(self, kind: str, words: str) -> None:
        if words and (kind, words) not in self.items[-3:]:
            self.items.append((kind, words))


def draft(campaign: Campaign) -> str:
    """The table is locked meanwhile, so it has only those `fights_to_chart` that were worked out beforehand."""
    made, moves = _Draft(campaign), list(_moves(campaign))
    marks = [each for move in moves for each in ("opens", "closes") if each in move.about.get(gains.KEY, {})]
    if marks[:1] == ["closes"] or (not marks and campaign.state.fight.on):
        made.fight = []  # It was on as the evening began.
    for move in moves:
        _take(made, move)
    if made.fight is not None:
        made.add("fight", _fight(made, ""))
    away = [each.name for each in campaign.state.evening.away.values() if not each.where]
    fights = fights_to_chart(campaign)
    for place, flight in reversed(made.closers.items()):
        if flight in fights and (review := fights[flight].known):
            made.items.insert(place + 1, ("chart", _chart(review)))
    items = [*made.items, *(("find", each) for each in _finds(made))]
    items += [("find", _said("Not with us: {away}.", away=away))] * bool(away)
    return _written(_trimmed(items)) or "A quiet evening."


def fights_to_chart(campaign: Campaign) -> dict[str, reviews.Review]:
    """The evening's last few fights that were won or lost, by the flight that closed each."""
    flights = dict.fromkeys(line.flight for line in reversed(_tonight(campaign)) if line.flight)
    closers = (each for each in flights if _closes(_about(campaign, each)) in _RESULTS)
    found = {each: reviews.of_fight(campaign, each) for each in islice(closers, _MOST_CHARTS)}
    return {flight: review for flight, review in found.items() if review}


def _closes(about: Json) -> str | None:
    result: str | None = about.get(gains.KEY, {}).get("closes", {}).get("result")
    return result


def _about(campaign: Campaign, flight: str | None) -> Json:
    row = campaign.store.db.execute("SELECT json FROM steps WHERE flight = ?", (flight,)).fetchone()
    return dict(json.loads(row[0])) if row else {}


def _chart(review: Json) -> str:
    """It gives each figure once: those of the turning point, or else the chance that the party began with."""
    line = [each["win"] for each in review["turns"]]
    if percent(min(line)) == percent(max(line)):
        return f"Our chances were {percent(line[0])} throughout."
    return f"Our chances, turn by turn: {reviews.bars(line)}. {_plain(review['summary'], 2 * _LONGEST_ITEM)}"


def _tonight(campaign: Campaign) -> list[Line]:
    """The lines that stand since an evening last began or ended, oldest first."""

    def stands(line: Line) -> bool:
        return not line.undone and not line.body.get("struck")

    def within(line: Line) -> bool:
        told = line.body["event"]
        return not (told["tone"] == "heading" and "evening" in told["facts"])

    return list(takewhile(within, filter(stands, islice(campaign.store.lines(), _MOST_LINES))))[::-1]


def _moves(campaign: Campaign) -> Iterator[_Move]:
    for flight, group in groupby(_tonight(campaign), key=lambda line: line.flight):
        lines = {line.id: line for line in group}
        heard = list(feed.heard(campaign, ONLOOKER, lines.values()))
        facts = [lines[each["id"]].body["event"]["facts"] for each in heard]
        yield _Move(flight, _about(campaign, flight), heard, facts)


def _take(made: _Draft, move: _Move) -> None:
    gained, pins = move.about.get(gains.KEY, {}), made.campaign.gathering.pins
    if gained.get("opens") and made.fight is None:
        made.fight = []
    for line, facts in zip(move.lines, move.facts, strict=True):
        if line["id"] in pins:
            made.add("pin", f"**{_plain(line['text'], 2 * _LONGEST_ITEM)}**")
        elif line["tone"] == "heading" and "title" in facts:
            made.add("title", _plain(line["text"]))
        elif line["tone"] == "story":
            _scene(made, facts, line["text"], sequel=move.about.get("action") == follow_up.__name__)
        elif move.about.get("action") == take_sides.__name__ and line["tone"] in ("good", "bad"):
            made.add("person", _plain(line["text"]))
        elif "person" in facts and line["kind"] == "event":
            about = facts.get("who", "")
            made.add(
                "person",
                _plain(f"Met {facts['person']}" + f", {about[:1].lower()}{about[1:]}" * bool(about) + "."),
            )
    if made.fight is not None:
        made.fight.append(move)
    elif not any(each["id"] in pins for each in move.lines):
        _check(made, move)
    if "closes" in gained and made.fight is not None:
        made.add("fight", words := _fight(made, gained["closes"].get("result") or "ended"))
        if made.items[-1:] == [("fight", words)]:
            made.closers[len(made.items) - 1] = move.flight
        made.fight = None
    if move.about.get("action") != start_evening.__name__:
        _count(made, gained.get("prizes", ()))


def _scene(made: _Draft, facts: Json, text: str, *, sequel: bool) -> None:
    """A scene goes by the first sentence that was read of it, and a check by the first of its `sequel`."""
    title, text = facts.get("title", ""), facts.get("text", text)
    opening = _plain(re.split(r"(?<=[.!?])\s+(?=[A-Z\"“])", text.strip(), maxsplit=1)[0])
    label = f"*{_plain(title)}*"
    if not title:
        made.add("scene", opening)
    elif not any(words.startswith(label) for _, words in made.items):
        made.add("scene", f"{label}: {opening}" if opening else label)
    elif sequel and made.items[-1][0] in ("check", "fight"):
        made.items[-1] = made.items[-1][0], f"{made.items[-1][1]} {opening}"
        made.rolls = []


def _check(made: _Draft, move: _Move) -> None:
    """One roll is told in the game's own words. Several in a row for the same thing make one sentence."""
    cues = list(_cues([move]))
    roll = next((cue for cue in cues if cue["kind"] == "roll"), None)
    verdict = next((cue["outcome"] for cue in cues if cue["kind"] == "verdict"), None)
    if not (roll and verdict):
        return
    told = [
        each for each in move.lines if not each["dice"] and each["tone"] not in ("detail", "story", "heading")
    ]
    judged = [each for each in told if each["tone"] in ("good", "bad", "critical")]
    named = (facts["what"] for facts in move.facts if isinstance(facts.get("what"), str))
    why = next(named, roll.get("why", "").partition(" (")[0])  # Without the roller's own chance.
    who = roll.get("by", {}).get("name", "")
    again = made.rolls and made.items[-1][0] == "check" and made.rolls[0][0] == why
    if not (again and who) or who in [name for _, name, _ in made.rolls]:
        made.rolls = []
    if who:
        made.rolls.append((why, who, verdict not in _FAILURES))
    if len(made.rolls) < 2:
        words = " ".join(each["text"] for each in told if each is told[0] or each in judged[:2])
        made.items += [("check", _plain(words))] * bool(words)
        return
    passed, failed = ([name for _, name, good in made.rolls if good == side] for side in (True, False))
    said = ["{passed} managed it"] * bool(passed) + [
        "{failed} did not" if passed else "none of {failed} could"
    ] * bool(failed)
    made.items[-1] = (
        "check",
        _said("{why}: " + "; ".join(said) + ".", why=why[:1].upper() + why[1:], passed=passed, failed=failed),
    )


def _cues(moves: Iterable[_Move]) -> Iterator[Json]:
    return (cue for move in moves for line in move.lines for cue in line.get("cues", ()))


def _fight(made: _Draft, result: str) -> str:
    """With no `result` it is still on. The foes are those whom the party went for, or who went for it."""
    moves, party = made.fight or [], made.campaign.party
    strikes = [
        (cue.get("by", {}), each) for cue in _cues(moves) if cue["kind"] == "strike" for each in cue["at"]
    ]
    pairs = [pair for pair in strikes if all(pair) and (pair[0]["id"] in party) != (pair[1]["id"] in party)]
    foes = {each["id"]: each["name"] for pair in pairs for each in pair if each["id"] not in party}
    if not foes:
        figures = [each for move in moves for facts in move.facts for each in _figures(facts)]
        foes = {e["id"]: name for e in figures if e["id"] not in party and (name := name_for(e, Viewer()))}
    if not foes and result in ("", "ended"):
        return ""
    kinds = [name + f" ×{n}" * (n > 1) for name, n in Counter(map(stem, foes.values())).items()]
    rounds = max(
        (facts["round"] for move in moves for facts in move.facts if type(facts.get("round")) is int),
        default=0,
    )
    words = _RESULTS.get(
        result, "A fight with {foes} broke off" if result else "A fight with {foes} is still on"
    )
    words += " in {rounds:round/rounds}." if result in _RESULTS and rounds else "."
    best = max(deeds([move.lines for move in moves], list(party), ()), key=lambda e: e["dealt"], default=None)
    if best and best["dealt"] and len(party) > 1:
        words += " {best} hit hardest."
    return _said(
        words, foes=kinds or ["its foes"], rounds=rounds, best=party[best["who"]].name if best else ""
    )


def _figures(facts: Json) -> Iterator[Json]:
    flat = (each for fact in facts.values() for each in (fact if isinstance(fact, list) else [fact]))
    return (each for each in flat if isinstance(each, dict))


def _count(made: _Draft, prizes: Iterable[Json]) -> None:
    party = made.campaign.party
    for each in (each for each in prizes if each["won"]):
        if each["kind"] in ("thing", "coins"):
            made.finds[each["kind"], each["name"]] += each["won"]
        elif each["kind"] in ("level", "talent") and each["to"] in party:
            gains_ = made.levels.setdefault(party[each["to"]].name, [])
            gains_[:] = [*(old for old in gains_ if stem(old) != each["name"]), _gain(each)]


def _gain(prize: Json) -> str:
    return f"{prize['name']} {prize['amount']:g}" if prize["kind"] == "level" else str(prize["name"])


def _finds(made: _Draft) -> Iterator[str]:
    found = [
        f"{round(n, 2):,} {name}".replace(".0 ", " ", 1)
        if kind == "coins" and name != "Coins"
        else so_many(name, round(n))
        for (kind, name), n in made.finds.items()
    ]
    if found:
        yield _said("Found: {found}.", found=found[:30])
    for name, grown in made.levels.items():
        yield _said("{name} grew: {grown}.", name=name, grown=grown)


def _said(template: str, **facts: Any) -> str:
    return _plain(say(Viewer(), template, **facts), 4 * _LONGEST_ITEM)


def _plain(text: str, longest: int = _LONGEST_ITEM) -> str:
    """On one line, and nothing in it is Markdown."""
    text = " ".join(text.split())
    text = text if len(text) <= longest else text[:longest].rsplit(" ", 1)[0] + " …"
    return _MARKUP.sub(r"\\\g<0>", text)


def _trimmed(items: Sequence[tuple[str, str]]) -> list[tuple[str, str]]:
    """A draft that is too long gives up its least matters, earliest first."""
    over = sum(len(words) + 6 for _, words in items) - _LONGEST_DRAFT
    dropped = set()
    for place in sorted(range(len(items)), key=lambda place: _GIVING_UP_FIRST.index(items[place][0])):
        if over > 0:
            over -= len(items[place][1]) + 6
            dropped.add(place)
    return [each for place, each in enumerate(items) if place not in dropped]


def _written(items: Sequence[tuple[str, str]]) -> str:
    blocks = []
    for part, group in groupby(items, key=lambda each: each[0] if each[0] in ("title", "find") else ""):
        words = [each for _, each in group]
        blocks += (
            ["- " + "\n- ".join(words)]
            if not part
            else [f"## {e}" for e in words]
            if part == "title"
            else words
        )
    return "\n\n".join(blocks)
