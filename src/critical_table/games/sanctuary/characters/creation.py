"""Making a hero (S1) and levelling up (S25)."""

from collections.abc import Sequence

from critical_table.games.sanctuary.characters.equipment import deck_for, receive
from critical_table.games.sanctuary.kinds import ABILITIES, BACKGROUNDS, CLASSES
from critical_table.games.sanctuary.rules.entries import Ability, Background
from critical_table.games.sanctuary.rules.stand_ins import dealt
from critical_table.games.sanctuary.rules.terms import MOST_PLAYERS
from critical_table.games.sanctuary.state import Ctx, Held, Hero, Rules
from critical_table.kit import Actions, Library, Name, Refused, enlist, find, named

MOVES = Actions()
CROWDED = f"The game is made for {MOST_PLAYERS} heroes at most. With more, expect easier fights."
_NAMES = (
    "Anwen",
    "Bastien",
    "Corvin",
    "Dagny",
    "Eskil",
    "Fenna",
    "Garrick",
    "Halla",
    "Ivo",
    "Jory",
    "Kesh",
    "Liesl",
)


def backgrounds_for(rules: Rules, content: Library, hero_class: str) -> list[Background]:
    own = [each for each in content[BACKGROUNDS] if each.hero_class.casefold() == hero_class.casefold()]
    return dealt(rules, content, BACKGROUNDS, own)


def learnable(rules: Rules, content: Library, hero: Hero) -> list[tuple[Ability, int]]:
    """Each ability that a level could go to, with the level that it would have."""
    own = [each for each in content[ABILITIES] if each.hero_class.casefold() == hero.hero_class.casefold()]
    own = dealt(rules, content, ABILITIES, own)
    known = ((each, find(each.name, hero.abilities)) for each in own)
    return [(each, 2 if held else 1) for each, held in known if not held or held.level < 2]


@MOVES.add("Make a hero", anyone=True)
def build_hero(
    ctx: Ctx, hero_class: Name, name: str = "", background: str = "", equipped: bool = True
) -> None:
    """A class and a name are enough: the background and the equipment can come later."""
    classes = ctx.content[CLASSES]
    card = classes[hero_class] if ctx.by_gm else named(hero_class, classes.offered, "class")
    hero = Hero(name=name.strip(), hero_class=card.name)
    ctx.note("{name}: +1 on every {attribute} check.", name=card.name, attribute=card.key_attribute)
    if background.strip():
        past = _background(ctx, hero, background)
        hero.background = past.name
        ctx.note("{name}: +1 on {skills}.", name=past.name, skills=past.skills)
    for item in deck_for(ctx, hero, "starting") if equipped else ():
        receive(ctx, hero, Held(item.name))
        ctx.note("{name}: {does}.", name=item.name, does=item.summary)
    if len(ctx.state.heroes) >= MOST_PLAYERS:
        ctx.note(CROWDED, tone="warning")
    if not 0 < len(hero.name) <= 80:
        raise Refused("A hero needs a name, of 80 letters at most. Type one.")
    enlist(ctx, hero)
    ctx.tell("{hero} {hero:joins/join} the party: {summary}.", hero=hero, summary=hero.summary)


@MOVES.add("Deal me a hero", anyone=True)
def random_hero(ctx: Ctx) -> None:
    """Of a class that the party lacks, while there is one."""
    heroes = ctx.state.heroes.values()
    classes = [each.name for each in ctx.content[CLASSES]]
    hero_class = ctx.pick([each for each in classes if all(h.hero_class != each for h in heroes)] or classes)
    name = ctx.pick([each for each in _NAMES if all(hero.name != each for hero in heroes)] or _NAMES)
    backgrounds = [each.name for each in backgrounds_for(ctx.state.rules, ctx.content, hero_class)]
    build_hero(ctx, hero_class, name, ctx.pick(backgrounds or [""]))


def _background(ctx: Ctx, hero: Hero, name: str) -> Background:
    background = ctx.content[BACKGROUNDS][name]
    own = backgrounds_for(ctx.state.rules, ctx.content, hero.hero_class)
    if background not in own:
        fix = f"Choose {' or '.join(each.name for each in own)}." if own else "Go without one."
        raise Refused(f"{background.name} is not among the backgrounds of the {hero.hero_class} class. {fix}")
    return background


@MOVES.add("Choose a background", actor="hero")
def choose_background(ctx: Ctx, hero: Hero, background: Name) -> None:
    if hero.background and not ctx.by_gm:
        fix = "Keep the one that you have." if ctx.narrated else "Ask the GM to change it."
        raise Refused(f"A background is chosen once. {fix}")
    chosen = _background(ctx, hero, background)
    hero.background = chosen.name
    ctx.tell("{hero's} past: {name}, with +1 on {skills}.", hero=hero, name=chosen.name, skills=chosen.skills)


@MOVES.add("Grant a level")
def level_up(ctx: Ctx, heroes: Sequence[Hero] = ()) -> None:
    """With no `heroes`, everyone. Each player then chooses, in their own time."""
    chosen = list(heroes or ctx.state.heroes.values())
    for hero in chosen:
        hero.levels_to_spend = min(hero.levels_to_spend + 1, 99)
    ctx.tell("A new level for {heroes}: time to choose an ability.", heroes=chosen, tone="good")


@MOVES.add("Learn an ability", actor="hero")
def learn(ctx: Ctx, hero: Hero, ability: Name) -> None:
    card = ctx.content[ABILITIES][ability]
    if not hero.levels_to_spend:
        raise Refused("Abilities come with a new level. Wait until one is granted.")
    level = next(
        (level for each, level in learnable(ctx.state.rules, ctx.content, hero) if each is card), None
    )
    if level is None:
        raise Refused(f"{card.name} is another class's, or at level 2 already. Choose another.")
    hero.levels_to_spend -= 1
    if held := find(card.name, hero.abilities):
        held.level = level
    else:
        hero.abilities.append(Held(card.name))
    template = "{hero} {hero:has/have} {ability} at level {level}. {does}"
    ctx.tell(template, hero=hero, ability=card.name, level=level, does=card.words(level), tone="good")
