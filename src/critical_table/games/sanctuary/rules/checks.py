"""Checks that the GM calls for (S4). Each hero's roll is their own move; the last one settles the call."""

from collections.abc import Sequence
from difflib import get_close_matches
from fractions import Fraction
from math import prod
from typing import Annotated, cast

from critical_table.games.sanctuary.characters.equipment import take_away, valuables
from critical_table.games.sanctuary.kinds import STATUSES
from critical_table.games.sanctuary.rules import numbers
from critical_table.games.sanctuary.rules.box import Box, box_of, hand_of
from critical_table.games.sanctuary.rules.entries import Difficulty, Small
from critical_table.games.sanctuary.rules.harm import afflict, hurt
from critical_table.games.sanctuary.rules.npcs import require_hostile
from critical_table.games.sanctuary.rules.phrases import CHECK, read
from critical_table.games.sanctuary.rules.rolling import make_check, require_present
from critical_table.games.sanctuary.rules.terms import (
    BENEFIT,
    LOSS,
    OUTCOMES,
    SKILLS,
    Attribute,
    Outcome,
    difficulty_words,
    skill_named,
)
from critical_table.games.sanctuary.rules.tokens import clues as gain_clues
from critical_table.games.sanctuary.rules.tokens import console
from critical_table.games.sanctuary.rules.turns import set_initiative, withdraw
from critical_table.games.sanctuary.state import Call, Ctx, Foe, Hero, Stakes, State
from critical_table.kit import (
    GM,
    Actions,
    BadInput,
    Calling,
    Name,
    Refused,
    Tone,
    call_for,
    find,
    gm_name,
    longest,
    roll_in_secret,
    settle_checks,
    unknown,
)

MOVES = Actions()
_MOST_CALLS = 12
_GROUP: dict[Outcome, tuple[str, Tone]] = {
    "critical_success": ("The group passes with a critical success: twice the benefit.", "critical"),
    "success": ("The group passes: one success is enough.", "good"),
    "failure": ("Nobody manages it: the group fails.", "bad"),
    "critical_failure": ("Nobody manages it, and there is an X: a critical failure for the group.", "bad"),
}


@MOVES.add("Call for a check")
def call_check(
    ctx: Ctx,
    skill: Name,
    difficulty: Difficulty | None = None,
    group: bool = False,
    heroes: Sequence[Hero] = (),
    attribute: Attribute | None = None,
    reason: Annotated[str, longest(200)] = "",
    wounds: Small = 0,
    status: str = "",
    clues: Small = 0,
    foe: Foe | None = None,
    secret: bool = False,
) -> None:
    """With no `heroes`, all in the scene roll. With no `difficulty` it is the `foe`'s, or the hardest NPC's.

    A failure costs `wounds` and `status`, and a success earns `clues`; a critical doubles the numbers. A `secret`
    one is rolled at once, and players learn only what it costs or earns.
    """
    state, story = ctx.state, ctx.state.story
    skill = skill_named(skill)
    prepared = story.awaiting is not None and story.succeeded is None and not state.fight.on
    call = Call(
        skill=skill,
        attribute=attribute or _attribute_of(skill),
        difficulty=difficulty,
        foe=foe.id if foe else "",
        group=group,
        purpose="prepared" if prepared else "story",
        reason=reason.strip(),
        stakes=Stakes(wounds, ctx.content[STATUSES][status].name if status.strip() else "", clues),
    )
    if secret:
        _roll_secretly(ctx, call, heroes or state.present())
    else:
        _open(ctx, call, heroes or state.present())


def _roll_secretly(ctx: Ctx, call: Call, heroes: Sequence[Hero]) -> None:
    _require_rollers(heroes)
    call.waiting = [hero.id for hero in heroes]
    rolled = cast(dict[str, Outcome], roll_in_secret(ctx, call, call.reason or call.skill))
    if call.group and rolled:
        outcome = group_outcome(ctx.state, list(rolled.values()))
        ctx.tell(_GROUP[outcome][0], to=GM, tone=_GROUP[outcome][1])
        _pay_out(ctx, call.stakes, outcome, heroes)
    else:
        for id_, outcome in rolled.items():
            _pay_out(ctx, call.stakes, outcome, [ctx.state.heroes[id_]])


