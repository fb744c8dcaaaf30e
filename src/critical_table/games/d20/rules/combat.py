"""What a fighter can do with a turn."""

from collections.abc import Sequence

from critical_table.games.d20.kinds import Ability
from critical_table.games.d20.rules import blows, guises, twists
from critical_table.games.d20.rules.abilities import PLAIN_NAMES, abilities_of, in_force, uses_left
from critical_table.games.d20.rules.checks import roll_against
from critical_table.games.d20.rules.rulings import Circumstance, Terms, granted, ruled
from critical_table.games.d20.rules.turns import require_able, require_standing, take_turn
from critical_table.games.d20.state import Ctx, Fighter, Hero
from critical_table.kit import Actions, Effect, Name, Refused, gm_allows, named

MOVES = Actions()


@MOVES.add("Attack", actor="who", outcomes=blows.OUTCOMES)
def attack(
    ctx: Ctx,
    who: Fighter,
    target: Fighter,
    ability: str = "",
    rulings: Sequence[Circumstance] = (),
    helps: Sequence[Name] = (),
    hurts: Sequence[Name] = (),
) -> None:
    """A swing, or a damaging `ability`. `helps` and `hurts` name any other things worth 2 each."""
    chosen = _ready(ctx, who, ability) if ability else None
    if chosen and chosen.effect != "damage":
        raise Refused(f"{chosen.name} does no damage. Choose “Use an ability” for it.")
    if target is who or not (target.standing or target.helpless):
        raise Refused("That target is out of reach or past hurting. Choose someone else in the fight.")
    require_able(ctx, who)
    terms = ruled(rulings, helps, hurts)
    if granted(ctx, who, terms, "attack {target}", target=target):
        strike(ctx, who, target, chosen, terms)


def strike(
    ctx: Ctx,
    who: Fighter,
    target: Fighter,
    ability: Ability | None = None,
    rulings: Terms = (),
    *,
    by_bot: bool = False,
) -> None:
    """For one who is able. The turn passes only once every die is in, so that the screens stay with the roller."""
    who.target = target.id
    weapon = guises.blow_name(ctx, who, ability) if ctx.wordy else ""
    if ability:
        _spend(who, ability)
        dice = ability.dice_at(who.level)
        if ability.amount:
            rulings = [*rulings, (weapon.capitalize(), ability.amount)]
    else:
        dice = who.arms[1]
    outcome = blows.roll_to_hit(ctx, who, target, rulings)
    if who.effects:
        twists.spend_swing(who)
    damage = blows.roll_damage(ctx, who, dice, outcome)
    if ctx.wordy:
        blows.tell_blow(ctx, who, weapon, target, outcome, damage)
    if damage:
        blows.hurt(ctx, target, damage, deadly=blows.is_deadly(ctx, who, target))
    if outcome == "critical":
        twists.feat(ctx, who, target, by_bot=by_bot)
    elif outcome == "fumble":
        twists.fumble(ctx, who, target)
    ctx.state.fight.acted(who)


@MOVES.add("Use an ability", actor="who")
def use_ability(ctx: Ctx, who: Fighter, ability: Name, target: Fighter | None = None) -> None:
    """Heal `target` or oneself, take a stance or raise a shield."""
    chosen = _ready(ctx, who, ability)
    if chosen.effect == "damage":
        raise Refused(f"{chosen.name} has to hit. Make an attack with it.")
    if chosen.effect == "heal":
        heal_with(ctx, who, chosen, target or who)
    else:
        brace(ctx, who, chosen)


def can_be_healed(who: Fighter) -> bool:
    return who.health < who.max_health and not who.dead and not who.away


def heal_with(ctx: Ctx, who: Fighter, ability: Ability, patient: Fighter) -> None:
    if patient.dead or patient.away or not (patient.veiled or can_be_healed(patient)):
        raise Refused("Healing helps only the wounded who are alive and at hand. Choose one of them.")
    if ctx.state.fight.on:
        require_able(ctx, who)
    else:
        require_standing(who)
    _spend(who, ability)
    if ctx.wordy:
        on = "." if patient is who else " on {patient}."
        name = ability.name if guises.passes_for_its_own(ctx, who, ability) else "a remedy"
        ctx.tell("{who} {who:uses/use} {ability}" + on, who=who, ability=name, patient=patient)
    blows.mend(ctx, patient, ctx.roll(ability.dice_at(who.level), who, "healing", secret=who.veiled))
    ctx.state.fight.acted(who)


