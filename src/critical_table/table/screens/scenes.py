"""The adventure as a seat sees it. Players get only what has been revealed to them."""

from typing import Any, cast

from critical_table.engine.screen import Browse, Icon, Offer, Pick, Tick, Toggle, When, Write
from critical_table.kit import View
from critical_table.kit.adventures import ADVENTURES, Adventure, Branch, Scene, Step, whereabouts
from critical_table.kit.adventures.ahead import Ahead, Course, ahead, outcome, way_back, way_to
from critical_table.kit.adventures.rooms import is_laid_out
from critical_table.kit.adventures.showing import key_of
from critical_table.kit.adventures.standing import holds
from critical_table.kit.game import Game
from critical_table.kit.random_tables import tables_in
from critical_table.kit.state import Revealed
from critical_table.maps.plan import MAPS
from critical_table.table.screens import shapes
from critical_table.table.screens.drawing import Drawing
from critical_table.table.screens.prose import as_html

_ICONS: dict[str, Icon] = {
    "read": "eye",
    "handout": "scroll",
    "start": "sword",
    "end": "flag",
    "fall": "skull",
    "back": "boot",
}


def story(game: Game[Any], view: View[Any], drawing: Drawing) -> shapes.Story:
    told = view.state.story
    mine = (each for each in told.revealed if view.gm or not each.to or not view.own.isdisjoint(each.to))
    drawn: shapes.Story = {"revealed": [_revealed(view, drawing, each) for each in mine]}
    if told.ending:
        drawn["ending"] = {"adventure": told.ending.adventure, "defeat": told.ending.defeat}
    if not view.gm:
        return drawn
    here = whereabouts(told, view.content)
    some = [Toggle("only", "For some players only"), _audience(view, {"only": [True]})]
    own_words = [Write("title", "Title"), Write("text", "Text", long=True), *some]
    offers = [Offer("reveal", "Show your own words", {}, own_words, "scroll")]
    if here:
        adventure, scene = here
        jump = [
            Pick("scene", "Scene", [each.name for each in adventure.scenes]),
            Toggle("afresh", "Start it afresh", hint="Otherwise, what the party did there stays done."),
        ]
        offers += [
            Offer("go_to_scene", "Jump to a scene", {}, jump),
            Offer("remember", "Remember something", {}, [Write("fact", "What is now so")], "star"),
            Offer("end_adventure", "Close the adventure", icon="flag", confirm=True),
        ]
        drawn["scene"] = _scene(game, view, drawing, adventure, scene)
    elif first := next((each.name for each in view.content[ADVENTURES]), ""):
        choose = [Browse("adventure", "Adventure", ADVENTURES, first)]
        offers.insert(0, Offer("begin_adventure", "Begin an adventure", {}, choose, "book", submit="Begin"))
    drawn["offers"] = drawing.value(offers)
    return drawn


def _revealed(view: View[Any], drawing: Drawing, shown: Revealed) -> shapes.Revealed:
    drawn = cast(shapes.Revealed, drawing.parts(shown, without=("to",)))
    drawn |= {"private": bool(shown.to), "key": key_of(shown, whom=view.gm), "html": as_html(shown.text)}
    if view.gm:
        party = view.state.heroes | view.state.evening.away
        drawn["holders"] = [party[id_].name for id_ in shown.to if id_ in party]
        put_away = Offer("take_back", "Put away", {"title": shown.title, "which": drawn["key"]}, icon="trash")
        drawn["offers"] = drawing.value([put_away])
    return drawn


def _offer(
    game: Game[Any], view: View[Any], course: Course, label: str = "", *, primary: bool = False
) -> Offer:
    heroes = sorted(view.state.heroes.values(), key=lambda hero: game.is_down(view.state, hero))
    picks = course.action == "run_step" and course.step and course.step.needs_hero
    who = [Pick("hero", "Who", heroes)] if picks else []
    label = label or "Go: " * (course.kind == "step" and ": " not in course.label) + course.label
    return Offer(course.action, label, course.args, who, _ICONS.get(course.kind, "next"), primary=primary)


def _scene(
    game: Game[Any], view: View[Any], drawing: Drawing, adventure: Adventure, scene: Scene
) -> shapes.Scene:
    told = view.state.story
    coming = ahead(game, view.state, view.content, lambda each: not drawing.refusal(_offer(game, view, each)))
    assert coming
    lead = coming.next[0] if coming.next else None
    read = [
        Offer("read_scene", "Show to all", icon="eye", primary=bool(lead and lead.kind == "read")),
        *_to_some(view, "read_scene", "Show to some", {}),
    ]
    ways = [(way_to(each.scene, each.name), _closed(view, each)) for each in scene.branches]
    onward = [_offer(game, view, way, primary=way == lead) for way, _ in ways]
    for offer, (_, closed) in zip(onward, ways, strict=True):
        offer.detail = closed
    ends = bool(lead and lead.action == "end_adventure")
    handouts: list[shapes.Handout] = [
        {
            **cast(shapes.Handout, drawing.parts(each)),
            "html": as_html(each.text),
            "offers": drawing.value(_handout_offers(view, each.name)),
        }
        for each in scene.handouts
    ]
    return {
        **cast(shapes.Scene, drawing.parts(scene, without=_NOT_DRAWN)),
        "adventure": adventure.name,
        "number": adventure.scenes.index(scene) + 1,
        "of": len(adventure.scenes),
        "offers": drawing.value([*(read if scene.text else []), *_its_map(view, scene)]),
        "handouts": handouts,
        "steps": [_step(game, view, drawing, n, step, lead) for n, step in enumerate(scene.steps)],
        "branches": drawing.value(onward or [Offer("end_adventure", "The end", icon="flag", primary=ends)]),
        "tables": tables_in(view.content).named_in(_words_of(scene)),
        "next": drawing.value([_offer(game, view, each, primary=each is lead) for each in coming.next]),
        "choices": drawing.value(_choices(game, view, coming)),
        "rolls": _rolls(game, view, drawing) if coming.waits == "check" else [],
        "html": {"text": as_html(scene.text), "notes": as_html(scene.notes)},
        "waits": coming.waits,
        "stuck": coming.stuck,
        "facts": list(told.facts),
    }


