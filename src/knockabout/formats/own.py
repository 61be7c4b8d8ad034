"""A spell, feat, manoeuvre or item of the user's own. See `docs/own-content.md`."""

import re
import unicodedata
from functools import cache
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from knockabout import content
from knockabout.content.filling import filled, in_edition
from knockabout.content.grading import EDITIONS, MARKER, NONE
from knockabout.engine.model.names import folded
from knockabout.engine.model.terms import ABILITIES
from knockabout.errors import InputError, unknown
from knockabout.formats.attack import AttackSpec
from knockabout.formats.base import FileModel, Label, Name, Prose, Whole, listed, one_of, validated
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
)

Data = dict[str, Any]

SPELL, FEAT, MANOEUVRE, ITEM = "spell", "feat", "manoeuvre", "item"
KINDS = (FEAT, MANOEUVRE, SPELL, ITEM)
_ALIASES = {"maneuver": MANOEUVRE, "feature": FEAT, "trait": FEAT}
_DEEPEST = 40
_USUAL_WORTH_PERCENT = 10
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


def _as_typed_anywhere(name: str) -> str:
    """With plain spaces, and each accent joined to its letter."""
    return " ".join(unicodedata.normalize("NFC", name).split())


class OwnSpec(BaseModel):
    """Its other keys are those of a file of content. Steps are checked as they are compiled."""

    model_config = ConfigDict(
        extra="allow", frozen=True, str_strip_whitespace=True, defer_build=True
    )

    name: Annotated[Label, AfterValidator(_as_typed_anywhere)]
    kind: Annotated[str, one_of("kind", KINDS, _ALIASES)] = FEAT
    library_id: Label | None = None  # of the entry that a campaign's copy follows

    @model_validator(mode="before")
    @classmethod
    def _fold_keys(cls, data: object) -> object:
        if not isinstance(data, dict):
            return data
        return {re.sub("[ -]", "_", folded(str(key))): value for key, value in data.items()}

    @model_validator(mode="after")
    def _has_the_right_shape(self) -> Self:
        _check_shape(self.model_extra or {}, self.kind)
        return self

    @property
    def table(self) -> Data:
        """As a file of content would hold it."""
        name = folded(self.name)
        table: Data = {"name": name} | _with_defaults(self.model_extra or {}, name)
        for action in _actions_in(table) if "text" in table else ():
            action.setdefault("text", table["text"])
        if table.pop("short_rest", False):
            limited = [one for one in _actions_in(table) if "uses" in one]
            pools = [one.get("pool") or one.get("name") or name for one in limited]
            rested = {folded(str(pool)): {"short_rest": "all"} for pool in pools}
            table["pools"] = rested | table.get("pools", {})
        return table

    def to_data(self) -> Data:
        heading = {"name": self.name, "kind": self.kind}
        return heading | self.model_dump(mode="json", exclude_none=True)


OwnTables = Annotated[list[OwnSpec], BeforeValidator(listed), Field(max_length=100)]


def _actions_in(table: Data) -> list[Data]:
    given = table.get("action", [])
    return given if isinstance(given, list) else [given]


def _with_defaults(given: Any, name: str, key: str = "", depth: int = 0) -> Any:
    """What a form need not ask for: the names of its parts, and their worth to tactics."""
    if depth > _DEEPEST:
        raise InputError(f"is nested more than {_DEEPEST} deep")
    if isinstance(given, list):
        return [_with_defaults(one, name, key, depth + 1) for one in given]
    if not isinstance(given, dict):
        return given
    table = {k: _with_defaults(v, name, k, depth + 1) for k, v in given.items() if v is not None}
    if key in ("status", "confers", "actions", "changes_spells") and not any(
        k.startswith("by_") for k in table
    ):
        table.setdefault("name", name)
    if key in ("status", "confers") and isinstance(table.get("modifiers"), list):
        worths = [_worth_percent(one) for one in table["modifiers"] if isinstance(one, dict)]
        table.setdefault("worth_percent", max(-100, min(100, sum(worths))))
    if isinstance(table.get("zone"), dict) and "do" not in table:
        table["zone"] = {"triggers": ["cast"]} | table["zone"]
    return table


def _worth_percent(modifier: Data) -> int:
    amounts = [str(modifier.get(key, "")) for key in ("add", "dice", "roll")]
    percent = modifier.get("percent")
    lowers = any(one.startswith(("-", "dis")) for one in amounts)
    lowers = lowers or (isinstance(percent, int) and percent < 100)
    is_harm = bool(re.search("against|taken|vulnerab", str(modifier.get("to"))))
    return _USUAL_WORTH_PERCENT if lowers == is_harm else -_USUAL_WORTH_PERCENT


def entry_in(data: Data) -> OwnSpec:
    """As `validated`, but an error's `field` is as near to the fault as it can be."""
    try:
        return validated(OwnSpec, data)
    except InputError as error:
        if not error.field:
            keys = {key: one for key, one in data.items() if key not in OwnSpec.model_fields}
            _check_shape(keys, folded(str(data.get("kind"))))
        raise


def _check_shape(keys: Data, kind: str) -> None:
    for edition in EDITIONS:
        given = in_edition(_with_defaults(keys, kind), edition)
        if kind == SPELL:
            _check_spell(given)
        else:
            _check_feature(given, edition)


def _check_spell(given: Data) -> None:
    facts = SpellSpec.model_fields.keys() - AttackSpec.model_fields.keys()
    validated(SpellSpec, {"name": SPELL} | {key: given[key] for key in facts if key in given})


def _check_feature(given: Data, edition: int) -> None:
    plain = {}
    for key, value in given.items():
        if key in ("action", "trait"):
            tables = value if key == "action" and isinstance(value, list) else [value]
            if not all(isinstance(one, dict) for one in tables):
                raise InputError(f"{key}: must be a table")
        elif key in FeatureSpec.model_fields:
            plain[key] = value
        elif key not in _keys_in_the_srds():
            raise unknown("key", key, [*FeatureSpec.model_fields, *_keys_in_the_srds()])
        elif type(value) not in _keys_in_the_srds()[key]:
            raise InputError(f"{key}: is not written as the SRDs' entries write it")
    numbers = SOME_NUMBERS | {"edition": edition, "item": ITEM} | given.get("with", {})
    validated(FeatureSpec, {"name": FEAT} | filled(plain, numbers))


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
