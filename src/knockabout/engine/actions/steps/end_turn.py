"""Ending the target's turn."""

from knockabout.engine.actions.steps.go import use_up_movement
from knockabout.engine.kernel.hit import FINISHED, Hit
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable
from knockabout.engine.model.step import Outlook


class EndTurnStep(Runnable):
    """The target does nothing more in the turn under way."""

    def __init__(self) -> None:
        self.stage = FINISHED

    def run(self, scene: Scene, hit: Hit) -> None:
        target = hit.target
        target.actions_left, target.has_bonus_action, target.attacks_made = 0, False, ()
        use_up_movement(scene, target)

    def describe(self) -> str:
        return "its turn ends"

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.acts = True
