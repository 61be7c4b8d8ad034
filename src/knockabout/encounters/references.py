"""Finds the attacks that a stat block still names, though it no longer has them."""

from collections.abc import Iterable

from knockabout.engine.actions.basic_actions import basic_actions
from knockabout.engine.model.names import folded
from knockabout.formats.creature import CreatureSpec


def missing_from_multiattack(spec: CreatureSpec) -> list[str]:
    """`spec` has been completed. A spell or an ability that stays as text is not missing."""
    return _missing(spec, (name for one in spec.multiattack for slot in one for name in slot.of))


def missing_follow_ups(spec: CreatureSpec) -> dict[str, list[str]]:
    """For each attack of a completed spec that allows another that is not there."""
    found = {
        attack.name or "": _missing(spec, (one.follow_up for one in attack.effects))
        for attack in spec.attacks
    }
    return {name: missing for name, missing in found.items() if missing}


def _missing(spec: CreatureSpec, names: Iterable[str | None]) -> list[str]:
    known = {folded(attack.name or "") for attack in spec.attacks}
    known.update(folded(ability.name) for ability in spec.abilities)
    known.update(action.name for action in basic_actions(2014, 0, 0))
    return [name for name in dict.fromkeys(names) if name and name not in known]
