"""Skills, enhancements, preternae and spheres (P5 to P8). A trait never changes: an upgrade replaces it."""

from dataclasses import dataclass
from typing import Annotated, Literal, TypeVar, get_args

from critical_table.kit import Name, Text, between, longest

Attribute = Literal["competence", "prowess", "cunning", "resolve", "knowledge", "stature"]
ChallengeType = Literal["interaction", "power", "attack"]
Benefit = Literal[
    "result", "dice", "reroll", "force_reroll", "hits", "follow_up", "action", "companion", "text"
]
Standing = Literal["plain", "superior", "exceptional"]
Duration = Literal["instant", "maintain", "independent", "special"]
Marvel = Literal["hits", "heal", "dice", "result", "hinder", "text"]
SphereKind = Literal["expertise", "language", "resource"]

ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
STANDINGS: tuple[Standing, ...] = get_args(Standing)
MOST_DICE = 100
UNLOCKED = 2

Pool = Annotated[int, between(1, MOST_DICE)]
Level = Annotated[int, between(1, 20)]
Label = Annotated[str, longest(80)]


@dataclass(frozen=True, slots=True)
class Skill:
    """`kind` is the type of challenge that it usually issues."""

    name: Name
    attribute: Attribute = "competence"
    dice: Pool = UNLOCKED
    kind: ChallengeType = "interaction"


FREE_SKILLS = {
    skill.name: skill
    for skill in (
        Skill("Argue", "competence"),
        Skill("Counter", "competence"),
        Skill("Prepare", "prowess"),
        Skill("Assess", "prowess"),
        Skill("Explore", "cunning"),
        Skill("Discern", "cunning"),
        Skill("Impose", "resolve", kind="power"),
        Skill("Steel", "resolve", kind="power"),
        Skill("Study", "knowledge"),
        Skill("Deduce", "knowledge"),
        Skill("Repel", "stature", kind="attack"),
        Skill("Defend", "stature", kind="attack"),
    )
}
UNSKILLED = "Unskilled"
PASSIVE_ANSWERS = {"interaction": "Counter", "power": "Steel", "attack": "Defend"}


@dataclass(frozen=True, slots=True)
class Enhancement:
    """It helps with `skill`, or with any if that is empty. Semicolons part its limiting `conditions`."""

    name: Name
    effect: Benefit = "text"
    skill: Label = ""
    standing: Standing = "plain"
    upgrades: Annotated[int, between(0, 20)] = 0
    conditions: Annotated[str, longest(300)] = ""
    background: bool = False
    needs_critical: bool = False
    words: Text = ""

    @property
    def level(self) -> int:
        """Each limiting condition is a free upgrade."""
        limits = sum(1 for each in self.conditions.split(";") if each.strip()) if self.conditions else 0
        return 1 + self.upgrades + limits

    @property
    def price(self) -> int:
        """In slots or development points, not counting upgrades."""
        return STANDINGS.index(self.standing) + (not self.background)

    @property
    def optional(self) -> bool:
        """Whether it waits for its player to call on it."""
        return bool(self.conditions) or self.needs_critical


@dataclass(frozen=True, slots=True)
class Preterna:
    name: Name
    effect: Marvel = "text"
    duration: Duration = "instant"
    skill: Name = "Impose"
    level: Level = 1
    targets: Level = 1
    words: Text = ""

    @property
    def price(self) -> int:
        """A new one has level 1, one target and a short duration. Anything more is an upgrade."""
        return self.level + self.targets - 1 + (self.duration in ("independent", "special"))

    @property
    def harmful(self) -> bool:
        return self.effect in ("hits", "hinder")


@dataclass(frozen=True, slots=True)
class Sphere:
    """`level` is an expertise's uses per game night, or what a resource adds to the cap."""

    name: Name
    kind: SphereKind = "expertise"
    level: Level = 1


T = TypeVar("T", Skill, Enhancement, Preterna, Sphere)
