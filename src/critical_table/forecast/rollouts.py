"""Playing a fight on from one move, many times, so that every move meets the same dice."""

import pickle
from collections import Counter, deque
from collections.abc import Generator, Sequence
from concurrent.futures import Executor, Future
from dataclasses import dataclass, field, replace
from itertools import islice
from random import Random
from typing import Any, TypeVar

from critical_table.engine import Context, Dice, Figure, Question, Refused
from critical_table.engine.cloning import clone
from critical_table.engine.figures import THE_GM
from critical_table.engine.live import Live
from critical_table.engine.simulated import Simulated
from critical_table.forecast.fights import Plan, moves_left, unpack
from critical_table.forecast.orders import Order
from critical_table.forecast.tally import Forecast
from critical_table.kit import TableState
from critical_table.kit.mat import look, look_again
from critical_table.kit.tactics import bot_for

T = TypeVar("T")
_BLOCK = 25
_AHEAD = 32


@dataclass(slots=True)
class Trials:
    """How a move's fights went for one side, in the order of their dice. `felled` fell to the move itself.

    A score is the win, nudged by what it cost or how near it came. It tells moves apart where wins alone do not.
    """

    wins: list[bool] = field(default_factory=list)
    scores: list[float] = field(default_factory=list)
    felled: Counter[str] = field(default_factory=Counter)
    tally: Forecast = field(default_factory=Forecast)

    def __len__(self) -> int:
        return len(self.wins)

    def add(self, other: "Trials") -> None:
        self.wins += other.wins
        self.scores += other.scores
        self.felled.update(other.felled)
        self.tally.add(other.tally)

    @property
    def score(self) -> float:
        return sum(self.scores) / len(self)


@dataclass(frozen=True, slots=True)
class Job:
    """The fights `start` to `stop` after an order, or with none from the position as it stands."""

    plan: Plan
    order: Order | None
    start: int
    stop: int
    party: bool = True


class Dealer:
    """Seeds each turn by its round and its figure. So after different moves, a foe's third blow is the same roll."""

    def __init__(self, state: TableState) -> None:
        self.rng = Random(0)
        self._places: dict[str | None, int] = {each.id: n for n, each in enumerate(state.figures())}
        self.shuffle(0)

    def shuffle(self, *seed: int) -> None:
        self._seed, self._turn = hash(seed), (-1, -1)
        self._goes: dict[tuple[int, int], int] = {}

    def deal(self, state: TableState, who: str | None = None) -> None:
        """Call before each move. The moves of one turn share its dice."""
        fight = state.fight
        if (turn := (fight.round, fight.turns)) != self._turn:
            self._turn, key = turn, (fight.round, self._places.get(who or fight.current, -1))
            go = self._goes[key] = self._goes.get(key, 0) + 1
            self.rng.seed(hash((self._seed, go, *key)))


def usual_answer(plan: Plan, who: Figure | None, question: Question[T]) -> T:
    if plan.expert and who and who.id in plan.state.heroes:
        return question.expert()
    return question.bot(plan.reckless)


def key_of(question: Question[Any], value: object) -> str:
    return next(choice.key for choice in question.choices(THE_GM) if choice.value == value)


class Bots:
    """The `Players` of a move that is taped."""

    def __init__(self, plan: Plan, rng: Random) -> None:
        self.plan, self.rng = plan, rng

    def throw(self, dice: Dice, by: Figure | None, secret: bool) -> tuple[int, ...]:
        return tuple(self.rng.choices(dice.die.faces, k=dice.count))

    def answer(self, who: Figure | None, question: Question[Any]) -> str:
        return key_of(question, usual_answer(self.plan, who, question))

    def context(self, state: TableState, order: Order) -> Live[Any]:
        plan = self.plan
        ctx = Live(plan.game, state, plan.content, list(order.tape), self, self.rng, by_gm=order.by_gm)
        ctx.wordy = False
        plan.instruct(ctx)
        return ctx


class _Tempered(Simulated[Any]):
    plan: Plan

    def ask(self, who: Figure | None, question: Question[T]) -> T:
        return usual_answer(self.plan, who, question)


