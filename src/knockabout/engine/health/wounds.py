"""Losing hit points, and dropping to 0."""

from typing import Final

from knockabout.engine.health.defences import DamageTaken, Impact
from knockabout.engine.health.dying import KNOCKED_OUT, die, fail_death_saves
from knockabout.engine.kernel.oracle import Ask
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.witness import DAMAGE_TAKEN, DROPS
from knockabout.engine.model.conditions import DOWN, PRONE, UNCONSCIOUS
from knockabout.engine.model.creature import (
    DEAD,
    DYING,
    STABLE,
    ActiveStatus,
    Creature,
    KillingBlow,
)
from knockabout.engine.model.terms import CON
from knockabout.engine.rolls.d20 import saves
from knockabout.engine.statuses import rage
from knockabout.engine.statuses.applying import add_status, end_concentration, lose_wits

CONCENTRATION: Final = Ask("concentration", "{} save to keep concentrating")
FORTITUDE: Final = Ask("undead-fortitude", "{} save for Undead Fortitude")

KNOCK_OUT: Final = "knock out"  # a manner of attack
REGENERATION_STOPPED: Final = "regeneration stopped"
_DEADLY_EXHAUSTION: Final = 6


def suffer(
    scene: Scene, target: Creature, harm: DamageTaken, part_of_killing_blow: bool = False
) -> bool:
    """Returns whether this is what drops the target."""
    if not harm.total:
        scene.witness.note("{} takes no damage.", target)
        return False
    scene.witness.count(DAMAGE_TAKEN, target, harm.total)
    if part_of_killing_blow:
        scene.witness.note("{} takes {}, as part of the blow that dropped it.", target, harm)
        return False
    regeneration = target.stats.regeneration
    if regeneration is not None and harm.has_any_of(regeneration.stopped_by):
        target.set_count(REGENERATION_STOPPED, 1)
    if target.counters:
        rage.on_damage(target)
    amount, temp_before = harm.total, target.temp_hp
    if temp_before:
        soaked = min(amount, temp_before)
        target.temp_hp -= soaked
        amount -= soaked
    before: int = target.hp
    target.hp = before - amount if amount < before else 0
    if scene.narrated:
        changes = [f"{temp_before} temporary HP to {target.temp_hp}"] if temp_before else []
        changes += [f"{before} HP to {target.hp}"] if amount else []
        scene.witness.note("{} takes {}: {}.", target, harm, ", and ".join(changes))
    if before == 0:
        if amount:
            _hurt_at_zero_hp(scene, target, amount, harm.critical)
    elif target.hp > 0 or (
        target.stats.undead_fortitude and _shrugs_off_death(scene, target, harm)
    ):
        if target.concentrating:
            dc = max(10, harm.total // 2)
            keep_concentrating(scene, target, min(dc, 30) if scene.fight.edition == 2024 else dc)
        for rule in scene.rules.after_damage:
            rule.after_damage(scene, target, harm)
    else:
        massive = amount - before >= target.max_hp
        damage = harm.damage.pairs()
        drop(scene, target, KillingBlow(damage, harm.critical, massive, harm.manner, harm.weapon))
        return True
    return False


def severity(target: Creature, damage: int) -> int:
    """`suffer` treats amounts of the same severity alike, but for the HP that they leave."""
    if target.concentrating or target.stats.undead_fortitude:
        return -damage  # each amount sets a DC of its own
    left_over = damage - target.temp_hp - target.hp
    if left_over >= target.max_hp:
        return 4
    if damage <= target.temp_hp:
        return 1 if damage else 0
    return 3 if left_over >= 0 else 2


def suffer_impact(
    scene: Scene, ask: Ask, about: str, impact: Impact, just_dropped: Creature | None = None
) -> int:
    """Rolls once for all its victims, and returns the roll."""
    roll = scene.oracle.impact(ask, about, impact)
    for victim in impact.victims:
        suffer(scene, victim, impact.harm(victim, roll), victim is just_dropped)
    return roll


def keep_concentrating(scene: Scene, caster: Creature, dc: int) -> None:
    if caster.concentrating and not saves(scene, CONCENTRATION, caster, (CON,), dc):
        end_concentration(scene, caster)


def _shrugs_off_death(scene: Scene, target: Creature, harm: DamageTaken) -> bool:
    if harm.critical or harm.has_any_of(("radiant",)):
        return False
    if not saves(scene, FORTITUDE, target, (CON,), 5 + harm.total):
        return False
    target.hp = 1
    scene.witness.announce("{} refuses to fall.", target)
    return True


def drop(scene: Scene, creature: Creature, blow: KillingBlow) -> None:
    scene.witness.count(DROPS, creature)
    if scene.narrated:
        # The same words whatever its fate, which a house rule may be keeping secret.
        scene.witness.announce("{} drops.", creature)
    if blow.manner == KNOCK_OUT and scene.fight.edition == 2024:
        creature.hp = 1
        add_status(scene, creature, ActiveStatus(KNOCKED_OUT, UNCONSCIOUS))
        return
    creature.killing_blow = blow
    _collapse(scene, creature)
    if blow.manner == KNOCK_OUT or outlasts_zero_hp(creature):
        creature.life = STABLE
    else:
        meet_fate(scene, creature, blow)


def set_exhaustion(scene: Scene, creature: Creature, level: int) -> None:
    """HP above a lowered maximum are lost, and the last level kills."""
    creature.exhaustion = level
    if level >= _DEADLY_EXHAUSTION and creature.life != DEAD:
        if creature.hp:
            _collapse(scene, creature)
        die(scene, creature)
    elif creature.hp > creature.max_hp:
        creature.hp = creature.max_hp
        scene.witness.note("{}'s HP maximum is now {}.", creature, creature.hp)


def _collapse(scene: Scene, creature: Creature) -> None:
    creature.hp = 0
    creature.end_effect(KNOCKED_OUT)
    creature.set_flags(on=DOWN | (PRONE & ~creature.stats.condition_immunities))
    lose_wits(scene, creature)


def outlasts_zero_hp(creature: Creature) -> bool:
    """A troll dies only by starting its turn at 0 HP without regenerating."""
    regeneration = creature.stats.regeneration
    return regeneration is not None and regeneration.survives_zero_hp


def meet_fate(scene: Scene, creature: Creature, blow: KillingBlow) -> None:
    for rule in scene.rules.at_zero_hp:
        if rule.at_zero_hp(scene, creature, blow):
            return
    if creature.pc and not blow.massive:
        creature.life = DYING
    else:
        die(scene, creature)


def _hurt_at_zero_hp(scene: Scene, creature: Creature, amount: int, critical: bool) -> None:
    if creature.life == DEAD or (outlasts_zero_hp(creature) and creature.killing_blow):
        return
    if not creature.pc or amount >= creature.max_hp:
        die(scene, creature)
    else:
        creature.life = DYING
        fail_death_saves(scene, creature, 2 if critical else 1)
