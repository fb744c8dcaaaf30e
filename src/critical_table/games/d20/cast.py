"""Making characters and creatures. All that concerns characters is a stand-in."""

from typing import Annotated

from critical_table.games.d20.kinds import ABILITIES, CLASSES, NAMES, WEAPONS, Class, Foe, Weapon
from critical_table.games.d20.state import Creature, Ctx, Health, Hero, Level, Small, State, Words
from critical_table.kit import (
    Actions,
    Dice,
    DiceText,
    Library,
    Name,
    Refused,
    between,
    clone,
    enlist,
)

MOVES = Actions()
HeroLevel = Annotated[int, between(1, 1000)]
#: That of the ready characters and of the adventure.
FIRST_LEVEL = 2


def party_level(state: State) -> int:
    """The level at which a newcomer joins: the lowest in the party."""
    return max(1, min((hero.level for hero in state.heroes.values()), default=FIRST_LEVEL))


def starting_weapon(content: Library, class_: Class, level: int) -> Weapon | None:
    """The class's own, until the level earns a better one."""
    own = content[WEAPONS].find(class_.weapon)
    earned = [each for each in content[WEAPONS] if 1 < each.level <= level]
    return max([*filter(None, [own]), *earned], key=lambda each: Dice.parse(each.die).mean, default=None)


def _make_hero(name: str, class_: Class, level: int, weapon: Weapon | None) -> Hero:
    return Hero(
        name=name,
        level=level,
        health=min(class_.health + class_.health_per_level * (level - 1), 1_000_000),
        defense=min(class_.defense + level // 5, 1000),
        fights_as=class_.name,
        weapon=weapon.name.lower() if weapon else "",
        weapon_die=weapon.die if weapon else None,
    )


@MOVES.add("Build a character", anyone=True)
def build_hero(
    ctx: Ctx,
    class_: Name,
    name: Words = "",
    level: HeroLevel | None = None,
    weapon: Words = "",
    health: Health | None = None,
    defense: Small | None = None,
    to_hit: Small | None = None,
) -> None:
    """The class and level set every number that is not given."""
    chosen, level = ctx.content[CLASSES][class_], level or party_level(ctx.state)
    wielded = ctx.content[WEAPONS][weapon] if weapon else starting_weapon(ctx.content, chosen, level)
    hero = _make_hero(name.strip(), chosen, level, wielded)
    hero.health = hero.max_health = health or hero.health
    hero.defense = hero.defense if defense is None else defense
    hero.to_hit = to_hit
    ctx.note("{summary}", summary=hero.summary)
    if wielded and wielded.level > level and not ctx.by_gm:
        raise Refused(f"{wielded.name} is for level {wielded.level} and up. Choose another, or ask the GM.")
    if not hero.name:
        raise Refused("A character needs a name. Type one.")
    _welcome(ctx, enlist(ctx, hero))


@MOVES.add("Random character", anyone=True)
def random_hero(ctx: Ctx, level: HeroLevel | None = None) -> None:
    _welcome(ctx, enlist(ctx, _stranger(ctx, level or party_level(ctx.state))))


@MOVES.add("Replace a dead character", actor="who")
def replace_hero(ctx: Ctx, who: Hero) -> None:
    """A random newcomer of the same level takes the dead one's place, and so keeps their player."""
    if not who.dead:
        raise Refused("Only a dead character is replaced. Build a new one to join the living.")
    heir = _stranger(ctx, max(1, who.level))
    heir.id = who.id
    ctx.state.heroes[who.id] = heir
    ctx.tell("{dead} will be remembered.", dead=who.name)
    _welcome(ctx, heir)


def _stranger(ctx: Ctx, level: int) -> Hero:
    taken = {each.name.casefold() for each in ctx.state.figures()}
    names = [each.name for each in ctx.content[NAMES] if each.name.casefold() not in taken]
    name = ctx.pick(names) if names else f"Stranger {ctx.state.new_id('')}"
    class_ = ctx.pick(ctx.content[CLASSES].all)
    return _make_hero(name, class_, level, starting_weapon(ctx.content, class_, level))


def _welcome(ctx: Ctx, hero: Hero) -> None:
    ctx.tell("{name} joins the party. {summary}", name=hero.name, summary=hero.summary, tone="good")


def make_creature(content: Library, entry: Foe, *, stand_in: bool) -> Creature:
    listed = content[WEAPONS].find(entry.weapon)
    return Creature(
        name=entry.name,
        level=entry.level,
        health=entry.health,
        defense=entry.ac,
        bite=entry.bite,
        bite_name=entry.bite_name.strip() or "bite",
        weapon=entry.weapon.lower(),
        weapon_die=entry.weapon_die or (listed.die if listed else entry.bite if entry.weapon else None),
        fights_as=entry.fights_as,
        abilities=entry.abilities,
        about=entry.about,
        stand_in=stand_in,
    )


@MOVES.add("Make up a creature")
def new_foe(
    ctx: Ctx,
    name: Name,
    level: Level = 1,
    health: Health = 12,
    ac: Small = 11,
    bite: DiceText = "d6",
    count: Annotated[int, between(1, 100)] = 1,
    weapon: Words = "",
    fights_as: Words = "",
    abilities: tuple[Name, ...] = (),
    hidden: bool = False,
) -> None:
    content = ctx.content
    entry = Foe(
        f"{name[:75]} 1" if count > 1 else name,
        level,
        health,
        ac,
        bite,
        weapon=weapon,
        fights_as=content[CLASSES][fights_as].name if fights_as else "",
        abilities=tuple(content[ABILITIES][each].name for each in abilities),
    )
    creature = make_creature(content, entry, stand_in=False)
    creature.hidden = hidden
    ctx.tell("Enter {foes}.", foes=[enlist(ctx, clone(creature), foe=True) for _ in range(count)])
