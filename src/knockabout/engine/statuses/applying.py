"""Putting conditions on creatures and taking them off, and what they do to speed."""

from typing import Final

from mypy_extensions import i64

from knockabout.engine.kernel.hit import can_fall_prone
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.witness import FLOORED
from knockabout.engine.model.conditions import (
    ADDLED,
    DODGING,
    GONE,
    GRAPPLED,
    HELPLESS,
    INCAPACITATED,
    MAGIC_FLIGHT,
    PETRIFIED,
    POISONED,
    PRONE,
    RAGING,
    READY,
    RESTRAINED,
    SLOWED,
    STUNNED,
    UNCONSCIOUS,
)
from knockabout.engine.model.creature import ActiveStatus, Creature
from knockabout.engine.statuses import rage

_MAGIC_FLIGHT_FT: Final = 60
_NEEDS_WITS: Final[i64] = DODGING | READY


def knock_prone(scene: Scene, creature: Creature) -> None:
    if can_fall_prone(creature):
        creature.set_flags(on=PRONE)
        scene.witness.announce("{} falls prone.", creature)
        scene.witness.count(FLOORED, creature)
    elif creature.conditions & ~creature.flags & PRONE:
        creature.set_flags(on=PRONE)  # so that it stays down when the timed cause runs out


def condition_immunities(creature: Creature) -> int:
    """Its own, and those that its conditions give it."""
    return creature.stats.condition_immunities | (
        POISONED if creature.conditions & PETRIFIED else 0
    )


def add_status(scene: Scene, creature: Creature, lasting: ActiveStatus) -> None:
    """The same effect from the same source does not stack: the new one replaces it."""
    others = [
        effect
        for effect in creature.effects
        if effect.name != lasting.name or effect.source != lasting.source
    ]
    creature.set_effects((*others, lasting))
    if lasting.conditions & UNCONSCIOUS:
        knock_prone(scene, creature)
    if creature.conditions & INCAPACITATED:
        lose_wits(scene, creature)
    elif lasting.conditions & RAGING:
        rage.on_start(creature)
        end_concentration(scene, creature)


def end_status(scene: Scene, creature: Creature, lasting: ActiveStatus) -> None:
    creature.remove_effect(lasting)
    scene.witness.note("{}: {} ends.", creature, lasting.name)


def end_conditions(creature: Creature, conditions: i64) -> None:
    """Ends every effect that gives any of these."""
    if creature.conditions & conditions:
        creature.set_flags(off=conditions)
        kept = [effect for effect in creature.effects if not effect.conditions & conditions]
        creature.set_effects(tuple(kept))


def lose_wits(scene: Scene, creature: Creature) -> None:
    """Ends all that an incapacitated creature cannot keep up."""
    end_concentration(scene, creature)
    end_conditions(creature, _NEEDS_WITS)
    if creature.conditions & RAGING and not rage.outlasts_incapacity(creature):
        end_conditions(creature, RAGING)


def leave_fight(scene: Scene, creature: Creature) -> None:
    creature.set_effects(())
    creature.set_flags(on=GONE)
    lose_wits(scene, creature)


def start_concentrating(scene: Scene, caster: Creature, spell: str) -> None:
    end_concentration(scene, caster)
    caster.concentrate_on(spell)


def end_concentration(scene: Scene, caster: Creature) -> None:
    spell = caster.concentrating
    if not spell:
        return
    fight = scene.fight
    caster.concentrate_on("")
    scene.witness.announce("{}'s {} ends.", caster, spell)
    for creature in fight.creatures:
        kept = [
            effect
            for effect in creature.effects
            if not (effect.concentration and effect.source == caster.index)
        ]
        creature.set_effects(tuple(kept))
    fight.zones = tuple(
        [zone for zone in fight.zones if zone.source != caster.index or zone.action != spell]
    )


def can_react(edition: int, creature: Creature) -> bool:
    barred: i64 = INCAPACITATED | ADDLED if edition == 2014 else INCAPACITATED
    return creature.has_reaction and not creature.conditions & barred


def speed_now_ft(edition: i64, creature: Creature, base_ft: i64) -> i64:
    """What its conditions leave of one of its speeds."""
    if not (creature.conditions or creature.exhaustion):
        return base_ft
    # 2024's Stunned no longer stops a creature from moving.
    rooted = GRAPPLED | RESTRAINED | GONE | (HELPLESS if edition == 2014 else HELPLESS & ~STUNNED)
    if creature.conditions & rooted:
        return 0
    if creature.conditions & SLOWED:
        base_ft -= 10
    if edition == 2024:
        base_ft -= 5 * creature.exhaustion
    elif creature.exhaustion >= 2:
        base_ft = 0 if creature.exhaustion >= 5 else base_ft // 2
    return max(0, base_ft)


def base_fly_ft(creature: Creature) -> i64:
    fly_ft = creature.stats.fly_ft
    return max(fly_ft, _MAGIC_FLIGHT_FT) if creature.conditions & MAGIC_FLIGHT else fly_ft


def stays_aloft(edition: int, creature: Creature) -> bool:
    """Whether the creature can keep itself in the air."""
    fly_ft = base_fly_ft(creature)
    if not fly_ft:
        return False
    # The fly spell holds a creature up in 2014, and lets it hover in 2024.
    if creature.conditions & MAGIC_FLIGHT or (creature.stats.hover and creature.hp > 0):
        return True
    grounded = PRONE | INCAPACITATED if edition == 2024 else PRONE
    return not creature.conditions & grounded and speed_now_ft(edition, creature, fly_ft) > 0
