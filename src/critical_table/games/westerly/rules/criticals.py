"""A Critical!: one good thing, one bad thing, and the haggling over the bad one (W16, W18)."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Literal

from critical_table.games.westerly.kinds import TWISTS, Positive
from critical_table.games.westerly.rules.knockouts import restore
from critical_table.games.westerly.rules.moments import Dealt, Turned
from critical_table.games.westerly.rules.rolling import pay_bartender
from critical_table.games.westerly.state import Critical, Ctx, Foe, Hero, State
from critical_table.kit import GM, Actions, Effect, Library, Refused, longest, put_effect

MOVES = Actions()
MOST_OPEN = 4
#: Ours: the gold that turns a bad thing good.
USUAL_PRICE = 3
EFFECT = "Critical!"
Telling = Annotated[str, longest(500)]


def open_critical(ctx: Ctx, sharing: Sequence[Hero | Foe], *, secret: bool = False) -> None:
    """Leave the Bartender a prompt, which holds nobody up. The oldest that nobody is haggling over makes room."""
    state = ctx.state
    if ctx.wordy:
        template = "Critical! Something good and something bad for {who}."
        ctx.tell(template, who=sharing, tone="critical", to=GM if secret else None)
        ctx.cue(Dealt(sharing))
    if len(state.criticals) >= MOST_OPEN:
        alike = [each for each in state.criticals if each.secret == secret]
        idle = [each for each in alike if not (each.offer or each.price or each.bribe == "paid")]
        if len(alike) >= MOST_OPEN and idle:
            if ctx.wordy and not idle[0].bad:
                template = "An earlier Critical! for {who} makes room, untold."
                ctx.tell(template, who=_sharing(ctx, idle[0]), to=GM, tone="detail")
            _close(ctx, idle[0])
    state.criticals.append(Critical(state.new_id("c"), [figure.id for figure in sharing], secret=secret))


def let_stand(ctx: Ctx, roller: Hero | None = None) -> None:
    """A bad thing that has been told lands before its hero's next roll, unless their gold is on the bar.

    With no `roller` a fight is starting or ending, and they all land.
    """
    for critical in ctx.state.criticals.copy():
        if critical.bad and (roller is None or (roller.id in critical.who and not critical.offer)):
            ctx.note("First, the Critical!'s bad thing stands: {text}", text=critical.bad, tone="warning")
            _close(ctx, critical)


def suggestions(
    state: State, content: Library, critical: Critical, mood: Literal["good", "bad"], other: str
) -> list[str]:
    """The default first: a different one for each Critical!, the same each time. None undoes the `other` thing."""
    suits = "foes" if state.heroes.keys().isdisjoint(critical.who) else "heroes"
    names = _fitting(content, mood, suits, state.fight.on, other)
    if critical.good in names:
        names = [name for name in names if name != critical.good]
    stride = 7 if len(names) % 7 else 1  # A stride that divides the list would always land on its first.
    start = sum(f"{critical.id}{mood}".encode()) * stride % len(names) if names else 0
    return names[start:] + names[:start]


def _memory(content: Library) -> dict[object, list[str]]:
    return {}


def _fitting(content: Library, mood: str, suits: str, fighting: bool, other: str) -> list[str]:
    opposite = content[TWISTS].find(other) if other else None
    memory, key = content.derived(_memory), (mood, suits, fighting, opposite and opposite.name)
    if key not in memory:
        memory[key] = [
            twist.name
            for twist in content[TWISTS]
            if twist.mood == mood
            and twist.suits in (suits, "anyone")
            and (twist.when == "always" or fighting)
            and not (opposite and opposite.changes.keys() & twist.changes.keys())
        ]
    return memory[key]


def tell_defaults(ctx: Ctx, critical: Critical) -> None:
    """What the Bartender would tell by leaving the form as it comes."""
    good = next(iter(suggestions(ctx.state, ctx.content, critical, "good", "")), "")
    bad = next(iter(suggestions(ctx.state, ctx.content, critical, "bad", good)), "")
    if good or bad:
        _tell(ctx, critical, good, bad)


def _find(ctx: Ctx, id_: str, hero: Hero | None = None) -> Critical:
    """With no id, the newest."""
    for critical in reversed(ctx.state.criticals):
        if id_.casefold() in ("", critical.id) and (
            hero is None or (hero.id in critical.who and not critical.secret)
        ):
            return critical
    raise Refused("No such Critical! is open. Choose one from the list, or wait for the next.")


def _for_sale(ctx: Ctx, id_: str, hero: Hero | None = None) -> tuple[Critical, Hero]:
    critical = _find(ctx, id_, hero)
    roller = next((ctx.state.heroes[each] for each in critical.who if each in ctx.state.heroes), None)
    if roller is None:
        raise Refused("The Bartender cannot bribe the Bartender. A monster's Critical! keeps its bad thing.")
    if critical.bribe == "paid" or (critical.bribe and hero):
        raise Refused(f"The bribe on this Critical! was already {critical.bribe}. Wait for the next one.")
    critical.secret = False
    return critical, hero or roller


@MOVES.add("Tell a Critical!")
def tell_critical(ctx: Ctx, critical: str = "", good: Telling = "", bad: Telling = "") -> None:
    """A suggestion given word for word takes effect; a hero's bad thing waits for a bribe until their next roll."""
    chosen = _find(ctx, critical)
    good, bad = good.strip(), "" if chosen.bribe == "paid" else bad.strip()
    if not (good or bad):
        raise Refused("A Critical! brings a good thing and a bad thing. Describe them, or pick suggestions.")
    for text in (good, bad):
        twist = ctx.content[TWISTS].find(text)
        if twist:
            ctx.note("{text} ({effect})", text=twist.name, effect=twist.summary)
    _tell(ctx, chosen, good, bad)


