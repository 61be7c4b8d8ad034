"""A forgiving view of parsed JSON or YAML, in which any key may be missing or of any type."""

import math
import re
from collections.abc import Iterator

from knockabout.importers.printed import Entry

_NUMBER = re.compile(r"[+-]?\d{1,9}(?:\.\d{1,9})?")


class Data:
    """Keys ignore letter case. A missing value is an empty one, so that paths can be chained."""

    __slots__ = ("_keys", "value")

    def __init__(self, value: object = None) -> None:
        self.value = value
        self._keys: dict[str, object] | None = None

    def __getitem__(self, key: str) -> "Data":
        """The value at a lower-case key."""
        return Data(self._by_key().get(key))

    def __contains__(self, key: str) -> bool:
        return key in self._by_key()

    def __bool__(self) -> bool:
        """Whether something is given. Zero is something, but false and blank text are not."""
        return self.value is not False and self.value not in (None, "", [], {})

    def __iter__(self) -> Iterator["Data"]:
        """A list's items. Any other value counts as a list of one."""
        values = self.value if isinstance(self.value, list) else [self.value] if self else []
        return map(Data, values)

    def pairs(self) -> list[tuple[str, "Data"]]:
        return [(key, Data(value)) for key, value in self._by_key().items()]

    @property
    def is_table(self) -> bool:
        return isinstance(self.value, dict)

    @property
    def is_list(self) -> bool:
        return isinstance(self.value, list)

    @property
    def text(self) -> str:
        if isinstance(self.value, str):
            return self.value.strip()
        number = self._finite()
        return "" if number is None else f"{number:.12g}"

    @property
    def word(self) -> str:
        return self.text.lower()

    @property
    def number(self) -> float | None:
        if isinstance(self.value, str):
            text = self.value.strip().replace("\u2212", "-").replace("\u2013", "-")
            return float(text) if _NUMBER.fullmatch(text) else None
        return self._finite()

    @property
    def whole(self) -> int:
        """The number, or 0 if there is none."""
        return int(self.number or 0)

    @property
    def label(self) -> str:
        """Text that may be given as it is, or as a reference with a name."""
        return self.text or self["name"].text or self["index"].text or self["key"].text

    def joined(self, separator: str = ", ") -> str:
        return separator.join(filter(None, (item.label for item in self)))

    def _finite(self) -> float | None:
        if isinstance(self.value, bool) or not isinstance(self.value, int | float):
            return None
        if isinstance(self.value, int):
            return float(max(-(10**15), min(self.value, 10**15)))
        return self.value if math.isfinite(self.value) else None

    def _by_key(self) -> dict[str, object]:
        if self._keys is None:
            table = self.value if isinstance(self.value, dict) else {}
            self._keys = {str(key).strip().lower(): value for key, value in table.items()}
        return self._keys


def bonuses(table: Data) -> str:
    """A table of bonuses by name, as a stat block prints them: `dex +5, con +8`."""
    return table.text or ", ".join(
        f"{name} {bonus.text}" for name, bonus in table.pairs() if bonus.text
    )


def speeds(table: Data) -> str:
    """A table of speeds by mode, as a stat block prints them."""
    modes = [
        f"{'' if mode == 'walk' else mode} {table[mode].whole or table[mode].text}".strip()
        for mode in ("walk", "burrow", "climb", "fly", "swim")
        if table[mode].text and (mode == "walk" or table[mode].number != 0)
    ]
    printed = ", ".join(f"{mode} ft." if mode[-1].isdecimal() else mode for mode in modes)
    return table.text or printed + (" (hover)" if table["hover"] else "")


def armor_line(ac: str, worn: str) -> str:
    """As a stat block prints it: `18 (chain mail, shield)`."""
    return f"{ac} ({worn.strip('()')})" if ac and worn else ac


def with_limit(entry: Entry, limit: str) -> Entry:
    """The entry with a limit such as `Recharge 5-6` in its heading, unless one is there already."""
    if not limit or re.search(r"(?i)\((?:recharge|\d+ ?/|costs)", entry.name):
        return entry
    return Entry(f"{entry.name} ({limit})", entry.text, entry.section)
