"""The deeds that a new level needs, and the inventions that they add to the campaign."""

from typing import Annotated, Literal

from critical_table.games.encounter.characters.classes import CLASSES
from critical_table.games.encounter.characters.experience import qualifies
from critical_table.games.encounter.kinds import SPELLS, all_items, range_faults
from critical_table.games.encounter.rules.entries import Inches, Spell, Weapon
from critical_table.games.encounter.rules.names import STATS, Changes, ClassKey, read_change
from critical_table.games.encounter.state import Career, Ctx, Deed, Foe, Hero
from critical_table.kit import (
    Actions,
    Claim,
    Count,
    Dice,
    DiceText,
    Name,
    Refused,
    Text,
    between,
    find,
    gm_weighs,
    longest,
    unknown,
)

MOVES = Actions()
_MOST_INVENTED = 10
Brief = Annotated[str, longest(500)]


def career_in(ctx: Ctx, hero: Hero, calling: ClassKey | None) -> Career:
    career = hero.career(calling) if calling else hero.classes[0]
    if career is None:
        raise Refused(
            f"{hero.name} is no {ctx.state.rules.label(str(calling))}. Choose one of their classes."
        )
    return career


def record(ctx: Ctx, hero: Hero, deed: Deed, *, approved: bool) -> None:
    if ctx.narrated and not approved:
        if not gm_weighs(ctx, hero, _claim(ctx, hero, deed), "add “{text}” to the campaign", text=deed.text):
            return
        approved = True
    ctx.state.deeds[ctx.state.new_id("d")] = deed
    if approved:
        _approve(ctx, deed)
    else:
        ctx.tell("{hero} {hero:puts/put} this to the Journey Master: {text}", hero=hero, text=deed.text)


def _claim(ctx: Ctx, hero: Hero, deed: Deed) -> Claim:
    """Ours, for when there is no Journey Master: a deed waits for its experience, and an invention must be modest."""
    spell, weapon = deed.spell, deed.weapon
    if weapon:
        modest = Dice.parse(weapon.damage).most <= _MOST_INVENTED
    elif spell:
        modest = not spell.changes and Dice.parse(spell.dice).most * max(1, spell.targets) <= _MOST_INVENTED
    elif not (modest := qualifies(ctx, career_in(ctx, hero, deed.calling))):
        raise Refused(
            "With no Journey Master, a deed is heard once the level's experience is earned. Earn it first."
        )
    return "stretch" if modest else "beyond"


def _approve(ctx: Ctx, deed: Deed) -> None:
    deed.approved = True
    hero = ctx.state.heroes.get(deed.hero)
    if deed.spell or deed.weapon:
        ctx.tell("Added to the campaign's lists: {text}", text=deed.text, tone="good")
    else:
        ctx.tell("A deed for {name}. {text}", name=deed.by, text=deed.text, tone="good")
    if hero is None:
        return
    if deed.spell:
        hero.grimoire.append(deed.spell.name)
    if deed.weapon:  # Devising a weapon is not yet beating someone with it.
        hero.weapons.append(deed.weapon.name)
        if deed.weapon.needs_ammunition:
            hero.ammunition[deed.weapon.name] = 1
    elif career := hero.career(deed.calling):
        career.deed = True
        ctx.tell("{hero} {hero:has/have} done the deed for the next level.", hero=hero, tone="good")


def credit_weapon(ctx: Ctx, hero: Hero, foe: Foe, weapon: str) -> None:
    career = hero.career("warrior")
    if career and not career.deed and foe.level >= career.level and weapon not in hero.credited:
        hero.credited.append(weapon)
        record(
            ctx, hero, Deed(hero.id, hero.name, "warrior", f"Beat a worthy foe with {weapon}"), approved=True
        )


def credit_blind_win(ctx: Ctx, hero: Hero) -> None:
    career = hero.career("psi_witch")
    if career and not career.deed and hero.fought == "blind" and hero.blindfolded and hero.condition == "up":
        record(ctx, hero, Deed(hero.id, hero.name, "psi_witch", "Won a fight blind"), approved=True)


