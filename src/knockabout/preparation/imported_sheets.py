"""A PC from another tool, as a sheet of the party's.

The sheet gives only what does not follow from its class, and what it gives is checked against the
stat block that results, so that nothing is counted twice.
"""

import re
from dataclasses import dataclass

from knockabout.content.folder import squeezed
from knockabout.content.slots import FULL, slots_of
from knockabout.encounters.derived_keys import with_level
from knockabout.encounters.entries import SPELL, entry_named
from knockabout.encounters.item_names import item_named
from knockabout.encounters.repertoire import Repertoire
from knockabout.encounters.spell_attacks import spells_known
from knockabout.encounters.stat_blocks import spec_of
from knockabout.engine.model import status
from knockabout.engine.model.conditions import SRD_CONDITIONS
from knockabout.engine.model.damage import DAMAGE_TYPES, NONMAGICAL, PHYSICAL_TYPES
from knockabout.engine.model.names import folded
from knockabout.engine.model.stat_block import StatBlock
from knockabout.engine.model.terms import ABILITIES, SKILLS, modifier
from knockabout.engine.model.weapons import WEAPON_NAMES
from knockabout.engine.model.when import ALWAYS
from knockabout.formats.base import validated
from knockabout.formats.creature import CreatureSpec
from knockabout.importers.characters.character import Character
from knockabout.preparation.imported_names import (
    choices_made,
    chosen_features,
    listable,
    our_species,
    spellings,
)
from knockabout.preparation.imported_weapons import attacks_of
from knockabout.preparation.imported_wounds import wounds_of
from knockabout.preparation.remembering import remembered_stats
from knockabout.preparation.wounds import Wounds
from knockabout.table.records import Data

ID_MARK = " #"  # between the tool and its id, in the key `imported`
_MOST_NAMES = 100
_ONLY_A_PLUS = re.compile(r"\+\d|\+ \d")  # its bonus is in its attack or in the AC
_SPEED_KEYS = {"walk": "speed_ft", "fly": "fly_ft", "climb": "climb_ft", "swim": "swim_ft"}


@dataclass(frozen=True)
class ImportedSheet:
    sheet: Data
    wounds: Wounds  # as the file has them
    tool: str
    warnings: list[str]  # each starts with its field


def imported_sheet(character: Character) -> ImportedSheet:
    sheet = _identity(character)
    sheet["features"] = chosen_features(character, _repertoire(sheet))[:_MOST_NAMES]
    _add_choices(sheet, character)
    sheet |= {"attack": attacks_of(character), "masteries": _masteries(character)}
    sheet["items"] = _items(character, validated(CreatureSpec, sheet))[:_MOST_NAMES]
    sheet |= _spellcasting(character, _repertoire(sheet))
    sheet |= _defences(character)
    _fit_scores(sheet, character)
    _fit_totals(sheet, character)
    _warn_of_other_changes(character, _repertoire(sheet))
    sheet = validated(
        CreatureSpec, {key: one for key, one in sheet.items() if one not in ([], {})}
    ).to_data()
    wounds = wounds_of(character, _repertoire(sheet), _stats(sheet).pools)
    return ImportedSheet(sheet, wounds, character.tool, character.warnings)


def _repertoire(sheet: Data) -> Repertoire:
    return Repertoire(with_level(validated(CreatureSpec, sheet)), sheet["edition"])


def _stats(sheet: Data) -> StatBlock:
    return remembered_stats(validated(CreatureSpec, sheet), sheet["edition"])


def _identity(character: Character) -> Data:
    origin = character.tool + (ID_MARK + character.id if character.id else "")
    sheet: Data = {"name": character.name, "imported": origin}
    sheet |= {"edition": character.edition, "ac": character.ac, "hp": character.hp}
    levels = {folded(one.name): one.level for one in character.classes}
    subclasses = {folded(one.name): one.subclass for one in character.classes if one.subclass}
    if len(character.classes) == 1:
        sheet |= {"class": character.classes[0].name, "level": character.level}
        sheet |= {"subclass": character.classes[0].subclass} if subclasses else {}
    else:
        sheet |= {"classes": levels} | ({"subclass": subclasses} if subclasses else {})
    if character.species:
        sheet["species"] = our_species(character.species, character.edition)
    return sheet | character.scores | ({"shield": True} if character.shield else {})


