"""A hero's card and sheet."""

from collections import Counter

from critical_table.games.westerly.characters.gold import belongings, pack_names
from critical_table.games.westerly.kinds import CHARACTERS, ITEMS, POTIONS
from critical_table.games.westerly.rules import checks, drinking, knockouts, turns
from critical_table.games.westerly.rules.approach import Approach, add_gear, damage, usual_gear
from critical_table.games.westerly.rules.gear import Item, Potion
from critical_table.games.westerly.rules.traits import SKILL_KINDS, STATS, Habit
from critical_table.games.westerly.screens import forms
from critical_table.games.westerly.screens.critical_panels import bad_thing
from critical_table.games.westerly.screens.forms import OTHER
from critical_table.games.westerly.screens.shop_forms import purse_offers, shop_offers, thing_offers
from critical_table.games.westerly.state import Foe, Hero, State
from critical_table.kit import (
    Card,
    Group,
    Icon,
    Meter,
    Offer,
    Option,
    Panel,
    Pick,
    Row,
    Stat,
    Sum,
    Tag,
    Toggle,
    View,
)

_ICONS: dict[str, Icon] = {"strength": "fist", "smarts": "wand", "sneak": "mask", "smile": "speech"}


def hero_card(view: View[State], hero: Hero) -> Card:
    mine, most = view.controls(hero), hero.most_fortitude
    ready = view.content[CHARACTERS]
    return Card(
        subtitle=f"{hero.people.title()} · {hero.gold} gold",
        icon=_ICONS[hero.best_stat],
        meters=[
            Meter("Fortitude", hero.fortitude, most, mark=hero.ac or None, edit="fortitude"),
            Meter("AC", hero.ac, most, rising=True, edit="ac"),
        ],
        stats=_stats(view, hero),
        tags=_tags(view, hero),
        panels=_panels(view, hero) if mine else (),
        offers=_offers(view, hero) if mine else (),
        down=not hero.active,
        stand_in=bool(ready.find(hero.name)) and ready.is_stand_in(hero.name),
    )


def _stats(view: View[State], hero: Hero) -> list[Stat]:
    rules, gear = view.state.rules, usual_gear(hero)
    stats = [
        Stat(stat.title(), add_gear(Sum(getattr(hero, stat), "base"), rules, gear, stat), edit=stat)
        for stat in STATS
    ]
    stats.append(Stat("Damage", damage(view, hero, Approach(hero.best_stat, gear=gear)), edit="damage"))
    stats.append(Stat("Gold", hero.gold, icon="coin", edit="gold"))
    armour = add_gear(Sum(), rules, gear, "armour").add_all(hero.modifiers("armour"))
    return [*stats, Stat("Armour", armour, icon="shield")] if armour.total else stats


def _tags(view: View[State], hero: Hero) -> list[Tag]:
    tags = [Tag(hero.fate.title(), "warning")] if hero.fate else []
    if hero.out:
        tags.append(Tag(f"Out for {hero.out} round{'s' * (hero.out != 1)}", "bad", "Unconscious"))
    tags += [Tag(potion.name, "good", potion.effect) for potion in hero.drunk]
    tags += [Tag(name, "bad", "This habit hinders the next roll.") for name in hero.imposed]
    owed = [each for each in view.state.criticals if each.bad and hero.id in each.who]
    tags += [Tag("Bad thing coming", "bad", bad_thing(view, each)) for each in owed]
    if len(hero.aid) > 1:
        tags.append(Tag("Too many helpers", "warning", "No bonus on the next roll."))
    elif hero.aid and hero.aid[0].rank:
        aid = hero.aid[0]
        use = "on the next roll against what was helped with" + ("" if aid.call else ", or the next defence")
        tags.append(Tag(f"Helped +{aid.rank}", "good", f"{aid.skill}, {use}."))
    return tags


def _has_turn(view: View[State], hero: Hero) -> bool:
    """The Bartender can give anyone a turn."""
    fight = view.state.fight
    return hero.active and (not fight.on or fight.current == hero.id or view.gm)


def _offers(view: View[State], hero: Hero) -> list[Offer]:
    state, offers = view.state, []
    due = state.fight.current == hero.id
    if not hero.out:
        offers += [
            forms.called_offer(view, hero, call) for call in state.known_calls(gm=False) if call.is_for(hero)
        ]
    if view.brief and not due:
        return offers + _bartender_offers(view, hero)
    if _has_turn(view, hero):
        offers += forms.attack_offers(view, hero, primary=due)
    offers += _drink_offers(view, hero)
    if _has_turn(view, hero):
        offers += [*forms.heal_offers(view, hero), *forms.assist_offers(view, hero)]
        offers.append(forms.own_check_offer(view, hero))
    if not (hero.defence or view.gm) and hero.active and view.visible(state.monsters()):
        offers.append(forms.defence_offer(hero))
    offers += fight_offers(view, hero)
    offers += [*shop_offers(view, hero), *purse_offers(view, hero)]
    victims = [each for each in state.heroes.values() if each is not hero and each.gold]
    if victims and _has_turn(view, hero):
        offers.append(forms.pickpocket_offer(view, hero, victims))
    return offers + _bartender_offers(view, hero)


