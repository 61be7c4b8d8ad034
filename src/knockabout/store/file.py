"""A campaign's SQLite file: opening it, its transactions, and copying or replacing it whole."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from threading import RLock

from knockabout.errors import InputError
from knockabout.formats.database import connect, is_damage
from knockabout.store.checksum import take_checksum
from knockabout.store.damage import DamagedFileError
from knockabout.store.schema import IN_MEMORY, bring_up_to_date, check_structure, compact, pragma

_UNREADABLE = "it cannot be read as a campaign"


class StorageError(InputError):
    """The file cannot be read or written. Whatever was being done has been rolled back."""


class CampaignFile:
    """A damaged file is left as it is, and every transaction is refused until it is replaced."""

    def __init__(self, path: Path = IN_MEMORY) -> None:
        self.path = path
        self.damage = ""  # what is wrong with the file, if anything
        self.had_checksum = False
        self._lock = RLock()
        self._commits = 0
        self._database = connect(IN_MEMORY)  # to close, should the file never open
        self._open()

    def _open(self) -> None:
        self.close()
        self.damage = ""
        try:
            exists = self.path != IN_MEMORY and self.path.exists()
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._database = connect(self.path)
            if exists:
                check_structure(self._database, self.path)
                self.had_checksum = take_checksum(self._database)
            bring_up_to_date(self._database, self.path)
            with suppress(sqlite3.OperationalError):  # a full disk: it is tried again next time
                compact(self._database)
            self._database.execute("PRAGMA foreign_keys = ON")
        except DamagedFileError as error:
            self._give_up(str(error))
        except InputError:
            self.close()
            raise
        except (OSError, sqlite3.Error, UnicodeDecodeError) as error:
            if not is_damage(error):
                self.close()
                raise StorageError(f"{self.path} cannot be opened: {error}") from None
            self._give_up(_UNREADABLE)

    def _give_up(self, damage: str) -> None:
        self.damage = damage
        self.close()

    def close(self) -> None:
        self._database.close()

    @contextmanager
    def transaction(self, writing: bool = True) -> Iterator[None]:
        """All of it is saved, or none."""
        with self._lock:
            if self.damage:
                raise self._refusal()
            try:
                try:
                    self._database.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
                    yield
                    self._database.execute("COMMIT")
                    self._commits += writing
                finally:
                    self._database.rollback()
            except sqlite3.DatabaseError as error:
                if is_damage(error):
                    self._give_up("some of its pages cannot be read")
                    raise self._refusal() from None
                verb = "saved to" if writing else "read"
                message = f"{self.path} cannot be {verb}: {error}. Nothing has changed"
                raise StorageError(message) from None

    def _refusal(self) -> DamagedFileError:
        return DamagedFileError(f"{self.path} is damaged: {self.damage}")

    @property
    def version(self) -> tuple[int, int]:
        """It differs after any change, here or by another server. Read it in a transaction."""
        return self._commits, pragma(self._database, "data_version")

    @contextmanager
    def exclusively(self) -> Iterator[sqlite3.Connection]:
        """The database itself, outside any transaction."""
        with self._lock:
            yield self._database

    def copy_to(self, path: Path) -> None:
        """Page for page, damage and all. It is safe in mid-play, unlike copying the file."""
        with self._lock:
            if self.damage:
                shutil.copyfile(self.path, path)
                with path.open("rb+") as copy:
                    os.fsync(copy.fileno())
            else:
                _copy(self._database, path)

    def replace_with(self, source: sqlite3.Connection) -> None:
        """Wholly, or not at all."""
        with self._lock:
            if self.damage:  # SQLite may refuse to write into it
                new = Path(f"{self.path}.new")
                new.unlink(missing_ok=True)
                _copy(source, new)
                new.replace(self.path)
                self._open()
            else:
                source.backup(self._database)
            self._commits += 1


def _copy(database: sqlite3.Connection, path: Path) -> None:
    with closing(connect(path)) as copy:
        database.backup(copy)