def make(ctx: Context[Any], order: Order) -> None:
    """Carry out an order and settle, as the table does."""
    trails = ctx.state.mat.trails.copy()
    order.carry_out(ctx)
    look(ctx, trails)
    ctx.game.settle(ctx)
    look_again(ctx)


def off_the_map(plan: Plan) -> Plan:
    """The same fight on a bare mat: no walls, nothing lurking, and much quicker to play."""
    if not plan.state.mat.map:
        return plan
    state = clone(plan.state)
    mat = state.mat
    state.mat = type(mat)(mat.on, mat.width, mat.height, spots=mat.spots, sizes=mat.sizes)
    for figure in state.figures():
        figure.out_of_sight = False
    return replace(plan, state=state)


def play(job: Job, seed: int) -> Trials:
    plan, order, trials = job.plan, job.order, Trials()
    game, start, dealer = plan.game, plan.state, Dealer(plan.state)
    ctx = _Tempered(game, start, plan.content, dealer.rng)
    ctx.plan, ctx.hasty = plan, True
    plan.instruct(ctx)
    bot_turn, settle = bot_for(game, start), game.settle_turn
    held, tally = game.resources(start), trials.tally
    standing = [each.id for each in start.figures() if not game.is_down(start, each)]
    for number in range(job.start, job.stop):
        state = ctx.state = clone(start)
        dealer.shuffle(seed, number)
        if order:
            dealer.deal(state, order.who)
            try:
                make(Bots(plan, dealer.rng).context(state, order) if order.tape else ctx, order)
            except Refused:  # It made sense only on the map, which has been taken away.
                state = ctx.state = clone(start)
            figures = filter(None, map(state.figure, standing))
            trials.felled.update(each.id for each in figures if game.is_down(state, each))
        game.settle(ctx)
        fight = state.fight
        for _ in moves_left(ctx, game):
            dealer.deal(state)
            bot_turn(ctx)
            settle(ctx)
        left = game.resources(state)
        spent = {label: amount - left.get(label, 0) for label, amount in held.items()}
        fallen = [id_ for id_ in fight.downed if id_ not in start.fight.downed]
        result = "stalemate" if fight.on else fight.result
        won = result == ("won" if job.party else "lost")
        rounds = min(fight.round - start.fight.round, 20) / 400
        if result == "won":
            cost = sum(spent[label] / amount for label, amount in held.items() if amount > 0) / max(
                1, len(held)
            )
            score = 1 - cost / 10 - len(fallen) / len(start.heroes) / 5 - rounds
        else:
            score = (
                sum(game.is_down(state, foe) for foe in state.foes.values()) / max(1, len(state.foes)) / 4
                + rounds
            )
        trials.wins.append(won)
        trials.scores.append(score if job.party else 1 - score)
        tally.results["won" if won else "lost"] += 1
        tally.downed.update(fallen)
        tally.spent.update(spent)
        tally.turns += fight.turns - start.fight.turns + 1
    return trials


def play_all(
    jobs: Sequence[Job], seed: int, executor: Executor | None = None
) -> Generator[Trials, None, None]:
    """One result for each job, the same however the work is shared. Close it to cancel."""
    if executor is None:
        yield from (play(job, seed) for job in jobs)
        return
    plans = {id(job.plan): job.plan for job in jobs}
    packed = {key: pickle.dumps(plan) for key, plan in plans.items()}
    blocks = (
        executor.submit(_play_packed, packed[id(job.plan)], job.order, *span, job.party, seed)
        for job in jobs
        for span in _spans(job)
    )
    queue: deque[Future[Trials]] = deque(islice(blocks, _AHEAD))
    try:
        for job in jobs:
            trials = Trials()
            for _ in _spans(job):
                trials.add(queue.popleft().result())
                queue.extend(islice(blocks, 1))
            yield trials
    finally:
        for future in queue:
            future.cancel()


def _spans(job: Job) -> list[tuple[int, int]]:
    return [(first, min(first + _BLOCK, job.stop)) for first in range(job.start, job.stop, _BLOCK)]


def _play_packed(plan: bytes, order: Order | None, start: int, stop: int, party: bool, seed: int) -> Trials:
    return play(Job(unpack(plan), order, start, stop, party), seed)
