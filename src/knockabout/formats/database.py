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
