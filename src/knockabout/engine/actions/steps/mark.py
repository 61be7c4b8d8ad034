"""Keeping count of something on the target, for a later proviso to read."""

from knockabout.engine.dice.amount import Amount
from knockabout.engine.kernel.hit import GATHERING_DICE, HURT, Hit
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable, numbers_of
from knockabout.engine.model.step import Outlook


class MarkStep(Runnable):
    def __init__(self, name: str, add: Amount | None, clears: bool) -> None:
        # So that a proviso which follows it sees it, unless it has to wait for the damage.
        self.stage = HURT if add is not None and "damage" in str(add) else GATHERING_DICE
        self.name = name
        self.add = add  # None: the count becomes 1
        self.clears = clears

    def run(self, scene: Scene, hit: Hit) -> None:
        target, count = hit.target, 0 if self.clears else 1
        if self.add is not None:
            count = target.count(self.name) + self.add.value(numbers_of(hit))
        target.set_count(self.name, count)

    def describe(self) -> str:
        return ""

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.acts = True
        if not self.clears:
            outlook.marks += (self.name,)
