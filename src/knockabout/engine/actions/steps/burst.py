"""A blow that falls on the target and on all who are near it."""

from knockabout.engine.attack.blow import Blow
from knockabout.engine.grid.areas import Blast, squares_of
from knockabout.engine.grid.cover import has_total_cover
from knockabout.engine.kernel.hit import Hit, Use
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import in_words, runnable
from knockabout.engine.model.conditions import GONE
from knockabout.engine.model.creature import DEAD, Creature
from knockabout.engine.model.step import CERTAIN, Outlook, Step


class BurstStep(Blow):
    def __init__(self, size_ft: int, steps: tuple[Step, ...]) -> None:
        super().__init__((), ())
        self.size_ft = size_ft
        self.steps = steps

    def perform(self, scene: Scene, use: Use) -> None:
        for centre in use.targets:
            self._burst_on(scene, use, centre)

    def run(self, scene: Scene, hit: Hit) -> None:
        self._burst_on(scene, hit.use, hit.target)

    def _burst_on(self, scene: Scene, outer: Use, centre: Creature) -> None:
        fight = scene.fight
        if centre.conditions & GONE:
            return
        others = [
            one
            for one in fight.creatures
            if not (one is centre or one.life == DEAD or one.conditions & GONE)
            and not (scene.has_map and has_total_cover(fight, centre, one))
        ]
        caught = [] if centre.life == DEAD else [centre]
        use = Use(outer.user, outer.action, caught + scene.those_near(centre, others, self.size_ft))
        use.blast = Blast((centre.x, centre.y), frozenset(squares_of(centre)))
        use.cause = outer.cause
        for step in self.steps:
            runnable(step).perform(scene, use)

    def describe(self) -> str:
        return f"to it and all within {self.size_ft} ft: {in_words(self.steps, '; ')}"

    def describe_riders(self) -> str:
        return self.describe()

    def foresee(self, outlook: Outlook, chance: int) -> None:
        if outlook.blow is None:
            outlook.foresee(self.steps, chance)
        else:
            outlook.foresee_riders(self.steps, CERTAIN)
