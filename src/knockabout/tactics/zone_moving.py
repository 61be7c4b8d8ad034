"""Where to move a zone of one's own."""

from typing import Final

from knockabout.engine.grid.areas import touches
from knockabout.engine.grid.space import distance_to_ft
from knockabout.engine.model.creature import Creature
from knockabout.engine.model.fight import ActiveZone
from knockabout.engine.model.occasions import IS_REACHED
from knockabout.engine.model.terms import SQUARE_FT
from knockabout.engine.statuses.zones import affects, zone_of
from knockabout.tactics.harming import Harmer
from knockabout.tactics.stakes import Idea
from knockabout.tactics.ways import Way, Ways

_AROUND: Final = [(dx, dy) for dx in (0, -1, 1) for dy in (0, -1, 1)]
_LEAST_WORTH: Final = 1  # so that it is done only with time that has no other use


def best_move(harmer: Harmer, ways: Ways, way: Way) -> Idea | None:
    """Onto more foes than it has now, and no friend. Failing that, toward the nearest."""
    fight, me = harmer.tactics.fight, harmer.me
    active = zone_of(fight, me, way.gist.moves_zone)
    if active is None or active.origin is None:
        return None
    x, y = active.origin
    harms = [one for one in active.zone.actions if one.hostile]
    friends = [one for one in me.team.members if harms and affects(fight, active, one)]
    rated = ways.one(me, harms[0]).rated if harms else None
    worths = [(foe, harmer.worth_on(rated, foe)) for foe in harmer.foes] if rated else []
    now = sum([worth for foe, worth in worths if touches(foe, active.squares)])
    best: Idea | None = None
    for foe, _ in worths:
        for dx, dy in _AROUND:
            to = (foe.x + dx, foe.y + dy)
            by_x, by_y = to[0] - x, to[1] - y
            if max(abs(by_x), abs(by_y)) * SQUARE_FT > way.gist.moves_zone_ft:
                continue
            squares = frozenset([(one[0] + by_x, one[1] + by_y) for one in active.squares])
            gain = sum([worth for one, worth in worths if touches(one, squares)]) - now
            if (
                gain > (0 if best is None else best.worth)
                and fight.map.holds(to[0], to[1])
                and not any(touches(one, squares) or _is_passed(active, to, one) for one in friends)
            ):
                best = Idea(gain, way, [], to)
    if best is not None or now or friends or (active.zone.confers is not None and not harms):
        return best
    apart_ft, to_x, to_y = min(
        [(distance_to_ft(foe, x, y, foe.z_ft, 1), foe.x, foe.y) for foe in harmer.foes]
    )
    return Idea(_LEAST_WORTH, way, [], (to_x, to_y)) if apart_ft > SQUARE_FT else None


def _is_passed(active: ActiveZone, to: tuple[int, int], friend: Creature) -> bool:
    """Whether it may be hurt as the zone goes by, by whichever way that goes."""
    if active.origin is None or not active.zone.hurts_on(IS_REACHED):
        return False
    x, y = active.origin
    margin = active.zone.area.size_ft // SQUARE_FT
    return (
        min(x, to[0]) - margin - friend.width < friend.x <= max(x, to[0]) + margin
        and min(y, to[1]) - margin - friend.width < friend.y <= max(y, to[1]) + margin
    )
