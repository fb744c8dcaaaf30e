"""The moves of a game: rule functions with a name, typed keys and someone who may make them."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeVar, get_type_hints

from critical_table.engine.context import Context
from critical_table.engine.figures import Figure, Viewer
from critical_table.engine.keys import Key
from critical_table.errors import BadInput, BadValues, NotAllowed, unknown

Rule = TypeVar("Rule", bound=Callable[..., object])
Guard = Callable[[Context[Any], "Action", Mapping[str, object]], None]
_FOR_SERVANTS = ("move_token",)


@dataclass(frozen=True)
class Action:
    name: str
    label: str
    rule: Callable[..., object]
    actor: str | None
    anyone: bool
    outcomes: tuple[str, ...]
    sight: tuple[str, ...] | None = None
    guard: Guard | None = None

    @cached_property
    def keys(self) -> dict[str, Key]:
        hints = get_type_hints(self.rule, include_extras=True)
        _, *parameters = inspect.signature(self.rule).parameters.values()
        return {each.name.rstrip("_"): Key(each.name, hints[each.name], each.default) for each in parameters}

    @cached_property
    def aims(self) -> tuple[str, ...]:
        """The key of whoever must see, then the keys of those to be seen. Empty if it aims at nobody."""
        if self.sight is not None:
            return self.sight
        others = [name for name, key in self.keys.items() if key.figure_types and name != self.actor]
        return (self.actor, *others) if self.actor and others else ()

    def read(self, typed: Mapping[str, object], figures: Sequence[Figure], viewer: Viewer) -> dict[str, Any]:
        """What someone typed as checked JSON values, with figures as ids. Refuses what the seat may not do."""
        if not (viewer.gm or self.anyone or self.actor):
            raise NotAllowed(f'Only the GM can do "{self.label}". Ask them for it.')
        given = {}
        for name, value in typed.items():
            key = fold(name)
            if key not in self.keys:
                raise unknown(f"key of {self.name} called", name, self.keys)
            try:
                given[key] = self.keys[key].read(value, figures, viewer)
            except BadValues:
                raise
            except BadInput as error:
                raise BadValues(str(error), [([key], str(error))]) from None
        if self.actor and self.actor not in given and not viewer.gm and len(viewer.own) == 1:
            given[self.actor] = self.keys[self.actor].read(min(viewer.own), figures, viewer)
        missing = [name for name, key in self.keys.items() if key.required and name not in given]
        if self.actor and self.actor not in (*given, *missing) and len(viewer.own) > 1 and not viewer.gm:
            missing.append(self.actor)
        if missing:
            message = f"{self.name} needs more. Add {' '.join(f'{name}=…' for name in missing)}."
            raise BadValues(message, [([name], "Fill this in.") for name in missing])
        theirs = viewer.own | viewer.led if self.name in _FOR_SERVANTS else viewer.own
        if self.actor and not viewer.gm and given.get(self.actor) not in theirs:
            raise NotAllowed("You can act only for your own characters. Ask whoever plays that one.")
        return given

    def run(self, ctx: Context[Any], args: Mapping[str, object], figures: Iterable[Figure]) -> object:
        """Call the rule with arguments that `read` returned."""
        by_id = {figure.id: figure for figure in figures}
        for name in args.keys() - self.keys.keys():
            raise unknown(f"key of {self.name} called", name, self.keys)
        if self.guard:
            self.guard(ctx, self, args)
        keys = self.keys
        return self.rule(ctx, **{keys[name].parameter: keys[name].bind(args[name], by_id) for name in args})


class Actions:
    """A game's moves by name. Each chapter of rules adds its own."""

    def __init__(self, *others: "Actions", guard: Guard | None = None) -> None:
        """A `guard` may refuse any of these moves, before its rule is run."""
        actions = (replace(each, guard=guard) if guard else each for other in others for each in other)
        self._by_name = {action.name: action for action in actions}

    def add(
        self,
        label: str,
        *,
        actor: str | None = None,
        anyone: bool = False,
        outcomes: Iterable[str] = (),
        name: str | None = None,
        sight: tuple[str, ...] | None = None,
    ) -> Callable[[Rule], Rule]:
        """Make a rule a move, named after the function. It stays a plain function that bots call directly.

        A move is the GM's alone unless it names its `actor`, the key of the character whose player
        may make it, or is open to `anyone`. `outcomes`, best first, are what it passes to
        `ctx.outcome`; they give it odds. A key typed as a figure takes a name or an id.

        On a map, the actor must see every other figure named. To say otherwise, give as `sight` the key
        of whoever must see and then the keys of those to be seen, or `()` for a move that needs none.
        """

        def register(rule: Rule) -> Rule:
            ids = tuple(map(str, outcomes))
            action = Action(name or rule.__name__, label, rule, actor, anyone, ids, sight)
            self._by_name[action.name] = action
            return rule

        return register

    def of(self, rule: Callable[..., object]) -> Action:
        """The move that a rule function makes."""
        named = self._by_name.get(rule.__name__)
        if named and named.rule is rule:
            return named
        return next((action for action in self if action.rule is rule), None) or self[rule.__name__]

    def __iter__(self) -> Iterator[Action]:
        return iter(self._by_name.values())

    def __getitem__(self, name: str) -> Action:
        if name in self._by_name:
            return self._by_name[name]
        for action in self:
            if fold(action.name) == fold(name):
                return action
        raise unknown("action", name, self._by_name)


def fold(name: str) -> str:
    return name.strip().casefold().replace("-", "_").replace(" ", "_")
