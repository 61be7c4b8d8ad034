"""One fight's steps, in a campaign file."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from typing import Any

from pydantic import TypeAdapter
from typing_extensions import TypedDict

from knockabout.store.damage import DamagedError, reading
from knockabout.table.messages import Preferences
from knockabout.table.records import Line, Pending, SavedStep
from knockabout.table.saving import load_table

_LINES = TypeAdapter(list[Line])
_GAP = Line(text="This part of the story is damaged.", kind="detail")


class FightSummary(TypedDict):
    id: int
    revision: int
    name: str
    played_at: str
    damaged: bool
    has_question: bool
    round: int | None
    over: bool | None


class SavedFight:
    """A `table.records.Journal`. Use it only within one of the campaign's transactions."""

    def __init__(self, database: sqlite3.Connection, fight_id: int) -> None:
        self._database = database
        self.id = fight_id

    def _get(self, column: str) -> Any:
        query = f"SELECT {column} FROM fights WHERE id = ?"
        return self._database.execute(query, (self.id,)).fetchone()[0]

    def _set(self, column: str, value: object) -> None:
        self._database.execute(f"UPDATE fights SET {column} = ? WHERE id = ?", (value, self.id))

    def _text(self, column: str) -> str:
        """As much of it as can be read."""
        content: bytes = self._get(f"CAST({column} AS BLOB)")
        return content.decode(errors="replace")

    @property
    def name(self) -> str:
        return self._text("name")

    def summary(self) -> FightSummary:
        """It loads no board, which would make a long list slow."""
        summary: FightSummary = {
            "id": self.id,
            "revision": self.revision,
            "name": self.name,
            "played_at": self._text("played_at"),
            "damaged": True,
            "has_question": False,
            "round": None,
            "over": None,
        }
        with suppress(DamagedError), reading("this fight"):
            state = _parsed_step(*self._row(self._get("head"))).saved.state
            pending = _parsed_pending(self._get("pending"))
            self.preferences()
            summary["round"], summary["over"] = state["round"], state["over"]
            summary["damaged"], summary["has_question"] = False, pending is not None
        return summary

    @property
    def revision(self) -> int:
        return int(self._get("revision"))

    @property
    def picture(self) -> str | None:
        """The digest of the picture under its grid."""
        digest: str | None = self._get("picture")
        return digest

    def raise_revision(self) -> None:
        self._set("revision", self.revision + 1)

    def mark_played(self) -> None:
        self._database.execute(
            "UPDATE fights SET revision = revision + 1, played_at = CURRENT_TIMESTAMP WHERE id = ?",
            (self.id,),
        )

    def lineage(self) -> Iterator[list[Line]]:
        """A damaged step leaves a gap in the story, and the fight plays on."""
        query = "SELECT parent, CAST(narration AS BLOB) FROM steps WHERE id = ? AND fight = ?"
        step_id = self._get("head")
        while step_id is not None:
            parent = None
            try:
                with reading("this step"):
                    parent, narration = self._database.execute(query, (step_id, self.id)).fetchone()
                    lines = list(_parsed_lines(narration))
            except DamagedError:
                lines = [_GAP]
            yield lines
            step_id = parent if isinstance(parent, int) and parent < step_id else None

    def head(self) -> SavedStep:
        return self.step(self._get("head"))

    def step(self, step_id: int) -> SavedStep:
        with reading("this step of the fight"):
            row = self._row(step_id)
            _check_step(*row)
            return _parsed_step(*row)

    def _row(self, step_id: int) -> tuple[str, str, str]:
        text, narration, digest, setup = self._database.execute(
            "SELECT step, narration, digest, setups.setup "
            "FROM steps JOIN setups ON steps.setup = digest WHERE id = ? AND fight = ?",
            (step_id, self.id),
        ).fetchone()
        if _digest(setup) != digest:
            raise ValueError("the setup does not match its digest")
        return text, narration, setup

    def append(self, step: SavedStep) -> None:
        moment = step.saved
        digest = _digest(moment.setup)
        self._database.execute(
            "INSERT INTO setups VALUES (?, ?) ON CONFLICT DO UPDATE "
            "SET setup = excluded.setup WHERE setup != excluded.setup",  # if damaged
            (digest, moment.setup),
        )
        text = step.model_dump_json(exclude={"saved": {"setup", "lines"}}, exclude_defaults=True)
        added = self._database.execute(
            "INSERT INTO steps (fight, parent, setup, narration, step) VALUES (?, ?, ?, ?, ?)",
            (self.id, self._get("head"), digest, _LINES.dump_json(moment.lines).decode(), text),
        )
        self._set("head", added.lastrowid)

    def _parent(self) -> int | None:
        parent: int | None = self._get("(SELECT parent FROM steps WHERE steps.id = head)")
        return parent

    def _newest_child(self) -> int | None:
        child: int | None = self._get("(SELECT max(steps.id) FROM steps WHERE parent = head)")
        return child

    def can_undo(self) -> bool:
        return self._parent() is not None

    def can_redo(self) -> bool:
        return self._newest_child() is not None

    def undo(self) -> None:
        self._set("head", self._parent())

    def redo(self) -> None:
        self._set("head", self._newest_child())

    def pending(self) -> Pending | None:
        with reading("this fight's open question"):
            text = self._get("pending")
            _check_pending(text)
            return _parsed_pending(text)

    def set_pending(self, pending: Pending | None) -> None:
        self._set("pending", pending and pending.model_dump_json())

    def preferences(self) -> Preferences:
        with reading("this fight"):
            return Preferences.model_validate_json(self._get("preferences"))

    def set_preferences(self, preferences: Preferences) -> None:
        self._set("preferences", preferences.model_dump_json())


@lru_cache(maxsize=256)
def _parsed_lines(narration: bytes) -> list[Line]:
    """Each view tells the last few dozen steps again."""
    return _LINES.validate_json(narration)


def _parsed_step(text: str, narration: str, setup: str) -> SavedStep:
    step = json.loads(text)
    step["moment"] |= {"setup": setup, "lines": json.loads(narration)}
    return SavedStep.model_validate(step)


@lru_cache(maxsize=8)
def _check_step(text: str, narration: str, setup: str) -> None:
    """Only loading knows what a state must hold. One request reads the same step many times."""
    load_table(_parsed_step(text, narration, setup).saved)


def _parsed_pending(text: str | None) -> Pending | None:
    return Pending.model_validate_json(text) if text else None


@lru_cache(maxsize=8)
def _check_pending(text: str | None) -> None:
    pending = _parsed_pending(text)
    if pending and pending.draft:
        load_table(pending.draft)


@lru_cache(maxsize=8)
def _digest(setup: str) -> str:
    return sha256(setup.encode()).hexdigest()
