"""Making a dying creature stable."""

from knockabout.engine.health.dying import stabilise
from knockabout.engine.kernel.events import IsNotAided
from knockabout.engine.kernel.hit import Hit
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable
from knockabout.engine.model.step import Outlook


class StabiliseStep(Runnable):
    def __init__(self, not_for: tuple[str, ...] = ()) -> None:
        self.not_for = not_for  # creature types

    def run(self, scene: Scene, hit: Hit) -> None:
        if hit.target.stats.type in self.not_for:
            scene.witness.tell(IsNotAided(hit.target))
        else:
            stabilise(scene, hit.target)

    def describe(self) -> str:
        return "stabilises"

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.stabilises, outlook.no_aid_for, outlook.acts = True, self.not_for, True