def _roll_plainly(ctx: Ctx, call: Call, hero: Hero) -> None:
    box = box_of(ctx.content)
    difficulty, foe = numbers.called(box, ctx.state, call)
    make_check(ctx, box, hero, call.skill, difficulty, token=False, foe=foe, call=call)


CALLING = Calling(call_check, _roll_plainly, OUTCOMES)


def _require_rollers(heroes: Sequence[Hero]) -> None:
    if not heroes:
        raise Refused("No hero is in this scene to roll. Add one, or start the next scene.")
    for hero in heroes:
        require_present(hero)


def _attribute_of(skill: str) -> Attribute:
    if skill not in SKILLS:
        near = "".join(f' Or did you mean "{each}"?' for each in get_close_matches(skill, SKILLS, n=1))
        raise BadInput(
            f'"{skill}" is not one of the twelve skills. Choose its attribute to use it anyway.{near}'
        )
    return SKILLS[skill]


def _open(ctx: Ctx, call: Call, heroes: Sequence[Hero]) -> None:
    state, box = ctx.state, box_of(ctx.content)
    _require_rollers(heroes)
    if len(state.calls) >= _MOST_CALLS:
        raise Refused(f"{_MOST_CALLS} checks are open already. Have them rolled, or call one off.")
    call.id, call.waiting = state.new_id("c"), [hero.id for hero in heroes]
    state.calls.append(call_for(ctx, call))
    difficulty, foe = numbers.called(box, state, call)
    ctx.tell(
        "The {gm} asks {heroes} for {kind} check of {skill} ({attribute}){difficulty}. {reason}",
        gm=gm_name(ctx),
        heroes=heroes,
        kind="a group" if call.group else "an individual",
        skill=call.skill,
        attribute=call.attribute,
        difficulty=""
        if foe and (foe.veiled or foe.unseen)
        else f", difficulty {difficulty_words(difficulty.total)}",
        reason=call.reason,
    )
    if ctx.previewing:
        _note_chances(ctx, box, call, heroes)


def needed(box: Box, state: State, call: Call, hero: Hero) -> int:
    """What this hero's dice must show."""
    hand = hand_of(box, hero)
    difficulty = numbers.personal(hand, hero, numbers.called(box, state, call)[0])
    return difficulty.total - numbers.bonus(hand, hero, call.skill, call.attribute).total


def _note_chances(ctx: Ctx, box: Box, call: Call, heroes: Sequence[Hero]) -> None:
    needs = [needed(box, ctx.state, call, hero) for hero in heroes]
    helped = [numbers.percent(numbers.chance(box, need, True)) for need in needs]
    chances = [f"{hero.name} {chance}" for hero, chance in zip(heroes, helped, strict=True)]
    ctx.note("With a Hero token: {chances}.", chances=chances)
    if call.group:
        passes = 1 - prod((1 - numbers.chance(box, need) for need in needs), start=Fraction(1))
        ctx.note("With no token, the group passes {passes} of the time.", passes=numbers.percent(passes))


@MOVES.add("Talk an NPC out of the fight")
def parley(ctx: Ctx, foe: Foe, item: str = "", giver: Hero | None = None) -> None:
    """The group check on an NPC's card. The valuable `item` is given up however it goes."""
    require_hostile(foe)
    if not foe.card.parley:
        raise Refused("This NPC's card has no parley. Call for a check of your own instead.")
    text, gift = foe.card.parley, None
    if foe.card.parley_empty_handed:
        owned = [each for each in valuables(ctx.state, ctx.content) if not giver or each[0] == giver.id]
        gift = next((each for each in owned if item.strip().casefold() in ("", each[1].casefold())), None)
        if item.strip() and gift is None:
            raise unknown("valuable item in the party called", item, [name for _, name in owned])
        text = text if gift else foe.card.parley_empty_handed
    for check in read(text, CHECK)[:1]:
        call = Call(
            skill=check.subject,
            attribute=SKILLS.get(check.subject, "Communication"),
            difficulty=check.amount,
            foe=foe.id,
            group=True,
            purpose="parley",
            reason=f"A parley, with {gift[1]} as the price." if gift else "A parley.",
            gift=gift,
        )
        _open(ctx, call, ctx.state.present())


