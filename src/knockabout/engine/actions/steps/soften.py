"""Lessening the damage of the hit or the landing that has set a trigger off."""

from knockabout.engine.dice.dice import Dice
from knockabout.engine.health.reduction import REDUCTION
from knockabout.engine.kernel.hit import Hit
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable, rolled_by_user
from knockabout.engine.model.step import Outlook


class SoftenStep(Runnable):
    def __init__(self, by: Dice | None) -> None:
        self.per_target = False
        self.by = by  # None: by half

    def run(self, scene: Scene, hit: Hit) -> None:
        cause = hit.use.cause
        if cause is not None and self.by is None:
            cause.halved = True
        elif cause is not None and self.by is not None:
            cause.cushion += rolled_by_user(scene, REDUCTION, hit, self.by)

    def describe(self) -> str:
        return "halves the damage" if self.by is None else f"takes {self.by} off the damage"

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.softens = outlook.acts = True
