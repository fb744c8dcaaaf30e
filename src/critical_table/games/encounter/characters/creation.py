"""Making a character: stats, race, features, class and money."""

from math import sqrt
from typing import Annotated

from critical_table.games.encounter.characters.advancement import (
    open_grimoire,
    points_left,
    spell_call,
    spend_points,
)
from critical_table.games.encounter.characters.classes import CLASSES
from critical_table.games.encounter.characters.shopping import buy_kit
from critical_table.games.encounter.kinds import RACES, all_spells
from critical_table.games.encounter.rules.charts import MUTATIONS, RACE_TABLE
from critical_table.games.encounter.rules.harm import fall
from critical_table.games.encounter.rules.maladies import roll_on, trait_of
from critical_table.games.encounter.rules.names import STATS, ClassKey, StatKey
from critical_table.games.encounter.rules.nature import nature
from critical_table.games.encounter.rules.scores import full_hp, odds
from critical_table.games.encounter.rules.turns import require_peace
from critical_table.games.encounter.state import Career, Ctx, Feature, Hero, State
from critical_table.kit import Actions, Dice, Name, Refused, Text, between, enlist, find, gm_allows, named

MOVES = Actions()
Score = Annotated[int, between(0, 18)]
MOST_MUTATIONS = 3
_3D6 = Dice.of(3, 6)
_MOST_DRAFTS = 12
_GIVEN = ("Zarn", "Ulla", "Krex", "Mimsy", "Thad", "Oona", "Borv", "Quilla", "Dax", "Yrsa", "Plom", "Vesper")
_FAMILY = ("Quasar", "Mudd", "Ironbrow", "Nebula", "Sixtoes", "Voltaine", "Grimm", "Sprocket", "Starling")
_FIRST_SPELLS = ("fire_blast", "cease", "cure", "enslave", "pit", "spectral")


def _roll_nine(ctx: Ctx) -> dict[StatKey, int]:
    return {stat: ctx.roll(_3D6, None, stat.upper()) for stat in STATS}


def _listed(stats: dict[StatKey, int]) -> str:
    return ", ".join(f"{stat.upper()} {score}" for stat, score in stats.items())


def _draft_named(ctx: Ctx, name: str) -> str | None:
    return find(name, ctx.state.drafts)


def may_finish(state: State, draft: str, seat: str) -> bool:
    """Whether a player's seat rolled these stats. Those kept without a seat are anyone's."""
    return state.drafters.get(draft, seat) == seat


@MOVES.add("Roll stats for a new character", anyone=True)
def roll_stats(ctx: Ctx, name: Name) -> None:
    """They are kept under this name until `build_hero` uses them."""
    if _draft_named(ctx, name):
        raise Refused(
            f"{name} already has stats. Finish that character"
            + ("." if ctx.narrated else ", or ask the Journey Master to drop them.")
        )
    if len(ctx.state.drafts) >= _MOST_DRAFTS:
        raise Refused(f"{_MOST_DRAFTS} characters are unfinished. Finish or drop one first.")
    stats = ctx.state.drafts[name] = _roll_nine(ctx)
    ctx.state.drafters[name] = ctx.seat
    ctx.tell("{name} is born with {stats}.", name=name, stats=_listed(stats))


@MOVES.add("Drop an unfinished character")
def drop_draft(ctx: Ctx, name: Name) -> None:
    draft = named(name, ctx.state.drafts, "unfinished character")
    del ctx.state.drafts[draft]
    ctx.state.drafters.pop(draft, None)
    ctx.tell("{name} is dropped, unfinished.", name=name, tone="detail")


def _stats_for(ctx: Ctx, name: str, typed: dict[StatKey, int]) -> dict[StatKey, int]:
    draft = _draft_named(ctx, name)
    if draft is None:
        return {stat: score or ctx.roll(_3D6, None, stat.upper()) for stat, score in typed.items()}
    rolled = ctx.state.drafts.pop(draft)
    ctx.state.drafters.pop(draft, None)
    stats = {stat: score or rolled[stat] for stat, score in typed.items()}
    if stats != rolled and not ctx.state.rules.arrange_stats:
        raise Refused(
            "Stats stay in the order rolled. Leave them, or ask for the house rule that arranges them."
        )
    if sorted(stats.values()) != sorted(rolled.values()):
        raise Refused(f"Use each rolled number once: {', '.join(map(str, sorted(rolled.values())))}.")
    return stats


