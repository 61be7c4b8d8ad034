"""The web application: its routes, its page, and how errors reach the GM."""

import mimetypes
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from knockabout.errors import InputError
from knockabout.formats.faults import request_error
from knockabout.server import (
    backup_routes,
    campaign_routes,
    editor_routes,
    fight_routes,
    library_routes,
    plan_routes,
    player_routes,
    tool_routes,
)
from knockabout.server.access import Access, Gate
from knockabout.server.hub import CampaignHub
from knockabout.store.campaign import NoSuchFightError
from knockabout.store.damage import DamagedError, DamagedFileError
from knockabout.store.documents import StaleError
from knockabout.store.file import StorageError
from knockabout.table.questions import IllegalError
from knockabout.table.table import QuestionOpenError

PAGE = Path(__file__).parents[1] / "web"
ROUTERS = (
    backup_routes.router,
    campaign_routes.router,
    plan_routes.router,
    editor_routes.router,
    fight_routes.router,
    player_routes.router,
    tool_routes.router,
    library_routes.router,
)
# The page acts on the kind: it offers "do it anyway" for an illegal move, say.
_ERRORS: dict[type[Exception], tuple[int, str]] = {
    IllegalError: (409, "illegal"),
    QuestionOpenError: (409, "question-open"),
    StaleError: (409, "stale"),
    NoSuchFightError: (404, "missing"),
    DamagedError: (409, "damaged"),
    DamagedFileError: (409, "damaged-file"),
    StorageError: (507, "storage"),
}


def create_app(hub: CampaignHub, access: Access) -> FastAPI:
    # Windows' registry can give these the wrong type, and a browser then refuses the modules.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    # The interactive docs would load scripts from another site.
    app = FastAPI(title="Knockabout", docs_url=None, redoc_url=None, openapi_url="/api/schema")
    app.state.hub = hub
    for router in ROUTERS:
        app.include_router(router)
    app.mount("/", StaticFiles(directory=PAGE, html=True))
    app.add_exception_handler(InputError, _bad_input)
    app.add_exception_handler(RequestValidationError, _malformed)
    app.add_exception_handler(HTTPException, _refused)
    app.add_middleware(Gate, access=access)
    return app


async def _bad_input(_: Request, error: Exception) -> JSONResponse:
    assert isinstance(error, InputError)
    status, kind = _ERRORS.get(type(error), (400, "invalid"))
    return _error(str(error), kind, status, error.field)


async def _malformed(request: Request, error: Exception) -> JSONResponse:
    assert isinstance(error, RequestValidationError)
    return await _bad_input(request, request_error(error.errors(), error.body))


async def _refused(_: Request, error: Exception) -> JSONResponse:
    assert isinstance(error, HTTPException)
    return _error(error.detail, "refused", error.status_code)


def _error(text: str, kind: str, status: int, field: str = "") -> JSONResponse:
    # The text may quote the request, which can hold half of a surrogate pair.
    text, field = (one.encode(errors="replace").decode() for one in (text, field))
    return JSONResponse({"error": text, "kind": kind, "field": field}, status)
