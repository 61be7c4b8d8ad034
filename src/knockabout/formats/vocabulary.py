"""The keys of actions, steps and statuses as plain data, from which a page builds its form.

It is read from the models that check them, so the form has whatever they have.
"""

from collections.abc import Sequence
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import AfterValidator, BaseModel
from typing_extensions import NotRequired, TypedDict  # noqa: UP035 - pydantic needs these on 3.11

from knockabout.engine.model.names import capitalised
from knockabout.formats.base import OneOf
from knockabout.formats.faults import key_in_words
from knockabout.formats.status import StatusSpec
from knockabout.formats.steps.kinds import STEP_SPECS

# These take any table until their numbers have been filled in, and are then checked as a status.
_STATUS_KEYS = ("status", "confers")


class Shape(TypedDict):
    """Of a value. `either` takes the shape of whichever of its `options` fits."""

    type: Literal["text", "number", "flag", "word", "list", "table", "map", "step", "either", "any"]
    words: NotRequired[list[str]]
    table: NotRequired[str]
    of: NotRequired["Shape"]  # each entry of a list or a map
    options: NotRequired[list["Shape"]]


class Key(TypedDict):
    label: str
    shape: Shape
    required: bool


class Vocabulary(TypedDict):
    tables: dict[str, dict[str, Key]]  # by the name of the model, and then by key
    steps: dict[str, str]  # the table for each kind


def vocabulary(*models: type[BaseModel]) -> Vocabulary:
    """Of these, of every kind of step, and of all that they hold."""
    reader = _Reader()
    for model in models:
        reader.add(model)
    return {
        "steps": {kind: reader.add(spec) for kind, spec in sorted(STEP_SPECS.items())},
        "tables": reader.tables,
    }


def table_name(model: type[BaseModel]) -> str:
    return f"{model.__module__.rpartition('.')[2]}.{model.__name__}"


class _Reader:
    def __init__(self) -> None:
        self.tables: dict[str, dict[str, Key]] = {}

    def add(self, model: type[BaseModel]) -> str:
        name = table_name(model)
        if name not in self.tables:
            model.model_rebuild()  # so that one which holds itself knows its own type
            keys = self.tables[name] = {}
            for attribute, field in model.model_fields.items():
                key = field.alias or attribute
                keys[key] = {
                    "label": capitalised(key_in_words(key)),
                    "shape": self._shape(key, field.annotation, field.metadata),
                    "required": field.is_required(),
                }
        return name

    def _shape(self, key: str, annotation: Any, metadata: Sequence[object] = ()) -> Shape:
        origin, arguments = get_origin(annotation), get_args(annotation)
        if origin is Annotated:
            return self._shape(key, arguments[0], [*metadata, *arguments[1:]])
        if origin in (Union, UnionType):
            options = [self._shape(key, one, metadata) for one in arguments if one is not NoneType]
            return options[0] if len(options) == 1 else {"type": "either", "options": options}
        if origin is list:
            is_step = arguments[0] == dict[str, Any]
            return {
                "type": "list",
                "of": {"type": "step"} if is_step else self._shape(key, arguments[0]),
            }
        if origin is dict:
            if key in _STATUS_KEYS:
                return {"type": "table", "table": self.add(StatusSpec)}
            return {"type": "map", "of": self._shape(key, arguments[1])}
        if isinstance(annotation, type) and issubclass(annotation, BaseModel):
            return {"type": "table", "table": self.add(annotation)}
        return _single(annotation, metadata)


def _single(annotation: Any, metadata: Sequence[object]) -> Shape:
    for check in metadata:
        if isinstance(check, AfterValidator) and isinstance(check.func, OneOf):
            return {"type": "word", "words": list(check.func.names)}
    if get_origin(annotation) is Literal:
        return {"type": "word", "words": list(map(str, get_args(annotation)))}
    if annotation is bool:
        return {"type": "flag"}
    if annotation is int:
        return {"type": "number"}
    return {"type": "any" if annotation in (Any, object) else "text"}
