"""Dice that are rolled in their roller's favour."""

from collections.abc import Callable
from typing import Final, NamedTuple

from knockabout.engine.dice.dice import Dice


class Favour(NamedTuple):
    reroll_up_to: int = 0  # a die that shows no more is rolled again, once
    lowest_face: int = 0  # a die that shows less counts as this
    twice: bool = False  # all are rolled twice, and the better total stands

    def joined(self, other: "Favour") -> "Favour":
        return Favour(
            max(self.reroll_up_to, other.reroll_up_to),
            max(self.lowest_face, other.lowest_face),
            self.twice or other.twice,
        )

    def faces(self, dice: Dice, throw: Callable[[], int]) -> list[int]:
        """Those that count, when `throw` rolls one of the dice."""
        first = [self._face(throw) for _ in range(dice.count)]
        second = [self._face(throw) for _ in range(dice.count if self.twice else 0)]
        return second if sum(second) > sum(first) else first

    def _face(self, throw: Callable[[], int]) -> int:
        face = throw()
        return max(self.lowest_face, throw() if face <= self.reroll_up_to else face)

    def weights(self, dice: Dice) -> dict[int, int]:
        """Each total with the number of ways to roll it, lowest first."""
        rerolled = min(self.reroll_up_to, dice.sides)
        ways = {dice.bonus: 1}
        for _ in range(dice.count):
            sums: dict[int, int] = {}
            for total, count in ways.items():
                for face in range(1, dice.sides + 1):
                    face_ways = rerolled + (dice.sides if face > rerolled else 0)
                    reached = total + max(self.lowest_face, face)
                    sums[reached] = sums.get(reached, 0) + count * face_ways
            ways = sums
        below = 0
        for total in ways if self.twice else ():
            ways[total], below = ways[total] * (ways[total] + 2 * below), below + ways[total]
        return ways

    def in_words(self) -> str:
        ways = [
            f"rerolling any die of {self.reroll_up_to} or less" if self.reroll_up_to else "",
            f"each die at least {self.lowest_face}" if self.lowest_face else "",
            "the better of two rolls" if self.twice else "",
        ]
        return ", ".join([way for way in ways if way])


NO_FAVOUR: Final = Favour()
