"""An oracle that rolls every die, and makes every decision, at random."""

from knockabout.engine.dice.dice import ADVANTAGE, D20, STRAIGHT
from knockabout.engine.kernel.oracle import Oracle


class RandomOracle(Oracle):
    def __init__(self, random):
        self.random = random

    def total(self, ask, who, about, dice, roll_mode=STRAIGHT):
        rolls = [
            sum(self.random.randint(1, dice.sides) for _ in range(dice.count))
            for _ in range(1 if roll_mode == STRAIGHT else 2)
        ]
        return (max(rolls) if roll_mode == ADVANTAGE else min(rolls)) + dice.bonus

    def test(self, ask, who, about, bonus, dc, roll_mode, bonus_dice):
        face = self.total(ask, who, about, D20, roll_mode)
        for sides in bonus_dice:
            bonus += self.random.randint(1, abs(sides)) * (1 if sides > 0 else -1)
        return ask.grade(face, face + bonus, dc)

    def choose(self, ask, who, about, options):
        return self.random.choice([options[0], *options])