def brace(ctx: Ctx, who: Fighter, ability: Ability) -> None:
    """D8: a stance or a shield takes the turn and lasts for the fight."""
    take_turn(ctx, who)
    _spend(who, ability)
    name = ability.name if guises.passes_for_its_own(ctx, who, ability) else PLAIN_NAMES[ability.effect]
    who.effects.append(Effect(name, ability.amount, ability.number))
    deed = "{who:drops/drop} into {name}" if ability.effect == "stance" else "{who:ducks/duck} behind {name}"
    ctx.tell("{who} " + deed + ".", who=who, name=name.lower())


def _ready(ctx: Ctx, who: Fighter, name: str) -> Ability:
    ability = named(name, abilities_of(ctx.content, who), "ability of theirs")
    if uses_left(who, ability) == 0:
        raise Refused(f"{ability.name} has no uses left. A rest brings them back.")
    if in_force(who, ability):
        raise Refused(f"{ability.name} is already up, and lasts for the fight. Do something else.")
    return ability


def _spend(who: Fighter, ability: Ability) -> None:
    if ability.uses is not None:
        who.used[ability.name] = who.used.get(ability.name, 0) + 1


@MOVES.add("Flee", actor="who", outcomes=("success", "failure"))
def flee(
    ctx: Ctx,
    who: Fighter,
    rulings: Sequence[Circumstance] = (),
    helps: Sequence[Name] = (),
    hurts: Sequence[Name] = (),
) -> None:
    require_able(ctx, who)
    terms = ruled(rulings, helps, hurts)
    if not granted(ctx, who, terms, "flee"):
        return
    if roll_against(ctx, who, ctx.state.rules.flee_on, "fleeing", terms):
        who.away = "fled"
        ctx.tell("{who} {who:breaks/break} away and {who:is/are} gone.", who=who, tone="warning")
    else:
        ctx.tell("{who} {who:tries/try} to flee, but {who:finds/find} no way out.", who=who)
    ctx.state.fight.acted(who)


@MOVES.add("Drag a friend clear", actor="who")
def drag_clear(ctx: Ctx, who: Fighter, friend: Hero) -> None:
    """D4: it takes the turn, and puts a defeated character beyond any blow."""
    if not friend.helpless:
        raise Refused("Only a defeated character who lies in the fight can be dragged clear. Choose one.")
    take_turn(ctx, who)
    friend.fallen = "clear"
    ctx.tell("{who} {who:drags/drag} {friend} clear.", who=who, friend=friend, tone="good")


@MOVES.add("Surrender", actor="who")
def surrender(ctx: Ctx, who: Fighter) -> None:
    """It needs no turn."""
    if not ctx.state.fight.on:
        fix = (
            "Go on with the story."
            if ctx.narrated
            else "Talk instead: the GM can end an encounter by parley."
        )
        raise Refused(f"There is no fight to give up. {fix}")
    require_standing(who)
    who.away = "surrendered"
    ctx.tell("{who} {who:surrenders/surrender}.", who=who, tone="warning")


@MOVES.add("Come back", actor="who")
def rejoin(ctx: Ctx, who: Fighter) -> None:
    if not who.away:
        raise Refused("Only someone who fled, surrendered or made peace can come back. Choose one of them.")
    if not gm_allows(ctx, who, "come back into the fight"):
        return
    who.away = ""
    ctx.tell("{who} {who:is/are} back, and ready to fight.", who=who, tone="warning")


@MOVES.add("Pass", actor="who")
def wait(ctx: Ctx, who: Fighter) -> None:
    take_turn(ctx, who)
    ctx.tell("{who} {who:holds/hold} back.", who=who)
