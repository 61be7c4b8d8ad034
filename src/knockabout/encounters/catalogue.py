"""All the SRDs' content that we have, with its grades. It reads every file."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from knockabout import content
from knockabout.content.filling import in_edition
from knockabout.content.folder import squeezed
from knockabout.content.grading import EDITIONS, PARTLY, is_in, support_of, unread_of
from knockabout.encounters.entries import FEAT, FEATURE, ITEM, SPECIES, SPELL
from knockabout.encounters.item_names import variety_name
from knockabout.errors import InputError, unknown

Data = dict[str, Any]

KINDS = (SPELL, FEATURE, FEAT, SPECIES, ITEM)


@dataclass(frozen=True)
class Listed:
    """An entry in one edition."""

    kind: str
    edition: int
    place: str  # its folder, such as a class's
    entry: Data

    @property
    def name(self) -> str:
        return str(self.entry["name"])

    @property
    def full_names(self) -> list[str]:
        """As a creature has it: one for each variety, such as "potion of greater healing"."""
        varieties = self.entry.get("varieties", {})
        named = [variety_name(self.entry, variety) for variety in varieties]
        return named if varieties and "with" not in self.entry else [self.name, *named]

    @property
    def support(self) -> str:
        return support_of(self.entry, self.edition)

    @property
    def classes(self) -> list[str]:
        """Those that have it in their tables, on their lists or among their options."""
        if self.kind != FEATURE:
            return list(self.entry.get("classes", []))
        if self.place in content.CLASSES:
            return [self.place]
        if self.place != "common":
            return []
        return [
            name
            for name, table in content.CLASSES.items()
            if self.name in names_in(in_edition(table, self.edition))
            and self.name not in content.feature_folders().get(name, {})
        ]

    def to_data(self) -> Data:
        data = {"name": self.name, "kind": self.kind, "edition": self.edition}
        data["support"] = self.support
        if self.support == PARTLY:
            data["unrun"] = unread_of(self.entry, self.edition)
        if self.kind == SPELL:
            data |= {"level": self.entry["spell_level"], "school": self.entry["school"]}
        return data | ({"classes": self.classes} if self.classes else {})


def names_in(class_table: Data) -> set[str]:
    """Of all the features of a class and its subclasses."""
    tables = [class_table["features"], *class_table["subclasses"].values()]
    return {name for table in tables for names in table.values() for name in names}


@cache
def catalogue(kind: str | None = None, edition: int | None = None) -> tuple[Listed, ...]:
    return tuple(
        Listed(one_kind, year, place, in_edition(entry, year))
        for one_kind in ([kind] if kind else KINDS)
        for place, entry in sorted(_entries(one_kind), key=lambda one: one[1]["name"])
        for year in ([edition] if edition else EDITIONS)
        if is_in(entry, year)
    )


def _entries(kind: str) -> Iterator[tuple[str, Data]]:
    others = {SPELL: content.SPELLS, FEAT: content.FEATS, SPECIES: content.SPECIES}
    others[ITEM] = content.ITEMS
    if kind in others:
        folders = {others[kind].path: others[kind]}
    else:
        folders = {k: one for k, one in content.feature_folders().items() if one.path != k}
    return ((place, entry) for place, folder in folders.items() for entry in folder.values())


def search(query: str, kind: str | None = None, edition: int | None = None) -> list[Listed]:
    """Those with each word in their name, or else for a class's name all that it can have."""
    listed = catalogue(kind, edition)
    words = [squeezed(word) for word in query.split()]
    named = {squeezed(name) for name in (query, *content.aliases(query))}
    found = [
        one
        for one in listed
        if squeezed(one.name) in named
        or any(all(word in squeezed(name) for word in words) for name in one.full_names)
    ]
    if query in content.CLASSES:
        found = [one for one in listed if squeezed(query) in one.classes]
    if query and not found:
        raise _not_found(query, kind, listed)
    return sorted(found, key=lambda one: squeezed(one.name) not in named)


def _not_found(query: str, kind: str | None, listed: Iterable[Listed]) -> InputError:
    for one in catalogue():
        if squeezed(one.name) == squeezed(query):
            return InputError(
                f'"{query}" is among the {one.kind} entries of {one.edition}. '
                f"Leave out {'--edition' if kind in (None, one.kind) else '--kind'}"
            )
    return unknown(kind or "name", query, {one.name for one in listed})
