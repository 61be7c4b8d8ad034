"""Where a creature can go, and what each step costs."""

from collections.abc import Iterable
from heapq import heappop, heappush
from typing import Final

from mypy_extensions import i64

from knockabout.engine.grid.space import DIRECTIONS, distance_to_ft, is_occupied, shares_space
from knockabout.engine.model.battlemap import LOW, OUT_FT, SOLID, WALL_FT
from knockabout.engine.model.conditions import (
    CLINGING,
    GRAPPLED,
    INCAPACITATED,
    INSIDE,
    NO_OBSTACLE,
    PRONE,
)
from knockabout.engine.model.creature import Creature
from knockabout.engine.model.fight import ActiveZone, Fight
from knockabout.engine.model.terms import SQUARE_FT, TINY
from knockabout.engine.statuses.speed import speed_now_ft
from knockabout.engine.statuses.zones import affects

NO_LIMIT_FT: Final = 1_000_000

# What others make of a step, least first.
FREE: Final = 0
DIFFICULT: Final = 1
BARRED: Final = 2
UNKNOWN: Final = 3  # a spell, a burden or flight bears on it too, so only `Terrain.step` can say
# Marks on a position.
_CROWDED: Final = 1
_ROUGH: Final = 2
_WINDY: Final = 4


class PathStep:
    """Where one step ends, and what it costs. Never changed."""

    __slots__ = ("cost_ft", "x", "y", "z_ft")

    def __init__(self, x: i64, y: i64, z_ft: i64, cost_ft: i64) -> None:
        self.x = x
        self.y = y
        self.z_ft = z_ft
        self.cost_ft = cost_ft


def movement_left_ft(fight: Fight, mover: Creature, flying: bool = False) -> i64:
    return max(0, pace_ft(fight, mover, flying) * (1 + mover.dashes) - mover.moved_ft)


def pace_ft(fight: Fight, mover: Creature, flying: bool = False) -> i64:
    """The speed that it is using."""
    base_ft: i64 = mover.stats.speed_ft
    if flying:
        base_ft = mover.stats.fly_ft
    elif mover.swims and fight.floor(mover).water[mover.y * fight.map.columns + mover.x]:
        base_ft = mover.stats.swim_ft
    return speed_now_ft(mover, base_ft)


def climb_rate(mover: Creature) -> int:
    """Feet of movement for each foot climbed."""
    return 1 if mover.stats.climb_ft else 2


def dragged_by(fight: Fight, grappler: Creature) -> tuple[Creature, ...]:
    dragged: tuple[Creature, ...] = ()
    for creature in fight.index.unsettled:
        if creature.conditions & GRAPPLED and creature.is_grappled_by(grappler):
            dragged += (creature,)
    return dragged


def burden_of(fight: Fight, mover: Creature) -> i64:
    """The extra feet that each foot costs it, for crawling and for dragging someone."""
    burden: i64 = 1 if mover.conditions & PRONE else 0
    if fight.index.unsettled:
        for held in dragged_by(fight, mover):
            size = held.stats.size
            if size > mover.stats.size - 2 and (size > TINY or fight.edition == 2014):
                return burden + 1
    return burden


def _hindrance_by(edition: int, other: Creature, mover: Creature) -> i64:
    """What it is to pass through the other's space."""
    if other.side == mover.side:
        return DIFFICULT if edition == 2014 else FREE
    if not -2 < other.stats.size - mover.stats.size < 2:
        return DIFFICULT
    harmless = other.stats.size == TINY or bool(other.conditions & INCAPACITATED)
    return DIFFICULT if edition == 2024 and harmless else BARRED


