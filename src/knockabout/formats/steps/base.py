"""What every kind of step shares."""

from typing import Annotated, Any, Protocol

from pydantic import BeforeValidator, Field

from knockabout.engine.model.stat_block import StatBlock
from knockabout.engine.model.status import Status, Zone
from knockabout.engine.model.step import Step
from knockabout.engine.model.terms import SQUARE_FT
from knockabout.errors import InputError
from knockabout.formats.attack import AttackSpec
from knockabout.formats.base import FileModel, Label
from knockabout.formats.status import ZoneTraitsSpec
from knockabout.formats.values import Tables, as_text

SomeSteps = Annotated[Tables, Field(min_length=1)]

Steps = tuple[Step, ...]
AmountText = Annotated[Label, BeforeValidator(as_text)]


class Builder(Protocol):
    """What a step needs of the action that it is in. `encounters.compiling` is the one."""

    @property
    def attack(self) -> AttackSpec: ...

    def steps(self, tables: list[dict[str, Any]], key: str) -> Steps: ...

    def own_steps(self, tables: list[dict[str, Any]]) -> Steps:
        """As at the top of an action, where each acts on all the targets together."""

    def status(
        self, given: str | dict[str, Any], values: dict[str, Any] | None = None
    ) -> Status: ...

    def zone(self, spec: ZoneTraitsSpec, name: str = "") -> tuple[Zone, Steps]:
        """With the steps that it runs as it is cast."""

    def creature(self, given: str | dict[str, Any]) -> StatBlock:
        """An SRD monster by its name, or a stat block from its table."""

    def form(self, default: str, creature_type: str | None) -> StatBlock: ...


class StepSpec(FileModel):
    do: str

    def build(self, builder: Builder) -> Step:
        raise NotImplementedError


def require_trigger(builder: Builder, kind: str, *triggers: str) -> None:
    if builder.attack.trigger not in triggers:
        raise InputError(f"{kind} needs an action whose trigger is {' or '.join(triggers)}")


def require_aim(builder: Builder, kind: str) -> None:
    if builder.attack.trigger:
        raise InputError(f"{kind} needs a square to aim at, which a trigger does not have")


def range_ft(builder: Builder) -> int:
    attack = builder.attack
    return max(SQUARE_FT, attack.reach_ft or 0, attack.range_ft[1] if attack.range_ft else 0)


def square_within_ft(builder: Builder, at_square: bool) -> int:
    given = builder.attack.range_ft
    return (given[1] if given else range_ft(builder)) if at_square else 0
