"""Steps that add to a turn, or take from it."""

from typing import Annotated

from knockabout.engine.actions.steps.end_turn import EndTurnStep
from knockabout.engine.actions.steps.extra_action import ExtraActionStep
from knockabout.engine.actions.steps.extra_turns import ExtraTurnsStep
from knockabout.engine.actions.steps.follow_up import FollowUpStep
from knockabout.engine.actions.steps.lash_out import LashOutStep
from knockabout.engine.actions.steps.lose import PARTS_OF_A_TURN, LoseStep
from knockabout.engine.dice.notation import parse_dice
from knockabout.engine.model.step import Step
from knockabout.formats.base import Name, one_of
from knockabout.formats.steps.base import Builder, StepSpec
from knockabout.formats.values import DiceText


class ExtraActionSpec(StepSpec):
    whole_turn: bool = False

    def build(self, builder: Builder) -> Step:
        return ExtraActionStep(self.whole_turn)


class LoseSpec(StepSpec):
    its: Annotated[str, one_of("part of a turn", PARTS_OF_A_TURN)]

    def build(self, builder: Builder) -> Step:
        return LoseStep(self.its)


class FollowUpSpec(StepSpec):
    attack: Name
    if_prone: bool = False

    def build(self, builder: Builder) -> Step:
        return FollowUpStep(self.attack, self.if_prone)


class LashOutSpec(StepSpec):
    def build(self, builder: Builder) -> Step:
        return LashOutStep()


class ExtraTurnsSpec(StepSpec):
    dice: DiceText

    def build(self, builder: Builder) -> Step:
        return ExtraTurnsStep(parse_dice(self.dice))


class EndTurnSpec(StepSpec):
    def build(self, builder: Builder) -> Step:
        return EndTurnStep()


SPECS: dict[str, type[StepSpec]] = {
    "extra action": ExtraActionSpec,
    "lose": LoseSpec,
    "lash out": LashOutSpec,
    "extra turns": ExtraTurnsSpec,
    "follow up": FollowUpSpec,
    "end turn": EndTurnSpec,
}
