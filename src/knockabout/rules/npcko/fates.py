"""The fate tables, and which of them a killing blow uses."""

from typing import Final

from knockabout.rulekit import DEAD, DYING, STABLE, KillingBlow

FATES: Final = (DEAD, DYING, STABLE)
BASE_TABLE: Final = (11, 16)
# The lowest d20 that is dying, and the lowest that is stable. The most lethal types come first.
TABLES: Final = {
    "necrotic": (21, 21),
    "radiant": (21, 21),
    "fire": (9, 20),
    "cold": (9, 20),
    "acid": (9, 20),
    "poison": (7, 20),
    "force": (11, 19),
    "thunder": (11, 19),
    "bludgeoning": BASE_TABLE,
    "piercing": BASE_TABLE,
    "slashing": BASE_TABLE,
    "lightning": (12, 13),
    "psychic": (6, 11),
}


def deciding_type(blow: KillingBlow) -> str:
    """The type that did most. A tie goes to the more lethal."""
    if len(blow.damage) == 1:
        return blow.damage[0][0]
    amounts = dict(blow.damage)
    most = max(amounts.values())
    return next(kind for kind in TABLES if amounts.get(kind) == most)
