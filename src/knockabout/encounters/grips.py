"""Which of a creature's two-handed grips it has no hand for."""

from knockabout.engine.model.names import folded
from knockabout.formats.attack import AttackSpec
from knockabout.formats.creature import CreatureSpec


def other_hand(spec: CreatureSpec, attack: AttackSpec) -> str:
    """What fills the hand that this grip needs. An attack with only one grip stands as written."""
    grips = [one for one in spec.attacks if one is not attack and _is_grip_of(attack, one)]
    if not grips:
        return ""
    if spec.shield:
        return "a shield"
    if any(one.off_hand for one in spec.attacks) or _has_second_weapon(spec, grips[0]):
        return "a second weapon"
    return ""


def _is_grip_of(attack: AttackSpec, one_handed: AttackSpec) -> bool:
    return attack.name == f"{one_handed.name} (two-handed)"


def _has_second_weapon(spec: CreatureSpec, first: AttackSpec) -> bool:
    """Whether its Multiattack adds a blow with another melee weapon, and not in place of one."""
    name = folded(first.name or "")
    others = {
        folded(one.name or "")
        for one in spec.attacks
        if one.weapon not in (None, "unarmed strike", first.weapon) and one.reach_ft
    }
    return any(
        any(name in slot.of for slot in routine)
        and any(others.issuperset(slot.of) for slot in routine)
        for routine in spec.multiattack
    )
