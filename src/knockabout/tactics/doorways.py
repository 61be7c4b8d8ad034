"""What to do when shut doors leave no way to any foe."""

from typing import Final

from knockabout.combat.doors import doors_to_hand
from knockabout.combat.space import distance_to_ft
from knockabout.model.battlemap import DOOR, WEST
from knockabout.model.creature import Creature
from knockabout.model.terms import INT
from knockabout.tactics.base import UNABLE, Tactics
from knockabout.tactics.field import FAR_FT, Field

_LEAST_INTELLIGENCE: Final = 5  # to work a latch


def try_a_door(tactics: Tactics, me: Creature, foes: list[Creature]) -> bool:
    """Makes for the door that lies most nearly on the way. Returns whether it has opened one."""
    fight = tactics.fight
    if not fight.map.barriers or not foes or me.stats.scores[INT] < _LEAST_INTELLIGENCE:
        return False
    ways = tactics.atlas.ways(fight, me, tactics.flies(me))
    best: Field | None = None
    best_ft = FAR_FT
    for x, y, side in sorted([key for key, kind in fight.map.barriers.items() if kind == DOOR]):
        before = (x - me.width, y) if side == WEST else (x, y - me.width)
        for near_x, near_y in (before, (x, y)):
            if ways.has_room(near_x, near_y):
                field = ways.to_square(near_x, near_y)
                onward_ft = min([distance_to_ft(foe, x, y, foe.z_ft, 1) for foe in foes])
                if field.cost_for(me) + onward_ft < best_ft:
                    best, best_ft = field, field.cost_for(me) + onward_ft
    if best is None:
        return False
    tactics.follow(me, tactics.path_along(me, best, me, tactics.left_ft(me)))
    if me.conditions & UNABLE or best.cost_for(me) or not doors_to_hand(fight, me):
        return False
    tactics.hands.open_doors(me)
    return True
