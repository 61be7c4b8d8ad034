"""Death, whatever hit points are left."""

from knockabout.engine.health.wounds import kill
from knockabout.engine.kernel.hit import Hit
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable
from knockabout.engine.model.step import Outlook


class KillStep(Runnable):
    def run(self, scene: Scene, hit: Hit) -> None:
        kill(scene, hit.target)

    def describe(self) -> str:
        return "dies"

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.afflict(0, -100, chance)
