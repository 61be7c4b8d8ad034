"""Copies the user's own spells, feats and items from the library to those who name them."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from knockabout.bestiary import Library
from knockabout.bestiary.library_file import LibraryError
from knockabout.content.folder import squeezed
from knockabout.encounters.entries import SPELL, entry_named
from knockabout.encounters.repertoire import Repertoire
from knockabout.encounters.spell_attacks import spells_known
from knockabout.formats import own
from knockabout.formats.creature import CreatureSpec
from knockabout.formats.own import OwnSpec

Data = dict[str, Any]


def repertoire_of(spec: CreatureSpec, edition: int) -> Repertoire:
    """Its `spec` holds a copy of each entry that it takes from the library."""
    has = Repertoire(spec, edition)
    # One entry may name another.
    while found := _in_library(undefined(has), has.spec.own):
        has = Repertoire(has.spec.model_copy(update={"own": [*has.spec.own, *found]}), edition)
    return has


def undefined(has: Repertoire) -> list[tuple[str, str]]:
    """The kind and name of each thing that it has no entry for."""
    names = [one.name for one in spells_known(has)]
    spells = [name for name in names if not entry_named(has.spec, SPELL, name, has.edition)]
    return [*has.unknown, *((SPELL, name) for name in dict.fromkeys(spells))]


def in_use(has: Repertoire) -> list[OwnSpec]:
    names = {squeezed(one.name) for one in spells_known(has)}
    names |= {squeezed(one.name) for one in has.features}
    return [one for one in has.spec.own if squeezed(one.name) in names]


def _in_library(wanted: list[tuple[str, str]], had: Sequence[OwnSpec]) -> list[OwnSpec]:
    """None from a damaged library, so that the fight goes ahead and lists them as not run."""
    keys = {(kind == SPELL, squeezed(name)) for kind, name in wanted}
    keys -= {(one.kind == own.SPELL, squeezed(one.name)) for one in had}
    with suppress(LibraryError):
        found = Library().own_entries({name for _, name in keys}) if keys else []
        return [one for one in found if (one.kind == own.SPELL, squeezed(one.name)) in keys]
    return []
