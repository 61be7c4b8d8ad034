"""An SRD entry as the start of one of the user's own."""

import re
from typing import Any

from knockabout.content.filling import in_edition
from knockabout.content.folder import squeezed
from knockabout.content.grading import EDITIONS, PARTLY, RUNS
from knockabout.encounters.catalogue import Listed, catalogue
from knockabout.encounters.entries import FEAT, FEATURE, ITEM, SPECIES, SPELL
from knockabout.encounters.repertoire import Repertoire
from knockabout.encounters.specimens import specimen
from knockabout.errors import unknown
from knockabout.formats import own
from knockabout.formats.base import validated
from knockabout.formats.creature import CreatureSpec
from knockabout.formats.own_keys import SOME_NUMBERS

Data = dict[str, Any]

# These say who can have it and what it is called, which is now for the GM to say.
_LEFT_BEHIND = (
    *("editions", "school", "classes", "group", "requires", "on_monsters", "support"),
    *("named", "varieties", "choice"),
)
_DOES_SOMETHING = {"action", "trait", "innate", "weapons", "changes_spells", "adds", "weapon"}
_GAP = re.compile(r"\{[^{}'\"]+\}")
_WORD = re.compile("[a-z_]+")
_KINDS = {SPELL: own.SPELL, ITEM: own.ITEM}


def names_to_copy() -> list[str]:
    return sorted({one.name for one in copiable()})


def copy_of(name: str, edition: int) -> Data:
    """This edition's version, or else the other's."""
    listed = copiable()
    found = [one for one in listed if squeezed(one.name) == squeezed(name)]
    if not found:
        raise unknown("entry to copy:", name, {one.name for one in listed})
    return copied(next((one for one in found if one.edition == edition), found[0]))


def copied(listed: Listed) -> Data:
    """Of an item that comes in several varieties, the usual one or else the first."""
    entry = _as_chosen(listed) if listed.kind in (FEATURE, FEAT) else listed.entry
    if "varieties" in entry and "with" not in entry:
        variety, keys = next(iter(entry["varieties"].items()))
        keys = in_edition(keys, listed.edition)
        entry = entry | keys | {"with": {"variety": variety} | keys.get("with", {})}
    table = {key: value for key, value in entry.items() if key not in _LEFT_BEHIND}
    return dict(_for_edition(table, listed.edition)) | {"kind": _KINDS.get(listed.kind, own.FEAT)}


def _as_chosen(listed: Listed) -> Data:
    """With the first option of any choice that it goes by, such as a dragon's element."""
    named = set(_WORD.findall(" ".join(_GAP.findall(repr(listed.entry)))))
    named -= {*SOME_NUMBERS, "min", "max", "slot", "edition", "amount"}
    if not named and "choice" not in listed.entry:
        return listed.entry
    has = Repertoire(validated(CreatureSpec, specimen(listed)), listed.edition)
    for feature in has.features:
        if feature.name == listed.name:
            gaps = {gap: one for gap, one in has.numbers(feature).items() if gap in named}
            return feature.entry | ({"with": gaps} if gaps else {})
    return listed.entry


def is_in_both_srds(name: str, kind: str) -> bool:
    """If so, whoever names it gets the SRD's."""
    alike = [one for one in catalogue() if (one.kind == SPELL) == (kind == own.SPELL)]
    return {one.edition for one in alike if squeezed(one.name) == squeezed(name)} == set(EDITIONS)


def copiable(edition: int | None = None) -> list[Listed]:
    return [
        one
        for one in catalogue(edition=edition)
        if one.support in (RUNS, PARTLY) and one.kind != SPECIES
        if one.kind == SPELL or one.entry.keys() & _DOES_SOMETHING
    ]


def _for_edition(given: Any, edition: int) -> Any:
    if isinstance(given, list):
        return [_for_edition(one, edition) for one in given]
    if not isinstance(given, dict):
        return given
    return {key: _for_edition(one, edition) for key, one in in_edition(given, edition).items()}
