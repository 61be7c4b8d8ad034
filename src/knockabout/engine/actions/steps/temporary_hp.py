"""Temporary hit points, which do not add to those that a creature has."""

from typing import Final

from knockabout.engine.dice.dice import Dice
from knockabout.engine.kernel.events import HasTemporaryHp
from knockabout.engine.kernel.hit import Hit
from knockabout.engine.kernel.oracle import Ask
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable, rolled_by_user
from knockabout.engine.model.step import Outlook

TEMPORARY_HP: Final = Ask("temporary-hp", "temporary HP from {}")


class TemporaryHpStep(Runnable):
    def __init__(self, dice: Dice) -> None:
        self.dice = dice

    def run(self, scene: Scene, hit: Hit) -> None:
        target = hit.target
        target.temp_hp = max(target.temp_hp, rolled_by_user(scene, TEMPORARY_HP, hit, self.dice))
        scene.witness.tell(HasTemporaryHp(target, target.temp_hp))

    def describe(self) -> str:
        return f"{self.dice} temporary HP"

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.acts = True
