"""A campaign's creatures carry copies of the GM's own spells, feats and items that they name.

A copy follows its entry for as long as the library has that, and then stays as it last was.
"""

import json
from collections.abc import Sequence
from contextlib import suppress
from copy import deepcopy
from functools import lru_cache

from typing_extensions import TypedDict

from knockabout.bestiary import Library
from knockabout.bestiary.library import own_in
from knockabout.content.folder import squeezed
from knockabout.encounters.derived_keys import with_level
from knockabout.encounters.entries import FEATURE, ITEM, SPELL
from knockabout.encounters.item_names import counted
from knockabout.encounters.own_content import in_use, repertoire_of, undefined
from knockabout.encounters.placement import stat_spec
from knockabout.encounters.repertoire import Repertoire
from knockabout.engine.model.names import folded
from knockabout.errors import InputError
from knockabout.formats import own
from knockabout.formats.base import validated
from knockabout.formats.creature import AbilityText, CreatureSpec
from knockabout.formats.encounter import PlacedCreature
from knockabout.table.records import Data


class Undefined(TypedDict):
    name: str
    kind: str  # that an entry for it would be


def undefined_in(has: Repertoire, left_as_text: Sequence[AbilityText] = ()) -> list[Undefined]:
    """What it names from outside the SRDs. Once completed, its features are `left_as_text`."""
    kinds = {FEATURE: own.FEAT, SPELL: own.SPELL, ITEM: own.ITEM}
    listed = {FEATURE: has.spec.features, ITEM: [counted(one)[0] for one in has.spec.items]}
    names = {
        name: kinds[kind]
        for kind, name in undefined(has)
        if kind == SPELL or name in listed.get(kind, ())
    }
    known_otherwise = {*has.ignored, *(name for _, name in undefined(has))}
    for ability in left_as_text if has.spec.class_levels else ():
        if not (ability.runs or ability.text or ability.name in known_otherwise):
            names[ability.name] = own.FEAT
    return [{"name": name, "kind": kind} for name, kind in names.items()]


def with_own_content(entry: Data, edition: int, monsters: Sequence[Data] = ()) -> Data:
    """A `[[creature]]` entry with its copies up to date. One that is at fault is left as it is."""
    with suppress(InputError):
        library = Library()
        if entry.get("srd") and entry.keys().isdisjoint(("features", "items", "spellcasting")):
            return entry
        if entry.get("own") or library.names("own"):
            given = json.dumps([entry, monsters])
            return deepcopy(_up_to_date(given, edition, library.state()))
    return entry


@lru_cache(maxsize=64)
def _up_to_date(given: str, edition: int, _library_state: str) -> Data:
    """Remembered, since each edit to a plan asks several times for each member of the party."""
    entry, monsters = json.loads(given)
    latest = _following(entry, Library())
    has = repertoire_in(latest, edition, monsters)
    written = [one for one in latest.pop("own", []) if "library_id" not in one]
    copies = {one.library_id: one.to_data() for one in in_use(has) if one.library_id}
    return latest | ({"own": [*written, *copies.values()]} if written or copies else {})


def repertoire_in(entry: Data, edition: int, monsters: Sequence[Data] = ()) -> Repertoire:
    tables = [validated(CreatureSpec, one) for one in monsters if "monster" in entry]
    spec = stat_spec(validated(PlacedCreature, entry), edition, tables)
    return repertoire_of(with_level(spec), spec.edition or edition)


def _following(entry: Data, library: Library) -> Data:
    for place, copy in enumerate(entry.get("own", [])):
        if item := library.with_id(copy.get("library_id", "")):
            entry["own"][place] = own_in(item).to_data()
            _rename(entry, copy["name"], item.name)
    return entry


def _rename(entry: Data, old: str, new: str) -> None:
    casting = entry.get("spellcasting", {})
    for names in (entry.get("features", []), entry.get("items", []), casting.get("spells", [])):
        names[:] = [folded(new) if _is_renamed(name, old, new) else name for name in names]
    for limited in casting.get("innate", []):
        if _is_renamed(limited["spell"], old, new):
            limited["spell"] = folded(new)


def _is_renamed(name: str, old: str, new: str) -> bool:
    return squeezed(name) == squeezed(old) != squeezed(new)
