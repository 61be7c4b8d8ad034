"""The keys that installed house rules add to creatures and to attacks."""

from collections.abc import Sequence
from functools import cache
from typing import Annotated, Any, ClassVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, create_model
from pydantic import Field as Limits

from knockabout.engine.kernel import options as kinds
from knockabout.engine.kernel.options import Field
from knockabout.errors import InputError
from knockabout.formats.base import FileModel, Whole, folded, listed, one_of
from knockabout.rules import known_fields


class WithRuleFields(FileModel):
    """A rule's keys are taken whether or not it is on, since a stat block outlives a fight."""

    model_config = ConfigDict(extra="allow")
    declared_as: ClassVar[str]  # the attribute of `HouseRule` that lists them

    @classmethod
    def _tidied(cls, data: dict[Any, object], names: dict[str, str]) -> dict[str, object]:
        fields = known_fields(cls.declared_as)
        if not names.keys().isdisjoint(fields):
            taken = min(names.keys() & fields)
            raise InputError(f'an installed house rule declares "{taken}", which is already a key')
        if data.keys() <= names.keys():
            return super()._tidied(data, names)
        tidy = super()._tidied(data, names | {key: key for key in fields})
        given = {key: tidy.pop(key) for key in fields if key in tidy}
        checked = _model(tuple(fields.values())).model_validate(given)
        return tidy | checked.model_dump(by_alias=True, exclude_none=True)

    @property
    def rule_fields(self) -> dict[str, object]:
        return self.model_extra or {}


def _sides(value: object) -> object:
    """A die is written as 12 or "d12", and no die as 0 or "none"."""
    if not isinstance(value, str):
        return value
    die = folded(value)
    return 0 if die == "none" else die.removeprefix("1d").removeprefix("d")


def _type(field: Field) -> Any:
    number = Annotated[Whole, Limits(ge=field.lowest, le=field.highest)]
    choice = Annotated[str, one_of("value", field.choices)]
    return {
        kinds.SWITCH: bool,
        kinds.NUMBER: number,
        kinds.DIE_SIDES: Annotated[number, BeforeValidator(_sides)],
        kinds.CHOICE: choice,
        kinds.SELECTION: Annotated[list[choice], BeforeValidator(listed)],
    }[field.kind]


@cache
def _model(fields: Sequence[Field]) -> type[BaseModel]:
    """By aliases, since a key may be a name that pydantic has a use for."""
    members: dict[str, Any] = {
        f"field_{index}": (_type(field) | None, Limits(None, alias=field.key))
        for index, field in enumerate(fields)
    }
    return create_model("RuleFields", **members)
