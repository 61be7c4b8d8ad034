"""Expands the features that a stat block names into attacks and traits."""

from typing import Any

from knockabout import content
from knockabout.content.filling import filled, in_edition
from knockabout.encounters.entries import FEATURE, entry_named, refuse_a_slip
from knockabout.encounters.numbers import numbers_of_action, numbers_of_creature
from knockabout.engine.model import action
from knockabout.engine.model.names import shown_name
from knockabout.errors import at_place
from knockabout.formats.base import FileModel
from knockabout.formats.creature import TRAIT_KEYS, CreatureSpec

Data = dict[str, Any]


def features_of(spec: CreatureSpec, edition: int) -> tuple[list[Data], list[str]]:
    """The entries of those that we have, and the names of the rest."""
    entries: dict[str, Data] = {}
    ignored = []
    for name in spec.features:
        if entry := entry_named(spec, FEATURE, name, edition):
            entries[entry["name"]] = in_edition(entry, edition)
        else:
            refuse_a_slip(spec, FEATURE, name)
            ignored.append(name)
    return list(entries.values()), ignored


def feature_attacks(features: list[Data], spec: CreatureSpec, edition: int) -> list[Data]:
    """They use the better of Strength and Dexterity, and any `dc_ability` for their DC."""
    ability = "str" if spec.strength >= spec.dexterity else "dex"
    attacks = []
    for feature in features:
        if "action" in feature:
            dc = numbers_of_action(spec, edition, feature.get("dc_ability", ability), False)["dc"]
            numbers = numbers_of_action(spec, edition, ability, False) | {"dc": dc}
            usual = {"name": feature["name"], "kind": action.FEATURE, "ability": ability}
            attacks.append(usual | filled(feature["action"], numbers))
    return attacks


def feature_keys(features: list[Data], spec: CreatureSpec, edition: int) -> Data:
    """The usual values of keys such as `sneak_attack`, for the features that are named."""
    return {
        one["key"]: filled(one["default"], numbers_of_creature(spec, edition))
        for one in features
        if "default" in one and not getattr(spec, one["key"])
    }


def traits_of(spec: CreatureSpec, edition: int) -> list[Data]:
    """Of a completed stat block: its features', its keys' and its own."""
    numbers = numbers_of_creature(spec, edition)
    sources = [(one, {}) for one in features_of(spec, edition)[0] if "key" not in one]
    for key in TRAIT_KEYS:
        if value := getattr(spec, key):
            given = value.model_dump() if isinstance(value, FileModel) else {"value": value}
            sources.append((content.TRAITS.get(key) or content.feature(key) or {}, given))
    traits = [
        {"name": shown_name(entry["name"]), **filled(entry["trait"], numbers | given)}
        for entry, given in sources
        if "trait" in entry
    ]
    for number, own in enumerate(spec.traits, 1):
        with at_place(str(own.get("name", f"trait {number}"))):
            traits += filled([own], numbers)
    return traits
