"""Steps for what an area does in the rounds after it is cast."""

from typing import Annotated

from pydantic import Field

from knockabout.engine.actions.steps.drift import DriftStep
from knockabout.engine.actions.steps.end_earlier import EndEarlierStep
from knockabout.engine.actions.steps.end_zone import EndZoneStep
from knockabout.engine.actions.steps.grow import GrowStep
from knockabout.engine.actions.steps.in_zone import InZoneStep
from knockabout.engine.model.step import Outlook, Step
from knockabout.errors import InputError
from knockabout.formats.base import Name
from knockabout.formats.steps.base import Builder, StepSpec
from knockabout.formats.values import Count, Feet, Tables


class InZoneSpec(StepSpec):
    zone: Name
    steps: Annotated[Tables, Field(min_length=1)]
    most_enemies: Count = 0
    bursts: bool = False

    def build(self, builder: Builder) -> Step:
        return InZoneStep(self.zone, builder.own_steps(self.steps), self.most_enemies, self.bursts)


class DriftSpec(StepSpec):
    zone: Name
    distance_ft: Annotated[Feet, Field(ge=5)]

    def build(self, builder: Builder) -> Step:
        return DriftStep(self.zone, self.distance_ft)


class EndZoneSpec(StepSpec):
    zone: Name

    def build(self, builder: Builder) -> Step:
        return EndZoneStep(self.zone)


class EndEarlierSpec(StepSpec):
    def build(self, builder: Builder) -> Step:
        return EndEarlierStep()


class GrowSpec(StepSpec):
    mark: Name
    shrinks: bool = False
    steps: Tables

    def build(self, builder: Builder) -> Step:
        steps, outlook = builder.own_steps(self.steps), Outlook()
        outlook.foresee(steps)
        if not (outlook.damage and outlook.damage[0].dice.count):
            raise InputError("steps must start with dice of damage, for those to grow")
        return GrowStep(self.mark, steps, self.shrinks)


SPECS: dict[str, type[StepSpec]] = {
    "in zone": InZoneSpec,
    "drift": DriftSpec,
    "end zone": EndZoneSpec,
    "end earlier": EndEarlierSpec,
    "grow": GrowSpec,
}
