"""A pull toward the user, which stops beside it."""

from knockabout.engine.kernel.hit import Hit
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable
from knockabout.engine.model.step import Outlook


class PullStep(Runnable):
    def __init__(self, distance_ft: int) -> None:
        self.distance_ft = distance_ft

    def run(self, scene: Scene, hit: Hit) -> None:
        hit.pull_ft = max(hit.pull_ft, self.distance_ft)

    def describe(self) -> str:
        return f"pulled {self.distance_ft} ft"

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.pull_ft = max(outlook.pull_ft, self.distance_ft)
        outlook.hostile = outlook.acts = True
