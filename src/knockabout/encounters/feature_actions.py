"""The attacks and traits that a creature's features give it."""

from typing import Any

from knockabout import content
from knockabout.content.filling import filled
from knockabout.content.grading import MARKER, NONE
from knockabout.encounters.numbers import numbers_of_creature
from knockabout.encounters.repertoire import Repertoire
from knockabout.encounters.spell_attacks import marker_step, rounds_in
from knockabout.engine.model import action
from knockabout.engine.model.names import shown_name
from knockabout.errors import at_place
from knockabout.formats.base import FileModel
from knockabout.formats.creature import TRAIT_KEYS

Data = dict[str, Any]


def feature_attacks(has: Repertoire) -> list[Data]:
    attacks = []
    for feature in has.features:
        given = has.filled(feature, "action", [])
        for one in given if isinstance(given, list) else [given]:
            usual = {"name": feature.name, "kind": action.FEATURE, "ability": has.ability(feature)}
            attack = usual | one
            if attack["name"] != feature.name:
                attack["source"] = feature.name
            if (support := feature.entry.get("support")) in (MARKER, NONE):
                rounds = rounds_in(feature.entry.get("duration", "1 round"))
                attack.setdefault("steps", [marker_step(attack["name"], rounds)])
                attack["support"] = support
            attacks.append(attack)
    return attacks


def spell_changes_of(has: Repertoire) -> list[Data]:
    """Its features' and its own."""
    changes = [
        {"name": feature.name} | one
        for feature in has.features
        for one in has.filled(feature, "changes_spells", [])
    ]
    with at_place("changes_spells"):
        own = filled(has.spec.changes_spells, numbers_of_creature(has.spec, has.edition))
    return [*changes, *own]


def traits_of(has: Repertoire) -> list[Data]:
    """Of a completed stat block: its features', its keys' and its own."""
    spec = has.spec
    numbers = numbers_of_creature(spec, has.edition)
    traits = [
        {"name": shown_name(one.name), **trait}
        for one in has.features
        if "key" not in one.entry and (trait := has.filled(one, "trait", None))
    ]
    for key in TRAIT_KEYS:
        if value := getattr(spec, key):
            entry = content.TRAITS.get(key) or content.feature(key) or {}
            given = value.model_dump() if isinstance(value, FileModel) else {"value": value}
            trait = filled(entry, numbers | given)["trait"]
            traits.append({"name": shown_name(entry["name"]), **trait})
    for number, own in enumerate(spec.traits, 1):
        with at_place(str(own.get("name", f"trait {number}"))):
            traits += filled([own], numbers)
    return traits
