"""Steps whose main damage has grown with one of the user's marks."""

from dataclasses import replace

from knockabout.engine.dice.dice import Dice
from knockabout.engine.kernel.hit import Hit, Use
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable, in_words, runnable
from knockabout.engine.model.damage import DamagePart
from knockabout.engine.model.step import Outlook, Step


class GrowStep(Runnable):
    def __init__(self, mark: str, steps: tuple[Step, ...], shrinks: bool) -> None:
        self.per_target = False
        self.mark = mark  # one more die for each
        self.steps = steps
        self.shrinks = shrinks  # or one fewer

    def perform(self, scene: Scene, use: Use) -> None:
        action = replace(use.action, steps=self.steps)
        main, dice = action.damage[0], action.damage[0].dice
        change = use.user.count(self.mark) * (-1 if self.shrinks else 1)
        grown = Dice(max(1, dice.count + change), dice.sides, dice.bonus)
        parts = (DamagePart(grown, main.type), *action.damage[1:])
        inner = Use(use.user, replace(action, changed_damage=parts), use.targets)
        inner.blast, inner.cause, inner.ongoing = use.blast, use.cause, use.ongoing
        for step in self.steps:
            runnable(step).perform(scene, inner)

    def run(self, scene: Scene, hit: Hit) -> None:
        use = Use(hit.attacker, hit.action, [hit.target])
        use.blast, use.cause, use.ongoing = hit.blast, hit.use.cause, hit.use.ongoing
        self.perform(scene, use)

    def describe(self) -> str:
        change = "one die fewer" if self.shrinks else "one more die"
        return f"{in_words(self.steps, '; ')}, with {change} for each {self.mark}"

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.foresee(self.steps, chance)
