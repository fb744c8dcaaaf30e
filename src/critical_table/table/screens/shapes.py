"""What the pages are sent. Their own types are made from these: after a change here, run `scripts/types`.

Most parts of a card are drawn from the dataclass of the same name in `engine/screen.py`, less its empty and
false values, so few of their keys are required.
"""

from typing import Any, Literal, NotRequired, Required

from typing_extensions import TypeAliasType, TypedDict  # Before Python 3.12, pydantic reads no others.

from critical_table.engine import events, screen
from critical_table.kit.holdings import HoldingKind
from critical_table.kit.state import Result
from critical_table.table.evenings.shapes import Evening
from critical_table.table.screens.mat_shapes import Mat

Icon = TypeAliasType("Icon", screen.Icon)
Tone = TypeAliasType("Tone", events.Tone)
Shade = Literal["special", "fine", "mixed", "poor", "worst"]


class Note(TypedDict):
    text: str
    tone: Tone


class Fault(TypedDict):
    path: list[str | int]
    message: str


class Ahead(TypedDict):
    """What a move would do. `odds` are fractions by outcome."""

    odds: dict[str, str] | None
    exact: bool
    hidden: NotRequired[bool]
    notes: list[Note]
    would: list[str]
    error: str | None
    faults: list[Fault]


class Chance(TypedDict):
    outcome: str
    label: str
    chance: float
    fraction: str
    tone: Shade


class HeroOdds(TypedDict):
    id: str
    chances: list[Chance]


class Preview(Ahead):
    """`party` has each hero's odds of a check that the GM is about to call for."""

    chances: list[Chance]
    party: NotRequired[list[HeroOdds]]


class Option(TypedDict, total=False):
    value: Required[Any]
    label: Required[str]
    detail: str
    when: dict[str, list[Any]]


class Field(TypedDict, total=False):
    """Any kind of input: its `type` says which of the other keys it may have."""

    type: Required[Literal["pick", "tick", "number", "write", "toggle", "rows", "browse"]]
    key: Required[str]
    label: str
    hint: str
    more: bool
    when: dict[str, list[Any]]
    default: Any
    options: list[Option]
    optional: bool
    required: bool
    low: int
    high: int
    step: int
    suggestions: list[str]
    long: bool
    fields: list["Field"]
    add: str
    kind: str


class Offer(TypedDict, total=False):
    """`key` is the same for as long as its move, arguments and fields are."""

    key: Required[str]
    action: Required[str]
    args: Required[dict[str, Any]]
    rolls: Required[bool]
    label: Required[str]
    fields: list[Field]
    icon: Icon
    primary: bool
    group: str
    group_id: Literal["new_character", "foes", "gm", "hands"]
    called: bool
    detail: str
    confirm: bool
    submit: str
    chances: list[Chance]


class Stat(TypedDict, total=False):
    """`why` holds the terms of a sum, and `stored` the one of them that `edit` sets."""

    label: Required[str]
    value: int | float | str
    why: str
    unit: str
    icon: Icon
    edit: str
    stored: Any
    stand_in: bool


class Meter(TypedDict, total=False):
    label: Required[str]
    value: Required[int]
    most: Required[int]
    pips: bool
    mark: int
    rising: bool
    edit: str


class Tag(TypedDict, total=False):
    label: Required[str]
    tone: Tone
    detail: str


class Row(TypedDict, total=False):
    label: str
    value: int | float | str
    why: str
    unit: str
    detail: str
    icon: Icon
    tone: Tone
    stand_in: bool
    dice: list[tuple[int, str]]
    offers: list[Offer]


class Panel(TypedDict, total=False):
    id: str
    title: Required[str]
    rows: list[Row]
    text: str
    offers: list[Offer]
    icon: Icon
    cards: bool
    searchable: bool
    urgent: bool


class WholeCard(TypedDict, total=False):
    """What a brief card has only some of."""

    offers: list[Offer]
    panels: list[Panel]


class Brief(TypedDict):
    panels: int


