"""Issuing a challenge, and what follows from it (P9 to P11, P15 to P19)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated

from critical_table.games.personae.rules import checks, criticals, encounters, guises, leave
from critical_table.games.personae.rules.contest import contest, judge, tell_comparison
from critical_table.games.personae.rules.hands import CLEAR, COSTLY, FAILURE, OUTCOMES, dice_compared
from critical_table.games.personae.rules.harm import injure, tally
from critical_table.games.personae.rules.magic import require_reach, take_hold
from critical_table.games.personae.rules.sides import Side, answering, check_traits_named, issuing
from critical_table.games.personae.rules.traits import (
    PASSIVE_ANSWERS,
    Attribute,
    ChallengeType,
    Label,
    Preterna,
    Skill,
)
from critical_table.games.personae.rules.turns import Deed, begin_action, can_act, end_action, require_active
from critical_table.games.personae.rules.wording import counted
from critical_table.games.personae.state import Call, Ctx, Hero, Identity
from critical_table.kit import (
    Actions,
    Calling,
    Claim,
    Count,
    Name,
    Refused,
    Strike,
    Sum,
    between,
    conclude,
    gm_name,
    named,
    require_turn,
)

MOVES = Actions()
_USUAL_DIFFICULTY = 2
Spent = Annotated[int, between(0, 100)]

_ISSUED = {
    "interaction": "{who} {who:tries/try} {skill} on {targets}.",
    "power": "{who} {who:bears/bear} down on {targets} with {skill}.",
    "attack": "{who} {who:goes/go} for {targets} with {skill}.",
}
_RESULTS = {
    ("interaction", CLEAR): "Clear success: {who} {who:gets/get} the better of {target}.",
    (
        "interaction",
        COSTLY,
    ): "Success with a cost: {who} {who:gets/get} there, but {target} {target:looks/look} back.",
    ("interaction", FAILURE): "Failure: {target} {target:gives/give} nothing away.",
    ("power", CLEAR): "Clear success: {target} {target:buckles/buckle}.",
    (
        "power",
        COSTLY,
    ): "Success with a cost: {target} {target:buckles/buckle}, but it takes something from {who}.",
    ("power", FAILURE): "Failure: {target} {target:stands/stand} firm.",
    ("attack", CLEAR): "Clear success: {who's} attack catches {target} clean.",
    ("attack", COSTLY): "Success with a cost: {who} and {target} trade blows.",
    ("attack", FAILURE): "Failure: {target} {target:turns/turn} it aside.",
}
_UNOPPOSED = {
    CLEAR: "Clear success: {who} {who:pulls/pull} it off.",
    COSTLY: "Success with a cost: {who} only just {who:manages/manage} it.",
    FAILURE: "Failure: it is beyond {who} this time.",
}


@dataclass(frozen=True, slots=True)
class Terms:
    """What was agreed for one challenge: the keys of `challenge`, and whether a success `harms`."""

    using: Sequence[str] = ()
    attribute: Attribute | None = None
    answer: str = ""
    harms: bool = True
    dice: int = 0
    bonus: int = 0
    vs_bonus: int = 0
    automatic: bool = False
    boost: int = 0
    extra_hits: int = 0
    difficulty: int = 0
    goal: str = ""


_PLAIN = Terms()


@MOVES.add("Issue a challenge", actor="who", outcomes=OUTCOMES)
def challenge(
    ctx: Ctx,
    who: Identity,
    skill: Label = "",
    target: Identity | None = None,
    also: Sequence[Identity] = (),
    kind: ChallengeType | None = None,
    preterna: Label = "",
    difficulty: Count = 2,
    goal: Deed = "",
    using: Sequence[Name] = (),
    helpers: Sequence[Identity] = (),
    attribute: Attribute | None = None,
    answer: Label = "",
    harm: bool = False,
    dice: int = 0,
    bonus: int = 0,
    vs_bonus: int = 0,
    automatic: bool = False,
    boost: Spent = 0,
    extra_hits: Spent = 0,
    call: int = 0,
) -> None:
    """With no `target` it is unopposed, at `difficulty`. `automatic`, `boost` and `extra_hits` spend criticals.

    `using` names enhancements and expertise; `call` is the number of a challenge that the chorus asked for.
    A player's challenge waits for the chorus's yes if it claims anything that the rules leave to them.
    """
    asked = checks.asked_of(ctx, who, call) if call else None
    if asked:
        target, also, kind, difficulty = ctx.state.figure(asked.against), (), asked.kind, asked.difficulty
        skill, goal = skill or who.skill_or_unskilled(asked.skill).name, goal or asked.goal
    targets = list(dict.fromkeys(filter(None, (target, *also)))) if also else [target] if target else []
    power = named(preterna, who.preternae, "preterna") if preterna else None
    if power:
        require_reach(power, len(targets))
        used = who.skill_or_unskilled(power.skill)
        kind = "attack" if power.effect == "hits" else kind or "power"
    elif skill:
        used = who.skill(skill)
        kind = kind or used.kind
    else:
        raise Refused("A challenge needs a skill or a preterna. Choose one, or Unskilled.")
    _check(ctx, who, targets, helpers)
    harms = kind == "attack" or (bool(targets) and all(each.inert for each in targets))
    if not ctx.by_gm:
        if answer:
            raise Refused(
                "The answerer's skill is not the issuer's to pick. Leave it out, or ask the chorus."
            )
        check_traits_named(who, using, used.name)
        criticals.require(ctx.state, who, boost + extra_hits + automatic)
        numbers = {"extra dice": dice, "a modifier of": bonus, "the answer's modifier at": vs_bonus}
        claims = [
            *_terms_claimed(who, used, power, targets, kind, difficulty, asked),
            *leave.called_on(who, using),
            *(f"{what} {n:+}".replace("-", "−") for what, n in numbers.items() if n),
            *(f"{each.name} assisting" for each in helpers),
            *(
                [f"{attribute.title()} added in place of {used.attribute.title()}"]
                if attribute and attribute != used.attribute
                else ()
            ),
            *(["hits on a success"] if harm and not harms else ()),
            *([f"+{boost * ctx.state.rules.critical_bonus} bought with criticals"] if boost else ()),
            *([f"{counted(extra_hits, 'more hit')} bought with criticals"] if extra_hits else ()),
        ]
        # With no chorus: criticals pay for themselves, and so does a difficulty of one's own that is not easy.
        paid_for = (
            bool(boost) + bool(extra_hits) + (not (asked or targets) and difficulty >= _USUAL_DIFFICULTY)
        )
        too_much = max(dice, 0) + max(bonus, 0) - min(vs_bonus, 0) > 1 or len(claims) - paid_for > 2
        claim: Claim = "beyond" if too_much else "stretch" if len(claims) > paid_for else "routine"
        if not leave.granted(
            ctx, who, _deed(power.name if power else used.name, targets, goal), claims, claim
        ):
            return
    if asked:
        ctx.state.calls.remove(asked)
    _begin(ctx, who, targets, kind, helpers)
    terms = Terms(
        using,
        attribute,
        answer,
        harms or harm,
        dice,
        bonus,
        vs_bonus,
        automatic,
        boost,
        extra_hits,
        difficulty,
        goal,
    )
    beaten = issue(ctx, who, used, power, targets, kind, terms)
    if asked:
        asked.met = beaten
        conclude(ctx, asked)
    tally(ctx, who)
    end_action(ctx, who)


def attack(
    ctx: Ctx, who: Identity, used: Skill, power: Preterna | None, target: Identity, using: Sequence[str]
) -> None:
    """`challenge`, for a bot whose turn it is and who claims nothing."""
    begin_action(ctx, who)
    issue(ctx, who, used, power, [target], "attack", Terms(using) if using else _PLAIN)
    tally(ctx, who)
    end_action(ctx, who)


def issue(
    ctx: Ctx,
    who: Identity,
    used: Skill,
    power: Preterna | None,
    targets: Sequence[Identity],
    kind: ChallengeType,
    terms: Terms,
) -> bool:
    """Roll a challenge that has been allowed, and apply it. Returns whether it succeeded against anyone."""
    if ctx.wordy:
        name = guises.power(ctx, who, power.name) if power else guises.skill(ctx, who, used).name
        _announce(ctx, who, name, targets, kind, terms.goal)
    issuer = issuing(ctx, who, used, terms.attribute, terms.using, terms.dice, harms=terms.harms)
    if terms.bonus:
        issuer.bonus = issuer.bonus.plus("circumstances", terms.bonus)
    issuer.hits = issuer.hits + (power.level if power else who.ordinary_hits or 1) if terms.harms else 0
    if terms.boost or terms.extra_hits:
        _spend_by_agreement(ctx, who, issuer, terms.boost, terms.extra_hits)
    passive = "Steel" if power and power.harmful else PASSIVE_ANSWERS[kind]
    answers = []
    for each in targets:
        answers.append(answering(ctx, each, _answer(each, terms.answer, passive), attacked=kind == "attack"))
    answers = answers or [_chorus(ctx, guises.skill(ctx, who, used), terms.difficulty)]
    for side in answers if terms.vs_bonus else ():
        side.bonus = side.bonus.plus("circumstances", terms.vs_bonus)
    if ctx.previewing and issuer.hits and targets:
        ctx.note("A success inflicts {n:hit/hits}.", n=issuer.hits)

    results = contest(ctx, issuer, answers, automatic=terms.automatic, unopposed=not targets)
    beaten = []
    for place, side in enumerate(answers):
        _conclude(ctx, who, issuer, side, kind, results[place])
        if results[place] != FAILURE:
            beaten.append(side)
    if power and beaten:
        take_hold(ctx, who, power, [side.who for side in beaten if side.who])
    if issuer.follow_ups and beaten:
        _follow_up(ctx, who, issuer, beaten[0], kind)
    return bool(beaten)


def _roll_plainly(ctx: Ctx, call: Call, who: Hero) -> None:
    used, target = who.skill_or_unskilled(call.skill), ctx.state.figure(call.against)
    if not can_act(who) or target is who:
        ctx.outcome(FAILURE)
        return
    attack = call.kind == "attack"
    issuer = issuing(ctx, who, used, None, (), 0, harms=attack or bool(target and target.inert))
    answer = _chorus(ctx, used, call.difficulty)
    if target:
        answer = answering(ctx, target, _answer(target, "", PASSIVE_ANSWERS[call.kind]), attacked=attack)
    contest(ctx, issuer, [answer], unopposed=not target)


CALLING = Calling(checks.call_challenge, _roll_plainly, OUTCOMES)


def _deed(skill: str, targets: Sequence[Identity], goal: str) -> str:
    against = f" against {', '.join(each.name for each in targets)}" if targets else ""
    return f"roll {skill}{against}" + (f" (“{goal}”)" if goal else "")


def _terms_claimed(
    who: Identity,
    used: Skill,
    power: Preterna | None,
    targets: Sequence[Identity],
    kind: ChallengeType,
    difficulty: int,
    asked: Call | None,
) -> Iterator[str]:
    """P16, P17: the difficulty, which skill suits which challenge, and how many it reaches."""
    if asked:
        if power or used != who.skill_or_unskilled(asked.skill):
            yield f"that in place of {asked.skill}"
        return
    if not targets:
        yield f"the difficulty at {checks.DIFFICULTIES.get(difficulty, '').lower()} +{difficulty}".replace(
            "  ", " "
        )
    usual = ("attack" if power.effect == "hits" else "power") if power else used.kind
    if kind != usual or (kind == "attack" and not power and used.name == "Defend"):
        yield f"that as {'a' if kind == 'power' else 'an'} {kind} challenge"
    if len(targets) > 1 and not power:
        yield f"{len(targets)} opponents at once"


def _check(ctx: Ctx, who: Identity, targets: Sequence[Identity], helpers: Sequence[Identity]) -> None:
    require_active(who)
    require_turn(ctx, who)
    for target in targets:
        if target is who or target.status in ("negated", "withdrawn"):
            raise Refused("An opponent must be someone else who is still in the scene. Choose another.")
    if helpers and ctx.state.fight.on and not ctx.by_gm:
        raise Refused(
            "In a fight, assisting takes the assistant's own action. Ask them to Assist on their turn."
        )
    for helper in helpers:
        if helper is who or helper in targets or not can_act(helper):
            raise Refused("An assistant must be a third party who can act. Leave that one out.")


def _begin(
    ctx: Ctx, who: Identity, targets: Sequence[Identity], kind: str, helpers: Sequence[Identity]
) -> None:
    """An attack on the other side starts a fight, with the attacker first."""
    begin_action(ctx, who)
    for helper in helpers:
        if helper.id not in who.helpers:
            who.helpers.append(helper.id)
    if kind == "attack" and not ctx.state.fight.on:
        opposed = any(can_act(each) and isinstance(each, Hero) != isinstance(who, Hero) for each in targets)
        if opposed and can_act(who):
            encounters.escalate(ctx, who)


def _spend_by_agreement(ctx: Ctx, who: Identity, issuer: Side, boost: int, extra_hits: int) -> None:
    if extra_hits and not issuer.hits:
        raise Refused("Only a challenge that inflicts hits can inflict more. Keep that critical.")
    criticals.spend(ctx, who, boost + extra_hits)
    issuer.bonus = issuer.bonus.plus("criticals", boost * ctx.state.rules.critical_bonus)
    issuer.hits += extra_hits
    ctx.tell(
        "{who} {who:puts/put} {n:critical/criticals} behind it.",
        who=who,
        n=boost + extra_hits,
        tone="critical",
    )


def _answer(who: Identity, named_skill: str, passive: str) -> Skill:
    """An active defence is used when it is at least as good as the passive one."""
    if named_skill:
        return who.skill_or_unskilled(named_skill)
    skill = who.skill(passive)
    if who.guard:
        return max(who.skill_or_unskilled(who.guard), skill, key=lambda each: strength(who, each))
    return skill


def strength(who: Identity, skill: Skill) -> float:
    """About the total to expect from a skill."""
    return float(getattr(who, skill.attribute)) + 10 * skill.dice / (skill.dice + 1)


def _chorus(ctx: Ctx, skill: Skill, difficulty: int) -> Side:
    return Side(
        None,
        f"the {gm_name(ctx, 'chorus')}",
        Sum(skill.dice, skill.name).sub("unopposed", min(1, skill.dice - 1)),
        Sum(difficulty, "difficulty"),
    )


def _announce(ctx: Ctx, who: Identity, skill: str, targets: Sequence[Identity], kind: str, goal: str) -> None:
    told = _ISSUED[kind] if targets else "{who} {who:tries/try} {skill}, unopposed."
    if goal:
        told += " The goal: {goal}" + "." * goal[-1].isalnum()
    ctx.tell(told, who=who, skill=skill, targets=targets, goal=goal)
    if ctx.wordy and targets and kind == "attack":
        ctx.cue(Strike(who, targets))


def _conclude(ctx: Ctx, who: Identity, issuer: Side, answer: Side, kind: ChallengeType, result: str) -> None:
    target = answer.who
    if ctx.wordy:
        good = (result != FAILURE) == isinstance(who, Hero)
        told = _RESULTS[kind, result] if target else _UNOPPOSED[result]
        ctx.tell(
            told, who=who, target=target, tone="warning" if result == COSTLY else "good" if good else "bad"
        )
    if result == FAILURE:
        return
    returned = 1 if target is None else target.ordinary_hits if target.status == "active" else 0
    if target:
        injure(ctx, target, issuer.hits, who)
    if result == COSTLY:
        if kind == "attack":
            injure(ctx, who, returned, target)
        else:
            checks.owe(ctx, who, kind)


def _follow_up(ctx: Ctx, who: Identity, issuer: Side, answer: Side, kind: ChallengeType) -> None:
    """The dice below those already compared make the next challenge. A bought success has none."""
    target = answer.who
    for _ in range(issuer.follow_ups):
        used = dice_compared(issuer.hand, answer.hand, issuer.bonus.total - answer.bonus.total)
        if not (target and answer.rolled and issuer.hand[used:] and who.status == target.status == "active"):
            return
        issuer.hand, answer.hand = issuer.hand[used:], answer.hand[used:]
        result = judge(issuer, answer, FAILURE)
        if ctx.wordy:
            ctx.tell("{who} {who:follows/follow} up with the next-highest dice.", who=who)
            tell_comparison(ctx, issuer, answer)
        _conclude(ctx, who, issuer, answer, kind, result)
        tally(ctx, who)
        if result == FAILURE:
            return
