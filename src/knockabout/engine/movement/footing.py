"""Keeping one's feet after a knockback."""

from knockabout.engine.kernel.hit import ACROBATICS_CHECK, STRENGTH_SAVE, Knockback
from knockabout.engine.kernel.oracle import PASSED
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.model.creature import Creature
from knockabout.engine.model.terms import STR
from knockabout.engine.rolls.d20 import check, saves


def keeps_feet(scene: Scene, creature: Creature, knockback: Knockback) -> bool:
    asks, dc = scene.rules.knockback_asks, knockback.footing_dc
    if knockback.footing == ACROBATICS_CHECK:
        return check(scene, asks.footing_check, creature, ("acrobatics",), dc) >= PASSED
    return knockback.footing == STRENGTH_SAVE and saves(
        scene, asks.footing_save, creature, (STR,), dc, against_prone=True
    )
