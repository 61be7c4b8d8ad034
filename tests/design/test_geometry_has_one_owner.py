"""Outside `engine/grid` and the map's format, nobody numbers squares or gives one a height."""

import ast
from pathlib import Path

import pytest

SOURCES = Path(__file__).parents[2] / "src" / "knockabout"
# The owner, and those who read, write or draw the map as it is stored.
OWNERS = (
    "engine/grid/",
    "engine/model/battlemap.py",
    "formats/",
    "importers/",
    "reports/charts.py",
)


def is_named(node, name):
    return getattr(node, "attr", getattr(node, "id", "")).lstrip("_") == name


def numbers_a_square(node):
    """As in `y * columns + x`, `index % columns` or `divmod(index, columns)`."""
    match node:
        case ast.BinOp(op=ast.Add()):
            products = [one for one in (node.left, node.right) if isinstance(one, ast.BinOp)]
            factors = [
                side
                for one in products
                if isinstance(one.op, ast.Mult)
                for side in (one.left, one.right)
            ]
            return any(is_named(one, "columns") for one in factors)
        case ast.BinOp(op=ast.FloorDiv() | ast.Mod(), right=right):
            return is_named(right, "columns")
        case ast.Call(func=ast.Name(id="divmod"), args=[_, right]):
            return is_named(right, "columns")
    return False


def reads_a_square_as_one_surface(node):
    match node:
        case ast.Subscript(value=ast.Attribute(attr="squares", value=owner)):
            return is_named(owner, "map") or is_named(owner, "battlemap")
        case ast.Attribute(attr="height_ft", value=ast.Call(func=ast.Attribute(attr="square"))):
            return True
    return is_named(node, "surfaces_cache")


def trespasses(source):
    nodes = ast.walk(ast.parse(source))
    return [
        one.lineno for one in nodes if numbers_a_square(one) or reads_a_square_as_one_surface(one)
    ]


@pytest.mark.parametrize(
    "source",
    [
        "y * fight.map.columns + x",
        "x + self._columns * y",
        "index % columns",
        "divmod(index, columns)",
        "fight.map.squares[index]",
        "battlemap.square(x, y).height_ft",
    ],
)
def test_each_way_of_doing_so_is_noticed(source):
    assert trespasses(source)


def test_only_the_grid_knows_how_surfaces_are_laid_out():
    found = [
        f"{name}:{line}"
        for path in SOURCES.rglob("*.py")
        if not (name := path.relative_to(SOURCES).as_posix()).startswith(OWNERS)
        for line in trespasses(path.read_text("utf-8"))
    ]
    assert not found