def _tell(ctx: Ctx, chosen: Critical, good: str, bad: str) -> None:
    sharing, chosen.secret = _sharing(ctx, chosen), False
    if good:
        if ctx.wordy:
            ctx.tell("Good for {who}: {text}", who=sharing, text=good, tone="good")
            ctx.cue(Turned(sharing, "good", good))
        _apply(ctx, sharing, good)
    if bad and ctx.wordy:
        ctx.tell("Bad for {who}: {text}", who=sharing, text=bad, tone="bad")
        ctx.cue(Turned(sharing, "bad", bad))
    chosen.good, chosen.bad = good or chosen.good, bad or chosen.bad
    if chosen.bribe or ctx.state.heroes.keys().isdisjoint(chosen.who):
        _close(ctx, chosen)


@MOVES.add("Let a Critical! stand")
def close_critical(ctx: Ctx, critical: str = "") -> None:
    chosen = _find(ctx, critical)
    ctx.tell(
        "The Critical! stands for {who}.",
        who=_sharing(ctx, chosen),
        tone="detail",
        to=GM if chosen.secret else None,
    )
    _close(ctx, chosen)


@MOVES.add("Offer gold to turn the bad thing good", actor="hero")
def haggle(ctx: Ctx, hero: Hero, gold: Positive = 1, critical: str = "") -> None:
    """Meeting the Bartender's price closes the deal."""
    chosen, _ = _for_sale(ctx, critical, hero)
    _require_gold(hero, gold)
    if chosen.price and gold >= chosen.price:
        _strike_deal(ctx, chosen, hero, chosen.price)
        return
    chosen.offer = gold
    chosen.who.sort(key=lambda id_: id_ != hero.id)
    ctx.tell("{hero} {hero:offers/offer} {gold} gold to be spared the bad thing.", hero=hero, gold=gold)


@MOVES.add("Name a price for a Critical!")
def name_price(ctx: Ctx, gold: Positive, critical: str = "") -> None:
    """A price that the standing offer meets closes the deal."""
    chosen, hero = _for_sale(ctx, critical)
    if gold <= chosen.offer:
        _require_gold(hero, gold)
        _strike_deal(ctx, chosen, hero, gold)
        return
    chosen.price, chosen.offer, chosen.bribe = gold, 0, ""
    ctx.tell("For {gold} gold, the Bartender would see things {hero's} way.", hero=hero, gold=gold)


@MOVES.add("Refuse a bribe for a Critical!")
def refuse_bribe(ctx: Ctx, critical: str = "") -> None:
    chosen, hero = _for_sale(ctx, critical)
    chosen.price, chosen.offer, chosen.bribe = 0, 0, "refused"
    ctx.tell("The Bartender is not for sale. {hero} {hero:gets/get} the bad thing.", hero=hero, tone="bad")
    if chosen.bad:
        _close(ctx, chosen)


def close_all(ctx: Ctx) -> None:
    """At the end of an encounter every bad thing stands, but a good thing that was paid for is still owed."""
    for critical in [each for each in ctx.state.criticals if each.bribe != "paid"]:
        _close(ctx, critical)
    for figure in ctx.state.figures():
        figure.effects = [effect for effect in figure.effects if effect.name != EFFECT]


def _require_gold(hero: Hero, gold: int) -> None:
    if gold > hero.gold:
        raise Refused(f"{hero.name} has only {hero.gold} gold. Offer less, or ask a friend for a gift.")


def _strike_deal(ctx: Ctx, critical: Critical, hero: Hero, gold: int) -> None:
    pay_bartender(ctx, hero, gold)
    critical.price, critical.offer, critical.bad, critical.bribe = 0, 0, "", "paid"
    ctx.tell("The bad thing turns into a second good thing for {hero}.", hero=hero, tone="good")
    if ctx.wordy:
        ctx.cue(Turned([hero], "bought", "A second good thing"))


def _sharing(ctx: Ctx, critical: Critical) -> list[Hero | Foe]:
    return [figure for figure in map(ctx.state.figure, critical.who) if figure]


def _close(ctx: Ctx, critical: Critical) -> None:
    ctx.state.criticals.remove(critical)
    if critical.bad:
        _apply(ctx, _sharing(ctx, critical), critical.bad)


def _apply(ctx: Ctx, sharing: Sequence[Hero | Foe], text: str) -> None:
    twist = ctx.content[TWISTS].find(text)
    if twist and twist.when == "fight" and not ctx.state.fight.on:
        twist = replace(twist, to_hit=0)
    if twist is None or not (twist.fortitude or twist.ac or twist.gold or twist.to_hit):
        return
    for figure in sharing:
        figure.gold = max(0, figure.gold + twist.gold)
        if twist.to_hit:
            put_effect(ctx, figure, Effect(EFFECT, twist.to_hit, "to_hit", rounds=1))
        if isinstance(figure, Hero):
            figure.ac = max(0, figure.ac + twist.ac)
            if twist.fortitude:
                restore(ctx.state.rules, figure, twist.fortitude)
        elif figure.active:
            figure.fortitude = min(
                figure.fortitude + twist.fortitude, max(figure.fortitude, figure.most_fortitude)
            )
        if ctx.wordy:
            template = "From {who's} Critical!: {effect}."
            ctx.tell(template, who=figure, effect=twist.summary, about=figure, tone="detail")
