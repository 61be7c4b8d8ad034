"""What a use case can answer with, besides data that goes as JSON."""

import json
from collections.abc import AsyncIterable, Callable
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any

from pydantic_core import to_jsonable_python


@dataclass(frozen=True)
class Document:
    content: str | bytes
    media_type: str | None = "text/plain"


@dataclass(frozen=True)
class Backup:
    path: Path
    damage: list[str]
    discard: Callable[[], None]  # call it once the file has been handed over


@dataclass(frozen=True)
class News:
    lines: AsyncIterable[bytes]


@dataclass(frozen=True)
class Later:
    """Slow work on what has been read. The hub does it once the campaign is free for others."""

    work: Callable[[], object]


@dataclass(frozen=True)
class Reply:
    content: Any
    campaign: str | None = None  # the identity of the one that it came from

    @cached_property
    def text(self) -> str:
        return json.dumps(self.content, separators=(",", ":"), default=to_jsonable_python)

    @cached_property
    def digest(self) -> str:
        """Of its content alone, so that it does not betray a change that is secret."""
        return sha256(self.text.encode()).hexdigest()
