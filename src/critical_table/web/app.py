"""Putting the routes together, and turning every error into `{"detail": ...}`."""

from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException as PlainHTTPException
from starlette.types import ASGIApp

from critical_table import __version__
from critical_table.content.values import describe
from critical_table.errors import NotAllowed, Refused, StorageError, TableError
from critical_table.web import library, live, lobby, pages, planning, play, screens, seating
from critical_table.web.deps import seated
from critical_table.web.guards import Guards, problem
from critical_table.web.venue import Venue

TABLE_ROUTES = (play, screens, live, seating, planning, library)
_STATUS = {NotAllowed: 403, Refused: 409, StorageError: 507}


def table_api(venue: Venue) -> FastAPI:
    api = _app(venue, "/openapi.json")
    for routes in TABLE_ROUTES:
        api.include_router(routes.router)
    return api


def site(venue: Venue) -> ASGIApp:
    app = _app(venue, None)
    app.include_router(pages.router)
    app.include_router(lobby.router, prefix="/api")
    app.mount("/t/{table}/api", table_api(venue))
    app.mount("/static", GZipMiddleware(StaticFiles(directory=pages.STATIC)))
    return Guards(app, venue.network)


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
        return _explain_bad_body(request, error)
    if isinstance(error, PlainHTTPException):
        return problem(error.status_code, error.detail, dict(error.headers or {}))
    if isinstance(error, TableError):
        return problem(next((code for kind, code in _STATUS.items() if isinstance(error, kind)), 400), error)
    return problem(
        500, "That is a bug in Critical Table, and nothing was changed. The server's window says more."
    )


def _explain_bad_body(request: Request, error: RequestValidationError) -> Response:
    """A body that is not JSON is found before the key is checked, but a missing key matters more."""
    faults = list(error.errors())
    if faults[0]["type"] != "json_invalid":
        return problem(
            422, " ".join(describe({**each, "loc": each["loc"][1:] or ("body",)}) for each in faults[:10])
        )
    try:
        if "table" in request.path_params:
            seated(request)
    except (HTTPException, TableError) as refusal:
        return _explain(request, refusal)
    return problem(422, "The body is not valid JSON. Check its brackets and quotes.")
