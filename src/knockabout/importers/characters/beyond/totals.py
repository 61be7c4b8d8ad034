"""Scores, AC, hit points, speeds and bonuses, worked out as D&D Beyond's sheet does."""

import re

from knockabout.engine.model.terms import ABILITIES, ABILITY_NAMES, SKILLS
from knockabout.errors import InputError
from knockabout.importers.characters.beyond.modifiers import (
    HEAVY,
    LIGHT,
    MEDIUM,
    SHIELD,
    Modifiers,
    Setting,
    ability_with_id,
)
from knockabout.importers.characters.character import Character
from knockabout.importers.data import Data

_LONG_NAMES = dict(zip(ABILITIES, map(str.lower, ABILITY_NAMES), strict=True))
# Skills are numbered from 2, by their ability and then by name.
_SKILL_IDS = {name: id_ for id_, name in enumerate(sorted(SKILLS, key=SKILLS.__getitem__), 2)}
_TRAINING = {1: 0, 2: 0.5, 3: 1, 4: 2}  # times the proficiency bonus
_MODES = {
    "walk": (1, "walking"),
    "climb": (3, "climbing"),
    "fly": (4, "flying"),
    "swim": (5, "swimming"),
}
_USUAL_MAXIMUM = 20
_EXHAUSTION_ID = 4


def add_totals(sheet: Data, modifiers: Modifiers, character: Character) -> None:
    character.scores = {name: _score(sheet, modifiers, name) for name in ABILITIES}
    worn = [one["definition"] for one in modifiers.inventory if one["equipped"]]
    armours = [one for one in worn if one["armortypeid"].whole in (LIGHT, MEDIUM, HEAVY)]
    shields = [one for one in worn if one["armortypeid"].whole == SHIELD]
    character.shield = bool(shields)
    character.ac = _armor_class(modifiers, character, armours, shields)
    _add_hit_points(sheet, modifiers, character)
    _add_speeds(sheet, modifiers, character, armours)
    character.saves = {name: _save(modifiers, character, name) for name in ABILITIES}
    character.bonus_to_all_saves = modifiers.bonus("saving-throws")
    character.skills = {name: _skill(modifiers, character, name) for name in SKILLS}
    trained = _from_training(modifiers, character, "initiative", "dexterity-ability-checks")
    character.initiative = character.modifier("dex") + trained + modifiers.bonus("initiative")


def _score(sheet: Data, modifiers: Modifiers, ability: str) -> int:
    def stored(key: str) -> int:
        return next(
            (one["value"].whole for one in sheet[key] if ability_with_id(one["id"]) == ability), 0
        )

    subject = f"{_LONG_NAMES[ability]}-score"
    bonuses = modifiers.find("bonus", subject, provided=("maximum",))
    raised = [
        one for one in modifiers.find("bonus", "ability-score-maximum") if one.ability == ability
    ]
    stated = [re.search(r"maximum (?:is now|of) (\d\d)", one.restriction) for one in bonuses]
    most = max(
        [_USUAL_MAXIMUM + sum(one.value for one in raised), *(int(one[1]) for one in stated if one)]
    )
    set_to = [one.value for one in modifiers.find("set", subject, provided=("higher",))]
    if override := stored("overridestats"):
        return override
    if not (base := stored("stats")):
        raise InputError(f"{ability}: is missing")
    earned = max(base, min(most, base + sum(one.value for one in bonuses)))
    return max([earned + stored("bonusstats"), *set_to])


def _armor_class(
    modifiers: Modifiers, character: Character, armours: list[Data], shields: list[Data]
) -> int:
    dex = character.modifier("dex")
    caps = [one.value for one in modifiers.find("set", "ac-max-dex-armored-modifier")]
    dex_in = {LIGHT: dex, MEDIUM: min(dex, max([2, *caps])), HEAVY: 0}
    armoured = [one["armorclass"].whole + dex_in[one["armortypeid"].whole] for one in armours]
    armoured_bonus = modifiers.bonus("armored-armor-class")
    unarmoured = _unarmoured(modifiers, character)
    base = max(armoured) + armoured_bonus if armours else unarmoured
    bonus = modifiers.bonus("armor-class") + max(
        (one["armorclass"].whole for one in shields), default=0
    )
    dual_wielding = modifiers.bonus("dual-wield-armor-class")
    bonus += dual_wielding if modifiers.setting(Setting.DUAL_WIELDED) else 0
    bonus += (
        modifiers.setting(Setting.AC_BONUS).whole + modifiers.setting(Setting.AC_MAGIC_BONUS).whole
    )
    if len(armours) > 1 or len(shields) > 1:
        character.warn("ac: several armours or shields are equipped, so check it")
    return (
        modifiers.setting(Setting.AC).whole
        or (modifiers.setting(Setting.AC_BASE).whole or base) + bonus
    )


def _unarmoured(modifiers: Modifiers, character: Character) -> int:
    caps = [one.value for one in modifiers.find("set", "ac-max-dex-modifier")]
    dex = min([character.modifier("dex"), *caps])
    if modifiers.find("ignore", "unarmored-dex-ac-bonus"):
        dex = 0
    ways = [
        10 + dex + modifiers.worth(one)
        for one in modifiers.find("set", "unarmored-armor-class")
        # A monk's, which adds Wisdom, is the one that a shield takes away.
        if not (character.shield and one.ability == "wis")
    ]
    least = [one.value for one in modifiers.find("set", "minimum-base-armor")]
    bonus = modifiers.bonus("unarmored-armor-class", provided=("shield",))
    return max([10 + dex, *ways, *least]) + (0 if character.shield else bonus)


