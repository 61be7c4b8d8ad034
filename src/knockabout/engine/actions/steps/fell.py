"""The target drops to 0 HP, by no damage."""

from knockabout.engine.health.wounds import drop
from knockabout.engine.kernel.hit import Hit
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable
from knockabout.engine.model.conditions import DOWN
from knockabout.engine.model.damage import BLUDGEONING, KillingBlow
from knockabout.engine.model.step import Outlook


class FellStep(Runnable):
    def run(self, scene: Scene, hit: Hit) -> None:
        if self.could_change(hit):
            # A rule that goes by the killing blow takes it for a plain one.
            drop(scene, hit.target, KillingBlow(((BLUDGEONING, 0),), False, False, "", ""))
            hit.dropped = True

    def could_change(self, hit: Hit) -> bool:
        return not hit.target.conditions & DOWN

    def describe(self) -> str:
        return "drops to 0 HP"

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.afflict(0, -100, chance)
