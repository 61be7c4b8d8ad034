"""An imported PC's weapons, as the attacks of a sheet."""

import re

from knockabout.content.folder import squeezed
from knockabout.engine.model.terms import SQUARE_FT
from knockabout.engine.model.weapons import WEAPON_NAMES, weapon_named
from knockabout.importers.characters.character import Character, Weapon
from knockabout.preparation.imported_names import listable
from knockabout.table.records import Data

_REACH_FT = 10


def attacks_of(character: Character) -> list[Data]:
    """Of two with one name, the first."""
    attacks: dict[str, Data] = {}
    for weapon in character.weapons:
        attacks.setdefault(listable(weapon.name), _attack(weapon, character))
    return list(attacks.values())


def _attack(weapon: Weapon, character: Character) -> Data:
    """It names the kind of weapon and gives no totals if it can, so that features add to it."""
    base, plus = _base(weapon), weapon.plus
    to_hit_bonus, damage_bonus = weapon.to_hit_bonus, weapon.damage_bonus
    if weapon.magical and to_hit_bonus == damage_bonus:  # as older sheets write a +1 weapon
        plus, to_hit_bonus, damage_bonus = plus + damage_bonus, 0, 0
    attack: Data = {"name": listable(weapon.name) if listable(weapon.name) != base else None}
    attack |= {"weapon": base, "plus": plus, "magical": weapon.magical, "ability": weapon.ability}
    usual = weapon_named(base, character.edition).damage if base else None
    is_usual = usual and (str(usual.dice), usual.type) == (weapon.dice, weapon.damage_type)
    ability = weapon.ability or _usual_ability(weapon, character)
    bonus = character.modifier(ability) + plus
    if not is_usual or damage_bonus or weapon.extra_damage:
        main = f"{weapon.dice}{bonus + damage_bonus:+d} {weapon.damage_type}"
        attack["damage"] = " + ".join([main, *weapon.extra_damage])
    if not base:
        reach_ft = _REACH_FT if "reach" in weapon.properties else SQUARE_FT
        attack |= {"kind": "weapon", "ability": ability}
        attack |= {"reach_ft": 0 if "ranged" in weapon.properties else reach_ft}
        attack |= {"range_ft": list(weapon.range_ft) if weapon.range_ft[0] else None}
    attack = {key: value for key, value in attack.items() if value}
    if not base or to_hit_bonus or weapon.to_hit is not None:
        to_hit = bonus + to_hit_bonus + character.proficiency * weapon.proficient
        attack["to_hit"] = to_hit if weapon.to_hit is None else weapon.to_hit
    return attack if weapon.proficient else attack | {"proficient": False}


def _base(weapon: Weapon) -> str:
    """Our name for its kind: "light crossbow" for "lightcrossbow" or "Crossbow, Light"."""
    for given in (weapon.base, weapon.name):
        words = re.findall(r"[a-z]+", given.lower())
        for name in WEAPON_NAMES:
            if squeezed(name) == "".join(words) or sorted(name.split()) == sorted(words):
                return name
    return ""


def _usual_ability(weapon: Weapon, character: Character) -> str:
    if "finesse" in weapon.properties:
        return max(("str", "dex"), key=character.modifier)
    return "dex" if "ranged" in weapon.properties else "str"
