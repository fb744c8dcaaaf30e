"""The buttons on a hero's card: what their player can do now, and what the GM can do to them."""

from collections.abc import Iterator

from critical_table.engine.sharing import shared
from critical_table.games.sanctuary.characters import creation, equipment
from critical_table.games.sanctuary.kinds import ABILITIES, BACKGROUNDS, DICE, EQUIPMENT, STATUSES
from critical_table.games.sanctuary.rules import checks, class_tokens, combat, harm, powers, tokens, turns
from critical_table.games.sanctuary.rules.box import Powers, box_of
from critical_table.games.sanctuary.rules.numbers import chance, npc_difficulty, weapon_in_hand
from critical_table.games.sanctuary.rules.ranges import range_words, spot_in_range, suits
from critical_table.games.sanctuary.rules.second_chances import late_bonuses
from critical_table.games.sanctuary.rules.stand_ins import stand_in_hint
from critical_table.games.sanctuary.rules.terms import BENEFIT, MELEE_METRES, RANGE_GUIDE, class_token
from critical_table.games.sanctuary.rules.uses import which_copy
from critical_table.games.sanctuary.state import Call, Foe, Held, Hero, State
from critical_table.kit import (
    Browse,
    Field,
    Group,
    Icon,
    Number,
    Offer,
    Option,
    Pick,
    Toggle,
    View,
    Write,
    find,
    gm_name,
)

_OTHER = "Other moves"


def has_turn(state: State, hero: Hero) -> bool:
    return state.fight.on and hero.id in turns.to_act(state)


def hero_offers(view: View[State], hero: Hero) -> Iterator[Offer]:
    state = view.state
    if not view.controls(hero):
        return
    if not hero.out:
        call = next((each for each in state.calls if hero.id in each.waiting), None)
        if call:
            yield from _rolls(view, hero, call)
        if has_turn(state, hero):
            yield from _turn(view, hero, urgent=call is None)
        elif not state.fight.on:
            yield from _escapes(view, hero, primary=False)
            yield from _cards(view, hero, primary=False)
        if not class_tokens.no_class_token(hero):
            yield _class_token(view, hero)
        if state.fight.on:
            giving_up = [Toggle("surrender", "Surrender instead of fleeing")]
            yield Offer(
                turns.withdraw, "Flee or surrender", {"who": hero.id}, giving_up, "flag", group=_OTHER
            )
    yield from _growth(view, hero)
    if view.gm:
        yield from _rulings(view, hero)


def _class_token(view: View[State], hero: Hero) -> Offer:
    how = Write("how", "How does it help?", hint=class_tokens.effect_words(view))
    label, own = f"Spend an {class_token(hero.hero_class)}", {"hero": hero.id}
    return Offer(
        class_tokens.spend_class_token, label, own, [how], "coin", group=_OTHER, detail="Our stand-in rule"
    )


def _rolls(view: View[State], hero: Hero, call: Call) -> Iterator[Offer]:
    box, state = box_of(view.content), view.state
    args = {"hero": hero.id, "check": call.id}
    yield Offer(checks.roll, f"Roll {call.skill}", args, icon="dice", primary=True, called=True)
    if not tokens.no_token(box, state, hero, call):
        left = _token_hint(view)
        label = "Roll with a Hero token"
        yield Offer(checks.roll, label, {**args, "hero_token": True}, icon="star", primary=True, detail=left)


def token_advice(view: View[State], hero: Hero, call: Call) -> str:
    """A warning for when a token would be wasted, or is the only hope."""
    if call.group and any(BENEFIT[each] for each in call.results.values()):
        return "The group has passed already. Only a critical success would add anything."
    box = box_of(view.content)
    needed = checks.needed(box, view.state, call, hero) - late_bonuses(box, hero, call)
    if chance(box, needed):
        return ""
    if not chance(box, needed, token=True):
        return "The dice cannot reach this, even with a Hero token."
    return f"Only a Hero token could succeed. {tokens.no_token(box, view.state, hero, call)}".strip()


def _token_hint(view: View[State]) -> str:
    unsure = "" if view.content[DICE]["D8"].confirmed else " (its faces are unconfirmed)"
    return f"Adds the D8{unsure}. The party has {view.state.tokens}."


