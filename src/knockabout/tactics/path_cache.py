"""Distances over the empty map. A `Battlemap` never changes, so they hold for every fight on it."""

from typing import Final

from mypy_extensions import i64

from knockabout.engine.grid.cover import sees_from
from knockabout.engine.grid.space import DIRECTIONS, distance_to_ft
from knockabout.engine.model.battlemap import OUT_FT, WALL_FT, Battlemap
from knockabout.engine.model.creature import Creature
from knockabout.engine.model.fight import Fight
from knockabout.engine.model.terms import SQUARE_FT, WIDTHS
from knockabout.engine.movement.routes import PathStep, Terrain
from knockabout.tactics.distance_field import FAR_FT, DistanceField
from knockabout.tactics.nodes import Exit, Link, Node

_SKY_FT: Final = WALL_FT // 2  # above all but walls
_GAITS: Final = (WIDTHS[-1] + 1) * 8

# Sizes are rough, and in bytes.
_MOST_FIELD_BYTES: Final = 30_000_000
_MOST_WAYS_BYTES: Final = 25_000_000
_BYTES_FOR_EACH_POSITION: Final = 60  # with its share of the `Floor`
_BYTES_OF_EIGHT_STEPS: Final = 1500


class MoveGraph:
    """The steps open to one gait when nobody is in the way. The engine's `Terrain` prices them."""

    def __init__(
        self, path_cache: "PathCache", fight: Fight, mover: Creature, flying: bool
    ) -> None:
        lone = Creature(0, mover.id, mover.name, mover.side, mover.pc, mover.stats)
        self.path_cache: Final = path_cache
        self.flying = flying
        self.width = mover.width
        self.columns: i64 = fight.map.columns
        self.count: i64 = fight.map.columns * fight.map.rows
        self.searches: i64 = 0  # so far
        self._empty = Fight(fight.edition, fight.map, [])
        self._floor = fight.floor(mover)
        self._terrain = Terrain(self._empty, lone, _SKY_FT if flying else None)
        self._spots: Final[list[Node | None]] = [None] * self.count
        self._entries: Final[list[list[Link] | None]] = [None] * self.count
        self._kinds_of_entries: Final[dict[tuple[tuple[int, int], ...], list[Link]]] = {}
        self._fields: list[DistanceField | None] = [None] * self.count  # by what they lead to

    def node(self, x: i64, y: i64) -> Node:
        index = y * self.columns + x
        node = self._spots[index]
        if node is None:
            node = self._spots[index] = Node(x, y, index)
        return node

    def exits(self, node: Node) -> list[Exit]:
        found = node.exits
        if found is None:
            found = node.exits = []
            x, y = node.x, node.y
            for dx, dy in DIRECTIONS:
                step = self._step(x, y, dx, dy) if self.has_room(x + dx, y + dy) else None
                if step is not None:
                    found.append(self.node(step.x, step.y).entered_by(step))
            self.path_cache.account_for_ways(_BYTES_OF_EIGHT_STEPS)
        return found

    def entries(self, index: i64) -> list[Link]:
        """The steps that lead to a position. Most positions have the same, and share one list."""
        found = self._entries[index]
        if found is None:
            x, y = index % self.columns, index // self.columns
            ways_in: list[tuple[int, int]] = []
            for dx, dy in DIRECTIONS:
                step = (
                    self._step(x + dx, y + dy, -dx, -dy) if self.has_room(x + dx, y + dy) else None
                )
                if step is not None:
                    ways_in.append((dy * self.columns + dx, step.cost_ft))
            found = self._entries[index] = self._shared_entries(tuple(ways_in))
        return found

    def _shared_entries(self, ways_in: tuple[tuple[int, int], ...]) -> list[Link]:
        if ways_in not in self._kinds_of_entries:
            self._kinds_of_entries[ways_in] = [Link(offset, feet) for offset, feet in ways_in]
            self.path_cache.account_for_ways(_BYTES_OF_EIGHT_STEPS)
        return self._kinds_of_entries[ways_in]

    def forget_fields(self) -> None:
        self._fields = [None] * self.count

    def forget_exits(self) -> None:
        """Spots and exits refer to each other, so they would wait long for the collector."""
        for node in self._spots:
            if node is not None:
                node.exits = node.usual_exit = None

    def _step(self, x: i64, y: i64, dx: i64, dy: i64) -> PathStep | None:
        level_ft = _SKY_FT if self.flying else self._floor.ground_ft[y * self.columns + x]
        return self._terrain.step(x, y, level_ft, dx, dy)

    def has_room(self, x: i64, y: i64) -> bool:
        if not self._empty.map.holds(x, y, self.width):
            return False
        index = y * self.columns + x
        ground_ft = self._floor.ground_ft[index]
        firm = ground_ft != OUT_FT and self._floor.top_ft[index] == ground_ft
        return ground_ft != WALL_FT and (firm or self.flying)

    def to_square(self, x: i64, y: i64) -> DistanceField:
        index = y * self.columns + x
        return self._recall(index, 0) or self._remember(
            index, 0, DistanceField(self, [index], x, y, True)
        )

    def to_reach(self, target: Creature, reach_ft: i64) -> DistanceField:
        """To the positions that have the target in reach or, failing any, come closest."""
        index = target.y * self.columns + target.x
        key = (target.z_ft * WALL_FT + reach_ft) * 8 + target.width
        field = self._recall(index, key)
        return field or self._remember(index, key, self._field_to_reach(target, reach_ft))

    def _field_to_reach(self, target: Creature, reach_ft: i64) -> DistanceField:
        gaps = self._gaps_ft(target, reach_ft)
        least_ft = min(gaps.values()) if gaps else FAR_FT
        goals = [index for index, gap_ft in gaps.items() if gap_ft == least_ft]
        inset = (target.width - self.width) // 2
        return DistanceField(self, goals, target.x + inset, target.y + inset, least_ft == 0)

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

    def _recall(self, index: i64, key: i64) -> DistanceField | None:
        field = self._fields[index]
        while field is not None and field.key != key:
            field = field.older
        return field

    def _remember(self, index: i64, key: i64, field: DistanceField) -> DistanceField:
        field.key, field.older = key, self._fields[index]
        field.goal = (self._empty.map, self.flying, index, key)
        self._fields[index] = field
        return field


