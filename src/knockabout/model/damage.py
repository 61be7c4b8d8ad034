"""Damage types, and damage as it is printed: `2d8+4 bludgeoning + 1d6 fire`."""

import re
from typing import Final

from knockabout.dice.dice import Dice
from knockabout.dice.notation import parse_sum, plain_notation
from knockabout.errors import InputError, unknown

BLUDGEONING: Final = "bludgeoning"
PHYSICAL_TYPES: Final = (BLUDGEONING, "piercing", "slashing")
DAMAGE_TYPES: Final = (
    "acid",
    BLUDGEONING,
    "cold",
    "fire",
    "force",
    "lightning",
    "necrotic",
    "piercing",
    "poison",
    "psychic",
    "radiant",
    "slashing",
    "thunder",
)
# A defence with this prefix holds only against nonmagical attacks.
NONMAGICAL: Final = "nonmagical "

_WORD: Final = re.compile(r"([a-z]{2,})")
_FILLER: Final = re.compile(r"\bdamage\b")
_JOINER: Final = re.compile(r",? *\b(?:plus|and)\b|,")


class DamagePart:
    """Dice of one damage type, and the feature or effect that adds them, if any. Never changed."""

    __slots__ = ("_rolls", "critical_dice", "dice", "source", "type")

    def __init__(self, dice: Dice, damage_type: str, source: str = "") -> None:
        self.dice: Final = dice
        self.critical_dice: Final = dice.doubled()
        self.type: Final = damage_type
        self.source: Final = source
        self._rolls: Final[dict[int, dict[str, int]]] = {}

    def showing(self, total: int) -> dict[str, int]:
        """A roll of this part alone, as damage by type. It is remembered, so never change it."""
        rolled = self._rolls.get(total)
        if rolled is None:
            rolled = self._rolls[total] = {self.type: max(0, total)}
        return rolled

    def __str__(self) -> str:
        return f"{self.dice} {self.type}"


def parse_damage(text: str) -> tuple[DamagePart, ...]:
    """The parts of a damage line. The first is the main damage."""
    pieces = _WORD.split(_JOINER.sub("+", _FILLER.sub("", plain_notation(text))))
    if len(pieces) == 1 or pieces[-1].strip(" ."):
        raise InputError(f'"{text}" needs a damage type after its dice, such as "2d6+3 slashing"')
    parts: list[DamagePart] = []
    for index in range(0, len(pieces) - 1, 2):
        damage_type = pieces[index + 1]
        if damage_type not in DAMAGE_TYPES:
            raise unknown("damage type", damage_type, DAMAGE_TYPES)
        if index and not pieces[index].lstrip().startswith("+"):
            raise InputError(f'"{text}" needs a + between its parts')
        parts.extend(DamagePart(dice, damage_type) for dice in parse_sum(pieces[index]))
    return tuple(parts)


def format_damage(parts: tuple[DamagePart, ...]) -> str:
    return " + ".join(str(part) for part in parts)
