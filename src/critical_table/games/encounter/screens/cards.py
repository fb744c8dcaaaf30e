"""A hero's card and sheet."""

from dataclasses import replace

from critical_table.games.encounter.characters.advancement import FOLLOWERS
from critical_table.games.encounter.characters.classes import CLASSES
from critical_table.games.encounter.characters.creation import MOST_MUTATIONS, mutate
from critical_table.games.encounter.characters.grimoire import spell_slots
from critical_table.games.encounter.characters.shopping import credits_of
from critical_table.games.encounter.rules.arms import unloaded
from critical_table.games.encounter.rules.charts import LEVEL_TABLES
from critical_table.games.encounter.rules.checks import answer_check, roll
from critical_table.games.encounter.rules.names import STATS
from critical_table.games.encounter.rules.nature import is_our_number, is_ours, nature
from critical_table.games.encounter.rules.percentile import is_magic, may_roll
from critical_table.games.encounter.rules.scores import full_hp, level_in, odds
from critical_table.games.encounter.rules.talents import is_mad
from critical_table.games.encounter.screens import belongings, magic, powers, progress
from critical_table.games.encounter.screens.forms import fight_offers, ruling_offers
from critical_table.games.encounter.screens.parts import move_row, trait_text, unit_tags
from critical_table.games.encounter.state import Hero, State
from critical_table.kit import Card, Meter, Offer, Panel, Row, Stat, Tag, View

_DRAINS = "Real magic: drains 1 point."
_CLASS_NUMBERS = {
    "attacks": ("Attacks each round", ""),
    "damage": ("Damage bonus", ""),
    "missile_damage": ("Missile damage bonus", ""),
    "victims": ("Stun victims", ""),
    "lbs": ("Force", " lbs"),
}


def hero_card(view: View[State], hero: Hero) -> Card:
    meters = [Meter("HP", hero.hp, full_hp(view, hero), edit="hp")]
    if hero.career("warlock"):
        meters.append(Meter("Spells", len(hero.memorised), spell_slots(view, hero), pips=True))
    return Card(
        subtitle=hero.title(view.state.rules.neutral_labels),
        icon="robot" if nature(view, hero).robot else CLASSES[hero.classes[0].calling].icon,
        meters=meters,
        stats=_headline_stats(view, hero),
        tags=_tags(view, hero),
        panels=_panels(view, hero) if view.controls(hero) else (),
        offers=_offers(view, hero) if view.controls(hero) else (),
        down=hero.condition != "up",
    )


def _panels(view: View[State], hero: Hero) -> list[Panel]:
    """The dead can still hand their gear on, and do nothing else."""
    gear = belongings.gear_panel(view, hero)
    panels = [
        _abilities(view, hero),
        belongings.arms_panel(view, hero),
        *([magic.grimoire_panel(view, hero)] if hero.career("warlock") else ()),
        gear,
        progress.progress_panel(view, hero),
        _stats(view, hero),
        _traits(view, hero),
    ]
    if hero.condition != "dead" or view.gm:
        return panels
    return [
        each
        if each is gear
        else replace(each, offers=(), rows=[replace(row, offers=()) for row in each.rows])
        for each in panels
    ]


def _headline_stats(view: View[State], hero: Hero) -> list[Stat]:
    ours, label = nature(view, hero).stand_ins, view.state.rules.label
    move = move_row(view, hero)
    keys = ("melee_attack", "magical_attack" if level_in(view, hero, "warlock") else "ranged_attack")
    return [
        *(
            Stat(label(key), odds(view, hero, key), "%", stand_in=key in ours)
            for key in (*keys, "saving_throw", "survival")
        ),
        Stat("Move", move.value, icon="boot", stand_in=move.stand_in),
        Stat("Gold Credits", credits_of(hero.gold), icon="coin", edit="gold"),
        Stat("XP", hero.classes[0].xp, icon="up", edit="classes.0.xp"),
    ]


def _tags(view: View[State], hero: Hero) -> list[Tag]:
    tags = [*unit_tags(view, hero), *progress.progress_tags(view, hero)]
    if empty := unloaded(view, hero):
        tags.append(Tag("No ammunition", "warning", f"For {', '.join(empty)}. Buy more between fights."))
    if hero.blindfolded:
        tags.append(Tag("Blindfolded", detail="Attacks with Blind Attack."))
    if hero.mimic:
        tags.append(
            Tag(f"Mimics a {view.state.rules.label(hero.mimic)}", "good", "Until the fight ends or a rest.")
        )
    if is_mad(view, hero):
        tags.append(Tag("Mad robot", "warning", "May go berserk."))
    return tags


