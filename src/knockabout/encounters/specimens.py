"""For any entry, a character who has it: to describe it by, and to try it out."""

from contextlib import suppress
from typing import Any

from knockabout import content
from knockabout.content.filling import in_edition
from knockabout.encounters.catalogue import Listed
from knockabout.encounters.classes import class_table, reached
from knockabout.encounters.entries import FEATURE, ITEM, SPECIES, SPELL, entry_named
from knockabout.encounters.repertoire import Repertoire
from knockabout.engine.model.terms import ABILITIES
from knockabout.engine.model.weapons import WEAPON_NAMES
from knockabout.errors import InputError
from knockabout.formats.base import validated
from knockabout.formats.creature import HIGHEST_CLASS_LEVEL, CreatureSpec

Data = dict[str, Any]

SCORE = 16
_BODY: Data = {"ac": 15, "hp": 60, **dict.fromkeys(ABILITIES, SCORE)}


def specimen(listed: Listed, level: int = 0, turn: int = 0) -> Data:
    """Of the lowest level that can have it, or of `level` if that is higher.

    Successive values of `turn` go through its varieties and its choices' options.
    """
    name, edition = listed.name, listed.edition
    if listed.kind == SPELL:
        level = max(level, 1, 2 * listed.entry["spell_level"] - 1)
        casting = {"ability": "int", "slots": [1] * 9, "spells": [name]}
        return _BODY | {"level": level, "spellcasting": casting}
    class_name = next(iter(listed.classes), "fighter")
    table = class_table(class_name, edition)
    data = _BODY | {"class": class_name}
    gained_at, subclass = _gained_at(table, name)
    needs = in_edition(listed.entry.get("requires", {}), edition)
    data["level"] = max(level, gained_at, needs.get("level", 1))
    if subclass:
        data["subclass"] = subclass
    if listed.kind == SPECIES or listed.place == SPECIES:
        data["species"] = name if listed.kind == SPECIES else _species_with(name, edition)
    if listed.kind == ITEM:
        data |= _carrying(listed, turn)
    elif listed.kind != SPECIES and not gained_at:
        _add_with_prerequisites(data, name, edition)
    return with_choices({key: value for key, value in data.items() if value}, edition, name, turn)


def _carrying(listed: Listed, turn: int) -> Data:
    keys: Data = {"items": [listed.full_names[turn % len(listed.full_names)]]}
    for weapon in WEAPON_NAMES if "weapon" in listed.entry else ():
        armed = keys | {"attack": [{"weapon": weapon}]}
        with suppress(InputError):
            if not Repertoire(validated(CreatureSpec, armed), listed.edition).unknown:
                return armed
    return keys


def _gained_at(table: Data, name: str) -> tuple[int, str]:
    """The level, and the subclass if it takes one. 0 if the class's tables lack it."""
    for subclass, features in {"": table["features"], **table["subclasses"]}.items():
        for level in range(1, HIGHEST_CLASS_LEVEL + 1):
            if name in reached(features, level):
                return level, subclass
    return 0, ""


def _species_with(name: str, edition: int) -> str:
    tables = [in_edition(one, edition) for one in content.SPECIES.values()]
    tables = [one for one in tables if edition in one.get("editions", [edition])]
    return next((one["name"] for one in tables if repr(name) in repr(one)), "")


def _add_with_prerequisites(data: Data, name: str, edition: int) -> None:
    entry = entry_named(validated(CreatureSpec, data), FEATURE, name, edition) or {}
    needs = in_edition(in_edition(entry, edition).get("requires", {}), edition)
    data["level"] = max(data["level"], needs.get("level", 1))
    data["features"] = [*data.get("features", []), name]
    for spell in needs.get("spells", []):
        data.setdefault("spellcasting", {"spells": []})["spells"].append(spell)
    for other in needs.get("features", []):
        gained_at, _ = _gained_at(class_table(data["class"], edition), other)
        data["level"] = max(data["level"], gained_at)
        if not gained_at:
            _add_with_prerequisites(data, other, edition)


def with_choices(data: Data, edition: int, wanted: str = "", turn: int = 0) -> Data:
    """With each open choice made: for an option that names `wanted`, or else the one in turn."""
    while True:
        has = Repertoire(validated(CreatureSpec, data), edition)
        if not has.undecided:
            return data
        _, name = has.undecided[0]
        options = has.choices[name]
        naming = [
            key for key, one in options.items() if wanted and repr(wanted) in repr((key, one))
        ]
        option = (naming or list(options))[turn % len(naming or options)]
        data = data | {"choices": data.get("choices", {}) | {name: option}}
