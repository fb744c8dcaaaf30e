"""Playing out a block of fights. A block's dice depend on the seed and its number alone."""

import pickle
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random
from typing import Any, TypeVar, cast

from critical_table.content import Library
from critical_table.engine import Context, Refused
from critical_table.engine.cloning import clone
from critical_table.engine.simulated import Simulated
from critical_table.forecast.tally import Forecast
from critical_table.kit.adventures import Move
from critical_table.kit.adventures.prepared import make_moves
from critical_table.kit.aiming import can_see
from critical_table.kit.cast import clear_foes, start_fight
from critical_table.kit.game import Game
from critical_table.kit.state import Fight, TableState
from critical_table.kit.tactics import bot_for, standing_enemies

P = TypeVar("P")
MOST_ROUNDS = 100
_MOST_MOVES_PER_ROUND = 8
_LONGEST_STANDOFF = 4


@dataclass(frozen=True)
class Plan:
    """What to forecast: `stages` in a row, with wounds and spending carried over.

    A stage is the moves that bring on its foes, or no moves for the foes now on the table.
    """

    game: Game[Any]
    state: TableState
    content: Library
    stages: Sequence[Sequence[Move]] = ((),)
    reckless: bool = False
    expert: bool = False
    cunning: bool = False

    @property
    def block(self) -> int:
        """Fights in one piece of work."""
        return 2 if self.expert else 50

    def instruct(self, ctx: Context[Any]) -> None:
        ctx.reckless, ctx.expert, ctx.cunning = self.reckless, self.expert, self.cunning

    def blank(self) -> Forecast:
        heroes = {id_: hero.name for id_, hero in self.state.heroes.items()}
        bots = "expert" if self.expert else "reckless" if self.reckless else "cautious"
        return Forecast(heroes, bots, self.state.mat.on)


def play_block(plan: Plan | bytes, seed: int, block: int, fights: int) -> Forecast:
    """A plan travels to workers already pickled, so that each unpacks it once."""
    plan = unpack(plan)
    game, tally = plan.game, Forecast()
    ctx = Simulated(game, plan.state, plan.content, Random(f"{seed}/{block}"))
    plan.instruct(ctx)
    ctx.hasty = True
    held = game.resources(plan.state)
    for _ in range(fights):
        state = ctx.state = clone(plan.state)
        rounds, result = 0, "won"
        downed: list[str] = []
        for number, stage in enumerate(plan.stages):
            if result == "won":
                _set_up(ctx, game, stage)
                fight = state.fight
                first_round, turns_before = fight.round if fight.on else 1, fight.turns
                if plan.expert:
                    from critical_table.forecast.experts import think_out  # It is written in terms of plans.

                    state = ctx.state = think_out(replace(plan, state=state), ctx.draw(2**32))
                    fight = state.fight
                result = _result(fight) if plan.expert else fight_out(ctx, game)
                rounds += fight.round - first_round + 1
                tally.turns += fight.turns - turns_before
                downed += fight.downed
            tally.cleared[number] += result == "won"
        tally.results[result] += 1
        tally.rounds[rounds] += 1
        for id_ in set(downed):
            tally.downed[id_] += 1
        left = game.resources(state)
        for label, amount in held.items():
            tally.spent[label] += amount - left.get(label, 0)
    return tally


def fight_out(ctx: Context[Any], game: Game[Any]) -> str:
    state = ctx.state
    fight, bot_turn, settle = state.fight, bot_for(game, state), game.settle_turn
    for _ in moves_left(ctx, game):
        bot_turn(ctx)
        settle(ctx)
    return _result(fight)


def moves_left(ctx: Context[Any], game: Game[Any]) -> Iterator[None]:
    """Yields before each move, until the fight ends or is a stalemate.

    Sides that walls keep apart are one after a few idle rounds: a hundred rounds of looking for a way take seconds.
    """
    state = ctx.state
    fight, mat = state.fight, state.mat
    round_, last_round = fight.round, fight.round + MOST_ROUNDS
    since, before = round_, None
    for _ in range(most_moves(state)):
        if not fight.on or fight.round >= last_round:
            return
        if mat.map and fight.round != round_:
            round_, now = fight.round, (dict(mat.spots), game.resources(state))
            if now != before or _sides_meet(ctx, game):
                since, before = round_, now
            elif round_ - since >= _LONGEST_STANDOFF:
                return
        yield


def _sides_meet(ctx: Context[Any], game: Game[Any]) -> bool:
    standing = (each for each in ctx.state.figures() if not game.is_down(ctx.state, each))
    return any(can_see(ctx, who, other) for who in standing for other in standing_enemies(ctx, who))


def _result(fight: Fight) -> str:
    return "stalemate" if fight.on else fight.result or "ended"


def most_moves(state: TableState) -> int:
    """A bound on bots' moves in one fight, in case its rounds never advance."""
    return MOST_ROUNDS * _MOST_MOVES_PER_ROUND * (len(state.heroes) + len(state.foes))


def _set_up(ctx: Context[Any], game: Game[Any], stage: Sequence[Move]) -> None:
    state = ctx.state
    if stage:
        clear_foes(ctx)
        state.fight.result = None
        state.story.hero = state.story.hero or next(iter(state.heroes), "")
        make_moves(ctx, stage)
        if state.fight.result:
            return
    if not state.fight.on:
        if not state.heroes or not state.foes:
            raise Refused("There is no fight to forecast. Put heroes and foes on the table first.")
        start_fight(ctx)
        game.settle(ctx)


def unpack(given: P | bytes) -> P:
    """What was sent to a worker pickled, read once however many blocks bring it."""
    return cast(P, _loads(given)) if isinstance(given, bytes) else given


_loads = lru_cache(maxsize=4)(pickle.loads)
