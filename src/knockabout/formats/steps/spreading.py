"""Steps that spread a blow to further targets."""

from typing import Annotated

from pydantic import Field

from knockabout.engine.actions.steps.another import AnotherStep
from knockabout.engine.actions.steps.burst import BurstStep
from knockabout.engine.actions.steps.die_faces import LeapStep
from knockabout.engine.actions.steps.hp_pool import HpPoolStep
from knockabout.engine.dice.notation import parse_dice
from knockabout.engine.model.step import Step
from knockabout.formats.base import one_of
from knockabout.formats.steps.base import Builder, SomeSteps, StepSpec
from knockabout.formats.values import Count, DiceText, Feet
from knockabout.formats.when import WhenSpec


class BurstSpec(StepSpec):
    size_ft: Annotated[Feet, Field(ge=5)]
    steps: SomeSteps

    def build(self, builder: Builder) -> Step:
        return BurstStep(self.size_ft, builder.own_steps(self.steps))


class HpPoolSpec(StepSpec):
    dice: DiceText
    when: WhenSpec = WhenSpec()
    steps: SomeSteps

    def build(self, builder: Builder) -> Step:
        steps = builder.steps(self.steps, "steps")
        return HpPoolStep(parse_dice(self.dice), self.when.to_when(self.do), steps)


class LeapSpec(StepSpec):
    within_ft: Annotated[Feet, Field(ge=5)]
    times: Annotated[Count, Field(ge=1, le=10)] = 1

    def build(self, builder: Builder) -> Step:
        return LeapStep(self.within_ft, self.times)


class AnotherSpec(StepSpec):
    within_ft: Annotated[Feet, Field(ge=5)]
    of: Annotated[str, one_of("creature", ("user", "target"))] = "target"
    steps: SomeSteps

    def build(self, builder: Builder) -> Step:
        return AnotherStep(self.within_ft, self.of == "target", builder.own_steps(self.steps))


SPECS: dict[str, type[StepSpec]] = {
    "burst": BurstSpec,
    "hp pool": HpPoolSpec,
    "leap": LeapSpec,
    "another": AnotherSpec,
}
