"""Checking a campaign file's structure, and bringing an older file up to date."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from knockabout.errors import InputError
from knockabout.formats.database import connect
from knockabout.store.damage import DamagedFileError
from knockabout.store.migrations import MIGRATIONS, Migration

APPLICATION_ID = 0x4B4E4F4B  # "KNOK"
IN_MEMORY = Path(":memory:")  # SQLite's name for a database with no file


def pragma(database: sqlite3.Connection, name: str) -> Any:
    return database.execute(f"PRAGMA {name}").fetchone()[0]


def table_names(database: sqlite3.Connection) -> list[str]:
    query = "SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY name"
    return [name for (name,) in database.execute(query)]


def definitions(database: sqlite3.Connection) -> set[tuple[str, ...]]:
    return set(database.execute("SELECT type, name, tbl_name, sql FROM sqlite_master"))


def our_definitions(version: int = len(MIGRATIONS)) -> set[tuple[str, ...]]:
    with closing(connect(IN_MEMORY)) as model:
        migrate(model, MIGRATIONS[:version])
        return definitions(model)


def check_structure(database: sqlite3.Connection, path: Path) -> None:
    """Writes nothing. It does not look inside the records."""
    database.execute("BEGIN")  # so that another server cannot change the file's size meanwhile
    try:
        pages, version = pragma(database, "page_count"), pragma(database, "user_version")
        size = path.stat().st_size
        if not size:
            raise DamagedFileError("it is empty")
        # SQLite itself reads the missing end of a page as zeros, and says nothing.
        if size < max(pages, 1) * pragma(database, "page_size"):
            raise DamagedFileError("its end is missing")
        if pragma(database, "application_id") != APPLICATION_ID:
            raise InputError(f"{path} is not a Knockabout campaign")
        if version > len(MIGRATIONS):
            raise InputError(f"{path} was saved by a newer Knockabout. Upgrade to open it")
        if version < 1 or not our_definitions(version) <= definitions(database):
            raise DamagedFileError("its tables are not a campaign's")
        if pragma(database, "integrity_check(1)") != "ok":
            raise DamagedFileError("some of its pages cannot be read")
    finally:
        database.rollback()


def bring_up_to_date(
    database: sqlite3.Connection, path: Path, migrations: list[Migration] = MIGRATIONS
) -> None:
    version = pragma(database, "user_version")
    if 0 < version < len(migrations):
        with closing(connect(Path(f"{path}.version-{version}.backup"))) as backup:
            database.backup(backup)
    migrate(database, migrations)


def migrate(database: sqlite3.Connection, migrations: list[Migration] = MIGRATIONS) -> None:
    """In one transaction. It also gives a new file its tables."""
    version = pragma(database, "user_version")
    if version == len(migrations):
        return
    if not version:
        database.execute("PRAGMA auto_vacuum = FULL")  # what is deleted gives its space back
    with database:
        database.execute("BEGIN IMMEDIATE")
        for migration in migrations[version:]:
            if callable(migration):
                migration(database)
            else:
                for statement in migration.split(";"):
                    database.execute(statement)
        database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        database.execute(f"PRAGMA user_version = {len(migrations)}")


def compact(database: sqlite3.Connection) -> None:
    """A file that was made without `auto_vacuum` gains it only by being rewritten, once."""
    if not pragma(database, "auto_vacuum"):
        database.executescript("PRAGMA auto_vacuum = FULL; VACUUM")
