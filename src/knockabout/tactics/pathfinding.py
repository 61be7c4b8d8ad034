"""This turn's steps toward a goal, with creatures and spells in the way."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from knockabout.combat.routes import BARRED, DIFFICULT, FREE, UNKNOWN, Step, Terrain, burden_of
from knockabout.combat.space import is_occupied
from knockabout.model.conditions import ALOFT, CLINGING
from knockabout.model.creature import Creature
from knockabout.model.fight import Fight
from knockabout.model.terms import SQUARE_FT
from knockabout.tactics.field import FAR_FT, Field
from knockabout.tactics.spots import CLOSED, Exit, Spot

_DETOUR_FT: Final = 10  # the most that it goes out of its way for a safer goal


def clear_path(fight: Fight, mover: Creature, field: Field, budget_ft: i64) -> list[Step] | None:
    """A walk that nothing makes longer than on the empty map, if one is found without a search."""
    if field.ways.flying or fight.zones or mover.flags & ALOFT or burden_of(fight, mover):
        return None
    path: list[Step] = []
    spot = field.ways.spot(mover.x, mover.y)
    left_ft = field.cost_ft(spot.index)
    while left_ft and budget_ft:
        way = _free_exit(fight, mover, field, spot, left_ft)
        if way is None or way.cost_ft > budget_ft:
            return None
        path.append(way.step)
        spot, left_ft, budget_ft = way.to, left_ft - way.cost_ft, budget_ft - way.cost_ft
    return path


def _free_exit(
    fight: Fight, mover: Creature, field: Field, spot: Spot, left_ft: i64
) -> Exit | None:
    exits = field.ways.exits(spot)
    for rank in range(len(exits)):
        way = exits[field.onward(spot, rank)]
        if way.cost_ft + field.cost_ft(way.to.index) != left_ft:
            break
        if not is_occupied(fight, mover, way.step.x, way.step.y, way.step.z_ft):
            return way
    return None


def find_path(
    terrain: Terrain, field: Field, budget_ft: i64, risks: list[int], all_the_way: bool = False
) -> list[Step]:
    """To a goal or else, unless only `all_the_way` will do, as near as the budget allows.

    A last step that climbs may overrun it. This is A*, with the field as its estimate.
    `risks`, if any, hold a dislike from 0 to 4 for stopping at each position.
    """
    search = _Search(terrain, field)
    best = search.start()
    if best.left_ft == FAR_FT:
        return []
    best_left_ft = best.left_ft + _risk_at(best, risks)
    if terrain.mover.conditions & CLINGING:
        best_left_ft = FAR_FT
    if all_the_way:
        best_left_ft = min(best_left_ft, SQUARE_FT)
    longest_ft: i64 = FAR_FT
    search.look_round(best, budget_ft + best_left_ft)
    while best_left_ft:
        spot = search.take_next()
        if spot is None or spot.whole_ft >= min(budget_ft + best_left_ft, longest_ft):
            break
        if spot.spent_ft <= budget_ft:
            left_ft = spot.left_ft + _risk_at(spot, risks)
            if left_ft < best_left_ft and terrain.can_stop(spot.step):
                best, best_left_ft = spot, left_ft
                if left_ft < SQUARE_FT:  # a goal, if a risky one
                    longest_ft = min(longest_ft, spot.spent_ft + _DETOUR_FT + 1)
            if spot.spent_ft < budget_ft and best_left_ft:
                search.look_round(spot, budget_ft + best_left_ft)
        elif not (all_the_way or field.ways.flying) and _is_climbed_to(spot):
            best, best_left_ft = spot, spot.whole_ft - budget_ft
    return _steps_to(best)


@mypyc_attr(free_list_len=1)
class _Search:
    def __init__(self, terrain: Terrain, field: Field) -> None:
        field.ways.searches += 1
        self.terrain: Final = terrain
        self.field: Final = field
        self._number: Final = field.ways.searches
        self._first: Spot | None = None  # of the queue, which has the most promising first

    def start(self) -> Spot:
        mover = self.terrain.mover
        spot = self.field.ways.spot(mover.x, mover.y)
        spot.search, spot.step = self._number, Step(mover.x, mover.y, mover.z_ft, 0)
        spot.before, spot.spent_ft, spot.to_beat_ft = None, 0, CLOSED
        spot.whole_ft = spot.left_ft = self.field.cost_ft(spot.index)
        return spot

    def take_next(self) -> Spot | None:
        spot = self._first
        if spot is not None:
            self._first, spot.to_beat_ft = spot.next, CLOSED
        return spot

    def look_round(self, origin: Spot, useless_ft: i64) -> None:
        """Queues each neighbour to which this is the cheapest way yet."""
        field = self.field
        # From partway up a wall, a step may cost less than it does from the ground.
        as_mapped = origin.before is not None or not self.terrain.mover.flags & ALOFT
        for way in field.ways.exits(origin):
            spot = way.to
            if spot.search != self._number:
                spot.search, spot.spent_ft, spot.to_beat_ft = self._number, FAR_FT, FAR_FT
                spot.left_ft = field.cost_ft(spot.index)
            least_ft = origin.spent_ft
            if as_mapped:
                least_ft += way.cost_ft
            if least_ft > spot.to_beat_ft or least_ft + spot.left_ft >= useless_ft:
                continue
            if least_ft == spot.to_beat_ft and not _swerves_sooner(origin, spot.before):
                continue
            step = self._price(origin, way, as_mapped)
            if step is None:
                if not field.ways.flying:
                    spot.to_beat_ft = CLOSED  # a foe stands there
            elif origin.spent_ft + step.cost_ft <= spot.spent_ft:
                self._queue(spot, origin, step)
                # The 5 ft that a friend or a spell adds, another way would pay too.
                tolled = not field.ways.flying and step.cost_ft == way.cost_ft + SQUARE_FT
                spot.to_beat_ft = least_ft if tolled and as_mapped else spot.spent_ft

    def _price(self, origin: Spot, way: Exit, as_mapped: bool) -> Step | None:
        hindrance: i64 = UNKNOWN
        if as_mapped:
            hindrance = self.terrain.hindrance(way.step, way.to.index)
        if hindrance == FREE:
            return way.step
        if hindrance == BARRED:
            return None
        if hindrance == DIFFICULT:
            way.crowded = way.crowded or self._ask_the_terrain(origin, way.to)
            return way.crowded
        return self._ask_the_terrain(origin, way.to)

    def _ask_the_terrain(self, origin: Spot, to: Spot) -> Step | None:
        x, y = origin.x, origin.y
        return self.terrain.step(x, y, origin.step.z_ft, to.x - x, to.y - y)

    def _queue(self, spot: Spot, origin: Spot, step: Step) -> None:
        spot.step, spot.before, spent_ft = step, origin, origin.spent_ft + step.cost_ft
        if spent_ft == spot.spent_ft:
            return
        if spot.spent_ft != FAR_FT:
            self._withdraw(spot)
        spot.spent_ft = spent_ft
        spot.whole_ft, spot.aside = spot.spent_ft + spot.left_ft, self.field.aside(spot)
        ahead = self._first
        if ahead is None or spot.precedes(ahead):
            self._first, spot.next = spot, ahead
            return
        behind = ahead.next
        while behind is not None and not spot.precedes(behind):
            ahead, behind = behind, behind.next
        ahead.next, spot.next = spot, behind

    def _withdraw(self, spot: Spot) -> None:
        ahead = self._first
        if ahead is spot:
            self._first = spot.next
            return
        while ahead is not None and ahead.next is not spot:
            ahead = ahead.next
        assert ahead is not None
        ahead.next = spot.next


def _risk_at(spot: Spot, risks: list[int]) -> i64:
    if not risks:
        return 0
    return risks[spot.index]


def _swerves_sooner(spot: Spot, other: Spot | None) -> bool:
    """Of two ways round a creature, the wider is less likely to draw a blow."""
    return other is not None and spot.whole_ft > other.whole_ft


def _is_climbed_to(spot: Spot) -> bool:
    return spot.before is not None and abs(spot.step.z_ft - spot.before.step.z_ft) > SQUARE_FT


def _steps_to(spot: Spot) -> list[Step]:
    path: list[Step] = []
    while spot.before is not None:
        path.append(spot.step)
        spot = spot.before
    path.reverse()
    return path