@MOVES.add("Roll a called check", actor="hero", outcomes=OUTCOMES)
def roll(ctx: Ctx, hero: Hero, hero_token: bool = False, check: str = "") -> None:
    """With no `check` id, the oldest that waits for this hero."""
    state, box = ctx.state, box_of(ctx.content)
    call = next((each for each in state.calls if hero.id in each.waiting and check in ("", each.id)), None)
    if call is None:
        fix = "Go on with the story." if ctx.narrated else "Only the GM calls for one: say what you try."
        raise Refused(f"No such check waits for this hero. {fix}")
    require_present(hero)
    difficulty, foe = numbers.called(box, state, call)
    outcome = make_check(ctx, box, hero, call.skill, difficulty, token=hero_token, foe=foe, call=call)
    call.waiting.remove(hero.id)
    call.results[hero.id] = outcome
    if not call.group:  # S9
        if hero.id in state.spotlight:
            state.spotlight.remove(hero.id)
        _pay_out(ctx, call.stakes, outcome, [hero])


@MOVES.add("Close a called check")
def close_check(ctx: Ctx, check: str = "", settle: bool = True) -> None:
    """Stop waiting: `settle` it on the rolls made so far, or else call it off."""
    calls = ctx.state.calls
    call = next((each for each in calls if check in ("", each.id)), None)
    if call is None:
        raise Refused("That check is not open. It may have been settled already.")
    call.waiting = []
    if not settle:
        call.results = {}
    ctx.tell("The {gm} closes the check of {skill}.", gm=gm_name(ctx), skill=call.skill, tone="detail")


def settle_calls(ctx: Ctx) -> None:
    """Nobody is waited for who cannot roll, and a parley lapses once its NPC has stopped fighting."""
    _drop_the_absent(ctx.state)
    settle_checks(ctx)


def _drop_the_absent(state: State) -> None:
    for call in state.calls:
        if call.purpose == "parley" and not (call.foe in state.foes and state.foes[call.foe].hostile):
            call.waiting, call.results = [], {}
        call.waiting = call.due(state)


def close(ctx: Ctx, call: Call, passed: bool | None) -> None:
    state = ctx.state
    if call.group and passed is not None:
        _conclude_group(ctx, call, call.rolled(state))
    if call.purpose == "initiative":
        set_initiative(ctx, "heroes" if passed else "npcs")
    state.calls = [each for each in state.calls if each is not call]
    if call.purpose == "parley" and passed is not None:
        _conclude_parley(ctx, call, passed)
    _drop_the_absent(state)


def _conclude_group(ctx: Ctx, call: Call, rolled: dict[str, Outcome]) -> None:
    heroes = [ctx.state.heroes[id_] for id_ in rolled]
    outcome = group_outcome(ctx.state, list(rolled.values()))
    template, tone = _GROUP[outcome]
    ctx.tell(template, tone=tone)
    if outcome == "critical_failure":
        console(ctx, [hero for hero in heroes if rolled[hero.id] == outcome])
    _pay_out(ctx, call.stakes, outcome, heroes)


def group_outcome(state: State, rolled: Sequence[Outcome]) -> Outcome:
    """S10."""
    criticals = rolled.count("critical_success")
    if criticals >= (1 if state.rules.group_critical == "any_hero" else len(rolled)):
        return "critical_success"
    if criticals or "success" in rolled:
        return "success"
    return "critical_failure" if "critical_failure" in rolled else "failure"


def _pay_out(ctx: Ctx, stakes: Stakes, outcome: Outcome, heroes: Sequence[Hero]) -> None:
    """S7 and S8."""
    box = box_of(ctx.content)
    if stakes.clues and BENEFIT[outcome]:
        gain_clues(ctx, stakes.clues * BENEFIT[outcome])
    for hero in heroes if LOSS[outcome] else ():
        if stakes.wounds and not hero.out:
            hurt(ctx, box, hero, stakes.wounds * LOSS[outcome])
        if stakes.status and not hero.out:
            afflict(ctx, box, hero, stakes.status)


def _conclude_parley(ctx: Ctx, call: Call, passed: bool) -> None:
    state = ctx.state
    if (
        call.gift
        and (giver := state.heroes.get(call.gift[0]))
        and (held := find(call.gift[1], giver.equipment))
    ):
        take_away(ctx, giver, held)
        ctx.tell("{hero} {hero:parts/part} with {item}.", hero=giver, item=held.name)
    if passed and (foe := state.foes.get(call.foe)):
        withdraw(ctx, foe, surrender=True)
