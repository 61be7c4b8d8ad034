"""One more action for the user in this turn."""

from knockabout.engine.kernel.hit import Hit
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable
from knockabout.engine.model.step import Outlook


class ExtraActionStep(Runnable):
    def __init__(self) -> None:
        self.per_target = False

    def run(self, scene: Scene, hit: Hit) -> None:
        hit.attacker.actions_left += 1

    def describe(self) -> str:
        return "one more action"

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.extra_action = outlook.acts = True
