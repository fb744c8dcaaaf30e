"""The moves of an adventure's state machine: into a scene, through a step, and on by its outcome."""

from collections.abc import Sequence
from typing import Annotated, Any

from critical_table.content import Name
from critical_table.content.values import between
from critical_table.engine import GM, Actions, Context, Refused
from critical_table.errors import unknown
from critical_table.kit.adventures import (
    ADVENTURES,
    Brief,
    Scene,
    rooms,
)
from critical_table.kit.adventures.entering import break_off, enter
from critical_table.kit.adventures.owning import stop_waiting
from critical_table.kit.adventures.prepared import make_moves
from critical_table.kit.adventures.showing import carried_over, for_players, here, narrate
from critical_table.kit.adventures.standing import party_is_down
from critical_table.kit.cast import Several, add_foes, enemies
from critical_table.kit.game import game_of
from critical_table.kit.mat.laying import use_map
from critical_table.kit.names import named
from critical_table.kit.state import Combatant, Ending, Revealed, Story

# Programs written against the first release import these from here, as `kit.story`.
from critical_table.kit.adventures import whereabouts as whereabouts  # isort: skip
from critical_table.kit.adventures.showing import give_handout, read_scene, reveal, take_back  # isort: skip  # noqa: F401

MOVES = Actions()
MOST_FACTS = 500


@MOVES.add("Begin an adventure")
def begin_adventure(ctx: Context[Any], adventure: Name) -> None:
    """A fight that is on ends. The players keep their handouts."""
    chosen = ctx.content[ADVENTURES][adventure]
    break_off(ctx)
    rooms.leave_the_last_map(ctx, chosen)
    ctx.state.story = Story(adventure=chosen.name, revealed=ctx.state.story.revealed)
    ctx.tell("{title}", title=chosen.name, tone="heading")
    enter(ctx, chosen.scenes[0])


@MOVES.add("Go to a scene")
def go_to_scene(ctx: Context[Any], scene: Name, afresh: bool = True) -> None:
    """Unless `afresh`, whatever the party did there before stays done."""
    enter(ctx, _scene_called(ctx, scene), afresh=afresh)


def _scene_called(ctx: Context[Any], name: str) -> Scene:
    adventure, _ = here(ctx)
    chosen = adventure.scene(name)
    if chosen is None:
        raise unknown("scene", name, [each.name for each in adventure.scenes])
    return chosen


@MOVES.add("Lay out the scene's map")
def lay_out_scene(ctx: Context[Any]) -> None:
    """With the party and the foes in the scene's room."""
    (_, scene), state = here(ctx), ctx.state
    if not scene.map:
        raise Refused("This scene has no map. Put one on the table from Maps.")
    if state.fight.on:
        raise Refused("The scene's map cannot be laid out in a fight. Finish that first.")
    theirs = state.story.foes
    use_map(ctx, scene.map, foes_follow=True)
    rooms.set_the_stage(ctx, scene, on_foot=False, wake=False)
    state.story.foes = theirs
    rooms.place_foes(ctx, scene, [each.id for each in enemies(ctx)], {})


@MOVES.add("Close the adventure")
def end_adventure(ctx: Context[Any]) -> None:
    """Its last words stay before the players."""
    (adventure, scene), game, story = here(ctx), game_of(ctx), ctx.state.story
    defeat = bool(story.beaten or scene.defeat or party_is_down(game, ctx.state))
    stop_waiting(ctx)
    last = _last_words(scene, story.revealed)
    ending = Ending(adventure.name, scene.name, defeat)
    ctx.state.story = Story(revealed=carried_over(story.revealed, last), ending=ending)
    if not ctx.state.fight.on:
        game.adventuring.finish(ctx)
    ctx.tell(
        "Here ends {title}" + (", in defeat." if story.beaten else "."), title=adventure.name, tone="heading"
    )


def _last_words(scene: Scene, revealed: Sequence[Revealed]) -> list[Revealed]:
    """Those that tell how it ended. A step that only some parties get is an aside.

    So is a reward, unless it follows a check or a fight: then the scene's own words came too early to tell.
    """
    asides, played = set(), False
    for step in scene.steps:
        played |= step.is_played
        if not step.is_played and (step.needs or step.unless or (step.kind == "reward" and not played)):
            asides.add(for_players(step.text))
    passages = [each for each in revealed if not each.handout]
    return ([each for each in passages if each.text and each.text not in asides] or passages)[-2:]