class Card(WholeCard, total=False):
    """Only the GM is sent `conditions`, `hidden`, `veiled` and `alias`."""

    id: Required[str]
    name: Required[str]
    hero: Required[bool]
    portrait: Required[str]
    face: Required[str]
    mine: Required[bool]
    due: Required[bool]
    led: bool
    subtitle: str
    icon: Icon
    meters: list[Meter]
    stats: list[Stat]
    tags: list[Tag]
    down: bool
    stand_in: bool
    friendly: bool
    brief: Brief
    conditions: list[str]
    hidden: bool
    veiled: bool
    alias: str


class Area(TypedDict):
    label: NotRequired[str]
    x: float
    y: float
    radius: float


class Board(TypedDict, total=False):
    headline: str
    headline_id: Literal["turn"]
    stats: list[Stat]
    meters: list[Meter]
    panels: list[Panel]
    offers: Required[list[Offer]]
    nudge: Required[int]
    areas: list[Area]


class Slot(TypedDict):
    id: str
    acted: bool


class Fight(TypedDict):
    on: bool
    round: int
    result: Result | None
    order: list[Slot]


class Revealed(TypedDict, total=False):
    title: Required[str]
    text: str
    picture: str
    handout: bool
    private: Required[bool]
    past: bool
    #: Its own among this seat's.
    key: Required[str]
    html: Required[str]
    #: For the GM: the names of those who alone have it.
    holders: list[str]
    offers: list[Offer]


class Handout(TypedDict):
    name: str
    text: NotRequired[str]
    picture: NotRequired[str]
    html: str
    offers: list[Offer]


class Step(TypedDict):
    name: str
    kind: Literal["check", "fight", "reward", "event"]
    text: NotRequired[str]
    notes: NotRequired[str]
    taken: bool
    refusal: str
    awaiting: bool
    succeeded: bool | None
    success: str
    failure: str
    optional: bool
    #: The handout that it gives, if it is no more than that.
    handout: str
    #: What must be so, or not so, for it to happen. Empty while that holds.
    closed: str
    #: Its `text`, `notes`, `success` and `failure`, rendered.
    html: dict[str, str]
    offers: list[Offer]


class DueRoll(TypedDict):
    hero: str
    offer: Offer


class Scene(TypedDict):
    name: str
    kind: NotRequired[str]
    text: NotRequired[str]
    notes: NotRequired[str]
    adventure: str
    number: int
    of: int
    offers: list[Offer]
    handouts: list[Handout]
    steps: list[Step]
    branches: list[Offer]
    tables: list[str]
    #: The big button. At a fork there are more, and the first leads.
    next: list[Offer]
    #: What may be done first, or instead: the party's choices, skipping, and going back.
    choices: list[Offer]
    #: The big button while it waits for a check: one for each hero who may roll.
    rolls: list[DueRoll]
    #: Its `text` and `notes`, rendered.
    html: dict[str, str]
    waits: Literal["", "check", "fight", "heroes"]
    stuck: bool
    facts: list[str]


class Ending(TypedDict):
    adventure: str
    defeat: bool


class Story(TypedDict):
    """Players are sent only what is `revealed`."""

    revealed: list[Revealed]
    scene: NotRequired[Scene]
    ending: NotRequired[Ending]
    offers: NotRequired[list[Offer]]


class Clock(TypedDict):
    name: str
    segments: int
    filled: int
    secret: bool


class Parts(TypedDict):
    """The game's part of a screen. `backdrop` is the address of the scene's picture."""

    cards: list[Card]
    board: Board
    fight: Fight
    story: Story
    mat: Mat | None
    backdrop: str
    clocks: list[Clock]
    evening: Evening


class Game(TypedDict):
    id: str
    title: str
    gm_title: str
    hue: int
    icon: Icon
    lettering: Literal["serif", "sans", "mono", "round", "slab"]


class OwnSeat(TypedDict):
    """`standing` holds the words of each standing answer, by its name."""

    id: str
    name: str
    gm: bool
    tv: bool
    real_dice: bool
    bot: bool
    standing: dict[str, str]
    notes: str


