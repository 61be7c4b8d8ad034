"""The user dashes, disengages or dodges, at no further cost."""

from typing import Final

from knockabout.engine.actions.standard_actions import CORE_ACTIONS
from knockabout.engine.kernel.hit import Hit
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable
from knockabout.engine.model.step import Outlook

TAKEABLE: Final = ("dash", "disengage", "dodge")


class TakeStep(Runnable):
    def __init__(self, key: str) -> None:
        self.per_target = False
        self.standard = next(one for one in CORE_ACTIONS if one.key == key)

    def run(self, scene: Scene, hit: Hit) -> None:
        self.standard.run(scene, hit.attacker, hit.attacker)

    def describe(self) -> str:
        return self.standard.title

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.takes += (self.standard.key,)
        outlook.acts = True