class PathCache:
    """The move graphs of all the maps met. It forgets what it must to stay within its memory."""

    def __init__(self) -> None:
        self._ways: Final[dict[Battlemap, list[MoveGraph | None]]] = {}
        self._map: Battlemap | None = None  # the last one asked about, and its ways
        self._by_gait: list[MoveGraph | None] = []
        self._field_bytes: i64 = 0
        self._ways_bytes: i64 = 0

    def graph(self, fight: Fight, mover: Creature, flying: bool) -> MoveGraph:
        gait = mover.width * 8 + (4 if mover.swims else 0) + (2 if mover.stats.climb_ft else 0)
        gait += 1 if flying else 0
        if fight.map is not self._map:
            self._map = fight.map
            self._by_gait = self._ways.setdefault(fight.map, [None] * _GAITS)
        graph = self._by_gait[gait]
        if graph is None:
            graph = self._by_gait[gait] = MoveGraph(self, fight, mover, flying)
            self.account_for_ways(graph.count * _BYTES_FOR_EACH_POSITION)
        return graph

    def account_for_field(self, size: i64) -> None:
        self._field_bytes += size
        if self._field_bytes > _MOST_FIELD_BYTES:
            self._field_bytes = 0
            for graph in self._every_ways():
                graph.forget_fields()

    def account_for_ways(self, size: i64) -> None:
        self._ways_bytes += size
        if self._ways_bytes > _MOST_WAYS_BYTES:
            for graph in self._every_ways():
                graph.forget_fields()
                graph.forget_exits()
            self._ways.clear()
            self._map, self._field_bytes, self._ways_bytes = None, 0, 0

    def _every_ways(self) -> list[MoveGraph]:
        return [graph for by_gait in self._ways.values() for graph in by_gait if graph is not None]
