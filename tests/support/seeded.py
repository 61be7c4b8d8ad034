"""An oracle that rolls every die, and makes every decision, at random."""

from knockabout.engine.dice.dice import ADVANTAGE, D20, STRAIGHT
from knockabout.engine.kernel.oracle import Oracle


class RandomOracle(Oracle):
    def __init__(self, random):
        self.random = random

    def total(self, ask, who, about, dice, edge=STRAIGHT):
        rolls = [
            sum(self.random.randint(1, dice.sides) for _ in range(dice.count))
            for _ in range(1 if edge == STRAIGHT else 2)
        ]
        return (max(rolls) if edge == ADVANTAGE else min(rolls)) + dice.bonus

    def test(self, ask, who, about, bonus, dc, edge, boon):
        face = self.total(ask, who, about, D20, edge)
        return ask.grade(
            face, face + bonus + (self.total(ask, who, about, boon) if boon else 0), dc
        )

    def choose(self, ask, who, about, options):
        return self.random.choice([options[0], *options])
