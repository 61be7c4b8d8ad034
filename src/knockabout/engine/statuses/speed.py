"""What conditions and statuses do to speed, and to staying in the air."""

from typing import Final

from mypy_extensions import i64

from knockabout.engine.model.conditions import (
    GONE,
    GRAPPLED,
    HELPLESS,
    INCAPACITATED,
    PARALYZED,
    PRONE,
    RESTRAINED,
    STUNNED,
)
from knockabout.engine.model.creature import Creature
from knockabout.engine.model.gaits import SUSPENDED, UNHINDERED
from knockabout.engine.model.status import HOVERS, SPEED

BINDING: Final = PARALYZED | RESTRAINED  # which magic cannot put on one who is unhindered by it


def speed_now_ft(creature: Creature, base_ft: i64) -> i64:
    """What is left of one of its speeds."""
    stats, edition = creature.stats, creature.edition
    if not (creature.conditions or creature.exhaustion or stats.borne):
        return base_ft
    # 2024's Stunned no longer stops a creature from moving.
    rooted = GRAPPLED | RESTRAINED | GONE | (HELPLESS if edition == 2014 else HELPLESS & ~STUNNED)
    if creature.conditions & rooted or not base_ft:
        return 0
    if stats.gaits & UNHINDERED:
        base_ft = _unslowed_by_magic_ft(creature, base_ft)
    else:
        base_ft = (base_ft + stats.speed_bonus_ft) * stats.speed_percent // 100
    if edition == 2024:
        base_ft -= 5 * creature.exhaustion
    elif creature.exhaustion >= 2:
        base_ft = 0 if creature.exhaustion >= 5 else base_ft // 2
    return max(0, base_ft)


def _unslowed_by_magic_ft(creature: Creature, base_ft: int) -> int:
    magical = [one.status.key for one in creature.statuses if one.magical or one.conferred]
    percent = 100
    for status, _ in creature.stats.borne:
        for one in status.modifiers:
            slows = one.add < 0 or one.percent < 100
            if one.to == SPEED and not (slows and status.key in magical):
                base_ft, percent = base_ft + one.add, percent * one.percent // 100
    return base_ft * percent // 100


def can_move(creature: Creature) -> bool:
    """Whether anything would be left of even the greatest speed."""
    return speed_now_ft(creature, 1000) > 0


def stays_aloft(creature: Creature) -> bool:
    """Whether the creature can keep itself in the air, or a status does that for it."""
    stats = creature.stats
    if stats.gaits & SUSPENDED:
        return True
    if not stats.fly_ft:
        return False
    if stats.powers & HOVERS or (stats.hover and creature.hp > 0):
        return True
    grounded = PRONE | INCAPACITATED if creature.edition == 2024 else PRONE
    return not creature.conditions & grounded and speed_now_ft(creature, stats.fly_ft) > 0