def _allowed_race(ctx: Ctx, name: str) -> str:
    races = ctx.content[RACES]
    race = (races[name] if ctx.by_gm else named(name, races.offered, "race")).name
    if not ctx.state.allows(race):
        raise Refused(f"The Journey Master has ruled out the {race} race. Choose another.")
    return race


@MOVES.add("Build a character", anyone=True)
def build_hero(
    ctx: Ctx,
    name: Name,
    race: Name = "Human",
    calling: ClassKey = "warrior",
    other_race: Text = "",
    feature: Feature = "none",
    second_class: ClassKey | None = None,
    mutations: Annotated[int, between(0, MOST_MUTATIONS)] = 0,
    spell: Text = "",
    quirks: bool = True,
    kit: bool = True,
    ada: Score = 0,
    dex: Score = 0,
    esp: Score = 0,
    int_: Score = 0,
    lea: Score = 0,
    luc: Score = 0,
    mag: Score = 0,
    rob: Score = 0,
    str_: Score = 0,
) -> None:
    """Stats come from `roll_stats` under this name; or else are typed in, with each 0 rolled now."""
    hero = Hero(name=name, race=_allowed_race(ctx, race), feature=feature, quirks=quirks)
    hero.other_race = _allowed_race(ctx, other_race) if other_race else ""
    if hero.other_race == hero.race or second_class == calling:
        raise Refused("A second race or class must differ from the first. Change it or leave it out.")
    if mutations and not ctx.state.allows("Mutations"):
        raise Refused("The Journey Master has ruled out mutations. Take none.")
    hero.classes = [Career(each) for each in (calling, second_class) if each]
    chosen = CLASSES[calling]
    ctx.note(
        "{title}: {hp} HP, {gold} × 100 GC.", title=_title(ctx, hero), hp=chosen.first_hp, gold=chosen.gold
    )
    typed = dict(zip(STATS, (ada, dex, esp, int_, lea, luc, mag, rob, str_), strict=True))
    if not _allowed(ctx, hero, typed, spell):
        return
    hero.stats = _stats_for(ctx, name, typed)
    _foretell(ctx, hero)
    _finish(ctx, hero, mutations, spell, kit=kit)


def _allowed(ctx: Ctx, hero: Hero, typed: dict[StatKey, int], spell: str) -> bool:
    """Stats that the table did not see rolled, and freedom from a race's quirk, need the Journey Master's yes."""
    draft = _draft_named(ctx, hero.name)
    if draft and not (ctx.by_gm or may_finish(ctx.state, draft, ctx.seat)):
        raise Refused(f"Someone else rolled the stats of {draft}. Choose another name, and roll your own.")
    given = {} if draft else {stat: score for stat, score in typed.items() if score}
    if any(score < 3 for score in given.values()):
        raise Refused("Three dice give 3 to 18. Type that, or 0 to have the stat rolled.")
    quirky = any(ctx.content[RACES][each].unclothed for each in (hero.race, hero.other_race) if each)
    asked = spell_call(ctx, spell) if hero.career("warlock") else ""
    calls = [
        f"the typed stats {_listed(given)}" * bool(given),
        "no penalty for clothes or armour" * (quirky and not hero.quirks),
        f"the spell {asked}" * bool(asked),
    ]
    wishes = [each for each in calls if each]
    return not wishes or gm_allows(ctx, None, "make {name} with {wishes}", name=hero.name, wishes=wishes)


def _title(ctx: Ctx, hero: Hero) -> str:
    return hero.title(ctx.state.rules.neutral_labels)


def _foretell(ctx: Ctx, hero: Hero) -> None:
    stats = {stat: odds(ctx, hero, stat).total for stat in STATS}
    ctx.note("{stats}", stats=_listed(stats))
    far = "magical_attack" if hero.career("warlock") else "ranged_attack"
    keys = ("melee_attack", far, "saving_throw", "survival")
    shown = [f"{ctx.state.rules.label(key)} {odds(ctx, hero, key).total}%" for key in keys]
    ours = " (stand-in tables)" if nature(ctx, hero).stand_ins.intersection(keys) else ""
    ctx.note("{odds}" + ours, odds=", ".join(shown), tone="detail")
    weak = [stat.upper() for stat in CLASSES[hero.classes[0].calling].qualifying if stats[stat] < 9]
    if weak:
        ctx.note("{weak} under 9: this class may halve the Experience Bonus.", weak=weak, tone="warning")
    if min(stats.values()) <= 0:
        fate = "this character dies." if ctx.state.rules.zero_stat_kills else "it is raised to 1."
        ctx.note("A stat falls to 0: {fate}", fate=fate, tone="warning")


