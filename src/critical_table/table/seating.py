"""Taking a seat, and the GM sorting out who plays whom."""

import secrets
import time
from collections.abc import Collection
from typing import Any

from critical_table.engine.events import event
from critical_table.errors import BadInput, NotAllowed, Refused
from critical_table.table.campaign import Campaign
from critical_table.table.narrator import telling
from critical_table.table.play import feed, moves
from critical_table.table.play.flights import Luck
from critical_table.table.screens.views import drawn
from critical_table.table.seats import ONLOOKER, Former, Seat, likeness, new_key


def on_offer(campaign: Campaign, online: Collection[str]) -> list[dict[str, Any]]:
    """The seats as someone with only the QR code sees them. A host with no hero is nobody to choose."""
    cards = {card["id"]: card for card in drawn(campaign, ONLOOKER).parts["cards"]}
    return [
        {"id": seat.id, "name": seat.name, "occupied": seat.occupied or seat.id in online}
        | {
            "characters": [
                {
                    key: cards[id_].get(key, "")
                    for key in ("id", "name", "subtitle", "icon", "portrait", "face")
                }
                for id_ in seat.characters
                if id_ in cards
            ]
        }
        for seat in campaign.roster.players(campaign.party)
        if seat.characters or not seat.host
    ]


def require_open(campaign: Campaign) -> None:
    if not campaign.roster.joining:
        raise NotAllowed("Joining is closed. Ask the GM to open it.")


def join(
    campaign: Campaign,
    seat_id: str | None,
    name: str | None,
    online: Collection[str],
    leaving: Seat | None = None,
) -> Seat:
    """Sit in a free seat, or with no `seat_id` in a new one. A player `leaving` another brings what is theirs."""
    roster = campaign.roster
    require_open(campaign)
    seat = roster.player(seat_id) if seat_id else roster.add()
    if seat.occupied or seat.id in online:
        raise Refused("Someone has that seat. Pick another, or ask the GM to let you back in.")
    if _has_been_used(seat):
        _vacate(campaign, seat)  # Last week's phone does not share the seat with tonight's.
    if leaving and leaving is not seat:
        name = name or (None if _is_nameless(campaign, roster.player(leaving.id)) else leaving.name)
        seat.addresses = [*leaving.reads, *seat.reads]
        seat.notes, seat.real_dice = leaving.notes, leaving.real_dice
        _clear(campaign, leaving)
    if name:
        roster.name(seat, fit_to_speak(campaign, name), _others_heroes(campaign, seat))
    seat.seen, seat.bot, seat.unused = time.time(), False, False
    _note(campaign, "{who} sits down at the table.", who=seat.name)
    return seat


def move_to_new_phone(campaign: Campaign, seat: Seat) -> str:
    """The same player, so their notes and whispers stay. Returns the key that takes the place of the old phone's."""
    seat.key, seat.seen, seat.bot, seat.unused = new_key(), time.time(), False, False
    _note(campaign, "{who} is back at the table.", who=seat.name)
    return seat.key


def give_back(campaign: Campaign, seat: Seat, former_id: str) -> None:
    """The seat's player is one who had it before. What they have written since is kept too."""
    former = seat.former_player(former_id)
    seat.former.remove(former)
    seat.addresses = [*seat.reads, *former.addresses]
    seat.notes = "\n\n".join(filter(None, [former.notes, seat.notes]))
    if _is_nameless(campaign, seat):
        campaign.roster.name(seat, former.name, _others_heroes(campaign, seat))
    told = event("Your earlier notes and whispers are back.", {}, tone="detail")
    feed.post(campaign, told, "trace", seats=[seat.id])


def adjust(campaign: Campaign, by: Seat, seat_id: str | None, changes: dict[str, Any]) -> None:
    """Change a seat's name, dice, bot or notes, `forget` one of its standing answers, or `leave` it."""
    by.require_voice()
    seat = by if seat_id in (None, by.id) else campaign.roster.player(seat_id or "")
    if seat is not by:
        by.require_host("change another's seat")
        if "notes" in changes:
            raise NotAllowed("A seat's notes are private. Whisper to that player instead.")
    forgotten = changes.pop("forget", "")
    for answers in (seat.standing, seat.standing_words):
        answers.pop(forgotten, None)
    if "name" in changes and not seat.gm:
        _rename(campaign, seat, changes.pop("name"))
    if changes.pop("leave", False):
        free(campaign, seat.id)
    for key, value in changes.items():
        setattr(seat, key, value)
    if changes.get("bot"):
        moves.let_bots_play(campaign, "seated", Luck.of(campaign))
        telling.carry_on(campaign, Luck.of(campaign))


