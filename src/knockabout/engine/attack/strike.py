"""The first half of a blow: the roll, the damage, and how far it will push."""

from typing import Final

from knockabout.engine.attack.attack_roll import AttackContext, roll_to_hit
from knockabout.engine.attack.damage_roll import (
    add_damage_with_own_save,
    certain_damage_of,
    has_damage_with_own_save,
    printed_damage,
    roll_damage,
    without_immunities,
)
from knockabout.engine.attack.extras import extra_damage
from knockabout.engine.attack.reactions import dodges_uncannily, raises_shield
from knockabout.engine.attack.riders import (
    effects_in_play,
    is_magic,
    leave_conditions,
    only_floors,
    shakes_off,
)
from knockabout.engine.dice.dice import ADVANTAGE, Dice
from knockabout.engine.grid.cover import THREE_QUARTERS_COVER, cover_from, cover_from_square
from knockabout.engine.health.defences import DamageTaken, damage_taken_by
from knockabout.engine.health.wounds import suffer
from knockabout.engine.kernel.hit import Blast, Hit
from knockabout.engine.kernel.oracle import FAILED, NATURAL_TWENTY, PASSED, Ask
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.model.action import SPELL, Action, Effect, Save
from knockabout.engine.model.conditions import DOWN, INCAPACITATED, RAGING, SHIELDED
from knockabout.engine.model.creature import Creature
from knockabout.engine.model.damage import Damage, DamagePart
from knockabout.engine.model.features import EVASION
from knockabout.engine.model.terms import DEX, SQUARE_FT
from knockabout.engine.rolls.d20 import athletics_total, check, saves
from knockabout.engine.statuses import rage
from knockabout.engine.statuses.applying import condition_immunities

SAVE: Final = Ask("save", "{} save")
RESIST: Final = Ask("contest.resist", "{} check to resist")

_OUTCOMES: Final = {
    FAILED: "{} misses {}.",
    PASSED: "{} hits {}.",
    NATURAL_TWENTY: "{} hits {}: a critical hit!",
}


def strike(
    scene: Scene, attacker: Creature, action: Action, targets: list[Creature], blast: Blast | None
) -> list[Hit]:
    """Steps 1 to 4 of a blow. Everyone is damaged before anyone is moved."""
    if action.save is not None:
        return _force_saves(scene, attacker, action, action.save, targets, blast)
    hits: list[Hit] = []
    if action.to_hit is not None:
        for target in targets:
            hit = attack(scene, attacker, action, target, blast)
            if hit is not None:
                hits.append(hit)
        return hits
    # A dart for each time that a target is named, and any to spare go round the list again.
    darts = (targets * action.strikes)[: max(action.strikes, len(targets))]
    for target in dict.fromkeys(darts):
        hit = Hit(attacker, action, target, blast)
        if _hit_unerringly(scene, hit, darts.count(target)):
            hits.append(hit)
    return hits


def attack(
    scene: Scene, attacker: Creature, action: Action, target: Creature, blast: Blast | None
) -> Hit | None:
    """A strike with an attack roll, at one target. None for a miss."""
    aim = AttackContext(scene.fight, attacker, action, target)
    grade = roll_to_hit(scene, attacker, action, target, aim)
    return after_the_roll(scene, attacker, action, target, blast, aim, grade)


def after_the_roll(
    scene: Scene,
    attacker: Creature,
    action: Action,
    target: Creature,
    blast: Blast | None,
    aim: AttackContext,
    grade: int,
) -> Hit | None:
    if scene.narrated:
        scene.witness.announce(_OUTCOMES[grade], attacker, target)
    if grade == FAILED:
        if action.miss_damage and action.damage:
            graze = Damage({action.damage[0].type: action.miss_damage})
            suffer(scene, target, damage_taken_by(target, graze, action.mundane))
        return None
    hit = Hit(attacker, action, target, blast)
    hit.critical = grade == NATURAL_TWENTY
    if action.effects:
        hit.effects = effects_in_play(scene, attacker, action, target, aim.roll_mode == ADVANTAGE)
    parts = printed_damage(attacker, action)
    if attacker.stats.has_extras or attacker.conditions & RAGING:
        parts += tuple(extra_damage(scene, attacker, action, target, aim))
    if hit.effects:
        parts += certain_damage_of(hit)
    if target.stats.special_types:
        parts = without_immunities(scene, target, parts)
    rolled = roll_damage(scene, attacker, parts, hit.critical)
    failed: tuple[Effect, ...] = ()
    if hit.effects:
        rolled, failed = add_damage_with_own_save(scene, hit, rolled)
    dodged = (
        target.stats.uncanny_dodge
        and rolled.total > 0
        and dodges_uncannily(scene, target, attacker, action)
    )
    _wound(scene, hit, damage_taken_by(target, rolled, action.mundane, dodged), failed)
    return hit


def _hit_unerringly(scene: Scene, hit: Hit, darts: int) -> bool:
    """Magic missile, and damage or a push that the GM simply declares."""
    attacker, action, target = hit.attacker, hit.action, hit.target
    is_missile = action.kind == SPELL and action.strikes > 1
    if is_missile and (target.conditions & SHIELDED or raises_shield(scene, target)):
        scene.witness.announce("{}'s shield stops the darts.", target)
        return False
    hit.effects = effects_in_play(scene, attacker, action, target)
    source = f"{action.name} ({target})" if is_missile else ""
    parts = [
        DamagePart(Dice(dice.count * darts, dice.sides, dice.bonus * darts), kind, source)
        for dice, kind in [(part.dice, part.type) for part in action.damage]
    ]
    _wound_plainly(scene, hit, roll_damage(scene, attacker, tuple(parts), False))
    return True


