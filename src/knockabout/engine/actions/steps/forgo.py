"""Giving up some of the dice that have been added to a hit, to pay for other steps."""

from knockabout.engine.dice.dice import Dice
from knockabout.engine.kernel.hit import GATHERING_DICE, Hit
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable, any_could_change, in_words, run_steps
from knockabout.engine.model.damage import DamagePart
from knockabout.engine.model.names import folded
from knockabout.engine.model.step import Outlook, Step


class ForgoStep(Runnable):
    def __init__(self, source: str, count: int, then: tuple[Step, ...]) -> None:
        self.stage = GATHERING_DICE
        self.source = source
        self.count = count
        self.then = then

    def run(self, scene: Scene, hit: Hit) -> None:
        part = self._part(hit)
        if part is None:
            return
        dice = Dice(part.dice.count - self.count, part.dice.sides, part.dice.bonus)
        left = (DamagePart(dice, part.type, part.source),) if dice.highest else ()
        hit.parts = tuple([one for one in hit.parts if one is not part]) + left
        run_steps(scene, hit, self.then)

    def could_change(self, hit: Hit) -> bool:
        return self._part(hit) is not None and any_could_change(self.then, hit)

    def _part(self, hit: Hit) -> DamagePart | None:
        for part in hit.parts:
            if folded(part.source) == self.source and part.dice.count >= self.count:
                return part
        return None

    def describe(self) -> str:
        dice = "1 die" if self.count == 1 else f"{self.count} dice"
        return f"for {dice} of {self.source}, {in_words(self.then)}"

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.changes_dice = True
        outlook.foresee(self.then, chance)