def free(campaign: Campaign, seat_id: str | None) -> None:
    """Shut out whoever holds the seat's key, or every seat's, so that it can be taken again."""
    roster = campaign.roster
    for seat in [roster.player(seat_id)] if seat_id else roster.players(campaign.party):
        _vacate(campaign, seat)


def remove(campaign: Campaign, seat_id: str) -> None:
    """Its characters pass to the GM."""
    if campaign.roster.player(seat_id).host:
        raise Refused("That is the host's own seat. Hand the table to a GM first.")
    del campaign.roster.seats[campaign.roster.player(seat_id).id]


def give(campaign: Campaign, hero: Any, seat_id: str | None) -> None:
    """With no `seat_id` the character gets a free seat of its own. A seat named after its hero follows suit."""
    roster = campaign.roster
    old = roster.seat_of(hero.id)
    new = roster.player(seat_id) if seat_id else roster.add()
    nameless = [each for each in (old, new) if not each.gm and _is_nameless(campaign, each)]
    roster.give(hero.id, new)
    for seat in nameless:
        _name_after_hero(campaign, seat)


def _has_been_used(seat: Seat) -> bool:
    return bool(seat.seen or seat.notes or not seat.unused)


def _vacate(campaign: Campaign, seat: Seat) -> None:
    if _has_been_used(seat):
        left = seat.seen if seat.seen > 1 else time.time()
        seat.former.append(Former(seat.name, list(seat.reads), seat.notes, left))
    _clear(campaign, seat)


def _clear(campaign: Campaign, seat: Seat) -> None:
    seat.key, seat.seen, seat.unused = new_key(), 0, True
    seat.addresses, seat.notes = [f"{seat.id}.{secrets.token_hex(4)}"], ""
    seat.standing, seat.standing_words = {}, {}
    _name_after_hero(campaign, seat)


def _own_heroes(campaign: Campaign, seat: Seat) -> list[str]:
    heroes = campaign.party
    return [heroes[id_].name for id_ in seat.characters if id_ in heroes]


def _others_heroes(campaign: Campaign, seat: Seat) -> list[str]:
    """Their whole names and their first names."""
    names = [hero.name for id_, hero in campaign.party.items() if id_ not in seat.characters]
    return [each for name in names for each in (name, name.split()[0])]


def _is_nameless(campaign: Campaign, seat: Seat) -> bool:
    return seat.name in (seat.number_name, *_own_heroes(campaign, seat))


def _name_after_hero(campaign: Campaign, seat: Seat) -> None:
    campaign.roster.name(seat, next(iter(_own_heroes(campaign, seat)), seat.number_name))


def fit_to_speak(campaign: Campaign, name: str) -> str:
    if campaign.roster.is_the_gms(name):
        raise BadInput(
            f'"{name}" would pass for the {campaign.game.gm_title} or the TV. Choose another name.'
        )
    if ":" in name:
        raise BadInput("In the chat a colon ends the name. Write yours without one.")
    return " ".join("".join(each for each in name if each.isprintable() or each.isspace()).split())


def _rename(campaign: Campaign, seat: Seat, wanted: str) -> None:
    """Everyone is told, so that nobody comes to be taken for someone else."""
    old, name = seat.name, fit_to_speak(campaign, wanted)
    others = [each.name for each in campaign.roster.players(campaign.party) if each is not seat]
    taken = set(map(likeness, [*others, *_others_heroes(campaign, seat)]))
    if likeness(name) in taken:
        raise Refused(f'Someone at the table is called "{name}" already. Add an initial, or choose another.')
    campaign.roster.name(seat, name)
    if seat.name != old:
        _note(campaign, "{old} is now called {new}.", old=old, new=seat.name)


def _note(campaign: Campaign, template: str, **facts: str) -> None:
    feed.post(campaign, event(template, facts, tone="detail"), "trace")
