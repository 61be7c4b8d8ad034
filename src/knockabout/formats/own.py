"""A spell, feat, manoeuvre or item of the user's own. See `docs/own-content.md`."""

import re
import unicodedata
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from knockabout.content.filling import in_edition
from knockabout.content.grading import EDITIONS
from knockabout.engine.model.names import folded
from knockabout.errors import InputError
from knockabout.formats.base import Label, listed, one_of

Data = dict[str, Any]

SPELL, FEAT, MANOEUVRE, ITEM = "spell", "feat", "manoeuvre", "item"
KINDS = (FEAT, MANOEUVRE, SPELL, ITEM)
_ALIASES = {"maneuver": MANOEUVRE, "feature": FEAT, "trait": FEAT}
_DEEPEST = 40
_USUAL_WORTH_PERCENT = 10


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


def _check_shape(keys: Data, kind: str) -> None:
    # Most fights have no such entry, and need not wait for these models.
    from knockabout.formats.own_keys import check_feature, check_spell

    for edition in EDITIONS:
        given = in_edition(_with_defaults(keys, "it"), edition)
        if kind == SPELL:
            check_spell(given)
        elif kind == ITEM and isinstance(given.get("innate"), dict):
            raise InputError("innate: an item's must be a list", field="innate")
        elif kind != ITEM and "weapon" in given:
            raise InputError("weapon: only an item can be one", field="kind")
        else:
            check_feature(given, edition)
