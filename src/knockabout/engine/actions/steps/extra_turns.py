"""Further turns for the user, straight after this one."""

from typing import Final

from knockabout.engine.costs import EXTRA_TURNS
from knockabout.engine.dice.dice import Dice
from knockabout.engine.kernel.hit import Hit
from knockabout.engine.kernel.oracle import Ask
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable, rolled_by_user
from knockabout.engine.model.step import Outlook

HOW_MANY: Final = Ask("extra-turns", "turns from {}")


class ExtraTurnsStep(Runnable):
    def __init__(self, dice: Dice) -> None:
        self.per_target = False
        self.dice = dice

    def run(self, scene: Scene, hit: Hit) -> None:
        hit.attacker.set_count(EXTRA_TURNS, rolled_by_user(scene, HOW_MANY, hit, self.dice))

    def describe(self) -> str:
        return f"{self.dice} more turns in a row"

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.acts = True
