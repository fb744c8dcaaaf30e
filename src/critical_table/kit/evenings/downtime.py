"""What a game may say about life between fights. Every default suits a game that says nothing."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

from critical_table.content import Library
from critical_table.engine import Context
from critical_table.kit.evenings.state import Thing, Ware
from critical_table.kit.state import Combatant


class Downtime:
    """Subclass it, and name an instance as `Game.downtime`."""

    #: The field of a hero that holds their story. With none, the table keeps it.
    story: ClassVar[str] = ""
    #: The label of `measure`, such as "Level". With none, no hero is ever behind.
    measured_by: ClassVar[str] = ""
    #: The foe whose numbers one of the cast gets unless the GM picks another.
    commoner: ClassVar[str] = ""
    #: The game's own moves that players can make only while the market is open.
    shopping: ClassVar[Sequence[str]] = ()
    #: The thing that heroes carry to pay with. Empty if the game has a `purse`, `pay` and `price_words` of its own.
    money: ClassVar[str] = "Coins"
    #: In a game with no `money`, what a shop tells a hero whose `purse` covers none of its wares.
    how_to_afford: ClassVar[str] = ""

    def unfinished(self, state: Any) -> str:
        """What the game wants done before an evening ends, in a sentence for the GM. Empty if nothing."""
        return ""

    def rest_does(self, state: Any) -> str:
        """What `rest` would do, in a sentence. Empty if the game has no rest."""
        return ""

    def rest(self, ctx: Context[Any]) -> None:
        """The rest between two evenings. No fight is on, and a hero is at the table."""

    def followers(self, state: Any, hero: Any) -> Sequence[Combatant]:
        """The figures that go wherever this hero does."""
        return ()

    def come_back(self, ctx: Context[Any], figure: Any) -> None:
        """A hero who was away, or a follower, is on the table again. `Game.depart` was called when they left."""
        ctx.game.arrive(ctx, figure)

    def measure(self, state: Any, hero: Any) -> int | None:
        """How far a hero has come. None for one who cannot be compared, such as the dead."""
        return None

    def raise_to(self, ctx: Context[Any], hero: Any, measure: int) -> None:
        """Give a hero what it takes to reach a higher `measure`."""

    def befriend(self, foe: Any) -> bool:
        """Put a new foe on the party's side. If the game has no such foes, an ally is a hero whom the GM plays."""
        return False

    def goods(self, content: Library) -> Iterable[Ware]:
        """What a shop could stock, at its usual price."""
        return ()

    def purse(self, hero: Any) -> float:
        """The highest price that a hero can pay, in a game with no `money`."""
        return 0

    def pay(self, ctx: Context[Any], hero: Any, price: int) -> None:
        """Take a price that the `purse` covers."""

    def price_words(self, state: Any, price: float) -> str:
        """A price, or what a `purse` holds, as it is shown."""
        return f"{price:,} {self.money.lower().removesuffix('s' * (price == 1))}"

    def risk(self, state: Any, hero: Any, price: int) -> str:
        """The odds of any roll that `pay` would make, in words."""
        return ""

    def gear(self, content: Library, hero: Any) -> Iterable[Thing]:
        """The game's own things that a hero could hand over. Only their names and `about` are read."""
        return ()

    def fresh(self, content: Library, name: str) -> Thing | None:
        """The catalogue's gear of this name, if there is any, with what `unpack` needs as `stored`."""
        return None

    def pack(self, ctx: Context[Any], hero: Any, name: str) -> Thing:
        """Take one piece of `gear` from a hero, with what `unpack` needs as `stored`; or refuse."""
        raise NotImplementedError

    def unpack(self, ctx: Context[Any], hero: Any, thing: Thing) -> None:
        """Put one piece of gear in a hero's hands; or refuse."""
        raise NotImplementedError

    def in_the_way(self, content: Library, hero: Any) -> str:
        """The `gear` that a hero must put away to take up another piece. Until then a new one is only carried."""
        return ""
