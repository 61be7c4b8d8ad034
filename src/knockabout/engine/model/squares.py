"""Names of squares: a column letter and a row number, as in `C7` or `AB12`."""

import re
from typing import Final

from knockabout.errors import InputError

_SQUARE: Final = re.compile(r"\s*([a-z]{1,3})\s*([0-9]{1,4})\s*", re.IGNORECASE | re.ASCII)


def square_name(x: int, y: int) -> str:
    letters = ""
    column = x + 1
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return f"{letters}{y + 1}"


def parse_square(name: str) -> tuple[int, int]:
    """The column and row, counted from 0."""
    match = _SQUARE.fullmatch(name)
    if match is None or int(match[2]) == 0:
        raise InputError(f'"{name}" is not a square. Write a column letter and a row, such as C7')
    column = 0
    for letter in match[1].upper():
        column = column * 26 + ord(letter) - ord("A") + 1
    return column - 1, int(match[2]) - 1


def parse_squares(span: str) -> list[tuple[int, int]]:
    """One square, or two opposite corners of a rectangle, as in `C7:F7`."""
    return [parse_square(corner) for corner in span.split(":", 1)]