@MOVES.add("Run a prepared step")
def run_step(ctx: Context[Any], step: Name, hero: Combatant | None = None) -> None:
    """One with no outcome may come in the middle of another, which it leaves as it is."""
    _, scene = here(ctx)
    state, story = ctx.state, ctx.state.story
    chosen = named(step, scene.steps, "step")
    index, earlier = scene.steps.index(chosen), story.hero
    if chosen.is_played:
        stop_waiting(ctx)
        story.awaiting, story.awaits, story.calling = index, chosen.kind, True
    story.take(index)
    story.hero = hero.id if hero else ""
    said = [narrate(ctx, scene.name, chosen.text)] if chosen.text else []
    ctx.tell("Prepared: {step}.", step=chosen.name, to=GM, tone="detail")
    fighting, calls = state.fight.on, state.checks_called
    if chosen.kind == "fight" and not fighting:
        state.fight.result = None
        rooms.leave_the_rest_waiting(ctx)
    make_moves(ctx, chosen.moves, where=scene)
    if story.calling and state.fight.on and not fighting:
        story.awaits = "fight"
    elif chosen.kind == "check" and state.checks_called == calls and story.succeeded is None:
        story.awaits = ""
    story.calling = False
    if not chosen.is_played and story.awaiting is not None:
        story.hero = earlier
    if chosen.then and not chosen.is_played:
        _go_on(ctx, scene, chosen.then, said, settled=True)


@MOVES.add("Tell what follows")
def follow_up(ctx: Context[Any], success: bool | None = None) -> None:
    """Goes by the dice unless the GM says otherwise, which also stops the step's fight."""
    _, scene = here(ctx)
    story, game = ctx.state.story, game_of(ctx)
    success = story.succeeded if success is None else success
    if story.awaiting is None or story.awaiting >= len(scene.steps) or success is None:
        raise Refused(
            "No prepared check or fight has a result yet. Play one, or tell its success or its failure."
        )
    index, step = story.awaiting, scene.steps[story.awaiting]
    sequel = step.success if success else step.failure
    twice = story.twice if success else ()
    _let_go(ctx, success)
    ctx.tell(
        "{step}: {result}.", step=step.name, result="success" if success else "failure", to=GM, tone="detail"
    )
    said = [narrate(ctx, scene.name, sequel.text)] if sequel.text else []
    earned = [move for move in sequel.moves for _ in range(1 + (move.action in twice))]
    make_moves(ctx, earned, where=scene, come_what_may=True)
    lost = step.kind == "fight" and not success
    if lost:
        story.lost = (*story.lost, index)
    if onward := sequel.scene or ("" if lost else step.then):
        _go_on(ctx, scene, onward, said, settled=success)
    elif lost:
        story.beaten = not sequel.moves or party_is_down(game, ctx.state)


@MOVES.add("Skip a part of the scene")
def pass_over(ctx: Context[Any], step: Brief = "", handout: Brief = "") -> None:
    """A step or a handout; with neither, the words to read aloud."""
    _, scene = here(ctx)
    story = ctx.state.story
    if step:
        index = scene.steps.index(named(step, scene.steps, "step"))
        if story.awaiting == index:
            _let_go(ctx, None)
        story.take(index)
    elif handout:
        story.note_given(named(handout, scene.handouts, "handout").name)
    else:
        story.read = True
    ctx.tell("Skipped: {what}.", what=step or handout or scene.name, to=GM, tone="detail")


@MOVES.add("Remember or forget")
def remember(ctx: Context[Any], fact: Name, on: bool = True) -> None:
    """Something that an adventure's steps and ways may depend on, until it ends."""
    story = ctx.state.story
    others = tuple(each for each in story.facts if each.casefold() != fact.casefold())
    if on and len(others) >= MOST_FACTS:
        raise Refused(f"An adventure remembers {MOST_FACTS} things at most. Forget some first.")
    story.facts = (*others, fact) if on else others
    ctx.tell("Remembered: {fact}." if on else "Forgotten: {fact}.", fact=fact, to=GM, tone="detail")


@MOVES.add("Add foes to suit the party")
def add_foes_for_party(
    ctx: Context[Any],
    foe: Name,
    count: Several = 1,
    per: Annotated[int, between(0, 100)] = 1,
    over: Annotated[int, between(0, 100)] = 0,
) -> None:
    """`count` for every `per` heroes beyond the first `over`. With `per` 0, once if there are any beyond."""
    game, state = game_of(ctx), ctx.state
    beyond = sum(not game.is_down(state, hero) for hero in state.heroes.values()) - over
    if beyond > 0 and (many := count * (beyond // per if per else 1)):
        add_foes(ctx, foe, min(many, 100))


def _let_go(ctx: Context[Any], verdict: bool | None) -> None:
    """Of the step in play, and of a fight only if it is that step's. A check that says otherwise is called off."""
    state = ctx.state
    if state.story.awaits == "fight":
        break_off(ctx)
        return
    for check in list(state.open_checks()):
        if check.owner and check.is_the_story() and check.result(state) is not verdict:
            ctx.game.close_check(ctx, check, None)
    stop_waiting(ctx)


def _go_on(ctx: Context[Any], left: Scene, name: str, said: Sequence[Revealed], *, settled: bool) -> None:
    """A scene that was `settled` some other way has no fight waiting for the party's return."""
    for index, step in enumerate(left.steps if settled else ()):
        if step.kind == "fight":
            ctx.state.story.take(index)
    enter(ctx, _scene_called(ctx, name), afresh=False, said=said)
