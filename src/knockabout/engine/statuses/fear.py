"""The frightened condition, which depends on where its source is."""

from knockabout.engine.grid.space import distance_ft, distance_to_ft
from knockabout.engine.model.conditions import FRIGHTENED, GONE, KEEPS_AWAY, NO_OBSTACLE
from knockabout.engine.model.creature import Creature
from knockabout.engine.model.fight import Fight
from knockabout.engine.model.stat_block import NOBODY
from knockabout.engine.movement.raised_walls import has_line_of_sight


def is_cowed(fight: Fight, creature: Creature) -> bool:
    """Whether a source of its fear is in line of sight. One that nobody has named always is."""
    if not creature.conditions & FRIGHTENED:
        return False
    for active in creature.statuses:
        if active.conditions & FRIGHTENED:
            if active.source == NOBODY:
                return True
            source = fight.creatures[active.source]
            if not source.conditions & GONE and has_line_of_sight(fight, creature, source):
                return True
    return False


def dread_nearer_to(fight: Fight, mover: Creature, x: int, y: int, z_ft: int) -> Creature | None:
    """One that frightens it or holds it off, and that it would be closer to there than now."""
    if not mover.conditions & KEEPS_AWAY:
        return None  # though a status that frightens may be there, suppressed
    for active in mover.statuses:
        if active.conditions & KEEPS_AWAY and active.source != NOBODY:
            source = fight.creatures[active.source]
            nearer = distance_to_ft(source, x, y, z_ft, mover.width) < distance_ft(mover, source)
            if nearer and not source.conditions & NO_OBSTACLE:
                return source
    return None
