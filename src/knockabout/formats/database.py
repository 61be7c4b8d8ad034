"""The one way to open a SQLite file, for campaigns and the library alike."""

import sqlite3
from pathlib import Path


def connect(path: Path, timeout_seconds: float = 5) -> sqlite3.Connection:
    """A connection whose commits outlast a power cut. The caller begins each transaction."""
    database = sqlite3.connect(
        path, timeout=timeout_seconds, isolation_level=None, check_same_thread=False
    )
    try:
        # The default journal, unlike WAL, leaves everything in one file to copy. With it, only
        # EXTRA keeps the last commit. On macOS a plain fsync stops at the drive's cache.
        database.executescript("PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON")
    except sqlite3.Error:
        database.close()
        raise
    return database


def is_damage(error: Exception) -> bool:
    """Of an error from SQLite. A full disk is not damage, nor is a file that is locked."""
    code = getattr(error, "sqlite_errorcode", None)
    if code is None:  # Python's own complaint, which for a read is of text that is not UTF-8
        return isinstance(error, sqlite3.OperationalError | UnicodeDecodeError)
    return code & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