def _token_field(view: View[State], hero: Hero) -> list[Field]:
    if tokens.no_token(box_of(view.content), view.state, hero):
        return []
    return [Toggle("hero_token", "Spend a Hero token", hint=_token_hint(view))]


def _turn(view: View[State], hero: Hero, *, urgent: bool) -> Iterator[Offer]:
    acted = "action" in hero.spent
    if not acted:
        yield from _actions(view, hero, urgent=urgent)
        yield from _escapes(view, hero, primary=urgent and bool(box_of(view.content).barred(hero, "attack")))
    yield from _cards(view, hero, primary=acted and urgent)
    for held in box_of(view.content).spare_weapons(hero) if acted else ():
        args = {"hero": hero.id, "weapon": held.name}
        yield Offer(equipment.wield, f"Take up {held.name}", args, icon="swap", detail="Ends the turn")
    yield Offer(
        turns.end_turn,
        "End turn",
        {"who": hero.id},
        icon="next",
        primary=acted and urgent,
        group="" if acted else _OTHER,
        detail="" if acted else f"{hero.name} takes no action this round",
        confirm=not acted or view.gm,
    )


def _target(view: View[State], hero: Hero, foes: list[Foe], usual: Foe | None) -> Pick:
    if not view.state.mat.on:
        return Pick("foe", "Target", list(map(_plain_options(view).__getitem__, foes)), usual)
    return Pick("foe", "Target", list(map(_ranged_options(view, hero).__getitem__, foes)), usual)


@shared
def _plain_options(view: View[State]) -> dict[Foe, Option]:
    box = box_of(view.content)
    return {
        foe: Option(foe, view.name(foe), f"Difficulty {npc_difficulty(box, foe).total}" * view.knows(foe))
        for foe in _enemies(view)[0]
    }


@shared
def _ranged_options(view: View[State], hero: Hero) -> dict[Foe, Option]:
    return {
        foe: Option(
            foe, plain.label, plain.detail + " · " * bool(plain.detail) + range_words(view.state, hero, foe)
        )
        for foe, plain in _plain_options(view).items()
    }


@shared
def _enemies(view: View[State]) -> tuple[list[Foe], Foe | None, list[Foe]]:
    """Those in sight, the toughest that is known, and those with a weakness still to detect."""
    state, box = view.state, box_of(view.content)
    foes = view.visible(state.enemies())
    toughest = max(filter(view.knows, foes), key=lambda foe: npc_difficulty(box, foe).total, default=None)
    secretive = [foe for foe in foes if not (foe.weakness_known and foe.lowered) or state.rules.detect_stacks]
    return foes, toughest, secretive


@shared
def _takers(view: View[State], item: str, hero_class: str) -> list[Hero]:
    """Who could be given this item by a hero of this class."""
    heroes = view.state.heroes.values()
    giver = next(each for each in heroes if each.hero_class == hero_class)
    return [
        each
        for each in heroes
        if equipment.may_receive(view.content, giver, each, item) and not find(item, each.equipment)
    ]


