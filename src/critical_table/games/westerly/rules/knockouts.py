"""Passing out and coming round. Characters never die (W24, W26 to W29)."""

from critical_table.games.westerly.characters.gold import split
from critical_table.games.westerly.rules.house_rules import Rules
from critical_table.games.westerly.state import Ctx, Foe, Hero, Stash, State
from critical_table.kit import Actions, Refused
from critical_table.kit.cast import clear_foes, enemies

MOVES = Actions()
REVIVED_FORTITUDE = 10


def shortfall(rules: Rules, fortitude: int, ac: int) -> int:
    """W26: the rounds for which these numbers put a character out."""
    return 1 if fortitude == ac and rules.out_at_threshold else max(0, ac - fortitude)


def healed(rules: Rules, hero: Hero | Foe, amount: int) -> int:
    """The Fortitude that the hero would have after gaining this much."""
    if not rules.fortitude_ceiling:
        return hero.fortitude + amount
    return min(hero.fortitude + amount, max(hero.fortitude, hero.most_fortitude))


def restore(rules: Rules, hero: Hero | Foe, amount: int) -> int:
    """Heal, and return how much was gained."""
    before, hero.fortitude = hero.fortitude, healed(rules, hero, amount)
    return hero.fortitude - before


def catch_up(ctx: Ctx, hero: Hero) -> None:
    """Knock out, wake or recount, after any change to Fortitude or AC."""
    rules = ctx.state.rules
    short = shortfall(rules, hero.fortitude, hero.ac)
    if not short:
        if hero.out:
            ctx.tell("{hero} {hero:comes/come} round.", hero=hero, tone="good")
        hero.out = hero.out_by = 0
    elif not hero.out_by:
        hero.out = hero.out_by = short
        hero.out_since = ctx.state.fight.round if ctx.state.fight.on else 0
        ctx.state.fight.fell(hero)
        how = "{hero:passes/pass} out drunk" if hero.fortitude > 0 else "{hero:is/are} knocked out"
        ctx.tell("{hero} " + how + " for {rounds:round/rounds}.", hero=hero, rounds=short, tone="bad")
    elif short != hero.out_by:
        hero.out = short if rules.recount == "afresh" else max(0, hero.out + short - hero.out_by)
        hero.out_by = short
        if hero.out:
            ctx.tell("{hero} {hero:is/are} now out for {rounds:round/rounds}.", hero=hero, rounds=hero.out)
    if hero.out_by and not hero.out:
        wake(ctx, hero)


def count_down(ctx: Ctx) -> None:
    """At the end of a round."""
    state = ctx.state
    for hero in state.heroes.values():
        if hero.out and (hero.out_since != state.fight.round or state.rules.countdown == "same_round"):
            hero.out -= 1
            if not hero.out:
                wake(ctx, hero)


@MOVES.add("Let them sleep it off")
def wake(ctx: Ctx, hero: Hero) -> None:
    """W27: up again, one point from falling over."""
    _require_out(hero)
    hero.out = hero.out_by = 0
    hero.fortitude = hero.ac + 1
    ctx.tell("{hero} {hero:staggers/stagger} up with {left} Fortitude.", hero=hero, left=hero.fortitude)


@MOVES.add("Bring round, for a fee")
def revive(ctx: Ctx, hero: Hero) -> None:
    """W28: the companions take a gold piece for each round left. Nobody goes into debt."""
    _require_out(hero)
    companions = ctx.state.conscious()
    if not companions:
        raise Refused("Nobody is awake to do the reviving. Let someone sleep it off, or wake at the tavern.")
    _revive(ctx, hero, companions)


def revive_all(ctx: Ctx) -> None:
    """When the fighting stops. Only those who were awake share the fees."""
    companions = ctx.state.conscious()
    for hero in ctx.state.heroes.values():
        if hero.out and companions:
            _revive(ctx, hero, companions)


def _revive(ctx: Ctx, hero: Hero, companions: list[Hero]) -> None:
    fee = min(hero.out, hero.gold)
    hero.gold -= fee
    hero.fortitude, hero.ac, hero.out, hero.out_by = REVIVED_FORTITUDE, 0, 0, 0
    lighter = " and {fee} gold lighter" if fee else ""
    template = "{hero} {hero:is/are} brought round, sober, with {left} Fortitude" + lighter + "."
    ctx.tell(template, hero=hero, left=hero.fortitude, fee=fee)
    split(ctx, fee, companions)


def _require_out(hero: Hero) -> None:
    if not hero.out_by:
        raise Refused(f"{hero.name} is awake already. Choose someone who is out.")


def wiped_out(state: State) -> bool:
    return bool(state.heroes) and not state.conscious()


@MOVES.add("Wake at the tavern")
def wake_at_tavern(ctx: Ctx) -> None:
    """W29. It never happens by itself: the Bartender confirms it with this move. The foes stay behind."""
    state = ctx.state
    if not wiped_out(state):
        raise Refused("The party wakes at the tavern only when everyone is down. Revive the fallen instead.")
    if enemies(ctx):
        clear_foes(ctx)
    for hero in state.heroes.values():
        if hero.gold or hero.items or hero.potions:
            state.stashes.append(Stash(hero.id, hero.gold, hero.items, hero.potions))
        hero.items, hero.potions, hero.drunk, hero.used_habits, hero.imposed = [], [], [], [], []
        hero.fortitude, hero.ac, hero.gold, hero.out, hero.out_by = hero.most_fortitude, 0, 0, 0, 0
    if state.loot:
        ctx.tell("The {gold} gold of unclaimed loot is left behind.", gold=state.loot, tone="detail")
    state.loot = 0
    ctx.tell(
        "The party wakes in the tavern's straw: whole, sober, and without a coin or a buckle.", tone="bad"
    )