class Terrain:
    """The cost of each step for one mover. With an `altitude_ft` it flies toward that height."""

    def __init__(self, fight: Fight, mover: Creature, altitude_ft: int | None = None) -> None:
        self.fight: Final = fight
        self.mover: Final = mover
        self.altitude_ft: Final = altitude_ft
        self._floor: Final = fight.floor(mover)
        self._burden: Final = burden_of(fight, mover)
        # What may be in the way at each position: most have nothing, and need no closer look.
        columns = fight.map.columns
        self._marks: Final = bytearray(columns * fight.map.rows)
        for other in fight.creatures:
            if other is mover or other.conditions & (NO_OBSTACLE | INSIDE) or other.x < 0:
                continue
            if other.width == mover.width == 1:
                self._marks[other.y * columns + other.x] = _CROWDED
            else:
                self._mark(other.x, other.y, other.width, _CROWDED)
        for active in fight.zones:
            self._mark_zone(active)

    def _mark(self, x: i64, y: i64, width: i64, mark: i64) -> None:
        """Marks each position at which the mover would overlap this space."""
        reach, battlemap, marks = self.mover.width - 1, self.fight.map, self._marks
        left, right = max(x - reach, 0), min(x + width, battlemap.columns)
        for row in range(max(y - reach, 0), min(y + width, battlemap.rows)):
            for index in range(row * battlemap.columns + left, row * battlemap.columns + right):
                marked: i64 = marks[index]
                marks[index] = int(marked | mark)

    def _mark_zone(self, active: ActiveZone) -> None:
        zone = active.zone
        mark = (_ROUGH if zone.difficult else 0) | (_WINDY if zone.headwind else 0)
        for x, y in active.squares if mark and affects(self.fight, active, self.mover) else ():
            self._mark(x, y, 1, mark)

    def _wind_source(self, x: i64, y: i64) -> Creature:
        """Of two winds in one place, the later counts."""
        fight, width = self.fight, self.mover.width
        space = [(x + dx, y + dy) for dy in range(width) for dx in range(width)]
        sources: list[int] = []
        for active in fight.zones:
            if active.zone.headwind and not active.squares.isdisjoint(space):
                sources.append(active.source)
        return fight.creatures[sources[-1]]

    def hindrance(self, step: PathStep, index: i64) -> i64:
        """What has become of a step that was priced on the empty map, to the position `index`."""
        marks: i64 = self._marks[index]
        if self._burden or self.altitude_ft is not None or marks > _CROWDED:
            return UNKNOWN
        if marks:
            return self._crowd(step.x, step.y, step.z_ft)
        return FREE

    def step(self, x: i64, y: i64, z_ft: i64, dx: i64, dy: i64) -> PathStep | None:
        """None if the step cannot be taken."""
        battlemap, floor, mover = self.fight.map, self._floor, self.mover
        to_x, to_y, columns = x + dx, y + dy, battlemap.columns
        if not battlemap.holds(to_x, to_y, mover.width):
            return None
        index = to_y * columns + to_x
        ground_ft: i64 = floor.ground_ft[index]
        barrier = battlemap.barrier_across(x, y, dx, dy, mover.width)
        if (
            ground_ft == WALL_FT
            or barrier == SOLID
            or (floor.ground_ft[y * columns + to_x] == WALL_FT)
            or (floor.ground_ft[to_y * columns + x] == WALL_FT)
        ):
            return None
        marks: i64 = self._marks[index]
        difficult = False
        extra = self._burden
        if self.altitude_ft is None:
            if ground_ft == OUT_FT or floor.top_ft[index] != ground_ft:
                return None
            to_ft = ground_ft
            difficult = floor.difficult[index] or barrier == LOW or marks & _ROUGH != 0
            extra += 1 if floor.water[index] and not mover.swims else 0
        else:
            to_ft = max(floor.top_ft[index], _toward(z_ft, self.altitude_ft))
        if marks & _CROWDED:
            crowd = self._crowd(to_x, to_y, to_ft)
            if crowd == BARRED:
                return None
            difficult = difficult or crowd == DIFFICULT
        if marks & _WINDY:
            source = self._wind_source(to_x, to_y)
            before_ft = distance_to_ft(source, x, y, z_ft, mover.width)
            extra += 1 if distance_to_ft(source, to_x, to_y, to_ft, mover.width) < before_ft else 0
        rise_ft = abs(to_ft - z_ft)
        if rise_ft > SQUARE_FT:
            rate = climb_rate(mover) if self.altitude_ft is None else 1
            return PathStep(to_x, to_y, to_ft, rise_ft * (rate + self._burden))
        return PathStep(to_x, to_y, to_ft, SQUARE_FT * (1 + extra + (1 if difficult else 0)))

    def _crowd(self, x: i64, y: i64, z_ft: i64) -> i64:
        """The worst hindrance by anyone there."""
        mover = self.mover
        crowd: i64 = FREE
        for other in self.fight.creatures:
            if shares_space(other, mover, x, y, z_ft):
                crowd = max(crowd, _hindrance_by(self.fight.edition, other, mover))
        return crowd

    def can_stop(self, step: PathStep) -> bool:
        index = step.y * self.fight.map.columns + step.x
        return not self._marks[index] & _CROWDED or not is_occupied(
            self.fight, self.mover, step.x, step.y, step.z_ft
        )


