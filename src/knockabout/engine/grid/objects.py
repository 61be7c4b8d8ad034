"""Breakable objects. Each is known by the id of the surface that it stands on."""

from knockabout.engine.grid.surfaces import surfaces_of
from knockabout.engine.model.battlemap import Battlemap, Breakable
from knockabout.engine.model.terms import SQUARE_FT


def object_on(battlemap: Battlemap, surface_id: int) -> Breakable | None:
    return battlemap.squares[surface_id].breakable


def objects_met(battlemap: Battlemap, x: int, y: int, z_ft: int, width: int) -> list[int]:
    """Those that a creature of this width would strike, if it came there at this height."""
    surfaces = surfaces_of(battlemap)
    met: list[int] = []
    for row in range(y, y + width):
        for column in range(x, x + width):
            square = battlemap.square(column, row)
            if square.breakable and square.height_ft + SQUARE_FT > z_ft:
                met.append(surfaces.under(column, row, z_ft).id)
    return met


def without_object(battlemap: Battlemap, surface_id: int) -> Battlemap:
    surface = surfaces_of(battlemap).all[surface_id]
    return battlemap.without_breakable(surface.x, surface.y)
