"""What a Personae table remembers."""

from dataclasses import dataclass, field
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from critical_table.games.personae.rules.traits import (
    ATTRIBUTES,
    FREE_SKILLS,
    UNLOCKED,
    UNSKILLED,
    Attribute,
    ChallengeType,
    Duration,
    Enhancement,
    Label,
    Preterna,
    Skill,
    Span,
    Sphere,
    read_conditions,
)
from critical_table.kit import (
    Check,
    Combatant,
    Context,
    Count,
    Name,
    TableState,
    Text,
    between,
    find,
    house_rule,
    named,
)

Grade = Literal["minor", "medium", "major"]
Status = Literal["active", "inoperative", "negated", "withdrawn"]
Slot = Literal["skills", "enhancements", "preternae", "spheres"]
Score = Annotated[int, between(0, 1000)]
Hand: TypeAlias = tuple[int, ...]
"""A roll's faces, highest first."""

WORST_SHOCK = 4


@dataclass(slots=True)
class Working:
    """A preterna in effect on the figures `on`. One to be maintained lapses unless it was `fed` this turn."""

    name: str
    duration: Duration = "maintain"
    on: tuple[str, ...] = ()
    fed: bool = True
    #: What it adds, which tells its effect from others of the same name.
    amount: int | None = None


@dataclass(slots=True, kw_only=True, eq=False)
class Identity(Combatant):
    """Anything that can issue or answer a challenge. `skills` holds free skills only once they are raised."""

    concept: Text = ""
    grade: Grade = "major"
    inert: bool = False
    competence: Score = 0
    prowess: Score = 0
    cunning: Score = 0
    resolve: Score = 0
    knowledge: Score = 0
    stature: Score = 0
    extra_vitality: Annotated[int, between(-1000, 1000)] = 0
    ordinary_hits: Score = 1
    skills: list[Skill] = field(default_factory=list)
    enhancements: list[Enhancement] = field(default_factory=list)
    preternae: list[Preterna] = field(default_factory=list)
    spheres: list[Sphere] = field(default_factory=list)
    criticals: Count = 0

    hits: Count = 0
    shock: Annotated[int, between(0, WORST_SHOCK)] = 0
    status: Status = "active"
    stabilised: bool = False
    #: Back on their feet at a shock that makes others inoperative.
    roused: bool = False
    #: Scene numbers: the first with a recovery to try, the last of a slow mending, the last of frailty.
    recover_from: Count = 0
    mending_until: Count = 0
    frail_until: Count = 0
    #: The hits that a recovery from shock left behind. However many, they are no new shock.
    mending_hits: Count = 0

    deprived: bool = False
    expertise_used: list[str] = field(default_factory=list)
    #: Each use of an enhancement that is allowed only so often, with the span that it counts against.
    called_on: tuple[tuple[str, Span], ...] = ()
    workings: list[Working] = field(default_factory=list)
    helpers: list[str] = field(default_factory=list)
    position: Label = ""
    #: The skill of a declared active defence, and the traits that the next answer calls on.
    guard: Label = ""
    readied: list[str] = field(default_factory=list)
    #: This turn: actions taken, the move, the one plain enhancement, and those that gave a challenge more actions.
    actions_taken: Count = 0
    moved: bool = False
    favoured: Label = ""
    hastened_by: list[str] = field(default_factory=list)

    @property
    def points(self) -> int:
        return self.competence + self.prowess + self.cunning + self.resolve + self.knowledge + self.stature

    @property
    def potential(self) -> int:
        return self.points // 10 or 1

    @property
    def threshold(self) -> int:
        return self.potential + 2

    @property
    def vitality(self) -> int:
        return max(1, 1 + self.stature + self.extra_vitality)

    @property
    def dying(self) -> bool:
        return self.shock == WORST_SHOCK and self.status == "inoperative" and not self.stabilised

    def all_skills(self) -> list[Skill]:
        own = {skill.name.casefold() for skill in self.skills}
        return [*self.skills, *(each for each in FREE_SKILLS.values() if each.name.casefold() not in own)]

    def skill(self, name: str) -> Skill:
        for skill in self.skills:
            if skill.name == name:
                return skill
        return FREE_SKILLS.get(name) or named(name, [*self.all_skills(), Skill(UNSKILLED, dice=1)], "skill")

    def skill_or_unskilled(self, name: str) -> Skill:
        """For a name that a trait or the chorus supplied, which this identity may lack."""
        for skill in self.skills:
            if skill.name == name:
                return skill
        return self.skill(name if name in FREE_SKILLS or find(name, self.all_skills()) else UNSKILLED)

    def forget_turn(self) -> None:
        self.actions_taken, self.moved, self.favoured, self.hastened_by = 0, False, "", []

    def used_up(self, enhancement: Enhancement) -> Span | None:
        """The span that must end before this can be called on again."""
        for _, span, uses in read_conditions(enhancement.conditions):
            if span and self.called_on.count((enhancement.name, span)) >= uses:
                return span
        return None

    def renew(self, *spans: Span) -> None:
        if self.called_on:
            self.called_on = tuple(use for use in self.called_on if use[1] not in spans)

    def uses_left(self, sphere: Sphere) -> int:
        return sphere.level - self.expertise_used.count(sphere.name) if sphere.kind == "expertise" else 0


