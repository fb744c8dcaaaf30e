"""What belongs to the whole table: the next step, the clock, an open check and the GM's buttons."""

from collections.abc import Iterator

from critical_table.games.d20.bot import ABILITY_CHANCE, urge
from critical_table.games.d20.characters import creation
from critical_table.games.d20.kinds import ABILITIES, CLASSES, WEAPONS
from critical_table.games.d20.rules import checks, harm, turns
from critical_table.games.d20.rules.abilities import ready_abilities
from critical_table.games.d20.screens.forms import difficulty_field
from critical_table.games.d20.state import Fighter, Hero, State, Trial
from critical_table.kit import (
    Board,
    Group,
    Number,
    Offer,
    Option,
    Panel,
    Pick,
    Row,
    Stat,
    Tick,
    Toggle,
    View,
    Write,
    gm_name,
    say,
)
from critical_table.kit.adventures import ADVENTURES

_INTENTS = {
    "stance": "take its stance",
    "flee": "try to flee",
    "shield": "turtle behind its shield",
    "heal": "heal itself",
    "attack": "swing",
}


def board(view: View[State]) -> Board:
    state = view.state
    due = state.figure(state.fight.current) if state.fight.on else None
    return Board(
        headline=_turn_headline(view, due) if due else _headline(view),
        stats=[Stat("Clock", turns.clock(state), icon="hourglass")] if state.fight.on else [],
        panels=[_trial(view, state.trial)] if state.trial else [],
        offers=[*(_gm_offers(view) if view.gm else ()), *_new_character(view)],
        nudge=turns.TURN_SECONDS
        if state.rules.turn_timer and isinstance(due, Hero) and not _in_a_lesson(view)
        else 0,
    )


def _in_a_lesson(view: View[State]) -> bool:
    """There people read as they play, and nobody is hurried."""
    adventure = (
        view.content[ADVENTURES].find(view.state.story.adventure) if view.state.story.adventure else None
    )
    return bool(view.state.before_lesson or (adventure and adventure.is_lesson))


def _turn_headline(view: View[State], due: Fighter) -> str:
    if isinstance(due, Hero):
        yours = view.own == {due.id}
        return "Attack, use an ability or try something." if yours else f"{view.name(due)}'s turn."
    if not view.gm:
        return "The creatures are acting."
    ready = ready_abilities(view.content, due)
    wish = urge(due, ready, view.state.rules)
    intent = _INTENTS[wish]
    if wish == "attack" and any(each.effect == "damage" for each in ready):
        intent = f"use an ability ({ABILITY_CHANCE}%) or swing"
    return f"{view.name(due)} will {intent}. Let it act, or choose for it."


def _headline(view: View[State]) -> str:
    state = view.state
    if not state.heroes:
        return "Make a character, or take a ready one."
    if state.trial:
        owed = [state.heroes[id_] for id_ in state.trial.due(state)]
        if view.own.isdisjoint(hero.id for hero in owed):
            return say(view, "{what}: waiting for {owed}.", what=state.trial.what, owed=owed)
        return f"{state.trial.what}: roll the check."
    if not any(hero.standing for hero in state.heroes.values()):
        return "The whole party is down." + " Bring in successors, or the GM can revive them." * (
            not view.narrated
        )
    if any(foe.standing for foe in view.visible(state.foes.values())):
        return "Talk it out, or start the fight." if view.gm else "Size them up. There is still time to talk."
    return "Rest, add foes or go on with the story." if view.gm else "All is quiet. Say what you do."


def _trial(view: View[State], trial: Trial) -> Panel:
    results = {True: "succeeded", False: "failed", None: "to roll"}
    rows = [
        Row(view.name(hero), results[trial.passed.get(hero.id)])
        for hero in view.state.heroes.values()
        if hero.id in trial.heroes
    ]
    text = f"Difficulty {trial.difficulty} (stand-in check)." + " Half must succeed." * (len(rows) > 1)
    offers = [Offer(checks.cancel_check, "Call it off", icon="trash")] if view.gm else []
    return Panel(trial.what, rows, text, offers, "dice", urgent=True, id=trial.id)


