"""The rules. Each runs unchanged at the table, in a forecast and for the odds on a button."""

from dataclasses import dataclass

from critical_table.kit import Actions, Dice, Name, Refused, Sum, Viewer, YesNo, enlist, require_turn
from lamplighters.state import FULL_CAN, Ctx, Fighter, Pool

MOVES = Actions()
CHECKS = Actions()
OUTCOMES = ("blaze", "spark", "dark")
POINTS = 7


@dataclass
class BurnOil(YesNo):
    oil: int
    standing = "Burn oil to roll again"

    def prompt(self, viewer: Viewer) -> str:
        return f"Not one spark. Burn oil to roll again? The can holds {self.oil}."

    def bot(self, reckless: bool) -> bool:
        return reckless or self.oil > 1


def roll_sparks(ctx: Ctx, who: Fighter) -> int:
    """Each 5 or 6 is a spark. With none, a lamplighter may burn oil to roll again."""
    state, is_hero = ctx.state, who.id in ctx.state.heroes
    pool = ctx.explain("Dice", Sum(who.dice, "Own").add_all(who.modifiers("dice")).clamp(1, 8), who)
    needed = 6 if is_hero and state.rules.wet_wicks else 5
    while True:
        faces = ctx.faces(Dice.of(pool, 6), who, "sparks", secret=who.veiled)
        sparks = sum(face >= needed for face in faces)
        if sparks or not (is_hero and state.oil and ctx.ask(who, BurnOil(state.oil))):
            break
        state.oil -= 1
        ctx.tell("{who} {who:burns/burn} a measure of oil.", who=who)
    ctx.outcome("blaze" if sparks > 1 else "spark" if sparks else "dark")
    return sparks


@MOVES.add("Strike", actor="who", outcomes=OUTCOMES)
def strike(ctx: Ctx, who: Fighter, target: Fighter) -> None:
    if not (ctx.state.fight.on and who.standing and target in ctx.state.enemies(who)):
        raise Refused("A strike needs a fight, with both sides standing. Start one, or pick another target.")
    require_turn(ctx, who)
    ctx.state.fight.acted(who)
    sparks = roll_sparks(ctx, who)
    target.gloom = min(target.nerve, target.gloom + sparks)
    ctx.tell("{who} {who:strikes/strike} at {target}: {n:spark/sparks}.", who=who, target=target, n=sparks)
    if not target.standing:
        ctx.tell("{target} {target:is/are} out.", target=target, tone="warning")
        if target.id in ctx.state.heroes:
            ctx.state.fight.fell(target)


@MOVES.add("Dawn")
def dawn(ctx: Ctx) -> None:
    if ctx.state.fight.on:
        raise Refused("Dawn never comes in a fight. Finish it first.")
    ctx.state.oil = FULL_CAN
    for hero in ctx.state.heroes.values():
        hero.gloom = 0
    ctx.tell("The sun comes up. The gloom lifts, and the can is filled.", tone="good")


@MOVES.add("Build a lamplighter", anyone=True)
def build_hero(ctx: Ctx, name: Name, dice: Pool = 3) -> None:
    """Whatever points do not go on dice are nerve."""
    ctx.note("{dice} dice leave {nerve} nerve.", dice=dice, nerve=POINTS - dice)
    hero = enlist(ctx, Fighter(name=name, dice=dice, nerve=POINTS - dice))
    ctx.tell("{hero} {hero:takes/take} up the lamp.", hero=hero)


@CHECKS.add("One roll", name="sparks", outcomes=OUTCOMES)
def check_sparks(ctx: Ctx, dice: Pool) -> dict[str, int]:
    return {"sparks": roll_sparks(ctx, Fighter(name="Someone", dice=dice))}
