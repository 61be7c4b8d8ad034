"""The map. It never changes: an edit or a broken object gives a new one, so caches stay true."""

from dataclasses import dataclass, replace
from typing import Final

from mypy_extensions import i64

from knockabout.engine.model.terms import SQUARE_FT, WIDTHS

# Heights that stand for a wall and for a drop out of the fight.
WALL_FT: Final = 1_000_000
OUT_FT: Final = -1_000_000

# A barrier lies on the north or west side of a square.
NORTH: Final = 0
WEST: Final = 1
THIN_WALL: Final = "wall"
DOOR: Final = "door"
OPEN_DOOR: Final = "open door"
RAILING: Final = "railing"
BARRIERS: Final = (THIN_WALL, DOOR, OPEN_DOOR, RAILING)

# What lies across a step, least first.
CLEAR: Final = 0
LOW: Final = 1
SOLID: Final = 2
_HINDRANCE: Final = {"": CLEAR, OPEN_DOOR: CLEAR, RAILING: LOW, DOOR: SOLID, THIN_WALL: SOLID}


@dataclass(frozen=True)
class Breakable:
    name: str
    ac: int
    hp: int


@dataclass(frozen=True)
class Square:
    height_ft: int = 0
    wall: bool = False
    out: bool = False
    water: bool = False
    difficult: bool = False
    breakable: Breakable | None = None


class Floor:
    """The map as a creature of one width meets it. Lists are indexed by its top left square."""

    def __init__(self, battlemap: "Battlemap", width: int, swims: bool) -> None:
        count = battlemap.columns * battlemap.rows
        self.ground_ft: Final = [WALL_FT] * count
        self.top_ft: Final = [WALL_FT] * count  # the ground, or the top of an object on it
        self.difficult: Final = [False] * count
        self.water: Final = [False] * count
        for y in range(battlemap.rows - width + 1):
            for x in range(battlemap.columns - width + 1):
                if not battlemap.is_divided(x, y, width):
                    self._survey(y * battlemap.columns + x, battlemap.under(x, y, width), swims)

    def _survey(self, index: int, squares: list[Square], swims: bool) -> None:
        ground_ft = top_ft = OUT_FT
        for square in squares:
            if square.wall:
                return
            if not square.out or (square.water and swims):
                ground_ft = max(ground_ft, square.height_ft)
                top_ft = max(top_ft, square.height_ft + (SQUARE_FT if square.breakable else 0))
        underfoot = [square for square in squares if square.height_ft == ground_ft]
        self.ground_ft[index] = ground_ft
        self.top_ft[index] = top_ft
        self.difficult[index] = any(square.difficult for square in underfoot)
        self.water[index] = bool(underfoot) and all(square.water for square in underfoot)


def _running_totals(columns: int, squares: list[Square]) -> list[int]:
    """For each corner of the grid, the walls and objects above it and to its left."""
    totals = [0] * (columns + 1)
    for start in range(0, len(squares), columns):
        in_row = 0
        totals.append(0)
        for square in squares[start : start + columns]:
            in_row += 1 if square.wall or square.breakable else 0
            totals.append(totals[-columns - 1] + in_row)
    return totals


