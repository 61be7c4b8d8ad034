"""Finds the kind of step that a table names."""

from typing import Any

from knockabout.engine.model.names import folded
from knockabout.errors import InputError, unknown
from knockabout.formats.base import (
    validated,
)
from knockabout.formats.steps import (
    attacks,
    delays,
    effects,
    fates,
    flow,
    health,
    movement,
    reactions,
    rolls,
    statuses,
    summons,
    tables,
    turns,
    walls,
    zones,
)
from knockabout.formats.steps.base import StepSpec

STEP_SPECS: dict[str, type[StepSpec]] = {
    **rolls.SPECS,
    **attacks.SPECS,
    **flow.SPECS,
    **health.SPECS,
    **statuses.SPECS,
    **movement.SPECS,
    **zones.SPECS,
    **walls.SPECS,
    **summons.SPECS,
    **fates.SPECS,
    **tables.SPECS,
    **delays.SPECS,
    **effects.SPECS,
    **turns.SPECS,
    **reactions.SPECS,
}


def _with_keys_folded(table: dict[str, Any]) -> dict[str, Any]:
    return {folded(str(key)): value for key, value in table.items()}


def kind_of_step(table: dict[str, Any]) -> str:
    """Of one that has not been checked yet. It may be anything, or nothing."""
    return folded(str(_with_keys_folded(table).get("do", "")))


def step_spec(table: dict[str, Any]) -> StepSpec:
    given, kind = _with_keys_folded(table), kind_of_step(table)
    if not kind:
        raise InputError('needs a kind, such as do = "damage"')
    if kind not in STEP_SPECS:
        raise unknown("kind of step", kind, STEP_SPECS)
    return validated(STEP_SPECS[kind], given | {"do": kind})
