"""Format 3: statuses and zones are data, and nothing stored is matched by its wording."""

import json
import re
import sqlite3
from ast import literal_eval
from contextlib import suppress
from functools import lru_cache
from typing import Any

from knockabout.encounters.codec import Data
from knockabout.encounters.stat_blocks import stat_block
from knockabout.engine.actions.steps.zone import ZoneStep
from knockabout.formats.base import FileModel, validated
from knockabout.formats.creature import CreatureSpec

_CONDITIONS = {
    *("blinded", "charmed", "deafened", "frightened", "grappled", "incapacitated", "invisible"),
    *("paralyzed", "petrified", "poisoned", "prone", "restrained", "stunned", "unconscious"),
    *("anchored", "clinging"),
}
# Only these rules' own effects held positions. A user's effect may have had the same name.
_AT_A_LEDGE = ("precarious", "dangling", "held")
_DAMAGE = (ValueError, LookupError, TypeError, SyntaxError)
_ROUND = re.compile(r"Round ([0-9]+)\.")


def to_version_3(database: sqlite3.Connection) -> None:
    """A record that is damaged stays as it is, to be reported when it is opened."""

    # Any change may be sent twice, not only a fight's.
    database.execute("DROP TABLE requests")
    database.execute("CREATE TABLE requests (id TEXT PRIMARY KEY, reply TEXT NOT NULL)")

    @lru_cache(maxsize=8)
    def setup(digest: str) -> Any:
        return _one(database, "SELECT setup FROM setups WHERE digest = ?", digest)

    for step_id, digest in database.execute("SELECT id, setup FROM steps").fetchall():
        with suppress(*_DAMAGE):
            step = _one(database, "SELECT step FROM steps WHERE id = ?", step_id)
            lines = _one(database, "SELECT narration FROM steps WHERE id = ?", step_id)
            _upgrade(step["moment"]["state"], setup(digest))
            _drop_wording(step.get("answers", {}))
            _number_rounds([*lines, *step["moment"].get("lines", [])])
            row = (json.dumps(step), json.dumps(lines), step_id)
            database.execute("UPDATE steps SET step = ?, narration = ? WHERE id = ?", row)
    query = "SELECT id, pending FROM fights WHERE pending IS NOT NULL"
    for fight_id, text in database.execute(query).fetchall():
        with suppress(*_DAMAGE):
            pending = json.loads(text)
            _upgrade(pending["draft"]["state"], json.loads(pending["draft"]["setup"]))
            _drop_wording(pending.get("answers", {}))
            _number_rounds(pending["draft"].get("lines", []))
            update = "UPDATE fights SET pending = ? WHERE id = ?"
            database.execute(update, (json.dumps(pending), fight_id))


def _one(database: sqlite3.Connection, query: str, key: object) -> Any:
    return json.loads(database.execute(query, (key,)).fetchone()[0])


def _drop_wording(answers: dict[str, Data]) -> None:
    for answer in answers.values():
        kind, _text, *dice_and_options = literal_eval(answer["fingerprint"])
        answer["fingerprint"] = repr((kind, *dice_and_options))


def _number_rounds(lines: list[Data]) -> None:
    for line in lines:
        if line["kind"] == "story" and (match := _ROUND.fullmatch(line["text"])):
            line["starts_round"] = int(match[1])


def _upgrade(state: Data, setup: Data) -> None:
    for creature in state["creatures"]:
        creature["effects"] = [one for effect in creature["effects"] for one in _statuses(effect)]
        if any(one["status"] == "raging" for one in creature["effects"]):
            creature["counters"]["fighting"] = 1  # so that it lasts until the next turn ends
    state["zones"] = [_zone(zone, setup) for zone in state["zones"]]


def _statuses(effect: Data) -> list[Data]:
    name, names = effect["name"], effect["conditions"]
    keys = [one for one in names if one not in _CONDITIONS]
    if name in _AT_A_LEDGE and len(effect["data"]) >= 3:
        keys = [f"precipice.{name}"]
    elif name == "knocked out":
        keys = [name]
    conditions = [one for one in names if one in _CONDITIONS]
    first = effect | {"status": keys[0] if keys else "", "conditions": conditions}
    return [first, *(effect | {"status": key, "conditions": [], "data": []} for key in keys[1:])]


def _zone(zone: Data, setup: Data) -> Data:
    name = zone.pop("action")
    if zone.pop("marker", False):
        return zone | {"zone": {"action": {"name": name}, "zone": {}}}
    spec = validated(CreatureSpec, setup["stat_blocks"][setup["cast"][zone["source"]]["stats"]])
    [step, *_] = stat_block(spec, setup["edition"]).action(name).steps
    assert isinstance(step, ZoneStep) and isinstance(step.zone.definition, FileModel)
    return zone | {"zone": step.zone.definition.to_data()}
