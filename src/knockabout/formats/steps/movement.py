"""Steps that move or floor a creature."""

from typing import Annotated

from pydantic import Field

from knockabout.engine.actions.steps.floor import FloorStep
from knockabout.engine.actions.steps.move import MoveStep
from knockabout.engine.actions.steps.pull import PullStep
from knockabout.engine.actions.steps.push import PushStep
from knockabout.engine.actions.steps.teleport import TeleportStep
from knockabout.engine.model.step import Step
from knockabout.formats.steps.base import Builder, StepSpec, require_aim
from knockabout.formats.values import (
    Feet,
)


class _Distance(StepSpec):
    distance_ft: Annotated[Feet, Field(ge=1)]


class PushSpec(_Distance):
    def build(self, builder: Builder) -> Step:
        return PushStep(self.distance_ft)


class PullSpec(_Distance):
    def build(self, builder: Builder) -> Step:
        return PullStep(self.distance_ft)


class MoveSpec(_Distance):
    def build(self, builder: Builder) -> Step:
        return MoveStep(self.distance_ft)


class TeleportSpec(_Distance):
    def build(self, builder: Builder) -> Step:
        require_aim(builder, self.do)
        return TeleportStep(self.distance_ft)


class FloorSpec(StepSpec):
    def build(self, builder: Builder) -> Step:
        return FloorStep()


SPECS: dict[str, type[StepSpec]] = {
    "push": PushSpec,
    "pull": PullSpec,
    "move": MoveSpec,
    "teleport": TeleportSpec,
    "floor": FloorSpec,
}
