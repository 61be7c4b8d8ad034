"""Dice that are rolled in their roller's favour."""

from collections.abc import Callable
from dataclasses import dataclass
from math import comb
from typing import Final

from knockabout.engine.dice.dice import Dice
from knockabout.engine.dice.weights import weights


@dataclass(frozen=True)
class Favour:
    reroll_up_to: int = 0  # a die that shows no more is rolled again, once
    lowest_face: int = 0  # a die that shows less counts as this
    twice: bool = False  # all are rolled twice, and the better total stands
    reroll_lowest: int = 0  # so many are rolled again, of those that show less than the mean

    def joined(self, other: "Favour") -> "Favour":
        return Favour(
            max(self.reroll_up_to, other.reroll_up_to),
            max(self.lowest_face, other.lowest_face),
            self.twice or other.twice,
            max(self.reroll_lowest, other.reroll_lowest),
        )

    def faces(self, dice: Dice, throw: Callable[[], int]) -> list[int]:
        """Those that count, when `throw` rolls one of the dice."""
        first = [self._face(throw) for _ in range(dice.count)]
        for at in sorted(range(dice.count), key=first.__getitem__)[: self.reroll_lowest]:
            first[at] = throw() if 2 * first[at] <= dice.sides else first[at]
        second = [self._face(throw) for _ in range(dice.count if self.twice else 0)]
        return second if sum(second) > sum(first) else first

    def _face(self, throw: Callable[[], int]) -> int:
        face = throw()
        return max(self.lowest_face, throw() if face <= self.reroll_up_to else face)

    def weights(self, dice: Dice) -> dict[int, int]:
        """Each total with the number of ways to roll it, lowest first."""
        if self.reroll_lowest:
            return _with_lowest_rerolled(dice, min(self.reroll_lowest, dice.count))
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
            f"rerolling up to {self.reroll_lowest} low dice" if self.reroll_lowest else "",
            "the better of two rolls" if self.twice else "",
        ]
        return ", ".join([way for way in ways if way])


def _with_lowest_rerolled(dice: Dice, most: int) -> dict[int, int]:
    """Deals out the dice to each face in turn, lowest first, and then rolls those set aside."""
    dealt = {(dice.count, 0, dice.bonus): 1}  # by dice to deal, dice set aside and total
    for face in range(1, dice.sides + 1):
        further: dict[tuple[int, int, int], int] = {}
        for (left, aside, total), ways in dealt.items():
            for count in range(left if face == dice.sides else 0, left + 1):
                more = min(count, most - aside) if 2 * face <= dice.sides else 0
                key = (left - count, aside + more, total + face * (count - more))
                further[key] = further.get(key, 0) + ways * comb(left, count)
        dealt = further
    totals: dict[int, int] = {}
    for (_, aside, total), ways in dealt.items():
        for shown, count in weights(Dice(aside, dice.sides, total)):
            totals[shown] = totals.get(shown, 0) + ways * count * dice.sides ** (most - aside)
    return dict(sorted(totals.items()))


NO_FAVOUR: Final = Favour()
