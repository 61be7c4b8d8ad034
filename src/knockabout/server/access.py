"""Who is asking: the GM's token, the players' key, and the hosts that we answer as."""

import hmac
import os
import secrets
from dataclasses import dataclass
from pathlib import Path

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from knockabout.app.use_case import Seat
from knockabout.errors import InputError
from knockabout.server.throttle import Throttle

LOOPBACK_NAMES = ("127.0.0.1", "localhost")
LARGEST_REQUEST_BYTES = 6_000_000
LARGEST_UPLOAD_BYTES = 200_000_000
LARGEST_BACKUP_BYTES = 4_000_000_000  # it goes straight to disk, and may hold many pictures
# For each device: in a second, and at once. A page loads about 40 files, and then asks 3 times a
# second.
GM_RATE = (500, 2000)
GUEST_RATE = (100, 1000)
UPLOAD_API = "/api/uploads/"

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}


@dataclass(frozen=True)
class Access:
    gm_token: str
    hosts: tuple[str, ...] = LOOPBACK_NAMES

    @property
    def players_key(self) -> str:
        """Short enough to type on a phone, and it says nothing of the token."""
        return hmac.new(self.gm_token.encode(), b"players", "sha256").hexdigest()[:12]


def stored_token(folder: Path) -> str:
    """The same after a restart, so an open page carries on. A campaign file never holds it."""
    path = folder / "gm-token"
    try:
        if path.exists() and (token := path.read_text("ascii").strip()):
            return token
        token = secrets.token_urlsafe(24)
        folder.mkdir(parents=True, exist_ok=True)
        with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT, 0o600), "w") as file:
            file.write(token)
    except (OSError, UnicodeDecodeError) as error:
        raise InputError(f"{path} cannot hold the GM's token: {error}") from None
    return token


class Gate:
    """Stands before every route. It lets nobody into the API without a key, and notes the seat."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self.app = app
        self.access = access
        self._throttles = {True: Throttle(*GM_RATE), False: Throttle(*GUEST_RATE)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        limit = _size_limit(scope["path"])
        scope["seat"] = self._seat(Headers(scope=scope))
        if refusal := self._refusal(scope, limit):
            response = JSONResponse({"error": refusal[1], "kind": "refused"}, refusal[0])
            await response(scope, receive, send_with_headers)
        else:
            await self.app(scope, _limited(receive, limit), send_with_headers)

    def _seat(self, headers: Headers) -> Seat | None:
        if _holds(headers, self.access.gm_token):
            return Seat.GM
        return Seat.PLAYERS if _holds(headers, self.access.players_key) else None

    def _refusal(self, scope: Scope, limit: int) -> tuple[int, str] | None:
        headers, path = Headers(scope=scope), scope["path"]
        host = headers.get("host", "").lower()
        # A page on another site can reach loopback by pointing its own name at it.
        if host.rsplit(":", 1)[0] not in self.access.hosts:
            return 403, "This server does not answer to that host name."
        if headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            return 403, "Requests from other sites are refused."
        device = scope["client"][0] if scope.get("client") else ""
        if not self._throttles[scope["seat"] is Seat.GM].allows(device):
            return 429, "Too many requests from this device. Wait a moment."
        reading = scope["method"] in ("GET", "HEAD")
        if reading and not path.startswith("/api"):
            return None  # the page's own files, which hold no secret
        if scope["seat"] is None:
            return 401, "Open the address that Knockabout printed when it started."
        length = headers.get("content-length", "0")
        if not length.isdecimal() or int(length[:20]) > limit:
            return 413, _too_large(limit)
        return None


def _holds(headers: Headers, key: str) -> bool:
    return hmac.compare_digest(headers.get("authorization", "").encode(), f"Bearer {key}".encode())


def _size_limit(path: str) -> int:
    if path == f"{UPLOAD_API}backup":
        return LARGEST_BACKUP_BYTES
    return LARGEST_UPLOAD_BYTES if path.startswith(UPLOAD_API) else LARGEST_REQUEST_BYTES


def _too_large(limit: int) -> str:
    return f"That is over the limit of {limit // 10**6} MB."


def _limited(receive: Receive, limit: int) -> Receive:
    """For a body that does not declare its length."""
    received = 0

    async def counting() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        if received > limit:
            raise HTTPException(413, _too_large(limit))
        return message

    return counting
