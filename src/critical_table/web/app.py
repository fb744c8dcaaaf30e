"""Putting the routes together, and turning every error into `{"detail": ...}`."""

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException as PlainHTTPException
from starlette.types import ASGIApp

from critical_table import __version__
from critical_table.content.values import describe
from critical_table.dice.errors import DiceError
from critical_table.errors import BadValues, NotAllowed, Refused, StorageError, TableError
from critical_table.table.files.maps import NoSuchMap
from critical_table.web import (
    coaching,
    evenings,
    faces,
    generating,
    hands,
    keys,
    library,
    live,
    lobby,
    mapping,
    maps,
    mat,
    music,
    narrating,
    notebook,
    pages,
    planning,
    play,
    rewinding,
    scenery,
    screens,
    seating,
    tiles,
)
from critical_table.web.deps import venue_of
from critical_table.web.guards import Guards, problem
from critical_table.web.strangers import Porch, Strangers
from critical_table.web.venue import Venue

#: They are tried in order, so the busiest come first.
TABLE_ROUTES = (
    tiles,
    play,
    mat,
    evenings,
    screens,
    live,
    seating,
    rewinding,
    hands,
    planning,
    coaching,
    generating,
    library,
    mapping,
    maps,
    music,
    notebook,
    narrating,
)
_STATUS = {NotAllowed: 403, NoSuchMap: 404, Refused: 409, StorageError: 507}


def table_api(venue: Venue) -> FastAPI:
    api = _app(venue, "/openapi.json")
    api.state.porch, api.state.inker = Porch(), tiles.Inker(venue)
    api.add_middleware(keys.KeyFirst, check=keys.at_a_table, explain=_explain)
    for routes in TABLE_ROUTES:
        api.include_router(routes.router)
    return api


def site(venue: Venue) -> ASGIApp:
    app = _app(venue, None)
    app.add_middleware(keys.KeyFirst, check=keys.in_the_lobby, explain=_explain)
    app.mount("/t/{table}/api", table_api(venue))
    app.include_router(pages.router)
    app.include_router(lobby.router, prefix="/api")
    looks = _app(venue, None)
    looks.include_router(scenery.router)
    app.mount("/scenery", GZipMiddleware(looks))
    portraits = _app(venue, None)
    portraits.include_router(faces.router)
    app.mount("/faces", GZipMiddleware(portraits))
    app.mount("/static", GZipMiddleware(StaticFiles(directory=pages.STATIC)))
    return Guards(Strangers(app, venue.is_seated), venue.network)


def _app(venue: Venue, openapi_url: str | None) -> FastAPI:
    # FastAPI's own documentation pages load scripts from the internet.
    app = FastAPI(
        title="Critical Table", version=__version__, openapi_url=openapi_url, docs_url=None, redoc_url=None
    )
    app.state.venue = venue
    for error in (TableError, RequestValidationError, PlainHTTPException, Exception):
        app.add_exception_handler(error, _explain)
    return app


def _explain(request: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        return _explain_bad_body(error)
    if isinstance(error, PlainHTTPException):
        return problem(error.status_code, error.detail, dict(error.headers or {}))
    if isinstance(error, TableError):
        status = next((code for kind, code in _STATUS.items() if isinstance(error, kind)), 400)
        faults = error.faults if isinstance(error, BadValues) else ()
        return problem(
            status, error, faults=faults, position=error.position if isinstance(error, DiceError) else None
        )
    if venue_of(request).halted:
        return problem(503, "The table is being stopped. Try again when it has been started.")
    return problem(
        500, "That is a bug in Critical Table, and nothing was changed. The server's window says more."
    )


def _explain_bad_body(error: RequestValidationError) -> Response:
    faults = list(error.errors())
    if faults[0]["type"] != "json_invalid":
        return problem(
            422, " ".join(describe({**each, "loc": each["loc"][1:] or ("body",)}) for each in faults[:10])
        )
    return problem(422, "The body is not valid JSON. Check its brackets and quotes.")
