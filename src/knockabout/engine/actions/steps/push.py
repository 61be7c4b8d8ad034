"""A push. Of several in one hit, and any knockback, the longest is the one that is walked."""

from knockabout.engine.kernel.hit import Hit
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable
from knockabout.engine.model.step import Outlook


class PushStep(Runnable):
    def __init__(self, distance_ft: int) -> None:
        self.distance_ft = distance_ft

    def run(self, scene: Scene, hit: Hit) -> None:
        hit.push_ft = max(hit.push_ft, self.distance_ft)

    def describe(self) -> str:
        return f"pushed {self.distance_ft} ft"

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.push_ft = max(outlook.push_ft, self.distance_ft)
        outlook.hostile = outlook.acts = True
