"""The web application: the use cases at their addresses, the page, and refusals as statuses."""

import mimetypes
from functools import partial
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from knockabout.app.hub import CampaignHub
from knockabout.app.refusals import kind_of
from knockabout.errors import InputError
from knockabout.server.access import Access, Gate
from knockabout.server.addresses import ADDRESSES
from knockabout.server.dispatch import dispatch

PAGE = Path(__file__).parents[1] / "web"
# By the refusal's kind. All the others are conflicts with how things now stand.
_STATUSES = {"invalid": 400, "refused": 401, "missing": 404, "storage": 507}
_CONFLICT = 409
_SHEET = (
    '<!doctype html><html lang="en"><meta charset="utf-8"><title>Knockabout</title>'
    "<p>Cards and reports are not kept here. Open them again from Knockabout's page."
)
_SHEET_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


def create_app(hub: CampaignHub, access: Access) -> Starlette:
    # Windows' registry can give these the wrong type, and a browser then refuses the modules.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    routes = []
    for address, use_case in ADDRESSES.items():
        method, path = address.split()
        routes.append(Route(f"/api{path}", partial(dispatch, hub, use_case), methods=[method]))
    return Starlette(
        routes=[
            *routes,
            Route("/sheet", _sheet),
            Mount("/", StaticFiles(directory=PAGE, html=True)),
        ],
        middleware=[Middleware(Gate, access=access)],
        exception_handlers={InputError: _bad_input, HTTPException: _refused},
    )


async def _sheet(_: Request) -> HTMLResponse:
    """An empty page that the GM's page fills with a document: styles apply, and no script runs."""
    return HTMLResponse(_SHEET, headers={"Content-Security-Policy": _SHEET_POLICY})


async def _bad_input(_: Request, error: Exception) -> JSONResponse:
    assert isinstance(error, InputError)
    kind = kind_of(error)
    return _error(str(error), kind, _STATUSES.get(kind, _CONFLICT), error.field)


async def _refused(_: Request, error: Exception) -> JSONResponse:
    assert isinstance(error, HTTPException)
    return _error(error.detail, "refused", error.status_code)


def _error(text: str, kind: str, status: int, field: str = "") -> JSONResponse:
    # The text may quote the request, which can hold half of a surrogate pair.
    text, field = (one.encode(errors="replace").decode() for one in (text, field))
    return JSONResponse({"error": text, "kind": kind, "field": field}, status)
