"""Finds monsters from what a GM types, such as "6 hobgoblins"."""

import re

from typing_extensions import TypedDict

from knockabout.bestiary import Library, search, srd
from knockabout.bestiary.library_file import LibraryError
from knockabout.engine.model.names import folded
from knockabout.formats.creature import CreatureSpec

MOST_MATCHES = 40
_COUNT_FIRST = re.compile(r"([0-9]{1,4})(?: ?[x\u00d7])?(?: (.*))?")
_COUNT_LAST = re.compile(r"(.*) [x\u00d7] ?([0-9]{1,4})")
_PLURALS = (("s", ""), ("es", ""), ("ves", "f"), ("ies", "y"), ("men", "man"), ("i", "us"))


class MonsterRow(TypedDict):
    name: str
    size: str
    type: str
    cr: str | None
    ac: int | None
    hp: int | None
    edition: int | None


class Matches(TypedDict):
    count: int
    library_problem: str  # if there is one, these are only the SRDs'
    creatures: list[MonsterRow]


def look_up(query: str, edition: int) -> Matches:
    """The likeliest first. The other edition is tried only if this one has nothing."""
    count, name = _counted(folded(query))
    spellings = [name]
    spellings += [name.removesuffix(end) + stem for end, stem in _PLURALS if name[1:].endswith(end)]
    try:
        problem = next(filter(None, map(Library().damage, spellings)), "")
        matches = _matches(spellings, edition, own=not problem)
    except LibraryError as error:
        problem, matches = str(error), _matches(spellings, edition, own=False)
    matches = matches or _matches(spellings, None, own=not problem)
    return {
        "count": count,
        "library_problem": problem,
        "creatures": [_row(one) for one in matches[:MOST_MATCHES]],
    }


def _row(spec: CreatureSpec) -> MonsterRow:
    return {
        "name": spec.name or "",
        "size": spec.size,
        "type": spec.type,
        "cr": spec.cr,
        "ac": spec.ac,
        "hp": spec.hp,
        "edition": spec.edition,
    }


def _counted(query: str) -> tuple[int, str]:
    if match := _COUNT_FIRST.fullmatch(query):
        return int(match[1]), match[2] or ""
    if match := _COUNT_LAST.fullmatch(query):
        return int(match[2]), match[1]
    return 1, query


def _matches(spellings: list[str], edition: int | None, own: bool) -> list[CreatureSpec]:
    """Those of the first spelling that names a monster, or else of the first that finds any."""
    results = [(spelling, search(spelling, edition, own)) for spelling in spellings]
    for spelling, found in results:
        names = (spelling, srd.resolve(spelling, edition) if edition else None)
        if meant := [one for one in found if folded(one.name or "") in names]:
            return [meant[0], *[one for one in found if one.name != meant[0].name]]
    for spelling, found in results:
        if found:
            return sorted(found, key=lambda one: _likelihood(one, spelling))
    return []


def _likelihood(spec: CreatureSpec, spelling: str) -> tuple[bool, int]:
    """Of a kind, the rank and file come first: 2024's "hobgoblin" is no Hobgoblin Captain."""
    return not folded(spec.name or "").startswith(spelling), (spec.hp or 0) if spelling else 0
