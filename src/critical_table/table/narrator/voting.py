"""The players' choices. Votes are no moves: they are kept beside the state, and only what they decide is undone."""

import hashlib
from collections import Counter
from dataclasses import dataclass
from typing import Any

from critical_table.engine.events import event
from critical_table.errors import Refused, unknown
from critical_table.forecast import Plan
from critical_table.forecast.matching import match
from critical_table.kit.adventures import Move
from critical_table.kit.narrating.beats import Beat, bookmark
from critical_table.kit.narrating.judging import Way
from critical_table.table.campaign import Campaign
from critical_table.table.narrator import telling
from critical_table.table.play import feed, questions
from critical_table.table.play.flights import Luck
from critical_table.table.seats import Seat


@dataclass(frozen=True, slots=True)
class Ballot:
    """What is put to the players now. Its `id` changes with the question, so a late tap counts for nothing."""

    id: str
    beat: Beat
    #: The place of each seat's way.
    votes: dict[str, int]

    def is_open_to(self, seat: Seat) -> bool:
        heroes = self.beat.heroes
        return not heroes or not set(heroes).isdisjoint(seat.characters)


def ballot(campaign: Campaign) -> Ballot | None:
    beat, narration = telling.beat_of(campaign), campaign.gathering.narration
    if beat.kind in ("act", "wait") or telling.in_flight(campaign):
        return None
    asked = (
        narration.round,
        beat.kind,
        beat.prompt,
        bookmark(campaign.state),
        [way.label for way in beat.ways],
    )
    id_ = hashlib.sha256(repr(asked).encode()).hexdigest()[:10]
    votes = narration.votes if narration.ballot == id_ else {}
    return Ballot(id_, beat, {seat: way for seat, way in votes.items() if seat in campaign.roster.seats})


def is_present(campaign: Campaign, seat: Seat) -> bool:
    """Without a server, nobody is known to be away."""
    return seat.has_person and (campaign.online is None or seat.id in campaign.online())


def awaited(campaign: Campaign, open_: Ballot) -> list[Seat]:
    """Those who are here, have a hero and have yet to vote."""
    heroes = campaign.state.heroes
    seats = (
        seat for seat in campaign.roster.players(heroes) if seat.viewer(heroes).own and open_.is_open_to(seat)
    )
    return [seat for seat in seats if is_present(campaign, seat) and seat.id not in open_.votes]


def vote(campaign: Campaign, seat: Seat, typed: Any, asked: str | None, luck: Luck) -> None:
    """It is settled once nobody who is here could change the result."""
    open_, narration = _open(campaign, asked), campaign.gathering.narration
    if not open_.is_open_to(seat):
        raise Refused("That choice is another player's. Wait for them.")
    narration.ballot, narration.votes = open_.id, open_.votes | {seat.id: _place(open_.beat, typed)}
    first, second, *_ = (*sorted(Counter(narration.votes.values()).values(), reverse=True), 0)
    missing = [each for each in awaited(campaign, open_) if each.id != seat.id]
    if not missing or first - second > len(missing):
        count(campaign, None, luck)


def count(campaign: Campaign, asked: str | None, luck: Luck) -> None:
    """Settle it on the votes so far. A tie goes by lot."""
    open_ = _open(campaign, asked)
    if not open_.votes:
        raise Refused("Nobody has voted yet. Vote first.")
    tally = Counter(open_.votes.values())
    leaders = sorted(place for place, votes in tally.items() if votes == max(tally.values()))
    way = open_.beat.ways[luck.rng.choice(leaders) if leaders[1:] else leaders[0]]
    said = ""
    if open_.beat.kind == "choice" or len(tally) > 1:
        split = " to ".join(map(str, sorted(tally.values(), reverse=True)))
        how = "The vote is tied, and the lot falls on" if leaders[1:] else "The party chooses"
        said = f"{how}: {way.label}" + f" ({split})" * (len(tally) > 1)
    if leaders[1:]:
        feed.post(campaign, event("{chosen}", {"chosen": said}), "trace", extras={"lot": True})
    take(campaign, way, luck, "" if leaders[1:] else said)


def take(campaign: Campaign, way: Way, luck: Luck, said: str = "") -> None:
    narration = campaign.gathering.narration
    narration.next_round(narration.read if way.aside and not way.win else bookmark(campaign.state), way.step)
    if way.win:
        plan = Plan(campaign.game, campaign.state, campaign.content)
        foes, won = match(plan, way.win, luck.rng)
        said = f"{way.label}: bots playing this party won it {won:.0%} of the time."
        telling.make(campaign, Move("stage_fight", {"foes": foes}), luck, chosen=said)
        telling.make(campaign, Move("start_fight"), luck)
    elif way.move and not way.step:
        telling.make(campaign, way.move, luck, chosen=said)
    elif said:
        feed.post(campaign, event("{chosen}", {"chosen": said}), "trace")


def held_up_by(campaign: Campaign) -> list[str]:
    """The people's heroes without whom nothing can go on."""
    if items := telling.in_flight(campaign):
        people = telling.people(campaign)
        asked = (item.pause.who.id if item.pause and item.pause.who else item.flight.actor for item in items)
        return [id_ for id_ in dict.fromkeys(asked) if id_ and id_ in people]
    beat = telling.beat_of(campaign)
    return [way.hero for way in beat.ways] if beat.kind == "wait" else list(beat.heroes)


def may_stand_in(campaign: Campaign, seat: Seat, hero: str) -> bool:
    """For one's own hero, for anyone who is away, and by the host for anyone."""
    owner = campaign.roster.seat_of(hero)
    return owner.id == seat.id or seat.host or not is_present(campaign, owner)


def stand_in(campaign: Campaign, seat: Seat, hero: str, luck: Luck) -> None:
    """The narrator makes the one move that is waited for."""
    name = campaign.party[hero].name
    if hero not in held_up_by(campaign):
        raise Refused(f"The table is not waiting for {name}. Look at it again.")
    if not may_stand_in(campaign, seat, hero):
        raise Refused(f"{name}'s player is here. Ask them to move, or ask the host.")
    if items := telling.in_flight(campaign):
        item = next(each for each in items if hero in questions.asked_of(campaign, each).characters)
        item.flight.bots = [*item.flight.bots, hero]
        telling.see_through(campaign, item, luck)
        return
    ways = telling.beat_of(campaign).ways
    move = next((each for each in ways if each.hero == hero), ways[0]).move
    assert move
    telling.make(campaign, move, luck, bot=hero, chosen="")


def _open(campaign: Campaign, asked: str | None) -> Ballot:
    open_ = ballot(campaign)
    if open_ is None:
        raise Refused("There is nothing to choose just now. The table is waiting for a move.")
    if asked not in (None, open_.id):
        raise Refused("That choice has been settled. Look at the page again.")
    return open_


def _place(beat: Beat, typed: Any) -> int:
    """By its number from 1, or by its words."""
    wanted = str(typed).strip().casefold()
    for names in ([str(n + 1) for n in range(len(beat.ways))], [way.label.casefold() for way in beat.ways]):
        if wanted in names:
            return names.index(wanted)
    raise unknown("choice", typed, [way.label for way in beat.ways])
