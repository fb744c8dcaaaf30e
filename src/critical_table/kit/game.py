"""What a game gives the table. Subclass `Game` and name an instance in a `critical_table.games` entry point."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib import import_module, resources
from math import ceil, floor
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, TypeVar, cast

from critical_table.content import Kind, Library
from critical_table.content.library import read_shipped
from critical_table.content.values import load
from critical_table.engine import Actions, Context, Figure, Viewer
from critical_table.engine.cloning import clone
from critical_table.engine.figures import THE_GM
from critical_table.engine.screen import Board, Card, Icon
from critical_table.errors import BadInput, unknown
from critical_table.kit.adventures import ADVENTURES, Adventure
from critical_table.kit.adventures.adventuring import Adventuring
from critical_table.kit.adventures.tables import EVENING_TABLES, shipped_rows
from critical_table.kit.checks import Calling
from critical_table.kit.evenings.downtime import Downtime
from critical_table.kit.fights import close_fight
from critical_table.kit.holdings import Holding
from critical_table.kit.narrating.judging import Judging
from critical_table.kit.state import Combatant, TableState
from critical_table.maps.plan import MAPS, Plan
from critical_table.random_tables import RANDOM_TABLES

if TYPE_CHECKING:
    from critical_table.kit.plays import Play

S = TypeVar("S", bound=TableState)
T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Look:
    """A game's own look: a colour as an OKLCH hue from 0 to 360, an emblem and a style of lettering."""

    hue: int = 250
    icon: Icon = "dice"
    lettering: Literal["serif", "sans", "mono", "round", "slab"] = "serif"


@dataclass(frozen=True, slots=True)
class Topic:
    """A `[[topics]]` entry of a game's `help.toml`. It explains its title and its `terms`.

    Those marked `quick` make up the one-page reference.
    """

    title: str
    text: str
    chapter: str = ""
    terms: tuple[str, ...] = ()
    quick: bool = False


@dataclass(frozen=True, kw_only=True)
class View(Viewer, Generic[S]):
    """A viewer in front of the table."""

    state: S
    content: Library
    seat: str = ""
    #: True where there is no GM, and the table is the narrator.
    narrated: bool = False
    #: Of a card, only the primary offers and the urgent panels will be shown, with the number of its panels.
    brief: bool = False


def house_rule(default: T, label: str, about: str = "") -> T:
    """A field of a game's `rules` dataclass: a bool, an int or a Literal of words."""
    return field(default=default, metadata={"label": label, "about": about})


