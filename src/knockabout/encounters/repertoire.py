"""Expands the spells and features that a stat block names into attacks and traits."""

from difflib import get_close_matches
from typing import Any

from knockabout import content
from knockabout.content.filling import filled
from knockabout.encounters.numbers import numbers_of_action, numbers_of_creature
from knockabout.engine.model import action
from knockabout.engine.model.names import shown_name
from knockabout.errors import InputError, at_place
from knockabout.formats.base import FileModel
from knockabout.formats.creature import CreatureSpec, LimitedSpellSpec, SpellcastingSpec

# Near enough to be a slip, and not another spell such as "mass healing word".
_TYPO_LIKENESS = 0.87

Data = dict[str, Any]


def known_features() -> list[str]:
    """Less those that a creature has only by a key with its numbers."""
    features = content.features().items()
    return [name for name, one in features if "key" not in one or "default" in one]


def known_spells(edition: int) -> list[str]:
    return [
        name for name, one in content.spells().items() if edition in one.get("editions", [edition])
    ]


def recognise(kind: str, name: str, known: list[str], owner: CreatureSpec) -> str | None:
    """Our name for it, or None for one that we do not run.

    A likely slip is an error, except in a printed stat block, whose "frost bolt" means itself.
    """
    squeezed = {_squeezed(one): one for one in known}
    for one in known if kind == "feature" else []:
        squeezed |= {_squeezed(alias): one for alias in content.features()[one].get("aliases", [])}
    key = _squeezed(name)
    if key in squeezed:
        return squeezed[key]
    if owner.is_printed:
        return None
    for near in get_close_matches(key, squeezed, n=1, cutoff=_TYPO_LIKENESS):
        raise InputError(f'unknown {kind} "{name}". Did you mean "{squeezed[near]}"?')
    return None


def _squeezed(name: str) -> str:
    return "".join(filter(str.isalnum, name))


def feature_attacks(features: list[str], spec: CreatureSpec, edition: int) -> list[Data]:
    """They use the better of Strength and Dexterity, and any `dc_ability` for their DC."""
    ability = "str" if spec.strength >= spec.dexterity else "dex"
    attacks = []
    for name in features:
        feature = content.features()[name]
        if "action" in feature:
            dc = numbers_of_action(spec, edition, feature.get("dc_ability", ability), False)["dc"]
            numbers = numbers_of_action(spec, edition, ability, False) | {"dc": dc}
            given = filled(feature["action"], numbers)
            attacks.append({"name": name, "kind": action.FEATURE, "ability": ability, **given})
    return attacks


def feature_keys(features: list[str], spec: CreatureSpec, edition: int) -> Data:
    """The usual values of keys such as `sneak_attack`, for the features that are named."""
    named = [content.features()[name] for name in features]
    return {
        one["key"]: filled(one["default"], numbers_of_creature(spec, edition))
        for one in named
        if "default" in one and not getattr(spec, one["key"])
    }


def traits_of(spec: CreatureSpec, edition: int) -> list[Data]:
    """Of a completed stat block: its features', its keys' and its own."""
    numbers, traits = numbers_of_creature(spec, edition), []
    for name, feature in content.features().items():
        value = getattr(spec, feature["key"]) if "key" in feature else name in spec.features
        if value and "trait" in feature:
            given = value.model_dump() if isinstance(value, FileModel) else {"value": value}
            traits.append({"name": shown_name(name), **filled(feature["trait"], numbers | given)})
    for number, own in enumerate(spec.traits, 1):
        with at_place(str(own.get("name", f"trait {number}"))):
            traits += filled([own], numbers)
    return traits


def spell_attacks(
    spec: CreatureSpec, casting: SpellcastingSpec, edition: int, features: list[str]
) -> tuple[list[Data], list[str]]:
    """The spells that we run, and the names of the rest."""
    attacks: dict[str, Data] = {}
    ignored = []
    slotted = [(LimitedSpellSpec(spell=name), True) for name in casting.spells]
    for entry, takes_slot in [*slotted, *[(entry, False) for entry in casting.innate]]:
        name = recognise("spell", entry.spell, known_spells(edition), spec)
        if name is None:
            ignored.append(entry.spell)
            continue
        spell = _spell(name, spec, casting, edition, features)
        if not takes_slot:
            spell |= _limits(entry, spell, taken=name in attacks)
        elif spell.get("spell_level") and casting.slots:
            spell["pool"] = action.slot_pool(spell["spell_level"])
        attacks[spell["name"]] = spell
    return list(attacks.values()), ignored


def _spell(
    name: str, spec: CreatureSpec, casting: SpellcastingSpec, edition: int, features: list[str]
) -> Data:
    template = {key: value for key, value in content.spells()[name].items() if key != "editions"}
    for feature in features:
        template |= content.features()[feature].get("changes_spell", {}).get(name, {})
    return {
        "name": name,
        "kind": action.SPELL,
        "cost": action.ACTION,
        "ability": casting.ability,
    } | dict(filled(template, numbers_of_action(spec, edition, casting.ability, True)))


def _limits(entry: LimitedSpellSpec, spell: Data, taken: bool) -> Data:
    limits = entry.to_data()
    del limits["spell"]
    if "level" in limits:
        limits["cast_at"] = limits.pop("level")
    if taken and not entry.name:
        limits["name"] = f"{spell['name']} ({entry.cost or 'innate'})"
    return limits
