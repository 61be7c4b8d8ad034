"""A campaign: one SQLite file with its fights, its pictures and what has been prepared."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from threading import RLock
from typing import Any

from knockabout.encounters.loading import Encounter
from knockabout.errors import InputError
from knockabout.store.documents import Documents
from knockabout.store.journal import SavedFight
from knockabout.store.schema import IN_MEMORY, bring_up_to_date
from knockabout.table.table import opening_preferences, opening_step


class StorageError(InputError):
    """The file cannot be read or written. Whatever was being done has been rolled back."""


class NoSuchFightError(InputError):
    pass


class Campaign:
    """Everything but `exclusively` and `close` is called within a transaction."""

    def __init__(self, path: Path = IN_MEMORY) -> None:
        self.path = path
        self._lock = RLock()
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._database = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
        except (OSError, sqlite3.Error) as error:
            raise StorageError(f"{path} cannot be opened: {error}") from None
        self.documents = Documents(self._database)
        try:
            bring_up_to_date(self._database, path)
            # The default journal, unlike WAL, leaves the whole campaign in one file to copy.
            # With it, only EXTRA keeps a commit that a power cut follows closely.
            self._database.executescript("PRAGMA foreign_keys = ON; PRAGMA synchronous = EXTRA")
        except (sqlite3.Error, InputError) as error:
            self.close()
            if isinstance(error, InputError):
                raise
            raise StorageError(f"{path} cannot be opened as a campaign: {error}") from None

    def close(self) -> None:
        self._database.close()

    @contextmanager
    def transaction(self, writing: bool = True) -> Iterator[None]:
        """All of it is saved, or none."""
        with self._lock:
            try:
                self._database.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
                yield
                self._database.execute("COMMIT")
            except sqlite3.DatabaseError as error:
                verb = "saved to" if writing else "read"
                message = f"{self.path} cannot be {verb}: {error}. Nothing has changed"
                raise StorageError(message) from None
            finally:
                if self._database.in_transaction:
                    self._database.execute("ROLLBACK")

    @contextmanager
    def exclusively(self) -> Iterator[sqlite3.Connection]:
        """The database itself, outside any transaction, for copying it whole."""
        with self._lock:
            yield self._database

    def start_fight(
        self,
        encounter: Encounter,
        mapless: bool = False,
        picture: str | None = None,
        simulated: bool = False,
    ) -> SavedFight:
        """Adds a fight and puts it on the table. No other fight changes."""
        added = self._database.execute(
            "INSERT INTO fights (name, origin, picture, preferences) VALUES (?, ?, ?, '{}')",
            (encounter.spec.name, _origin(encounter, mapless), picture),
        )
        fight = self.fight(added.lastrowid or 0)
        hiding = bool(self.documents.get("table", "hide until first turn"))
        fight.set_preferences(opening_preferences(encounter, hiding))
        fight.append(opening_step(encounter, mapless, simulated))
        self.put_on_table(fight)
        return fight

    def fight(self, fight_id: int) -> SavedFight:
        known = 0 < fight_id < 2**63 and self._one("SELECT id FROM fights WHERE id = ?", fight_id)
        if not known:
            raise NoSuchFightError(f"this campaign has no fight {fight_id}")
        return SavedFight(self._database, fight_id)

    def fights(self) -> list[dict[str, Any]]:
        """A summary of each, the last played first."""
        rows = self._database.execute(
            "SELECT fights.id, name, played_at, pending IS NOT NULL, "
            "json_extract(step, '$.moment.state.round'), json_extract(step, '$.moment.state.over') "
            "FROM fights JOIN steps ON steps.id = head ORDER BY played_at DESC, fights.id DESC"
        )
        keys = ("id", "name", "played_at", "has_question", "round", "over")
        return [dict(zip(keys, row, strict=True)) for row in rows]

    def unfinished(self, encounter: Encounter, mapless: bool = False) -> SavedFight | None:
        """The newest fight that began as this very encounter, unless it is over."""
        newest = self._one(
            "SELECT max(id) FROM fights WHERE origin = ?", _origin(encounter, mapless)
        )
        fight = self.fight(newest) if newest else None
        return fight if fight and not fight.head().moment.state["over"] else None

    def delete_fight(self, fight: SavedFight) -> None:
        self._database.execute("DELETE FROM fights WHERE id = ?", (fight.id,))
        self._database.execute("DELETE FROM setups WHERE digest NOT IN (SELECT setup FROM steps)")

    def on_table(self) -> SavedFight | None:
        """The fight that the GM last opened, which is the one that the players see."""
        fight_id = self._one(
            "SELECT id FROM fights WHERE id = ?", self.documents.get("table", "fight")
        )
        return self.fight(fight_id) if fight_id else None

    def put_on_table(self, fight: SavedFight) -> None:
        self.documents.save("table", "fight", fight.id)

    def save_picture(self, media_type: str, content: bytes) -> str:
        digest = sha256(content).hexdigest()
        row = (digest, media_type, content)
        self._database.execute("INSERT OR IGNORE INTO pictures VALUES (?, ?, ?)", row)
        return digest

    def picture(self, digest: str) -> tuple[str, bytes] | None:
        """Its media type and its content."""
        query = "SELECT media_type, content FROM pictures WHERE digest = ?"
        found: tuple[str, bytes] | None = self._database.execute(query, (digest,)).fetchone()
        return found

    def delete_pictures(self, apart_from: list[str]) -> None:
        """Those of fights are kept too."""
        self._database.execute(
            "DELETE FROM pictures WHERE digest NOT IN (SELECT value FROM json_each(?)) "
            "AND digest NOT IN (SELECT picture FROM fights WHERE picture IS NOT NULL)",
            (json.dumps(apart_from),),
        )

    def _one(self, query: str, *values: object) -> Any:
        row = self._database.execute(query, values).fetchone()
        return row[0] if row else None


def _origin(encounter: Encounter, mapless: bool) -> str:
    return sha256(json.dumps([encounter.spec.to_data(), mapless]).encode()).hexdigest()
