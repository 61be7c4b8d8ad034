"""Giving what has set a trigger off another target."""

from knockabout.engine.actions.performing import take_effect
from knockabout.engine.kernel.events import DrawsAttack
from knockabout.engine.kernel.hit import Hit
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable
from knockabout.engine.model.step import Outlook


class TurnBackStep(Runnable):
    """The trigger's user does it to whoever did it first, with the same numbers."""

    def __init__(self) -> None:
        self.per_target = False

    def run(self, scene: Scene, hit: Hit) -> None:
        cause = hit.use.cause
        if cause is not None:
            take_effect(scene, hit.attacker, cause.action, [cause.attacker], None)

    def describe(self) -> str:
        return "turns it back on its user"

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.acts = True


class DrawAttackStep(Runnable):
    def __init__(self) -> None:
        self.per_target = False

    def run(self, scene: Scene, hit: Hit) -> None:
        cause = hit.use.cause
        if cause is not None:
            cause.drawn = True
            scene.witness.tell(DrawsAttack(hit.attacker, cause.target))

    def describe(self) -> str:
        return "becomes the target instead"

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.acts = True
