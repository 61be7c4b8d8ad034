"""After anything happens: end whatever can no longer hold."""

from knockabout.engine.kernel.scene import Scene
from knockabout.engine.model.conditions import (
    ALOFT,
    CLINGING,
    FALLING,
    GONE,
    GRAPPLED,
    INCAPACITATED,
    PRONE,
)
from knockabout.engine.model.creature import NOBODY, Creature
from knockabout.engine.model.fight import Fight
from knockabout.engine.movement.falling import fall
from knockabout.engine.statuses.applying import end_concentration, end_status, stays_aloft


def settle(scene: Scene) -> None:
    """Repeats until nothing changes, since one fall can loosen another creature's grip."""
    fight_index = scene.fight.index
    if not fight_index.unsettled:
        return
    changed = True
    while changed:
        unsettled, changed = fight_index.unsettled, False
        for creature in unsettled:
            if creature.effects or creature.flags & ALOFT:
                effects, flags = creature.effects, creature.flags
                _settle_one(scene, creature)
                same = creature.effects is effects or creature.effects == effects
                changed = changed or not same or creature.flags != flags
        changed = changed or (
            fight_index.unsettled is not unsettled and fight_index.unsettled != unsettled
        )
    for creature in fight_index.unsettled:
        if creature.concentrating and _spell_is_spent(scene.fight, creature):
            end_concentration(scene, creature)


def _spell_is_spent(fight: Fight, caster: Creature) -> bool:
    """Whether everyone has shaken it off. A spell that the GM runs by hand is never spent."""
    for creature in fight.index.unsettled:
        for lasting in creature.effects:
            if lasting.concentration and lasting.source == caster.index:
                return False
    return any(
        spell.name == caster.concentrating
        and spell.zone is None
        and any(effect.conditions for effect in spell.effects)
        for spell in caster.stats.actions
    )


def _settle_one(scene: Scene, creature: Creature) -> None:
    if creature.conditions & GRAPPLED:
        _break_loose_grapples(scene, creature)
    for rule in scene.rules.on_settle:
        rule.on_settle(scene, creature)
    if creature.flags & ALOFT and not _is_held_up(scene.fight, creature):
        fall(scene, creature)


def _break_loose_grapples(scene: Scene, creature: Creature) -> None:
    for effect in creature.effects:
        if effect.conditions & GRAPPLED and effect.source != NOBODY:
            grappler = scene.fight.creatures[effect.source]
            if grappler.conditions & INCAPACITATED or (
                effect.data and not scene.is_still_in_reach(grappler, creature, effect.data[0])
            ):
                end_status(scene, creature, effect)


def _is_held_up(fight: Fight, creature: Creature) -> bool:
    if creature.conditions & (FALLING | GONE):
        return True
    if _is_climbing(creature):
        return True
    for effect in creature.effects:
        if effect.conditions & CLINGING:
            return True  # the rule that hung it there says when it falls
        gripped = effect.conditions & GRAPPLED and effect.source != NOBODY
        if gripped and can_carry(fight, fight.creatures[effect.source]):
            return True
    return stays_aloft(fight.edition, creature)


def _is_climbing(creature: Creature) -> bool:
    return creature.flags & CLINGING != 0 and not creature.conditions & (PRONE | INCAPACITATED)


def can_carry(fight: Fight, grappler: Creature) -> bool:
    """Whether it is off the ground under its own power, and so holds up whoever it grips."""
    return grappler.conditions & ALOFT != 0 and (
        _is_climbing(grappler) or stays_aloft(fight.edition, grappler)
    )
