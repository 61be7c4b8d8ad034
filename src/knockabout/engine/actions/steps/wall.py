"""Raising a thin wall at the square that the action is aimed at."""

from typing import Final

from knockabout.engine.costs import can_react
from knockabout.engine.grid.areas import squares_of
from knockabout.engine.kernel.events import DodgesWall
from knockabout.engine.kernel.hit import Hit
from knockabout.engine.kernel.oracle import Ask
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable
from knockabout.engine.model.battlemap import NORTH, WEST
from knockabout.engine.model.conditions import GONE
from knockabout.engine.model.creature import Creature
from knockabout.engine.model.fight import ActiveZone, Fight
from knockabout.engine.model.status import Zone
from knockabout.engine.model.step import Outlook
from knockabout.engine.model.terms import DEX, SQUARE_FT
from knockabout.engine.movement.routes import PathStep, Routes, Terrain, pace_ft
from knockabout.engine.movement.walking import travel
from knockabout.engine.rolls.d20 import saves
from knockabout.engine.statuses.triggers import reacts

ACROSS: Final = "across"  # the user's line to the square, on its near side
ALONG: Final = "along"
AROUND: Final = "around"
SHAPES: Final = (ACROSS, ALONG, AROUND)

ESCAPE_SAVE: Final = Ask("wall.save", "{} save not to be walled in")
GET_OUT: Final = Ask("reaction.wall", "move out before the wall closes?")

Enclosure = tuple[int, int, int]  # its left column, its top row and its side, in squares


class WallStep(Runnable):
    def __init__(
        self, zone: Zone, shape: str, length_ft: int, range_ft: int, rounds: int, escape_dc: int
    ) -> None:
        self.per_target = False
        self.zone = zone
        self.shape = shape
        self.length_ft = length_ft
        self.range_ft = range_ft
        self.rounds = rounds
        self.escape_dc = escape_dc  # 0 if there is no getting out

    def run(self, scene: Scene, hit: Hit) -> None:
        fight, user, aim = scene.fight, hit.attacker, hit.use.aim
        if aim is None or not scene.has_map:
            return
        if self.shape == AROUND and self.escape_dc:
            ring = enclosure(self.length_ft // 4, aim[0], aim[1])
            for creature in fight.creatures:
                if creature is not user and is_enclosed(creature, ring):
                    self._let_escape(scene, creature, ring)
        walls = self.walls_at(fight, user, aim[0], aim[1])
        fight.map = fight.map.with_walls(walls)
        raised = ActiveZone(self.zone, user.index, frozenset(), aim, 0, self.rounds + 1, walls)
        fight.zones = (*fight.zones, raised)

    def walls_at(
        self, fight: Fight, user: Creature, x: int, y: int
    ) -> tuple[tuple[int, int, int], ...]:
        return tuple([one for one in self._lines(user, x, y) if _is_free(fight, one)])

    def _let_escape(self, scene: Scene, creature: Creature, ring: Enclosure) -> None:
        way_out = _way_out(scene.fight, creature, ring) if can_react(creature) else None
        if (
            way_out is not None
            and saves(scene, ESCAPE_SAVE, creature, (DEX,), self.escape_dc, magical=True)
            and reacts(scene, GET_OUT, creature, "")
        ):
            scene.witness.tell(DodgesWall(creature))
            travel(scene, creature, way_out, False)

    def _lines(self, user: Creature, x: int, y: int) -> list[tuple[int, int, int]]:
        length = self.length_ft // SQUARE_FT
        if self.shape == AROUND:
            left, top, side = enclosure(self.length_ft // 4, x, y)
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
        outlook.encloses_ft = self.length_ft // 4 if self.shape == AROUND else 0


def enclosure(side_ft: int, x: int, y: int) -> Enclosure:
    side = side_ft // SQUARE_FT
    return x - side // 2, y - side // 2, side


def is_enclosed(creature: Creature, ring: Enclosure) -> bool:
    left, top, side = ring
    room = side - creature.width
    is_within = 0 <= creature.x - left <= room and 0 <= creature.y - top <= room
    return is_within and not creature.conditions & GONE


def _way_out(fight: Fight, creature: Creature, ring: Enclosure) -> list[PathStep] | None:
    """The shortest walk that takes all of it outside, if its speed is enough."""
    left, top, side = ring
    width, routes = (
        creature.width,
        Routes(Terrain(fight, creature), pace_ft(fight, creature, False)),
    )
    best: list[PathStep] | None = None
    best_ft = 0
    for x, y in routes.stops():
        if not (-width < x - left < side and -width < y - top < side):
            path = routes.path_to(x, y) or []
            cost_ft = sum([step.cost_ft for step in path])
            if best is None or cost_ft < best_ft:
                best, best_ft = path, cost_ft
    return best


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