def _finish(ctx: Ctx, hero: Hero, mutations: int, spell: str, *, kit: bool) -> None:
    calling = CLASSES[hero.classes[0].calling]
    if hero.career("warlock"):
        open_grimoire(ctx, hero, spell)
    enlist(ctx, hero)
    for _ in range(mutations):
        _mutate(ctx, hero)
    hero.max_hp = ctx.roll(calling.first_hp, None, "hit points")
    hero.gold = 100 * ctx.roll(calling.gold, None, "hundreds of Gold Credits")
    hero.hp = full_hp(ctx, hero)
    told = "{hero} {hero:joins/join} the party: {title}, with {hp} HP and {gold} GC."
    ctx.tell(told, hero=hero, title=_title(ctx, hero), hp=hero.hp, gold=int(hero.gold), tone="good")
    for stat in STATS:
        score = nature(ctx, hero).stats[stat].total
        if score <= 0 and ctx.state.rules.zero_stat_kills:
            fall(ctx, hero, "dead")
            return
        if score <= 0:
            hero.gains[stat] = 1 - score
            ctx.tell(
                "{hero's} {stat} would be 0 or less; it is raised to 1.",
                hero=hero,
                stat=stat.upper(),
                tone="warning",
            )
    if kit:
        buy_kit(ctx, hero)


def _mutate(ctx: Ctx, hero: Hero) -> None:
    row = roll_on(ctx, MUTATIONS, None)
    hero.mutations.append(trait_of(row))
    ctx.tell("{hero} {hero:mutates/mutate}: {name}. {text}", hero=hero, name=row.name, text=row.summary)


@MOVES.add("Roll a mutation", actor="hero")
def mutate(ctx: Ctx, hero: Hero) -> None:
    """Every roll is binding. Past the third, only the Journey Master can inflict one."""
    if not ctx.by_gm and (len(hero.mutations) >= MOST_MUTATIONS or not ctx.state.allows("Mutations")):
        fix = "Make do as you are." if ctx.narrated else "Ask the Journey Master for a dose of radiation."
        raise Refused(f"No more mutations may be rolled. {fix}")
    if not ctx.by_gm:
        require_peace(ctx, "mutating")
    unhurt = hero.hp == full_hp(ctx, hero)
    _mutate(ctx, hero)
    if unhurt:
        hero.hp = full_hp(ctx, hero)


def best_class(stats: dict[StatKey, int]) -> ClassKey:
    """The class whose qualifying stats are the most unusually good."""

    def fit(calling: ClassKey) -> float:
        qualifying = CLASSES[calling].qualifying
        return sum(stats[stat] - _3D6.mean for stat in qualifying) / sqrt(len(qualifying))

    return max(CLASSES, key=fit)


@MOVES.add("Random character", anyone=True)
def random_hero(ctx: Ctx) -> None:
    """Everything by chance, but for a class that suits the stats."""
    hero = Hero(name=f"{ctx.pick(_GIVEN)} {ctx.pick(_FAMILY)}", stats=_roll_nine(ctx))
    allowed = [race.name for race in ctx.content[RACES] if ctx.state.allows(race.name)] or [hero.race]
    rolled = roll_on(ctx, RACE_TABLE, None).race
    hero.race = find(rolled, allowed) or ctx.pick(allowed)
    features: tuple[Feature, ...] = ("none", "none", "none", "none", "cave", "evolved")
    hero.feature = ctx.pick(features)
    career = Career(best_class({stat: odds(ctx, hero, stat).total for stat in STATS}))
    hero.classes = [career]
    spell = ctx.pick([each.name for each in all_spells(ctx) if each.effect in _FIRST_SPELLS] or [""])
    _finish(ctx, hero, int(ctx.state.allows("Mutations") and not ctx.draw(4)), spell, kit=True)
    if points_left(career) > 0:
        spend_points(ctx, hero, "ranged_attack", points_left(career))