class Seat(TypedDict):
    """A player's. Only the GM is sent the last three."""

    id: str
    name: str
    characters: list[str]
    occupied: NotRequired[bool]
    real_dice: NotRequired[bool]
    bot: NotRequired[bool]


class Throw(TypedDict):
    """Real dice that are asked for."""

    count: int
    name: str
    sides: int
    faces: list[str]


class Answer(TypedDict):
    value: str
    label: str
    detail: str


# Written as a call because `for` is a word of Python's own. `figure` is the id of whom it names, if any.
Question = TypedDict(
    "Question",
    {
        "id": str,
        "for": str,
        "figure": str | None,
        "yours": bool,
        "move": str,
        "advisable": bool,
        "can_cancel": bool,
        "prompt": str,
        "dice": NotRequired[Throw],
        "standing": NotRequired[str],
        "choices": list[str],
        "options": list[Answer],
    },
)


class Die(TypedDict):
    sides: int
    face: str
    kept: NotRequired[bool]
    afresh: NotRequired[bool]


class Voice(TypedDict):
    """Whom a chat line speaks as. With `deed` it tells what they do."""

    name: str
    face: str
    portrait: str
    deed: bool


class InlineRoll(TypedDict):
    """Dice rolled in a sentence. Their result stands `at` that code point of what was said, for `length` of them."""

    at: int
    length: int
    dice: str
    total: int


class Line(TypedDict):
    """One line of the feed. A chat line also has what was `said`, without its speaker. A `lot` settled a tied vote.

    Its `cues` are drawn from the dataclasses of `engine/cues.py` and the games' own, each with its `kind`.
    """

    id: int
    text: str
    kind: Literal["event", "roll", "chat", "whisper", "trace", "help"]
    tone: Tone
    by: str | None
    dice: list[Die]
    private: bool
    move: str | None
    undone: bool
    time: float
    said: NotRequired[str]
    voice: NotRequired[Voice]
    rolls: NotRequired[list[InlineRoll]]
    passing: NotRequired[bool]
    ends_scene: NotRequired[bool]
    cues: NotRequired[list[dict[str, Any]]]
    gm: NotRequired[bool]
    yours: NotRequired[bool]
    lot: NotRequired[bool]


class Rewind(TypedDict):
    """A move that undo or redo would take. `whose` names its player, unless it was the GM's."""

    id: str
    action: str
    label: str
    whose: str | None
    waiting: bool
    told: list[str]


class Rewinds(TypedDict):
    undo: Rewind | None
    redo: Rewind | None


class Prize(TypedDict):
    """A card for the heroes that it is `to`, or with none for the party."""

    kind: HoldingKind
    name: str
    amount: float
    detail: str
    icon: Icon
    to: list[str]


class Haul(TypedDict):
    move: str
    prizes: list[Prize]


class Deed(TypedDict):
    """One hero's part in a fight. `best` is the most `dealt` by one blow."""

    who: str
    title: str
    dealt: int
    best: int
    felled: int
    taken: int
    rolls: int
    fell: bool


class Spoils(TypedDict):
    """`move` is the one that ended the fight."""

    move: str
    result: Result
    rounds: int
    foes: list[str]
    prizes: list[Prize]
    deeds: list[Deed]


class ForTheGM(TypedDict, total=False):
    """`undo` and `redo` are the labels of the `rewinds`."""

    undo: str | None
    redo: str | None
    rewinds: Rewinds
    joining: bool
    reckless: bool
    bots: str
    cunning: bool


class Notebook(TypedDict):
    """`edition` changes when anything that the seat can read in it does."""

    edition: str
    pages: int


class Way(TypedDict):
    """One that is `aside` is kept in a menu, and one on the `shelf` begins an adventure. This seat has `chosen` it."""

    number: int
    label: str
    detail: str
    icon: Icon
    hero: str
    aside: bool
    shelf: bool
    chances: list[Chance]
    voters: list[str]
    chosen: bool


class Awaited(TypedDict):
    """A hero whom the table waits for. With `stand_in`, this seat may have the narrator move for them."""

    id: str
    away: bool
    stand_in: bool


