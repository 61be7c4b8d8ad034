"""Steps that act on the user, whoever the action is aimed at."""

from knockabout.engine.kernel.hit import FINISHED, Hit
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable, in_words, new_hit, run_steps
from knockabout.engine.model.step import Outlook, Step


class OnUserStep(Runnable):
    def __init__(self, steps: tuple[Step, ...]) -> None:
        self.per_target = False
        self.steps = steps

    def run(self, scene: Scene, hit: Hit) -> None:
        own = new_hit(hit.use, FINISHED)
        own.take_roll_of(hit)
        own.damage, own.rolled = hit.damage, hit.rolled
        run_steps(scene, own, self.steps)

    def describe(self) -> str:
        words = in_words(self.steps)
        return f"on itself: {words}" if words else ""

    def foresee(self, outlook: Outlook, chance: int) -> None:
        """Nothing of it bears on the target."""
        outlook.acts = True
