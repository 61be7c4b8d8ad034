"""Opens the library's SQLite file or the inbox's, and brings an older one up to date."""

import shutil
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from knockabout.errors import InputError
from knockabout.formats.database import connect, is_damage

SOUND = "json_valid(spec) AND json_valid(warnings)"  # of a row
_MOST_ROWS_TRIED = 20_000  # in a file that cannot say how many it has

# Each entry takes a file from the version that is its index to the next. Never edit a released one.
# The picture comes last, so that SQLite reads the other columns without paging through it.
MIGRATIONS = [
    """
    CREATE TABLE item (
        kind TEXT NOT NULL,
        key TEXT NOT NULL,
        name TEXT NOT NULL,
        spec TEXT NOT NULL,
        original TEXT NOT NULL,
        warnings TEXT NOT NULL,
        picture BLOB NOT NULL,
        PRIMARY KEY (kind, key)
    )
    """,
    """
    ALTER TABLE item RENAME TO old_item;
    CREATE TABLE item (
        id TEXT NOT NULL UNIQUE DEFAULT (lower(hex(randomblob(16)))),
        revision INTEGER NOT NULL DEFAULT 1,
        kind TEXT NOT NULL,
        key TEXT NOT NULL,
        name TEXT NOT NULL,
        spec TEXT NOT NULL,
        original TEXT NOT NULL,
        warnings TEXT NOT NULL,
        picture BLOB NOT NULL,
        PRIMARY KEY (kind, key)
    );
    INSERT INTO item (kind, key, name, spec, original, warnings, picture) SELECT * FROM old_item;
    DROP TABLE old_item
    """,
    # The table is the same. It may now hold the kind "own", and a creature may have keys that an
    # older release would take for damage.
    "",
]


class LibraryError(InputError):
    """The file cannot be read or written. Nothing in it has changed."""


class DamagedLibraryError(LibraryError):
    def __init__(self, what: object) -> None:
        super().__init__(f"{what} is damaged, and needs a repair on the library page")


def rows(path: Path, query: str, values: Sequence[object]) -> list[Any]:
    """None if there is no file yet, and none is made."""
    if not path.exists():
        return []
    with _opened(path) as db:
        return db.execute(query, values).fetchall()


@contextmanager
def writing(path: Path) -> Iterator[sqlite3.Connection]:
    """One transaction."""
    with _opened(path) as db, db:
        db.execute("BEGIN IMMEDIATE")
        yield db


@contextmanager
def _opened(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        # A file has no bytes while it is being made, so its maker leaves a sign until it has.
        sign = Path(f"{path}.unfinished")
        if is_new := not path.exists():
            sign.touch()
        elif not sign.exists() and not path.stat().st_size:
            raise DamagedLibraryError(path)
        with closing(connect(path, timeout_seconds=30)) as db:
            if _version(db, path) < len(MIGRATIONS) or is_new:
                _bring_up_to_date(db, path)
                sign.unlink(missing_ok=True)
            yield db
    except (sqlite3.Error, OSError, UnicodeDecodeError) as error:
        if not isinstance(error, OSError) and is_damage(error):
            raise DamagedLibraryError(path) from None
        raise LibraryError(f"{path}: cannot use the library: {error}") from None


def _bring_up_to_date(db: sqlite3.Connection, path: Path) -> None:
    db.execute("PRAGMA auto_vacuum = FULL")  # a deleted map gives its space back
    with db:
        db.execute("BEGIN IMMEDIATE")
        # Read again under the lock, since another process may have got here first.
        version = _version(db, path)
        if 0 < version < len(MIGRATIONS):
            _copy(path, Path(f"{path}.version-{version}.backup"))
        for migration in MIGRATIONS[version:]:
            for statement in migration.split(";"):
                db.execute(statement)
        db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def _copy(path: Path, to: Path) -> None:
    """By a connection of its own, since one that is writing cannot be copied from."""
    with closing(connect(path)) as source, closing(connect(to)) as copy:
        source.backup(copy)


def repair(path: Path) -> Path:
    """Replaces the file with one of all that can be read. Returns where the damaged one is kept."""
    kept = Path(f"{path}.damaged-{datetime.now():%Y-%m-%d-%H%M%S-%f}")
    new = Path(f"{path}.new")
    try:
        new.unlink(missing_ok=True)
        with writing(new) as db:
            for row in _readable_rows(path):
                places = ", ".join("?" * len(row))
                db.execute(
                    f"INSERT OR IGNORE INTO item ({', '.join(row.keys())}) VALUES ({places})", row
                )
        shutil.copyfile(path, kept)
        new.replace(path)
    except OSError as error:
        raise LibraryError(f"{path}: cannot repair the library: {error}") from None
    return kept


def _readable_rows(path: Path) -> Iterator[sqlite3.Row]:
    """One at a time, so that a damaged page loses only the rows that are on it."""
    with suppress(sqlite3.DatabaseError, UnicodeDecodeError), closing(sqlite3.connect(path)) as db:
        db.row_factory = sqlite3.Row
        # Before any other statement, or a file that lacks its end is not read at all.
        db.execute("PRAGMA writable_schema = ON")
        last = _MOST_ROWS_TRIED
        with suppress(sqlite3.DatabaseError):
            last = db.execute("SELECT max(rowid) FROM item").fetchone()[0] or 0
        for number in range(1, last + 1):
            with suppress(sqlite3.DatabaseError):
                yield from db.execute(f"SELECT * FROM item WHERE rowid = ? AND {SOUND}", (number,))


def _version(db: sqlite3.Connection, path: Path) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if version > len(MIGRATIONS):
        raise LibraryError(f"{path}: was written by a newer Knockabout. Upgrade to use it")
    return version
