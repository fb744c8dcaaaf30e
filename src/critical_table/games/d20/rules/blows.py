"""A blow from the d20 to the damage: whether it lands, how it sounds, and whom it fells."""

from typing import Literal

from critical_table.games.d20.rules.rulings import Terms
from critical_table.games.d20.state import Ctx, Fighter, Hero
from critical_table.kit import Dice, Harm, Strike, Sum, Tone, derived

D20 = Dice.of(1, 20)
Outcome = Literal["critical", "hit", "miss", "fumble"]
OUTCOMES = ("critical", "hit", "miss", "fumble")

#: D9: each word with the least damage that earns it.
DAMAGE_WORDS = (
    (101, "=== ANNIHILATES ==="),
    (76, "*** DEMOLISHES ***"),
    (51, "DISMEMBERS"),
    (31, "MUTILATES"),
    (21, "devastates"),
    (13, "mauls"),
    (9, "wounds"),
    (5, "hits"),
    (3, "grazes"),
    (1, "scratches"),
    (0, "misses"),
)


def damage_word(damage: int) -> str:
    return next(word for least, word in DAMAGE_WORDS if damage >= least)


def level_bonus(who: Fighter) -> Sum:
    return Sum(who.level // 5, "Level bonus")


def to_hit(who: Fighter) -> Sum:
    bonus = level_bonus(who) if who.to_hit is None else Sum(who.to_hit, "Own bonus")
    return bonus.add_all(who.modifiers("to_hit")) if who.effects else bonus


def defense(who: Fighter) -> Sum:
    number = Sum(who.defense, "Base")
    return number.add_all(who.modifiers("defense")) if who.effects else number


@derived("level", "to_hit", "defense", "effects.name", "effects.on", "effects.amount")
def _numbers(ctx: Ctx, who: Fighter) -> tuple[Sum, Sum]:
    return to_hit(who), defense(who)


def roll_to_hit(ctx: Ctx, who: Fighter, target: Fighter, rulings: Terms) -> Outcome:
    """D2, D3: a total equal to Defense hits, a natural 20 always does and a natural 1 never."""
    bonus, guard = _numbers(ctx, who)[0], _numbers(ctx, target)[1]
    if rulings:
        bonus = bonus.copy().add_all(rulings)
    needed = guard.total - bonus.total
    if ctx.wordy:
        ctx.explain("To hit", bonus, who)
        ctx.explain("Defense", guard, target)
        ctx.needs(min(max(needed, 2), 20))
    rolled = ctx.roll(D20, who, "the attack", cuts=(2, needed, 20))
    if rolled >= 20:
        return ctx.outcome("critical")
    if rolled < 2:
        return ctx.outcome("fumble")
    return ctx.outcome("hit" if rolled >= needed else "miss")


def roll_damage(ctx: Ctx, who: Fighter, dice: Dice, outcome: Outcome) -> int:
    """D2, D3: the die alone, doubled on a critical."""
    if outcome in ("miss", "fumble"):
        return 0
    damage = ctx.roll(dice, who, "damage", secret=who.veiled)
    if outcome == "critical":
        again = ctx.state.rules.critical == "roll_twice"
        damage += ctx.roll(dice, who, "critical damage", secret=who.veiled) if again else damage
    return damage if damage > 0 else 0


def tell_blow(ctx: Ctx, who: Fighter, weapon: str, target: Fighter, outcome: Outcome, damage: int) -> None:
    opening = {"critical": "A critical! ", "fumble": "A fumble! "}.get(outcome, "")
    tone: Tone = "" if not damage else "bad" if isinstance(target, Hero) else "good"
    if damage:
        told = "{word} {target} for {damage}."
    else:
        told = (
            "{word} {target}." if outcome in ("miss", "fumble") else "lands on {target}, but does no damage."
        )
    ctx.tell(
        opening + "{who's} {weapon} " + told,
        who=who,
        weapon=weapon,
        word=damage_word(damage),
        target=target,
        damage=damage,
        tone="critical" if outcome == "critical" else tone,
    )
    ctx.cue(Strike(who, [target]))
    if outcome in ("hit", "critical"):
        ctx.cue(Harm(target, damage, felled=0 < target.health <= damage))


def tell_harm(ctx: Ctx, what: str, target: Fighter, damage: int) -> None:
    template = "{what} {word} {target} for {damage}." if damage else "{what} does no damage to {target}."
    ctx.tell(template, what=what, word=damage_word(damage), target=target, damage=damage, tone="bad")
    if ctx.wordy:
        ctx.cue(Harm(target, damage, felled=0 < target.health <= damage))


def hurt(ctx: Ctx, target: Fighter, damage: int, *, deadly: bool) -> None:
    """D4: at 0 health a `deadly` blow kills and any other defeats. A blow on the defeated kills."""
    if damage < target.health:
        target.health -= damage
        return
    if not damage or target.dead:
        return
    deadly, target.health = deadly or not target.health, 0
    target.fallen = "dead" if deadly else "defeated"
    target.dazed = False
    if isinstance(target, Hero):
        ctx.state.fight.fell(target)
    fate = "{who} {who:dies/die}." if deadly else "{who} {who:is/are} defeated. The next blow will kill."
    ctx.tell(fate, who=target, tone="bad" if isinstance(target, Hero) else "good")


def is_deadly(ctx: Ctx, who: Fighter, target: Fighter) -> bool:
    """D4. One character's blow on another is only a beating."""
    if isinstance(target, Hero):
        return not (ctx.state.rules.gentler_deaths or isinstance(who, Hero))
    return True


def mend(ctx: Ctx, who: Fighter, amount: int) -> None:
    """Healing stops at full health, and gets the defeated back on their feet."""
    gained = max(0, min(amount, who.max_health - who.health))
    rises = gained and not who.health
    who.health += gained
    who.fallen = "defeated" if gained else who.fallen
    ctx.tell("{who} {who:regains/regain} {gained} health.", who=who, gained=gained, about=who, tone="good")
    if rises:
        ctx.tell("{who} {who:gets/get} up.", who=who, tone="good")
