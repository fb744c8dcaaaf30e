"""The picture behind the scene. It gives players nothing away: until they are shown a scene, they get the cover."""

from typing import Any

from critical_table.kit import Game, View
from critical_table.kit.adventures import Scene, whereabouts
from critical_table.scenery.addresses import address
from critical_table.scenery.choosing import fitting
from critical_table.scenery.style import Style, style_of


def style_for(game: Game[Any]) -> Style:
    return style_of(game.id, game.package, game.look.hue)


def backdrop_for(game: Game[Any], view: View[Any]) -> str:
    """Its address. With no adventure under way, it follows the last thing that the GM showed to everyone."""
    style, story = style_for(game), view.state.story
    name = style.cover
    if here := whereabouts(story, view.content):
        adventure, scene = here
        if view.gm or _is_shown(view, scene):
            text = f"{scene.kind} {scene.text}"
            name = fitting(style, scene.name, text, adventure=adventure.name, room=bool(scene.room))
    elif public := [each for each in story.revealed if not each.to]:
        name = fitting(style, public[-1].title, public[-1].text)
    return address(style, f"{name}.svg")


def _is_shown(view: View[Any], scene: Scene) -> bool:
    """Whether everyone has had some of its words or one of its handouts, or is in its fight."""
    story = view.state.story
    if view.state.fight.on and story.awaiting is not None:
        return True
    handouts = {each.name for each in scene.handouts}
    public = (each for each in story.revealed if not each.to)
    own = (not e.past and e.title in handouts if e.handout else e.title == story.scene for e in public)
    return any(own)
