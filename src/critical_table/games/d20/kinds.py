"""The catalogues. The rules page has none of them, so every shipped entry is a stand-in."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Annotated, Literal

from critical_table.games.d20.state import Health, Hero, Level, Small, Words
from critical_table.kit import Count, Dice, DiceText, Kind, Name, Problem, Text, between

NUMBERS = {"to_hit": "to hit", "defense": "Defense"}
Face = Annotated[int, between(1, 1000)]


@lru_cache(maxsize=1024)
def _grown(written: str, more: int) -> Dice:
    dice = Dice.parse(written)
    return Dice.of(min(dice.count + more, 200), len(dice.die.faces), dice.bonus) if dice.count else dice


def _change(number: str, amount: int, rounds: int) -> str:
    lasts = f"for {rounds} round{'s' * (rounds != 1)}" if rounds else "for the fight"
    return f"{amount:+} {NUMBERS[number]} {lasts}".replace("-", "−")


@dataclass(frozen=True, slots=True)
class Foe:
    name: Name
    level: Level
    health: Health
    ac: Small = field(metadata={"label": "Defense", "about": "Other books call it AC."})
    bite: DiceText = field(metadata={"about": "Its damage die, such as d6."})
    bite_name: Words = field(
        default="",
        metadata={"about": "What its blow is called, in the singular: claw, sting. Left out: bite."},
    )
    weapon: Words = field(
        default="", metadata={"about": "A weapon that it wields. Its die replaces the bite."}
    )
    weapon_die: DiceText | None = field(
        default=None, metadata={"about": "Needed only if the weapon is not among Weapons."}
    )
    fights_as: Words = field(
        default="", metadata={"about": "A class whose abilities it uses, such as Monk or Page."}
    )
    abilities: tuple[Name, ...] = field(default=(), metadata={"about": "Names from Abilities."})
    about: Text = ""

    @property
    def summary(self) -> str:
        blow = f"{self.weapon} {self.weapon_die or ''}" if self.weapon else ""
        blow = blow or f"{self.bite_name.strip() or 'bite'} {self.bite}"
        parts = [f"Level {self.level}", f"{self.health} health", f"Defense {self.ac}", blow.strip()]
        return ", ".join(filter(None, [*parts, self.fights_as, *self.abilities]))


@dataclass(frozen=True, slots=True)
class Weapon:
    name: Name
    die: DiceText
    level: Level = field(default=1, metadata={"about": "The level at which the builder offers it."})

    @property
    def summary(self) -> str:
        return f"{self.die}, from level {self.level}"


@dataclass(frozen=True, slots=True)
class Ability:
    name: Name
    effect: Literal["damage", "heal", "stance", "shield"] = field(
        default="damage",
        metadata={
            "about": "A stance adds to hit and is taken at once. A shield adds Defense, once a third of health is lost."
        },
    )
    dice: DiceText = field(default="d6", metadata={"about": "Damage or healing."})
    grows: Level = field(
        default=0, metadata={"about": "One more die for every so many levels. 0: it does not grow."}
    )
    amount: Small = field(
        default=0,
        metadata={"about": "Added to hit by a stance or a damaging ability, or to Defense by a shield."},
    )
    uses: Count | None = field(
        default=None, metadata={"about": "Between rests. Left out: no limit. Healing needs one."}
    )
    level: Level = field(default=0, metadata={"about": "The level at which a class gains it."})
    about: Text = ""
    personal: bool = field(default=False, metadata={"about": "Healing that is offered for its user first."})

    def __post_init__(self) -> None:
        if self.effect == "heal" and self.uses is None:
            raise ValueError("a healing ability needs a number of uses, so that fights end")

    @property
    def number(self) -> str:
        """What its `amount` is added to."""
        return "defense" if self.effect == "shield" else "to_hit"

    def dice_at(self, level: int) -> Dice:
        return _grown(self.dice, level // self.grows if self.grows else 0)

    def does(self, level: int) -> str:
        if self.effect == "heal":
            return f"Heals {self.dice_at(level)}"
        if self.effect == "damage":
            aim = f", {self.amount:+} to hit".replace("-", "−") if self.amount else ""
            return f"{self.dice_at(level)} damage{aim}"
        return _change(self.number, self.amount, 0)

    @property
    def summary(self) -> str:
        grows = f", a die more every {self.grows} levels" if self.grows else ""
        return self.does(0) + grows + ("" if self.uses is None else f". Uses: {self.uses}")


@dataclass(frozen=True, slots=True)
class Class:
    name: Name
    health: Health = field(default=20, metadata={"about": "At level 1."})
    health_per_level: Level = 4
    defense: Small = field(default=12, metadata={"about": "At level 1. It rises by 1 at every fifth level."})
    weapon: Words = field(default="", metadata={"about": "The weapon that a new character starts with."})
    abilities: tuple[Name, ...] = field(default=(), metadata={"about": "Names from Abilities."})
    about: Text = ""
    later_weapons: tuple[Name, ...] = field(
        default=(), metadata={"about": "A character built at a higher level starts with the best of these."}
    )

    @property
    def summary(self) -> str:
        return f"{self.about} {self.health} health, Defense {self.defense}.".strip()


@dataclass(frozen=True, slots=True, kw_only=True)
class Twist:
    """A feat, or what a fumble does."""

    name: Name
    who: Literal["attacker", "target"] = "attacker"
    effect: Literal["none", "to_hit", "defense", "lose_turn", "health", "next_swing"] = "none"
    amount: Small = field(
        default=0,
        metadata={"about": "Added to the number, or to health. It cannot take the last point of health."},
    )
    rounds: Level = field(
        default=2, metadata={"about": "How many of their turns it covers. 0: the whole fight."}
    )
    text: Text = field(default="", metadata={"about": "Read aloud when it happens."})

    @property
    def summary(self) -> str:
        if self.effect == "none":
            return "No effect on the numbers"
        if self.effect == "lose_turn":
            return f"The {self.who} loses a turn"
        if self.effect == "health":
            return f"The {self.who} {'loses' if self.amount < 0 else 'regains'} {abs(self.amount)} health"
        if self.effect == "next_swing":
            return f"The {self.who} gets {self.amount:+} to hit on their next swing".replace("-", "−")
        return f"The {self.who} gets {_change(self.effect, self.amount, self.rounds)}"


@dataclass(frozen=True, slots=True, kw_only=True)
class Fumble(Twist):
    low: Face = field(metadata={"about": "The lowest roll that gives this row."})
    high: Face = field(metadata={"about": "The highest. The last row's sets the size of the die."})


@dataclass(frozen=True, slots=True)
class HeroName:
    name: Name


def _gaps(rows: Sequence[Fumble]) -> Iterator[Problem]:
    expected = 1
    for index, row in sorted(enumerate(rows), key=lambda pair: pair[1].low):
        if row.high < row.low:
            yield Problem(index, "high", f"{row.high} is under the row's low. Make it {row.low} or more.")
        elif row.low != expected:
            fault = "leaves a gap" if row.low > expected else "overlaps another row"
            yield Problem(index, "low", f"{row.low} {fault}. Start this row at {expected}.")
        expected = max(expected, row.high + 1)


FOES = Kind("foes", "Creatures", Foe, "A creature needs a name, a level, health, Defense and a bite die.")
CHARACTERS = Kind("characters", "Characters", Hero, "Ready to play.", public=True)
CLASSES = Kind("classes", "Classes", Class, "For characters, and creatures that fight as one.", public=True)
ABILITIES = Kind("abilities", "Abilities", Ability, "Used in place of a swing.", public=True)
WEAPONS = Kind("weapons", "Weapons", Weapon, "A name and a damage die.", public=True)
FEATS = Kind("feats", "Feats", Twist, "A critical earns one. Yours replace ours.", whole=True, public=True)
FUMBLES = Kind(
    "fumbles", "Fumbles", Fumble, "Rolled on a natural 1.", key="low", whole=True, public=True, check=_gaps
)
NAMES = Kind("names", "Names", HeroName, "For random characters. Yours replace ours.", whole=True)
KINDS = (FOES, CHARACTERS, CLASSES, ABILITIES, WEAPONS, FEATS, FUMBLES, NAMES)
