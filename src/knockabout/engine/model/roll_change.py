"""What a trigger can do to a d20 test that has been rolled."""

from dataclasses import dataclass
from typing import Final

from knockabout.engine.dice.dice import STRAIGHT, Dice

# What is rolled again.
THE_DIE: Final = "die"  # with advantage, only one of the two
THE_TEST: Final = "test"

# What a test can be made.
SUCCESS: Final = "success"
FAILURE: Final = "failure"
TWENTY: Final = "20"


@dataclass(frozen=True)
class RollChange:
    tests: tuple[str, ...]  # attacks, saves or checks
    abilities: tuple[int, ...] = ()  # of a save or a check. None: all of them
    against: tuple[str, ...] = ()  # conditions, schools or creature types: a save needs any
    dice: Dice | None = None  # with `reroll`, a number to add to the new roll
    subtracts: bool = False
    reroll: str = ""
    roll_mode: int = STRAIGHT  # of the new roll
    becomes: str = ""
    refunds: bool = False  # its use, if the result stands

    @property
    def swing(self) -> int:
        """The most by which it can move a total that stands."""
        return 0 if self.dice is None or self.reroll else self.dice.highest
