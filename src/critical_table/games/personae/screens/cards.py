"""One identity's card and sheet."""

from collections.abc import Iterator

from critical_table.games.personae.bot import best_attack
from critical_table.games.personae.characters import shopping
from critical_table.games.personae.kinds import FOES
from critical_table.games.personae.rules import criticals, wording
from critical_table.games.personae.rules.traits import ATTRIBUTES
from critical_table.games.personae.screens.forms import offers
from critical_table.games.personae.state import WORST_SHOCK, Foe, Hero, Identity, State
from critical_table.kit import Card, Icon, Meter, Number, Offer, Panel, Row, Stat, Sum, Tag, View, Write

_COST_RATINGS = "0 common, 1–3 uncommon, 4–6 rare, 7–9 very rare, 10 or more unique."


def card(view: View[State], who: Identity) -> Card:
    icon: Icon = (
        "gear"
        if who.inert
        else "person"
        if isinstance(who, Hero)
        else "crown"
        if who.grade == "major"
        else "skull"
    )
    entry = who.entry if isinstance(who, Foe) else ""
    return Card(
        subtitle=_subtitle(view, who),
        icon=icon,
        meters=list(_meters(view.state, who)),
        stats=list(_stats(who)),
        tags=list(_tags(view, who)),
        panels=[panel for panel in _panels(view, who) if panel.rows or panel.text or panel.offers],
        offers=offers(view, who) if view.controls(who) else (),
        down=who.status != "active",
        stand_in=bool(entry and view.content[FOES].find(entry) and view.content[FOES].is_stand_in(entry)),
    )


def _subtitle(view: View[State], who: Identity) -> str:
    if not isinstance(who, Hero):
        return f"{who.grade.title()} {'obstacle' if who.inert else 'adversary'}"
    patron = view.state.heroes.get(who.patron)
    return f"{who.grade.title()} companion of {view.name(patron)}" if patron else who.concept[:120]


def _meters(state: State, who: Identity) -> Iterator[Meter]:
    yield Meter("Hits", who.hits, who.vitality, pips=who.vitality <= 10, rising=True, edit="hits")
    bank, size = criticals.banked(state, who), criticals.bank_size(state, who)
    if not criticals.shares_bank(state, who) and (bank or isinstance(who, Hero) or who.grade == "major"):
        yield Meter("Criticals", bank, size, pips=size <= 10, edit="criticals")
    if who.grade != "minor":
        most = WORST_SHOCK if who.grade == "major" else 2
        yield Meter("Shock", min(who.shock, most), most, pips=True, rising=True, edit="shock")


def _stats(who: Identity) -> Iterator[Stat]:
    """A small card shows only the first few, so a foe leads with what it is fought by."""
    if isinstance(who, Foe):
        for name in ("Counter" if who.inert else best_attack(who)[0], "Defend", "Steel"):
            skill = who.skill_or_unskilled(name)
            yield Stat(skill.name, f"{skill.dice}d10 +{getattr(who, skill.attribute)}")
    for attribute in ATTRIBUTES:
        yield Stat(attribute.title(), getattr(who, attribute), edit=attribute)
    yield Stat("Vitality", Sum(1).add("Stature", who.stature).add("extra", who.vitality - 1 - who.stature))
    yield Stat("Potential", who.potential)
    yield Stat("Threshold", Sum(who.potential, "Potential").add("", 2))
    if isinstance(who, Hero) and not who.patron:
        yield Stat("Development", who.development, icon="up", edit="development")
        yield Stat("Tally", f"{who.tally} of {who.threshold}", edit="tally")


def _tags(view: View[State], who: Identity) -> Iterator[Tag]:
    if who.dying:
        yield Tag(
            "Needs stabilising", "bad", "Negated when the encounter ends, unless someone spends an action."
        )
    elif who.status != "active":
        yield Tag(
            who.status.title(), "bad", "Stabilised." if who.stabilised and who.status != "negated" else ""
        )
    elif who.shock:
        yield Tag(f"Shock {who.shock}", "warning", "A die fewer for each level, but 2 stay in a skill.")
    if who.roused and who.frail_until:
        yield Tag("Frail", "warning", "Drops after one round of a fight, until a quiet scene has passed.")
    if who.guard:
        yield Tag("Active defence", "good", f"Answers with {who.guard} where that is better.")
    if who.helpers:
        yield Tag(
            "Assisted", "good", f"+{wording.counted(len(who.helpers), 'die', 'dice')} for the next challenge."
        )
    if who.readied and view.controls(who):
        yield Tag("Readied", "good", ", ".join(who.readied))
    if who.deprived:
        yield Tag("Deprived", "warning", "Only Exceptional enhancements apply.")
    if isinstance(who, Hero) and who.development and not view.state.fight.on:
        yield Tag(
            f"{wording.counted(who.development, 'point')} to spend",
            "good",
            "Development points, spent under Grow.",
        )
    if who.position:
        yield Tag(who.position)


def _panels(view: View[State], who: Identity) -> Iterator[Panel]:
    if isinstance(who, Foe) and view.gm:
        yield Panel("Notes", text=who.concept, icon="scroll")
    skills = who.all_skills() if isinstance(who, Hero) else who.skills
    rows = [
        Row(s.name, f"{s.dice}d10 + {getattr(who, s.attribute)}", detail=s.attribute.title()) for s in skills
    ]
    yield Panel("Skills", rows, icon="dice")
    rows = [
        Row(
            each.name,
            "Used up" if who.used_up(each) else wording.identifiers(each),
            detail=wording.enhancement(each),
        )
        for each in who.enhancements
    ]
    yield Panel("Enhancements", rows, icon="star")
    active = {each.name for each in who.workings}
    rows = [
        Row(
            each.name,
            "In effect" if each.name in active else each.duration.title(),
            detail=wording.preterna(each),
        )
        for each in who.preternae
    ]
    yield Panel("Preternae", rows, icon="wand")
    yield Panel(
        "Spheres",
        [Row(s.name, s.kind.title(), detail=wording.sphere(who, s)) for s in who.spheres],
        icon="book",
    )
    if isinstance(who, Hero):
        yield _gear(who)
        yield _growth(who)


def _gear(hero: Hero) -> Panel:
    rows = [Row("Resource cap", shopping.resource_cap(hero), icon="coin")]
    for item in hero.gear:
        args, lost = {"who": hero, "item": item}, f"{item} leaves the sheet."
        parting = Offer(shopping.discard, "Part with it", args, icon="trash", detail=lost, confirm=True)
        rows.append(Row(item, offers=[parting]))
    fields = [Write("item", "What"), Number("cost", "Cost rating", 0, 0, 20, hint=_COST_RATINGS)]
    buying = Offer(shopping.acquire, "Acquire", {"who": hero}, fields, "bag", submit="Acquire")
    return Panel("Gear", rows, offers=[] if hero.status == "negated" else [buying], icon="bag")


def _growth(hero: Hero) -> Panel:
    ranked = (each.title() for each in hero.priorities)
    order = "First: {}, {}. Second: {}, {}. Third: {}. Hindrance: {}.".format(*ranked)
    rows = [Row("Priorities", detail=order), Row("Prowess pool", hero.pool_left, "dice unspent")]
    rows += [Row("Open slots", count, f"for {slot}") for slot, count in hero.open_slots.items() if count]
    return Panel("Growth", rows, icon="up")
