"""What the latest changes to a campaign were answered with, so that none is made twice."""

import json
import sqlite3

from knockabout.store.damage import reading

RECEIPTS_KEPT = 1000


class Receipts:
    """By a request's id. Use it only within one of the campaign's transactions."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def __contains__(self, request_id: str) -> bool:
        query = "SELECT 1 FROM requests WHERE id = ?"
        return self._database.execute(query, (request_id,)).fetchone() is not None

    def __getitem__(self, request_id: str) -> object:
        query = "SELECT reply FROM requests WHERE id = ?"
        with reading("the answer to that request"):
            return json.loads(self._database.execute(query, (request_id,)).fetchone()[0])

    def __setitem__(self, request_id: str, reply: object) -> None:
        row = (request_id, json.dumps(reply))
        newest = self._database.execute("INSERT INTO requests VALUES (?, ?)", row).lastrowid or 0
        self._database.execute("DELETE FROM requests WHERE rowid <= ?", (newest - RECEIPTS_KEPT,))