def _gm_offers(view: View[State]) -> Iterator[Offer]:
    state = view.state
    standing = [hero for hero in state.heroes.values() if hero.standing]
    if not state.fight.on:
        if turns.can_fight(state):
            yield Offer(turns.parley, "Parley", icon="speech", detail="They talk it out, and nobody fights.")
            yield Offer(turns.ambush, "Ambush", icon="trap", detail="Start the fight, creatures first.")
        if not all(hero.dead for hero in state.heroes.values()):
            back = f"{state.rules.rest_heals}% of health and all abilities come back (stand-in)."
            yield Offer(harm.rest, "Rest", icon="bed", group="Party", detail=back)
            gain = say(view, "For {party}.", party=[hero for hero in state.heroes.values() if not hero.dead])
            label = "Everyone gains a level"
            yield Offer(harm.level_up, label, icon="up", group="Party", detail=gain, confirm=True)
    if standing:
        who = Tick("who", "Who rolls?", standing, [hero.id for hero in standing])
        secret = Toggle("secret", "In secret", hint="You roll for them now. Players hear nothing of it.")
        fields = [Write("what", "For what?", "A check"), difficulty_field(), who, secret]
        idle = not (state.trial or state.story.adventure or turns.can_fight(state))
        yield Offer(checks.call_check, "Call for a check", fields=fields, icon="dice", primary=idle)
    yield _new_foe(view)


def _new_foe(view: View[State]) -> Offer:
    content = view.content
    abilities = [Option(each.name, each.name, each.summary) for each in content[ABILITIES]]
    fields = [
        Write("name", "Name"),
        Number("level", "Level", 1, 0, 1000),
        Number("health", "Health", 12, 1, 9999),
        Number("ac", "Defense", 11, 0, 99),
        Write("bite", "Bite", "d6", ["d4", "d6", "d8", "d10", "d12", "2d8"]),
        Number("count", "How many", 1, 1, 100),
        Pick("weapon", "Weapon", _weapons(view, "None"), more=True),
        Pick("fights_as", "Fights as", [Option("", "No class"), *_classes(view)], more=True),
        Tick("abilities", "Abilities", abilities, more=True),
        Toggle("hidden", "Hidden from the players", more=True),
        Write("alias", "Disguised as", more=True),
    ]
    return Offer(
        creation.new_foe, "Make up a creature", fields=fields, icon="paw", group=Group.FOES, submit="Add"
    )


def _new_character(view: View[State]) -> Iterator[Offer]:
    asked = "" if view.gm else f" Any other waits for the {gm_name(view)}'s yes."
    hint = "Left empty, the class and level decide." + asked
    higher = "" if view.gm else f"A higher one waits for the {gm_name(view)}'s yes."
    fields = [
        Write("name", "Name"),
        Pick("class", "Class", _classes(view)),
        Number("level", "Level", creation.party_level(view.state), 1, 1000, hint=higher),
        Pick("weapon", "Weapon", _weapons(view, "The usual for the class"), more=True),
        Write("health", "Health", hint=hint, more=True),
        Write("defense", "Defense", hint=hint, more=True),
        Write("to_hit", "To hit", hint="Left empty, it is a fifth of the level." + asked, more=True),
    ]
    group = Group.NEW_CHARACTER
    yield Offer(
        creation.build_hero, "Build a character", fields=fields, icon="person", group=group, submit="Join"
    )
    yield Offer(creation.random_hero, "Random character", icon="dice", group=group)


def _classes(view: View[State]) -> list[Option]:
    shelf = view.content[CLASSES]
    return [Option(c.name, c.name, c.summary + " Stand-in." * shelf.is_stand_in(c.name)) for c in shelf]


def _weapons(view: View[State], blank: str) -> list[Option]:
    return [Option("", blank), *(Option(w.name, w.name, w.summary) for w in view.content[WEAPONS])]
