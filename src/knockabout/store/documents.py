"""What a campaign keeps beside its fights, as JSON by kind and key."""

import json
import sqlite3
from typing import Any


class Documents:
    """Use it only within one of the campaign's transactions."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def get(self, kind: str, key: str) -> Any:
        query = "SELECT document FROM documents WHERE kind = ? AND key = ?"
        row = self._database.execute(query, (kind, key)).fetchone()
        return json.loads(row[0]) if row else None

    def all(self, kind: str) -> dict[str, Any]:
        rows = self._database.execute("SELECT key, document FROM documents WHERE kind = ?", (kind,))
        return {key: json.loads(text) for key, text in rows}

    def save(self, kind: str, key: str, document: object) -> None:
        """None deletes it."""
        self._database.execute("DELETE FROM documents WHERE kind = ? AND key = ?", (kind, key))
        if document is not None:
            row = (kind, key, json.dumps(document))
            self._database.execute("INSERT INTO documents VALUES (?, ?, ?)", row)
