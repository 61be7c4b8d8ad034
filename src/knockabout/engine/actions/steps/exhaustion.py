"""Giving levels of exhaustion, or taking them off."""

from typing import Final

from knockabout.engine.health.wounds import set_exhaustion
from knockabout.engine.kernel.events import HasExhaustion
from knockabout.engine.kernel.hit import Hit
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable
from knockabout.engine.model.step import Outlook

MOST_LEVELS: Final = 6
_WORTH_PERCENT: Final = -10  # of each level


class ExhaustionStep(Runnable):
    def __init__(self, levels: int) -> None:
        self.levels = levels

    def run(self, scene: Scene, hit: Hit) -> None:
        target = hit.target
        level = max(0, min(MOST_LEVELS, target.exhaustion + self.levels))
        scene.witness.tell(HasExhaustion(target, level))
        set_exhaustion(scene, target, level)

    def describe(self) -> str:
        levels = abs(self.levels)
        return f"{'gains' if self.levels > 0 else 'loses'} {levels} exhaustion"

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.afflict(0, max(0, self.levels) * _WORTH_PERCENT, chance)