class Game(ABC, Generic[S]):
    """A game: its state, moves, content and screens. It holds no state of its own."""

    id: ClassVar[str]
    title: ClassVar[str]
    blurb: ClassVar[str]
    #: The game's authors and the terms of its text.
    credit: ClassVar[str]
    gm_title: ClassVar[str] = "GM"
    look: ClassVar[Look] = Look()
    #: The label of the ring in `reach` that is the movement left.
    move_ring: ClassVar[str] = "Move"
    #: What the mat prints after a distance.
    mat_unit: ClassVar[str] = '"'
    #: Whether `bot_turn` moves tokens, as with `quarry` and `close_with`. If not, bots are led to the nearest enemy.
    bots_walk: ClassVar[bool] = False
    #: The move by which `who` gives up a turn. On a map, it leads when there is nobody in sight to act on.
    passing: ClassVar[str] = ""

    #: Rest, catching up, shops and gear. Left out, the table does without what only the game could tell it.
    downtime: ClassVar[Downtime] = Downtime()
    #: The game's words for an adventure's checks, treasure and rests, and what a new scene means to it.
    adventuring: ClassVar[Adventuring] = Adventuring()
    #: What the book leaves to the GM, for when there is none.
    judging: ClassVar[Judging] = Judging()

    state_type: type[S]
    moves: ClassVar[Actions]
    #: Moves for `ctable check`, run on an empty state. Each returns its further JSON keys.
    checks: ClassVar[Actions] = Actions()
    #: Must include "foes", and "characters" whose entries are heroes ready to play.
    kinds: ClassVar[Sequence[Kind[Any]]]
    #: The numbers that the GM can put a timed modifier on, as `Effect.on` and its label.
    modifiable: ClassVar[Mapping[str, str]] = {}
    #: Without it, the GM's secret checks are those of `checks`.
    calling: ClassVar[Calling | None] = None

    @abstractmethod
    def make_foe(self, ctx: Context[S], entry: Any) -> Combatant:
        """A fresh foe from an entry of "foes". The kit gives it an id and numbers its name."""

    @abstractmethod
    def sample(self, ctx: Context[S]) -> None:
        """Seat three or four ready heroes and start their first fight."""

    @abstractmethod
    def start_fight(self, ctx: Context[S]) -> None:
        """Start a fight with the foes on the table, by way of `open_fight`."""

    @abstractmethod
    def settle(self, ctx: Context[S]) -> None:
        """Catch up after any move or correction: who is down, whether the fight is over, whose turn it is.

        Running it twice must change nothing more.
        """

    @abstractmethod
    def bot_turn(self, ctx: Context[S]) -> None:
        """Play the turn of the first one who is `due`, with the functions that people's moves call."""

    @abstractmethod
    def card(self, view: View[S], figure: Any) -> Card:
        """One figure, as this viewer may see it."""

    @abstractmethod
    def board(self, view: View[S]) -> Board:
        """What belongs to the whole table, as this viewer may see it."""

    def settle_turn(self, ctx: Context[S]) -> None:
        """As `settle`, after a bot's turn in a simulation. It may skip what only a correction by hand can upset."""
        self.settle(ctx)

    def due(self, state: S) -> Sequence[str]:
        """The ids of those whom the fight is waiting for."""
        return state.fight.waiting[:1]

    def options(self, view: View[S], figure: Any) -> Iterable["Play"]:
        """What a figure that is `due` could sensibly do, for the coach and expert bots. By default, its offers."""
        from critical_table.kit.plays import from_offers  # It is written in terms of this class.

        return from_offers(self.card(view, figure))

    def forget_secrets(self, state: S, content: Library) -> bool:
        """Put plain guesses in place of what players are never shown of a foe, in a copy made for their advice.

        Returns whether that could be done. By default it cannot, if the GM's card of any foe has more on it.
        """
        gm, player = (View(gm=gm, state=state, content=content) for gm in (True, False))
        return all(
            _facts(self.card(gm, foe)) == _facts(self.card(player, foe)) for foe in state.foes.values()
        )

    def end_fight(self, ctx: Context[S]) -> None:
        """The GM stops the fight early."""
        close_fight(ctx, "ended")

    def arrive(self, ctx: Context[S], figure: Any) -> None:
        """A hero or foe has just been put on the table."""
        ctx.state.fight.join(figure)

    def depart(self, ctx: Context[S], figure: Any) -> None:
        """A hero or foe has just been taken off the table: forget whatever refers to it."""

    def close_check(self, ctx: Context[S], check: Any, passed: bool | None) -> None:
        """Take a called `Check` out of the state, and tell and pay what follows. `passed` is None if nobody rolled."""
        raise NotImplementedError

    def adjust_health(self, ctx: Context[S], figure: Any, by: int) -> None:
        """The GM deals `-by` damage, or heals `by`. Unless overridden, it moves the card's first meter."""
        from critical_table.kit.health import move_first_meter  # It is written in terms of this class.

        move_first_meter(ctx, figure, by)

    def is_friend(self, state: S, foe: Any) -> bool:
        """Whether one of the GM's figures is on the party's side. It then outlasts line-ups, in the party's ranks."""
        return False

    def is_down(self, state: S, figure: Any) -> bool:
        """Whether a figure is out of action. A foe that is down when a fight begins has no token in it."""
        return False

    def has_acted(self, state: S, figure: Any) -> bool:
        """Whether a figure's part in this round is over."""
        return figure.id not in state.fight.waiting

    def master_of(self, state: S, foe: Any) -> str:
        """The id of the hero whom it obeys, if any. That hero's player moves its token and hears of its turn."""
        return ""

    def pose(self, ctx: Context[S], foe: Any, like: Any | None) -> Combatant:
        """A new figure that players are shown in place of a disguised `foe`.

        `like` is a fresh foe of the entry that the alias names: give it what has visibly happened to `foe`. With
        None, keep the foe's numbers and drop whatever tells its nature. The kit sets the id, name and effects.
        """
        if like is None:
            return cast(Combatant, clone(foe))
        view = View(gm=True, state=ctx.state, content=ctx.content)
        for true, shown in zip(self.card(view, foe).meters[:1], self.card(view, like).meters, strict=False):
            if hasattr(like, shown.edit):
                share = true.value * shown.most / max(1, true.most)
                setattr(like, shown.edit, floor(share) if true.rising else ceil(share))
        return cast(Combatant, like)

    def walk(self, ctx: Context[S], figure: Any, to: tuple[float, float]) -> tuple[float, float]:
        """Where a token dragged towards `to` ends up. Apply and spend movement here, or refuse."""
        return to

    def leave_mat(self, ctx: Context[S]) -> None:
        """The mat is about to be put away: keep what its distances meant."""

    def reach(self, view: View[S], figure: Any) -> Mapping[str, float]:
        """Rings to draw around a token, as labels and inches: movement left, weapon ranges."""
        return {}

    def resources(self, state: S) -> Mapping[str, int]:
        """What the party holds that a fight can use up, by label. A forecast reports the loss."""
        return {}

    def holdings(self, view: View[S], hero: Any | None) -> Iterable[Holding]:
        """What a hero, or with None the party, has that is worth winning. Everyone may be shown what is added to it."""
        return ()

    def faults(self, state: S) -> Sequence[str]:
        """The invariants that this state breaks. Play by the rules must never break one."""
        return ()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), ()

    @cached_property
    def package(self) -> str:
        return import_module(type(self).__module__).__package__ or type(self).__module__

    @cached_property
    def actions(self) -> Actions:
        from critical_table.kit.moves import SHARED, guard  # They are written in terms of this class.

        return Actions(SHARED, self.moves, guard=guard)

    @cached_property
    def all_kinds(self) -> dict[str, Kind[Any]]:
        taken = [kind.name for kind in self.kinds]
        shared = ADVENTURES, MAPS.beside(taken), RANDOM_TABLES.beside(taken), EVENING_TABLES
        return {kind.name: kind for kind in (*self.kinds, *shared)}

    @cached_property
    def help(self) -> list[Topic]:
        return [load(Topic, each) for each in read_shipped(self.package, "help.toml").get("topics", [])]

    def kind(self, name: str) -> Kind[Any]:
        """One of the game's kinds of content, by name."""
        kind = self.all_kinds.get(name.strip().casefold().replace("-", "_"))
        if kind is None:
            raise unknown(f"kind of content in {self.title} called", name, self.all_kinds)
        return kind

    def library(self, added: Mapping[str, Sequence[Any]] | None = None) -> Library:
        """The game's own content, with a user's entries on top."""
        return Library(self.package, added, [kind.name for kind in self.kinds], self._written)

    def _written(self, kind: Kind[Any]) -> Sequence[Any]:
        if kind is EVENING_TABLES:
            return shipped_rows(self.package)
        if kind.entry is Plan:
            drawn = read_shipped(self.package, "content", "adventures", "maps.toml")
            return [load(Plan, each) for each in drawn.get("maps", [])]
        return _shipped_pages(type(self)) if kind is ADVENTURES else ()

    def perform(
        self, ctx: Context[S], action: str, typed: Mapping[str, object], viewer: Viewer = THE_GM
    ) -> None:
        """Make a move from typed arguments, and settle."""
        from critical_table.kit.mat import look, look_again  # It is written in terms of this class.

        move, trails = self.actions[action], ctx.state.mat.trails.copy()
        figures: Sequence[Figure] = ctx.state.figures()
        move.run(ctx, move.read(typed, figures, viewer), figures)
        look(ctx, trails)
        self.settle(ctx)
        look_again(ctx)


def _facts(card: Card) -> list[str]:
    rows = [row for panel in card.panels for row in panel.rows]
    return [each.label for parts in (card.meters, card.stats, card.tags, rows) for each in parts]


@cache
def _shipped_pages(shape: type[Game[Any]]) -> tuple[Adventure, ...]:
    """The adventures in a game's `content/adventures` folder, in the order of their files' names."""
    game = shape()
    folder = resources.files(game.package).joinpath("content", "adventures")
    if not folder.is_dir():
        return ()
    from critical_table.kit.adventures.pages.reading import read_page  # It is written in terms of this class.

    found, content = [], game.library()
    for file in sorted(
        (each for each in folder.iterdir() if each.name.endswith(".md")), key=lambda e: e.name
    ):
        page = read_page(game, content, file.read_text(encoding="utf-8"))
        if page.mistakes or page.adventure is None:
            raise BadInput(f"{file.name}, line {page.mistakes[0].line}: {page.mistakes[0].message}")
        found.append(page.adventure)
    return tuple(found)


def game_of(ctx: Context[S]) -> Game[S]:
    return cast(Game[S], ctx.game)
