"""The campaign file's tables, version by version."""

import json
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from knockabout.encounters.stat_blocks import stat_block
from knockabout.errors import InputError
from knockabout.formats.base import validated
from knockabout.formats.creature import CreatureSpec
from knockabout.store.damage import reading
from knockabout.store.to_version_3 import to_version_3

Migration = str | Callable[[sqlite3.Connection], None]
Data = dict[str, Any]


def _to_version_2(database: sqlite3.Connection) -> None:
    """Documents gain revisions, and each PC a record. A damaged one is left as it is."""
    database.execute("ALTER TABLE documents ADD revision INTEGER NOT NULL DEFAULT 1")
    fought_in: set[str] = set()
    _rewrite_members(database, lambda member: fought_in.update(member["fights"]))
    _rewrite_members(database, lambda member: _with_a_record(database, member, fought_in))


def _to_version_3(database: sqlite3.Connection) -> None:
    to_version_3(database)
    _rewrite_members(database, _with_drops_marked)


def _rewrite_members(database: sqlite3.Connection, change: Callable[[Data], Data | None]) -> None:
    rows = database.execute("SELECT rowid FROM documents WHERE kind = 'party'").fetchall()
    for (row,) in rows:
        with suppress(InputError), reading("a PC"):
            query = "SELECT document FROM documents WHERE rowid = ?"
            if member := change(json.loads(database.execute(query, (row,)).fetchone()[0])):
                update = "UPDATE documents SET document = ? WHERE rowid = ?"
                database.execute(update, (json.dumps(member), row))


def _with_drops_marked(member: Data) -> Data:
    """Until version 3, only its damage said that a PC was at 0 HP."""
    for entry in member["record"]["entries"]:
        for wounds in filter(None, map(entry.get, ("wounds", "began", "now", "saved"))):
            wounds["down"] = wounds["damage"] >= member["hp"]
    return member


def _with_a_record(database: sqlite3.Connection, member: Data, fought_in: set[str]) -> Data:
    """Version 1 took a PC's wounds from the last played fight in which they had changed unseen."""
    wounds, last_seen, fights = member.pop("wounds"), member.pop("fights"), []
    played = "SELECT id, name, revision FROM fights ORDER BY played_at, id"
    for fight_id, name, revision in database.execute(played).fetchall():
        if seen := last_seen.get(str(fight_id)):
            with suppress(InputError), reading("a fight"):
                fight = _in_fight(database, fight_id, member["id"]) | {"name": name}
                if revision != seen["revision"] and fight["now"] != seen["wounds"]:
                    wounds = fight["now"]
                fights.append(fight)
    entries = [*fights, {"kind": "hand", "wounds": wounds}]
    last = fights[-1] if fights else None
    if last and last["now"] == wounds and (last["began"] != wounds or not last["over"]):
        # Nothing has happened since that fight, so it plays on, and can still be put back.
        entries[-2:] = [{"kind": "hand", "wounds": last["began"]}, last]
        missed = sorted(int(one) for one in fought_in - last_seen.keys())
        for fight_id in (one for one in missed if one > last["fight"]):
            with suppress(InputError), reading("a fight"):
                entries.append(_absent_from(database, fight_id, last))
    return member | {"record": {"entries": entries}}


def _absent_from(database: sqlite3.Connection, fight_id: int, last: Data) -> Data:
    """For a fight that the party began without this PC, after the PC's `last` one."""
    query = "SELECT name, step FROM fights JOIN steps ON steps.id = head WHERE fights.id = ?"
    name, step = database.execute(query, (fight_id,)).fetchone()
    state = json.loads(step)["moment"]["state"]
    return last | {
        "fight": fight_id,
        "name": name,
        "began": last["now"],
        "fought": state["round"] > 0,
        "over": state["over"],
        "absent": True,
        "alongside": [] if last["over"] else [last["fight"]],
    }


def _in_fight(database: sqlite3.Connection, fight_id: int, pc_id: str) -> Data:
    first, head = database.execute(
        "SELECT (SELECT min(id) FROM steps WHERE fight = fights.id), head FROM fights WHERE id = ?",
        (fight_id,),
    ).fetchone()
    (began, _), (now, state) = _at_step(database, first, pc_id), _at_step(database, head, pc_id)
    progress = {"fought": state["round"] > 0, "over": state["over"]}
    return {"kind": "fight", "fight": fight_id, "began": began, "now": now, "saved": now} | progress


def _at_step(database: sqlite3.Connection, step_id: int, pc_id: str) -> tuple[Data, Data]:
    """The PC's wounds, and the fight's state."""
    query = "SELECT step, setups.setup FROM steps JOIN setups ON steps.setup = digest WHERE id = ?"
    step, setup = map(json.loads, database.execute(query, (step_id,)).fetchone())
    state = step["moment"]["state"]
    position = [one["id"] for one in setup["cast"]].index(pc_id)
    spec = validated(CreatureSpec, setup["stat_blocks"][setup["cast"][position]["stats"]])
    stats, pc = stat_block(spec, setup["edition"]), state["creatures"][position]
    wounds = {
        "damage": stats.hp - pc["hp"],
        "temp_hp": pc["temp_hp"],
        "exhaustion": min(pc["exhaustion"], 5),
        "spent": {pool: used for pool in stats.pools if (used := pc["counters"].get(pool))},
        "dead": pc["life"] == "dead",
    }
    return wounds, state


# Each entry takes a file from the version that is its index to the next. Never edit a released one.
MIGRATIONS: list[Migration] = [
    """
    CREATE TABLE fights (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL,
        origin TEXT NOT NULL,  -- a digest of the encounter that it began as
        picture TEXT REFERENCES pictures,
        head INTEGER,
        pending TEXT,
        preferences TEXT NOT NULL,
        revision INTEGER NOT NULL DEFAULT 0,
        played_at TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP
    );
    CREATE TABLE setups (digest TEXT PRIMARY KEY, setup TEXT NOT NULL);
    CREATE TABLE steps (
        id INTEGER PRIMARY KEY,
        fight INTEGER NOT NULL REFERENCES fights ON DELETE CASCADE,
        parent INTEGER,
        setup TEXT NOT NULL REFERENCES setups,
        narration TEXT NOT NULL,
        step TEXT NOT NULL
    );
    CREATE INDEX steps_by_parent ON steps (parent);
    CREATE INDEX steps_by_fight ON steps (fight);
    CREATE TABLE requests (
        fight INTEGER NOT NULL REFERENCES fights ON DELETE CASCADE,
        id TEXT NOT NULL,
        PRIMARY KEY (fight, id)
    ) WITHOUT ROWID;
    CREATE TABLE pictures (
        digest TEXT PRIMARY KEY,
        media_type TEXT NOT NULL,
        content BLOB NOT NULL
    );
    CREATE TABLE documents (
        kind TEXT NOT NULL,
        key TEXT NOT NULL,
        document TEXT NOT NULL,
        PRIMARY KEY (kind, key)
    );
    """,
    _to_version_2,
    _to_version_3,
]
