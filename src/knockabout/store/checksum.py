"""A backup's checksum, which covers every value in it. SQLite's own checks see none of those."""

import sqlite3
from hashlib import sha256

from knockabout.store.damage import DamagedFileError
from knockabout.store.schema import table_names


def add_checksum(database: sqlite3.Connection) -> None:
    database.execute("CREATE TABLE checksum AS SELECT ? AS sha256", (_checksum(database),))


def take_checksum(database: sqlite3.Connection) -> bool:
    """Whether it had one. That is checked and then dropped, since the file is about to change."""
    if "checksum" not in table_names(database):
        return False
    if database.execute("SELECT * FROM checksum").fetchall() != [(_checksum(database),)]:
        raise DamagedFileError("it is not as it was when it was saved")
    database.execute("DROP TABLE checksum")
    return True


def _checksum(database: sqlite3.Connection) -> str:
    tables = [name for name in table_names(database) if name != "checksum"]
    digest = sha256()
    database.text_factory = bytes  # damaged text may not be UTF-8
    try:
        for table in tables:
            digest.update(table.encode())
            for row in database.execute(f"SELECT * FROM {_quoted(table)} NOT INDEXED"):
                for value in row:
                    content = value if isinstance(value, bytes) else repr(value).encode()
                    digest.update(f"{type(value).__name__} {len(content)} ".encode())
                    digest.update(content)
    finally:
        database.text_factory = str
    return digest.hexdigest()


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
