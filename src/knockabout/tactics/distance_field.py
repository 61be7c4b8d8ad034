"""How far each position is from a goal, over the empty map."""

from heapq import heappop, heappush
from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from knockabout.engine.model.creature import Creature
from knockabout.tactics.nodes import Node

if TYPE_CHECKING:
    from knockabout.tactics.path_cache import MoveGraph

# What a field leads to. It is the same for one that the atlas has forgotten and made again.
Goal = tuple[object, ...]

FAR_FT: Final = 100_000_000  # there is no way
_NOT_KNOWN: Final = 255
_MOST_EXITS: Final = 8
_BYTES_FOR_EACH_POSITION: Final = 8 + 1 + _MOST_EXITS
_BYTES_OF_A_NUMBER: Final = 32  # unless it is small enough for Python to share


class DistanceField:
    """The cost from each position to the nearest goal. It spreads only as far as it is asked."""

    def __init__(
        self, graph: "MoveGraph", goals: list[int], x: int, y: int, suffices: bool
    ) -> None:
        self.graph: Final = graph
        self.x: i64 = x  # what to head for, among equally good steps
        self.y: i64 = y
        self.suffices = suffices  # False if the goals are only the next best thing
        # `MoveGraph` chains those that lead to one square, and tells them apart by their keys.
        self.key: i64 = 0
        self.older: DistanceField | None = None
        self.goal: Goal = ()
        self._cost_ft: Final = [FAR_FT] * graph.count
        self._frontier: Final = {0: goals}  # the positions to spread from, by their cost
        self._frontier_ft: Final = [0]  # a heap of those costs
        self._final_ft: i64 = 0  # no cost up to this will be bettered
        # The final costs that fit in a byte. Unlike the list, these stay in the processor's cache.
        self._known_ft: Final = bytearray([_NOT_KNOWN]) * graph.count
        # For each position, the numbers of its exits from 1, most promising first. 0: not known.
        self._ranking: Final = bytearray(graph.count * _MOST_EXITS)
        for index in goals:
            self._cost_ft[index] = 0
        graph.path_cache.account_for_field(graph.count * _BYTES_FOR_EACH_POSITION)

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

    def _spread_to(self, index: i64) -> i64:
        costs, frontier_ft = self._cost_ft, self._frontier_ft
        while frontier_ft and frontier_ft[0] < costs[index]:
            cost_ft: int = heappop(frontier_ft)
            positions = self._frontier.pop(cost_ft)
            for position in positions:
                if costs[position] == cost_ft:
                    self._spread_from(position, cost_ft)
            if cost_ft >= _NOT_KNOWN:
                self.graph.path_cache.account_for_field(len(positions) * _BYTES_OF_A_NUMBER)
        self._final_ft = frontier_ft[0] if frontier_ft else FAR_FT
        return costs[index]

    def _spread_from(self, position: i64, cost_ft: i64) -> None:
        costs = self._cost_ft
        for entry in self.graph.entries(position):
            other, through_ft = position + entry.offset, cost_ft + entry.cost_ft
            if through_ft < costs[other]:
                costs[other] = through_ft
                positions = self._frontier.get(through_ft)
                if positions is None:
                    positions = self._frontier[through_ft] = []
                    heappush(self._frontier_ft, through_ft)
                positions.append(other)

    def onward(self, node: Node, rank: i64) -> i64:
        """Which of a spot's exits is the one of this rank, counting from the best."""
        number: i64 = self._ranking[node.index * _MOST_EXITS + rank]
        if not number:
            self._rank_exits(node)
            return self.onward(node, rank)
        return number - 1

    def _rank_exits(self, node: Node) -> None:
        promises: list[tuple[int, int, int, int, int]] = []
        for number, way in enumerate(self.graph.exits(node), 1):
            to, left_ft = way.to, self.cost_ft(way.to.index)
            promises.append((way.cost_ft + left_ft, left_ft, self.aside(to), to.index, number))
        for rank, promise in enumerate(sorted(promises)):
            self._ranking[node.index * _MOST_EXITS + rank] = promise[4]

    def aside(self, node: Node) -> i64:
        """Of equally good steps, the one for which this is least looks straightest."""
        dx, dy = node.x - self.x, node.y - self.y
        return dx * dx + dy * dy

    def cost_for(self, mover: Creature) -> i64:
        return self.cost_ft(mover.y * self.graph.columns + mover.x)
