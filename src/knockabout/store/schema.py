"""Bringing an older campaign file up to date."""

import sqlite3
from contextlib import closing
from pathlib import Path

from knockabout.errors import InputError
from knockabout.store.migrations import MIGRATIONS

APPLICATION_ID = 0x4B4E4F4B  # "KNOK"
IN_MEMORY = Path(":memory:")  # SQLite's name for a database with no file


def bring_up_to_date(
    database: sqlite3.Connection, path: Path, migrations: list[str] = MIGRATIONS
) -> None:
    """A file that is not ours, or is from a newer release, is refused before any write."""
    version = database.execute("PRAGMA user_version").fetchone()[0]
    application = database.execute("PRAGMA application_id").fetchone()[0]
    # By its size, since SQLite takes a file of one byte to be an empty database.
    is_empty = path == IN_MEMORY or path.stat().st_size == 0
    if application != APPLICATION_ID and not is_empty:
        raise InputError(f"{path} is not a Knockabout campaign")
    if version > len(migrations):
        raise InputError(f"{path} was saved by a newer Knockabout. Upgrade to open it")
    if version == len(migrations):
        return
    if not is_empty:
        with closing(sqlite3.connect(f"{path}.version-{version}.backup")) as backup:
            database.backup(backup)
    database.executescript(
        f"BEGIN IMMEDIATE; {';'.join(migrations[version:])};"
        f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {len(migrations)}; COMMIT"
    )
