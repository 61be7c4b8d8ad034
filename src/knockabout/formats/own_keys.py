"""The keys of an entry of the user's own: what a form offers, and what a file is checked by."""

from functools import cache
from typing import Annotated, Any

from pydantic import Field

from knockabout import content
from knockabout.content.filling import SLOT, filled, in_edition
from knockabout.content.grading import EDITIONS, MARKER, NONE
from knockabout.engine.model.terms import ABILITIES
from knockabout.engine.model.weapons import WEAPON_NAMES
from knockabout.errors import InputError, unknown
from knockabout.formats.attack import AttackSpec
from knockabout.formats.base import FileModel, Label, Name, Prose, Whole, one_of, validated
from knockabout.formats.spell_change import SpellChangeSpec
from knockabout.formats.status import StatusSpec
from knockabout.formats.training import TrainingSpec
from knockabout.formats.uses import LimitedSpellSpec, PoolSpec, Regained
from knockabout.formats.values import (
    Ability,
    Bonus,
    Count,
    Defence,
    Edition,
    Feet,
    Immunity,
    Names,
    Size,
    Skill,
    Tables,
)

Data = dict[str, Any]
_FAMILIES = ("any", "melee", "ranged", "sword", "axe")
WeaponKind = Annotated[str, one_of("weapon", (*_FAMILIES, *WEAPON_NAMES))]

# Any will do, to see whether what is left once they are filled in has the right shape.
SOME_NUMBERS = dict.fromkeys(("level", "character_level", "proficiency", "tier", "count"), 3)
SOME_NUMBERS |= dict.fromkeys((*ABILITIES, "modifier", "to_hit", "duration"), 3) | {"dc": 13}


class SetsSpec(FileModel):
    """Keys of its creature's stat block."""

    attacks_per_action: Count | None = None
    size: Size | None = None
    speed_ft: Feet | None = None
    fly_ft: Feet | None = None
    climb_ft: Feet | None = None
    swim_ft: Feet | None = None
    blindsight_ft: Feet | None = None
    truesight_ft: Feet | None = None
    hover: bool | None = None
    skills: dict[Skill, Bonus] = {}


class AddsSpec(FileModel):
    speed_ft: Whole = 0
    initiative: Whole = 0
    resist: list[Defence] = []
    immune: list[Defence] = []
    vulnerable: list[Defence] = []
    condition_immune: list[Immunity] = []


class FeatureActionSpec(AttackSpec):
    charges: Count = 0  # that it takes from its item


class FeatureSpellSpec(LimitedSpellSpec):
    charges: Count = 0


class MagicWeaponSpec(FileModel):
    of: Annotated[list[WeaponKind], Field(min_length=1)]
    plus: Whole = 0
    hit: Tables = []
    keys: Data = {}
    further: list[dict[Name, Any]] = []


class SpellBonusSpec(FileModel):
    dc: Whole = 0
    to_hit: Whole = 0


class FeatureSpec(FileModel):
    """A feat, a manoeuvre or an item, once a creature's numbers have been filled in."""

    name: Label
    action: FeatureActionSpec | list[FeatureActionSpec] | None = None
    trait: StatusSpec | None = None
    ability: Ability | None = None  # for {dc}, {to_hit} and {modifier}
    dc_ability: Ability | None = None
    short_rest: bool = False  # gives back its actions' uses
    pools: dict[Name, PoolSpec] = {}
    spells: list[Name] | dict[Whole, list[Name]] = []
    innate: list[FeatureSpellSpec] | dict[Whole, list[FeatureSpellSpec]] = []
    features: list[Name] | dict[Whole, list[Name]] = []
    replaces: list[Name] = []
    weapons: list[TrainingSpec] = []
    saves: list[Ability] = []
    sets: SetsSpec = SetsSpec()
    adds: AddsSpec = AddsSpec()
    changes_spells: list[SpellChangeSpec] = []
    charges: Count = 0
    dawn: Regained = "all"  # the charges that come back
    weapon: MagicWeaponSpec | None = None
    save_bonus: Whole = 0
    spell_bonus: SpellBonusSpec = SpellBonusSpec()
    consumed: bool = False
    potion: bool = False
    duration: Label | None = None
    editions: list[Edition] = []
    text: Prose = ""
    unread: Prose = ""
    support: Annotated[str, one_of("support", (MARKER, NONE))] | None = None


class SpellSpec(AttackSpec):
    duration: Label | None = None  # such as "1 minute", for {duration}
    school: Name | None = None
    classes: Names = []
    editions: Annotated[list[Edition], Field(max_length=2)] = []


def check_spell(given: Data) -> None:
    facts = SpellSpec.model_fields.keys() - AttackSpec.model_fields.keys()
    validated(SpellSpec, {"name": "it"} | {key: given[key] for key in facts if key in given})


def check_feature(given: Data, edition: int) -> None:
    plain = {}
    for key, value in given.items():
        if key in ("action", "trait"):
            tables = value if key == "action" and isinstance(value, list) else [value]
            if not all(isinstance(one, dict) for one in tables):
                raise InputError(f"{key}: must be a table")
            if not all(isinstance(one.get("name", ""), str) for one in tables):
                raise InputError(f"{key}, name: must be text", field=f"{key}.name")
        elif key == "weapon" and isinstance(value, dict):
            # Its steps have gaps of their own, and are checked as they are compiled.
            plain[key] = in_edition(value, edition)
            if isinstance(plain[key].get("hit"), list):
                plain[key] = plain[key] | {"hit": []}
        elif key in FeatureSpec.model_fields:
            plain[key] = value
        elif key not in _keys_in_the_srds():
            raise unknown("key", key, [*FeatureSpec.model_fields, *_keys_in_the_srds()])
        elif type(value) not in _keys_in_the_srds()[key]:
            raise InputError(f"{key}: is not written as the SRDs' entries write it")
    numbers = SOME_NUMBERS | {"edition": edition, SLOT: 3, "item": "it"} | given.get("with", {})
    validated(FeatureSpec, {"name": "it"} | filled(plain, numbers))


@cache
def _keys_in_the_srds() -> dict[str, set[type]]:
    """It reads every file, so it is only for the rarer keys, which a copy of one may have."""
    keys: dict[str, set[type]] = {}
    for folder in content.feature_folders().values():
        for entry in folder.values():
            for edition in EDITIONS:
                for key, value in in_edition(entry, edition).items():
                    keys.setdefault(key, set()).add(type(value))
    return keys
