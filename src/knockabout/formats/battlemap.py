"""The `[map]` table: a grid of characters, their legend, and barriers between squares."""

from collections.abc import Iterator
from itertools import chain
from string import ascii_letters, digits
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from knockabout.engine.model.battlemap import BARRIERS, NORTH, WEST, Battlemap, Breakable, Square
from knockabout.engine.model.squares import parse_squares, square_name
from knockabout.errors import InputError
from knockabout.formats.base import FileModel, Label, Whole, listed, one_of, validated
from knockabout.formats.values import Count, Points

LONGEST_SIDE = 200
_BUILT_IN = {".": Square(), "#": Square(wall=True)}
# How far from its square each side's barrier is kept, and as which of the two stored sides.
_SIDES = {
    "north": (0, 0, NORTH),
    "south": (0, 1, NORTH),
    "west": (0, 0, WEST),
    "east": (1, 0, WEST),
}


def _readable_span(span: str) -> str:
    parse_squares(span)
    return span


class ObjectSpec(FileModel):
    name: Label = "object"
    ac: Count = 15
    hp: Annotated[Points, Field(ge=1)] = 18


class SquareSpec(FileModel):
    height_ft: Annotated[Whole, Field(ge=-100_000, le=100_000)] = 0
    wall: bool = False
    out: bool = False
    water: bool = False
    difficult: bool = False
    breakable: ObjectSpec | None = Field(default=None, alias="object")

    def to_square(self) -> Square:
        thing = self.breakable
        breakable = Breakable(thing.name, thing.ac, thing.hp) if thing else None
        return Square(self.height_ft, self.wall, self.out, self.water, self.difficult, breakable)


class BarrierSpec(FileModel):
    """A thin wall, door or railing along one side of a square, or of a run such as "C7:F7"."""

    kind: Annotated[str, one_of("barrier", BARRIERS)] = "wall"
    squares: Annotated[Label, AfterValidator(_readable_span)]
    side: Annotated[str, one_of("side", _SIDES)]


class MapSpec(FileModel):
    grid: Annotated[str, Field(max_length=4 * LONGEST_SIDE**2)]
    legend: dict[str, SquareSpec] = {}
    barriers: Annotated[list[BarrierSpec], BeforeValidator(listed)] = Field(
        default=[], alias="barrier", max_length=2 * LONGEST_SIDE**2
    )

    @model_validator(mode="after")
    def _is_a_map(self) -> Self:
        self.to_battlemap()
        return self

    def to_battlemap(self) -> Battlemap:
        legend = self._whole_legend()
        rows = self._rows(legend)
        for y, row in enumerate(rows):
            for x, sign in enumerate(row):
                if sign not in legend:
                    raise InputError(f'"{sign}" at {square_name(x, y)} is not in the legend')
        squares = [legend[sign] for row in rows for sign in row]
        return Battlemap(len(rows[0]), squares, self._placed_barriers(len(rows[0]), len(rows)))

    def _whole_legend(self) -> dict[str, Square]:
        for sign in self.legend:
            if len(sign) != 1:
                raise InputError(f'the legend\'s key "{sign}" must be one character')
        given = {sign: spec.to_square() for sign, spec in self.legend.items()}
        # Letter case matters only where the legend has both.
        return {**{sign.swapcase(): square for sign, square in given.items()}, **_BUILT_IN, **given}

    def _rows(self, legend: dict[str, Square]) -> list[str]:
        # A word processor turns three dots into one sign.
        grid = self.grid if "\u2026" in legend else self.grid.replace("\u2026", "...")
        rows = ["".join(line.split()) for line in grid.splitlines() if line.strip()]
        if not rows:
            raise InputError("the grid is empty")
        if max(len(rows), *map(len, rows)) > LONGEST_SIDE:
            raise InputError(f"the grid is limited to {LONGEST_SIDE} squares each way")
        lengths = [len(row) for row in rows]
        usual = max(dict.fromkeys(lengths), key=lengths.count)
        for number, length in enumerate(lengths, 1):
            if length != usual:
                raise InputError(
                    f"the grid is ragged: row {number} has {length} squares, "
                    f"but row {lengths.index(usual) + 1} has {usual}"
                )
        return rows

    def _placed_barriers(self, columns: int, rows: int) -> dict[tuple[int, int, int], str]:
        placed = {}
        for barrier in self.barriers:
            xs, ys = zip(*parse_squares(barrier.squares), strict=True)
            if max(xs) >= columns or max(ys) >= rows:
                raise InputError(f"the {barrier.kind} at {barrier.squares} is off the map")
            if len(set(xs)) > 1 and len(set(ys)) > 1:
                raise InputError(f"the {barrier.kind} at {barrier.squares} must be in one line")
            dx, dy, side = _SIDES[barrier.side]
            for y in range(min(ys), max(ys) + 1):
                for x in range(min(xs), max(xs) + 1):
                    placed[x + dx, y + dy, side] = barrier.kind
        return placed


def map_spec(battlemap: Battlemap) -> MapSpec:
    """The table that reads back as this map."""
    return validated(MapSpec, map_data(battlemap))


def map_data(battlemap: Battlemap) -> dict[str, Any]:
    signs = {square: sign for sign, square in _BUILT_IN.items()}
    spare = _spare_signs()
    legend = {}
    for square in dict.fromkeys(battlemap.squares):
        if square not in signs:
            signs[square] = next(spare)
            legend[signs[square]] = square_data(square)
    cells = "".join(signs[square] for square in battlemap.squares)
    width = battlemap.columns
    grid = "".join(cells[start : start + width] + "\n" for start in range(0, len(cells), width))
    barriers = [_barrier_data(battlemap, *at, kind) for at, kind in battlemap.barriers.items()]
    return {"grid": grid, "legend": legend, "barrier": barriers}


def square_data(square: Square) -> dict[str, Any]:
    names = ("height_ft", "wall", "out", "water", "difficult")
    data = {name: getattr(square, name) for name in names if getattr(square, name)}
    if thing := square.breakable:
        data["object"] = {"name": thing.name, "ac": thing.ac, "hp": thing.hp}
    return data


def _barrier_data(battlemap: Battlemap, x: int, y: int, side: int, kind: str) -> dict[str, str]:
    if x == battlemap.columns:
        return {"kind": kind, "squares": square_name(x - 1, y), "side": "east"}
    if y == battlemap.rows:
        return {"kind": kind, "squares": square_name(x, y - 1), "side": "south"}
    return {"kind": kind, "squares": square_name(x, y), "side": "west" if side == WEST else "north"}


def _spare_signs() -> Iterator[str]:
    # After letters and digits, a block of characters large enough for every square to differ.
    return chain(ascii_letters, digits, map(chr, range(0x20000, 0x20000 + LONGEST_SIDE**2)))