def _force_saves(
    scene: Scene,
    attacker: Creature,
    action: Action,
    save: Save,
    targets: list[Creature],
    blast: Blast | None,
) -> list[Hit]:
    hits = [Hit(attacker, action, target, blast) for target in targets]
    if save.contest:
        for hit in hits:
            rage.on_attack(scene.fight, attacker, hit.target)
            hit.landed = _loses_contest(scene, hit)
    else:
        floors = any(effect.prone and effect.save is None for effect in action.effects)
        scene.oracle.open_batch()
        for hit in hits:
            rage.on_forcing_a_save(scene.fight, attacker, hit.target)
            hit.landed = not saves(
                scene,
                SAVE,
                hit.target,
                save.abilities,
                save.dc,
                magical=is_magic(action),
                against_prone=floors,
                cover=_cover_against(scene, hit, save),
                disadvantage=hit.target.stats.type in save.hard_for,
            )
        scene.oracle.close_batch()
    for hit in hits:
        scene.witness.announce("{} fails." if hit.landed else "{} succeeds.", hit.target)
    still_hurts = save.half and bool(action.damage)
    hits = [hit for hit in hits if hit.landed or (still_hurts and not _evades(scene, hit, save))]
    if not hits:
        return hits
    rolled = roll_damage(scene, attacker, printed_damage(attacker, action), False)
    for hit in hits:
        if hit.landed:
            hit.effects = effects_in_play(scene, attacker, action, hit.target)
        in_full = hit.landed and not _evades(scene, hit, save)
        _wound_plainly(scene, hit, rolled if in_full else rolled.halved())
    return hits


def _evades(scene: Scene, hit: Hit, save: Save) -> bool:
    """Evasion turns half damage into none, and full damage into half."""
    target = hit.target
    if not (save.half and DEX in save.abilities and EVASION in target.stats.features):
        return False
    if scene.fight.edition == 2024 and target.conditions & INCAPACITATED:
        return False
    scene.witness.note("{} has Evasion.", target)
    return True


def _loses_contest(scene: Scene, hit: Hit) -> bool:
    """A tie changes nothing, so the target has only to match the attacker."""
    if hit.target.conditions & INCAPACITATED:
        return True
    mark = athletics_total(scene, hit.attacker)
    return check(scene, RESIST, hit.target, ("athletics", "acrobatics"), mark) < PASSED


def _cover_against(scene: Scene, hit: Hit, save: Save) -> int:
    if save.ignores_cover or DEX not in save.abilities or hit.attacker is hit.target:
        return 0
    fight, origin = scene.fight, hit.blast.origin if hit.blast else None
    if origin is None:
        cover = cover_from(fight, hit.attacker, hit.target)
    else:
        eye_ft = hit.target.z_ft + SQUARE_FT
        cover = cover_from_square(fight, origin[0], origin[1], eye_ft, hit.target, None)
    return min(cover, THREE_QUARTERS_COVER)


def _wound_plainly(scene: Scene, hit: Hit, rolled: Damage) -> None:
    """For what is not an attack roll, and so has no critical hit and no extras."""
    for effect in hit.effects:
        if effect.damage and not has_damage_with_own_save(effect):
            rolled = rolled.plus(roll_damage(scene, hit.attacker, effect.damage, False))
    rolled, failed = add_damage_with_own_save(scene, hit, rolled)
    _wound(scene, hit, damage_taken_by(hit.target, rolled), failed)


def _wound(scene: Scene, hit: Hit, harm: DamageTaken, failed: tuple[Effect, ...]) -> None:
    action, target = hit.action, hit.target
    harm.critical, harm.manner, harm.weapon = hit.critical, action.manner, action.weapon
    hit.damage = harm.total
    if harm.damage.by_type:
        hit.dropped = suffer(scene, target, harm)
    for effect in hit.effects:
        if _takes_hold(scene, hit, effect, failed):
            hit.push_ft = max(hit.push_ft, effect.push_ft)
            hit.pull_ft = max(hit.pull_ft, effect.pull_ft)
            hit.floors = hit.floors or effect.prone
            if not target.conditions & DOWN or effect.escape_dc:
                leave_conditions(scene, hit.attacker, action, effect, target)
    rule = scene.rules.knockback
    if rule is not None and harm.damage.by_type and not (hit.blast and hit.blast.ongoing):
        hit.knockback = rule.knockback(scene, hit, harm)
        if hit.knockback is not None:
            hit.push_ft = max(hit.push_ft, hit.knockback.distance_ft)


def _takes_hold(scene: Scene, hit: Hit, effect: Effect, failed: tuple[Effect, ...]) -> bool:
    if effect.needs_damage and not hit.damage:
        return False
    if effect.save is None:
        return True
    if has_damage_with_own_save(effect):
        return effect in failed
    target = hit.target
    sticks = effect.conditions & ~condition_immunities(target) and not target.conditions & DOWN
    distracts = effect.breaks_concentration and target.concentrating
    moves = effect.push_ft or effect.pull_ft or effect.prone
    if only_floors(effect) or not (sticks or distracts or moves):
        return False
    return not shakes_off(scene, hit, effect)