def _actions(view: View[State], hero: Hero, *, urgent: bool) -> Iterator[Offer]:
    state, box, own = view.state, box_of(view.content), {"hero": hero.id}
    foes, toughest, secretive = _enemies(view)
    token = _token_field(view, hero)
    allies = [each for each in state.present() if each is not hero]
    against: list[Field] = []
    if len(foes) > 1:
        hint = f"Leave it empty for the highest Difficulty. A lower one needs the {gm_name(view)}'s yes."
        against = [Pick("foe", "Against", foes, optional=True, more=True, hint=hint)]
    if foes and not box.barred(hero, "attack"):
        weapon = weapon_in_hand(box, hero)
        in_reach = next((foe for foe in foes if suits(state, hero, foe, weapon)), None)
        after_a_move = None
        if weapon and not in_reach and not view.gm:
            after_a_move = next((foe for foe in foes if spot_in_range(view, hero, foe, weapon)), None)
            if not (after_a_move or hero.spent):
                yield from _a_weapon_that_suits(view, hero, foes, urgent=urgent)
        fields = [_target(view, hero, foes, in_reach or after_a_move), *token]
        if weapon and weapon.reach != "both" and state.mat.on:
            hint = "Only if the weapon does not suit the range, and there is room."
            fields.append(
                Toggle("move_first", "Move into range first", not view.gm, hint=hint, more=not after_a_move)
            )
        # A room is often too small to back off in, and with no GM the shot would mostly be refused.
        cornered = bool(
            view.narrated and weapon and weapon.reach == "ranged" and not (in_reach or after_a_move)
        )
        if weapon:
            hint = f"Difficulty +1 and 1 damage. {RANGE_GUIDE}"
            fields.append(Toggle("improvised", "Without the weapon", cornered, hint=hint, more=not cornered))
        detail = f"Combat, with {weapon.name}" if weapon else "Combat, unarmed: difficulty +1"
        if in_reach and (far := range_words(state, hero, in_reach)):
            detail += f" · {far}"
        elif weapon and after_a_move:
            detail += f" · {'closes in' if weapon.reach == 'melee' else 'steps back'} first"
        elif weapon and cornered:
            detail = f"Unarmed: difficulty +1. {weapon.name} needs more than {MELEE_METRES} m, and you cannot step back"
        elif weapon and not in_reach:
            detail += (
                ". Nobody is at melee range: move closer first"
                if weapon.reach == "melee"
                else f". Too close to shoot: first move more than {MELEE_METRES} m away"
            ) + ", or the GM decides" * (not view.narrated)
        yield Offer(
            combat.attack, "Attack", own, fields, "sword" if weapon else "fist", urgent, detail=detail
        )
    if allies and not box.barred(hero, "support"):
        fields = [Pick("ally", "Friend", allies), *token, *against]
        yield Offer(
            combat.support, "Support", own, fields, "hand", detail="Empathy: +1 and a reroll for a friend"
        )
    if not box.barred(hero, "cover"):
        detail = "Survival: 1 less damage until your next turn"
        yield Offer(combat.take_cover, "Take Cover", own, [*token, *against], "shield", detail=detail)
    if secretive and not box.barred(hero, "detect"):
        fields = [_target(view, hero, secretive, toughest), *token]
        yield Offer(combat.detect, "Detect a Weakness", own, fields, "eye", detail="Perception")
    deed = Write(
        "deed", "What do you try?", hint="" if view.narrated else "The GM calls for a check if one is needed."
    )
    yield Offer(combat.improvise, "Try something else", own, [deed], "speech", group=_OTHER)


def _a_weapon_that_suits(view: View[State], hero: Hero, foes: list[Foe], *, urgent: bool) -> Iterator[Offer]:
    """S22: changing weapons is free, so a spare one comes before bare hands."""
    box = box_of(view.content)
    spares = (box.item(held.name) for held in box.spare_weapons(hero))
    suited = [card for card in spares if any(suits(view.state, hero, foe, card) for foe in foes)]
    if best := max(suited, key=lambda card: card.weapon_damage or 0, default=None):
        args, detail = (
            {"hero": hero.id, "weapon": best.name},
            "It suits this range, and changing takes no action",
        )
        yield Offer(equipment.wield, f"Take up {best.name}", args, [], "swap", urgent, detail=detail)


def _escapes(view: View[State], hero: Hero, *, primary: bool) -> Iterator[Offer]:
    for status, check in combat.escapes(view.content, hero).items():
        if view.state.fight.on or view.gm or status not in hero.struggled:
            args, token = {"hero": hero.id, "status": status}, _token_field(view, hero)
            yield Offer(
                combat.shake_off, f"Shake off {status}", args, token, "boot", primary, detail=check.words
            )


def _cards(view: View[State], hero: Hero, *, primary: bool) -> Iterator[Offer]:
    for held, card in powers.usable(box_of(view.content), view.state, view.content, hero):
        args = {"hero": hero.id, "card": held.name, **which_copy(held, [*hero.equipment, *hero.abilities])}
        fields = list(_aiming(view, hero, card))
        detail = "; ".join(each.words for each in card.at_will)
        detail = detail[0].upper() + detail[1:]
        icon: Icon = "potion" if card.part == "equipment" else "wand"
        yield Offer(
            powers.use, f"Use {held.name}", args, fields, icon, primary, detail=detail, confirm=not fields
        )


def _aiming(view: View[State], hero: Hero, card: Powers) -> Iterator[Field]:
    for key, label, verbs in (("ally", "On", powers.ON_A_HERO), ("foe", "Target", powers.ON_A_FOE)):
        aimed = (each.verb for each in card.at_will if each.verb in verbs)
        figures = [each for verb in aimed for each in powers.targets(view.state, view.content, hero, verb)]
        if figures:
            yield Pick(key, label, list(dict.fromkeys(figures)))


