"""The special manners in which an attack can be declared."""

from dataclasses import replace
from typing import Final

from knockabout.engine.health.wounds import KNOCK_OUT
from knockabout.engine.kernel.scene import Rulebook
from knockabout.engine.model.action import Action
from knockabout.engine.model.creature import Creature

HOLD_BACK: Final = "hold back"  # without any step that is the attacker's choice


def attack_modes_of(rules: Rulebook, attacker: Creature, action: Action) -> dict[str, Action]:
    """Each special manner, with the action as it then is."""
    modes: dict[str, Action] = {}
    if action.to_hit is not None and action.reach_ft and action.damage:
        modes[KNOCK_OUT] = replace(action, manner=KNOCK_OUT, range_ft=0, long_range_ft=0)
    if action.outlook.has_optional:
        modes[HOLD_BACK] = replace(action, holds_back=True)
    for rule in rules.all:
        rule.modify_attack(attacker, action, modes)
    return modes
