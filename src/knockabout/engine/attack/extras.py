"""Damage that a feature adds to a hit: Rage, Sneak Attack, Martial Advantage, Divine Smite."""

from typing import Final

from knockabout.engine.attack.attack_roll import AttackContext
from knockabout.engine.costs import draw_on, slot_levels_left
from knockabout.engine.dice.dice import ADVANTAGE, DISADVANTAGE, Dice
from knockabout.engine.grid.space import has_ally_beside, has_foe_beside
from knockabout.engine.kernel.oracle import NO, Ask
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.model.action import NATURAL, WEAPON, Action, slot_pool
from knockabout.engine.model.conditions import RAGING
from knockabout.engine.model.creature import Creature
from knockabout.engine.model.damage import DamagePart
from knockabout.engine.model.features import DIVINE_SMITE
from knockabout.engine.model.terms import STR

SMITE: Final = Ask("divine-smite", "spend a slot on Divine Smite?")

_SNEAK_ATTACK: Final = "Sneak Attack"
_MARTIAL_ADVANTAGE: Final = "Martial Advantage"


def may_add(action: Action, damage_type: str) -> bool:
    return not action.extra_types or damage_type in action.extra_types


def extra_damage(
    scene: Scene, attacker: Creature, action: Action, target: Creature, aim: AttackContext
) -> list[DamagePart]:
    """Each extra that applies, named as its source. Those that are limited are spent here."""
    extras: list[DamagePart] = []
    if action.kind not in (WEAPON, NATURAL) or not action.damage:
        return extras
    fight, stats, weapon_type = scene.fight, attacker.stats, action.damage[0].type
    if (
        attacker.conditions & RAGING
        and action.ability == STR
        and (aim.melee or fight.edition == 2024)
    ):
        bonus = 2 if stats.level < 9 else 3 if stats.level < 16 else 4
        extras.append(DamagePart(Dice(0, 0, bonus), weapon_type, "Rage"))
    if (
        stats.sneak_attack
        and not fight.is_marked(attacker, _SNEAK_ATTACK)
        and ("finesse" in action.properties or "ranged" in action.properties)
        and aim.roll_mode != DISADVANTAGE
        and (aim.roll_mode == ADVANTAGE or has_foe_beside(target, apart_from=attacker))
    ):
        fight.mark(attacker, _SNEAK_ATTACK)
        extras.append(DamagePart(stats.sneak_attack, weapon_type, _SNEAK_ATTACK))
    if (
        stats.martial_advantage
        and not fight.is_marked(attacker, _MARTIAL_ADVANTAGE)
        and has_ally_beside(attacker, target)
    ):
        fight.mark(attacker, _MARTIAL_ADVANTAGE)
        extras.append(DamagePart(stats.martial_advantage, weapon_type, _MARTIAL_ADVANTAGE))
    if DIVINE_SMITE in stats.features and aim.melee and may_add(action, "radiant"):
        dice = _smite_dice(scene, attacker, target)
        if dice:
            extras.append(DamagePart(Dice(dice, 8), "radiant", "Divine Smite"))
    return extras


def _smite_dice(scene: Scene, paladin: Creature, target: Creature) -> int:
    """In 2024 it is a spell that takes the bonus action, and its dice have no cap."""
    fight = scene.fight
    is_spell = fight.edition == 2024
    levels = slot_levels_left(paladin, 1)
    off_turn = fight.current is not None and fight.current is not paladin
    if not levels or (is_spell and (off_turn or not paladin.has_bonus_action)):
        return 0
    options = (*[slot_pool(level) for level in levels], NO)
    choice = scene.oracle.choose(SMITE, paladin, "", options)
    if choice == NO:
        return 0
    draw_on(paladin, choice)
    dice = levels[options.index(choice)] + 1
    if is_spell:
        paladin.has_bonus_action = False
    else:
        dice = min(dice, 5)
    return dice + (1 if target.stats.type in ("undead", "fiend") else 0)
