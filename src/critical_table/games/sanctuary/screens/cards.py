"""A hero's card and sheet."""

from collections.abc import Iterator

from critical_table.games.sanctuary import kinds
from critical_table.games.sanctuary.rules import class_tokens, numbers
from critical_table.games.sanctuary.rules.box import Powers, box_of, hand_of
from critical_table.games.sanctuary.rules.stand_ins import is_stand_in
from critical_table.games.sanctuary.rules.terms import (
    ATTRIBUTES,
    CLASS_TOKENS,
    HEALTH_SLOTS,
    SKILLS,
    class_token,
    signed,
)
from critical_table.games.sanctuary.screens.call_panels import call_title, reason_words, stakes_words
from critical_table.games.sanctuary.screens.forms import hero_offers, item_offers, token_advice
from critical_table.games.sanctuary.state import Call, Held, Hero, State
from critical_table.kit import Card, Icon, Meter, Panel, Row, Stat, Tag, View

_ICONS: dict[str, Icon] = {"Warrior": "sword", "Ranger": "bow", "Sorcerer": "wand", "Thief": "mask"}
_COMBAT_SKILLS = ("Combat", "Empathy", "Survival", "Perception")


def hero_card(view: View[State], hero: Hero) -> Card:
    asked = [_asked(view, hero, call) for call in view.state.calls if hero.id in call.waiting]
    sheet = [_health(view, hero), _equipment(view, hero), _abilities(view, hero), _skills(view, hero)]
    return Card(
        subtitle=hero.summary,
        icon=_ICONS.get(hero.hero_class, "person"),
        meters=list(_meters(view, hero)),
        stats=list(_stats(view, hero)),
        tags=list(_tags(view, hero)),
        panels=[
            *(asked if view.controls(hero) else ()),
            *(p for p in (*sheet, _story(view, hero)) if p.rows),
        ],
        offers=list(hero_offers(view, hero)),
        down=hero.out,
        stand_in=is_stand_in(view.content, kinds.CHARACTERS, hero.name),
    )


def _meters(view: View[State], hero: Hero) -> Iterator[Meter]:
    yield Meter("Health", max(numbers.free_slots(view.state, hero), 0), HEALTH_SLOTS, pips=True)
    if token := class_token(hero.hero_class):
        yield Meter(f"{token}s", hero.class_tokens, CLASS_TOKENS, pips=True, edit="class_tokens")


def _stats(view: View[State], hero: Hero) -> Iterator[Stat]:
    box = box_of(view.content)
    hand = hand_of(box, hero)
    for skill in _COMBAT_SKILLS:
        yield Stat(skill, numbers.bonus(hand, hero, skill, SKILLS[skill]))
    weapon = numbers.weapon_in_hand(box, hero)
    stand_in = is_stand_in(view.content, kinds.EQUIPMENT, hero.weapon)
    yield Stat("Damage", numbers.weapon_damage(box, hero, weapon) if weapon else 1, stand_in=stand_in)


def _exhausted_until(view: View[State], hero: Hero) -> str:
    which = "this" if hero.exhausted == 1 and view.state.playing else "the next"
    return f"Difficulty +1 on every check, until the end of {which} episode."


def _tags(view: View[State], hero: Hero) -> Iterator[Tag]:
    if hero.out:
        yield Tag("Out of the scene", "bad", "Back in the next scene.")
    if hero.exhausted:
        yield Tag("Exhausted", "bad", _exhausted_until(view, hero))
    for name in hero.statuses:
        card = view.content[kinds.STATUSES].find(name)
        yield Tag(name, "warning", card.summary if card else "")
    if hero.cursed:
        yield Tag("Cursed", "bad", "No Hero tokens until a critical failure.")
    if hero.off_balance:
        doubled = view.state.rules.combat_x == "double_wounds"
        yield Tag(
            "Off balance", "warning", f"The next attack {'wounds double' if doubled else 'may be rerolled'}."
        )
    if hero.support:
        yield Tag(f"Support {signed(hero.support)}", "good", "On the next roll, which may also be rerolled.")
    if hero.class_token_ready:
        yield Tag(f"{class_token(hero.hero_class)} +1", "good", "On the next check. Our stand-in rule.")
    if hero.cover:
        yield Tag(f"Cover {hero.cover}", "good", "Less damage until the next turn starts.")


def _asked(view: View[State], hero: Hero, call: Call) -> Panel:
    box, state = box_of(view.content), view.state
    hand = hand_of(box, hero)
    difficulty, foe = numbers.called(box, state, call)
    rows = [Row("Bonus", numbers.bonus(hand, hero, call.skill, call.attribute))]
    advice = ""
    if foe is None or view.knows(foe):
        advice = token_advice(view, hero, call)
        rows.append(Row("Difficulty", numbers.personal(hand, hero, difficulty)))
    text = " ".join(filter(None, (advice, reason_words(call), stakes_words(call))))
    return Panel(call_title(view, call), rows, text, icon="dice", urgent=not view.gm, id=call.id)


