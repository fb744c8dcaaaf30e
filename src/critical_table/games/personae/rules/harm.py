"""Hits, shock and negation (P19 to P21), and the development points that come of challenges (P23)."""

from typing import Annotated

from critical_table.games.personae.state import WORST_SHOCK, Ctx, Foe, Hero, Identity, State
from critical_table.kit import Actions, Harm, Refused, between, leave_as_is

MOVES = Actions()
_NEGATED_AT = {"minor": 1, "medium": 3, "major": WORST_SHOCK + 1}


def inoperative_at(state: State, who: Identity) -> int:
    return 2 if who.grade == "medium" else WORST_SHOCK if state.rules.inoperative_at_4 else 3


def overwhelmed(who: Identity) -> bool:
    """Whether hits have used up the vitality of someone who is not yet in shock."""
    return not who.shock and who.hits > who.mending_hits and who.hits >= who.vitality


def injure(ctx: Ctx, who: Identity, hits: int, by: Identity | None = None) -> None:
    """However many hits one attack brings, it crosses one level at most."""
    if hits <= 0 or who.status == "negated":
        return
    who.hits, who.mending_hits = who.hits + hits, 0
    if ctx.wordy:
        ctx.tell(
            "{who} {who:takes/take} {n:hit/hits}.",
            who=who,
            n=hits,
            tone="bad" if isinstance(who, Hero) else "",
        )
        shock = who.shock + bool(who.shock or who.hits >= who.vitality)
        ctx.cue(Harm(who, hits, felled=who.status == "active" and shock >= _falls_at(ctx.state, who)))
    if who.shock or who.hits >= who.vitality:
        who.shock = min(who.shock + 1, WORST_SHOCK)
        who.stabilised = who.roused = False
        if who.shock > 1:
            who.recover_from = ctx.state.scene + 1
        if ctx.wordy and who.shock < _NEGATED_AT[who.grade]:
            ctx.tell("{who} {who:reels/reel}: shock {n}.", who=who, n=who.shock, about=who, tone="warning")
        update_status(ctx, who, by)


def _falls_at(state: State, who: Identity) -> int:
    return min(_NEGATED_AT[who.grade], inoperative_at(state, who))


def update_status(ctx: Ctx, who: Identity, by: Identity | None = None) -> None:
    """Bring `status` into line with hits and shock. Only the chorus undoes a negation or a withdrawal."""
    if who.status == "negated":
        return
    if overwhelmed(who):
        who.shock = 1
    if who.shock >= _NEGATED_AT[who.grade]:
        negate(ctx, who, by)
        return
    down = who.shock >= inoperative_at(ctx.state, who) and (not who.roused or who.shock == WORST_SHOCK)
    if down and who.status == "active":
        who.status = "inoperative"
        _fall(ctx, who)
        ctx.tell("{who} {who:is/are} inoperative.", who=who, tone="bad" if isinstance(who, Hero) else "good")
    elif not down and who.status == "inoperative":
        who.status = "active"
        ctx.tell("{who} can act again.", who=who, tone="good")


def negate(ctx: Ctx, who: Identity, by: Identity | None = None) -> None:
    who.status = "negated"
    _fall(ctx, who)
    ctx.tell("{who} {who:is/are} negated.", who=who, tone="bad" if isinstance(who, Hero) else "good")
    if isinstance(who, Foe) and (isinstance(by, Hero) or not who.unseen):
        for hero in _victors(ctx.state, by):
            earner = _credit(ctx, hero, 1)
            ctx.tell("{who} {who:earns/earn} a development point for a foe beaten.", who=earner, tone="good")


def _victors(state: State, by: Identity | None) -> list[Hero]:
    """P23. When no hero did it, the point goes to the one whose turn it is, or else to whoever has fewest."""
    party = [hero for hero in state.heroes.values() if hero.status != "negated" and not hero.patron]
    if state.rules.negation_point == "party":
        return party
    victor = by if isinstance(by, Hero) else state.heroes.get(state.fight.current or "")
    return [victor] if victor else sorted(party, key=lambda hero: hero.development)[:1]


def tally(ctx: Ctx, who: Identity) -> None:
    """Count a challenge issued, won or lost."""
    if isinstance(who, Hero) and not who.patron:
        who.tally += 1
        if who.tally >= who.threshold:
            who.tally = 0
            ctx.tell(
                "{who} {who:earns/earn} a development point for {n:challenge/challenges} issued.",
                who=_credit(ctx, who, 1),
                n=who.threshold,
                tone="good",
            )


def _credit(ctx: Ctx, hero: Hero, points: int) -> Hero:
    earner = ctx.state.heroes.get(hero.patron, hero)
    earner.development += points
    return earner


@MOVES.add("Award development points", name="award")
def develop(ctx: Ctx, who: Hero, points: Annotated[int, between(1, 100)] = 1) -> None:
    """A companion's points go to its patron, who pays for its growth."""
    who = _credit(ctx, who, points)
    ctx.tell(
        "{who} {who:earns/earn} {n:development point/development points}.", who=who, n=points, tone="good"
    )


@MOVES.add("Inflict hits")
def inflict(
    ctx: Ctx, who: Identity, hits: Annotated[int, between(1, 1000)] = 1, by: Hero | None = None
) -> None:
    """A hazard: it counts as one attack. `by` earns the point if it negates an adversary."""
    if who.status == "negated":
        ctx.tell("{who} {who:is/are} negated already, and past hurting.", who=who, tone="detail")
    injure(ctx, who, hits, by)


def mend(ctx: Ctx, who: Identity, level: int) -> None:
    """Our reading of healing: each level lifts a level of shock, or once that is gone, a hit."""
    if who.status == "negated":
        raise Refused("Healing does not bring back the negated. Choose someone else.")
    for _ in range(level):
        who.shock = max(0, who.shock - 1)
        who.hits = max(0, who.hits - 1 if who.shock else min(who.hits, who.vitality) - 1)
    who.mending_hits = 0
    ctx.tell(
        "{who} {who:mends/mend}: shock {shock}, {n:hit/hits}.",
        who=who,
        shock=who.shock,
        n=who.hits,
        about=who,
        tone="good",
    )
    update_status(ctx, who)


def adjust_health(ctx: Ctx, who: Identity, by: int) -> None:
    """Damage is the hits of one attack, and healing a healing preterna of that level."""
    if who.status == "negated":
        leave_as_is(ctx, who, by)
    elif by > 0:
        mend(ctx, who, by)
    else:
        injure(ctx, who, -by)


def end_working(ctx: Ctx, who: Identity, name: str) -> None:
    for working in [each for each in who.workings if each.name == name]:
        who.workings.remove(working)
        for target in filter(None, map(ctx.state.figure, working.on)):
            alike = (each for each in target.effects if each.name == name and each.rounds is None)
            effect = next((each for each in alike if working.amount in (None, each.amount)), None)
            if effect:
                target.effects.remove(effect)
        ctx.tell("{who's} {name} fades.", who=who, name=name, tone="detail")


def _fall(ctx: Ctx, who: Identity) -> None:
    if isinstance(who, Hero):
        ctx.state.fight.fell(who)
    who.guard = ""
    for working in [each for each in who.workings if each.duration == "maintain"]:
        end_working(ctx, who, working.name)
