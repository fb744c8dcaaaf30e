"""Called checks on screen: the GM's form, and who is still to roll."""

from collections.abc import Iterator

from critical_table.games.sanctuary.kinds import STATUSES
from critical_table.games.sanctuary.rules import checks, numbers
from critical_table.games.sanctuary.rules.box import box_of
from critical_table.games.sanctuary.rules.terms import ATTRIBUTES, BENEFIT, SKILLS, difficulty_words
from critical_table.games.sanctuary.state import Call, State
from critical_table.kit import Field, Number, Offer, Option, Panel, Pick, Row, Tick, Toggle, View, Write, say


def call_title(view: View[State], call: Call) -> str:
    difficulty, foe = numbers.called(box_of(view.content), view.state, call)
    level = f" {difficulty_words(difficulty.total)}" if foe is None or view.knows(foe) else ""
    unusual = f" with {call.attribute}" * (SKILLS.get(call.skill) != call.attribute)
    return f"{'Group' if call.group else 'Individual'} check: {call.skill}{level}{unusual}"


def reason_words(call: Call) -> str:
    return call.reason + "." * call.reason[-1:].isalnum()


def stakes_words(call: Call) -> str:
    stakes = call.stakes
    wounds = f"{stakes.wounds} Wound{'s' * (stakes.wounds > 1)}" * bool(stakes.wounds)
    loss = " and ".join(filter(None, (wounds, stakes.status)))
    gain = f"Success earns {stakes.clues} Clue{'s' * (stakes.clues > 1)}." * bool(stakes.clues)
    return " ".join(filter(None, (gain, f"Failure brings {loss}." * bool(loss))))


def call_panel(view: View[State], call: Call) -> Panel:
    heroes = view.state.heroes
    rows = [
        Row(heroes[id_].name, outcome.replace("_", " "), tone="good" if BENEFIT[outcome] else "bad")
        for id_, outcome in call.results.items()
        if id_ in heroes
    ]
    rows += [
        Row(heroes[id_].name, "still to roll", icon="hourglass") for id_ in call.waiting if id_ in heroes
    ]
    parts = reason_words(call), "One success passes everyone." * call.group, stakes_words(call)
    text = " ".join(filter(None, parts))
    if call.purpose == "prepared" and not call.group and len(rows) > 1:
        text += " For the story, half the party passing is a success: our rule, not the book's."
    offers = list(_closing(view, call)) if view.gm else []
    return Panel(call_title(view, call), rows, text.strip(), offers, "dice", urgent=view.gm, id=call.id)


def _closing(view: View[State], call: Call) -> Iterator[Offer]:
    if call.results:
        late = [view.state.heroes[id_] for id_ in call.waiting if id_ in view.state.heroes]
        lost = say(view, "{late} will not roll", late=late)
        yield Offer(
            checks.close_check, "Settle it now", {"check": call.id}, icon="next", detail=lost, confirm=True
        )
    if call.purpose == "initiative":
        yield Offer("set_initiative", "Skip it: heroes first", {"first": "heroes"}, icon="person")
        yield Offer("set_initiative", "Ambush: NPCs first", {"first": "npcs"}, icon="paw")
    else:
        yield Offer(checks.close_check, "Call it off", {"check": call.id, "settle": False}, icon="trash")


def call_offer(view: View[State]) -> Offer:
    """S4 and S5; in a fight, S27."""
    state = view.state
    present = state.present()
    levels = [Option(level, difficulty_words(level)) for level in range(1, 9)]
    statuses = [Option(each.name, each.name, each.summary) for each in view.content[STATUSES]]
    in_fight = "Leave it empty for the hardest NPC's." * state.fight.on
    fields: list[Field] = [
        Write("skill", "Skill", "Perception", list(SKILLS), hint="Tap one, or type any other."),
        Pick("difficulty", "Difficulty", levels, None if in_fight else 2, bool(in_fight), hint=in_fight),
        Toggle("group", "Group check", hint="One success passes everyone."),
        Tick("heroes", "Who rolls", present, state.spotlight[:1] or [hero.id for hero in present], True),
        Toggle("secret", "In secret", hint="You roll for them now. Players hear nothing of it."),
        Write("reason", "What it is for", more=True),
        Pick(
            "attribute",
            "Attribute",
            ATTRIBUTES,
            optional=True,
            more=True,
            hint="Only if it is not the usual.",
        ),
        Number("wounds", "Wounds on a failure", 0, 0, 9, more=True, hint="A critical failure doubles them."),
        Pick("status", "Status on a failure", [Option("", "None"), *statuses], more=True),
        Number("clues", "Clues on a success", 0, 0, 9, more=True, hint="A critical success doubles them."),
    ]
    if state.fight.on:
        fields.append(Pick("foe", "Take the difficulty from", state.enemies(), optional=True, more=True))
    primary = not state.fight.on and not state.calls
    return Offer(
        checks.call_check, "Call for a check", {}, fields, "dice", primary, submit="Ask for the rolls"
    )
