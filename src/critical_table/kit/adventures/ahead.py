"""What comes next in an adventure. The GM's big button, the table as narrator and a playtest's bots all go by it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from critical_table.content import Library
from critical_table.kit.adventures import Scene, Step, brings_foes, whereabouts
from critical_table.kit.adventures.owning import hostile_foes
from critical_table.kit.adventures.standing import holds, party_is_down
from critical_table.kit.game import Game
from critical_table.kit.state import TableState


@dataclass(frozen=True, slots=True)
class Course:
    """A move that takes the story on. One whose `step` needs a hero takes `hero` besides its `args`.

    `again` is for a check or a fight that was broken off with no result, and `fall` ends the adventure in defeat.
    """

    kind: Literal["read", "handout", "step", "start", "again", "outcome", "way", "back", "end", "fall"]
    label: str
    action: str
    args: dict[str, Any] = field(default_factory=dict)
    step: Step | None = None


@dataclass(frozen=True, slots=True)
class Ahead:
    """Either it `waits`, or `next` has the one next thing; at a fork each way, the least trodden first.

    `choices` may be taken before that. It is `stuck` where the scene has ways on and all are closed.
    """

    waits: Literal["", "check", "fight", "heroes"] = ""
    next: tuple[Course, ...] = ()
    choices: tuple[Course, ...] = ()
    stuck: bool = False


Works = Callable[[Course], bool]
_END = Course("end", "The end", "end_adventure")
_FALL = Course("fall", "End in defeat", "end_adventure")


def outcome(step: Step, *, success: bool, settled: bool = False) -> Course:
    """With no words to tell, one that play has `settled` only goes on, and any other is the GM's ruling."""
    word, sequel = ("success", step.success) if success else ("failure", step.failure)
    label = f"Tell the {word}" if sequel.text else "Go on" if settled else f"Count it a {word}"
    return Course("outcome", label, "follow_up", {"success": success}, step)


def way_to(scene: str, label: str) -> Course:
    return Course("way", label, "go_to_scene", {"scene": scene, "afresh": False})


def way_back(state: TableState) -> Course | None:
    story = state.story
    last = next((each for each in reversed(story.trail) if each != story.scene), None)
    return (
        Course("back", f"Back to {last}", "go_to_scene", {"scene": last, "afresh": False}) if last else None
    )


def ahead(game: Game[Any], state: TableState, content: Library, works: Works | None = None) -> Ahead | None:
    """None with no adventure. A step that the rules would refuse is passed by, if `works` is there to tell."""
    found, story = whereabouts(state.story, content), state.story
    if found is None:
        return None
    _, scene = found
    if state.fight.on:
        return Ahead("fight")
    if story.awaiting is not None and story.awaiting < len(scene.steps):
        return _in_a_step(game, state, scene.steps[story.awaiting])
    if story.beaten:
        return Ahead(next=(_FALL,))
    if not story.taken and (opening := _opening(state, scene)):
        return Ahead(next=(opening,))
    if not state.heroes and scene.steps:
        return Ahead("heroes")
    choices: list[Course] = []
    for course in _steps(game, state, scene):
        if works is None or works(course):
            if not (course.step and course.step.optional):
                return Ahead(next=(course,), choices=tuple(choices))
            choices.append(course)
    return _onward(game, state, scene, tuple(choices))


def _in_a_step(game: Game[Any], state: TableState, step: Step) -> Ahead:
    story = state.story
    won, lost = outcome(step, success=True), outcome(step, success=False)
    if story.succeeded is not None:
        return Ahead(next=(outcome(step, success=story.succeeded, settled=True),))
    if any(check.owner == story.step or not story.awaits for check in state.open_checks()):
        return Ahead("check")
    if party_is_down(game, state):
        return Ahead(next=(outcome(step, success=False, settled=True),))
    if not story.awaits or (story.awaits == "fight" and not hostile_foes(game, state)):
        return Ahead(next=(won,), choices=(lost,))
    if story.awaits == "check":
        again = Course("again", f"Again: {step.name}", "run_step", {"step": step.name}, step)
    elif state.fight.result:
        again = Course("again", "Fight on", "start_fight")
    else:
        again = Course("start", "Start the fight", "start_fight")
    return Ahead(next=(again,), choices=(won, lost))


def _opening(state: TableState, scene: Scene) -> Course | None:
    """Its words, then the handouts that none of its moves gives."""
    if scene.text and not state.story.read:
        return Course("read", "Show to all", "read_scene")
    if not scene.handouts:
        return None
    moves = (move for _, each in scene.move_lists() for move in each if move.action == "give_handout")
    seen_to = {
        str(name).casefold() for name in (*state.story.given, *(each.args.get("handout") for each in moves))
    }
    name = next((each.name for each in scene.handouts if each.name.casefold() not in seen_to), None)
    return Course("handout", f"Hand out: {name}", "give_handout", {"handout": name}) if name else None


def _steps(game: Game[Any], state: TableState, scene: Scene) -> Iterator[Course]:
    """A fight puts all before it in the past, and any step that is not optional the choices before it."""
    taken = [n for n in state.story.taken if n < len(scene.steps)]
    fought = max((n for n in taken if scene.steps[n].kind == "fight"), default=-1)
    reached = max((n for n in taken if not scene.steps[n].optional), default=-1)
    down = party_is_down(game, state)
    for index in range(fought + 1, len(scene.steps)):
        step = scene.steps[index]
        if index in taken or (step.optional and index < reached) or (down and step.is_played):
            continue
        if step.kind == "fight" and state.foes and not (brings_foes(step.moves) or hostile_foes(game, state)):
            continue
        if step.hands_out in state.story.given:
            continue
        if holds(state, step) and not any(game.adventuring.is_wasted(state, move) for move in step.moves):
            yield Course("step", step.name, "run_step", {"step": step.name}, step)


def _onward(game: Game[Any], state: TableState, scene: Scene, choices: tuple[Course, ...]) -> Ahead:
    trodden = {name.casefold(): n for n, name in enumerate(state.story.trail)}
    open_ = (each for each in scene.branches if holds(state, each))
    ways = [way_to(e.scene, e.name) for e in sorted(open_, key=lambda e: trodden.get(e.scene.casefold(), -1))]
    if party_is_down(game, state) and not (ways and game.adventuring.scenes_revive):
        return Ahead(next=choices or (_FALL,))
    if ways:
        return Ahead(next=tuple(ways), choices=choices)
    if scene.is_an_ending:
        return Ahead(next=(_END,), choices=choices)
    if choices:
        return Ahead(next=choices)
    back = way_back(state)
    return Ahead(next=(back or _END,), choices=(_END,) if back else (), stuck=True)