class Narration(TypedDict):
    """Play with no GM. While it is "idle", the narrator goes on at anyone's word. Only the host has `undo` and `redo`.

    The `ballot` is `yours` if this seat has a vote in it, and `awaited` are the names of those who have yet to vote.
    """

    kind: Literal["idle", "wait", "turn", "choice", "who", "ruling", "free"]
    host: bool
    adventure: str
    lesson: bool
    companions: list[str]
    ballot: str
    prompt: str
    #: What is read out before the prompt, as Markdown and as HTML.
    words: str
    html: str
    ways: list[Way]
    yours: bool
    awaited: list[str]
    waits_for: list[Awaited]
    tools: list[Offer]
    undo: NotRequired[bool]
    redo: NotRequired[bool]


class Stored(Parts, ForTheGM):
    """As much of a screen as the campaign's file gives."""

    revision: int
    name: str
    game: Game
    seat: OwnSeat
    seats: list[Seat]
    questions: list[Question]
    waiting_for: list[str]
    feed: list[Line]
    new_night: bool
    hauls: list[Haul]
    spoils: Spoils | None
    music: str
    notebook: Notebook
    paused: bool
    coach: bool
    pins: list[int]
    offered: Card | None


class Pick(TypedDict):
    """Something chosen in a player's open form."""

    field: str
    value: Any
    label: str
    struck: bool
    strikable: bool


class Draft(TypedDict):
    """A form that a player has open. `offer` is its offer's key."""

    seat: str
    name: str
    offer: str
    label: str
    picks: list[Pick]
    preview: Preview


class Knock(TypedDict):
    """From someone `new`, who may want no `seat` that there is yet, or else from a player who has been here."""

    id: str
    new: bool
    seat: str
    name: str
    number: int
    seated: bool
    online: bool


class Former(TypedDict):
    id: str
    name: str
    left: float


class Claim(TypedDict):
    state: Literal["waiting", "admitted", "refused"]
    number: int


class Door(TypedDict, total=False):
    """The GM is sent the `knocks` and whether they are `admitting` everyone by hand, and a player the rest.

    `opening` is whether the title scene shows.
    """

    opening: bool
    admitting: bool
    knocks: list[Knock]
    former: list[Former]
    claim: Claim | None


TunnelState = Literal["closed", "opening", "open", "lost", "died"]


class Reach(TypedDict):
    """Whether `phones` can reach the table, at which `address`, and whether that has `moved`. `far` is the tunnel's."""

    phones: bool
    address: str
    moved: bool
    tunnel: TunnelState
    far: str


class Machine(TypedDict, total=False):
    """For the GM alone."""

    reach: Reach
    backup_fault: str


class Screen(Stored, Door, Machine):
    """The reply to `GET /screen`. The socket sends changes to it, with its `feed` keyed by id."""

    drafts: list[Draft]
    narration: Narration | None
    online: list[str]


class Reply(TypedDict):
    """To any change. Undo and redo add their `steps`, and `auto` its `turns` and `result`."""

    revision: int
    told: list[str]
    questions: list[Question]
    narration: NotRequired[Narration]
    steps: NotRequired[list[str]]
    turns: NotRequired[int]
    result: NotRequired[Result | Literal["stalemate"] | None]


class Signal(TypedDict):
    """A `ping` at a spot; the view to which the GM would `steer` the TV; or the view that it has `shown`.

    A view has its centre at the spot. With no width, the TV follows the party. `diagonal` is the TV's size in
    inches, and asks for true inches.
    """

    kind: Literal["ping", "steer", "shown"]
    seat: str
    map: str
    x: float
    y: float
    width: float
    height: float
    diagonal: float


class Message(TypedDict, total=False):
    """From the socket. A change is a path with its new value, or a path alone for a key that has gone."""

    changes: list[list[Any]]
    pong: int
    signal: Signal


#: Each is sent by itself; every other shape is a part of one of these.
SENT = (Screen, Preview, WholeCard, Reply, Message)