@dataclass(slots=True, kw_only=True, eq=False)
class Hero(Identity):
    """`priorities` runs first, first, second, second, third, hindrance. A companion has a `patron`."""

    priorities: Annotated[tuple[Attribute, ...], Field(min_length=6, max_length=6)] = ATTRIBUTES
    open_slots: dict[Slot, Count] = field(default_factory=dict)
    development: Count = 0
    tally: Count = 0
    gear: list[Name] = field(default_factory=list)
    patron: Label = ""

    @property
    def pool_left(self) -> int:
        """Dice of the Prowess pool that no skill holds."""
        return 3 * self.prowess - sum(skill.dice - UNLOCKED for skill in self.skills)

    @property
    def summary(self) -> str:
        return f"{self.concept} Potential {self.potential}.".strip()


@dataclass(slots=True, kw_only=True, eq=False)
class Foe(Identity):
    """An adversary or an obstacle. `entry` names its catalogue entry, if it has one."""

    entry: Label = ""


@dataclass(slots=True)
class Call(Check):
    """A challenge that the chorus has asked of `who`, or of anyone. It is unopposed unless `against` someone."""

    id: int
    goal: str = ""
    skill: str = UNSKILLED
    kind: ChallengeType = "interaction"
    difficulty: Count = 0
    who: str = ""
    against: str = ""
    met: bool | None = None

    def due(self, state: "State") -> list[str]:
        """Any one of them settles it."""
        return [] if self.met is not None else [self.who] if self.who else list(state.heroes)

    def is_for_a_volunteer(self, state: "State") -> bool:
        return not self.who

    def passes(self, state: "State") -> list[bool]:
        return [] if self.met is None else [self.met]


@dataclass(frozen=True, slots=True)
class Cost:
    """The price of a success, still to be told."""

    id: int
    who: str = ""
    kind: ChallengeType = "interaction"


@dataclass(frozen=True, slots=True)
class Shown:
    """One side of the latest challenge. `who` is empty for the chorus's own dice."""

    who: str = ""
    skill: str = ""
    hand: Hand = ()
    bonus: int = 0
    result: str = ""


@dataclass(slots=True)
class Rules:
    creation_points: Annotated[int, between(10, 120)] = house_rule(
        10, "Creation points", "What a new character spreads over the six attributes."
    )
    inoperative_at_4: bool = house_rule(
        False, "Inoperative only at shock 4", "The rules say both 3 and 4. Off follows their table: 3."
    )
    full_tie: Literal["fail", "reroll"] = house_rule(
        "fail", "When equal pools tie on every die", "The issuer fails, or both sides roll again."
    )
    winners_only: bool = house_rule(
        False, "Only winners earn criticals", "Off: extra 10s earn criticals, win or lose."
    )
    bank_size: Annotated[int, between(0, 100)] = house_rule(
        0, "Size of the critical bank", "0 means the Potential Threshold."
    )
    chorus_criticals: Literal["major", "none", "all", "shared"] = house_rule(
        "major", "Which adversaries earn criticals", "With shared, all of them fill and spend one bank."
    )
    critical_bonus: Annotated[int, between(0, 100)] = house_rule(
        2, "Bonus that a critical buys", "The rules leave the amount to the table. 2 is our stand-in."
    )
    negation_point: Literal["victor", "party"] = house_rule(
        "victor", "Who earns the point for a negated adversary", "Whoever negated it, or every hero."
    )
    purchases_strain: bool = house_rule(
        True,
        "A purchase can lower the resource cap",
        "By 1, never below 1, on a d10 at or under its cost rating. That chance is our stand-in.",
    )


@dataclass(slots=True, kw_only=True)
class State(TableState):
    """`latest` is the last challenge on show: the issuer, then each answerer.

    `scene` counts all the campaign's, and `scenes_before` those that came before the latest adventure.
    """

    heroes: dict[str, Hero] = field(default_factory=dict)
    foes: dict[str, Foe] = field(default_factory=dict)
    rules: Rules = field(default_factory=Rules)
    scene: Count = 1
    chorus_bank: Count = 0
    calls: list[Call] = field(default_factory=list)
    costs: list[Cost] = field(default_factory=list)
    latest: tuple[Shown, ...] = ()
    scenes_before: Count = 0

    def open_checks(self) -> list[Call]:
        return self.calls

    def new_number(self) -> int:
        self.serial += 1
        return self.serial


Ctx: TypeAlias = Context[State]
