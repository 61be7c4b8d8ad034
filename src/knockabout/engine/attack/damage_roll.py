"""Which dice a blow's damage takes, and their roll."""

from typing import Final

from knockabout.engine.attack.extras import may_add
from knockabout.engine.attack.riders import shakes_off
from knockabout.engine.kernel.hit import Hit
from knockabout.engine.kernel.oracle import Ask
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.model.action import Action, Effect
from knockabout.engine.model.creature import Creature
from knockabout.engine.model.damage import Damage, DamagePart

DAMAGE: Final = Ask("damage", "{} damage")


def printed_damage(attacker: Creature, action: Action) -> tuple[DamagePart, ...]:
    if action.bloodied_damage and attacker.hp * 2 <= attacker.max_hp:
        return action.bloodied_damage
    return action.damage


def certain_damage_of(hit: Hit) -> tuple[DamagePart, ...]:
    """That of its effects which no save can lessen."""
    parts: tuple[DamagePart, ...] = ()
    for effect in hit.effects:
        if effect.save is None or effect.after_moving_ft:
            parts += _damage_of(effect, hit.action, effect.name)
    return parts


def _damage_of(effect: Effect, action: Action, source: str) -> tuple[DamagePart, ...]:
    allowed = [part for part in effect.damage if may_add(action, part.type)]
    return tuple([DamagePart(part.dice, part.type, source) for part in allowed])


def without_immunities(
    scene: Scene, target: Creature, parts: tuple[DamagePart, ...]
) -> tuple[DamagePart, ...]:
    """Dice that could do nothing are not rolled."""
    for part in parts:
        if part.type in target.stats.immune:
            scene.witness.note("{} is immune to {}.", target, part.type)
            parts = tuple([other for other in parts if other is not part])
    return parts


def roll_damage(
    scene: Scene, roller: Creature, parts: tuple[DamagePart, ...], critical: bool
) -> Damage:
    """Each type is floored at 0."""
    if len(parts) == 1:
        part = parts[0]
        return part.showing(_roll_part(scene, roller, part, critical))
    rolled: dict[str, int] = {}
    scene.oracle.open_batch()
    for part in parts:
        rolled[part.type] = rolled.get(part.type, 0) + _roll_part(scene, roller, part, critical)
    scene.oracle.close_batch()
    return Damage({kind: max(0, amount) for kind, amount in rolled.items()})


def _roll_part(scene: Scene, roller: Creature, part: DamagePart, critical: bool) -> int:
    dice = part.critical_dice if critical else part.dice
    if dice.count:
        return scene.oracle.total(DAMAGE, roller, part.source or part.type, dice)
    if part.source:
        scene.witness.note("{} adds {}.", part.source, dice.bonus)
    return dice.bonus


def has_damage_with_own_save(effect: Effect) -> bool:
    return bool(effect.damage) and effect.save is not None and not effect.after_moving_ft


def add_damage_with_own_save(
    scene: Scene, hit: Hit, rolled: Damage
) -> tuple[Damage, tuple[Effect, ...]]:
    """A sting's poison, say. Returns the sum, and the effects whose saves were failed."""
    failed: tuple[Effect, ...] = ()
    for effect in hit.effects:
        if effect.save is None or not has_damage_with_own_save(effect):
            continue
        saved = shakes_off(scene, hit, effect)
        if not saved:
            failed += (effect,)
        if not saved or effect.save.half:
            extra = roll_damage(scene, hit.attacker, _damage_of(effect, hit.action, ""), False)
            rolled = rolled.plus(extra.halved() if saved else extra)
    return rolled, failed
