"""Keeping one's feet after a knockback. Both knockback rules use this table."""

from typing import Final

from knockabout.engine.kernel.hit import ACROBATICS_CHECK, STRENGTH_SAVE, Knockback
from knockabout.engine.kernel.oracle import PASSED, Ask
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.model.creature import Creature
from knockabout.engine.model.terms import STR
from knockabout.engine.rolls.d20 import check, saves

FOOTING_CHECK: Final = Ask("knockback.footing", "{} check to stay up")
FOOTING_SAVE: Final = Ask("knockback.save", "{} save to stay up")

# For up to 10 ft, 20 ft, and so on.
FOOTING_DCS: Final = (10, 13, 15, 18, 20, 23, 25)


def footing_dc(distance_ft: int) -> int | None:
    """None from 75 ft on, where there is no roll to make."""
    row = max(0, distance_ft - 1) // 10
    return FOOTING_DCS[row] if row < len(FOOTING_DCS) else None


def keeps_feet(scene: Scene, creature: Creature, knockback: Knockback) -> bool:
    dc = knockback.footing_dc
    if knockback.footing == ACROBATICS_CHECK:
        return check(scene, FOOTING_CHECK, creature, ("acrobatics",), dc) >= PASSED
    return knockback.footing == STRENGTH_SAVE and saves(
        scene, FOOTING_SAVE, creature, (STR,), dc, against_prone=True
    )
