"""Reads and rewrites steps as they are written. What lasts is saved so, and keeps the change."""

from collections.abc import Callable, Iterator
from typing import Any

from knockabout.engine.model.damage import DamagePart, parse_damage
from knockabout.formats.steps.kinds import kind_of_step
from knockabout.formats.values import Tables

Table = dict[str, Any]

LATER = ("status", "confers", "triggers", "creature")  # keys of what is no part of the casting


def steps_in(given: object, kind: str = "", outside: tuple[str, ...] = ()) -> Iterator[Table]:
    """Each step of this kind, or of any, at any depth but under the keys that are `outside`."""
    if isinstance(given, dict):
        if "do" in given and kind in ("", kind_of_step(given)):
            yield given
        given = [value for key, value in given.items() if key not in outside]
    for part in given if isinstance(given, list) else ():
        yield from steps_in(part, kind, outside)


def damage_of(step: Table) -> tuple[DamagePart, ...]:
    """Nothing for dice with no type of their own, or with a gap that is filled later."""
    text = str(step.get("damage") or "")
    return parse_damage(text) if " " in text.strip() and "{" not in text else ()


def rewritten(given: Any, rewrite: Callable[[Table], Table]) -> Any:
    """A copy, in which each table has been rewritten."""
    if isinstance(given, list):
        return [rewritten(part, rewrite) for part in given]
    if not isinstance(given, dict):
        return given
    return rewrite({key: rewritten(value, rewrite) for key, value in given.items()})


def with_casting_apart(tables: Tables) -> Tables:
    """A copy, in which what a zone does as it is cast can be changed without what it does later."""

    def split(table: Table) -> Table:
        if not ("do" in table and "triggers" in table):
            return table
        triggers = []
        for trigger in table["triggers"]:
            on = [trigger["on"]] if isinstance(trigger["on"], str) else trigger["on"]
            later = [occasion for occasion in on if occasion != "cast"]
            triggers += [trigger | {"on": later}] if later else []
            triggers += [rewritten(trigger, dict) | {"on": ["cast"]}] if later != on else []
        return table | {"triggers": triggers}

    return list(rewritten(tables, split))


def cast_steps(tables: Tables, kind: str) -> list[Table]:
    """Those of this kind that run as the spell is cast. `with_casting_apart` must come first."""
    at_once = [
        trigger["steps"]
        for zone in steps_in(tables, "", LATER)
        for trigger in zone.get("triggers", [])
        if trigger["on"] == ["cast"]
    ]
    return list(steps_in([tables, at_once], kind, LATER))
