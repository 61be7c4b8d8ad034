"""Steps that act as a zone's do: their damage has no direction, and throws nobody."""

from knockabout.engine.actions.steps.certain import CertainStep
from knockabout.engine.attack.blow import Blow
from knockabout.engine.kernel.hit import Hit, Use
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable, in_words, runnable
from knockabout.engine.model.creature import Creature
from knockabout.engine.model.step import Outlook, Step


class OngoingStep(Runnable):
    def __init__(self, steps: tuple[Step, ...]) -> None:
        self.per_target = False
        self.steps = tuple([one if isinstance(one, Blow) else CertainStep((one,)) for one in steps])

    def perform(self, scene: Scene, use: Use) -> None:
        self._act_on(scene, use, use.targets)

    def run(self, scene: Scene, hit: Hit) -> None:
        self._act_on(scene, hit.use, [hit.target])

    def _act_on(self, scene: Scene, outer: Use, targets: list[Creature]) -> None:
        use = Use(outer.user, outer.action, targets)
        use.blast, use.cause, use.ongoing = outer.blast, outer.cause, True
        for step in self.steps:
            runnable(step).perform(scene, use)

    def describe(self) -> str:
        return in_words(self.steps, "; ")

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.is_ongoing = outlook.is_ongoing or outlook.blow is None
        outlook.foresee(self.steps, chance)
