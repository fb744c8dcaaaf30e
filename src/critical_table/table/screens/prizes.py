"""The cards that the latest steps dealt, and the spoils and deeds of a fight that has just ended."""

import json
from collections.abc import Iterator, Sequence
from typing import cast

from critical_table.content.values import Json
from critical_table.table import gains
from critical_table.table.campaign import Campaign
from critical_table.table.play import feed, history
from critical_table.table.screens import shapes
from critical_table.table.screens.deeds import deeds
from critical_table.table.seats import ONLOOKER, TV_SEAT, Seat

_LATEST_STEPS = 12
_LONGEST_FIGHT = 5000
_COUNTED = ("coins", "points")


def _steps(campaign: Campaign, most: int) -> Iterator[tuple[str, Json]]:
    """The flight and gains of those that stand, newest first. Undo brings no older ones within reach."""
    query = """SELECT flight, json FROM steps
        WHERE id > (SELECT max(id) FROM steps) - ? AND status = 'done' ORDER BY id DESC"""
    for flight, about in campaign.store.db.execute(query, (most,)).fetchall():
        stored = json.loads(about)
        if not stored.get(history.STRUCK):
            yield flight, stored.get(gains.KEY, {})


def hauls(campaign: Campaign, seat: Seat) -> list[shapes.Haul]:
    """Oldest first. Coins and points that are won in a fight wait for its spoils.

    What only changed hands is news just to the player who got it.
    """
    own, everyones = {"", *seat.characters}, seat.gm or seat.id == TV_SEAT
    found: list[shapes.Haul] = []
    for flight, gained in campaign.remembered("gains", lambda: list(_steps(campaign, _LATEST_STEPS))):
        prizes = [
            each
            for each in gained.get("prizes", ())
            if (everyones or each["to"] in own) and "closes" not in gained
            if each["won"] or (each["to"] and not everyones)
            if not (gained.get("fighting") and each["kind"] in _COUNTED)
        ]
        if prizes:
            found.insert(0, {"move": flight, "prizes": _cards(prizes)})
    return found


def _cards(prizes: Sequence[Json]) -> list[shapes.Prize]:
    """One card for all who got just the same."""
    cards: dict[object, shapes.Prize] = {}
    for each in prizes:
        name = each["one"] if each["amount"] == 1 and each["one"] else each["name"]
        face = {key: each[key] for key in ("kind", "amount", "detail", "icon")} | {"name": name}
        card = cards.setdefault(tuple(face.values()), cast(shapes.Prize, face | {"to": []}))
        card["to"] += filter(None, [each["to"]])
    return list(cards.values())


def spoils(campaign: Campaign) -> shapes.Spoils | None:
    """The same for every seat, and made only from what an onlooker was told."""
    fight = campaign.state.fight
    if fight.on or fight.past or not fight.result:
        return None
    return campaign.derived(campaign.state, "spoils", lambda: _spoils(campaign))


def _spoils(campaign: Campaign) -> shapes.Spoils | None:
    steps: list[tuple[str, Json]] = []
    for flight, gained in _steps(campaign, _LONGEST_FIGHT):
        if steps and "closes" in gained:
            break
        if steps or "closes" in gained:
            steps.append((flight, gained))
            if gained.get("opens"):
                break
    if not steps:
        return None
    game, state = campaign.game, campaign.view(ONLOOKER).state
    last, absent = steps[0][0], steps[0][1]["closes"]["absent"]
    steps.reverse()
    moves = [feed.of_move(campaign, ONLOOKER, flight) for flight, _ in steps]
    done = deeds(moves, list(state.heroes), state.fight.downed)
    foes = [id_ for id_, foe in state.foes.items() if id_ not in absent and not game.is_friend(state, foe)]
    if state.fight.result == "ended" and not (foes and any(each["dealt"] or each["taken"] for each in done)):
        return None  # It was only cleared away.
    return {
        "move": last,
        "result": state.fight.result or "ended",
        "rounds": state.fight.round,
        "foes": foes,
        "prizes": _totals([gained for _, gained in steps]),
        "deeds": done,
    }


def _totals(steps: Sequence[Json]) -> list[shapes.Prize]:
    """One card for each thing that the fight won and did not use up, whichever heroes got it.

    Only the first few are shown, so coins and points come last.
    """
    totals: dict[object, Json] = {}
    for gained in steps:
        for spent in gained.get("spent", ()):
            owed = spent["amount"]
            for total in totals.values():
                if (total["kind"], total["name"]) == (spent["kind"], spent["name"]):
                    paid = min(owed, total["amount"])
                    total["amount"], owed = round(total["amount"] - paid, 2), owed - paid
        for each in gained.get("prizes", ()):
            if each["won"]:
                key = (
                    each["kind"],
                    each["name"],
                    each["to"] if each["kind"] == "level" else bool(each["to"]),
                )
                total = totals.setdefault(key, each | {"amount": 0, "all": {}})
                total["amount"] = round(each["won"] + total["amount"] * (each["kind"] != "level"), 2)
                total["all"][each["to"]] = True
    kept = sorted(
        (each for each in totals.values() if each["amount"]), key=lambda each: each["kind"] in _COUNTED
    )
    return [{**_cards([each])[0], "to": list(filter(None, each["all"]))} for each in kept]
