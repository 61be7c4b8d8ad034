"""Refuses a character that is misspelt or could not exist."""

from knockabout.content.filling import in_edition
from knockabout.encounters.classes import check_classes
from knockabout.encounters.entries import SPELL, entry_named, refuse_a_slip
from knockabout.encounters.item_names import counted
from knockabout.encounters.repertoire import Feature, Repertoire, option_called
from knockabout.errors import InputError, unknown


def check_character(has: Repertoire) -> None:
    spec = has.spec
    check_classes(spec, has.classes, has.edition)
    for kind, name in has.unknown:
        if name in (*spec.features, *[counted(one)[0] for one in spec.items], spec.species):
            refuse_a_slip(spec, kind, name)
    for name, option in spec.choices.items():
        if not has.choices:
            raise InputError(f'choices: nothing that it has asks for "{name}"', field="choices")
        if name not in has.choices:
            raise InputError(f"choices: {unknown('choice', name, has.choices)}", field="choices")
        if not option_called(option, has.choices[name]):
            error = unknown(name, option, has.choices[name])
            raise InputError(f"choices: {error}", field=f"choices.{name}")
    # Without a class there is nothing to go by, and an imported sheet is taken at its word.
    for feature in has.features if spec.class_levels and not spec.is_printed else []:
        if lack := unmet_prerequisite(has, feature):
            raise InputError(f'features: "{feature.name}" needs {lack}', field="features")


def unmet_prerequisite(has: Repertoire, feature: Feature) -> str:
    needs = in_edition(feature.entry.get("requires", {}), has.edition)
    if feature.level < needs.get("level", 0):
        return f"{feature.owner} level {needs['level']}, and this is level {feature.level}".strip()
    names = [*[one.name for one in has.features], *has.chosen.values()]
    names += [name for one in has.classes for name in one.features]
    for name in needs.get("features", []):
        if name not in names:
            return f'"{name}". Add that too'
    for name in needs.get("spells", []):
        if name not in _spell_names(has):
            return f'the spell "{name}". Add that too'
    return ""


def _spell_names(has: Repertoire) -> list[str]:
    casting = has.spec.spellcasting
    names = [*casting.spells, *[one.spell for one in casting.innate]] if casting else []
    names += [name for one in has.features for name in has.listed(one, "spells")]
    entries = [entry_named(has.spec, SPELL, name, has.edition) for name in names]
    return [entry["name"] for entry in entries if entry]
