"""Steps that change what set their trigger off."""

from typing import Annotated

from pydantic import Field

from knockabout.engine.actions.steps.deflect import DeflectStep
from knockabout.engine.actions.steps.negate import NegateStep
from knockabout.engine.actions.steps.soften import SoftenStep
from knockabout.engine.dice.notation import parse_dice
from knockabout.engine.model.step import Step
from knockabout.formats.steps.base import Builder, StepSpec, require_trigger
from knockabout.formats.values import (
    Count,
    DiceText,
)


class DeflectSpec(StepSpec):
    ac: Annotated[Count, Field(ge=1)]

    def build(self, builder: Builder) -> Step:
        require_trigger(builder, self.do, "hit")
        return DeflectStep(self.ac)


class SoftenSpec(StepSpec):
    by: DiceText | None = None  # left out: by half

    def build(self, builder: Builder) -> Step:
        require_trigger(builder, self.do, "hit", "lands")
        return SoftenStep(parse_dice(self.by) if self.by else None)


class NegateSpec(StepSpec):
    refunds_slot: bool = False

    def build(self, builder: Builder) -> Step:
        require_trigger(builder, self.do, "casts", "drops", "slain", "starts a spell", "targeted")
        return NegateStep(self.refunds_slot)


SPECS: dict[str, type[StepSpec]] = {
    "deflect": DeflectSpec,
    "soften": SoftenSpec,
    "negate": NegateSpec,
}