def fight_offers(view: View[State], who: Hero | Foe) -> list[Offer]:
    """Passing, leaving and coming back, which heroes and foes do alike."""
    fight, args = view.state.fight, {"who": who}
    if who.fate in ("fled", "surrendered"):
        return [Offer(turns.rejoin, "Rejoin the fight", args, icon="sword")]
    if not (fight.on and who.active):
        return []
    cost = f"Takes {view.name(who)} out of the fight."
    offers = [
        Offer(turns.flee, "Flee", args, icon="boot", group=OTHER, detail=cost, confirm=True),
        Offer(turns.surrender, "Surrender", args, icon="flag", group=OTHER, detail=cost, confirm=True),
    ]
    if fight.current == who.id:
        return [Offer("pass", "Pass", args, icon="next", group=OTHER), *offers]
    if who.id in fight.waiting:
        always = [Toggle("every_round", "Lead their side every round")]
        offers.append(Offer(turns.go_next, "Go next", args, always, "up", group=Group.GM, submit="Go next"))
    return offers


def _bartender_offers(view: View[State], hero: Hero) -> list[Offer]:
    args, offers = {"hero": hero}, []
    if hero.out and not view.state.fight.on and view.state.conscious():
        fee = f"10 Fortitude and no AC, for {min(hero.out, hero.gold)} gold"
        offers.append(Offer(knockouts.revive, "Bring round", args, icon="coin", primary=True, detail=fee))
    if hero.out:
        waking = f"Wakes with {hero.ac + 1} Fortitude"
        group = Group.GM if view.state.fight.on else ""
        offers.append(Offer(knockouts.wake, "Sleep it off", args, icon="bed", group=group, detail=waking))
    if hero.aid:
        offers.append(Offer(checks.strike_help, "Strike the help", args, icon="hand", group=Group.GM))
    return offers


def _warning(view: View[State], hero: Hero, potion: Potion) -> str:
    rounds = drinking.knockout_from(view.state.rules, hero, potion)
    return f" Knocks the drinker out for {rounds} round{'s' * (rounds != 1)}!" if rounds else ""


def _may_drink(view: View[State], hero: Hero) -> bool:
    return _has_turn(view, hero) or (view.state.rules.free_drinks and not hero.out)


def _drink_offers(view: View[State], hero: Hero) -> list[Offer]:
    if not hero.potions or not _may_drink(view, hero):
        return []
    potions, names = list(dict.fromkeys(hero.potions)), pack_names(hero)
    options = [
        Option(names[each], names[each], f"{each.effect}.{_warning(view, hero, each)}") for each in potions
    ]
    args = {"hero": hero}
    offers = [
        Offer(drinking.drink, "Drink", args, [Pick("potion", "Potion", options)], "potion", submit="Drink")
    ]
    fallen = [forms.hero_option(each) for each in view.state.heroes.values() if each.out]
    bottles = [Option(names[each], names[each], each.effect) for each in potions if drinking.revives(each)]
    if fallen and bottles:
        fields = [Pick("patient", "Into", fallen), Pick("potion", "Potion", bottles)]
        offers.append(
            Offer(drinking.drink, "Pour a potion into a friend", args, fields, "potion", group=OTHER)
        )
    return offers


def _habit_row(view: View[State], hero: Hero, habit: Habit) -> Row:
    args = {"hero": hero, "habit": habit.name}
    used = habit.name in hero.used_habits
    if habit.name in hero.imposed:
        lift = Offer(checks.impose_habit, "Lift the penalty", {**args, "on": False})
        return Row(habit.name, -habit.rank, detail="Hinders the next roll", tone="bad", offers=[lift])
    spent = used and view.state.rules.habit_penalties == "once"
    offers = (
        [] if spent else [Offer(checks.impose_habit, "Impose", args, detail="A penalty on the next roll")]
    )
    return Row(habit.name, habit.rank, detail="Used this encounter" if used else "Ready", offers=offers)


def _from_our_shop(view: View[State], thing: Item | Potion) -> bool:
    shelf = view.content[ITEMS] if isinstance(thing, Item) else view.content[POTIONS]
    return shelf.find(thing.name) == thing and shelf.is_stand_in(thing.name)


def _panels(view: View[State], hero: Hero) -> list[Panel]:
    skills = [Row(skill.name, skill.rank, detail=SKILL_KINDS[skill.kind]) for skill in hero.all_skills]
    things, names = Counter(belongings(hero)), pack_names(hero)
    pack = [
        Row(
            names[thing],
            f"×{count}" if count > 1 else "",
            detail=thing.effect,
            icon="potion" if isinstance(thing, Potion) else "bag",
            stand_in=_from_our_shop(view, thing),
            offers=() if view.brief else thing_offers(view, hero, thing, names[thing]),
        )
        for thing, count in things.items()
    ]
    guard = (
        ", ".join(hero.defence) or "Nothing chosen. A skill, habit or item makes monsters miss more often."
    )
    return [
        Panel("Skills", skills, icon="book"),
        Panel("Habits", [_habit_row(view, hero, habit) for habit in hero.all_habits], icon="star"),
        Panel("Items and potions", pack, "" if pack else "Empty pockets. Try the shop.", icon="bag"),
        Panel("Defence", text=guard, offers=[forms.defence_offer(hero)], icon="shield"),
        *([Panel("In a line", text=hero.about, icon="scroll")] if hero.about else []),
    ]
