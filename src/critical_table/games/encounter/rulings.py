"""The Journey Master's word: hazards, healing and conditions by decree, and catching up with values set by hand."""

from collections.abc import Sequence
from typing import Annotated

from critical_table.games.encounter.names import StatKey
from critical_table.games.encounter.nature import nature
from critical_table.games.encounter.scores import full_hp
from critical_table.games.encounter.state import MOVES, Condition, Ctx, Hero, Unit
from critical_table.games.encounter.wounds import Blow, fall, get_up, heal, set_free, suffer, wound
from critical_table.kit import Dice, DiceText, Refused, between


def _alive(targets: Sequence[Unit]) -> list[Unit]:
    if not targets:
        raise Refused("That needs a target. Choose at least one.")
    return [each for each in targets if each.condition != "dead"]


@MOVES.add("Trap or hazard")
def harm(
    ctx: Ctx, targets: Sequence[Unit], damage: DiceText = "d6", save: bool = True, energy: bool = False
) -> None:
    victims = _alive(targets)
    amount = ctx.roll(Dice.parse(damage), None, "damage")
    for target in victims:
        (suffer if save else wound)(ctx, target, amount, Blow(energy=energy, melee=True, sudden=True))


@MOVES.add("Heal by decree")
def mend(ctx: Ctx, targets: Sequence[Unit], amount: DiceText = "d6") -> None:
    patients = _alive(targets)
    points = ctx.roll(Dice.parse(amount), None, "healing")
    for target in patients:
        heal(ctx, target, points)


@MOVES.add("Set a condition")
def set_condition(ctx: Ctx, who: Unit, condition: Condition) -> None:
    if condition == "up":
        get_up(ctx, who)
    else:
        fall(ctx, who, condition)


@MOVES.add("Change a stat")
def change_stat(ctx: Ctx, hero: Hero, stat: StatKey, by: Annotated[int, between(-100, 100)] = 1) -> None:
    hero.gains[stat] = hero.gains.get(stat, 0) + by
    ctx.tell("{hero's} {stat} changes by {by:+}.", hero=hero, stat=stat.upper(), by=by)


@MOVES.add("End spells and holds")
def dispel(ctx: Ctx, who: Unit) -> None:
    """Out of the pit, awake, solid and their own master again."""
    who.held, who.stunned, who.spectral = "", 0, False
    if who.bond in ("spell", "psi"):
        set_free(who)
    if isinstance(who, Hero):
        who.mimic = None
    ctx.tell("Nothing holds {who} any longer.", who=who)


def reconcile(ctx: Ctx) -> None:
    """Bring conditions into line with hit points and stats, which a correction or a new table may have changed."""
    for unit in ctx.state.figures():
        unit.hp = 0 if unit.condition == "dead" else min(unit.hp, full_hp(ctx, unit))
        if unit.hp and unit.condition == "defeated":
            get_up(ctx, unit)
        elif not unit.hp and unit.condition not in ("dead", "defeated"):
            fall(ctx, unit, "defeated")
        if isinstance(unit, Hero) and unit.condition != "dead":
            lost = [stat.upper() for stat, score in nature(ctx, unit).stats.items() if score.total <= 0]
            if lost:
                ctx.tell("{who's} {lost} is gone, and nobody lives without it.", who=unit, lost=lost[0])
                fall(ctx, unit, "dead")
