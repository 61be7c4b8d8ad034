"""What the spell that a creature is concentrating on is still doing for it."""

from typing import Final

from knockabout.engine.grid.areas import touches
from knockabout.engine.model import conditions as c
from knockabout.engine.model.active_status import ActiveStatus
from knockabout.engine.model.creature import Creature
from knockabout.engine.model.fight import Fight
from knockabout.tactics.matchup import percent_for
from knockabout.tactics.stakes import PERCENT, Stakes

# Percentages of a creature's part in the fight, for what gives no figure of its own.
_IN_A_ZONE_PERCENT: Final = 40
_STRIKES_AGAIN_PERCENT: Final = 60
_SUMMONED_PERCENT: Final = 100
_LEAST_PERCENT: Final = 10


def worth_kept_up(fight: Fight, stakes: Stakes) -> int:
    """It errs on the high side, since the slot has been spent."""
    me, total = stakes.me, 0
    for creature in fight.creatures:
        for active in creature.statuses if not creature.conditions & c.DOWN else ():
            if active.concentration and active.source == me.index:
                total += _percent(me, creature, active) * stakes.threat(creature)
    for zone in fight.zones:
        if zone.source == me.index and zone.zone.name == me.concentrating:
            is_brought = zone.zone.follows or bool(zone.walls)
            caught = [foe for foe in stakes.foes if is_brought or touches(foe, zone.squares)]
            total += _IN_A_ZONE_PERCENT * sum([stakes.threat(foe) for foe in caught])
    return PERCENT * total


def _percent(me: Creature, bearer: Creature, active: ActiveStatus) -> int:
    status = active.status
    if bearer.controller == me.index:
        return _SUMMONED_PERCENT
    if bearer is me and any(one.trigger is None for one in status.actions):
        strikes = any(one.outlook.damage_types or one.outlook.moves_zone for one in status.actions)
        if strikes:
            return _STRIKES_AGAIN_PERCENT
    return 2 * max(_LEAST_PERCENT, abs(status.worth_percent), percent_for(active.conditions))
