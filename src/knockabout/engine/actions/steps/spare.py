"""Keeping a hit's damage from taking the last hit point."""

from knockabout.engine.kernel.hit import GATHERING_DICE, Hit
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable
from knockabout.engine.model.step import Outlook


class SpareStep(Runnable):
    def __init__(self) -> None:
        self.stage = GATHERING_DICE

    def run(self, scene: Scene, hit: Hit) -> None:
        hit.spares = True

    def could_change(self, hit: Hit) -> bool:
        return False

    def describe(self) -> str:
        return "leaves 1 HP at least"

    def foresee(self, outlook: Outlook, chance: int) -> None:
        """It only lessens what other steps do."""
