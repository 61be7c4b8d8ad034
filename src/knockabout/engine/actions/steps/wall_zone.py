"""Zones in the shape of a wall, which a creature can go through, and fissures in the ground."""

from dataclasses import dataclass
from typing import Final

from knockabout.engine.actions.steps.zone import ZoneStep
from knockabout.engine.dice.dice import Dice
from knockabout.engine.grid.areas import Blast, touches
from knockabout.engine.grid.cover import COVER_NAMES
from knockabout.engine.grid.room import set_down
from knockabout.engine.grid.space import can_stand, place, ring
from knockabout.engine.grid.surfaces import SKY_FT, ground_under, surfaces_of
from knockabout.engine.grid.walls import (
    ACROSS,
    AROUND,
    BOTH,
    FAR,
    NEAR,
    Squares,
    band,
    facing,
    sunk,
)
from knockabout.engine.kernel.events import FissureOpens, IsCaughtIn, KeepsToTheEdge
from knockabout.engine.kernel.hit import Hit, Use
from knockabout.engine.kernel.oracle import Ask
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable, in_words, rolled_by_user, runnable
from knockabout.engine.model.conditions import ALOFT, GONE, INSIDE, SHUT_AWAY
from knockabout.engine.model.creature import DEAD, Creature
from knockabout.engine.model.fight import ActiveZone, Fight
from knockabout.engine.model.step import Outlook, Step
from knockabout.engine.model.terms import DEX, SQUARE_FT
from knockabout.engine.movement.falling import fall_from_ledge
from knockabout.engine.movement.forced import ForcedMove
from knockabout.engine.rolls.d20 import saves
from knockabout.engine.statuses.speed import stays_aloft
from knockabout.engine.statuses.zones import is_over, update_zones, zone_of

DEPTH: Final = Ask("fissure.depth", "how many tens of feet deep {} goes")
FISSURE_SAVE: Final = Ask("fissure.save", "{} save not to fall in")

_DEPTH_UNIT_FT: Final = 10


@dataclass(frozen=True)
class Band:
    """The squares that a wall takes up, and any beside it that count too."""

    shape: str
    length_ft: int  # a ring's diameter
    thick_ft: int
    beside_ft: int = 0
    side: str = FAR

    def squares(self, fight: Fight, user: Creature, aim: tuple[int, int]) -> Squares:
        beside, thick = self.beside_ft // SQUARE_FT, self.thick_ft // SQUARE_FT
        near, far = (0 if self.side == FAR else beside), (0 if self.side == NEAR else beside)
        return band(fight.map, user, self.shape, aim, self.length_ft, (near, far + thick - 1))

    def in_words(self) -> str:
        if self.beside_ft:
            return f"within {self.beside_ft} ft of {'it' if self.side == BOTH else 'one side'}"
        is_ring = self.shape == AROUND
        return (
            f"a ring {self.length_ft} ft across" if is_ring else f"a wall {self.length_ft} ft long"
        )


def _present(fight: Fight) -> list[Creature]:
    return [
        one
        for one in fight.creatures
        if one.life != DEAD and not one.conditions & (GONE | SHUT_AWAY)
    ]


class WallZoneStep(Runnable):
    def __init__(self, lasting: ZoneStep, layout: Band, range_ft: int) -> None:
        self.per_target = False
        self.lasting = lasting
        self.layout = layout
        self.range_ft = range_ft

    def run(self, scene: Scene, hit: Hit) -> None:
        fight, user, aim = scene.fight, hit.attacker, hit.use.aim
        use, zone = Use(user, hit.action, []), self.lasting.zone
        if not scene.has_map:
            open_to_it = [one for one in _present(fight) if self.lasting.at_once]
            use.targets = scene.those_in(user, open_to_it, f"in the {zone.name}")
        elif aim is not None:
            use.blast = Blast(aim, self.layout.squares(fight, user, aim))
            use.level_ft = surfaces_of(fight.map).under(aim[0], aim[1], SKY_FT).level_ft
            laid = ActiveZone(zone, user.index, use.blast.squares, aim, use.level_ft, 0)
            use.targets = [one for one in _present(fight) if is_over(fight, laid, one)]
        use.ongoing = True  # it rises under them, and so throws nobody
        self.lasting.perform(scene, use)

    def describe(self) -> str:
        zone = self.lasting.zone
        parts = [
            # The action's own figures are those of the wall, and not of what is beside it.
            in_words(zone.actions[0].steps)
            if self.layout.beside_ft and zone.actions
            else self.lasting.describe(),
            f"{COVER_NAMES[zone.cover]} cover" if zone.cover else "",
            f"stops {' and '.join(zone.stops)}" if zone.stops else "",
        ]
        does = "; ".join([part for part in parts if part])
        return self.layout.in_words() + (f": {does}" if does else "")

    def foresee(self, outlook: Outlook, chance: int) -> None:
        is_first = outlook.blow is None
        self.lasting.foresee(outlook, chance)
        outlook.is_ongoing = outlook.is_ongoing or is_first
        outlook.square_within_ft, outlook.walls = self.range_ft, True


