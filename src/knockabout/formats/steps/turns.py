"""Steps that allow more in a turn."""

from knockabout.engine.actions.steps.extra_action import ExtraActionStep
from knockabout.engine.actions.steps.extra_turns import ExtraTurnsStep
from knockabout.engine.actions.steps.follow_up import FollowUpStep
from knockabout.engine.actions.steps.lash_out import LashOutStep
from knockabout.engine.actions.steps.lose_action import (
    LoseActionStep,
    LoseBonusActionStep,
    LoseMovementStep,
)
from knockabout.engine.dice.notation import parse_dice
from knockabout.engine.model.step import Step
from knockabout.formats.base import (
    Name,
)
from knockabout.formats.steps.base import Builder, StepSpec
from knockabout.formats.values import DiceText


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


class LoseBonusActionSpec(StepSpec):
    def build(self, builder: Builder) -> Step:
        return LoseBonusActionStep()


class LoseMovementSpec(StepSpec):
    def build(self, builder: Builder) -> Step:
        return LoseMovementStep()


class LashOutSpec(StepSpec):
    def build(self, builder: Builder) -> Step:
        return LashOutStep()


class ExtraTurnsSpec(StepSpec):
    dice: DiceText

    def build(self, builder: Builder) -> Step:
        return ExtraTurnsStep(parse_dice(self.dice))


SPECS: dict[str, type[StepSpec]] = {
    "extra action": ExtraActionSpec,
    "lose action": LoseActionSpec,
    "lose bonus action": LoseBonusActionSpec,
    "lose movement": LoseMovementSpec,
    "lash out": LashOutSpec,
    "extra turns": ExtraTurnsSpec,
    "follow up": FollowUpSpec,
}