def _add_hit_points(sheet: Data, modifiers: Modifiers, character: Character) -> None:
    base = sheet["basehitpoints"].whole
    if sheet["preferences"]["hitpointtype"].whole == 1:  # fixed, and then what is stored may be old
        base = sum(map(_fixed_hit_points, sheet["classes"])) or base
    by_level = sum(
        one.value * one.levels for one in modifiers.find("bonus", "hit-points-per-level")
    )
    earned = base + character.modifier("con") * character.level + by_level
    if not (base or sheet["overridehitpoints"].whole):
        raise InputError("hp: is missing")
    character.hp = sheet["overridehitpoints"].whole or max(
        1, earned + sheet["bonushitpoints"].whole
    )
    character.damage = max(0, sheet["removedhitpoints"].whole)
    character.temp_hp = max(0, sheet["temporaryhitpoints"].whole)
    conditions = [one for one in sheet["conditions"] if one["id"].whole == _EXHAUSTION_ID]
    character.exhaustion = max((one["level"].whole for one in conditions), default=0)


def _fixed_hit_points(levels: Data) -> int:
    sides = levels["definition"]["hitdice"].whole
    average = sides // 2 + 1 if sides else 0
    return average * levels["level"].whole + (sides - average if levels["isstartingclass"] else 0)


def _add_speeds(
    sheet: Data, modifiers: Modifiers, character: Character, armours: list[Data]
) -> None:
    is_heavy = any(one["armortypeid"].whole == HEAVY for one in armours)
    provided = ("already higher",) if is_heavy else ("already higher", "heavy armor")
    bonus = modifiers.bonus("speed", provided=provided)
    unarmoured = modifiers.bonus("unarmored-movement")
    bonus += 0 if armours or character.shield else unarmoured
    is_too_weak = any(one["strengthrequirement"].whole > character.scores["str"] for one in armours)
    if not modifiers.find("ignore", "heavy-armor-speed-reduction") and is_too_weak:
        bonus -= 10
    custom = {one["movementid"].whole: one["distance"].whole for one in sheet["customspeeds"]}
    for mode, (mode_id, doing) in _MODES.items():
        given = modifiers.find("set", f"innate-speed-{doing}", f"speed-{doing}", provided=provided)
        base = max(
            [sheet["race"]["weightspeeds"]["normal"][mode].whole, *(one.value for one in given)]
        )
        if not base and mode == "walk":
            base = 30
            character.warn("speed: is missing, so 30 ft is used")
        speed = base and base + bonus + modifiers.bonus(f"speed-{doing}", provided=provided)
        if any(not one.value for one in given):  # equal to its walking speed
            speed = max(speed, character.speeds_ft.get("walk", 0))
        if speed := custom.get(mode_id) or speed:
            character.speeds_ft[mode] = speed


def _save(modifiers: Modifiers, character: Character, ability: str) -> int:
    subjects = (f"{_LONG_NAMES[ability]}-saving-throws", "saving-throws")
    of = ABILITIES.index(ability) + 1
    trained = character.proficiency if modifiers.find("proficiency", *subjects) else 0
    if chosen := modifiers.setting(Setting.SAVE_TRAINING, of).whole:
        trained = int(character.proficiency * _TRAINING.get(chosen, 0))
    total = character.modifier(ability) + trained + modifiers.bonus(*subjects)
    total += modifiers.setting(Setting.SAVE_BONUS, of).whole
    total += modifiers.setting(Setting.SAVE_MAGIC_BONUS, of).whole
    override = modifiers.setting(Setting.SAVE, of)
    return override.whole if override else total


def _skill(modifiers: Modifiers, character: Character, name: str) -> int:
    of = _SKILL_IDS[name]
    ability = (
        ability_with_id(modifiers.setting(Setting.SKILL_ABILITY, of)) or ABILITIES[SKILLS[name]]
    )
    subjects = (name.replace(" ", "-"), f"{_LONG_NAMES[ability]}-ability-checks", "ability-checks")
    trained = _from_training(modifiers, character, *subjects)
    if chosen := modifiers.setting(Setting.SKILL_TRAINING, of).whole:
        trained = int(character.proficiency * _TRAINING.get(chosen, 0))
    total = character.modifier(ability) + trained + modifiers.bonus(*subjects)
    total += modifiers.setting(Setting.SKILL_BONUS, of).whole
    total += modifiers.setting(Setting.SKILL_MAGIC_BONUS, of).whole
    override = modifiers.setting(Setting.SKILL, of)
    return override.whole if override else total


def _from_training(modifiers: Modifiers, character: Character, *subjects: str) -> int:
    full = character.proficiency
    worths = {
        "expertise": 2 * full,
        "twice-proficiency": 2 * full,
        "proficiency": full,
        "half-proficiency-round-up": (full + 1) // 2,
        "half-proficiency": full // 2,
    }
    return max([0, *(worth for type_, worth in worths.items() if modifiers.find(type_, *subjects))])
