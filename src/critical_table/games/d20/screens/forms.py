"""The buttons on a fighter's card."""

from collections.abc import Iterable, Iterator, Sequence

from critical_table.engine.sharing import shared, without
from critical_table.games.d20.characters import creation
from critical_table.games.d20.kinds import ABILITIES, WEAPONS, Ability
from critical_table.games.d20.rules import checks, combat, sizing
from critical_table.games.d20.rules import harm as upkeep
from critical_table.games.d20.rules.abilities import ready_abilities, uses_left
from critical_table.games.d20.rules.rulings import CIRCUMSTANCES
from critical_table.games.d20.state import Fighter, Hero, State
from critical_table.kit import (
    Browse,
    Field,
    Group,
    Icon,
    Number,
    Offer,
    Option,
    Pick,
    Tick,
    View,
    Write,
    gm_name,
)

_OTHER = "Other moves"


def ruling_fields(view: View[State], *, toggles: bool = True) -> list[Field]:
    """D10: the four usual rulings as toggles, and any others in the table's own words."""
    usual = [Option(key, f"{name} {by:+}".replace("-", "−")) for key, (name, by) in CIRCUMSTANCES.items()]
    hint = "Separate several with commas."
    asked = "" if view.gm else f"Any ruling waits for the {gm_name(view)}'s yes."
    return [
        Tick("rulings", "Rulings", usual, hint=asked, more=not toggles),
        Write("helps", "What else helps? +2 each", hint=hint, more=True),
        Write("hurts", "What else hurts? −2 each", hint=hint, more=True),
    ]


def difficulty_field() -> Number:
    return Number("difficulty", "Difficulty", checks.ORDINARY, 1, 99, hint="6 is easy, 11 ordinary, 16 hard.")


def offers_for(view: View[State], who: Fighter) -> list[Offer]:
    if not view.controls(who):
        return []
    return [*_own_moves(view, who), *(_gm_calls(view, who) if view.gm else ())]


@shared
def _standing(view: View[State], heroes: bool) -> list[Fighter]:
    side: Iterable[Fighter] = (view.state.heroes if heroes else view.state.foes).values()
    return [each for each in view.visible(side) if each.standing]


@shared
def _helpless(view: View[State]) -> list[Hero]:
    return [hero for hero in view.state.heroes.values() if hero.helpless]


@shared
def _patients(view: View[State], heroes: bool) -> list[Fighter]:
    """The worst hurt first."""
    side: Iterable[Fighter] = (view.state.heroes if heroes else view.state.foes).values()
    return sorted(filter(combat.can_be_healed, side), key=lambda each: each.health / each.max_health)


def _own_moves(view: View[State], who: Fighter) -> Iterator[Offer]:
    state, me = view.state, {"who": who.id}
    fight = state.fight
    if isinstance(who, Hero) and who.dead:
        warning = f"{view.name(who)} is gone for good. If the story may bring them back, wait."
        leads = not state.story.adventure
        yield Offer(
            creation.replace_hero,
            "Bring in a successor",
            me,
            (),
            "person",
            leads,
            detail=warning,
            confirm=True,
        )
    if who.away:
        yield Offer(combat.rejoin, "Come back", me, icon="swap")
    if not who.standing:
        return
    if state.trial and who.id in state.trial.due(state):
        label, fields = f"Roll: {state.trial.what}", ruling_fields(view, toggles=False)
        yield Offer(
            checks.roll_check, label, me, fields, icon="dice", primary=True, submit="Roll", called=True
        )
    may_act = not fight.on or view.gm or fight.current == who.id
    if may_act:
        yield from _turn(view, who)
    if isinstance(who, Hero) and (foes := _standing(view, False)):
        fields = [Pick("target", "Creature", foes)]
        looked = (who.id in foe.sized_by for foe in state.foes.values() if foe.standing)
        leads = who.id in view.own and not (fight.on or state.trial or any(looked))
        yield Offer(sizing.size_up, "Size up", me, fields, "eye", leads, detail="Takes no turn.")
    if fight.on and may_act:
        lost = f"{view.name(who)} takes no more turns in this fight."
        yield Offer(combat.surrender, "Surrender", me, icon="flag", group=_OTHER, detail=lost, confirm=True)


