"""Steps that run only if the target has got out of the user's sight."""

from typing import Final

from knockabout.engine.grid.space import distance_ft
from knockabout.engine.kernel.hit import Hit
from knockabout.engine.kernel.oracle import Ask
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable, in_words, run_steps
from knockabout.engine.model.conditions import GONE
from knockabout.engine.model.step import Outlook, Step
from knockabout.engine.movement.raised_walls import has_line_of_sight
from knockabout.engine.statuses.sight import is_obscured_from

IS_OUT_OF_SIGHT: Final = Ask("sight.lost", "is it {}?", secret=True)


class OutOfSightStep(Runnable):
    def __init__(self, beyond_ft: int, then: tuple[Step, ...]) -> None:
        self.beyond_ft = beyond_ft
        self.then = then

    def run(self, scene: Scene, hit: Hit) -> None:
        if self._holds(scene, hit):
            run_steps(scene, hit, self.then)

    def _holds(self, scene: Scene, hit: Hit) -> bool:
        fight, user, target = scene.fight, hit.attacker, hit.target
        if user.conditions & GONE:
            return True
        if not scene.has_map:
            return scene.agrees(IS_OUT_OF_SIGHT, target, self._where(user.name))
        sees = has_line_of_sight(fight, target, user) and not is_obscured_from(fight, target, user)
        return not sees and distance_ft(user, target) >= self.beyond_ft

    def _where(self, user: str) -> str:
        far = f"{self.beyond_ft} ft or more away, and " if self.beyond_ft else ""
        return f"{far}out of sight of {user}"

    def describe(self) -> str:
        return f"{in_words(self.then)} (if {self._where('the user')})"

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.foresee(self.then, 0)