def _add_choices(sheet: Data, character: Character) -> None:
    for choice, option in choices_made(character, _repertoire(sheet)):
        if option:
            sheet.setdefault("choices", {})[choice] = option
        else:
            character.warn(f"choices: the file does not say which {choice}, so choose it here")


def _masteries(character: Character) -> list[str]:
    ours = {"".join(sorted(squeezed(name))): name for name in WEAPON_NAMES}
    found = [ours.get("".join(sorted(squeezed(name)))) for name in character.masteries]
    return [name for name in found if name]


def _items(character: Character, owner: CreatureSpec) -> list[str]:
    names = []
    for given, count in character.items.items():
        name = listable(given)
        item = item_named(owner, name, character.edition)
        if item and item.lacks:
            character.warn(f"items: {name} will not run until its name says its {item.lacks}")
        if item or not _is_only_a_plus(name, character):
            names.append(f"{count} {name}" if count > 1 else name)
    return names


def _is_only_a_plus(name: str, character: Character) -> bool:
    is_a_weapon = any(listable(one.name) == name for one in character.weapons)
    is_worn = bool(re.search("shield|armou?r|mail|plate|leather|splint|shirt|hide", name))
    return bool(_ONLY_A_PLUS.search(name)) and (is_a_weapon or is_worn) and " of " not in name


def _spellcasting(character: Character, has: Repertoire) -> Data:
    """Less what its features give it anyway."""

    def ours(name: str) -> str:
        return listable((entry_named(has.spec, SPELL, name, has.edition) or {"name": name})["name"])

    given_free = {ours(one.name) for one in spells_known(has) if one.limits}
    given = {ours(one.name) for one in spells_known(has) if not one.limits}
    casts = any(one.levels_per_caster_level for one in character.classes)
    casts = casts or any("slots" in one.table for one in has.classes)
    spells, innate = {}, {}
    for spell in character.spells:
        name = ours(spell.name)
        if name not in given and (not spell.level or (spell.takes_slot and casts)):
            spells[name] = name
        is_free = spell.free_uses or not (spell.takes_slot and casts)
        if spell.level and is_free and name not in given_free:
            uses = spell.free_uses or (1 if spell.takes_slot else None)
            innate[name] = {"spell": name, "uses": uses}
    casting: Data = {"spells": list(spells)[:_MOST_NAMES], "innate": list(innate.values())}
    if len(spells) > _MOST_NAMES:
        character.warn(f"spells: only the first {_MOST_NAMES} are kept")
    if slots := _slots_beyond_the_srds(character, has):
        casting["slots"] = slots
        character.warn(f"spells: its slots are worked out as {'/'.join(map(str, slots))}")
    if any(casting.values()) and not any("slots" in one.table for one in has.classes):
        casting["ability"] = (
            character.casting_ability if character.casting_ability in ABILITIES else None
        )
    casting = {key: value for key, value in casting.items() if value}
    return {"spellcasting": casting} if casting else {}


def _slots_beyond_the_srds(character: Character, has: Repertoire) -> list[int]:
    """For a class or a subclass that casts, and that our tables do not know to."""
    ours = [one.caster for one in has.classes if "slots" in one.table]
    known = [one.name for one in has.classes if "slots" in one.table]
    others = [
        one
        for one in character.classes
        if one.levels_per_caster_level and folded(one.name) not in known
    ]
    if not others:
        return []
    is_alone = sum(bool(one.levels_per_caster_level) for one in character.classes) == 1
    level = sum(
        (one.level + (one.levels_per_caster_level - 1) * is_alone) // one.levels_per_caster_level
        for one in others
    )
    return slots_of([(FULL, level), *ours], character.edition)