def _turn(view: View[State], who: Fighter) -> Iterator[Offer]:
    state, me = view.state, {"who": who.id}
    due = state.fight.current == who.id
    leads = due and isinstance(who, Hero)
    if due and not leads:
        yield Offer("bot_turn", "Let it act", icon="paw", primary=True, detail="It acts by its own nature.")
    group = "" if due or not state.fight.on else "Act out of turn"
    ready = ready_abilities(view.content, who)
    if state.fight.on:
        yield from _attacks(view, who, [each for each in ready if each.effect == "damage"], leads, group)
        for friend in _helpless(view) if isinstance(who, Hero) else ():
            label, args = f"Drag {view.name(friend)} clear", {**me, "friend": friend.id}
            yield Offer(combat.drag_clear, label, args, icon="hand", primary=leads, group=group)
    for ability in ready:
        args, detail = {**me, "ability": ability.name}, _detail(who, ability)
        if ability.effect == "heal":
            if hurt := _patients(view, isinstance(who, Hero)):
                if ability.personal:
                    hurt = sorted(hurt, key=lambda each: each.id != who.id)
                fields = [Pick("target", "Heal", hurt)]
                under = group or (_OTHER if ability.personal and hurt[0].id != who.id else "")
                yield Offer(
                    combat.use_ability, ability.name, args, fields, "heart", group=under, detail=detail
                )
        elif ability.effect != "damage" and state.fight.on:
            icon: Icon = "shield" if ability.effect == "shield" else "fist"
            yield Offer(combat.use_ability, ability.name, args, icon=icon, group=group, detail=detail)
    idea = [Write("what", "What do you try?", "A bold idea"), difficulty_field(), *ruling_fields(view)]
    other = _OTHER if state.fight.on else ""
    yield Offer(checks.improvise, "Try something", me, idea, "dice", group=other, detail="A stand-in check.")
    if state.fight.on:
        yield Offer(combat.flee, "Flee", me, ruling_fields(view, toggles=False), "boot", group=_OTHER)
        yield Offer(combat.wait, "Pass", me, icon="hourglass", group=_OTHER)


def _attacks(
    view: View[State], who: Fighter, damaging: Sequence[Ability], leads: bool, group: str
) -> Iterator[Offer]:
    targets = _standing(view, not isinstance(who, Hero))
    if (last := view.state.figure(who.target)) and last in targets:
        targets = [last, *without(targets, last)]
    if not isinstance(who, Hero):
        targets = [*targets, *_helpless(view)]
    if not targets:
        return
    fields = [Pick("target", "Target", targets), *ruling_fields(view)]
    weapon, dice = who.arms
    ways = [("Attack", "", f"{weapon.capitalize()}, {dice} damage")]
    ways += [(each.name, each.name, _detail(who, each)) for each in damaging]
    for index, (label, ability, detail) in enumerate(ways):
        args = {"who": who.id, "ability": ability} if ability else {"who": who.id}
        icon: Icon = "flame" if ability else "sword"
        yield Offer(
            combat.attack, label, args, fields, icon, leads and index < 2, group, detail, submit="Roll"
        )


def _detail(who: Fighter, ability: Ability) -> str:
    left = uses_left(who, ability)
    return ability.does(who.level) + ("" if left is None else f" ({left} left)")


def _gm_calls(view: View[State], who: Fighter) -> Iterator[Offer]:
    one, listed = {"who": who.id}, {"who": [who.id]}
    if not who.health:
        yield Offer(upkeep.revive, "Revive", listed, icon="star", group=Group.GM)
    if who.dead:
        return
    harm = [Write("damage", "Damage", "d6", hint="Dice or a number."), Write("what", "From", "The blow")]
    yield Offer(upkeep.harm, "Deal damage", listed, harm, "trap", group=Group.GM)
    if who.health < who.max_health:
        amount = [Write("amount", "Health", "d6", hint="Dice or a number.")]
        yield Offer(upkeep.heal, "Heal", listed, amount, "heart", group=Group.GM)
    weapons = [Option(each.name, each.name, each.summary) for each in view.content[WEAPONS]]
    choice = [Pick("weapon", "Weapon", [*weapons, Option("", "None")])]
    yield Offer(upkeep.arm, "Change weapon", one, choice, "sword", group=Group.GM)
    lesson = [Browse("ability", "Ability", ABILITIES, view.content[ABILITIES].all[0].name)]
    yield Offer(upkeep.teach, "Teach an ability", one, lesson, "book", group=Group.GM)
    if isinstance(who, Hero):
        yield Offer(upkeep.level_up, "Gain a level", listed, icon="up", group=Group.GM)
