"""Undoing what has set a trigger off: a spell fails, or a creature stays at 1 HP."""

from knockabout.engine.kernel.hit import Hit
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable
from knockabout.engine.model.step import Outlook


class NegateStep(Runnable):
    def __init__(self, refunds: bool) -> None:
        self.per_target = False
        self.refunds = refunds  # the spell's slot

    def run(self, scene: Scene, hit: Hit) -> None:
        cause = hit.use.cause
        if cause is not None:
            cause.negated, cause.refunded = True, self.refunds

    def describe(self) -> str:
        return "it does not happen"

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.acts = True
