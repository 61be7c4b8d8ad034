"""Spending one of the user's slots or uses, and steps that run only if there was one."""

from knockabout.engine.kernel.hit import GATHERING_DICE, Hit
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable, in_words, numbers_of, run_steps
from knockabout.engine.model.step import Outlook, Step
from knockabout.engine.pools import draw_on, uses_left


class SpendStep(Runnable):
    def __init__(
        self, pool: str, then: tuple[Step, ...], points: int = 1, per_level: bool = False
    ) -> None:
        self.stage = GATHERING_DICE
        self.pool = pool
        self.then = then
        self.points = points
        self.per_level = per_level  # of the spell that has set its trigger off

    def run(self, scene: Scene, hit: Hit) -> None:
        if self.could_change(hit):
            draw_on(hit.attacker, self.pool, self._price(hit))
            run_steps(scene, hit, self.then)

    def could_change(self, hit: Hit) -> bool:
        return uses_left(hit.attacker, self.pool) >= self._price(hit)

    def _price(self, hit: Hit) -> int:
        return self.points * (numbers_of(hit)["spell_level"] if self.per_level else 1)

    def describe(self) -> str:
        points = f" ({self.points})" if self.points > 1 else ""
        points += " for each level" if self.per_level else ""
        return f"spends {self.pool}{points}" + (f": {in_words(self.then)}" if self.then else "")

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.spends += (self.pool,)
        outlook.foresee(self.then, chance)
