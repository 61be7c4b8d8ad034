"""This turn's steps toward a goal, with creatures and spells in the way."""

from typing import Final

from mypy_extensions import i64

from knockabout.combat.routes import Step, Terrain, burden_of
from knockabout.combat.space import is_occupied
from knockabout.model.conditions import ALOFT, CLINGING
from knockabout.model.creature import Creature
from knockabout.model.fight import Fight
from knockabout.model.terms import SQUARE_FT
from knockabout.tactics.atlas import FAR_FT, Exit, Field

_DETOUR_FT: Final = 10  # the most that it goes out of its way for a safer goal
_NO_STEP: Final = Step(0, 0, 0, 0)


def clear_path(fight: Fight, mover: Creature, field: Field, budget_ft: i64) -> list[Step] | None:
    """A walk that nothing makes longer than on the empty map, if one is found without a search."""
    ways = field.ways
    if ways.flying or fight.zones or mover.flags & ALOFT or burden_of(fight, mover):
        return None
    path: list[Step] = []
    index = mover.y * ways.columns + mover.x
    left_ft = field.cost_ft(index)
    while left_ft and budget_ft:
        way = _free_exit(fight, mover, field, index, left_ft)
        if way is None or way.cost_ft > budget_ft:
            return None
        path.append(way)
        index, left_ft, budget_ft = way.index, left_ft - way.cost_ft, budget_ft - way.cost_ft
    return path


def _free_exit(
    fight: Fight, mover: Creature, field: Field, index: i64, left_ft: i64
) -> Exit | None:
    exits = field.ways.exits(index)
    for rank in range(len(exits)):
        way = exits[field.onward(index, rank)]
        if way.cost_ft + field.cost_ft(way.index) != left_ft:
            break
        if not is_occupied(fight, mover, way.x, way.y, way.z_ft):
            return way
    return None


class _Spot:
    """What a search knows of one position."""

    __slots__ = (
        "aside", "before", "index", "left_ft", "next", "search", "spent_ft", "step", "to_beat_ft",
        "whole_ft",
    )  # fmt: skip

    def __init__(self, index: i64) -> None:
        self.index: Final = index
        self.search: i64 = 0  # the last to have seen it. For any other, the rest means nothing
        self.step = _NO_STEP  # the last of the cheapest way here
        self.before: _Spot | None = None
        self.spent_ft: i64 = 0
        self.to_beat_ft: i64 = 0  # for another way, on the empty map, to be worth pricing
        self.left_ft: i64 = 0
        self.whole_ft: i64 = 0
        self.aside: i64 = 0
        self.next: _Spot | None = None  # in the queue

    def precedes(self, other: "_Spot") -> bool:
        if self.whole_ft != other.whole_ft:
            return self.whole_ft < other.whole_ft
        if self.left_ft != other.left_ft:
            return self.left_ft < other.left_ft
        if self.aside != other.aside:
            return self.aside < other.aside
        return self.index < other.index


