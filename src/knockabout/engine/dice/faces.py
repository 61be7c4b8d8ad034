"""What the single dice may have shown, given their total. Each result is a count of ways."""

from functools import lru_cache
from itertools import combinations
from math import comb, factorial


@lru_cache(maxsize=1024)
def _ways(count: int, sides: int, total: int) -> int:
    if not count:
        return 1 if total == 0 else 0
    return sum([_ways(count - 1, sides, total - face) for face in range(1, min(sides, total) + 1)])


def ways_by_highest_faces(count: int, sides: int, total: int) -> tuple[int, ...]:
    """With none of the dice on its highest face, with one, and so on."""
    return tuple(
        [
            comb(count, highest) * _ways(count - highest, sides - 1, total - highest * sides)
            for highest in range(count + 1)
        ]
    )


def ways_by_matching(count: int, sides: int, total: int) -> tuple[int, ...]:
    """With every face different, and with two or more alike."""
    sets = [faces for faces in combinations(range(1, sides + 1), count) if sum(faces) == total]
    different = len(sets) * factorial(count)
    return different, _ways(count, sides, total) - different
