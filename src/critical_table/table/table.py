"""The table as a library: everything that the CLI and the HTTP routes do."""

import json
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from copy import deepcopy
from os import PathLike
from pathlib import Path
from typing import Any, Self

from critical_table.content.values import Json
from critical_table.engine.figures import THE_GM, Figure
from critical_table.engine.keys import find_figure
from critical_table.engine.scripted import either_way
from critical_table.errors import Refused
from critical_table.forecast import forecast, tune
from critical_table.forecast.playtests import playtest
from critical_table.kit import Game
from critical_table.kit.registry import find_game
from critical_table.storage.store import Store
from critical_table.table import coaching, planning, playtesting, reviews
from critical_table.table.campaign import Campaign
from critical_table.table.evenings import pages, recaps
from critical_table.table.narrator import rewinding, telling
from critical_table.table.narrator.desk import Narrator
from critical_table.table.narrator.page import page
from critical_table.table.notebook.desk import Notebook
from critical_table.table.play import chat, feed, history, moves, questions, retracting
from critical_table.table.play.batches import Batch, Overtaken
from critical_table.table.play.flights import Luck
from critical_table.table.screens import previews, shapes, views
from critical_table.table.screens.drafts import Drafts
from critical_table.table.seats import Seat
from critical_table.table.soundness import require_drawable

As = str | Seat | None
_SAMPLE_SEED = 1
_MOST_TRIES = 3


def _request(seat: Seat, request_id: str) -> str:
    return f"{seat.id} {request_id!a}"


