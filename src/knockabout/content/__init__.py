"""The SRDs' spells, features, traits and statuses, as data. `docs/content.md` has the format."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

Data = dict[str, Any]


def spells() -> dict[str, Data]:
    return _read("spells")


def features() -> dict[str, Data]:
    """All that a creature can list under `features`."""
    return _read("classes", "traits", "items")


def statuses() -> dict[str, Data]:
    return _read("statuses")


def masteries() -> dict[str, Data]:
    return _read("masteries.toml")


@cache
def _read(*places: str) -> dict[str, Data]:
    entries: dict[str, Data] = {}
    for place in map(files(__name__).joinpath, places):
        for file in sorted(place.iterdir(), key=str) if place.is_dir() else [place]:
            entries |= tomllib.loads(file.read_text("utf-8"))
    return entries