def item_offers(view: View[State], hero: Hero, held: Held) -> Iterator[Offer]:
    if not view.controls(hero):
        return
    state, args = view.state, {"hero": hero.id, "item": held.name, **which_copy(held, hero.equipment)}
    free = view.gm or not state.fight.on
    spare = box_of(view.content).item(held.name).weapon_damage is not None and held.name != hero.weapon
    if spare and (free or (has_turn(state, hero) and (not hero.spent or "action" in hero.spent))):
        yield Offer(equipment.wield, "Take up", {"hero": hero.id, "weapon": held.name}, icon="swap")
    if not view.gm and equipment.staked(state, hero, held):
        return
    takers = _takers(view, held.name, hero.hero_class)
    if takers and (free or state.rules.combat_trades != "never"):
        yield Offer(equipment.trade, "Give", args, [Pick("to", "To", takers)], "hand")
    yield Offer(equipment.discard, "Discard", args, icon="trash", detail=f"Lose {held.name}", confirm=True)


def _growth(view: View[State], hero: Hero) -> Iterator[Offer]:
    own, calm = {"hero": hero.id}, not view.state.fight.on
    backgrounds = creation.backgrounds_for(view.state.rules, view.content, hero.hero_class)
    if backgrounds and not hero.background:
        pick = Pick(
            "background", "Background", [Option(b.name, b.name, ", ".join(b.skills)) for b in backgrounds]
        )
        pick.hint = stand_in_hint(view.content, BACKGROUNDS, (each.name for each in backgrounds))
        yield Offer(creation.choose_background, "Choose a background", own, [pick], "book", calm)
    if hero.levels_to_spend and (abilities := creation.learnable(view.state.rules, view.content, hero)):
        options = [Option(card.name, f"{card.name}, level {n}", card.words(n)) for card, n in abilities]
        hint = stand_in_hint(view.content, ABILITIES, (card.name for card, _ in abilities))
        yield Offer(
            creation.learn, "Level up", own, [Pick("ability", "Ability", options, hint=hint)], "up", calm
        )


def _rulings(view: View[State], hero: Hero) -> Iterator[Offer]:
    own = {"hero": hero.id}
    if hero.out:
        yield Offer(turns.bring_back, "Bring back now", {"who": hero.id}, icon="person", group=Group.GM)
    else:
        yield Offer(
            harm.wound, "Deal Wounds", own, [Number("count", "Wounds", 1, 1, 9)], "skull", group=Group.GM
        )
        statuses: list[Option | str] = [
            *(Option(each.name, each.name, each.summary) for each in view.content[STATUSES]),
            "Exhausted",
        ]
        yield Offer(
            harm.give_status,
            "Give a Status",
            own,
            [Pick("status", "Status", statuses)],
            "trap",
            group=Group.GM,
        )
    if hero.wounds:
        count = Number("count", "Wounds", 1, 1, len(hero.wounds))
        yield Offer(harm.heal, "Heal", {"heroes": [hero.id]}, [count], "heart", group=Group.GM)
    if held := harm.held_statuses(hero):
        yield Offer(
            harm.remove_status,
            "Remove a Status",
            own,
            [Pick("status", "Status", held)],
            "heart",
            group=Group.GM,
        )
    move, label = (tokens.lift_curse, "Lift the Curse") if hero.cursed else (tokens.curse, "Curse")
    yield Offer(move, label, own, icon="ghost", group=Group.GM)
    decks = [Option(deck, deck.title()) for deck in ("ordinary", "legendary", "starting")]
    yield Offer(
        equipment.draw_equipment, "Draw equipment", own, [Pick("deck", "Deck", decks)], "bag", group=Group.GM
    )
    names = {each.name.casefold() for each in hero.equipment}
    if new := next(
        (card.name for card in view.content[EQUIPMENT] if card.name.casefold() not in names), None
    ):
        card = Browse("item", "Card", EQUIPMENT, new)
        yield Offer(equipment.give_equipment, "Give a chosen card", own, [card], "bag", group=Group.GM)
    yield Offer(creation.level_up, "Grant a level", {"heroes": [hero.id]}, icon="up", group=Group.GM)
