"""A change to the d20 test that has set a trigger off."""

from knockabout.engine.dice.dice import ADVANTAGE, DISADVANTAGE
from knockabout.engine.kernel.hit import Hit
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable
from knockabout.engine.model.conditions import ALL_STATES
from knockabout.engine.model.roll_change import RollChange
from knockabout.engine.model.status import ATTACKS
from knockabout.engine.model.step import Outlook
from knockabout.engine.model.terms import ABILITY_NAMES


class ChangeRollStep(Runnable):
    def __init__(self, change: RollChange) -> None:
        self.per_target = False
        self.change = change

    def run(self, scene: Scene, hit: Hit) -> None:
        """`engine.rolls.changing` has offered it, and makes the change."""

    def describe(self) -> str:
        change = self.change
        abilities = "/".join([ABILITY_NAMES[one][:3] for one in change.abilities])
        tests = ["attack roll" if one == ATTACKS else one[:-1] for one in change.tests]
        roll = " ".join([word for word in ("the", abilities, " or ".join(tests)) if word])
        if change.against:
            causes = [f"being {one}" if one in ALL_STATES else one for one in change.against]
            roll += f" against {' or '.join(causes)}"
        if change.becomes:
            return f"makes {roll} a {change.becomes}"
        if change.reroll:
            modes = {ADVANTAGE: " with advantage", DISADVANTAGE: " with disadvantage"}
            more = f" at {'-' if change.subtracts else '+'}{change.dice}" if change.dice else ""
            return f"rerolls {roll}{modes.get(change.roll_mode, '')}{more}"
        words = f"takes {change.dice} off" if change.subtracts else f"adds {change.dice} to"
        return f"{words} {roll}" + (" (spent only if that turns it)" if change.refunds else "")

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.roll_change, outlook.acts = self.change, True