class Pathfinder:
    """A* with a field as its estimate. It keeps its spots, so a search makes almost no objects."""

    def __init__(self, positions: int) -> None:
        self._spots: Final[list[_Spot | None]] = [None] * positions
        self._search: i64 = 0
        self._queue: Final = _Spot(-1)  # the most promising is its `next`, and so on

    def find_path(
        self, terrain: Terrain, field: Field, budget_ft: i64, risks: list[int]
    ) -> list[Step]:
        """To a goal or else as near as the budget allows. A last step that climbs may overrun it.

        `risks`, if any, hold a dislike from 0 to 4 for stopping at each position.
        """
        best = self._start(terrain.mover, field)
        if best.left_ft == FAR_FT:
            return []
        best_left_ft = best.left_ft + _risk_at(best, risks)
        if terrain.mover.conditions & CLINGING:
            best_left_ft = FAR_FT
        longest_ft: i64 = FAR_FT
        self._look_round(best, terrain, field, budget_ft + best_left_ft)
        while best_left_ft:
            spot = self._queue.next
            if spot is None or spot.whole_ft >= min(budget_ft + best_left_ft, longest_ft):
                break
            self._queue.next, spot.to_beat_ft = spot.next, 0
            if spot.spent_ft <= budget_ft:
                left_ft = spot.left_ft + _risk_at(spot, risks)
                if left_ft < best_left_ft and terrain.can_stop(spot.step):
                    best, best_left_ft = spot, left_ft
                    if left_ft < SQUARE_FT:  # a goal, if a risky one
                        longest_ft = min(longest_ft, spot.spent_ft + _DETOUR_FT + 1)
                if spot.spent_ft < budget_ft and best_left_ft:
                    self._look_round(spot, terrain, field, budget_ft + best_left_ft)
            elif not field.ways.flying and _is_climbed_to(spot):
                best, best_left_ft = spot, spot.whole_ft - budget_ft
        return _steps_to(best)

    def _start(self, mover: Creature, field: Field) -> _Spot:
        self._search += 1
        self._queue.next = None
        spot = self._spot(mover.y * field.ways.columns + mover.x)
        spot.search, spot.step = self._search, Step(mover.x, mover.y, mover.z_ft, 0)
        spot.before, spot.spent_ft, spot.to_beat_ft = None, 0, 0
        spot.left_ft = field.cost_ft(spot.index)
        return spot

    def _spot(self, index: i64) -> _Spot:
        spot = self._spots[index]
        if spot is None:
            spot = self._spots[index] = _Spot(index)
        return spot

    def _look_round(self, origin: _Spot, terrain: Terrain, field: Field, useless_ft: i64) -> None:
        """Queues each neighbour to which this is the cheapest way yet."""
        # From partway up a wall, a step may cost less than it does from the ground.
        as_mapped = origin.before is not None or not terrain.mover.flags & ALOFT
        for way in field.ways.exits(origin.index):
            spot = self._spot(way.index)
            if spot.search != self._search:
                spot.search, spot.spent_ft, spot.to_beat_ft = self._search, FAR_FT, FAR_FT
                spot.left_ft, spot.aside = field.cost_ft(way.index), field.aside(way)
            least_ft = origin.spent_ft + (way.cost_ft if as_mapped else SQUARE_FT)
            if least_ft >= spot.to_beat_ft or least_ft + spot.left_ft >= useless_ft:
                continue
            if as_mapped and terrain.is_plain(way.index):
                self._offer(spot, origin, way)
                spot.to_beat_ft = least_ft
                continue
            last = origin.step
            step = terrain.step(last.x, last.y, last.z_ft, way.x - last.x, way.y - last.y)
            if step is None:
                if not field.ways.flying:
                    spot.to_beat_ft = 0  # a foe stands there
            elif origin.spent_ft + step.cost_ft < spot.spent_ft:
                self._offer(spot, origin, step)
                # The 5 ft that a friend or a spell adds, another way would pay too.
                tolled = not field.ways.flying and step.cost_ft == way.cost_ft + SQUARE_FT
                spot.to_beat_ft = least_ft if tolled and as_mapped else spot.spent_ft

    def _offer(self, spot: _Spot, origin: _Spot, step: Step) -> None:
        if spot.spent_ft != FAR_FT:
            self._withdraw(spot)
        spot.step, spot.before, spot.spent_ft = step, origin, origin.spent_ft + step.cost_ft
        spot.whole_ft = spot.spent_ft + spot.left_ft
        ahead, behind = self._queue, self._queue.next
        while behind is not None and not spot.precedes(behind):
            ahead, behind = behind, behind.next
        ahead.next, spot.next = spot, behind

    def _withdraw(self, spot: _Spot) -> None:
        ahead = self._queue
        while ahead.next is not spot:
            assert ahead.next is not None
            ahead = ahead.next
        ahead.next = spot.next


def _risk_at(spot: _Spot, risks: list[int]) -> i64:
    if not risks:
        return 0
    return risks[spot.index]


def _is_climbed_to(spot: _Spot) -> bool:
    return spot.before is not None and abs(spot.step.z_ft - spot.before.step.z_ft) > SQUARE_FT


def _steps_to(spot: _Spot) -> list[Step]:
    path: list[Step] = []
    while spot.before is not None:
        path.append(spot.step)
        spot = spot.before
    path.reverse()
    return path
