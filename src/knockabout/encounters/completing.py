"""Completes a stat block: afterwards it names nothing that has to be looked up."""

from typing import Any

from knockabout.encounters.repertoire import feature_attacks, feature_keys, features_of
from knockabout.encounters.spell_attacks import spell_attacks
from knockabout.encounters.weapon_attacks import armed
from knockabout.engine.actions.basic_actions import basic_actions
from knockabout.engine.model.names import folded
from knockabout.errors import InputError, unknown
from knockabout.formats.attack import AttackSpec
from knockabout.formats.base import validated
from knockabout.formats.creature import CreatureSpec


def completed(spec: CreatureSpec, fight_edition: int) -> CreatureSpec:
    """Saved fights hold this form, so a later change to a spell or weapon rewrites none of them."""
    edition = spec.edition or fight_edition
    data: dict[str, Any] = spec.to_data() | {"edition": edition}
    for key in ("ac", "hp"):
        if key not in data:
            raise InputError(f"{key} is missing. Give it, or name a monster")

    features, ignored = features_of(spec, edition)
    data["features"] = [one["name"] for one in features]
    extra = feature_attacks(features, spec, edition)
    if spec.spellcasting:
        spells, unmodelled = spell_attacks(spec, spec.spellcasting, edition, features)
        extra += spells
        ignored += unmodelled
    data |= feature_keys(features, spec, edition)

    wielder = spec.model_copy(update={"features": data["features"]})
    own_names = {folded(attack.name or "") for attack in spec.attacks}
    attacks = [
        *spec.attacks,
        *[validated(AttackSpec, one) for one in extra if folded(one["name"]) not in own_names],
    ]
    data["attack"] = _distinct(
        [one for attack in attacks for one in armed(attack, wielder, edition)]
    )
    if not spec.is_printed:
        _check_multiattack(spec, [*[folded(one["name"]) for one in data["attack"]], *ignored])
    data["ability"] = [*data.get("ability", []), *[{"name": name} for name in ignored]]
    return validated(CreatureSpec, data)


def _check_multiattack(spec: CreatureSpec, names: list[str]) -> None:
    names += [action.name for action in basic_actions(2014, 0, 0)]
    for name in [name for routine in spec.multiattack for slot in routine for name in slot.of]:
        if name not in names:
            raise InputError(f"multiattack: {unknown('attack', name, names)}")


def _distinct(attacks: list[dict[str, Any]]) -> list[dict[str, Any]]:
    seen = set()
    for attack in attacks:
        name = folded(attack["name"])
        if name in seen:
            raise InputError(f'two attacks are called "{name}". Give one a name of its own')
        seen.add(name)
    return attacks
