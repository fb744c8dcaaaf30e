"""What a campaign stores, and the catalogues that it draws on."""

from dataclasses import dataclass, field
from typing import Annotated

from critical_table.kit import Combatant, Context, Count, Kind, Name, TableState, between, house_rule

Pool = Annotated[int, between(1, 6)]
FULL_CAN = 3


@dataclass(slots=True, kw_only=True, eq=False)
class Fighter(Combatant):
    """A lamplighter or a shade. It is out once it has as much gloom as nerve."""

    dice: Pool = 3
    nerve: Count = 4
    gloom: Count = 0

    @property
    def standing(self) -> bool:
        return self.gloom < self.nerve


@dataclass(frozen=True, slots=True)
class Shade:
    name: Name
    dice: Pool = field(metadata={"about": "How many d6 it strikes with."})
    nerve: Count = field(metadata={"about": "How many sparks it takes to banish."})


@dataclass(slots=True)
class Rules:
    wet_wicks: bool = house_rule(False, "Wet wicks", "A lamplighter's die sparks only on a 6.")


@dataclass(slots=True, kw_only=True)
class State(TableState):
    heroes: dict[str, Fighter] = field(default_factory=dict)
    foes: dict[str, Fighter] = field(default_factory=dict)
    rules: Rules = field(default_factory=Rules)
    oil: Count = FULL_CAN

    def enemies(self, of: Fighter) -> list[Fighter]:
        return [each for each in self.side_against(of) if each.standing]


Ctx = Context[State]

FOES = Kind("foes", "Shades", Shade, stand_in=False)
CHARACTERS = Kind("characters", "Lamplighters", Fighter, stand_in=False, public=True)
