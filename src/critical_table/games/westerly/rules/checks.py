"""Doing things: checks that the Bartender calls for, rolls that players ask for, and helping (W12, W13, W15, W19)."""

from collections.abc import Sequence

from critical_table.games.westerly.characters.gold import steal_gold
from critical_table.games.westerly.kinds import Positive
from critical_table.games.westerly.rules.approach import (
    Approach,
    Names,
    read_approach,
    require_fresh,
    usual_gear,
)
from critical_table.games.westerly.rules.attempts import attempt
from critical_table.games.westerly.rules.combat import be_hit_of
from critical_table.games.westerly.rules.harm import harm
from critical_table.games.westerly.rules.knockouts import healed, restore
from critical_table.games.westerly.rules.leave import DOING, HELPING, may_roll
from critical_table.games.westerly.rules.readiness import require_awake, require_ready
from critical_table.games.westerly.rules.rolling import OUTCOMES, challenge
from critical_table.games.westerly.rules.traits import Amount, StatName, Words
from critical_table.games.westerly.state import Aid, Call, Ctx, Foe, Hero
from critical_table.kit import (
    GM,
    Actions,
    Calling,
    Claim,
    Figure,
    Name,
    Refused,
    Sum,
    call_for,
    conclude,
    gm_name,
    named,
    settle_checks,
)

MOVES = Actions()
USUAL_BE_HIT = 4
MOST_CALLS = 20


@MOVES.add("Call for a check")
def call_check(
    ctx: Ctx,
    what: Words = "",
    be_hit: int = USUAL_BE_HIT,
    difficulty: int = 0,
    stat: StatName | None = None,
    who: Sequence[Hero] = (),
    everyone: bool = False,
    damage: Amount = 0,
    secret: bool = False,
) -> None:
    """With nobody named, the first to try settles it. `stat` is a suggestion; a failure costs `damage`.

    The Bartender rolls a `secret` one for them.
    """
    state = ctx.state
    if len(state.calls) >= MOST_CALLS:
        raise Refused(f"{MOST_CALLS} checks are open already. Withdraw some first.")
    who = state.conscious() if everyone else who
    waiting = [hero.id for hero in who]
    call = Call(state.new_id("k"), what.strip() or "A check", be_hit, difficulty, stat, damage, waiting)
    call.secret = secret
    state.calls.append(call_for(ctx, call))
    template = "The {gm} calls on {who}: {what} ({against})."
    ctx.tell(
        template,
        gm=gm_name(ctx, ctx.game.gm_title),
        who=list(who) or "a volunteer",
        what=call.what,
        against=challenge(be_hit, difficulty),
        to=_audience(secret),
    )


def _roll_plainly(ctx: Ctx, call: Call, hero: Hero) -> None:
    approach = Approach(call.stat or hero.best_stat, gear=usual_gear(hero))
    approach.secret = call.secret
    attempt(ctx, hero, approach, challenge(call.be_hit, call.difficulty), approach.stat.title())


CALLING = Calling(call_check, _roll_plainly, OUTCOMES)


def _audience(secret: bool) -> Sequence[Figure] | None:
    return GM if secret else None


@MOVES.add("Withdraw a check")
def withdraw_check(ctx: Ctx, call: Name) -> None:
    chosen = _find_call(ctx, call)
    tell_withdrawn(ctx, chosen)
    conclude(ctx, chosen)


def tell_withdrawn(ctx: Ctx, call: Call) -> None:
    ctx.tell("No more rolls for: {what}.", what=call.what, tone="detail", to=_audience(call.secret))


def close(ctx: Ctx, call: Call, passed: bool | None) -> None:
    ctx.state.calls.remove(call)
    for hero in ctx.state.heroes.values():
        hero.aid = [aid for aid in hero.aid if aid.call != call.id]
    if call.passed + call.failed > 1:
        template = "{what}: {passed} of {rolled} manage it."
        ctx.tell(
            template,
            what=call.what,
            passed=call.passed,
            rolled=call.passed + call.failed,
            to=_audience(call.secret),
        )


def _find_call(ctx: Ctx, id_: str) -> Call:
    for call in ctx.state.known_calls(gm=ctx.by_gm):
        if id_.casefold() in (call.id, call.what.casefold()):
            return call
    fix = "Roll for it by yourself." if ctx.narrated else "Ask the Bartender, or roll for it by yourself."
    raise Refused(f"That check is no longer open. {fix}")


