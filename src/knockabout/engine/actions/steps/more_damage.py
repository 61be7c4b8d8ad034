"""Damage of whatever type the attack deals."""

from knockabout.engine.actions.steps.damage import DamageStep
from knockabout.engine.dice.dice import Dice
from knockabout.engine.kernel.hit import GATHERING_DICE, Hit
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable
from knockabout.engine.model.damage import DamagePart
from knockabout.engine.model.step import Outlook


class MoreDamageStep(Runnable):
    def __init__(self, dice: Dice, source: str) -> None:
        self.stage = GATHERING_DICE
        self.dice = dice
        self.source = source

    def run(self, scene: Scene, hit: Hit) -> None:
        cause = hit.use.cause
        main = hit.use.action.damage or (() if cause is None else cause.action.damage)
        if main:
            DamageStep((DamagePart(self.dice, main[0].type, self.source),)).run(scene, hit)

    def describe(self) -> str:
        return f"+{self.dice} of the attack's type"

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.changes_dice = outlook.hostile = outlook.acts = True
        if outlook.damage:
            outlook.add_damage((DamagePart(self.dice, outlook.damage[0].type),), chance)
