"""Exact distributions, as whole numbers of ways."""

from functools import lru_cache

from knockabout.engine.dice.dice import ADVANTAGE, STRAIGHT, Dice


def weights(dice: Dice, roll_mode: int = STRAIGHT) -> list[tuple[int, int]]:
    """Each total with the number of ways to roll it, lowest first. Advantage needs one die."""
    lowest = dice.lowest
    return [
        (lowest + step, ways) for step, ways in enumerate(_ways(dice.count, dice.sides, roll_mode))
    ]


def signed_weights(dice: tuple[int, ...]) -> list[tuple[int, int]]:
    """For single dice, given by their sides: negative for one that is subtracted."""
    ways, lowest = [1], 0
    for sides in dice:
        ways, lowest = _with_one_more_die(ways, abs(sides)), lowest + min(1, sides)
    return [(lowest + step, count) for step, count in enumerate(ways)]


@lru_cache(maxsize=512)
def _ways(count: int, sides: int, roll_mode: int) -> list[int]:
    if roll_mode != STRAIGHT:
        higher_of_two = [2 * face - 1 for face in range(1, sides + 1)]
        return higher_of_two if roll_mode == ADVANTAGE else higher_of_two[::-1]
    ways = [1]
    for _ in range(count):
        ways = _with_one_more_die(ways, sides)
    return ways


def _with_one_more_die(ways: list[int], sides: int) -> list[int]:
    sums: list[int] = []
    window = 0
    for step in range(len(ways) + sides - 1):
        if step < len(ways):
            window += ways[step]
        if step >= sides:
            window -= ways[step - sides]
        sums.append(window)
    return sums
