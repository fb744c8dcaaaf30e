"""What a sensible party does between fights, and who is best at a step. Playtests and the narrator share it."""

from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction
from typing import Any

from critical_table.content import Library
from critical_table.engine import Context
from critical_table.engine.figures import THE_GM
from critical_table.errors import TableError
from critical_table.kit.adventures import CHOSEN_HERO, EACH_HERO, Move, Step
from critical_table.kit.adventures.haste import make
from critical_table.kit.evenings.things import held_by
from critical_table.kit.game import Game, game_of
from critical_table.kit.secret_checks import FAILURES, odds_by_hero
from critical_table.kit.state import Combatant, TableState


def do_chores(ctx: Context[Any]) -> None:
    """The GM's, once a fight is over. Doing them twice changes nothing more."""
    if not ctx.state.fight.on:
        _make(ctx, game_of(ctx).adventuring.chores(ctx.state, ctx.content))


def keep_up(ctx: Context[Any], heroes: Iterable[Combatant]) -> None:
    """These heroes take the gear in the stash that they have most use for, and look after the party."""
    game, state, heroes = game_of(ctx), ctx.state, list(heroes)
    if state.fight.on:
        return
    for thing in [each for each in held_by(state, "") if each.stored] if state.evening.things else ():
        given = Move("grant_thing", {"name": thing.name})
        standing = (each for each in state.heroes.values() if not game.is_down(state, each))
        takers = sorted(standing, key=lambda each: -game.adventuring.wants(state, ctx.content, each, given))
        shares = [each for each in (takers * thing.count)[: thing.count] if each in heroes]
        _make(ctx, (Move("take_from_stash", {"who": each.id, "thing": thing.name}) for each in shares))
    for hero in heroes:
        _make(ctx, game.adventuring.upkeep(state, ctx.content, hero))


def _make(ctx: Context[Any], moves: Iterable[Move]) -> None:
    for move in moves:
        with suppress(TableError):
            make(ctx, move.action, move.args)


def odds_of_step(
    game: Game[Any], state: TableState, content: Library, step: Step
) -> dict[str, dict[str, Fraction]]:
    """By id, the odds of each hero who could roll a step's check, spending nothing."""
    call = game.actions.of(game.calling.move) if game.calling else None
    move = next((each for each in step.moves if game.actions[each.action] is call), None)
    if call is None or move is None:
        return {}
    found: dict[str, dict[str, Fraction]] = {}
    named = any(each in (CHOSEN_HERO, EACH_HERO) for each in move.args.values())
    for id_ in state.heroes if named else [""]:
        typed = {key: id_ if each in (CHOSEN_HERO, EACH_HERO) else each for key, each in move.args.items()}
        with suppress(TableError):
            found |= odds_by_hero(game, state, content, call.read(typed, state.figures(), THE_GM))
    return found


def chances(game: Game[Any], state: TableState, content: Library, step: Step) -> dict[str, float]:
    """By id, the chance that each of them would pass it."""
    return {
        id_: float(sum(p for outcome, p in odds.items() if outcome not in FAILURES))
        for id_, odds in odds_of_step(game, state, content, step).items()
    }


def fitness(game: Game[Any], state: TableState, content: Library, step: Step) -> dict[str, float]:
    """By id, how well each hero suits a step: their chance at its check, or else their use for what it gives."""
    if odds := chances(game, state, content, step):
        return dict.fromkeys(state.heroes, 0.0) | odds
    theirs = [move for move in step.all_moves if CHOSEN_HERO in move.args.values()]
    return {
        id_: sum(game.adventuring.wants(state, content, hero, move) for move in theirs)
        for id_, hero in state.heroes.items()
    }


def best_for(game: Game[Any], state: TableState, content: Library, step: Step) -> list[Combatant]:
    """The heroes, best first, and those who are down last."""
    fit = fitness(game, state, content, step)
    return sorted(state.heroes.values(), key=lambda hero: (game.is_down(state, hero), -fit[hero.id]))