def _health(view: View[State], hero: Hero) -> Panel:
    wounds, statuses = view.content[kinds.WOUNDS], view.content[kinds.STATUSES]
    rows = []
    if hero.exhausted:
        rows.append(Row("Exhausted", "Status", detail=_exhausted_until(view, hero), icon="bed", tone="bad"))
    for name in hero.statuses:
        status = statuses.find(name)
        detail, ours = (
            (status.summary, is_stand_in(view.content, kinds.STATUSES, name)) if status else ("", False)
        )
        rows.append(Row(name, "Status", detail=detail, icon="trap", tone="warning", stand_in=ours))
    for name in hero.wounds:
        wound = wounds.find(name)
        detail, ours = (
            (wound.description, is_stand_in(view.content, kinds.WOUNDS, name)) if wound else ("", False)
        )
        rows.append(Row(name, "Wound", detail=detail, icon="heart", tone="bad", stand_in=ours))
    room = numbers.free_slots(view.state, hero)
    text = f"Room for {room} more." if room > 0 else "One more card means Exhaustion."
    return Panel("Wounds and Statuses", rows, text, icon="heart", cards=True)


def _uses_left(held: Held, card: Powers) -> str:
    return f"{max(card.uses - held.used, 0)} of {card.uses} left" if card.uses else ""


def _equipment(view: View[State], hero: Hero) -> Panel:
    box, shelf = box_of(view.content), view.content[kinds.EQUIPMENT]
    rows = []
    for held in hero.equipment:
        card, powers = shelf.find(held.name), box.item(held.name)
        in_hand = held.name == hero.weapon
        icon: Icon = (
            "bag" if not card or card.weapon == "no" else "bow" if card.weapon == "ranged" else "sword"
        )
        rows.append(
            Row(
                held.name,
                ", ".join(filter(None, ("in hand" * in_hand, _uses_left(held, powers)))),
                detail=f"{card.deck.title()} · {card.summary}" if card else "No longer in the catalogue.",
                icon=icon,
                tone="detail" if powers.spent_by(held) else "",
                stand_in=is_stand_in(view.content, kinds.EQUIPMENT, held.name),
                offers=list(item_offers(view, hero, held)),
            )
        )
    return Panel("Equipment", rows, icon="bag", cards=True)


def _abilities(view: View[State], hero: Hero) -> Panel:
    box, shelf = box_of(view.content), view.content[kinds.ABILITIES]
    rows = [
        Row(
            f"{held.name}, level {held.level}",
            _uses_left(held, box.ability(held.name, held.level)),
            detail=card.words(held.level) if card else "No longer in the catalogue.",
            icon="star",
            stand_in=is_stand_in(view.content, kinds.ABILITIES, held.name),
        )
        for held in hero.abilities
        for card in [shelf.find(held.name)]
    ]
    if token := class_token(hero.hero_class):
        left, does = f"{hero.class_tokens} of {CLASS_TOKENS} left", class_tokens.effect_words(view)
        rows.append(Row(f"{token}s", left, detail=does, icon="coin", stand_in=True))
    return Panel("Abilities", rows, icon="star", cards=True)


def _skills(view: View[State], hero: Hero) -> Panel:
    hand = hand_of(box_of(view.content), hero)
    others = (
        key
        for card in hand.in_force
        for key in card.always
        if key[0].isupper() and key not in (*ATTRIBUTES, "All")
    )
    rows = []
    for skill in dict.fromkeys((*SKILLS, *others)):
        attribute = SKILLS.get(skill, "")
        bonus = numbers.bonus(hand, hero, skill, attribute)
        rows.append(Row(skill, bonus, detail=attribute, tone="good" if bonus.total > 0 else ""))
    return Panel("Skills", rows, icon="book")


def _story(view: View[State], hero: Hero) -> Panel:
    classes, backgrounds = view.content[kinds.CLASSES], view.content[kinds.BACKGROUNDS]
    rows = []
    if card := classes.find(hero.hero_class):
        ours = is_stand_in(view.content, kinds.CLASSES, card.name)
        rows.append(Row("Key attribute", card.key_attribute, detail=card.features, stand_in=ours))
        traits = (("Merit", card.merit), ("Flaw", card.flaw))
        rows += [Row(label, detail=text, stand_in=ours) for label, text in traits if text]
    if past := backgrounds.find(hero.background):
        ours = is_stand_in(view.content, kinds.BACKGROUNDS, past.name)
        rows.append(Row("Background", past.name, detail=past.description, stand_in=ours))
    return Panel("Character", rows, icon="person")
