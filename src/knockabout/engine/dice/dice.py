"""A handful of like dice with a flat bonus."""

from typing import Final

# An edge is advantage or disadvantage on a single die.
ADVANTAGE: Final = 1
STRAIGHT: Final = 0
DISADVANTAGE: Final = -1


class Dice:
    """`count` dice of `sides`, plus `bonus`. A flat number has a count of 0. Never changed."""

    __slots__ = ("bonus", "count", "sides")

    def __init__(self, count: int, sides: int, bonus: int = 0) -> None:
        self.count = count
        self.sides = sides if count else 0
        self.bonus = bonus

    @property
    def lowest(self) -> int:
        return self.count + self.bonus

    @property
    def highest(self) -> int:
        return self.count * self.sides + self.bonus

    @property
    def twice_mean(self) -> int:
        """The mean, doubled so that it is a whole number."""
        return self.lowest + self.highest

    def plus(self, bonus: int) -> "Dice":
        return Dice(self.count, self.sides, self.bonus + bonus)

    def doubled(self) -> "Dice":
        """The dice of a critical hit: the bonus stays as it is."""
        return Dice(self.count * 2, self.sides, self.bonus)

    def __str__(self) -> str:
        if not self.count:
            return str(self.bonus)
        return f"{self.count}d{self.sides}" + (f"{self.bonus:+d}" if self.bonus else "")

    def __repr__(self) -> str:
        return f"Dice({self.count}, {self.sides}, {self.bonus})"

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Dice)
            and self.count == other.count
            and self.sides == other.sides
            and self.bonus == other.bonus
        )

    def __hash__(self) -> int:
        return hash((self.count, self.sides, self.bonus))


D4: Final = Dice(1, 4)
D6: Final = Dice(1, 6)
D20: Final = Dice(1, 20)
