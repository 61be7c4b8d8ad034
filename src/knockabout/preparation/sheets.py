"""A creature as the page's form holds it: every value is the text that the GM typed."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from typing_extensions import TypedDict

from knockabout import content
from knockabout.encounters.entries import known_features
from knockabout.engine.model.damage import DAMAGE_TYPES
from knockabout.engine.model.names import folded
from knockabout.engine.model.terms import ABILITIES, SIZES
from knockabout.engine.model.weapons import WEAPON_NAMES
from knockabout.errors import InputError
from knockabout.formats.base import validated
from knockabout.formats.encounter import PlacedCreature
from knockabout.preparation.weapon_text import attack_text, attacks_in
from knockabout.table.records import Data

Form = dict[str, str]

# Each is a path into an entry, with a dot between a table and its key.
_WORDS = ("name", "size", "side", "spellcasting.ability")
_NUMBERS = (
    *("ac", "hp", "level", "proficiency", "attacks_per_action", "speed_ft", "fly_ft"),
    *("count", "current_hp", "altitude_ft", "skills.athletics", "skills.acrobatics"),
    *ABILITIES,
    *(f"saves.{ability}" for ability in ABILITIES),
)
_BONUSES = ("proficiency", "saves.", "skills.")
_LISTS = ("features", "masteries", "resist", "spellcasting.spells")
_SWITCHES = {"hidden": False, "free_hand": True}
_SLOTS, _ATTACKS = "spellcasting.slots", "attack"


class Vocabulary(TypedDict):
    sizes: Sequence[str]
    abilities: Sequence[str]
    weapons: Sequence[str]
    features: Sequence[str]
    spells: Sequence[str]
    damage_types: Sequence[str]
    maps: Sequence[str]


def vocabulary(maps: list[str]) -> Vocabulary:
    """What the form can offer."""
    return {
        "sizes": SIZES,
        "abilities": ABILITIES,
        "weapons": WEAPON_NAMES,
        "features": sorted(known_features()),
        "spells": sorted(one["name"] for one in content.SPELLS.values()),
        "damage_types": DAMAGE_TYPES,
        "maps": maps,
    }


def form_of(entry: Data, name: str) -> Form:
    """`name` is the one that it is shown under, which it may have from its id or its monster."""
    form = {path: str(_get(entry, path, "")) for path in (*_WORDS, *_NUMBERS)}
    form |= {path: ", ".join(map(str, _get(entry, path, []))) for path in (*_LISTS, _SLOTS)}
    form |= {key: "on" if entry.get(key, usual) else "" for key, usual in _SWITCHES.items()}
    if entry.get("proficiency", 2) == _proficiency_at(entry.get("level", 1)):
        form["proficiency"] = ""
    attacks = ", ".join(map(attack_text, entry.get(_ATTACKS, [])))
    return form | {"name": name, _ATTACKS: attacks}


def filled_in(entry: Data, name: str, form: Form) -> Data:
    """The entry with whatever the form changes. What the form has no field for is kept."""
    shown = form_of(entry, name)
    changed = {key: text.strip() for key, text in form.items() if text.strip() != shown.get(key)}
    entry = validated(PlacedCreature, entry).to_data()  # a copy
    for path, text in changed.items():
        _put(entry, path, _reader(path, entry)(text))
    if {"level", "proficiency"} & changed.keys() and not form.get("proficiency", "").strip():
        _put(entry, "proficiency", _proficiency_at(entry["level"]) if "level" in entry else None)
    casting = entry.get("spellcasting")
    if casting is not None and not any(value for key, value in casting.items() if key != "ability"):
        del entry["spellcasting"]
    elif casting and "ability" not in casting:
        casting["ability"] = _best_mental_ability(entry)
    return validated(PlacedCreature, entry).to_data()


def _best_mental_ability(entry: Data) -> str:
    scores = {ability: entry.get(ability, 10) for ability in ("int", "wis", "cha")}
    best, *tied = [ability for ability, score in scores.items() if score == max(scores.values())]
    if tied:
        raise InputError(
            "Choose the ability that it casts its spells with", field="spellcasting.ability"
        )
    return best


def _proficiency_at(level: int) -> int:
    return 2 + (level - 1) // 4


def _reader(path: str, entry: Data) -> Callable[[str], object]:
    """Each gives None for a field that is to be left out."""
    if path in _WORDS:
        return lambda text: text or None
    if path in _NUMBERS:
        return lambda text: _number(path, text) if text else None
    if path in _LISTS:
        return lambda text: _items(text) or None
    if path in _SWITCHES:
        return bool
    if path == _SLOTS:
        return lambda text: [_number(path, one) for one in re.findall(r"[^\s,/;]+", text)] or None
    if path == _ATTACKS:
        return lambda text: attacks_in(text, entry.get(_ATTACKS, [])) or None
    raise InputError(f'the form has no field "{path}"')


def _number(path: str, text: str) -> int:
    found = re.fullmatch(r"([+-]?) ?([0-9]{1,9})", folded(text))
    place = re.sub("[._]", " ", path)
    if not found:
        raise InputError(f'{place}: "{text}" is not a whole number', field=path)
    if found[1] == "+" and not path.startswith(_BONUSES):
        raise InputError(
            f'{place}: "{text}" looks like a modifier. Give the number itself', field=path
        )
    return int(found[1] + found[2])


def _items(text: str) -> list[str]:
    return [folded(item) for item in re.split(r"[,;\n]", text) if item.strip()]


def _get(entry: Data, path: str, missing: object) -> Any:
    table, _, key = path.rpartition(".")
    return (entry.get(table, {}) if table else entry).get(key, missing)


def _put(entry: Data, path: str, value: object) -> None:
    table, _, key = path.rpartition(".")
    holder = entry.setdefault(table, {}) if table else entry
    holder.pop(key, None)
    if value is not None:
        holder[key] = value
