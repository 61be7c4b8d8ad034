"""Reads dice notation such as `2d8 + 4`."""

import re
from typing import Final

from knockabout.engine.dice.dice import Dice
from knockabout.errors import InputError

MOST_DICE: Final = 100
MOST_SIDES: Final = 100
LARGEST_BONUS: Final = 10_000
LONGEST_NOTATION: Final = 200

_MINUS_SIGNS: Final = re.compile("[\u2010-\u2015\u2212]")
_TERM: Final = re.compile(r"\s*([+-]?)\s*(?:([0-9]*)\s*d\s*([0-9]+)|([0-9]+))\s*")


def plain_notation(text: str) -> str:
    """Lower case, with typographic dashes as minus signs."""
    if len(text) > LONGEST_NOTATION:
        raise InputError(f"dice notation is limited to {LONGEST_NOTATION} characters")
    return _MINUS_SIGNS.sub("-", text).lower().strip()


def parse_sum(text: str) -> list[Dice]:
    """The terms of a sum such as `1d8 + 1d6 + 3`. The flat bonus joins the first of them."""
    notation = plain_notation(text)
    terms: list[Dice] = []
    bonus = position = 0
    while position < len(notation) or position == 0:
        term = _TERM.match(notation, position)
        if term is None or (position and not term[1]):
            raise InputError(f'cannot read "{text.strip()}" as dice, such as 2d8+4')
        if term[4]:
            bonus += int(term[1] + term[4])
        elif term[1] == "-":
            raise InputError(f'"{text.strip()}" subtracts dice: only a number can be subtracted')
        else:
            terms.append(Dice(int(term[2] or "1"), int(term[3])))
        position = term.end()
    _check_limits(text.strip(), terms, bonus)
    if not terms:
        return [Dice(0, 0, bonus)]
    return [terms[0].plus(bonus), *terms[1:]]


def parse_dice(text: str) -> Dice:
    """One kind of die with a bonus, or a flat number."""
    terms = parse_sum(text)
    if len(terms) > 1:
        raise InputError(f'"{text.strip()}" must be one kind of die, such as 2d8+4')
    return terms[0]


def _check_limits(text: str, terms: list[Dice], bonus: int) -> None:
    if any(dice.sides < 1 or dice.sides > MOST_SIDES for dice in terms):
        raise InputError(f'"{text}" needs at least one die, with 1 to {MOST_SIDES} sides')
    if sum(dice.count for dice in terms) > MOST_DICE:
        raise InputError(f'"{text}" has more than {MOST_DICE} dice')
    if abs(bonus) > LARGEST_BONUS:
        raise InputError(f'"{text}" has a bonus beyond {LARGEST_BONUS}')
