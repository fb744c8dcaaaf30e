"""Starting moves: a person's, and the bots'."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from critical_table.content.values import dump
from critical_table.engine import Context
from critical_table.engine.cloning import clone
from critical_table.engine.exact import preview
from critical_table.engine.live import Throw
from critical_table.engine.scripted import Scripted
from critical_table.errors import Refused
from critical_table.forecast.fights import MOST_ROUNDS, most_moves
from critical_table.table.campaign import Campaign, Flight
from critical_table.table.evenings.pages import with_pages
from critical_table.table.play import feed, minds, questions
from critical_table.table.play.flights import Luck, advance, waiting
from critical_table.table.play.playing import BOT_TURN, put_first
from critical_table.table.seats import GM_SEAT, Seat
from critical_table.table.soundness import require_playable

_BY_HAND = ("set", "house_rule")


def start(campaign: Campaign, seat: Seat, action: str, typed: Mapping[str, object], luck: Luck) -> None:
    seat.require_voice()
    move = campaign.game.actions[action]
    args = move.read(typed, campaign.state.figures(), campaign.viewer(seat))
    if campaign.roster.paused and not seat.gm:
        raise Refused(
            f"The scene is paused. Play goes on when the {'host' if campaign.roster.narrated else 'GM'} resumes it."
        )
    args = with_pages(campaign, move, args)
    flight = Flight(move.name, args, seat.id, args.get(move.actor or ""))
    if move.name == BOT_TURN:
        actor = _unattended(campaign)
        flight = Flight(BOT_TURN, {}, GM_SEAT, actor, ["", *campaign.state.foes, *filter(None, [actor])])
        flight = minds.thought_over(campaign, flight, luck.rng)
    _require_free(campaign, flight)
    _require_unclaimed(campaign, flight)
    advance(campaign, flight, luck)
    if move.name in _BY_HAND:
        require_playable(campaign)


def _require_free(campaign: Campaign, new: Flight) -> None:
    """A character makes one move at a time. The GM's corrections and other characters' moves go on."""
    for flight in campaign.gathering.flights:
        same_move = (flight.action, flight.args, flight.seat) == (new.action, new.args, new.seat)
        if same_move or (new.actor and flight.actor == new.actor):
            raise Refused(
                "An earlier move is still waiting for an answer. Answer or cancel it"
                + ("." if campaign.roster.narrated else ", or ask the GM to.")
            )


def _require_unclaimed(campaign: Campaign, new: Flight) -> None:
    """What a character's waiting move has already spent, such as the last token, is not there for another's."""
    move = campaign.game.actions[new.action]

    def rule(ctx: Context[Any]) -> None:
        ctx.seat = new.seat
        move.run(ctx, new.args, ctx.state.figures())

    for item in waiting(campaign) if new.actor and new.action != BOT_TURN else ():
        if item.pause and item.flight.actor:
            seat = campaign.roster.seats.get(new.seat) or Seat(new.seat, "", characters=[new.actor or ""])
            state = campaign.view(seat, item.state).state
            ahead = preview(campaign.game, state, campaign.content, rule, (), by_gm=seat.gm)
            if isinstance(ahead.error, Refused):
                raise ahead.error


def _unattended(campaign: Campaign) -> str | None:
    """Where a side acts in any order, the first whose player is not there to play them. Else the first of all."""
    game, state = campaign.game, campaign.state
    due = game.due(state)
    for id_ in due:
        seat = campaign.roster.seat_of(game.master_of(state, state.foes[id_]) if id_ in state.foes else id_)
        if seat.gm or seat.bot or not seat.occupied:
            trial = replace(state, fight=clone(state.fight))
            put_first(trial.fight, id_)
            if id_ in game.due(trial)[:1]:
                return id_
    return next(iter(due), None)


def _bot_flight(campaign: Campaign, *, everyone: bool) -> Flight:
    state = campaign.state
    actor = next(iter(campaign.game.due(state)), None)
    heroes = [id_ for id_ in state.heroes if everyone or id_ == actor]
    return Flight(BOT_TURN, {}, GM_SEAT, actor, ["", *state.foes, *heroes])


def bot_is_due(campaign: Campaign, who: str) -> bool:
    """`who` is "all", "foes", or "seated" for those whose seat is played by bots."""
    state = campaign.state
    actor = next(iter(campaign.game.due(state)), None)
    if campaign.roster.narrated:
        return False
    if not state.fight.on or (who != "all" and (campaign.gathering.flights or campaign.roster.paused)):
        return False
    if who == "seated":
        return campaign.roster.seat_of(actor).bot and (
            actor in state.foes or not campaign.roster.seat_of(actor).gm
        )
    return who == "all" or actor not in state.heroes


def bot_flights(campaign: Campaign, who: str, luck: Luck, temper: str = "") -> Iterator[Flight]:
    """The next bot's turn, for as long as one is due. A stalemate is left standing."""
    last_round = campaign.state.fight.round + MOST_ROUNDS
    turns = 0
    while turns < most_moves(campaign.state) and campaign.state.fight.round < last_round:
        if not bot_is_due(campaign, who):
            break
        turn = replace(_bot_flight(campaign, everyone=who == "all"), in_a_row=True, temper=temper)
        yield minds.thought_over(campaign, turn, luck.rng)
        turns += 1


def let_bots_play(campaign: Campaign, who: str, luck: Luck) -> int:
    """Each turn is a step of its own. Returns the number of turns."""
    if who == "all":
        answer_for_everyone(campaign, luck)
    turns = 0
    for flight in bot_flights(campaign, who, luck):
        advance(campaign, flight, luck)
        turns += 1
    return turns


def answer_for_everyone(campaign: Campaign, luck: Luck, temper: str = "") -> None:
    gm = campaign.seat(GM_SEAT)
    while campaign.gathering.flights:
        item = waiting(campaign)[0]
        item.flight.bots = ["", *(figure.id for figure in campaign.state.figures())]
        if item.pause is None:
            value = "continue" if item.go_on else "cancel"
        elif isinstance(item.pause.wanted, Throw):
            value = questions.ROLL_FOR_ME
        else:
            value = minds.answer_of(
                campaign, item.flight, item.pause.who, item.pause.wanted, luck.rng, temper
            )
        questions.answer(campaign, gm, item, value, luck, always=False)


def set_up_sample(campaign: Campaign, seed: int) -> None:
    """The starting position, so not a step that undo could take away."""
    game = campaign.game
    ctx = Scripted(game, clone(campaign.state), campaign.content, seed=seed)
    game.sample(ctx)
    game.settle(ctx)
    campaign.restore({**campaign.snapshot, "state": dump(ctx.state)})
    for hero in ctx.state.heroes.values():
        campaign.roster.welcome(hero, campaign.seat(GM_SEAT))
    for told in ctx.events:
        feed.post(campaign, told)
