"""Shortening the push or the pull that has set a trigger off."""

from knockabout.engine.kernel.hit import Hit
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable
from knockabout.engine.model.step import ANY_DISTANCE_FT, Outlook


class BraceStep(Runnable):
    def __init__(self, distance_ft: int) -> None:
        self.per_target = False
        self.distance_ft = distance_ft

    def run(self, scene: Scene, hit: Hit) -> None:
        if hit.use.cause is not None:
            hit.use.cause.braced_ft += self.distance_ft

    def describe(self) -> str:
        if self.distance_ft == ANY_DISTANCE_FT:
            return "is not moved"
        return f"is moved {self.distance_ft} ft less"

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.acts = True
