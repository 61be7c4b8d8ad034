"""Searches, remembered by all that bears on them. Over half come up again in another fight."""

from typing import Final

from mypy_extensions import i64

from knockabout.combat.routes import Step, Terrain, burden_of, hindrance_by
from knockabout.model.battlemap import SOLID
from knockabout.model.conditions import ALOFT, CLINGING, NO_OBSTACLE
from knockabout.model.creature import Creature
from knockabout.model.fight import Fight
from knockabout.model.terms import SQUARE_FT, WIDTHS
from knockabout.tactics.atlas import Field
from knockabout.tactics.pathfinding import find_path

_MOST_REMEMBERED: Final = 30_000
_KINDS_OF_OBSTACLE: Final[i64] = (SOLID + 1) * WIDTHS[-1]


def path_on_foot(
    fight: Fight, mover: Creature, field: Field, budget_ft: i64, risks: list[int], all_the_way: bool
) -> list[Step]:
    """What `find_path` gives. `risks` must be none, or the same whenever the field is."""
    if fight.zones or mover.conditions & (ALOFT | CLINGING):
        return find_path(Terrain(fight, mover), field, budget_ft, risks, all_the_way)
    start = mover.y * fight.map.columns + mover.x
    manner = burden_of(fight, mover) * 4 + (2 if risks else 0) + (1 if all_the_way else 0)
    situation: list[int] = [field.number, start, budget_ft, manner]
    _add_obstacles(situation, fight, mover, budget_ft)
    key, paths = tuple(situation), field.ways.atlas.paths
    path = paths.get(key)
    if path is None:
        if len(paths) >= _MOST_REMEMBERED:
            paths.clear()
        path = paths[key] = find_path(Terrain(fight, mover), field, budget_ft, risks, all_the_way)
    return path.copy()


def _add_obstacles(situation: list[int], fight: Fight, mover: Creature, budget_ft: i64) -> None:
    """One number for each creature that the mover could come up against."""
    columns, rows = fight.map.columns, fight.map.rows
    steps = (budget_ft + SQUARE_FT - 1) // SQUARE_FT
    for other in fight.creatures:
        if (
            other is not mover
            and not other.conditions & NO_OBSTACLE
            and -other.width - steps < other.x - mover.x < mover.width + steps
            and -other.width - steps < other.y - mover.y < mover.width + steps
        ):
            place = (other.z_ft * rows + other.y) * columns + other.x
            kind = (other.width - 1) * (SOLID + 1) + hindrance_by(fight.edition, other, mover)
            situation.append(place * _KINDS_OF_OBSTACLE + kind)
