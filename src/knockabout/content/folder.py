"""A folder of content, with a file for each entry."""

import os
import re
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from knockabout.errors import InputError

Data = dict[str, Any]

_ROOT = Path(__file__).parent
_SUFFIX = ".toml"
_SIGNS = re.compile(r"[\W_]+")


def squeezed(name: str) -> str:
    """Only its letters and digits, so that "Hunter's Mark" finds `hunters-mark.toml`."""
    return _SIGNS.sub("", name.casefold())


@cache
def read_table(path: str) -> Data:
    """It is shared, so it must not be changed."""
    try:
        return tomllib.loads((_ROOT / path).read_text("utf-8"))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"content/{path}: {error}") from None


def folders_in(path: str) -> list[str]:
    return sorted(one.name for one in os.scandir(_ROOT / path) if one.is_dir())


class Folder(Mapping[str, Data]):
    """Its entries, by any spelling of their names. Only getting one reads a file."""

    def __init__(self, path: str) -> None:
        self.path = path

    @cached_property
    def _stems(self) -> dict[str, str]:
        folder = _ROOT / self.path
        files = sorted(os.listdir(folder)) if folder.is_dir() else []  # noqa: PTH208 - it is quicker
        stems = [name.removesuffix(_SUFFIX) for name in files if name.endswith(_SUFFIX)]
        return {stem.replace("-", ""): stem for stem in stems}

    def __getitem__(self, name: str) -> Data:
        return read_table(f"{self.path}/{self._stems[squeezed(name)]}{_SUFFIX}")

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and squeezed(name) in self._stems

    def __iter__(self) -> Iterator[str]:
        """The files' names, as words. An entry's own `name` has its punctuation too."""
        return (stem.replace("-", " ") for stem in self._stems.values())

    def __len__(self) -> int:
        return len(self._stems)
