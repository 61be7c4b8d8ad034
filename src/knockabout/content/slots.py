"""Spell slots, by class and level."""

from collections.abc import Sequence

FULL, HALF, PACT = "full", "half", "pact"

# For each level of spell, the caster levels at which a slot of it is gained.
_GAINED_AT = (
    (1, 1, 2, 3),
    (3, 3, 4),
    (5, 5, 6),
    (7, 8, 9),
    (9, 10, 18),
    (11, 19),
    (13, 20),
    (15,),
    (17,),
)
_PACT_SLOTS_GAINED_AT = (1, 2, 11, 17)
_HIGHEST_PACT_SLOT = 5

Caster = tuple[str, int]  # how a class gains its slots, and the levels in it


def slots_of(casters: Sequence[Caster], edition: int) -> list[int]:
    """How many of each level, from level 1 up to the highest. Pact slots are among them."""
    caster_level = _caster_level(casters, edition)
    slots = [sum(caster_level >= level for level in levels) for levels in _GAINED_AT]
    for level, count in pact_slots(casters).items():
        slots[level - 1] += count
    while slots and not slots[-1]:
        slots.pop()
    return slots


def pact_slots(casters: Sequence[Caster]) -> dict[int, int]:
    """Their number, by their one level."""
    return {
        min(_HIGHEST_PACT_SLOT, (level + 1) // 2): sum(level >= at for at in _PACT_SLOTS_GAINED_AT)
        for kind, level in casters
        if kind == PACT
    }


def _caster_level(casters: Sequence[Caster], edition: int) -> int:
    full = [level for kind, level in casters if kind == FULL]
    # In 2014 a half caster starts at level 2, and is rounded down beside another caster.
    half = [level for kind, level in casters if kind == HALF and (level > 1 or edition == 2024)]
    rounds_up = edition == 2024 or len(full) + len(half) == 1
    return sum(full) + sum((level + rounds_up) // 2 for level in half)
