"""Wasting a part of the target's turn."""

from typing import Final

from knockabout.engine.actions.steps.go import use_up_movement
from knockabout.engine.kernel.events import LosesAction
from knockabout.engine.kernel.hit import Hit
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable
from knockabout.engine.model.step import Outlook

_WORTH_PERCENT: Final = -25


class LoseActionStep(Runnable):
    def run(self, scene: Scene, hit: Hit) -> None:
        hit.target.actions_left = 0
        scene.witness.tell(LosesAction(hit.target))

    def describe(self) -> str:
        return "loses its action"

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.afflict(0, _WORTH_PERCENT, chance)


class LoseBonusActionStep(Runnable):
    def run(self, scene: Scene, hit: Hit) -> None:
        hit.target.has_bonus_action = False

    def describe(self) -> str:
        return "loses its bonus action"

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.acts = True


class LoseMovementStep(Runnable):
    def run(self, scene: Scene, hit: Hit) -> None:
        use_up_movement(scene, hit.target)

    def describe(self) -> str:
        return "loses its movement"

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.acts = True