class Table:
    """An open campaign. `as_` names the character whose player acts or looks; without it, the GM does.

    While the `narrator` has the table there is no GM, and without `as_` it is the host.

    A call that raises a `TableError` has changed nothing. One that returns is on disk. A call
    repeated with the same `request_id` happens once and gives the same reply.
    """

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.drafts = Drafts(campaign)
        self.notebook = Notebook(self)
        self.narrator = Narrator(self)

    @classmethod
    def create(
        cls,
        path: str | PathLike[str],
        game: str | Game[Any],
        *,
        sample: bool = False,
        name: str | None = None,
        seed: int | None = None,
    ) -> Self:
        """Never overwrites. A `sample` has a ready party and its first fight."""
        rules = find_game(game) if isinstance(game, str) else game
        campaign = Campaign.create(Path(path), rules, name or Path(path).stem)
        try:
            if sample:
                with campaign.writing():
                    moves.set_up_sample(campaign, _SAMPLE_SEED if seed is None else seed)
        except BaseException:
            campaign.store.discard()
            raise
        return cls(campaign)

    @classmethod
    def open(cls, path: str | PathLike[str], game: Game[Any] | None = None) -> Self:
        """`game` is only for one that is not installed."""
        store = Store.open(Path(path))
        try:
            return cls(Campaign(store, game))
        except BaseException:
            store.close()
            raise

    def close(self) -> None:
        self.campaign.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def view(self, *, as_: As = None) -> Json:
        with self.campaign.reading():
            return deepcopy(views.view(self.campaign, self.seat(as_)))

    def actions(self, *, as_: As = None) -> list[Json]:
        with self.campaign.reading():
            return list(json.loads(json.dumps(views.actions(self.campaign, self.seat(as_)))))

    def odds(self, action: str, args: Mapping[str, object] | None = None, *, as_: As = None) -> Json:
        """Changes nothing. A move's "odds" and, for the GM's call for a check, each of the "heroes"' by name."""
        with self.campaign.reading():
            return previews.odds_of(self.campaign, self.seat(as_), action, args or {})

    def feed(self, *, as_: As = None, before: int | None = None) -> list[Json]:
        with self.campaign.reading():
            return [dict(line) for line in deepcopy(feed.read(self.campaign, self.seat(as_), before))]

    def log(self, *, everything: bool = False) -> list[Json]:
        with self.campaign.reading():
            return history.log(self.campaign, everything=everything)

    def do(
        self,
        action: str,
        args: Mapping[str, object] | None = None,
        *,
        as_: As = None,
        seed: int | None = None,
        dice: Sequence[object] | None = None,
        request_id: str | None = None,
    ) -> Json:
        """The reply has what was "told", and the "questions" now waiting for this seat."""
        for chart in pages.charts_wanted(self.campaign, self.seat(as_), action, args or {}):
            chart.work_out()

        def change(seat: Seat, luck: Luck) -> None:
            typed = self.drafts.standing(seat, action, args or {})
            actor = self.campaign.game.actions[action].actor
            if actor and isinstance(as_, str) and not seat.gm and actor not in map(str.casefold, typed):
                if (hero := self.hero(as_)).id in self.campaign.state.evening.away:
                    raise Refused(f"{hero.name} is away from the party. Ask the GM to bring them back.")
                typed = {actor: hero.id, **typed}
            moves.start(self.campaign, seat, action, typed, luck)
            self.drafts.close(seat)

        return either_way(
            dice, lambda faces: self._play(change, as_, request_id, Luck.of(self.campaign, seed, faces))
        )

    def answer(
        self,
        value: object,
        *,
        question: str | None = None,
        always: bool = False,
        as_: As = None,
        seed: int | None = None,
        dice: Sequence[object] | None = None,
        request_id: str | None = None,
    ) -> Json:
        """`question` may be left out when only one is waiting. `always` makes it the seat's standing answer."""

        def change(seat: Seat, luck: Luck) -> None:
            item = questions.find(self.campaign, seat, question)
            questions.answer(self.campaign, seat, item, value, luck, always=always)

        return either_way(
            dice, lambda faces: self._play(change, as_, request_id, Luck.of(self.campaign, seed, faces))
        )

    def cancel(self, *, question: str | None = None, as_: As = None, request_id: str | None = None) -> Json:
        def change(seat: Seat) -> None:
            questions.cancel(self.campaign, seat, questions.find(self.campaign, seat, question).flight)

        return self.write(change, as_, request_id)

    def auto(
        self,
        *,
        foes_only: bool = False,
        bots: str | None = None,
        seed: int | None = None,
        as_: As = None,
        request_id: str | None = None,
        progress: Callable[[int, int], object] | None = None,
    ) -> Json:
        """Bots play the fight to its end, or the foes until a hero is due. Adds "result" and "turns" to the reply.

        The table stays free meanwhile, and all the turns are saved at once. `progress` is called after each with the
        number of turns so far and the round. To stop, raise from it: nothing has changed. `bots` play the heroes,
        in place of the table's own choice.
        """
        campaign = self.campaign
        if bots is not None:
            planning.require_temper(bots)
        for _ in range(_MOST_TRIES):
            with campaign.reading():
                seat = self.seat(as_)
                if earlier := self._recall(seat, request_id):
                    return earlier
                seat.require_gm("hand the fight to bots")
            with suppress(Overtaken):
                batch = Batch(campaign, foes_only=foes_only, seed=seed, temper=bots or "")
                batch.work_out(progress)
                return self._commit(batch, as_, request_id)
        raise Refused(
            "The fight kept changing while the bots worked it out, so they played nothing. "
            "Pause the scene, or wait until nobody is moving, and try again."
        )

    def undo(self, steps: int = 1, *, as_: As = None, request_id: str | None = None) -> Json:
        return self._rewind(steps, as_, request_id, backwards=True)

    def redo(self, steps: int = 1, *, as_: As = None, request_id: str | None = None) -> Json:
        return self._rewind(steps, as_, request_id, backwards=False)

    def retract(
        self, step: int | str, *, dry_run: bool = False, as_: As = None, request_id: str | None = None
    ) -> Json:
        """Take back one `step` of the log and keep those after it. A `dry_run` lists those "in_the_way"."""
        if dry_run:
            with self.campaign.reading():
                return retracting.consider(self.campaign, self.seat(as_), step)
        return self.write(lambda seat: retracting.retract(self.campaign, seat, step), as_, request_id)

    def random_tables(self, name: str | None = None) -> list[Json]:
        """Each one's "name", "dice" and number of "rows". With a `name`, that one with its rows' chances."""
        from critical_table.table.library import random_tables

        with self.campaign.reading():
            if name is None:
                return random_tables.listed(self.campaign)
            return [random_tables.described(self.campaign, name)]

    def say(self, text: str, *, as_: As = None, request_id: str | None = None) -> Json:
        return self.write(lambda seat: chat.say(self.campaign, seat, text), as_, request_id)

    def forecast(
        self,
        fights: int = 1000,
        *,
        seed: int | None = None,
        stages: Sequence[str | Mapping[str, int]] = (),
        bots: str = "cautious",
        executor: Executor | None = None,
    ) -> Json:
        """Changes nothing. `stages` are fights in a row: "current", a prepared fight's name, or `{foe: count}`."""
        with self.campaign.reading():
            plan = planning.plan(self.campaign, stages, bots)
        return forecast(plan, fights, seed, executor).as_json()

    def playtest(
        self,
        adventure: str,
        runs: int = 1000,
        *,
        seed: int | None = None,
        bots: str = "cautious",
        ready: int = 0,
        executor: Executor | None = None,
    ) -> Json:
        """Changes nothing. Bots play it from its start, with the party as it stands or so many `ready` characters."""
        outing = playtesting.outing(self.campaign, adventure, bots, ready)
        return playtest(outing, runs, seed, executor).as_json()

    def tune(
        self,
        foes: Sequence[str],
        win: float = 0.75,
        *,
        seed: int | None = None,
        bots: str = "cautious",
        executor: Executor | None = None,
    ) -> list[Json]:
        """Changes nothing. The line-ups nearest to a `win` chance, each with the "moves" that set it up."""
        with self.campaign.reading():
            plan = planning.plan(self.campaign, (), bots)
        names = [foes] if isinstance(foes, str) else foes
        return deque(tune(plan, names, win, seed or 0, executor), maxlen=1)[0]

    def advise(
        self,
        *,
        as_: As = None,
        who: str | None = None,
        question: str | None = None,
        fights: int | None = None,
        seed: int | None = None,
        executor: Executor | None = None,
        progress: Callable[[int, int], object] | None = None,
    ) -> Json:
        """Changes nothing. The "moves" of whoever is due, or the "answers" to a waiting question, best first.

        `progress` is told the fights played so far, and the most that there will be.
        """
        with self.campaign.reading():
            if who is None and isinstance(as_, str) and len(self.seat(as_).characters) > 1:
                who = self.hero(as_).id
            consultation = coaching.consult(self.campaign, self.seat(as_), who, question)
        for advice in consultation.refine(fights, seed, executor):
            if progress:
                progress(advice["fights"], fights or consultation.usual)
        return advice

    def review(self, *, as_: As = None, executor: Executor | None = None) -> Json:
        """Changes nothing. The last fight's "turns", each with the chance to "win", and its "turning_point"."""
        with self.campaign.reading():
            review = reviews.latest(self.campaign, self.seat(as_))
        return review.work_out(executor)

    def coach(
        self, *, players: bool | None = None, cunning: bool | None = None, bots: str | None = None
    ) -> Json:
        """Whether `players` may ask for advice, the foes' bots are `cunning`, and which `bots` play the heroes."""
        if (players, cunning, bots) != (None, None, None):
            self.write(lambda _: coaching.adjust(self.campaign, players, cunning, bots), None)
        with self.campaign.reading():
            roster = self.campaign.roster
            return {"players": roster.coach, "cunning": roster.cunning, "bots": roster.temper}

    def generate(
        self,
        rooms: int | None = None,
        win: float = 0.75,
        *,
        map: str = "",
        theme: str = "",
        seed: int | None = None,
        executor: Executor | None = None,
        progress: Callable[[str, float], object] | None = None,
    ) -> Json:
        """Add an adventure, on that `map` or a new one, that the party finishes with about a `win` chance.

        The reply has its "name", its "map" and how often bots "finished" it.
        """
        from critical_table.table import generating

        order = generating.Order(theme, rooms, win, map, seed)
        return generating.finished(generating.generate(self, order, executor), progress)

    def reroll(
        self,
        adventure: str,
        room: str,
        *,
        seed: int | None = None,
        executor: Executor | None = None,
        progress: Callable[[str, float], object] | None = None,
    ) -> Json:
        """Roll one room of a generated adventure again, by its number or name, and tune the last fight to suit."""
        from critical_table.table import generating

        return generating.finished(generating.reroll(self, adventure, room, seed, executor), progress)

    def import_file(
        self,
        source: str | PathLike[str],
        kind: str | None = None,
        *,
        dry_run: bool = False,
        columns: Mapping[str, str] | None = None,
        fill: Mapping[str, str] | None = None,
        encoding: str | None = None,
        skip_bad_rows: bool = False,
        progress: Callable[[str, float], object] | None = None,
    ) -> Json:
        """Bring in content, characters, a map or a whole campaign. The reply has the "changes" and "notices".

        `columns` gives the field that a title feeds, or "" for none. `fill` gives a field's value where a row has none.
        A map tells `progress` what is being done, and the share that is done.
        """
        from critical_table.table.files import importing

        path = Path(source)
        options = importing.Options(columns or {}, fill or {}, encoding, skip_bad_rows, progress=progress)
        change = importing.prepare_path(self.campaign, path, kind, options)
        return importing.rehearse(self.campaign, change) if dry_run else self.write(lambda _: change(), None)

    def export_file(
        self,
        to: str | PathLike[str],
        kind: str | None = None,
        *,
        players: bool = False,
        template: bool = False,
        dry_run: bool = False,
        as_: As = None,
    ) -> Json:
        """The format follows the extension. `kind` is one of the game's, "content", "story", "map" or "campaign".

        It may also be "pages", to a .zip or a folder, or the "journal" that the player of `as_` takes home.
        """
        from critical_table.table.files import exporting

        return exporting.to_file(
            self.campaign,
            Path(to),
            kind,
            players=players,
            template=template,
            dry_run=dry_run,
            seat=None if as_ is None else self.seat(as_),
        )

    def draft_recap(self, *, executor: Executor | None = None) -> str:
        """Markdown about the evening so far, made only from what everyone was told. Changes nothing."""
        from critical_table.table.evenings import drafting

        with self.campaign.reading():
            fights = drafting.fights_to_chart(self.campaign)
        for review in fights.values():  # With no lock held. The draft then finds them done.
            review.work_out(executor)
        with self.campaign.reading():
            return drafting.draft(self.campaign)

    def recaps(self, *, as_: As = None) -> list[Json]:
        """Oldest first: each one's "evening", "page", "title" and "text", and whether this player "missed" it."""
        with self.campaign.reading():
            return recaps.known_to(self.campaign, self.seat(as_))

    def pin(self, line: int, *, pinned: bool = True, as_: As = None, request_id: str | None = None) -> Json:
        """Keep a line of the feed, by its "id", for the recap."""
        return self.write(lambda seat: recaps.pin(self.campaign, seat, line, pinned=pinned), as_, request_id)

    def seats(self) -> list[Json]:
        with self.campaign.reading():
            heroes = self.campaign.party
            return [
                {"name": seat.name, "key": seat.key, "id": seat.id}
                | {"characters": [heroes[id_].name for id_ in seat.characters if id_ in heroes]}
                for seat in self.campaign.roster.players(heroes)
            ]

    def seat(self, as_: As) -> Seat:
        campaign = self.campaign
        with campaign.reading():
            if as_ is None or isinstance(as_, Seat):
                return campaign.roster.in_charge if as_ is None or as_.gm else campaign.seat(as_.id)
            character = self.hero(as_).id
            seat = campaign.roster.seat_of(character)
            return Seat(character, as_, characters=[character]) if seat.gm else seat

    def hero(self, name: str) -> Figure:
        return find_figure(name, list(self.campaign.party.values()), THE_GM)

    def write(self, change: Callable[[Seat], Json | None], as_: As, request_id: str | None = None) -> Json:
        """Make one change for a seat, once, and reply with what that seat was told of it."""
        campaign = self.campaign
        with campaign.writing():
            seat = self.seat(as_)
            if earlier := self._recall(seat, request_id):
                return earlier
            last = next((line.id for line in campaign.store.lines(page=1)), 0)
            further = change(seat) or {}
            told = feed.since(campaign, seat, last)
            asked = [questions.describe(campaign, item, seat) for item in questions.open_to(campaign, seat)]
            reply = {**shapes.Reply(revision=campaign.revision + 1, told=told, questions=asked), **further}
            if narration := page(campaign, seat):
                reply["narration"] = narration
            if request_id:
                campaign.store.remember(_request(seat, request_id), reply)
            return reply

    def _commit(self, batch: Batch, as_: As, request_id: str | None) -> Json:
        return self.write(lambda _: batch.commit(), as_, request_id)

    def _recall(self, seat: Seat, request_id: str | None) -> Json:
        return dict((request_id and self.campaign.store.recall(_request(seat, request_id))) or {})

    def _play(
        self, change: Callable[[Seat, Luck], None], as_: As, request_id: str | None, luck: Luck
    ) -> Json:
        def play(seat: Seat) -> None:
            if self.campaign.roster.narrated:
                telling.sit_in(seat)
            with self.campaign.turn():
                change(seat, luck)
                if luck.by_hand:
                    luck.by_hand.finish()
                moves.let_bots_play(self.campaign, "seated", Luck(luck.rng))
                telling.carry_on(self.campaign, Luck(luck.rng))
                require_drawable(self.campaign, seat)

        return self.write(play, as_, request_id)

    def _rewind(self, steps: int, as_: As, request_id: str | None, *, backwards: bool) -> Json:
        def change(seat: Seat) -> Json:
            rewind = rewinding.rewind if self.campaign.roster.narrated else history.rewind
            return {"steps": rewind(self.campaign, seat, steps, backwards=backwards)}

        return self.write(change, as_, request_id)