@MOVES.add("Record a deed", actor="hero")
def claim_deed(ctx: Ctx, hero: Hero, text: Brief, calling: ClassKey | None = None) -> None:
    """The Journey Master's own entry needs no approval."""
    career, text = career_in(ctx, hero, calling), text.strip()
    if not text:
        raise Refused(f"The deed is to {CLASSES[career.calling].deed}. Say in a few words what was done.")
    if career.deed:
        raise Refused("The deed for the next level is already done. Gain that level first.")
    if any(
        each.hero == hero.id and each.text.casefold() == text.casefold() for each in ctx.state.deeds.values()
    ):
        raise Refused("That deed is already on the list. Each level needs a new one.")
    record(ctx, hero, Deed(hero.id, hero.name, career.calling, text), approved=ctx.by_gm)


@MOVES.add("Judge a deed")
def judge_deed(ctx: Ctx, deed: Name, approve: bool = True) -> None:
    waiting = [key for key, each in ctx.state.deeds.items() if not each.approved]
    if deed not in waiting:
        raise unknown("deed waiting called", deed, waiting)
    if approve:
        _approve(ctx, ctx.state.deeds[deed])
    else:
        ctx.tell("The Journey Master turns down: {text}", text=ctx.state.deeds.pop(deed).text)


def spell_terms(spell: Spell) -> str:
    """All that the Journey Master approves, but for the inventor's own words."""
    many = "1 target" if spell.targets == 1 else f"up to {spell.targets} targets"
    return spell.numbers or f"as the Journey Master judges; {many if spell.targets else 'no target'}"


def _require_new(ctx: Ctx, name: str) -> None:
    proposed = [each for deed in ctx.state.deeds.values() for each in (deed.spell, deed.weapon) if each]
    if find(name, (*ctx.content[SPELLS].every, *all_items(ctx), *proposed)):
        raise Refused(f'The campaign already has something called "{name}". Give yours a new name.')


@MOVES.add("Invent a spell", actor="hero")
def invent_spell(
    ctx: Ctx,
    hero: Hero,
    name: Name,
    about: Text = "",
    effect: Literal["story", "damage", "heal", "modifier"] = "story",
    amount: DiceText = "d6",
    targets: Annotated[int, between(0, 200)] = 1,
    changes: Changes = (),
) -> None:
    career_in(ctx, hero, "warlock")
    _require_new(ctx, name)
    if effect == "modifier" and (
        not changes or any(read_change(each)[0] in (*STATS, "hp") for each in changes)
    ):
        raise Refused(
            "Say which abilities the spell changes, such as Saving Throw +20. Stats and HP are beyond it."
        )
    rolls = effect in ("damage", "heal")
    aimed = targets if effect == "story" else max(1, targets)
    spell = Spell(
        name, effect, amount if rolls else "0", aimed, changes if effect == "modifier" else (), about
    )
    text = f"{name} ({spell_terms(spell)}). {about}".strip()[:500]
    record(ctx, hero, Deed(hero.id, hero.name, "warlock", text, spell=spell), approved=ctx.by_gm)


@MOVES.add("Devise a weapon", actor="hero")
def invent_weapon(
    ctx: Ctx,
    hero: Hero,
    name: Name,
    damage: DiceText = "d8",
    short: Inches = 1,
    long: Inches = 0,
    price: Count = 50,
    scientific: bool = False,
    thrown: bool = False,
) -> None:
    career_in(ctx, hero, "warrior")
    _require_new(ctx, name)
    weapon = Weapon(name, damage, short, long, price, scientific, thrown)
    if fault := next(range_faults([weapon]), None):
        raise Refused(fault.message)
    text = f"Devised: {name} ({weapon.summary})"
    record(ctx, hero, Deed(hero.id, hero.name, "warrior", text, weapon=weapon), approved=ctx.by_gm)
