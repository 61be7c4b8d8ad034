"""A house rule's options and fields: data, so that files, commands and the page share them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Final, cast

from knockabout.engine.model.action import Action
from knockabout.engine.model.names import folded
from knockabout.engine.model.stat_block import StatBlock
from knockabout.errors import InputError, unknown

SWITCH: Final = "switch"
NUMBER: Final = "number"
CHOICE: Final = "choice"  # one of `choices`
SELECTION: Final = "selection"  # any of `choices`
TABLE: Final = "table"  # a number for each of `choices`
FRACTION_TABLE: Final = "fraction table"  # a fraction, such as "3/2", for each of `choices`
DIE_SIDES: Final = "die"  # for a field: 12 or "d12", and 0 or "none" for no die

FIELD_KINDS: Final = (SWITCH, NUMBER, CHOICE, SELECTION, DIE_SIDES)


@dataclass(frozen=True)
class Option:
    key: str
    kind: str
    default: Any  # mypyc cannot compile a field of type `object`
    meaning: str  # in plain words, for the GM
    choices: tuple[str, ...] = ()
    lowest: int = 0
    highest: int = 10_000


@dataclass(eq=False)
class Field:
    """A key that a rule adds to creatures or to attacks. `formats.rule_fields` checks it."""

    key: str
    kind: str
    default: Any
    label: str
    choices: tuple[str, ...] = ()
    lowest: int = 0
    highest: int = 10_000

    def __post_init__(self) -> None:
        if self.kind not in FIELD_KINDS:
            raise unknown("kind of field", self.kind, FIELD_KINDS)
        if not re.fullmatch("[a-z][a-z0-9_]*", self.key):
            raise InputError(f'write the field "{self.key}" in lower case, with _ between words')
        if any(choice != folded(choice) for choice in self.choices):
            raise InputError(f'write the choices of the field "{self.key}" in lower case')

    def of(self, owner: StatBlock | Action) -> Any:
        given = owner.rule_fields
        return given.get(self.key, self.default) if given else self.default


class Settings:
    """The value of each of a rule's options. `formats.options` checks those that users give."""

    def __init__(self, options: tuple[Option, ...], given: Mapping[str, object]) -> None:
        self.values = {option.key: option.default for option in options}
        for key, value in given.items():
            if key not in self.values:
                raise unknown("option", key, self.values)
            default = self.values[key]
            if isinstance(default, dict):
                if not isinstance(value, dict):
                    raise InputError(f"{key} must be a table")
                value = {**default, **value}
            self.values[key] = value

    def switch(self, key: str) -> bool:
        return cast(bool, self.values[key])

    def number(self, key: str) -> int:
        return cast(int, self.values[key])

    def limit(self, key: str) -> int | None:
        """A number whose default is none at all."""
        return cast(int | None, self.values[key])

    def choice(self, key: str) -> str:
        return cast(str, self.values[key])

    def selection(self, key: str) -> frozenset[str]:
        return frozenset(cast(list[str], self.values[key]))

    def table(self, key: str) -> dict[str, int]:
        return cast(dict[str, int], self.values[key])

    def fraction_table(self, key: str) -> dict[str, str]:
        return cast(dict[str, str], self.values[key])
