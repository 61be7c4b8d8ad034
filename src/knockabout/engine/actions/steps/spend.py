"""Spending one of the user's slots or uses, and steps that run only if there was one."""

from knockabout.engine.kernel.hit import GATHERING_DICE, Hit
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable, in_words, run_steps
from knockabout.engine.model.step import Outlook, Step
from knockabout.engine.pools import draw_on, uses_left


class SpendStep(Runnable):
    def __init__(self, pool: str, then: tuple[Step, ...], points: int = 1) -> None:
        self.stage = GATHERING_DICE
        self.pool = pool
        self.then = then
        self.points = points

    def run(self, scene: Scene, hit: Hit) -> None:
        if uses_left(hit.attacker, self.pool) >= self.points:
            draw_on(hit.attacker, self.pool, self.points)
            run_steps(scene, hit, self.then)

    def could_change(self, hit: Hit) -> bool:
        return uses_left(hit.attacker, self.pool) >= self.points

    def describe(self) -> str:
        points = f" ({self.points})" if self.points > 1 else ""
        return f"spends {self.pool}{points}" + (f": {in_words(self.then)}" if self.then else "")

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.spends += (self.pool,)
        outlook.foresee(self.then, chance)
