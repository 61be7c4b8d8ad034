"""Wasting a part of the target's turn."""

from typing import Final

from knockabout.engine.actions.steps.go import use_up_movement
from knockabout.engine.kernel.events import LosesAction
from knockabout.engine.kernel.hit import Hit
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable
from knockabout.engine.model.step import Outlook

_ACTION: Final = "action"
_BONUS_ACTION: Final = "bonus action"
PARTS_OF_A_TURN: Final = (_ACTION, _BONUS_ACTION, "movement")

_ACTION_WORTH_PERCENT: Final = -25


class LoseStep(Runnable):
    def __init__(self, part: str) -> None:
        self.part = part

    def run(self, scene: Scene, hit: Hit) -> None:
        target = hit.target
        if self.part == _ACTION:
            target.actions_left = 0
            scene.witness.tell(LosesAction(target))
        elif self.part == _BONUS_ACTION:
            target.has_bonus_action = False
        else:
            use_up_movement(scene, target)

    def describe(self) -> str:
        return f"loses its {self.part}"

    def foresee(self, outlook: Outlook, chance: int) -> None:
        if self.part == _ACTION:
            outlook.afflict(0, _ACTION_WORTH_PERCENT, chance)
        else:
            outlook.acts = True