def _toward(z_ft: i64, altitude_ft: i64) -> i64:
    return z_ft + max(-SQUARE_FT, min(SQUARE_FT, altitude_ft - z_ft))


class Routes:
    """The cheapest way to each square within `limit_ft`, or just as far as all the `goals`.

    This searches the map, so it costs far more than anything else in a turn.
    """

    def __init__(
        self, terrain: Terrain, limit_ft: int = NO_LIMIT_FT, goals: Iterable[tuple[int, int]] = ()
    ) -> None:
        mover = terrain.mover
        self.terrain = terrain
        self._start = (mover.x, mover.y)
        self.cost_ft = {self._start: 0}
        self._arrival = {self._start: PathStep(mover.x, mover.y, mover.z_ft, 0)}
        self._previous: dict[tuple[int, int], tuple[int, int]] = {}
        # Of equally cheap ways, the one with the fewest diagonals looks straightest.
        best = {self._start: (0, 0)}
        queue, unreached = [(0, 0, mover.x, mover.y)], set(goals)
        while queue:
            cost_ft, diagonals, x, y = heappop(queue)
            if (x, y) in unreached:
                unreached.remove((x, y))
                if not unreached:
                    break
            if (cost_ft, diagonals) != best[x, y]:
                continue
            z_ft = self._arrival[x, y].z_ft
            for dx, dy in DIRECTIONS:
                square = (x + dx, y + dy)
                known = best.get(square)
                if known is not None and known[0] <= cost_ft:
                    continue
                step = terrain.step(x, y, z_ft, dx, dy)
                if step is None or cost_ft + step.cost_ft > limit_ft:
                    continue
                rank = (cost_ft + step.cost_ft, diagonals + (1 if dx and dy else 0))
                if known is None or rank < known:
                    best[square], self.cost_ft[square] = rank, rank[0]
                    self._arrival[square], self._previous[square] = step, (x, y)
                    heappush(queue, (rank[0], rank[1], square[0], square[1]))

    def stops(self) -> list[tuple[int, int]]:
        """The squares in which the mover could end its move."""
        return [
            square
            for square, step in self._arrival.items()
            if square != self._start and self.terrain.can_stop(step)
        ]

    def path_to(self, x: int, y: int) -> list[PathStep] | None:
        """The steps to a square, with any climb or descent that is left once it is there."""
        square = (x, y)
        if square not in self._arrival:
            return None
        path: list[PathStep] = []
        while square != self._start:
            path.append(self._arrival[square])
            square = self._previous[square]
        path.reverse()
        terrain, z_ft = self.terrain, self._arrival[x, y].z_ft
        fight, mover = terrain.fight, terrain.mover
        top_ft = fight.floor(mover).top_ft[y * fight.map.columns + x]
        if terrain.altitude_ft is not None:
            end_ft = max(top_ft, terrain.altitude_ft)
            while z_ft != end_ft:
                z_ft = _toward(z_ft, end_ft)
                path.append(PathStep(x, y, z_ft, SQUARE_FT))
        elif not path and mover.flags & CLINGING and top_ft != OUT_FT:
            path.append(PathStep(x, y, top_ft, (z_ft - top_ft) * climb_rate(mover)))
        return path
