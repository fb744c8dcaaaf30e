"""One hero's skill check, from the bonus to the outcome. Every roll of the D12 at the table comes here."""

from collections.abc import Callable

from critical_table.games.sanctuary.rules import numbers
from critical_table.games.sanctuary.rules.box import Box, Hand, hand_of
from critical_table.games.sanctuary.rules.second_chances import offer_second_chances
from critical_table.games.sanctuary.rules.terms import SKILLS, Outcome
from critical_table.games.sanctuary.rules.throws import Throw, throw_dice
from critical_table.games.sanctuary.rules.tokens import console, spend_token
from critical_table.games.sanctuary.state import Call, Ctx, Foe, Hero
from critical_table.kit import Refused, Sum, Tone

_TOLD: dict[Outcome, tuple[str, Tone]] = {
    "critical_success": (
        "{hero} {hero:makes/make} it look easy. Critical success, with {total}!",
        "critical",
    ),
    "success": ("{hero} {hero:succeeds/succeed} with {total}.", "good"),
    "failure": ("{hero} {hero:falls/fall} short with {total}.", "bad"),
    "critical_failure": ("The red X: it all goes wrong for {hero}.", "bad"),
}


def require_present(hero: Hero) -> None:
    if hero.out:
        raise Refused("That hero is out of this scene. They are back when the next one starts.")


def make_check(
    ctx: Ctx,
    box: Box,
    hero: Hero,
    skill: str,
    difficulty: Sum,
    *,
    token: bool,
    foe: Foe | None = None,
    call: Call | None = None,
    hand: Hand | None = None,
    enough: Callable[[], bool] = lambda: False,
) -> Outcome:
    """`foe` is the NPC that the difficulty comes from. In a group `call` an X waits for the others (S10).

    If a plain success is `enough`, nobody is asked to spend anything on a critical.
    """
    state = ctx.state
    attribute = call.attribute if call else SKILLS.get(skill, "")
    hand = hand or hand_of(box, hero)
    bonus = numbers.bonus(hand, hero, skill, attribute)
    difficulty = numbers.personal(hand, hero, difficulty)
    if token:
        spend_token(ctx, box, hero, call)
    if not (state.episode or state.playing):
        state.playing = True  # As episode 0, so that the first that the GM begins is still episode 1.
    if ctx.wordy:
        if bonus.terms:
            ctx.explain(f"{skill} bonus", bonus)
        if foe or not call or len(difficulty.terms) > 1:  # A call has told its own difficulty.
            ctx.explain("Difficulty", difficulty, foe)
    throw = throw_dice(ctx, box, hero, skill, bonus.total, difficulty.total, token)
    outcome = throw.outcome
    if outcome != "critical_success" and (hero.support or state.rules.late_token or hand.timed["after_roll"]):
        best: Outcome = "success" if enough() else "critical_success"
        bonus = offer_second_chances(ctx, box, hero, hand, throw, bonus, (skill, attribute), foe, call, best)
        outcome = throw.outcome
    hero.support, hero.class_token_ready = 0, False
    ctx.outcome(outcome)
    if ctx.wordy:
        _narrate(ctx, hero, throw, bonus, in_group=bool(call and call.group))
    if outcome == "critical_failure" and not (call and call.group):
        console(ctx, [hero])
        if state.fight.on:  # S34
            hero.off_balance = True
            ctx.tell("{hero} {hero:is/are} off balance for the next attack.", hero=hero, tone="warning")
    return outcome


def _narrate(ctx: Ctx, hero: Hero, throw: Throw, bonus: Sum, *, in_group: bool) -> None:
    if throw.total is not None and (throw.d8 or bonus.terms):
        ctx.explain("Total", Sum(throw.d12, "D12").add("D8", throw.d8 or 0).add_all(bonus.terms))
    template, tone = _TOLD[throw.outcome]
    if in_group and throw.total is None:
        template = "The red X for {hero}. It counts only if the whole group fails."
    ctx.tell(template, hero=hero, total=throw.total, tone=tone)
