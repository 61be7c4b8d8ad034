"""Finds the spells, features and items that a creature names."""

from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any

from knockabout import content
from knockabout.content.folder import Folder, squeezed
from knockabout.content.grading import is_in
from knockabout.errors import InputError
from knockabout.formats.creature import CreatureSpec

Data = dict[str, Any]

SPELL, FEATURE, ITEM = "spell", "feature", "item"

# Near enough to be a slip, and not another name, such as "mass healing word" for "healing word".
_TYPO_LIKENESS = 0.87


def entry_named(owner: CreatureSpec, kind: str, name: str, edition: int) -> Data | None:
    """Its table, or None for a name that this edition's SRD lacks."""
    return next((one for one in _entries_called(kind, name) if is_in(one, edition)), None)


def _entries_called(kind: str, name: str) -> Iterator[Data]:
    folders = _folders(kind)
    yield from (folder[name] for folder in folders if name in folder)
    for alias in content.aliases(name):
        yield from (folder[alias] for folder in folders if alias in folder)


def _folders(kind: str) -> list[Folder]:
    if kind == FEATURE:
        return list(content.feature_folders().values())
    return [content.SPELLS if kind == SPELL else content.ITEMS]


def refuse_a_slip(owner: CreatureSpec, kind: str, name: str) -> None:
    """For a name that was not found. In a printed stat block, "frost bolt" means itself."""
    if owner.is_printed or any(_entries_called(kind, name)):
        return
    known = {squeezed(one): folder for folder in _folders(kind) for one in folder}
    for near in get_close_matches(squeezed(name), known, n=1, cutoff=_TYPO_LIKENESS):
        raise InputError(f'unknown {kind} "{name}". Did you mean "{known[near][near]["name"]}"?')


def known_spells(edition: int) -> list[str]:
    """It reads every file, so it is for lists and not for fights."""
    return [one["name"] for one in content.SPELLS.values() if is_in(one, edition)]


def known_features(edition: int | None = None) -> list[str]:
    """With feats and items. It too reads every file."""
    entries = [one for folder in content.feature_folders().values() for one in folder.values()]
    return sorted({one["name"] for one in entries if not edition or is_in(one, edition)})