class AdvanceStep(Runnable):
    """One of the user's walls moves away from it, with all who are in it."""

    def __init__(self, name: str, distance_ft: int, steps: tuple[Step, ...], max_size: int) -> None:
        self.per_target = False
        self.name = name
        self.distance_ft = distance_ft
        self.steps = steps  # for those who are in it, or whom it reaches
        self.max_size = max_size  # that those act on

    def run(self, scene: Scene, hit: Hit) -> None:
        fight, user = scene.fight, hit.attacker
        active = zone_of(fight, user, self.name)
        use = Use(user, hit.action, [])
        use.ongoing = True
        if not scene.has_map:
            use.targets = scene.those_in(user, _present(fight), f"in the {self.name}")
        elif active is not None and active.origin is not None:
            use.targets = self._advance(scene, user, active, active.origin)
        use.targets = [one for one in use.targets if one.stats.size <= self.max_size]
        for target in use.targets:
            scene.witness.tell(IsCaughtIn(target, user, self.name))
        for step in self.steps if use.targets else ():
            runnable(step).perform(scene, use)

    def _advance(
        self, scene: Scene, user: Creature, active: ActiveZone, origin: tuple[int, int]
    ) -> list[Creature]:
        fight, steps = scene.fight, self.distance_ft // SQUARE_FT
        dx, dy = facing(user, ACROSS, origin[0], origin[1])
        carried = [one for one in _present(fight) if is_over(fight, active, one)]
        shifted = [(x + dx * steps, y + dy * steps) for x, y in sorted(active.squares)]
        moved = active._replace(
            squares=frozenset([one for one in shifted if fight.map.holds(*one)]),
            origin=(origin[0] + dx * steps, origin[1] + dy * steps),
        )
        fight.zones = tuple([moved if one is active else one for one in fight.zones])
        for _, index in sorted([(-one.x * dx - one.y * dy, one.index) for one in carried]):
            ForcedMove(scene, fight.creatures[index], None, 0).push((dx, dy), self.distance_ft)
        update_zones(fight)
        return [one for one in _present(fight) if one in carried or is_over(fight, moved, one)]

    def describe(self) -> str:
        does = f": {in_words(self.steps, '; ')}" if self.steps else ""
        return f"its {self.name} carries all in it {self.distance_ft} ft away{does}"

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.acts = True


class FissureStep(Runnable):
    """It stays open for good. Its save is all the chance that one who stands there has."""

    def __init__(self, layout: Band, depth: Dice, dc: int, range_ft: int) -> None:
        self.per_target = False
        self.layout = layout
        self.depth = depth  # in tens of feet
        self.dc = dc
        self.range_ft = range_ft

    def run(self, scene: Scene, hit: Hit) -> None:
        fight, user, aim = scene.fight, hit.attacker, hit.use.aim
        depth_ft = rolled_by_user(scene, DEPTH, hit, self.depth) * _DEPTH_UNIT_FT
        scene.witness.tell(FissureOpens(depth_ft))
        standing = [one for one in fight.creatures if not one.conditions & (ALOFT | GONE | INSIDE)]
        if not scene.has_map:
            for one in scene.those_in(user, standing, "where the fissure opens"):
                if not (stays_aloft(one) or self._saves(scene, one)):
                    place(fight, one, one.x, one.y, one.z_ft + depth_ft)
                    fall_from_ledge(scene, one, one.x, one.y)
        elif aim is not None:
            squares = self.layout.squares(fight, user, aim)
            fight.map = sunk(fight.map, squares, depth_ft)
            for one in standing:
                if touches(one, squares) and ground_under(fight, one, one.x, one.y) < one.z_ft:
                    self._lose_footing(scene, one)

    def _saves(self, scene: Scene, creature: Creature) -> bool:
        return creature.life != DEAD and saves(
            scene, FISSURE_SAVE, creature, (DEX,), self.dc, magical=True
        )

    def _lose_footing(self, scene: Scene, creature: Creature) -> None:
        fight, x, y = scene.fight, creature.x, creature.y
        place(fight, creature, x, y, creature.z_ft)
        if stays_aloft(creature):
            return
        edge = _nearest_edge(fight, creature) if self._saves(scene, creature) else None
        if edge is None:
            fall_from_ledge(scene, creature, x, y)
        else:
            scene.witness.tell(KeepsToTheEdge(creature))
            set_down(fight, creature, edge[0], edge[1])
            scene.witness.moved(creature)

    def describe(self) -> str:
        return (
            f"a fissure {self.layout.length_ft} ft long and {self.depth} x {_DEPTH_UNIT_FT} ft "
            f"deep: Dex DC {self.dc} or falls in"
        )

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.square_within_ft = self.range_ft
        outlook.lasts_on_the_map = outlook.walls = outlook.acts = True


def _nearest_edge(fight: Fight, creature: Creature) -> tuple[int, int] | None:
    """Free ground at the height where it stood."""
    for radius in range(1, max(fight.map.columns, fight.map.rows)):
        for x, y in ring(creature.x, creature.y, radius):
            if (
                can_stand(fight, creature, x, y)
                and ground_under(fight, creature, x, y) == creature.z_ft
            ):
                return x, y
    return None
