"""Raising a thin wall at the square that the action is aimed at."""

from typing import Final

from knockabout.engine.grid.areas import squares_of
from knockabout.engine.kernel.hit import Hit
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable
from knockabout.engine.model.battlemap import NORTH, WEST
from knockabout.engine.model.conditions import GONE
from knockabout.engine.model.creature import Creature
from knockabout.engine.model.fight import ActiveZone, Fight
from knockabout.engine.model.status import Zone
from knockabout.engine.model.step import Outlook
from knockabout.engine.model.terms import SQUARE_FT

ACROSS: Final = "across"  # the user's line to the square, on its near side
ALONG: Final = "along"
AROUND: Final = "around"
SHAPES: Final = (ACROSS, ALONG, AROUND)


class WallStep(Runnable):
    def __init__(self, zone: Zone, shape: str, length_ft: int, range_ft: int, rounds: int) -> None:
        self.per_target = False
        self.zone = zone
        self.shape = shape
        self.length_ft = length_ft
        self.range_ft = range_ft
        self.rounds = rounds

    def run(self, scene: Scene, hit: Hit) -> None:
        fight, user, aim = scene.fight, hit.attacker, hit.use.aim
        if aim is None or not scene.has_map:
            return
        walls = self.walls_at(fight, user, aim[0], aim[1])
        fight.map = fight.map.with_walls(walls)
        raised = ActiveZone(self.zone, user.index, frozenset(), aim, 0, self.rounds + 1, walls)
        fight.zones = (*fight.zones, raised)

    def walls_at(
        self, fight: Fight, user: Creature, x: int, y: int
    ) -> tuple[tuple[int, int, int], ...]:
        return tuple([one for one in self._lines(user, x, y) if _is_free(fight, one)])

    def _lines(self, user: Creature, x: int, y: int) -> list[tuple[int, int, int]]:
        length = self.length_ft // SQUARE_FT
        if self.shape == AROUND:
            side = length // 4
            left, top = x - side // 2, y - side // 2
            rows = [
                (left + along, row, NORTH) for row in (top, top + side) for along in range(side)
            ]
            columns = (left, left + side)
            return rows + [(one, top + along, WEST) for one in columns for along in range(side)]
        span = range(-(length // 2), length - length // 2)
        if (abs(x - user.x) >= abs(y - user.y)) == (self.shape == ACROSS):
            return [(x + (x < user.x), y + along, WEST) for along in span]
        return [(x + along, y + (y < user.y), NORTH) for along in span]

    def describe(self) -> str:
        return f"a wall {self.length_ft} ft long"

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.square_within_ft = self.range_ft
        outlook.lasts_on_the_map = outlook.walls = outlook.acts = True


def _is_free(fight: Fight, line: tuple[int, int, int]) -> bool:
    """On the map, with nothing on it already, and not through a creature's space."""
    x, y, side = line
    other_x, other_y = (x - 1, y) if side == WEST else (x, y - 1)
    if line in fight.map.barriers or not (
        fight.map.holds(x, y) and fight.map.holds(other_x, other_y)
    ):
        return False
    return not any(
        not one.conditions & GONE and {(x, y), (other_x, other_y)} <= set(squares_of(one))
        for one in fight.creatures
    )