def _defences(character: Character) -> Data:
    sheet: Data = {}
    for key, names in character.defences.items():
        known = (*SRD_CONDITIONS, "exhaustion") if key == "condition_immune" else DAMAGE_TYPES
        sheet[key] = [name for name in dict.fromkeys(names) if name in known]
        if "physical" in names:  # as Foundry once called these
            sheet[key] += [NONMAGICAL + name for name in PHYSICAL_TYPES]
        for name in set(names) - {*known, "physical", "diseased"}:
            character.warn(f'{key}: "{name[:40]}" is left out')
    return sheet


def _fit_scores(sheet: Data, character: Character) -> None:
    """An item that sets a score still does. What only adds to one is in the file's total."""
    for ability, score in zip(ABILITIES, _stats(sheet).scores, strict=True):
        if gain := score - character.scores[ability]:
            lowered = sheet | {ability: max(0, character.scores[ability] - gain)}
            if _stats(lowered).scores[ABILITIES.index(ability)] == character.scores[ability]:
                sheet[ability] = lowered[ability]


def _fit_totals(sheet: Data, character: Character) -> None:
    stats = _stats(sheet)
    spec = spec_of(stats)

    def fit(key: str, given: int, results: int, wanted: int) -> None:
        if results != wanted:
            sheet[key] = given + wanted - results

    fit("ac", character.ac, stats.ac, character.ac)
    fit("hp", character.hp, stats.hp, character.hp)
    walking_ft = stats.speed_ft + stats.speed_bonus_ft
    fit("speed_ft", spec.speed_ft, walking_ft, character.speeds_ft["walk"])
    if walking_ft > character.speeds_ft["walk"]:
        character.warn(
            f"speed: is as the file says, though its features would give {walking_ft} ft"
        )
    for mode, speed_ft in character.speeds_ft.items():
        if mode != "walk" and speed_ft > getattr(stats, _SPEED_KEYS[mode]):
            sheet[_SPEED_KEYS[mode]] = speed_ft
    given = modifier(spec.dexterity) if spec.initiative is None else spec.initiative
    if character.initiative > stats.initiative:
        fit("initiative", given, stats.initiative, character.initiative)
    for key, wanted in (
        ("size", character.size),
        ("type", character.type),
        ("hover", character.hover),
    ):
        if getattr(spec, key) != wanted:
            sheet[key] = wanted
    if character.attacks_per_action > spec.attacks_per_action:
        sheet["attacks_per_action"] = character.attacks_per_action
    _fit_bonuses(sheet, character, stats)


def _fit_bonuses(sheet: Data, character: Character, stats: StatBlock) -> None:
    """What an aura or an item adds to every such roll is added again when the dice are rolled."""
    spec = spec_of(stats)
    again = _added_to_all(stats, status.SAVES)
    again = again if character.bonus_to_all_saves >= again else 0  # some sheets leave it to players
    for index, ability in enumerate(ABILITIES):
        if gap := character.saves[ability] - again - stats.saves[index]:
            given = spec.saves.get(ability, modifier(spec.scores[index]))
            sheet.setdefault("saves", {})[ability] = given + gap
    for name, total in character.skills.items():
        trained = total - stats.modifier(SKILLS[name])
        if trained := trained - min(max(0, trained), _added_to_all(stats, status.CHECKS)):
            sheet.setdefault("skills", {})[name] = modifier(spec.scores[SKILLS[name]]) + trained


def _added_to_all(stats: StatBlock, roll: str) -> int:
    traits = [trait for trait, _ in stats.borne]
    auras = [one.aura for one in traits if one.aura and one.aura.affects_side(True)]
    return sum(
        one.add
        for trait in (*traits, *(aura.confers for aura in auras if aura.confers))
        for one in trait.modifiers
        if one.to == roll and one.when == ALWAYS and not (one.abilities or one.against)
    )


def _warn_of_other_changes(character: Character, has: Repertoire) -> None:
    run = {squeezed(one.name) for one in has.features}
    has_species = all(kind != "species" for kind, _ in has.unknown)
    run |= {
        squeezed(one.name)
        for one in character.features
        if has_species and one.granted_by == character.species != ""
    }
    for source, changes in character.other_changes.items():
        if run.isdisjoint(map(squeezed, spellings(source))) and not item_named(
            has.spec, source, has.edition
        ):
            character.warn(f"{source}: what it does to {' and '.join(changes)} is left out")
