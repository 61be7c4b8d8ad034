"""The ways in which one action can be declared: its manner, and the slot that it is cast with."""

from dataclasses import replace
from typing import Final

from knockabout.engine.dice.dice import Dice
from knockabout.engine.health.wounds import KNOCK_OUT
from knockabout.engine.kernel.house_rule import Rulebook
from knockabout.engine.model.action import Action, slot_pool
from knockabout.engine.model.creature import Creature
from knockabout.engine.model.damage import DamagePart

HOLD_BACK: Final = "hold back"  # without a mastery or other effect that is the attacker's choice


def attack_modes_of(rules: Rulebook, attacker: Creature, action: Action) -> dict[str, Action]:
    """Each special manner, with the action as it then is."""
    modes: dict[str, Action] = {}
    if action.to_hit is not None and action.reach_ft and action.damage:
        modes[KNOCK_OUT] = replace(action, manner=KNOCK_OUT, range_ft=0, long_range_ft=0)
    if any(effect.optional for effect in action.effects):
        kept = tuple([effect for effect in action.effects if not effect.optional])
        modes[HOLD_BACK] = replace(action, effects=kept)
    for rule in rules.all:
        rule.modify_attack(attacker, action, modes)
    return modes


def upcast(spell: Action, level: int) -> Action:
    """The spell as cast with a slot of this level."""
    extra = level - spell.spell_level
    if extra <= 0:
        return spell
    damage, heal, more = spell.damage, spell.heal, spell.upcast_dice
    if more is not None and damage:
        main = damage[0]
        damage = (DamagePart(_with_more(main.dice, more, extra), main.type), *damage[1:])
    elif more is not None and heal is not None:
        heal = _with_more(heal, more, extra)
    count = extra * spell.upcast_count
    return replace(
        spell,
        spell_level=level,
        pool=slot_pool(level) if spell.pool == slot_pool(spell.spell_level) else spell.pool,
        damage=damage,
        heal=heal,
        strikes=spell.strikes + (count if spell.strikes > 1 else 0),
        targets=spell.targets + (0 if spell.strikes > 1 else count),
    )


def _with_more(dice: Dice, more: Dice, times: int) -> Dice:
    return Dice(dice.count + more.count * times, dice.sides, dice.bonus + more.bonus * times)
