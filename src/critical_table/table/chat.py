"""Table talk: chat, whispers, free rolls, and the anonymous pause."""

import re

from critical_table.engine.events import event
from critical_table.errors import BadInput, Refused, unknown
from critical_table.table import feed
from critical_table.table.campaign import Campaign, Flight
from critical_table.table.flights import Luck, advance
from critical_table.table.free_rolls import FREE_ROLL
from critical_table.table.seats import GM_SEAT, Seat

LONGEST_MESSAGE = 10_000
_ROLLS = {"roll": False, "r": False, "gmroll": True, "gr": True}
_WHISPERS = ("w", "whisper")


def say(campaign: Campaign, seat: Seat, text: str) -> None:
    seat.require_voice()
    if len(text) > LONGEST_MESSAGE:
        raise BadInput(f"A message holds at most {LONGEST_MESSAGE:,} characters. Send it in parts.")
    text = text.encode(errors="replace").decode().strip()
    if not text:
        raise BadInput("The message is empty. Type something, or /roll 2d6.")
    command = re.fullmatch(r"/([a-zA-Z]+)(?:\s+(.*))?", text, re.DOTALL)
    if not command:
        feed.post(campaign, event("{who}: {text}", {"who": seat.name, "text": text}), "chat", by=seat)
        return
    name, rest = command[1].casefold(), command[2] or ""
    if name in _ROLLS:
        if any(each.action == FREE_ROLL and each.seat == seat.id for each in campaign.room.flights):
            raise Refused("Your last roll is still waiting for its dice. Enter or cancel them first.")
        args = {"dice": rest, "secret": _ROLLS[name], "by_hand": seat.real_dice}
        advance(campaign, Flight(FREE_ROLL, args, seat.id), Luck.of(campaign))
    elif name in _WHISPERS:
        _whisper(campaign, seat, rest)
    else:
        raise unknown("chat command", f"/{name}", ["/roll", "/gmroll", "/whisper"])


def _whisper(campaign: Campaign, seat: Seat, rest: str) -> None:
    roster, heroes = campaign.roster, campaign.state.heroes
    names = {hero.name.split()[0]: roster.seat_of(hero.id) for hero in heroes.values()}
    names |= {hero.name: roster.seat_of(hero.id) for hero in heroes.values()}
    names |= {each.name: each for each in (*roster.players(heroes), roster.seats[GM_SEAT])}
    names["GM"] = roster.seats[GM_SEAT]
    for name in sorted(names, key=len, reverse=True):
        if message := re.fullmatch(rf"{re.escape(name)}[\s:,]+(\S.*)", rest, re.DOTALL | re.IGNORECASE):
            facts = {"who": seat.name, "to": names[name].name, "text": message[1]}
            whisper = event("{who} whispers to {to}: {text}", facts)
            feed.post(campaign, whisper, "whisper", by=seat, seats=[seat.id, names[name].id])
            return
    if " " not in rest.strip():
        raise BadInput("A whisper needs a name and a message. Write it like /w GM I pocket the ring.")
    raise unknown("one at the table called", rest.split()[0], names)


def pause(campaign: Campaign, seat: Seat, paused: bool) -> None:
    """Nothing records who asked."""
    seat.require_voice()
    if not paused:
        seat.require_gm("resume the scene")
    if campaign.roster.paused != paused:
        campaign.roster.paused = paused
        words = "Someone has paused the scene. Take a moment together." if paused else "The scene goes on."
        feed.post(campaign, event(words, {}, tone="warning"), "trace")
