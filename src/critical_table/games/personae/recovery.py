"""Recovering from shock (P22)."""

from collections.abc import Sequence

from critical_table.games.personae.contest import contest
from critical_table.games.personae.hands import FAILURE, OUTCOMES
from critical_table.games.personae.shock import inoperative_at, tally, update_status
from critical_table.games.personae.sides import Side
from critical_table.games.personae.state import WORST_SHOCK, Ctx, Identity, State
from critical_table.games.personae.turns import can_act
from critical_table.kit import Actions, Refused, Sum

MOVES = Actions()


def why_no_recovery(state: State, who: Identity) -> str:
    """Empty if a recovery may be tried now."""
    if not who.shock or who.status == "negated" or who.inert:
        return "Recovery is for someone in shock. Hits short of that clear when the encounter ends."
    if who.dying:
        return "Someone at shock 4 must be stabilised first. Ask another character to do it."
    if state.fight.on and who.shock > 1:
        return "Beyond shock 1 there is no recovery during a fight. Wait for the scene after it."
    if state.scene < who.recover_from:
        return "Recovery comes once a scene, and beyond shock 1 not in the scene of the injury. Wait for the next."
    return ""


@MOVES.add("Recover", actor="who", outcomes=OUTCOMES)
def recover(ctx: Ctx, who: Identity, helpers: Sequence[Identity] = (), automatic: bool = False) -> None:
    """It takes no action."""
    state = ctx.state
    if reason := why_no_recovery(state, who):
        raise Refused(reason)
    if helpers and (state.fight.on or who in helpers or not all(map(can_act, helpers))):
        raise Refused(
            "Only others who can act assist a recovery, and in a fight they use Assist. Leave them out."
        )
    assistants = {*who.helpers, *(each.id for each in helpers)}
    who.recover_from, who.helpers = state.scene + 1, []
    ctx.tell("{who} {who:fights/fight} to shake off the shock.", who=who)
    own = Side(
        who, "recovery", Sum(1, "recovery").add("assistants", len(assistants)), Sum(who.stature, "Stature")
    )
    wounds = Side(None, "the wounds", Sum(who.shock, "shock"), Sum(who.hits, "hits"))
    if contest(ctx, own, [wounds], automatic=automatic)[0] == FAILURE:
        ctx.tell("Failure: the shock holds {who} for this scene.", who=who, tone="bad")
    else:
        _improve(ctx, who)
    tally(ctx, who)


def _improve(ctx: Ctx, who: Identity) -> None:
    state = ctx.state
    if who.shock >= inoperative_at(state, who) and not who.roused:
        who.roused, who.frail_until = True, state.scene + 1
        able = "too weak to act" if who.shock == WORST_SHOCK else "frail"
        ctx.tell("Success: {who} {who:comes/come} round, still {able}.", who=who, able=able, tone="good")
    elif who.shock > 1:
        who.shock, who.hits = who.shock - 1, max(0, who.hits - 1)
        ctx.tell("Success: {who's} shock eases to {n}.", who=who, n=who.shock, about=who, tone="good")
    else:
        who.shock, who.hits = 0, min(who.hits - who.hits // 2, who.vitality - 1)
        who.mending_until = state.scene + 1
        ctx.tell(
            "Success: {who} {who:is/are} out of shock. The last hits go after the next scene.",
            who=who,
            tone="good",
        )
    update_status(ctx, who)


@MOVES.add("Restore fully")
def restore(ctx: Ctx, who: Identity) -> None:
    """Long rest, or the chorus's word. It undoes a negation too."""
    who.hits = who.shock = who.recover_from = who.mending_until = who.frail_until = 0
    who.status, who.stabilised, who.roused = "active", False, False
    ctx.tell("{who} {who:is/are} whole again.", who=who, tone="good")