_NOT_DRAWN = ("moves", "handouts", "steps", "branches", "defeat", "map", "room", "on_sight", "map_offered")


def _its_map(view: View[Any], scene: Scene) -> list[Offer]:
    plan = view.content[MAPS].find(scene.map) if scene.map else None
    wanted = plan and not (is_laid_out(view.state, plan) or view.state.fight.on)
    return [Offer("lay_out_scene", "Lay out the map", icon="boot")] if wanted else []


def _choices(game: Game[Any], view: View[Any], coming: Ahead) -> list[Offer]:
    offers = [_offer(game, view, each, each.label) for each in coming.choices]
    for course in coming.next[:1]:
        if course.kind in ("read", "handout", "step"):
            offers.append(Offer("pass_over", "Skip", course.args, icon="next"))
    back = None if coming.waits else way_back(view.state)
    if back and all(each.args != back.args for each in coming.next):
        offers.append(_offer(game, view, back))
    return offers


def _rolls(game: Game[Any], view: View[Any], drawing: Drawing) -> list[shapes.DueRoll]:
    """Of the step's first open check. One that names nobody is for anyone who stands."""
    state, story = view.state, view.state.story
    check = next(each for each in state.open_checks() if each.owner == story.step or not story.awaits)
    named = check.due(state)
    due = [e for id_, e in state.heroes.items() if (id_ in named if named else not game.is_down(state, e))]
    offers = {
        hero.id: Offer(move.action, f"Roll for {hero.name}", move.args, icon="dice", primary=True)
        for hero in due
        if (move := game.adventuring.answer(state, check, hero))
    }
    return [{"hero": id_, "offer": drawing.value(each)} for id_, each in offers.items()]


def _closed(view: View[Any], part: Step | Branch) -> str:
    if holds(view.state, part):
        return ""
    terms = (("if", part.needs), ("unless", part.unless))
    return "Closed: only " + ", ".join(f"{word} {' and '.join(facts)}" for word, facts in terms if facts)


def _words_of(scene: Scene) -> str:
    return "\n".join([scene.text, scene.notes, *(each.notes for each in scene.steps)])


def _handout_offers(view: View[Any], name: str) -> list[Offer]:
    return [
        Offer("give_handout", "Give to all", {"handout": name}, icon="scroll"),
        *_to_some(view, "give_handout", "Give to some", {"handout": name}),
    ]


def _to_some(view: View[Any], move: str, label: str, args: dict[str, str]) -> list[Offer]:
    return [Offer(move, label, {**args, "only": True}, [_audience(view)])] if view.state.heroes else []


def _step(
    game: Game[Any], view: View[Any], drawing: Drawing, index: int, step: Step, lead: Course | None
) -> shapes.Step:
    told, course = view.state.story, Course("step", step.name, "run_step", {"step": step.name}, step)
    go = _offer(game, view, course, "Again" if index in told.taken else "Go", primary=course == lead)
    refusal = "" if told.awaiting == index else drawing.refusal(go)
    offers = [] if refusal else [go]
    if told.awaiting == index:
        offers = [_outcome(view, step, lead, success=each) for each in (True, False)]
        offers.append(Offer("pass_over", "Skip", {"step": step.name}))
    without = ("moves", "success", "failure", "needs", "unless", "then")
    return {
        **cast(shapes.Step, drawing.parts(step, without=without)),
        "taken": index in told.taken,
        "optional": bool(step.optional),
        "handout": step.hands_out,
        "closed": _closed(view, step),
        "refusal": refusal,
        "awaiting": told.awaiting == index,
        "succeeded": told.succeeded if told.awaiting == index else None,
        "success": step.success.text,
        "failure": step.failure.text,
        "html": {
            "text": as_html(step.text),
            "notes": as_html(step.notes),
            "success": as_html(step.success.text),
            "failure": as_html(step.failure.text),
        },
        "offers": drawing.value(offers),
    }


def _outcome(view: View[Any], step: Step, lead: Course | None, *, success: bool) -> Offer:
    leading = lead if lead and lead.args.get("success") is success else None
    course = leading or outcome(step, success=success)
    label = course.label + " instead" * (view.state.story.succeeded is (not success))
    return Offer(course.action, label, course.args, primary=bool(leading))


def _audience(view: View[Any], when: When | None = None) -> Tick:
    return Tick("to", "Only to", list(view.state.heroes.values()), required=True, when=when)
