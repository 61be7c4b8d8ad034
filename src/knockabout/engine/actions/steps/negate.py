"""Undoing what has set a trigger off: a spell fails, or a creature stays at 1 HP."""

from knockabout.engine.kernel.hit import Hit
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable
from knockabout.engine.model.step import Outlook


class NegateStep(Runnable):
    def __init__(self, refunds: bool, hp: int = 1) -> None:
        self.hp = hp  # that a creature is left with
        self.per_target = False
        self.refunds = refunds  # the spell's slot

    def run(self, scene: Scene, hit: Hit) -> None:
        cause = hit.use.cause
        if cause is not None:
            cause.negated, cause.refunded, cause.hp_left = True, self.refunds, self.hp

    def describe(self) -> str:
        return "it does not happen"

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.acts = True
