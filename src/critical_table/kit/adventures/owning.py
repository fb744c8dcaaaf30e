"""A step owns its fight, however that is started."""

from typing import Any

from critical_table.engine import GM, Context
from critical_table.kit.adventures import brings_foes, whereabouts
from critical_table.kit.checks import conclude


def hostile_foes(game: Any, state: Any) -> list[Any]:
    return [
        foe for foe in state.foes.values() if not (game.is_down(state, foe) or game.is_friend(state, foe))
    ]


def stop_waiting(ctx: Context[Any]) -> None:
    """The story has moved on from the step in play: its checks stand on the rolls made so far."""
    for check in list(ctx.state.open_checks()):
        if check.owner and check.is_the_story():
            conclude(ctx, check)
    story = ctx.state.story
    story.awaiting, story.awaits, story.succeeded, story.passes, story.twice = None, "", None, [], ()


def claim_fight(ctx: Context[Any]) -> None:
    """A fight is opening. It is the scene's if the scene's foes are in it; any other is the GM's own affair."""
    story = ctx.state.story
    found = None if story.calling else whereabouts(story, ctx.content)
    if found is None:
        return
    _, scene = found
    theirs = any(foe.id in story.foes for foe in hostile_foes(ctx.game, ctx.state))
    if story.awaits == "fight":
        if theirs:
            story.succeeded = None
        return
    for index, step in enumerate(scene.steps):
        still_to_win = step.kind == "fight" and (index not in story.taken or index in story.lost)
        if still_to_win and (theirs if story.foes else not brings_foes(step.moves)):
            stop_waiting(ctx)
            story.take(index)
            story.awaiting, story.awaits, story.read = index, "fight", True
            ctx.tell("Prepared: {step}.", step=step.name, to=GM, tone="detail")
            return
