"""An SRD entry as the start of one of the user's own."""

from typing import Any

from knockabout.content.filling import in_edition
from knockabout.content.folder import squeezed
from knockabout.content.grading import EDITIONS, PARTLY, RUNS
from knockabout.encounters.catalogue import Listed, catalogue
from knockabout.encounters.entries import ITEM, SPECIES, SPELL
from knockabout.errors import unknown
from knockabout.formats import own

Data = dict[str, Any]

# These say who can have it, which is now for the GM to say.
_LEFT_BEHIND = ("editions", "school", "classes", "group", "requires", "on_monsters", "support")
_KINDS = {SPELL: own.SPELL, ITEM: own.ITEM}


def names_to_copy() -> list[str]:
    return sorted({one.name for one in _copiable()})


def copy_of(name: str, edition: int) -> Data:
    """This edition's version, or else the other's."""
    listed = _copiable()
    found = [one for one in listed if squeezed(one.name) == squeezed(name)]
    if not found:
        raise unknown("entry with something to copy:", name, {one.name for one in listed})
    return copied(next((one for one in found if one.edition == edition), found[0]))


def copied(listed: Listed) -> Data:
    table = {key: value for key, value in listed.entry.items() if key not in _LEFT_BEHIND}
    return dict(_for_edition(table, listed.edition)) | {"kind": _KINDS.get(listed.kind, own.FEAT)}


def is_in_both_srds(name: str, kind: str) -> bool:
    """If so, whoever names it gets the SRD's."""
    alike = [one for one in catalogue() if (one.kind == SPELL) == (kind == own.SPELL)]
    return {one.edition for one in alike if squeezed(one.name) == squeezed(name)} == set(EDITIONS)


def _copiable() -> list[Listed]:
    return [
        one
        for one in catalogue()
        if one.support in (RUNS, PARTLY) and one.kind != SPECIES
        if one.kind == SPELL or one.entry.keys() & {"action", "trait"}
    ]


def _for_edition(given: Any, edition: int) -> Any:
    if isinstance(given, list):
        return [_for_edition(one, edition) for one in given]
    if not isinstance(given, dict):
        return given
    return {key: _for_edition(one, edition) for key, one in in_edition(given, edition).items()}
