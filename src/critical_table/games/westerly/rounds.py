"""Who goes when, and how a fight ends (W22, W24)."""

from operator import attrgetter

from critical_table.games.westerly.checks import close_call
from critical_table.games.westerly.knockouts import catch_up, count_down, revive_all
from critical_table.games.westerly.moves import MOVES
from critical_table.games.westerly.readiness import require_awake
from critical_table.games.westerly.state import Ctx, Foe, Hero, State
from critical_table.kit import (
    Refused,
    Result,
    close_fight,
    next_round,
    open_fight,
    pass_turn,
    require_fight,
    require_turn,
)

_PLAYERS, _MONSTERS, _FRIENDS = range(3)
_IS_ACTIVE = attrgetter("active")


def _place(figure: Hero | Foe) -> tuple[int, int]:
    """Players, then monsters from the lowest starting Fortitude up, then friendly NPCs."""
    if isinstance(figure, Hero):
        return _PLAYERS, 0
    return (_FRIENDS, 0) if figure.role == "friend" else (_MONSTERS, figure.most_fortitude)


def start(ctx: Ctx) -> None:
    state = ctx.state
    if not state.monsters() or not state.conscious():
        raise Refused("A fight needs a hero who is awake and a monster that is standing. Add or wake one.")
    for hero in state.heroes.values():
        hero.fate, hero.out_since = "", 0
    open_fight(ctx, sorted((each for each in state.figures() if not each.fate), key=_place))


@MOVES.add("Start with an ambush")
def ambush(ctx: Ctx) -> None:
    """The party is surprised, so in the first round the monsters go first."""
    start(ctx)
    monsters = {foe.id for foe in ctx.state.monsters()}
    ctx.state.fight.waiting.sort(key=lambda id_: id_ not in monsters)
    ctx.tell("The party is taken by surprise.", tone="bad")


def join(state: State, figure: Hero | Foe) -> None:
    """A latecomer takes their proper place, and acts this round unless their side has been."""
    fight = state.fight
    if not fight.on or figure.id in fight.order:
        return
    for ids in (fight.order, fight.waiting):
        others = [_place(each) for each in map(state.figure, ids) if each]
        index = next((n for n, place in enumerate(others) if place > _place(figure)), len(ids))
        if ids is fight.order:
            ids.insert(index, figure.id)
        elif not others or others[0][0] <= _place(figure)[0]:
            ids.insert(max(1, index), figure.id)


@MOVES.add("Let someone go next")
def go_next(ctx: Ctx, who: Hero | Foe, every_round: bool = False) -> None:
    """With `every_round` they also lead their side from now on."""
    state, fight = ctx.state, ctx.state.fight
    if who.id not in fight.waiting or not who.active:
        raise Refused("Only someone who has yet to act this round can go next. Choose another.")
    fight.waiting.sort(key=lambda id_: id_ != who.id)
    if every_round:
        sides = {each.id: _place(each)[0] for each in map(state.figure, fight.order) if each}
        fight.order.sort(key=lambda id_: (sides.get(id_, _FRIENDS), id_ != who.id))
    ctx.tell("{who} {who:goes/go} next.", who=who, tone="detail")


@MOVES.add("Pass the turn", actor="who", name="pass")
def hold(ctx: Ctx, who: Hero | Foe) -> None:
    _require_fighting(ctx, who)
    require_turn(ctx, who)
    ctx.tell("{who} {who:lets/let} the moment pass.", who=who)
    ctx.state.fight.acted(who)


@MOVES.add("Flee", actor="who")
def flee(ctx: Ctx, who: Hero | Foe) -> None:
    _require_fighting(ctx, who)
    who.fate = "fled"
    ctx.tell("{who} {who:remembers/remember} an urgent appointment elsewhere.", who=who)
    ctx.state.fight.acted(who)


@MOVES.add("Surrender", actor="who")
def surrender(ctx: Ctx, who: Hero | Foe) -> None:
    _require_fighting(ctx, who)
    who.fate = "surrendered"
    ctx.tell("{who} {who:surrenders/surrender}.", who=who)
    ctx.state.fight.acted(who)


@MOVES.add("Rejoin the fight", actor="who")
def rejoin(ctx: Ctx, who: Hero | Foe) -> None:
    if who.fate not in ("fled", "surrendered"):
        raise Refused("Only someone who fled or surrendered can rejoin. Choose another.")
    who.fate = ""
    join(ctx.state, who)
    ctx.tell("{who} {who:is/are} back.", who=who)


def _require_fighting(ctx: Ctx, who: Hero | Foe) -> None:
    require_fight(ctx)
    if isinstance(who, Hero):
        require_awake(who)
    if who.fate:
        raise Refused("That is for someone who is in the fight. Rejoin it first.")


def settle(ctx: Ctx) -> None:
    state = ctx.state
    heroes_stand = monsters_stand = False
    for hero in state.heroes.values():
        if hero.fortitude <= hero.ac or hero.out or hero.out_by:
            catch_up(ctx, hero)
        if not (hero.out or hero.fate):
            heroes_stand = True
    for foe in state.foes.values():
        if (foe.fortitude <= 0) != (foe.fate == "dead"):
            _die_or_rise(ctx, foe)
        if not foe.fate and foe.role != "friend":
            monsters_stand = True
    if not state.fight.on:
        return
    if not monsters_stand:
        finish(ctx, "won")
    elif not heroes_stand:
        finish(ctx, "lost")
    else:
        pass_turn(ctx, _IS_ACTIVE, _end_round)


def _die_or_rise(ctx: Ctx, foe: Foe) -> None:
    """Only a correction by the Bartender brings one back."""
    if foe.fortitude > 0:
        foe.fate = ""
        join(ctx.state, foe)
        return
    foe.fate, foe.frightened = "dead", False
    ctx.state.fight.leave(foe)
    ctx.tell("{foe} is wrecked." if foe.role == "trap" else "{foe} is slain.", foe=foe, tone="good")
    if foe.gold:
        ctx.tell("{foe} drops {gold} gold.", foe=foe, gold=foe.gold, tone="detail")
        ctx.state.loot += foe.gold
        foe.gold = 0


def _end_round(ctx: Ctx) -> None:
    count_down(ctx)
    next_round(ctx)


def finish(ctx: Ctx, result: Result) -> None:
    close_fight(ctx, result)
    for hero in ctx.state.heroes.values():
        hero.fate, hero.aid = "", []
    revive_all(ctx)


def forget(ctx: Ctx, figure: Hero | Foe) -> None:
    """Drop whatever refers to someone who has left the table."""
    state = ctx.state
    for hero in state.heroes.values():
        hero.aid = [aid for aid in hero.aid if aid.helper != figure.id]
    for critical in state.criticals:
        critical.who = [id_ for id_ in critical.who if id_ != figure.id]
    state.criticals = [critical for critical in state.criticals if critical.who]
    state.stashes = [stash for stash in state.stashes if stash.owner != figure.id]
    for call in [call for call in state.calls if figure.id in call.waiting]:
        call.waiting.remove(figure.id)
        if not call.waiting:
            close_call(ctx, call)
