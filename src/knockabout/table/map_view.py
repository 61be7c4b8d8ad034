"""The map as the page draws it. Nothing here is secret."""

from collections.abc import Callable
from functools import lru_cache
from hashlib import sha256

from knockabout.encounters.codec import map_layout
from knockabout.engine.model.battlemap import OUT_FT, WALL_FT, Battlemap
from knockabout.engine.model.creature import Creature
from knockabout.engine.model.fight import ActiveZone, Fight
from knockabout.engine.movement.falling import SHORTEST_FALL_FT
from knockabout.table.records import Data

_NEIGHBOURS = ((0, -1), (1, 0), (0, 1), (-1, 0))


@lru_cache(maxsize=8)
def map_view(battlemap: Battlemap) -> Data:
    """`key` changes whenever the rest does. A ledge is a square, and the way to its drop."""
    layout = map_layout(battlemap)
    for kind in layout["kinds"]:
        if "object" in kind:
            kind["object"] = {"name": kind["object"]["name"]}
    ground_ft, columns = battlemap.floor(1, False).ground_ft, battlemap.columns
    layout["ledges"] = [
        (x, y, dx, dy)
        for y in range(battlemap.rows)
        for x in range(columns)
        if OUT_FT < (height_ft := ground_ft[y * columns + x]) < WALL_FT
        for dx, dy in _NEIGHBOURS
        if battlemap.holds(x + dx, y + dy)
        and height_ft - ground_ft[(y + dy) * columns + x + dx] >= SHORTEST_FALL_FT
    ]
    return layout | {"key": sha256(repr(layout).encode()).hexdigest()[:16]}


def zone_views(
    fight: Fight, named_if_cast_by: Callable[[Creature], bool] | None = None
) -> list[Data]:
    """With that test, they are for the players, who are not told what nobody was seen to make."""

    def name(zone: ActiveZone) -> str:
        if named_if_cast_by is None:
            return zone.zone.name
        is_known = not zone.unowned and named_if_cast_by(fight.creatures[zone.source])
        return zone.zone.name if is_known else ""

    return [{"name": name(zone), "squares": sorted(zone.squares)} for zone in fight.zones]
