"""A use case is a function, with what the hub must know in order to run it safely.

Its first parameter is the `Context`. The others are its request, typed by their annotations: `body`
is a document or a file, and the rest are single values.
"""

from collections.abc import AsyncIterable, Callable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from inspect import signature
from random import Random
from typing import Any

from pydantic import BaseModel, TypeAdapter, ValidationError, create_model

from knockabout.formats.faults import request_error
from knockabout.store.campaign import Campaign
from knockabout.table.records import Data


class Seat(Enum):
    """Who is asking. A door finds that out, and the hub decides what it allows."""

    GM = "gm"
    PLAYERS = "players"


class Scope(Enum):
    """What a use case works on, and so what the hub holds while it runs."""

    CAMPAIGN = auto()  # its records, within one transaction
    FILE = auto()  # the campaign's whole file, which may be damaged, with all others kept out
    APART = auto()  # such as the library: the table does not wait for it


# Runs `app.trial.run_trial` wherever a door can spare the time, and gives its news as JSON lines.
TrialRunner = Callable[[Data], AsyncIterable[bytes]]


@dataclass(frozen=True)
class Context:
    campaign: Campaign
    players_address: str
    dice: Random | None
    rolls_left_open: bool
    run_trial: TrialRunner | None


# From a request's values: what to call the record that it acts on, and that record's revision.
# None if the request means the same whatever has happened since it was made.
Revised = Callable[[Campaign, Data], tuple[str, int] | None]


@dataclass(frozen=True, eq=False)
class UseCase:
    run: Callable[..., object]
    scope: Scope
    changes: bool = False
    seats: tuple[Seat, ...] = (Seat.GM,)
    revised: Revised | None = None
    then: "UseCase | None" = None  # the view that answers it, so that a repeat shows the present
    watched: bool = False  # pages ask again and again, so it runs once for each change

    @property
    def name(self) -> str:
        return f"{self.run.__module__.rpartition('.')[2]}.{self.run.__name__}"

    @cached_property
    def body_type(self) -> Any:
        """None if it takes no body. A file is `bytes` or, if it may be huge, a `Path`."""
        body = signature(self.run).parameters.get("body")
        return body and body.annotation

    @cached_property
    def arguments(self) -> type[BaseModel]:
        _, *parameters = signature(self.run).parameters.values()
        fields: Data = {
            one.name: (one.annotation, ... if one.default is one.empty else one.default)
            for one in parameters
            if one.name != "body"
        }
        return create_model(self.name, **fields)

    @cached_property
    def body(self) -> TypeAdapter[Any]:
        return TypeAdapter(self.body_type)

    def values(self, arguments: Mapping[str, object], body: object) -> Data:
        """What `run` takes. Raises `InputError`, naming the field at fault."""
        values = dict(checked(self.arguments.model_validate, arguments))
        if self.body_type:
            values["body"] = checked(self.body.validate_python, body)
        return values


def checked(validate: Callable[[Any], Any], given: object) -> Any:
    try:
        return validate(given)
    except ValidationError as error:
        raise request_error(error.errors(), given) from None


Declaration = Callable[[Callable[..., object]], UseCase]


def reads(
    scope: Scope = Scope.CAMPAIGN, *, seats: tuple[Seat, ...] = (Seat.GM,), watched: bool = False
) -> Declaration:
    return lambda run: UseCase(run, scope, seats=seats, watched=watched)


def changes(
    scope: Scope = Scope.CAMPAIGN, *, revised: Revised | None = None, then: UseCase | None = None
) -> Declaration:
    """What the function returns must be JSON: it is kept, to answer a repeat with."""
    return lambda run: UseCase(run, scope, changes=True, revised=revised, then=then)
