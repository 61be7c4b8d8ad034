"""A bonus to AC against the one attack that has set a trigger off."""

from knockabout.engine.kernel.events import Deflects
from knockabout.engine.kernel.hit import Hit
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable
from knockabout.engine.model.step import Outlook


class DeflectStep(Runnable):
    def __init__(self, ac_bonus: int) -> None:
        self.per_target = False
        self.ac_bonus = ac_bonus

    def run(self, scene: Scene, hit: Hit) -> None:
        """It is offered only when the bonus is enough, so the attack roll has no more to ask."""
        scene.witness.tell(Deflects(hit.attacker, self.ac_bonus))

    def describe(self) -> str:
        return f"{self.ac_bonus:+d} AC against the attack"

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.ac_bonus += self.ac_bonus
        outlook.acts = True
