"""Steps that allow more in a turn."""

from knockabout.engine.actions.steps.extra_action import ExtraActionStep
from knockabout.engine.actions.steps.follow_up import FollowUpStep
from knockabout.engine.actions.steps.lose_action import LoseActionStep
from knockabout.engine.model.step import Step
from knockabout.formats.base import (
    Name,
)
from knockabout.formats.steps.base import Builder, StepSpec


class ExtraActionSpec(StepSpec):
    whole_turn: bool = False

    def build(self, builder: Builder) -> Step:
        return ExtraActionStep(self.whole_turn)


class LoseActionSpec(StepSpec):
    def build(self, builder: Builder) -> Step:
        return LoseActionStep()


class FollowUpSpec(StepSpec):
    attack: Name
    if_prone: bool = False

    def build(self, builder: Builder) -> Step:
        return FollowUpStep(self.attack, self.if_prone)


SPECS: dict[str, type[StepSpec]] = {
    "extra action": ExtraActionSpec,
    "lose action": LoseActionSpec,
    "follow up": FollowUpSpec,
}
