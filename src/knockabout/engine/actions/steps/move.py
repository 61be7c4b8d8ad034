"""More movement for this turn."""

from knockabout.engine.kernel.events import GainsMovement
from knockabout.engine.kernel.hit import Hit
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable
from knockabout.engine.model.step import Outlook


class MoveStep(Runnable):
    def __init__(self, distance_ft: int) -> None:
        self.distance_ft = distance_ft

    def run(self, scene: Scene, hit: Hit) -> None:
        hit.target.moved_ft -= self.distance_ft
        scene.witness.tell(GainsMovement(hit.target, self.distance_ft))

    def describe(self) -> str:
        return f"moves {self.distance_ft} ft more"

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.acts = True
