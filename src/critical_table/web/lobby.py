"""Routes of the lobby: making, deleting and restoring campaigns."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Request

from critical_table.content import Name
from critical_table.errors import TableError, unknown
from critical_table.kit.registry import find_game, game_ids
from critical_table.storage import folder
from critical_table.storage.backups import backups_of, made
from critical_table.table import Table
from critical_table.table.seats import GM_SEAT, same_key
from critical_table.table.views import game_look
from critical_table.web.deps import Command, Json, bearer, locked, venue_of
from critical_table.web.venue import Venue, table_path

router = APIRouter()


def _host(request: Request) -> Venue:
    venue = venue_of(request)
    if venue.lobby_key is None:
        raise HTTPException(
            404, "This server runs one campaign. Start `ctable serve` with no file for the lobby."
        )
    if not same_key(venue.lobby_key, bearer(request)):
        raise locked()
    return venue


Host = Annotated[Venue, Depends(_host)]


class New(Command):
    game: str
    name: Name | None = None
    sample: bool = True


class Restore(Command):
    backup: str | None = None


def installed_games() -> list[Json]:
    games = []
    for id_ in game_ids():
        with suppress(TableError):
            game = find_game(id_)
            games.append(game_look(game) | {"blurb": game.blurb, "credit": game.credit})
    return games


@router.get("/lobby")
def lobby(venue: Host) -> Json:
    return {
        "games": installed_games(),
        "campaigns": [_describe(path) for path in venue.files().values()],
        "deleted": [
            {"id": name, "deleted": made(backups_of(path)[0])[0]}
            for name, path in folder.deleted(venue.place).items()
        ],
        "folder": str(venue.place),
    }


def _describe(path: Path) -> Json:
    about: Json = {"id": path.stem, "name": path.stem, "played": path.stat().st_mtime}
    try:
        with Table.open(path) as table, table.campaign.reading():
            campaign = table.campaign
            return about | {
                "name": campaign.room.name,
                "game": game_look(campaign.game),
                "heroes": [hero.name for hero in campaign.state.heroes.values()],
                "url": f"{table_path(path.stem)}#key={campaign.seat(GM_SEAT).key}",
            }
    except TableError as error:
        return about | {"error": str(error)}


@router.post("/campaigns")
def create(venue: Host, body: New) -> Json:
    game = find_game(body.game)
    title = body.name or game.title
    with venue.lock:
        path = venue.created.get(body.once or "") or folder.path_for(venue.place, title)
        if not path.exists():
            Table.create(path, game, sample=body.sample, name=title).close()
        if body.once:
            venue.created[body.once] = path
    return _describe(path)


@router.post("/campaigns/{name}/delete")
def delete(venue: Host, name: str) -> Json:
    with venue.lock:
        path = _find(venue.files(), name)
        venue.shut(name)
        folder.set_aside(path, "deleted")
    return {}


@router.get("/campaigns/{name}/backups")
def backups(venue: Host, name: str) -> list[Json]:
    found = backups_of(_find(venue.files() | folder.deleted(venue.place), name))
    return [{"id": each.stem, "time": made(each)[0], "reason": made(each)[1]} for each in found]


@router.post("/campaigns/{name}/restore")
def restore(venue: Host, name: str, body: Restore) -> Json:
    with venue.lock:
        path = _find(venue.files() | folder.deleted(venue.place), name)
        venue.shut(name)
        folder.restore(path, body.backup)
    return _describe(path)


def _find(paths: dict[str, Path], name: str) -> Path:
    if name not in paths:
        raise unknown("campaign called", name, paths)
    return paths[name]
