"""Attacks that are meant to leave their target alive."""

from dataclasses import replace
from typing import Final

from knockabout.rulekit import (
    BLUDGEONING,
    NATURAL,
    PHYSICAL_TYPES,
    WEAPON,
    Action,
    Creature,
    DamagePart,
    Dice,
    KillingBlow,
)

NON_LETHAL: Final = "non-lethal"
LESS_LETHAL: Final = "less-lethal"
BATON: Final = "baton"


def add_manners(attacker: Creature, action: Action, modes: dict[str, Action]) -> None:
    if action.kind not in (WEAPON, NATURAL) or action.to_hit is None or not action.damage:
        return
    if action.reach_ft and action.weapon != BATON:
        modes[NON_LETHAL] = _non_lethal(attacker, action)
    if action.range_ft:
        modes[LESS_LETHAL] = replace(
            action,
            manner=LESS_LETHAL,
            disadvantage="a less-lethal shot",
            reach_ft=0,
            changed_damage=(action.damage[0], *_only(action.damage[1:], PHYSICAL_TYPES)),
            extra_types=PHYSICAL_TYPES,
        )


def _non_lethal(attacker: Creature, action: Action) -> Action:
    printed = action.damage[0].dice
    if printed.sides >= 4:
        dice = Dice(1, 4, printed.bonus)
    elif printed.count:
        dice = Dice(0, 0, 1 + printed.bonus)
    else:  # a flat number already holds whatever modifier it has
        dice = Dice(0, 0, min(printed.bonus, max(1, 1 + attacker.stats.modifier(action.ability))))
    return replace(
        action,
        manner=NON_LETHAL,
        disadvantage="a non-lethal blow",
        range_ft=0,
        long_range_ft=0,
        changed_damage=(DamagePart(dice, BLUDGEONING), *_only(action.damage[1:], (BLUDGEONING,))),
        weapon_die=dice.sides,
        extra_types=(BLUDGEONING,),
    )


def _only(parts: tuple[DamagePart, ...], types: tuple[str, ...]) -> list[DamagePart]:
    return [part for part in parts if part.type in types]


def leaves_stable(blow: KillingBlow) -> bool:
    if blow.weapon == BATON:
        return all(kind == BLUDGEONING or not amount for kind, amount in blow.damage)
    return blow.manner == NON_LETHAL


def is_less_lethal(blow: KillingBlow) -> bool:
    return blow.manner in (NON_LETHAL, LESS_LETHAL) or blow.weapon == BATON
