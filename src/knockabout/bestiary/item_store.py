"""The library's items by name, in one SQLite file. Nothing is overwritten unless that is asked."""

import json
import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from knockabout.bestiary import library_file
from knockabout.bestiary.library_file import SOUND, DamagedLibraryError
from knockabout.engine.model.names import folded
from knockabout.errors import InputError, unknown

Kind = Literal["creature", "map", "own"]  # the last is a spell, a feat, a manoeuvre or an item

_COLUMNS = "kind, name, spec, original, warnings, id, revision"


@dataclass(frozen=True)
class Item:
    kind: Kind
    name: str
    spec: str  # JSON, without the name
    original: str = ""  # the text that it was read from
    warnings: tuple[str, ...] = ()  # from that reading
    id: str = ""  # given when it is first saved. It outlasts every edit, a new name included
    revision: int = 0  # rises with each change, to whichever field
    picture: bytes = b""

    @property
    def version(self) -> str:
        return f"{self.id}.{self.revision}"


@dataclass(frozen=True)
class Saved:
    """What became of one thing that was saved. `renamed` means that its own name was taken."""

    name: str
    outcome: Literal["added", "unchanged", "renamed", "replaced"]


class ItemStore:
    """Each call is one transaction, so the page and the command line can share the file."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def names(self, kind: Kind = "creature") -> list[str]:
        return [name for (name,) in self._read("name", "kind = ? ORDER BY key", kind)]

    def items(self, kind: Kind) -> list[Item]:
        """In order of name, without their pictures, and less any that are damaged."""
        rows = self._read(_COLUMNS, f"kind = ? AND {SOUND} ORDER BY key", kind)
        return [_item(*row) for row in rows]

    def state(self) -> str:
        """A text that changes whenever any item does."""
        return repr((self.path, self._read("group_concat(id || revision)", "1")))

    def find(self, name: str, kind: Kind, *, with_picture: bool = False) -> Item | None:
        columns = _COLUMNS + ", picture" * with_picture
        return self._one(columns, "kind = ? AND key = ?", kind, folded(name))

    def with_id(self, item_id: str) -> Item | None:
        return self._one(_COLUMNS, "id = ?", item_id)

    def item(self, name: str, kind: Kind, *, with_picture: bool = False) -> Item:
        found = self.find(name, kind, with_picture=with_picture)
        if found is None:
            raise self._unknown(kind, name)
        return found

    def save(self, items: Iterable[Item], *, replace: bool = False) -> list[Saved]:
        """All of them, or none. Without `replace`, a taken name gets a number: "Ogre (2)"."""
        saved: list[Saved] = []
        placed: dict[tuple[str, str, bytes], str] = {}
        last_number: dict[tuple[str, str], int] = {}
        with library_file.writing(self.path) as db:
            for item in items:
                key = folded(item.name)
                if earlier := placed.get((key, item.spec, item.picture)):
                    saved.append(Saved(earlier, "unchanged"))
                    continue
                # Even with `replace`, a namesake never overwrites one from the same batch.
                number = last_number.get((item.kind, key), 0) + 1
                result, last_number[item.kind, key] = _place(db, item, number, replace)
                placed[key, item.spec, item.picture] = result.name
                saved.append(result)
        return saved

    def revise(self, old: Item, new: Item) -> Item:
        """It keeps its picture. A new name must be free, and nobody else may have changed it."""
        values = (folded(new.name), new.name, new.spec, new.original, json.dumps(new.warnings))
        with library_file.writing(self.path) as db:
            try:
                changed = db.execute(
                    "UPDATE item SET key = ?, name = ?, spec = ?, original = ?, warnings = ?, "
                    "revision = revision + 1 WHERE id = ? AND revision = ?",
                    (*values, old.id, old.revision),
                ).rowcount
            except sqlite3.IntegrityError:
                raise InputError(f'name: "{new.name}" is taken', field="name") from None
            if not changed:
                raise changed_elsewhere(old.name)
            query = f"SELECT {_COLUMNS} FROM item WHERE id = ?"
            return _item(*db.execute(query, (old.id,)).fetchone())

    def give_id(self, item: Item, item_id: str) -> None:
        """The one by which copies of it already know it, unless another item has that."""
        with library_file.writing(self.path) as db:
            db.execute("UPDATE OR IGNORE item SET id = ? WHERE id = ?", (item_id, item.id))

    def delete(self, name: str, kind: Kind = "creature") -> None:
        self.delete_all([(kind, self.item(name, kind).name)])

    def delete_all(self, places: Iterable[tuple[Kind, str]]) -> None:
        keys = [(kind, folded(name)) for kind, name in places]
        with library_file.writing(self.path) as db:
            db.executemany("DELETE FROM item WHERE kind = ? AND key = ?", keys)

    def damage(self, query: str = "") -> str:
        """What is wrong with the file, or with any item whose name holds every word of `query`."""
        try:
            for key, name in self._read("key, name", f"NOT ({SOUND})"):
                if all(word in key for word in folded(query).split()):
                    raise DamagedLibraryError(f'Your "{name}"')
            # Too slow for a search, which reads all that it needs anyway.
            verdicts = (
                [] if query else library_file.rows(self.path, "PRAGMA integrity_check(1)", ())
            )
            if any(verdict != "ok" for (verdict,) in verdicts):
                raise DamagedLibraryError(self.path)
        except DamagedLibraryError as error:
            return str(error)
        return ""

    def repair(self) -> Path:
        """Keeps all that can be read. Returns where the damaged file is kept."""
        if not self.damage():
            raise InputError(f"{self.path} is not damaged")
        return library_file.repair(self.path)

    def _one(self, columns: str, where: str, *values: str) -> Item | None:
        for is_sound, name, *row in self._read(f"{SOUND}, name, {columns}", where, *values):
            if not is_sound:
                raise DamagedLibraryError(f'Your "{name}"')
            return _item(*row)
        return None

    def _unknown(self, kind: Kind, name: str) -> InputError:
        what = "entry" if kind == "own" else kind
        return unknown(f"library {what}", name, map(folded, self.names(kind)))

    def _read(self, columns: str, where: str, *values: str) -> list[Any]:
        return library_file.rows(self.path, f"SELECT {columns} FROM item WHERE {where}", values)


def changed_elsewhere(name: str) -> InputError:
    return InputError(f'"{name}" has been changed elsewhere, perhaps in another tab. Open it again')


def _item(kind: Kind, name: str, spec: str, original: str, warnings: str, *rest: Any) -> Item:
    return Item(kind, name, spec, original, tuple(json.loads(warnings)), *rest)


def _place(db: sqlite3.Connection, item: Item, number: int, replace: bool) -> tuple[Saved, int]:
    """Stores the item under the first name from "Name (number)" on that loses nothing."""
    while True:
        name = item.name if number == 1 else f"{item.name[:190]} ({number})"
        place = (item.kind, folded(name))
        there = db.execute(
            "SELECT spec, picture FROM item WHERE kind = ? AND key = ?", place
        ).fetchone()
        if there == (item.spec, item.picture):
            return Saved(name, "unchanged"), number
        if there is None or (replace and number == 1):
            row = (*place, name, item.spec, item.original, json.dumps(item.warnings), item.picture)
            db.execute(
                "INSERT INTO item (kind, key, name, spec, original, warnings, picture) "
                "VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (kind, key) DO UPDATE SET "
                "name = excluded.name, spec = excluded.spec, original = excluded.original, "
                "warnings = excluded.warnings, picture = excluded.picture, revision = revision + 1",
                row,
            )
            return Saved(
                name, "replaced" if there else "added" if number == 1 else "renamed"
            ), number
        number += 1
