"""One of the user's zones moves straight away from it."""

from knockabout.engine.actions.steps.move_zone import MoveZoneStep
from knockabout.engine.grid.space import direction_of, offset
from knockabout.engine.kernel.hit import Hit, Use
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable
from knockabout.engine.model.step import Outlook
from knockabout.engine.model.terms import SQUARE_FT
from knockabout.engine.statuses.zones import zone_of


class DriftStep(Runnable):
    def __init__(self, name: str, distance_ft: int) -> None:
        self.per_target = False
        self.name = name
        self.distance_ft = distance_ft
        self._move = MoveZoneStep(name, distance_ft)

    def run(self, scene: Scene, hit: Hit) -> None:
        """It stops at the edge of the map. From right on top of the user, it goes east."""
        user, battlemap = hit.attacker, scene.fight.map
        active = zone_of(scene.fight, user, self.name)
        if active is None or active.origin is None:
            return
        x, y = active.origin
        dx, dy = direction_of(offset(user.x, user.width, x, 1), offset(user.y, user.width, y, 1))
        dx = dx if dx or dy else 1
        for _ in range(self.distance_ft // SQUARE_FT):
            if battlemap.holds(x + dx, y + dy):
                x, y = x + dx, y + dy
        use = Use(user, hit.action, [])
        use.aim = (x, y)
        self._move.perform(scene, use)

    def describe(self) -> str:
        return f"its {self.name} drifts {self.distance_ft} ft away"

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.acts = True
