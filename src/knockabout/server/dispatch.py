"""Turns an HTTP request into one for the hub, and its reply into a response."""

import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from starlette.background import BackgroundTask
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request as HttpRequest
from starlette.responses import FileResponse, Response, StreamingResponse

from knockabout.app.hub import CampaignHub, Request, admit
from knockabout.app.replies import Backup, Document, News, Reply
from knockabout.app.use_case import UseCase
from knockabout.errors import InputError
from knockabout.store.file import StorageError

REQUEST_ID = "Knockabout-Request"
CAMPAIGN = "Knockabout-Campaign"


async def dispatch(hub: CampaignHub, use_case: UseCase, http: HttpRequest) -> Response:
    seat = http.scope["seat"]
    admit(seat, use_case)
    arguments = {**http.query_params, **http.path_params}
    async with _body(http, use_case) as body:
        revision = arguments.get("revision")
        if use_case.revised and isinstance(body, dict):
            revision = body.pop("revision", revision)
        request_id, campaign = http.headers.get(REQUEST_ID), http.headers.get(CAMPAIGN)
        request = Request(use_case, arguments, body, request_id, campaign, revision)
        reply = await run_in_threadpool(hub.handle, seat, request)
    response = _unless_held(reply, http) if use_case.watched else _response(reply)
    if reply.campaign:
        response.headers[CAMPAIGN] = reply.campaign
    return response


@asynccontextmanager
async def _body(http: HttpRequest, use_case: UseCase) -> AsyncIterator[object]:
    if use_case.body_type is Path:
        with TemporaryDirectory() as folder:
            yield await _saved(http, Path(folder, "upload"))
    elif use_case.body_type is bytes:
        yield await http.body()
    else:
        yield _parsed(await http.body()) if use_case.body_type else None


async def _saved(http: HttpRequest, path: Path) -> Path:
    try:
        with path.open("wb") as file:
            async for chunk in http.stream():
                file.write(chunk)
    except OSError as error:
        raise StorageError(f"there is nowhere to put that file: {error.strerror}") from None
    return path


def _parsed(content: bytes) -> object:
    try:
        return json.loads(content)
    except (ValueError, RecursionError):
        raise InputError("the request is not valid JSON") from None


def _response(reply: Reply) -> Response:
    match reply.content:
        case Document(content, media_type):
            return Response(content, media_type=media_type)
        case News(lines):
            return StreamingResponse(lines, media_type="application/x-ndjson")
        case Backup(path, damage, discard):
            return FileResponse(
                path,
                media_type="application/vnd.sqlite3",
                headers={"Knockabout-Damage": json.dumps(damage)},
                background=BackgroundTask(discard),
            )
    return Response(reply.text, media_type="application/json")


def _unless_held(reply: Reply, http: HttpRequest) -> Response:
    tag = f'"{reply.digest}"'
    is_held = http.headers.get("if-none-match") == tag
    response = Response(status_code=304) if is_held else _response(reply)
    response.headers["ETag"] = tag
    return response