@MOVES.add("Roll for it", actor="hero", outcomes=OUTCOMES)
def check(
    ctx: Ctx,
    hero: Hero,
    call: str = "",
    what: Words = "",
    be_hit: int = USUAL_BE_HIT,
    difficulty: int = 0,
    stat: StatName | None = None,
    skill: str | None = None,
    habits: Names = (),
    hinder: Names = (),
    gear: Names = (),
    secret: bool = False,
) -> None:
    """Answers a `call`, at its numbers. Any other roll needs the Bartender's yes, and in a fight takes the turn.

    A `secret` roll is the Bartender's. It cannot be bribed, and uses up nothing.
    """
    if secret and not ctx.by_gm:
        raise Refused("Only the Bartender rolls in secret. Roll in the open, or ask for a secret check.")
    called = _find_call(ctx, call) if call else None
    if called:
        require_awake(hero)
        if not called.is_for(hero):
            raise Refused(f"{hero.name} has no roll to make for that check. Help someone who has.")
        what, be_hit, difficulty, stat = called.what, called.be_hit, called.difficulty, stat or called.stat
        secret = secret or called.secret
    else:
        require_ready(ctx, hero)
    approach = read_approach(ctx, hero, stat, skill, habits, hinder, gear)
    approach.secret, what = secret, what.strip()
    deed = ("roll for “{what}”" if what else "roll") + " against {against}"
    against = challenge(be_hit, difficulty)
    other_stat = called is not None and called.stat not in (None, approach.stat)
    needs_leave = not called or (other_stat and ctx.state.rules.vetting != "nothing")
    claim: Claim = "beyond" if against.total < 1 and not called else "stretch" if other_stat else "routine"
    if not may_roll(
        ctx, hero, deed, approach, DOING, needs_leave=needs_leave, claim=claim, what=what, against=against
    ):
        return
    if not (called or secret):
        ctx.state.fight.acted(hero)
    succeeded, sharing = attempt(ctx, hero, approach, against, approach.stat.title())
    template = "{hero} {hero:pulls/pull} it off" if succeeded else "{hero} {hero:fails/fail}"
    ctx.tell(
        template + (": {what}." if what else "."),
        hero=hero,
        what=what,
        tone="good" if succeeded else "bad",
        to=_audience(secret),
    )
    if called:
        _answer(ctx, called, succeeded, sharing)


def _answer(ctx: Ctx, call: Call, succeeded: bool, sharing: list[Hero]) -> None:
    call.passed += succeeded
    call.failed += not succeeded
    if call.damage and not succeeded:
        for hero in sharing:
            harm(ctx, hero, call.damage, hero.bonuses)
    call.waiting = [id_ for id_ in call.waiting if id_ != sharing[0].id]
    settle_checks(ctx)


@MOVES.add("Impose a habit as a penalty")
def impose_habit(ctx: Ctx, hero: Hero, habit: Name, on: bool = True) -> None:
    """It counts against the hero's next roll."""
    chosen = named(habit, hero.all_habits, "habit")
    hero.imposed = [name for name in hero.imposed if name != chosen.name]
    if not on:
        ctx.tell("{hero} {hero:masters/master} the urge: {habit}.", hero=hero, habit=chosen.name)
        return
    if ctx.state.rules.habit_penalties == "once":
        require_fresh(hero, chosen)
    hero.imposed.append(chosen.name)
    template = "A habit gets the better of {hero}: {habit}, {rank:+} on the next roll."
    ctx.tell(template, hero=hero, habit=chosen.name, rank=-chosen.rank, tone="bad")


@MOVES.add("Help an ally", actor="hero", outcomes=OUTCOMES)
def assist(
    ctx: Ctx,
    hero: Hero,
    ally: Hero,
    skill: str | None = None,
    task: str = "",
    be_hit: int = USUAL_BE_HIT,
    difficulty: int = 0,
    stat: StatName | None = None,
    habits: Names = (),
    hinder: Names = (),
    gear: Names = (),
) -> None:
    """`task` is the id of the open check or the foe that the ally will roll against; else give its `be_hit`."""
    require_ready(ctx, hero)
    require_awake(ally)
    if ally is hero:
        raise Refused("Helping is for somebody else's roll. Choose an ally.")
    approach = read_approach(ctx, hero, stat, skill, habits, hinder, gear)
    if approach.skill and approach.skill.kind != "help_others":
        raise Refused("Helping takes a Help Others skill. Pick one, or none to just get underfoot.")
    foe = ctx.state.foes.get(task)
    call, what = "", ""
    if foe and (ctx.by_gm or not foe.unseen):
        deed, against = "help {ally} against {foe}", be_hit_of(foe, difficulty)
    elif task:
        called = _find_call(ctx, task)
        foe, call, what, difficulty = None, called.id, called.what, 0
        deed, against = "help {ally} with “{what}”", challenge(called.be_hit, called.difficulty)
    else:
        deed, against = "help {ally} against Be Hit {be_hit}", challenge(be_hit, difficulty)
    if may_roll(
        ctx,
        hero,
        deed,
        approach,
        HELPING,
        difficulty=difficulty,
        needs_leave=not task,
        claim="routine" if task else "stretch",
        ally=ally,
        foe=foe,
        what=what,
        be_hit=be_hit,
    ):
        lend_a_hand(ctx, hero, ally, approach, against, foe, call)


