"""What one side brings to a challenge: its dice, its additions and its traits (P5, P7 to P9, P16, P20)."""

from collections.abc import Sequence
from dataclasses import dataclass

from critical_table.games.personae import criticals
from critical_table.games.personae.odds import Roll
from critical_table.games.personae.rerolls import Reroll
from critical_table.games.personae.state import Ctx, Hand, Identity
from critical_table.games.personae.traits import MOST_DICE, UNLOCKED, UNSKILLED, Attribute, Enhancement, Skill
from critical_table.kit import Refused, Sum, find, named

_ON_THE_ROLL = ("result", "dice", "reroll", "force_reroll")
_ISSUING = (*_ON_THE_ROLL, "follow_up", "action")
_HARMING = (*_ISSUING, "hits")


@dataclass(slots=True)
class Side:
    """`who` is None for the chorus's own dice. `rolled` is the `hand` as it was before any trade."""

    who: Identity | None
    skill: str
    dice: Sum
    bonus: Sum
    reroll: int = 0
    force_reroll: int = 0
    hits: int = 0
    follow_ups: int = 0
    hastened_by: tuple[str, ...] = ()
    hand: Hand = ()
    rolled: Hand = ()

    @property
    def count(self) -> int:
        return max(1, min(self.dice.total, MOST_DICE))

    def rerolls(self, opponents: Sequence["Side"]) -> tuple[Reroll, ...]:
        """Its own first, then the strongest that an opponent forces on it."""
        own = (Reroll(self.reroll, forced=False),) if self.reroll else ()
        forced = max([each.force_reroll for each in opponents])
        return (*own, Reroll(forced, forced=True)) if forced else own

    def roll_against(self, opponents: Sequence["Side"]) -> Roll:
        return Roll(self.count, self.rerolls(opponents))


def issuing(
    ctx: Ctx,
    who: Identity,
    skill: Skill,
    attribute: Attribute | None,
    using: Sequence[str],
    extra_dice: int,
    *,
    harms: bool,
) -> Side:
    """In a fight, the plain enhancement used here is the only one for the rest of the turn."""
    side = _bare(who, skill, attribute or skill.attribute)
    side.dice.add("circumstances", extra_dice)
    if who.helpers:
        side.dice.add("assistants", len(who.helpers))
        who.helpers = []
    if using or who.enhancements:
        plain = _call_on(ctx, side, who, using, _HARMING if harms else _ISSUING, who.favoured)
        if ctx.state.fight.on:
            who.favoured = plain
            who.hastened_by = list(dict.fromkeys([*who.hastened_by, *side.hastened_by]))
    return _in_shock(side, who)


def answering(ctx: Ctx, who: Identity, skill: Skill) -> Side:
    """An answer comes on someone else's turn, so it has a plain enhancement of its own."""
    side = _bare(who, skill, skill.attribute)
    ready = [name for name in _callable(ctx, who, skill.name) if name in who.readied] if who.readied else ()
    if ready:
        who.readied = [name for name in who.readied if name not in ready]
    if ready or who.enhancements:
        _call_on(ctx, side, who, ready, _ON_THE_ROLL, "")
    return _in_shock(side, who)


def in_force(who: Identity) -> Sequence[Enhancement]:
    """Nothing deprives anyone of an Exceptional enhancement."""
    if who.deprived:
        return [each for each in who.enhancements if each.standing == "exceptional"]
    return who.enhancements


def _callable(ctx: Ctx, who: Identity, skill: str) -> list[str]:
    funded = criticals.banked(ctx.state, who) > 0
    enhancements = [e.name for e in in_force(who) if _fits(e, skill) and (funded or not e.needs_critical)]
    return enhancements + [sphere.name for sphere in who.spheres if who.uses_left(sphere) > 0]


def _bare(who: Identity, skill: Skill, attribute: Attribute) -> Side:
    dice = Sum(skill.dice, skill.name)
    bonus = Sum(getattr(who, attribute), attribute.capitalize())
    if who.effects:
        dice.add_all(who.modifiers("dice"))
        bonus.add_all(who.modifiers("result"))
    return Side(who, skill.name, dice, bonus)


def _in_shock(side: Side, who: Identity) -> Side:
    """P20: each level takes a die from the whole pool, but leaves 2 in a skill and 1 without."""
    if who.shock:
        floor = 1 if side.skill == UNSKILLED else UNLOCKED
        side.dice.sub("shock", min(who.shock, max(0, side.dice.total - floor)))
    return side


def _fits(enhancement: Enhancement, skill: str) -> bool:
    return not enhancement.skill or enhancement.skill.casefold() == skill.casefold()


def _call_on(
    ctx: Ctx, side: Side, who: Identity, using: Sequence[str], useful: Sequence[str], plain: str
) -> str:
    """Apply the traits named, every Superior one and one plain one, whose name is returned."""
    chosen = _chosen(ctx, side, who, using) if using else ()
    for each in chosen:
        if each.standing == "plain":
            if plain not in ("", each.name):
                raise Refused("Only one enhancement applies in a turn, Superior ones aside. Leave one out.")
            plain = each.name
        if each.needs_critical:
            criticals.spend(ctx, who)
        _apply(ctx, side, each)
    for each in in_force(who):
        if each.effect in useful and _fits(each, side.skill) and not each.optional and each not in chosen:
            if each.standing != "plain":
                _apply(ctx, side, each)
            elif plain in ("", each.name):
                plain = each.name
                _apply(ctx, side, each)
    return plain


def _chosen(ctx: Ctx, side: Side, who: Identity, using: Sequence[str]) -> list[Enhancement]:
    """The enhancements among the names. An expertise among them adds its die at once."""
    chosen = []
    for name in dict.fromkeys(each.casefold() for each in using):
        if sphere := find(name, who.spheres):
            if who.uses_left(sphere) <= 0:
                raise Refused("Only an expertise adds a die, once per game night. Leave that sphere out.")
            who.expertise_used.append(sphere.name)
            side.dice.add(sphere.name, 1)
            continue
        enhancement = named(name, who.enhancements, "enhancement or expertise")
        if enhancement not in in_force(who) or not _fits(enhancement, side.skill):
            raise Refused(f"{enhancement.name} does not help with {side.skill} now. Leave it out.")
        chosen.append(enhancement)
    return chosen


def _apply(ctx: Ctx, side: Side, enhancement: Enhancement) -> None:
    level = enhancement.level
    match enhancement.effect:
        case "result":
            side.bonus.add(enhancement.name, level)
            return
        case "dice":
            side.dice.add(enhancement.name, level)
            return
        case "reroll":
            side.reroll = max(side.reroll, level)
        case "force_reroll":
            side.force_reroll = max(side.force_reroll, level)
        case "hits":
            side.hits += level
        case "follow_up":
            side.follow_ups += level
        case "action":
            side.hastened_by += (enhancement.name,)
    ctx.tell(
        "{who} {who:calls/call} on {name}.",
        who=side.who,
        name=enhancement.name,
        about=side.who,
        tone="detail",
    )
