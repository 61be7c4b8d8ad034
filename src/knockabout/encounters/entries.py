"""Finds the spells, features and items that a creature names."""

import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from typing import Any

from knockabout import content
from knockabout.content.folder import Folder, squeezed
from knockabout.content.grading import is_in
from knockabout.errors import InputError
from knockabout.formats.creature import CreatureSpec

Data = dict[str, Any]

SPELL, FEATURE, FEAT, SPECIES, ITEM = "spell", "feature", "feat", "species", "item"

_KEYS = {SPELL: "spellcasting.spells", FEATURE: "features", SPECIES: "species", ITEM: "items"}
_HEADINGS = (
    *("feat", "fighting style", "metamagic", "invocation", "eldritch invocation"),
    *("eldritch invocations", "channel divinity", "pact boon", "blessed strikes"),
    *("hunter's prey", "defensive tactics", "superior hunter's defense"),
)
_HEADING = "|".join(_HEADINGS)
_UNDER_A_HEADING = re.compile(rf"(?:{_HEADING}) ?[:(-] ?(.+?)\)?|(.+) (?:{_HEADING})")
_WITH_A_DETAIL = re.compile(r"(.+?) ?\((.+)\)")
_OWN_PLACES = {SPELL: "spells", ITEM: "items"}

# Near enough to be a slip, and not another name, such as "mass healing word" for "healing word".
_TYPO_LIKENESS = 0.87
SHORT_TYPO_LIKENESS = 0.8  # among a few short names, as "rouge" is to "rogue"


def entry_named(owner: CreatureSpec, kind: str, name: str, edition: int) -> Data | None:
    """Its table, or None for a name that this edition's SRD lacks."""
    found = locate(owner, kind, name, edition)
    return found[1] if found else None


def locate(
    owner: CreatureSpec, kind: str, name: str, edition: int, places: Sequence[str] = ()
) -> tuple[str, Data] | None:
    """With the name of its folder. A feature is looked for only in `places`, if they are given.

    The creature's own entries come before the SRDs'.
    """
    for one in owner.own:
        is_alike = (one.kind == SPELL) == (kind == SPELL) and squeezed(one.name) == squeezed(name)
        if is_alike and is_in(table := one.table, edition):
            return _OWN_PLACES.get(one.kind, "feats"), table
    found = _entries_called(name, _folders(kind, places or feature_places(owner.class_levels)))
    return next((one for one in found if is_in(one[1], edition)), None)


def feature_places(first: Iterable[str]) -> list[str]:
    return list(dict.fromkeys([*first, *content.feature_folders()]))


def _entries_called(name: str, folders: dict[str, Folder]) -> Iterator[tuple[str, Data]]:
    yield from ((place, one[name]) for place, one in folders.items() if name in one)
    bare, detail = name_and_detail(name)
    for alias in [bare, *content.aliases(bare)]:
        found = [(place, one[alias]) for place, one in folders.items() if alias in one]
        # Only what a player picks has a detail that leaves it the same thing.
        yield from (one for one in found if not detail or "group" in one[1])


def name_and_detail(name: str) -> tuple[str, str]:
    """Sheets write "Fighting Style: Defense", and "Agonizing Blast (Chill Touch)"."""
    if headed := _UNDER_A_HEADING.fullmatch(name):
        name = headed[1] or headed[2]
    detailed = _WITH_A_DETAIL.fullmatch(name)
    return (detailed[1], detailed[2]) if detailed else (name, "")


def _folders(kind: str, places: Iterable[str]) -> dict[str, Folder]:
    if kind in (FEATURE, FEAT):
        folders = content.feature_folders()
        return {place: folders[place] for place in places if place in folders}
    folder = {SPELL: content.SPELLS, ITEM: content.ITEMS, SPECIES: content.SPECIES}[kind]
    return {folder.path: folder}


def refuse_a_slip(owner: CreatureSpec, kind: str, name: str) -> None:
    """For a name that was not found. In a printed stat block, "frost bolt" means itself."""
    folders = _folders(kind, content.feature_folders())
    if owner.is_printed or content.is_from_elsewhere(name) or any(_entries_called(name, folders)):
        return
    if "," in name and any(_entries_called(name.partition(",")[0], folders)) and kind != ITEM:
        names = ", ".join(f'"{one.strip()}"' for one in name.split(","))
        raise InputError(f'"{name}" is several names. Write [{names}]', field=_KEYS[kind])
    known = {squeezed(one): folder for folder in folders.values() for one in folder}
    likeness = SHORT_TYPO_LIKENESS if kind == SPECIES else _TYPO_LIKENESS
    for near in get_close_matches(squeezed(name), known, n=1, cutoff=likeness):
        meant = known[near][near]["name"]
        # "Armor, +2" for "armor, +1" is another thing, and no slip.
        if _digits(name) == _digits(meant):
            raise InputError(f'unknown {kind} "{name}". Did you mean "{meant}"?', field=_KEYS[kind])


def _digits(name: str) -> list[str]:
    return [sign for sign in name if sign.isdigit()]
