"""What a campaign keeps beside its fights, as JSON by kind and key. Each has a revision."""

import json
import sqlite3
from typing import Any

from knockabout.errors import InputError
from knockabout.store.damage import reading


class StaleError(InputError):
    """The request was made on a state that has since changed."""


def refuse_if_stale(what: str, revision: int, seen: int | None) -> None:
    """A request that names no revision is taken to mean the present one."""
    if seen not in (None, revision):
        raise StaleError(f"{what} has changed, perhaps in another tab. Look at it again first")


class Documents:
    """Use it only within one of the campaign's transactions."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def keys(self, kind: str) -> list[str]:
        query = "SELECT key FROM documents WHERE kind = ? ORDER BY key"
        return [key for (key,) in self._database.execute(query, (kind,))]

    def get(self, kind: str, key: str) -> Any:
        query = "SELECT document FROM documents WHERE kind = ? AND key = ?"
        with reading(f"{kind} {key}"):
            row = self._database.execute(query, (kind, key)).fetchone()
            return json.loads(row[0]) if row else None

    def revision(self, kind: str, key: str) -> int:
        query = "SELECT revision FROM documents WHERE kind = ? AND key = ?"
        row = self._database.execute(query, (kind, key)).fetchone()
        return int(row[0]) if row else 0

    def save(self, kind: str, key: str, document: object) -> None:
        """None deletes it. The revision rises only if it differs."""
        if document is None:
            self._database.execute("DELETE FROM documents WHERE kind = ? AND key = ?", (kind, key))
            return
        self._database.execute(
            "INSERT INTO documents (kind, key, document) VALUES (?, ?, ?) ON CONFLICT (kind, key) "
            "DO UPDATE SET document = excluded.document, revision = revision + 1 "
            "WHERE document != excluded.document",
            (kind, key, json.dumps(document)),
        )
