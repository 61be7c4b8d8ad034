"""Healing."""

from typing import Final

from knockabout.engine.dice.dice import Dice
from knockabout.engine.health.dying import heal
from knockabout.engine.kernel.events import IsNotAided
from knockabout.engine.kernel.hit import Hit
from knockabout.engine.kernel.oracle import Ask
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable, rolled_by_user
from knockabout.engine.model.step import Outlook

HEALING: Final = Ask("healing", "healing from {}")


class HealStep(Runnable):
    def __init__(self, dice: Dice, not_for: tuple[str, ...] = ()) -> None:
        self.dice = dice
        self.not_for = not_for  # creature types

    def run(self, scene: Scene, hit: Hit) -> None:
        target = hit.target
        if target.stats.type in self.not_for:
            scene.witness.tell(IsNotAided(target))
        elif not hit.use.ongoing or target.hp < target.max_hp:
            heal(scene, target, rolled_by_user(scene, HEALING, hit, self.dice))

    def describe(self) -> str:
        return f"heals {self.dice}"

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.heal, outlook.no_aid_for, outlook.acts = self.dice, self.not_for, True
