"""Saving all that can be read of a campaign, and saying what could not be."""

import json
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from hashlib import sha256

from knockabout.errors import InputError
from knockabout.formats.database import is_damage
from knockabout.store.damage import DamagedError, reading
from knockabout.store.journal import SavedFight
from knockabout.store.migrations import MIGRATIONS
from knockabout.store.schema import migrate, pragma, table_names
from knockabout.table.messages import Preferences

# One damaged page can span many row ids, where rows have been deleted.
_MOST_IDS_SKIPPED = 200_000
# The ids of handled requests matter only to open pages, which a restore puts out of date.
_NOT_COPIED = ("requests",)


def copy_readable(source: sqlite3.Connection, target: sqlite3.Connection) -> list[str]:
    """Row by row into a new file, which it brings up to date. Returns what is missing."""
    migrate(target, MIGRATIONS[: pragma(source, "user_version")])
    findings = []
    target.execute("BEGIN")
    # The counters of ids go first, or copying their tables would start them afresh.
    for table in sorted(table_names(target), key=lambda name: name != "sqlite_sequence"):
        if table not in _NOT_COPIED and not _copy_table(source, target, table):
            findings.append(f"Part of its table of {table} cannot be read.")
    target.execute("COMMIT")
    migrate(target)
    return findings


def _copy_table(source: sqlite3.Connection, target: sqlite3.Connection, table: str) -> bool:
    """Whether it is whole. Each row is sought afresh, as a scan would end at the first bad page."""
    query = f"SELECT rowid, * FROM {table} WHERE rowid >= ? ORDER BY rowid LIMIT 1"
    is_whole, row_id, skipped = True, 0, 0
    while skipped < _MOST_IDS_SKIPPED:
        try:
            row = source.execute(query, (row_id,)).fetchone()
            if row is None:
                break
            row_id = max(row_id, row[0])
            target.execute(f"INSERT INTO {table} VALUES ({','.join('?' * len(row[1:]))})", row[1:])
            skipped = 0
        except sqlite3.Error as error:
            if not (is_damage(error) or isinstance(error, sqlite3.IntegrityError)):
                raise
            is_whole, skipped = False, skipped + 1
        row_id += 1
    return is_whole


def drop_damaged(database: sqlite3.Connection) -> list[str]:
    """Leaves only records that can be read, in a file of sound structure. Returns what went."""
    database.executescript("PRAGMA foreign_keys = OFF; BEGIN")
    findings = [*_check_pictures(database), *_check_documents(database), *_check_fights(database)]
    database.execute("DELETE FROM setups WHERE digest NOT IN (SELECT setup FROM steps)")
    database.execute("COMMIT")
    return findings


def _is_damaged(read: Callable[[], object]) -> bool:
    # Any other InputError, such as of a house rule that is not installed, leaves a record sound.
    with suppress(InputError):
        try:
            with reading("it"):
                read()
        except DamagedError:
            return True
    return False


def _column(database: sqlite3.Connection, query: str, *values: object) -> list[int]:
    return [value for (value,) in database.execute(query, values)]


def _check_pictures(database: sqlite3.Connection) -> Iterator[str]:
    query = "SELECT CAST(digest AS BLOB), CAST(content AS BLOB) FROM pictures WHERE rowid = ?"
    for row_id in _column(database, "SELECT rowid FROM pictures"):
        digest, content = database.execute(query, (row_id,)).fetchone()
        if sha256(content).hexdigest().encode() != digest:
            database.execute("DELETE FROM pictures WHERE rowid = ?", (row_id,))
            yield "A map's picture is damaged."


def _check_documents(database: sqlite3.Connection) -> Iterator[str]:
    query = "SELECT rowid, CAST(kind || ' ' || key AS BLOB), CAST(document AS BLOB) FROM documents"
    for row_id, name, text in database.execute(query).fetchall():
        if _is_damaged(partial(json.loads, text)):
            database.execute("DELETE FROM documents WHERE rowid = ?", (row_id,))
            yield f'The record "{name.decode(errors="replace")}" is damaged.'


def _check_fights(database: sqlite3.Connection) -> Iterator[str]:
    # Steps are enough to play on from, should their fight's own row be lost.
    database.execute(
        "INSERT INTO fights (id, name, origin, preferences) "
        "SELECT DISTINCT fight, 'Recovered fight ' || fight, '', '' FROM steps "
        "WHERE fight NOT IN (SELECT id FROM fights)"
    )
    for fight_id in _column(database, "SELECT id FROM fights"):
        fight = SavedFight(database, fight_id)
        name = fight.name
        for finding, times in Counter(_check_fight(database, fight)).items():
            yield f'"{name}": {finding}' + (f" ({times} of them)." if times > 1 else ".")


def _check_fight(database: sqlite3.Connection, fight: SavedFight) -> Iterator[str]:
    def put(change: str, *values: object) -> None:
        database.execute(f"UPDATE fights SET {change} WHERE id = ?", (*values, fight.id))

    [head] = _column(database, "SELECT head FROM fights WHERE id = ?", fight.id)
    stand_ins, lost = _drop_damaged_steps(database, fight)
    last = max(filter(None, stand_ins.values()), default=None)
    if last is None:
        database.execute("DELETE FROM fights WHERE id = ?", (fight.id,))
        yield "none of this fight can be read"
        return
    yield from ["a step is damaged"] * lost
    if head is None or stand_ins.get(head) != head:
        put("head = ?, pending = NULL", stand_ins.get(head) or last)
        yield "it goes back to its last step that can be read"
    if _is_damaged(fight.pending):
        fight.set_pending(None)
        yield "its open question is damaged"
    if _is_damaged(fight.preferences):
        fight.set_preferences(Preferences(show_players=False, hide_until_first_turn=True))
        yield "its preferences are damaged, so it is hidden from the players"
    if fight.picture and not _column(
        database, "SELECT 1 FROM pictures WHERE digest = ?", fight.picture
    ):
        put("picture = NULL")
        yield "its map has no picture"


def _drop_damaged_steps(
    database: sqlite3.Connection, fight: SavedFight
) -> tuple[dict[int, int | None], int]:
    """Each step's id with that of its nearest sound forebear, or its own. And how many are lost."""
    stand_ins: dict[int, int | None] = {}
    previous, lost = None, 0
    query = "SELECT id, parent FROM steps WHERE fight = ? ORDER BY id"
    for step_id, parent in database.execute(query, (fight.id,)).fetchall():
        if parent is not None and parent not in stand_ins:
            stand_ins[parent] = previous
            lost += 1
        sound_parent = stand_ins.get(parent)
        if _is_damaged(partial(fight.step, step_id)):
            database.execute("DELETE FROM steps WHERE id = ?", (step_id,))
            stand_ins[step_id] = sound_parent
            lost += 1
            continue
        if sound_parent != parent:
            database.execute("UPDATE steps SET parent = ? WHERE id = ?", (sound_parent, step_id))
        stand_ins[step_id] = previous = step_id
    return stand_ins, lost
