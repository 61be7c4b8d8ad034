"""Finds monsters by name, in the user's library and in both SRDs."""

from collections.abc import Sequence

from knockabout.bestiary import srd
from knockabout.bestiary.library import Library
from knockabout.engine.model.names import folded
from knockabout.errors import InputError, unknown
from knockabout.formats.creature import CreatureSpec


def find_monster(
    name: str, edition: int, own: bool = True, carried: Sequence[CreatureSpec] = ()
) -> CreatureSpec:
    """The user's own creature of that name, else this edition's, else the other edition's.

    Those `carried` by an encounter come before the library's. Without `own`, only the SRDs are
    looked in.
    """
    library = Library()
    at_hand = {folded(monster.name or ""): monster for monster in carried}
    if own and (found := at_hand.get(folded(name)) or library.creature(name)):
        return found
    for year in sorted(srd.EDITIONS, key=lambda year: year != edition):
        if key := srd.resolve(name, year):
            return srd.monster(key, year)
    known = {key for year in srd.EDITIONS for key in srd.names(year)}
    if own:
        known.update(at_hand, map(folded, library.names()))
    raise InputError(str(unknown("monster", name, known)), field="monster")


def all_monsters(edition: int) -> list[CreatureSpec]:
    """Every monster of one SRD, in alphabetical order."""
    return [srd.monster(key, edition) for key in srd.names(edition)]


def search(query: str = "", edition: int | None = None, own: bool = True) -> list[CreatureSpec]:
    """The monsters whose names hold every word of `query`, with any of that very name first.

    The user's own come before the SRDs', and are found whatever the edition.
    """
    words = folded(query).split()
    found = (Library().creatures(query) if own else []) + [
        srd.monster(key, year)
        for year in ([edition] if edition else srd.EDITIONS)
        for key in srd.names(year)
        if all(word in key for word in words)
    ]
    return sorted(found, key=lambda spec: folded(spec.name or "") != folded(query))
