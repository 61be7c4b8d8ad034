"""A character's classes and subclasses, checked against the SRDs' tables."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from knockabout import content
from knockabout.content.filling import in_edition
from knockabout.content.slots import Caster
from knockabout.encounters.entries import SHORT_TYPO_LIKENESS
from knockabout.errors import InputError
from knockabout.formats.creature import CreatureSpec

Data = dict[str, Any]

# The words of a subclass's title that do not tell it from another.
_TITLE_WORDS = {
    *("the", "of", "path", "college", "domain", "circle", "way", "warrior", "oath"),
    *("bloodline", "sorcery", "patron", "school"),
}


@dataclass(frozen=True)
class ClassLevels:
    """The levels that a character has in one class."""

    name: str
    level: int
    table: Data  # empty, for a class from outside the SRDs
    subclass: str = ""

    @property
    def features(self) -> list[str]:
        own = reached(self.table.get("features", {}), self.level)
        return own + reached(self.table.get("subclasses", {}).get(self.subclass, {}), self.level)

    @property
    def caster(self) -> Caster:
        return self.table.get("slots", ""), self.level


def reached(by_level: list[Any] | Data, level: int) -> list[Any]:
    """All that a table of lists gives up to that level. A plain list is given at any."""
    if isinstance(by_level, list):
        return by_level
    return [one for at, names in by_level.items() if int(at) <= level for one in names]


def class_table(name: str, edition: int) -> Data:
    return in_edition(content.CLASSES.get(name, {}), edition)


def subclass_level(table: Data, subclass: str) -> int:
    return min(map(int, table["subclasses"][subclass]))


def classes_of(spec: CreatureSpec, edition: int) -> list[ClassLevels]:
    """In the order given. The first is the one that it began with."""
    tables = {name: class_table(name, edition) for name in spec.class_levels}
    return [
        ClassLevels(name, level, tables[name], _subclass_in(spec, name, tables[name]))
        for name, level in spec.class_levels.items()
    ]


def _subclass_in(spec: CreatureSpec, class_name: str, table: Data) -> str:
    given = [name for owner, name in spec.subclasses if owner in ("", class_name)]
    keys = [key for name in given for key in _keys_of(name)]
    return next((key for key in keys if key in table.get("subclasses", {})), "")


def _keys_of(subclass: str) -> list[str]:
    """The Way of the Open Hand is filed under "open hand"."""
    key = " ".join(word for word in subclass.split() if word not in _TITLE_WORDS)
    return [key, *content.aliases(key)]


def other_classes(spec: CreatureSpec, classes: list[ClassLevels]) -> list[str]:
    """The classes and subclasses that the SRDs lack."""
    ours = {one.subclass for one in classes if one.subclass}
    return [one.name for one in classes if not one.table] + [
        name for _, name in spec.subclasses if ours.isdisjoint(_keys_of(name))
    ]


def check_classes(spec: CreatureSpec, classes: list[ClassLevels], edition: int) -> None:
    for one in classes:
        named = [word for word in re.findall("[a-z]+", one.name) if word in content.CLASSES]
        if len(named) > 1:
            levels = ", ".join(f"{name} = 1" for name in named)
            raise InputError(f"class: give each its level: classes = {{ {levels} }}", field="class")
        if not one.table and (near := _nearest(one.name, content.CLASSES)):
            raise InputError(f'unknown class "{one.name}". Did you mean "{near}"?', field="class")
        if one.subclass and one.level < (first := subclass_level(one.table, one.subclass)):
            raise InputError(
                f"subclass: in {edition} a {one.name} takes one at level {first}, and this one is "
                f"level {one.level}. Leave it out until then",
                field="subclass",
            )
    others = other_classes(spec, classes)
    for name in [name for _, name in spec.subclasses if name in others]:
        _check_other_subclass(name, classes, edition)


def _check_other_subclass(name: str, classes: list[ClassLevels], edition: int) -> None:
    owners = {
        subclass: owner
        for owner in content.CLASSES
        for subclass in class_table(owner, edition)["subclasses"]
    }
    keys = _keys_of(name)
    near = next((key for key in keys if key in owners), "") or _nearest(keys[0], owners)
    if near and near not in keys and owners[near] in [one.name for one in classes]:
        raise InputError(f'unknown subclass "{name}". Did you mean "{near}"?', field="subclass")
    if near in keys and all(one.table for one in classes):
        ours = " or ".join(f'"{key}"' for one in classes for key in one.table["subclasses"])
        raise InputError(
            f'subclass: "{name}" is for a {owners[near]}. Did you mean {ours}?', field="subclass"
        )


def _nearest(name: str, known: Iterable[str]) -> str:
    return "".join(get_close_matches(name, list(known), n=1, cutoff=SHORT_TYPO_LIKENESS))
