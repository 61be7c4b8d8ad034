"""What features have changed in one casting of a spell, beyond its steps."""

from dataclasses import dataclass
from typing import NamedTuple


class Price(NamedTuple):
    name: str  # of the change
    pool: str
    points: int
    exclusive: bool


@dataclass(frozen=True)
class Casting:
    chosen: tuple[str, ...] = ()  # the options, as they were declared
    prices: tuple[Price, ...] = ()
    exclusive: int = 0  # how many of its options allow no other
    spares: int = 0  # allies, who pass their saves
    spares_wholly: bool = False  # and take no half damage
    hinders_first_save: bool = False  # of one target
    hinders_later_saves: bool = False
    only_levelled_spell: bool = False  # of its turn
