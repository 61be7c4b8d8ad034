"""A d20 test of which more is wanted than its grade, since it may yet be changed."""

from dataclasses import dataclass
from typing import Final, NamedTuple

from knockabout.engine.dice.dice import ADVANTAGE, STRAIGHT

RULED: Final = 1_000_000  # in place of a margin: the GM has given the grade, and no total
SETTLED: Final = 2_000_000  # nothing is to be offered for it


class Rolled(NamedTuple):
    grade: int
    margin: int  # the total, less the DC


@dataclass(frozen=True)
class OpenTest:
    bonus: int
    dc: int
    roll_mode: int
    bonus_dice: tuple[int, ...]
    rerolls_ones: bool = False
    least_face: int = 0
    least_total: int = 0  # 0 for none
    most_added: int = 0  # by all that could be offered afterwards
    most_taken: int = 0

    def rerolls(self, faces: list[int]) -> bool:
        return self.rerolls_ones and 1 in faces

    def face(self, faces: list[int], again: int) -> int:
        """The one that counts. `again` is the new roll of a 1, if it `rerolls`."""
        if self.rerolls(faces):
            at = faces.index(1)
            faces = [*faces[:at], again, *faces[at + 1 :]]
        return max(self.least_face, max(faces) if self.roll_mode == ADVANTAGE else min(faces))

    def total(self, face: int, extra: int) -> int:
        total = face + self.bonus + extra
        return max(total, self.least_total) if self.least_total else total

    @property
    def d20s(self) -> int:
        return 1 if self.roll_mode == STRAIGHT else 2
