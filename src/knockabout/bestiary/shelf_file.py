"""Opens a shelf's SQLite file, and brings an older one up to date."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from knockabout.errors import InputError
from knockabout.formats.database import connect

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
]


class LibraryError(InputError):
    """The file cannot be read or written. Nothing in it has changed."""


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
        with closing(connect(path, timeout_seconds=30)) as db:
            if _version(db, path) < len(MIGRATIONS):
                _bring_up_to_date(db, path)
            yield db
    except (sqlite3.Error, OSError) as error:
        raise LibraryError(f"{path}: cannot use the library: {error}") from None


def _bring_up_to_date(db: sqlite3.Connection, path: Path) -> None:
    db.execute("PRAGMA auto_vacuum = FULL")  # a deleted map gives its space back
    with db:
        db.execute("BEGIN IMMEDIATE")
        # Read again under the lock, since another process may have got here first.
        for migration in MIGRATIONS[_version(db, path) :]:
            for statement in migration.split(";"):
                db.execute(statement)
        db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def _version(db: sqlite3.Connection, path: Path) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if version > len(MIGRATIONS):
        raise LibraryError(f"{path}: was written by a newer Knockabout. Upgrade to use it")
    return version
