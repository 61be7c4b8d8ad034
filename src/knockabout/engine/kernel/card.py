"""A house rule's reference page, as data that any medium can lay out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Final

from knockabout.engine.model.stat_block import StatBlock
from knockabout.engine.model.terms import SIZES

# Follows whatever is Knockabout's ruling, and not the rule's author's.
OURS: Final = "\N{DAGGER}"


@dataclass(frozen=True)
class Passage:
    heading: str
    lines: Sequence[str] = ()
    table: Sequence[Sequence[object]] = ()  # the first row and the first column are headings


@dataclass(frozen=True)
class Card:
    passages: Sequence[Passage] = ()
    reminder: Callable[[StatBlock], str] | None = None  # a line for that creature's own card


def by_size(rows: dict[str, Sequence[object]]) -> list[list[object]]:
    """A table with a column for each size."""
    table: list[list[object]] = [["Size", *[size.title() for size in SIZES]]]
    for heading, values in rows.items():
        table.append([heading, *values])
    return table


def in_words(names: Sequence[str]) -> str:
    """Such as "acid, cold and fire"."""
    return " and ".join([part for part in (", ".join(names[:-1]), names[-1]) if part])
