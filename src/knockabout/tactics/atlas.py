"""Distances over the empty map. A `Battlemap` never changes, so they hold for every fight on it."""

from heapq import heappop, heappush
from typing import Final

from mypy_extensions import i64

from knockabout.combat.cover import sees_from
from knockabout.combat.routes import Step, Terrain
from knockabout.combat.space import DIRECTIONS, distance_to_ft
from knockabout.model.battlemap import OUT_FT, WALL_FT, Battlemap
from knockabout.model.creature import Creature
from knockabout.model.fight import Fight
from knockabout.model.terms import SQUARE_FT, WIDTHS
from knockabout.tactics.spots import Exit, Spot

FAR_FT: Final = 100_000_000  # there is no way
_SKY_FT: Final = WALL_FT // 2  # above all but walls
_MOST_SQUARES_REMEMBERED: Final = 3_000_000
_WEIGHT_OF_A_SPOT: Final = 80  # with its exits, in squares of a field
_NOT_KNOWN: Final = 255
_MOST_EXITS: Final = 8
_GAITS: Final = (WIDTHS[-1] + 1) * 8


class Ways:
    """The steps open to one gait when nobody is in the way. The engine's `Terrain` prices them."""

    def __init__(self, atlas: "Atlas", fight: Fight, mover: Creature, flying: bool) -> None:
        lone = Creature(0, mover.id, mover.name, mover.side, mover.pc, mover.stats)
        self.atlas = atlas
        self.flying = flying
        self.width = mover.width
        self.columns: i64 = fight.map.columns
        self.count: i64 = fight.map.columns * fight.map.rows
        self.searches: i64 = 0  # so far
        self._empty = Fight(fight.edition, fight.map, [])
        self._floor = fight.floor(mover)
        self._terrain = Terrain(self._empty, lone, _SKY_FT if flying else None)
        self._spots: Final[list[Spot | None]] = [None] * self.count
        self._entries: dict[int, list[tuple[int, int]]] = {}
        self._fields: Final[list[Field | None]] = [None] * self.count  # by what they lead to

    def spot(self, x: i64, y: i64) -> Spot:
        index = y * self.columns + x
        spot = self._spots[index]
        if spot is None:
            spot = self._spots[index] = Spot(x, y, index)
        return spot

    def exits(self, spot: Spot) -> list[Exit]:
        found = spot.exits
        if found is None:
            found = spot.exits = []
            x, y = spot.x, spot.y
            for dx, dy in DIRECTIONS:
                step = self._step(x, y, dx, dy) if self.has_room(x + dx, y + dy) else None
                if step is not None:
                    found.append(Exit(step, self.spot(step.x, step.y)))
            self.atlas.account_for(_WEIGHT_OF_A_SPOT)
        return found

    def entries(self, index: int) -> list[tuple[int, int]]:
        """Each position from which this one is a step away, with the cost of that step."""
        found = self._entries.get(index)
        if found is None:
            found = self._entries[index] = []
            x, y = index % self.columns, index // self.columns
            for dx, dy in DIRECTIONS:
                if self.has_room(x + dx, y + dy):
                    step = self._step(x + dx, y + dy, -dx, -dy)
                    if step is not None:
                        found.append(((y + dy) * self.columns + x + dx, step.cost_ft))
        return found

    def _step(self, x: i64, y: i64, dx: i64, dy: i64) -> Step | None:
        level_ft = _SKY_FT if self.flying else self._floor.ground_ft[y * self.columns + x]
        return self._terrain.step(x, y, level_ft, dx, dy)

    def has_room(self, x: i64, y: i64) -> bool:
        if not self._empty.map.holds(x, y, self.width):
            return False
        index = y * self.columns + x
        ground_ft = self._floor.ground_ft[index]
        firm = ground_ft != OUT_FT and self._floor.top_ft[index] == ground_ft
        return ground_ft != WALL_FT and (firm or self.flying)

    def to_square(self, x: i64, y: i64) -> "Field":
        index = y * self.columns + x
        return self._recall(index, 0) or self._remember(index, 0, Field(self, [index], x, y, True))

    def to_reach(self, target: Creature, reach_ft: i64) -> "Field":
        """To the positions that have the target in reach or, failing any, come closest."""
        index = target.y * self.columns + target.x
        key = (target.z_ft * WALL_FT + reach_ft) * 8 + target.width
        field = self._recall(index, key)
        return field or self._remember(index, key, self._field_to_reach(target, reach_ft))

    def _field_to_reach(self, target: Creature, reach_ft: i64) -> "Field":
        gaps = self._gaps_ft(target, reach_ft)
        least_ft = min(gaps.values()) if gaps else FAR_FT
        goals = [index for index, gap_ft in gaps.items() if gap_ft == least_ft]
        inset = (target.width - self.width) // 2
        return Field(self, goals, target.x + inset, target.y + inset, least_ft == 0)

    def _gaps_ft(self, target: Creature, reach_ft: int) -> dict[int, int]:
        """For each position near the target, how far short an attack from there would fall."""
        gaps: dict[int, int] = {}
        span, width, rows = reach_ft // SQUARE_FT, self.width, self._empty.map.rows
        left, top = max(0, target.x - span - width + 1), max(0, target.y - span - width + 1)
        for y in range(top, min(rows, target.y + target.width + span)):
            for x in range(left, min(self.columns, target.x + target.width + span)):
                if not self.has_room(x, y):
                    continue
                z_ft = self._floor.top_ft[y * self.columns + x]
                z_ft = max(z_ft, target.z_ft) if self.flying else z_ft
                apart_ft = distance_to_ft(target, x, y, z_ft, width)
                if apart_ft and sees_from(self._empty.map, x, y, z_ft, width, target):
                    gaps[y * self.columns + x] = max(0, apart_ft - reach_ft)
        return gaps

    def _recall(self, index: i64, key: i64) -> "Field | None":
        field = self._fields[index]
        while field is not None and field.key != key:
            field = field.older
        return field

    def _remember(self, index: i64, key: i64, field: "Field") -> "Field":
        field.key, field.older = key, self._fields[index]
        self._fields[index] = field
        self.atlas.account_for(self.count)
        return field


