"""Making characters and creatures. All that concerns characters is a stand-in."""

from typing import Annotated, TypeVar

from critical_table.games.d20.kinds import ABILITIES, CLASSES, NAMES, WEAPONS, Class, Foe, Weapon
from critical_table.games.d20.state import Creature, Ctx, Health, Hero, Level, Small, State, Words
from critical_table.kit import (
    Actions,
    Dice,
    DiceText,
    Kind,
    Library,
    Name,
    Refused,
    between,
    bring_on,
    clone,
    enlist,
    find,
    gm_allows,
    named,
)

MOVES = Actions()
Entry = TypeVar("Entry", Class, Weapon)
HeroLevel = Annotated[int, between(1, 1000)]
#: That of the ready characters and of the adventure.
FIRST_LEVEL = 2


def party_level(state: State) -> int:
    """The level at which a newcomer joins: the lowest in the party."""
    return max(1, min((hero.level for hero in state.heroes.values()), default=FIRST_LEVEL))


def starting_weapon(content: Library, class_: Class, level: int) -> Weapon | None:
    """The class's own, until the level earns one of its later ones."""
    own = content[WEAPONS].find(class_.weapon)
    earned = [
        each for each in content[WEAPONS] if each.level <= level and find(each.name, class_.later_weapons)
    ]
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
    """The class and level set every number that is not given. The GM allows a player any other, or a higher level."""
    chosen, level = _on_offer(ctx, CLASSES, class_), level or party_level(ctx.state)
    wielded = _on_offer(ctx, WEAPONS, weapon) if weapon else starting_weapon(ctx.content, chosen, level)
    hero = _make_hero(name.strip(), chosen, level, wielded)
    usual = hero.summary
    hero.health = hero.max_health = health or hero.health
    hero.defense = hero.defense if defense is None else defense
    hero.to_hit = to_hit
    ctx.note("{summary}", summary=hero.summary)
    if weapon and wielded and wielded.level > level and not ctx.by_gm:
        raise Refused(
            f"{wielded.name} is for level {wielded.level} and up. Choose another"
            + ("." if ctx.narrated else ", or ask the GM.")
        )
    if not hero.name:
        raise Refused("A character needs a name. Type one.")
    unusual = level > party_level(ctx.state) or hero.summary != usual
    wish = "bring in {name} ({numbers}) where newcomers start at level {level}"
    facts = {"name": hero.name, "numbers": hero.summary.rstrip("."), "level": party_level(ctx.state)}
    if not unusual or gm_allows(ctx, None, wish, **facts):
        _welcome(ctx, enlist(ctx, hero))


def _on_offer(ctx: Ctx, kind: Kind[Entry], name: str) -> Entry:
    """Only the GM can name an entry that they have hidden."""
    shelf = ctx.content[kind]
    return shelf[name] if ctx.by_gm else named(name, shelf.offered, f"entry in {kind.label}")


@MOVES.add("Random character", anyone=True)
def random_hero(ctx: Ctx, level: HeroLevel | None = None) -> None:
    usual = party_level(ctx.state)
    level = level or usual
    wish = "bring in a character of level {level} where newcomers start at level {usual}"
    if level <= usual or gm_allows(ctx, None, wish, level=level, usual=usual):
        _welcome(ctx, enlist(ctx, _stranger(ctx, level)))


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
    alias: Words = "",
) -> None:
    content = ctx.content
    entry = Foe(
        name,
        level,
        health,
        ac,
        bite,
        weapon=weapon,
        fights_as=content[CLASSES][fights_as].name if fights_as else "",
        abilities=tuple(content[ABILITIES][each].name for each in abilities),
    )
    creature = make_creature(content, entry, stand_in=False)
    bring_on(ctx, [clone(creature) for _ in range(count)], hidden=hidden, alias=alias)
