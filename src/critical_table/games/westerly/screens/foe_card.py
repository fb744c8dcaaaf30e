"""The card of a monster, trap or friendly NPC."""

from collections.abc import Sequence

from critical_table.engine.sharing import shared
from critical_table.games.westerly.characters.gold import pack_names
from critical_table.games.westerly.rules import defence
from critical_table.games.westerly.rules.combat import be_hit_of
from critical_table.games.westerly.rules.gear import Bonus
from critical_table.games.westerly.rules.traits import STATS
from critical_table.games.westerly.screens.cards import fight_offers
from critical_table.games.westerly.screens.forms import (
    OTHER,
    STAT_OPTIONS,
    difficulty_field,
    foe_option,
    hero_option,
)
from critical_table.games.westerly.screens.shop_forms import purse_offers, thing_offers
from critical_table.games.westerly.state import Foe, Hero, State
from critical_table.kit import (
    Card,
    Field,
    Icon,
    Meter,
    Offer,
    Option,
    Panel,
    Pick,
    Row,
    Stat,
    Tag,
    Tick,
    Toggle,
    View,
)

_ICONS: dict[str, Icon] = {"monster": "skull", "trap": "trap", "friend": "person"}


def foe_card(view: View[State], foe: Foe) -> Card:
    rules = view.state.rules
    stats = [
        Stat("Be Hit", be_hit_of(foe), edit="be_hit"),
        Stat("To Hit", defence.foe_to_hit(rules, foe), edit="to_hit"),
        Stat("Damage", defence.foe_damage(rules, foe), edit="damage"),
    ]
    names = pack_names(foe)
    items = [
        Row(names[item], detail=item.effect, offers=thing_offers(view, foe, item, names[item]))
        for item in foe.items
    ]
    panels = [Panel("Items", items, icon="bag")] if items else []
    if view.gm:
        stats.append(Stat("Gold", foe.gold, icon="coin", edit="gold"))
        panels += [Panel("Notes", text=foe.about, icon="scroll")] if foe.about else []
    return Card(
        subtitle="Friendly NPC" if foe.role == "friend" else foe.role.title(),
        icon=_ICONS[foe.role],
        meters=[Meter("Fortitude", max(0, foe.fortitude), foe.most_fortitude, edit="fortitude")],
        stats=stats,
        tags=_tags(foe),
        panels=panels,
        offers=[*_attacks(view, foe), *fight_offers(view, foe), *purse_offers(view, foe)] if view.gm else (),
        down=not foe.active,
        friendly=foe.role == "friend",
        stand_in=foe.stand_in,
    )


def _tags(foe: Foe) -> list[Tag]:
    if foe.fate:
        return [Tag("Wrecked" if foe.fate == "dead" and foe.role == "trap" else foe.fate.title(), "bad")]
    tags = [Tag("Terrified", "warning", "Likely to flee, surrender or scream.")] if foe.frightened else []
    tags += [Tag("Area attack", detail="Splits its Damage among everyone that it hits.")] if foe.area else []
    tags += [Tag("Thieving", detail=f"Each hit steals {foe.steals} gold.")] if foe.steals else []
    return tags + ([Tag("Boozy", detail=f"Each hit adds {foe.intoxicates} AC.")] if foe.intoxicates else [])


@shared
def _heroes(view: View[State]) -> list[Hero]:
    """Those who can be attacked, with those who stand first."""
    here = (each for each in view.state.heroes.values() if each.fate != "fled")
    return sorted(here, key=lambda hero: not hero.active)


@shared
def _victims(view: View[State], of_friend: bool) -> tuple[list[Option], Sequence[Hero | Foe]]:
    """Whom a friendly NPC, or else a monster, can attack, and the likeliest of them."""
    state = view.state
    friends = [each for each in state.foes.values() if each.role == "friend" and each.active]
    heroes, others = ([], state.monsters()) if of_friend else (_heroes(view), friends)
    targets = [*map(hero_option, heroes), *(foe_option(view, each) for each in others)]
    return targets, [each for each in heroes if each.active] or heroes or others


def _attacks(view: View[State], foe: Foe) -> list[Offer]:
    state = view.state
    targets, standing = _victims(view, foe.role == "friend")
    # Outside a fight a trap is there to be sprung, so that button leads and shows its odds.
    due = state.fight.current == foe.id if state.fight.on else foe.role == "trap"
    if not foe.active or not targets or (view.brief and not due):
        return []

    def offer(label: str, icon: Icon, fields: list[Field], *, usual: bool) -> Offer:
        fields.append(Toggle("harmless", "No Damage: it confuses, charms or snares", more=True))
        group = "" if usual else OTHER
        return Offer(
            defence.foe_attack, label, {"foe": foe}, fields, icon, due and usual, group, submit="Roll"
        )

    # Taking the victims in rotation spreads the default blows round the party.
    one = Pick("target", "Target", targets, standing[state.fight.turns % len(standing)])
    single = [one, *_defence_fields(view, foe, area=False), difficulty_field()]
    area = foe.area and len(targets) > 1
    offers = [offer("Spring the trap" if foe.role == "trap" else "Attack", "sword", single, usual=not area)]
    if len(targets) > 1:
        caught = Tick("target", "Caught in the blast", targets, standing)
        blast = [caught, difficulty_field(), *_defence_fields(view, foe, area=True)]
        offers.append(offer("Area attack", "flame", blast, usual=area))
    return offers


def _defence_fields(view: View[State], foe: Foe, *, area: bool) -> list[Field]:
    if foe.role == "friend" or not _heroes(view):
        return []
    return [Pick("stat", "Be Hit is their", STAT_OPTIONS, foe.against), *_defences(view, area)]


@shared
def _defences(view: View[State], area: bool) -> list[Field]:
    heroes, options, ticked = _heroes(view), [], []
    for hero in heroes:
        guard = defence.standing_defence(hero)
        for each in dict.fromkeys(defence.defences(hero)):
            if isinstance(each, Bonus) and each.is_boost:
                continue
            key = defence.defence_key(hero, each)
            when: dict[str, list[object]] = {} if area else {"target": [hero]}
            if isinstance(each, Bonus):
                label, source = str(each), each.source
                when |= {"stat": [each.on]} if each.on in STATS else {}
            else:
                label, source = f"{each.name} +{each.rank}", type(each).__name__
            options.append(Option(key, label, hero.name if area else source, when or None))
            ticked += [key] if each in guard else []
    hint = "The player's standing choice is ticked. Only the best skill counts."
    fields: list[Field] = [Tick("defence", "Defence", options, ticked, hint=hint, more=area)]
    helped = [hero for hero in heroes if defence.help_in_defence(hero)]
    if helped:
        hint = "Switch it off to save the help for their own roll."
        fields.append(
            Toggle(
                "helped", "An ally's help counts", True, hint=hint, when=None if area else {"target": helped}
            )
        )
    return fields