class Field:
    """The cost from each position to the nearest goal. It spreads only as far as it is asked."""

    def __init__(self, ways: Ways, goals: list[int], x: int, y: int, suffices: bool) -> None:
        self.ways: Final = ways
        self.x: i64 = x  # what to head for, among equally good steps
        self.y: i64 = y
        self.suffices = suffices  # False if the goals are only the next best thing
        # `Ways` chains those that lead to one square, and tells them apart by their keys.
        self.key: i64 = 0
        self.older: Field | None = None
        self._cost_ft: Final = [FAR_FT] * ways.count
        self._frontier = sorted(goals)  # a heap of cost * count + index
        self._final_ft: i64 = 0  # no cost up to this will be bettered
        # The final costs that fit in a byte. Unlike the list, these stay in the processor's cache.
        self._known_ft: Final = bytearray([_NOT_KNOWN]) * ways.count
        # For each position, the numbers of its exits from 1, most promising first. 0: not known.
        self._ranking: Final = bytearray(ways.count * _MOST_EXITS)
        for index in goals:
            self._cost_ft[index] = 0

    def cost_ft(self, index: i64) -> i64:
        cost_ft: i64 = self._known_ft[index]
        if cost_ft != _NOT_KNOWN:
            return cost_ft
        cost_ft = self._cost_ft[index]
        if cost_ft > self._final_ft:
            cost_ft = self._spread_to(index)
        if cost_ft < _NOT_KNOWN:
            self._known_ft[index] = int(cost_ft)
        return cost_ft

    def _spread_to(self, index: int) -> int:
        costs, frontier = self._cost_ft, self._frontier
        count: int = self.ways.count
        while frontier and frontier[0] // count < costs[index]:
            entry: int = heappop(frontier)
            cost_ft, nearest = entry // count, entry % count
            if cost_ft == costs[nearest]:
                for other, step_ft in self.ways.entries(nearest):
                    if cost_ft + step_ft < costs[other]:
                        costs[other] = cost_ft + step_ft
                        heappush(frontier, (cost_ft + step_ft) * count + other)
        self._final_ft = frontier[0] // count if frontier else FAR_FT
        return costs[index]

    def onward(self, spot: Spot, rank: i64) -> i64:
        """Which of a spot's exits is the one of this rank, counting from the best."""
        number: i64 = self._ranking[spot.index * _MOST_EXITS + rank]
        if not number:
            self._rank_exits(spot)
            return self.onward(spot, rank)
        return number - 1

    def _rank_exits(self, spot: Spot) -> None:
        promises: list[tuple[int, int, int, int, int]] = []
        for number, way in enumerate(self.ways.exits(spot), 1):
            to, left_ft = way.to, self.cost_ft(way.to.index)
            promises.append((way.cost_ft + left_ft, left_ft, self.aside(to), to.index, number))
        for rank, promise in enumerate(sorted(promises)):
            self._ranking[spot.index * _MOST_EXITS + rank] = promise[4]

    def aside(self, spot: Spot) -> i64:
        """Of equally good steps, the one for which this is least looks straightest."""
        dx, dy = spot.x - self.x, spot.y - self.y
        return dx * dx + dy * dy

    def cost_for(self, mover: Creature) -> i64:
        return self.cost_ft(mover.y * self.ways.columns + mover.x)


class Atlas:
    """All the `Ways` of all the maps met. It starts afresh when it has grown too large."""

    def __init__(self) -> None:
        self._ways: dict[Battlemap, list[Ways | None]] = {}
        self._squares = 0
        self._map: Battlemap | None = None  # the last one asked about, and its ways
        self._by_gait: list[Ways | None] = []

    def ways(self, fight: Fight, mover: Creature, flying: bool) -> Ways:
        gait = mover.width * 8 + (4 if mover.swims else 0) + (2 if mover.stats.climb_ft else 0)
        gait += 1 if flying else 0
        if fight.map is not self._map:
            self._map = fight.map
            self._by_gait = self._ways.setdefault(fight.map, [None] * _GAITS)
        ways = self._by_gait[gait]
        if ways is None:
            ways = self._by_gait[gait] = Ways(self, fight, mover, flying)
            self.account_for(ways.count * 25)  # its entries weigh about as much as 25 fields
        return ways

    def account_for(self, squares: int) -> None:
        self._squares += squares
        if self._squares > _MOST_SQUARES_REMEMBERED:
            self._ways, self._squares, self._map = {}, 0, None