class Battlemap:
    def __init__(
        self, columns: int, squares: list[Square], barriers: dict[tuple[int, int, int], str]
    ) -> None:
        self.columns: i64 = columns
        self.rows: i64 = len(squares) // columns
        self.squares: Final = squares
        self.barriers: Final = barriers
        heights_ft = [one.height_ft for one in squares if not one.wall] or [0]
        self.highest_ft: i64 = max(heights_ft)
        self._clutter: Final = _running_totals(columns, squares)
        # Level, with nothing on it that could give cover.
        self.is_bare = not (barriers or self._clutter[-1]) and min(heights_ft) == self.highest_ft
        self.cover_cache: Final[dict[int, int]] = {}
        self.line_cache: Final[dict[int, bool]] = {}
        self._floors: Final[list[Floor | None]] = [None] * (2 * WIDTHS[-1] + 1)
        self._cleared: dict[int, Battlemap] = {}
        self._walled: dict[tuple[tuple[int, int, int], ...], Battlemap] = {}
        self._unwalled: dict[tuple[tuple[int, int, int], ...], Battlemap] = {}
        self._opened: dict[tuple[tuple[int, int, int], ...], Battlemap] = {}

    def square(self, x: i64, y: i64) -> Square:
        return self.squares[y * self.columns + x]

    def holds(self, x: i64, y: i64, width: i64 = 1) -> bool:
        return x >= 0 and y >= 0 and x + width <= self.columns and y + width <= self.rows

    def is_uncluttered(self, x: i64, y: i64, other_x: i64, other_y: i64) -> bool:
        """Whether the rectangle with these corners holds no wall or object."""
        totals, stride = self._clutter, self.columns + 1
        left, right = (x, other_x + 1) if x < other_x else (other_x, x + 1)
        top, bottom = (y, other_y + 1) if y < other_y else (other_y, y + 1)
        as_far_as_right = totals[bottom * stride + right] - totals[top * stride + right]
        return as_far_as_right == totals[bottom * stride + left] - totals[top * stride + left]

    def under(self, x: int, y: int, width: int) -> list[Square]:
        return [self.square(x + dx, y + dy) for dy in range(width) for dx in range(width)]

    def floor(self, width: i64, swims: bool) -> Floor:
        key = -width if swims else width
        floor = self._floors[key]
        if floor is None:
            floor = self._floors[key] = Floor(self, width, swims)
        return floor

    def is_divided(self, x: int, y: int, width: int) -> bool:
        """Whether a thin wall or a shut door runs through this space."""
        return bool(self.barriers) and any(
            self._crossing(x + inner, y, WEST, width) == SOLID
            or self._crossing(x, y + inner, NORTH, width) == SOLID
            for inner in range(1, width)
        )

    def barrier_across(self, x: i64, y: i64, dx: i64, dy: i64, width: i64) -> i64:
        """The worst barrier that one step meets. A diagonal step has to clear both ways round."""
        if not self.barriers:
            return CLEAR
        if dx and dy:
            return max(
                self.barrier_across(x, y, dx, 0, width),
                self.barrier_across(x + dx, y, 0, dy, width),
                self.barrier_across(x, y, 0, dy, width),
                self.barrier_across(x, y + dy, dx, 0, width),
            )
        if dx:
            return self._crossing(x + width if dx > 0 else x, y, WEST, width)
        return self._crossing(x, y + width if dy > 0 else y, NORTH, width)

    def _crossing(self, x: int, y: int, side: int, length: int) -> int:
        worst = CLEAR
        for along in range(length):
            key = (x, y + along, side) if side == WEST else (x + along, y, side)
            worst = max(worst, _HINDRANCE[self.barriers.get(key, "")])
        return worst

    def with_doors_open(self, doors: tuple[tuple[int, int, int], ...]) -> "Battlemap":
        """Remembered, like `without_breakable`."""
        opened = self._opened.get(doors)
        if opened is None:
            barriers = self.barriers | dict.fromkeys(doors, OPEN_DOOR)
            opened = self._opened[doors] = Battlemap(self.columns, self.squares, barriers)
        return opened

    def with_walls(self, walls: tuple[tuple[int, int, int], ...]) -> "Battlemap":
        """Thin walls that will come down again, when this map and its caches are back."""
        walled = self._walled.get(walls)
        if walled is None:
            barriers = self.barriers | dict.fromkeys(walls, THIN_WALL)
            walled = Battlemap(self.columns, self.squares, barriers)
            walled._unwalled[walls] = self
            self._walled = {walls: walled}
        return walled

    def without_walls(self, walls: tuple[tuple[int, int, int], ...]) -> "Battlemap":
        if walls not in self._unwalled:
            barriers = {line: kind for line, kind in self.barriers.items() if line not in walls}
            self._unwalled[walls] = Battlemap(self.columns, self.squares, barriers)
        return self._unwalled[walls]

    def without_breakable(self, index: int) -> "Battlemap":
        """Remembered, so that many simulated fights share one map and its caches."""
        cleared = self._cleared.get(index)
        if cleared is None:
            squares = self.squares.copy()
            squares[index] = replace(squares[index], breakable=None)
            cleared = self._cleared[index] = Battlemap(self.columns, squares, self.barriers)
        return cleared