def _offers(view: View[State], hero: Hero) -> list[Offer]:
    request, offers = view.state.request, []
    if request and hero.id in request.waiting:
        label = f"Roll {view.state.rules.label(request.ability)}"
        args, magical = {"hero": hero.id}, is_magic(view, hero, request.ability)
        detail = " ".join(filter(None, [request.why, _DRAINS * magical]))
        offers.append(Offer(answer_check, label, args, icon="dice", primary=True, detail=detail, called=True))
        if magical and not is_magic(view, hero, request.ability, chosen=False):
            offers.append(
                Offer(answer_check, f"{label} by natural means", {**args, "magic": False}, icon="dice")
            )
    offers += [*magic.cast_offers(view, hero), *fight_offers(view, hero), *powers.talent_offers(view, hero)]
    offers += [*magic.study_offer(view, hero), *progress.progress_offers(view, hero)]
    if hero.condition != "dead":
        offers.append(powers.roll_offer(view, hero))
    return [
        *offers,
        *belongings.care_offers(view, hero),
        *belongings.shop_offers(view, hero),
        *ruling_offers(view, hero),
    ]


def _rolled_row(view: View[State], hero: Hero, key: str, label: str, *, stand_in: bool = False) -> Row:
    chance = odds(view, hero, key)
    rollable = chance.total > 0 and hero.condition != "dead" and may_roll(view, hero, key)
    offers = [Offer(roll, "Roll", {"who": hero.id, "ability": key})] if rollable else []
    detail = _DRAINS * is_magic(view, hero, key)
    return Row(label, chance, "" if key in STATS else "%", detail, stand_in=stand_in, offers=offers)


def _abilities(view: View[State], hero: Hero) -> Panel:
    born, label = nature(view, hero), view.state.rules.label
    keys = sorted(born.abilities, key=label)
    rows = [_rolled_row(view, hero, key, label(key), stand_in=key in born.stand_ins) for key in keys]
    return Panel("Abilities", rows, icon="dice", searchable=True)


def _stats(view: View[State], hero: Hero) -> Panel:
    rows = [_rolled_row(view, hero, key, name) for key, name in STATS.items()]
    return Panel("Stats", rows, "A basic roll has the stat itself as its percent chance.", icon="person")


def _traits(view: View[State], hero: Hero) -> Panel:
    born = nature(view, hero)
    rows = [
        Row(label, odds(view, hero, key), unit, stand_in=key in born.stand_ins)
        for key, label, unit in (("interaction", "Interaction", "%"), ("hit_damage", "Hit Damage", ""))
        if key == "interaction" or "criminal" in born.levels
    ]
    for calling, row in born.rows.items():
        shelf, level = view.content[LEVEL_TABLES[calling]], born.levels[calling]
        rows += [
            Row(name, row[key], unit, stand_in=is_our_number(shelf, level, key))
            for key, (name, unit) in _CLASS_NUMBERS.items()
            if key in row
        ]
    rows += [
        Row(each.name, detail=trait_text(view, each), icon="ghost", stand_in=is_ours(view, each))
        for each in hero.mutations
    ]
    rows += [
        Row("Followers", who) for level, who in FOLLOWERS.items() if born.levels.get("warrior", 0) >= level
    ]
    if born.bionic:
        rows.append(Row("Bionic", detail="Half machine, but heals as usual.", icon="robot"))
    if hero.companion:
        rows.append(Row("Great companion", hero.companion.replace("_", " "), icon="paw"))
    if hero.pet:
        rows.append(Row("Pet", hero.pet.name, detail=hero.pet.summary, icon="paw"))
    open_to_it = (
        len(hero.mutations) < MOST_MUTATIONS and view.state.allows("Mutations") and not view.state.fight.on
    )
    detail = f"A d100 that changes {hero.name} for good, for better or worse."
    offers = [Offer(mutate, "Roll a mutation", {"hero": hero.id}, icon="ghost", detail=detail, confirm=True)]
    return Panel("Traits", rows, hero.notes, offers if open_to_it or view.gm else (), "star")
