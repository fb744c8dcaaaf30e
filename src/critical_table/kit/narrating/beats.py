"""The one next thing with no GM: a move for the narrator, a choice for the players, or a wait for one of them."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any, Literal

from critical_table.content import Library
from critical_table.kit.adventures import Move, Step
from critical_table.kit.adventures.ahead import Ahead, Course, ahead
from critical_table.kit.adventures.showing import for_players, key_of
from critical_table.kit.adventures.upkeep import best_for
from critical_table.kit.checks import Check
from critical_table.kit.game import Game
from critical_table.kit.names import find
from critical_table.kit.narrating import own_story
from critical_table.kit.narrating.judging import Ruling, Way
from critical_table.kit.narrating.trying import (
    Odds,
    at_a_check,
    at_a_step,
    changes,
    is_secret,
    passing,
    tried,
)
from critical_table.kit.secrets import masked
from critical_table.kit.state import Combatant, TableState

GO_ON = "Go on"
_GIVES_UP = "Without choosing. The chance will not come again."
_PLACES = ("first", "second", "third", "fourth", "fifth", "sixth")
_FEW_WORDS = 200
_NO_WORDS = "blank"
BOT_TURN = Move("bot_turn")


@dataclass(frozen=True, slots=True)
class Beat:
    """The narrator makes the first of the `ways` at once ("act"), or all other kinds but "wait" put them to a vote.

    A "ruling" is for the player of `heroes` alone. A "wait" is for the players of `heroes`, and has a way to stand in
    for each. "free" is play with no adventure.
    """

    kind: Literal["act", "wait", "turn", "choice", "who", "ruling", "free"]
    ways: Sequence[Way] = ()
    prompt: str = ""
    heroes: tuple[str, ...] = ()
    #: The words of the step that a "who" is about, which are read as soon as it is settled.
    words: str = ""


def bookmark(state: TableState) -> str:
    """Changes whenever there are new words to read."""
    return next((key_of(each) for each in state.story.revealed[-1:] if not each.past), _NO_WORDS)


def _act(move: Move | None) -> Beat:
    return Beat("act", [Way(GO_ON, move)])


def _turn_the_page(move: Move | None, label: str = GO_ON) -> Beat:
    return Beat("turn", [Way(label, move)])


@dataclass(frozen=True)
class Narrator:
    """`people` are the heroes who have a player. They have chosen the `step`, if any, that still needs its hero.

    They have `read` up to that bookmark. With none they have only just come, and a fight waits for their word.
    """

    game: Game[Any]
    state: TableState
    content: Library
    people: Collection[str]
    read: str = ""
    step: str = ""

    def beat(self) -> Beat:
        state, fight = self.state, self.state.fight
        if state.before_lesson and not state.story.adventure:
            return _act(Move("end_lesson"))
        if fight.on and (self._unread or not self.read):
            return Beat("turn", [Way("To arms!", icon="sword")])
        if not (fight.on or fight.past) and fight.result in ("won", "lost"):
            companions = [id_ for id_ in state.heroes if id_ not in self.people]
            return _turn_the_page(Move("after_fight", {"companions": companions}))
        if beat := self._ruling() or self._check():
            return beat
        if fight.on:
            due = tuple(id_ for id_ in self.game.due(state) if id_ in self.people)
            stand_ins = [Way("", BOT_TURN, hero=id_) for id_ in due]
            return Beat("wait", stand_ins, heroes=due) if due else _act(BOT_TURN)
        coming = ahead(self.game, state, self.content, self._can_take)
        if coming is None:
            return Beat("free", list(own_story.ways(self.game, state, self.content)))
        beat = self._in_the_story(coming)
        return (
            beat
            if beat.kind == "act"
            else replace(beat, ways=[*beat.ways, *own_story.asides(state, self.content)])
        )

    @property
    def _unread(self) -> bool:
        return bookmark(self.state) not in (self.read, _NO_WORDS)

    @property
    def _standing(self) -> list[Combatant]:
        return [hero for hero in self.state.heroes.values() if not self.game.is_down(self.state, hero)]

    def _works(self, move: Move | None) -> bool:
        return move is not None and tried(self.game, self.state, self.content, move).error is None

    def _ruling(self) -> Beat | None:
        game, state = self.game, self.state
        chores = () if state.fight.on else game.adventuring.chores(state, self.content)
        rulings = game.judging.rulings(state, self.content, self.people)
        for ruling in chain((Ruling([Way("", move)]) for move in chores), rulings):
            ways = [
                each for each in ruling.ways if each.move and changes(game, state, self.content, each.move)
            ]
            if len(ways) > 1 and ruling.who in self.people:
                return Beat("ruling", ways, ruling.prompt, (ruling.who,))
            if ways:
                return _act(ways[0].move)
        return None

    def _check(self) -> Beat | None:
        """People roll first, so that their dice still matter."""
        game, state = self.game, self.state
        for check in state.open_checks():
            anyones = game.judging.is_anyones(check)
            asked = self._standing if anyones else [state.heroes[id_] for id_ in check.due(state)]
            rolls = {hero.id: game.adventuring.answer(state, check, hero) for hero in asked}
            able = [
                id_ for id_, move in rolls.items() if self._works(move) or (not move and id_ in self.people)
            ]
            if not able:
                return _act(Move("give_check", {"check": str(check.id)}))
            if is_secret(check):
                return _act(rolls[able[0]])
            if anyones:
                return self._who_rolls(check, able)
            if people := tuple(id_ for id_ in able if id_ in self.people):
                stand_ins = [Way("", rolls[id_], hero=id_) for id_ in people if rolls[id_]]
                return Beat("wait", stand_ins, heroes=people)
            return _act(rolls[able[0]])
        return None

    def _who_rolls(self, check: Check, able: Sequence[str]) -> Beat:
        known = masked(self.game, self.state, self.content)
        odds = {id_: at_a_check(self.game, known, self.content, check, known.heroes[id_]) for id_ in able}
        return self._who("Who tries it?", odds, "give_check", {"check": str(check.id)})

    def _who(self, prompt: str, odds: dict[str, Odds | None], action: str, args: dict[str, Any]) -> Beat:
        """The likeliest first, and among equals a person."""
        ranked = sorted(odds, key=lambda id_: (-passing(odds[id_]), id_ not in self.people))
        ways = [
            Way(self.state.heroes[id_].name, Move(action, args | {"hero": id_}), hero=id_, odds=odds[id_])
            for id_ in ranked
        ]
        return Beat("who", ways, prompt) if len(ways) > 1 else _act(ways[0].move)

    def _takers(self, step: Step) -> Iterator[str]:
        """Best first: those who stand, or if nobody does, those who have fallen."""
        standing = self._standing
        for hero in best_for(self.game, self.state, self.content, step):
            if (hero in standing or not standing) and self._works(
                Move("run_step", {"step": step.name, "hero": hero.id})
            ):
                yield hero.id

    def _can_take(self, course: Course) -> bool:
        if course.step and course.step.needs_hero:
            return any(self._takers(course.step))
        return self._works(Move(course.action, course.args))

    def _odds(self, step: Step, heroes: Iterable[str]) -> dict[str, Odds | None]:
        known = masked(self.game, self.state, self.content)
        calls = step.kind == "check"
        return {
            id_: at_a_step(self.game, known, self.content, step.name, id_) if calls else None
            for id_ in heroes
        }

    def _who_takes(self, step: Step) -> Beat:
        """A plain step's name is the GM's. What its check is for is about to be told anyway."""
        odds, words = self._odds(step, self._takers(step)), self.game.adventuring.check
        calls = [
            move.args for move in step.moves if words and move.action == words.action and any(odds.values())
        ]
        about = step.name if step.optional else str(calls[0].get(words.reason, "")) if calls and words else ""
        asked = (
            "Who tries it?"
            if any(odds.values())
            else "Who carries what you have found?"
            if step.kind == "reward"
            else "Who steps forward?"
        )
        about += "." * (about[-1:] not in ("", ".", "?", "!"))
        beat = self._who(f"{about} {asked}".strip(), odds, "run_step", {"step": step.name})
        return replace(beat, words=for_players(step.text))

    def _in_the_story(self, coming: Ahead) -> Beat:
        story = self.state.story
        if not coming.next:
            return Beat("choice", prompt="The story needs a hero. Take one, or make one.")
        first, courses = coming.next[0], (*coming.choices, *coming.next)
        for course in (each for each in courses if each.kind in ("step", "again")):
            if course.step and course.step.name == self.step and self._can_take(course):
                return self._who_takes(course.step)
        if first.kind == "outcome" and coming.choices and not story.awaits:
            return _turn_the_page(Move("leave_to_chance")) if self._unread else _act(Move("leave_to_chance"))
        if first.kind in ("again", "start"):
            return self._broken_off(first)
        offered = [each for each in coming.choices if each.kind == "step"]
        last = [each for each in coming.choices if each.kind == "end"]
        ways = [self._way(each, coming) for each in (*offered, *coming.next, *last)]
        if first.kind in ("way", "end", "back"):
            ways += own_story.attack(self.game, self.state, self.content)
        if len(ways) > 1 or (first.step and first.step.optional and first.kind == "step"):
            return Beat("choice", ways, "What do you do?")
        if self._unread and not _follows_on(first, len(story.revealed[-1].text)):
            return Beat("turn", ways)
        return self._who_takes(first.step) if first.step and ways[0].step else _act(ways[0].move)

    def _broken_off(self, course: Course) -> Beat:
        """Giving up comes first: to try again might be to go round for ever."""
        again = Way("Fight on" if course.step is None else "Try again", Move(course.action, course.args))
        if course.kind == "start" and self._works(again.move):
            return Beat("turn", [replace(again, label="To arms!", icon="sword")])
        ways = [Way("Give it up", Move("follow_up", {"success": False}), icon="flag")]
        if self._can_take(course):
            ways.append(
                replace(again, step=course.step.name) if course.step and course.step.needs_hero else again
            )
        return Beat("choice", ways, "That came to nothing. What now?")

    def _way(self, course: Course, coming: Ahead) -> Way:
        way, step = Way(GO_ON, Move(course.action, course.args)), course.step
        if course.kind == "step" and step:
            way = replace(way, step=step.name * step.needs_hero)
            if step.optional:
                return self._choice(way, step)
            return replace(way, detail=_GIVES_UP) if coming.choices else way
        if course.kind == "way":
            plain = _unnamed(coming.next.index(course)) if len(coming.next) > 1 else GO_ON
            seen = find(str(course.args["scene"]), self.state.story.trail)
            label = course.label if self._may_name(course) else plain
            return replace(way, label=label, detail=f"You have been there: {seen}" if seen else "")
        if course.kind in ("end", "fall"):
            return replace(way, label="The end", icon="flag")
        return replace(way, label=course.label) if course.kind == "back" else way

    def _choice(self, way: Way, step: Step) -> Way:
        way = replace(way, label=step.name, icon="sword" if step.kind == "fight" else "hand")
        odds = self._odds(step, (hero.id for hero in self._standing))
        best = max(odds, key=lambda id_: passing(odds[id_]), default="")
        if not odds.get(best):
            return way
        whose = f"{self.state.heroes[best].name} has the best chance" if len(odds) > 1 else ""
        return replace(way, icon="dice", odds=odds[best], detail=whose)

    def _may_name(self, way: Course) -> bool:
        """A way with no words of its own goes by its scene's name, which the party may not know yet."""
        story, scene = self.state.story, str(way.args["scene"])
        heard = (each.text.casefold() for each in story.revealed if not each.to)
        own_words = way.label.casefold() != scene.casefold()
        return own_words or bool(find(scene, story.trail)) or any(scene.casefold() in each for each in heard)


def _unnamed(place: int) -> str:
    return f"Take the {_PLACES[place]} way" if place < len(_PLACES) else f"Take way {place + 1}"


def _follows_on(course: Course, unread: int) -> bool:
    """Whether it belongs on the page that is being read: it has no words, and neither leaves nor starts a fight.

    On a phone a check takes the room of the words, so it follows only a few `unread` characters.
    """
    step = course.step
    if course.kind == "step" and step:
        crowds = step.kind == "check" and unread > _FEW_WORDS
        return not (step.text or step.then or step.kind == "fight" or crowds)
    return course.kind == "handout"