def lend_a_hand(
    ctx: Ctx, hero: Hero, ally: Hero, approach: Approach, be_hit: Sum, foe: Foe | None = None, call: str = ""
) -> None:
    """W19 and W20. A helper aids one ally at a time."""
    for other in ctx.state.heroes.values():
        if other.aid:
            if other is not ally and any(aid.helper == hero.id and aid.rank for aid in other.aid):
                ctx.tell("{hero} {hero:stops/stop} helping {other}.", hero=hero, other=other, tone="detail")
            other.aid = [aid for aid in other.aid if aid.helper != hero.id]
    if ally.aid:
        template = "{ally} already {ally:has/have} a helper. A second spoils the help."
        ctx.note(template, ally=ally, tone="warning")
    skill = approach.skill
    if skill is None:
        ctx.note("Without a Help Others skill that fits, there is no bonus to lend.", tone="warning")
    if skill and attempt(ctx, hero, approach, be_hit, "helping", foe)[0]:
        ally.aid.append(Aid(hero.id, call, skill.name, skill.rank, be_hit.total))
        template = "{hero} {hero:lends/lend} {ally} {skill}: {rank:+} on the next roll" + (
            "." if call else " or defence."
        )
        ctx.tell(template, hero=hero, ally=ally, skill=skill.name, rank=skill.rank, tone="good")
    else:
        ally.aid.append(Aid(hero.id, call))
        ctx.tell("{hero} only {hero:gets/get} under {ally's} feet.", hero=hero, ally=ally, tone="bad")
    if len(ally.aid) > 1:
        ctx.tell("With everyone helping at once, {ally} {ally:gets/get} no bonus.", ally=ally, tone="bad")
    ctx.state.fight.acted(hero)


@MOVES.add("Rule that help does not apply")
def strike_help(ctx: Ctx, hero: Hero) -> None:
    hero.aid = []
    ctx.tell("{hero} {hero:is/are} left to manage alone.", hero=hero)


@MOVES.add("Heal", actor="hero", outcomes=OUTCOMES)
def heal(
    ctx: Ctx,
    hero: Hero,
    patient: Hero,
    skill: str | None = None,
    stat: StatName | None = None,
    difficulty: int = 0,
    habits: Names = (),
    hinder: Names = (),
    gear: Names = (),
) -> None:
    require_ready(ctx, hero)
    tend(ctx, hero, patient, read_approach(ctx, hero, stat, skill, habits, hinder, gear), difficulty)


def tend(ctx: Ctx, hero: Hero, patient: Hero, approach: Approach, difficulty: int = 0) -> None:
    """W30: the healthier the patient, the harder the roll."""
    rules, skill = ctx.state.rules, approach.skill
    if skill is None or skill.kind not in HELPING:
        raise Refused("Healing takes a Help Others or Cheat skill. Pick one, or use a potion.")
    if patient is hero and not rules.self_healing:
        raise Refused("By house rule nobody heals themselves. Choose another patient, or use a potion.")
    if healed(rules, patient, 1) == patient.fortitude:
        raise Refused(f"{patient.name} is at full Fortitude. Choose someone who is hurt.")
    if not may_roll(ctx, hero, "heal {patient}", approach, HELPING, difficulty=difficulty, patient=patient):
        return
    ctx.note("Success restores {rank} Fortitude.", rank=skill.rank)
    against = Sum(patient.fortitude, "patient's Fortitude").add("Difficulty", difficulty)
    if attempt(ctx, hero, approach, against, "healing")[0]:
        gained = restore(rules, patient, skill.rank)
        template = "{patient} {patient:is/are} patched up: Fortitude {gained:+}, now {left}."
        ctx.tell(template, patient=patient, gained=gained, left=patient.fortitude, tone="good")
    else:
        ctx.tell("{hero's} remedy does nothing for {patient}.", hero=hero, patient=patient, tone="bad")
    ctx.state.fight.acted(hero)


@MOVES.add("Pick a companion's pocket", actor="hero", outcomes=OUTCOMES)
def pickpocket(
    ctx: Ctx,
    hero: Hero,
    victim: Hero,
    gold: Positive = 1,
    skill: str | None = None,
    habits: Names = (),
    hinder: Names = (),
    gear: Names = (),
) -> None:
    """Our stand-in for the missing Gold chapter: Sneak against Smarts, with 1 Difficulty for each coin."""
    require_ready(ctx, hero)
    if victim is hero:
        raise Refused("That pocket is the thief's own. Choose a companion.")
    approach = read_approach(ctx, hero, "sneak", skill, habits, hinder, gear)
    deed = "pick {victim's} pocket for {gold} gold"
    if not may_roll(ctx, hero, deed, approach, DOING, needs_leave=True, victim=victim, gold=gold):
        return
    against = Sum(victim.boosted("smarts"), "victim's Smarts").add("coins", gold)
    if attempt(ctx, hero, approach, against, "light fingers")[0]:
        steal_gold(ctx, hero, victim, gold)
    else:
        ctx.tell("{hero} {hero:is/are} caught in {victim's} purse.", hero=hero, victim=victim, tone="bad")
    ctx.state.fight.acted(hero)
