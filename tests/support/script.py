"""An oracle that reads its answers from a list."""

from dataclasses import dataclass

from knockabout.engine.dice.dice import STRAIGHT
from knockabout.engine.kernel.oracle import Oracle


@dataclass(frozen=True)
class Question:
    key: str
    who: str
    about: str
    dice: str = ""
    bonus: int = 0
    dc: int = 0
    roll_mode: int = STRAIGHT


class Script(Oracle):
    """Answers are `(key, answer)`, in the order in which the rules must ask for them.

    A d20 test is answered with the die's face, or with `(face, bonus dice)` under bless. Any
    other roll is answered with its total, bonus included, and a decision with an option.
    """

    def __init__(self, *answers):
        self.left = list(answers)
        self.asked = []
        self.offered = []  # the options of each decision

    def __getitem__(self, key):
        """The first question that was asked with this key."""
        return next(question for question in self.asked if question.key == key)

    def assert_used_up(self):
        assert not self.left, f"never asked: {self.left}"

    def _answer(self, question):
        assert isinstance(question.about, str), f"{question} cannot be put into words"
        assert self.left, f"no answer is left for {question}"
        key, answer = self.left.pop(0)
        assert key == question.key, f"expected {key}, but was asked {question}"
        self.asked.append(question)
        return answer

    def total(self, ask, who, about, dice, roll_mode=STRAIGHT):
        total = self._answer(Question(ask.key, who.id, about, str(dice), roll_mode=roll_mode))
        assert dice.lowest <= total <= dice.highest, f"{ask.key}: {dice} cannot total {total}"
        return total

    def test(self, ask, who, about, bonus, dc, roll_mode, bonus_dice):
        answer = self._answer(Question(ask.key, who.id, about, "1d20", bonus, dc, roll_mode))
        face, extra = answer if bonus_dice else (answer, 0)
        assert 1 <= face <= 20, f"{ask.key}: a d20 has no {face}"
        return ask.grade(face, face + bonus + extra, dc)

    def choose(self, ask, who, about, options):
        choice = self._answer(Question(ask.key, who.id, about))
        self.offered.append(options)
        assert choice in options, f"{ask.key}: {choice} is not one of {options}"
        return choice
