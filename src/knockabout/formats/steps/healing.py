"""Steps that heal, revive or give temporary hit points."""

from typing import Annotated, Literal

from pydantic import Field

from knockabout.engine.actions.steps.heal import HealFullyStep, HealStep
from knockabout.engine.actions.steps.revive import ReviveStep
from knockabout.engine.actions.steps.share_healing import ShareHealingStep
from knockabout.engine.actions.steps.stabilise import StabiliseStep
from knockabout.engine.actions.steps.temporary_hp import LoseTemporaryHpStep, TemporaryHpStep
from knockabout.engine.dice.amount import Amount
from knockabout.engine.dice.dice import Dice
from knockabout.engine.dice.notation import parse_dice
from knockabout.engine.kernel.steps import STEP_NUMBERS
from knockabout.engine.model.step import Step
from knockabout.errors import InputError
from knockabout.formats.base import Name
from knockabout.formats.steps.base import AmountText, Builder, StepSpec
from knockabout.formats.values import DiceText, Names, Points, Tables


def _dice_and_amount(key: str, dice: str | None, amount: str | None) -> tuple[Dice, Amount | None]:
    if dice is None and amount is None:
        raise InputError(f"needs {key} or amount")
    return parse_dice(dice or "0"), Amount(amount, STEP_NUMBERS) if amount else None


class HealSpec(StepSpec):
    heal: DiceText | None = None
    amount: AmountText | None = None
    not_for: Names = []

    def build(self, builder: Builder) -> Step:
        dice, amount = _dice_and_amount("heal", self.heal, self.amount)
        return HealStep(dice, tuple(self.not_for), amount)


class HealFullySpec(StepSpec):
    def build(self, builder: Builder) -> Step:
        return HealFullyStep()


class TemporaryHpSpec(StepSpec):
    hp: DiceText | None = None
    amount: AmountText | None = None

    def build(self, builder: Builder) -> Step:
        return TemporaryHpStep(*_dice_and_amount("hp", self.hp, self.amount))


class LoseTemporaryHpSpec(StepSpec):
    at_most: Points

    def build(self, builder: Builder) -> Step:
        return LoseTemporaryHpStep(self.at_most)


class StabiliseSpec(StepSpec):
    not_for: Names = []

    def build(self, builder: Builder) -> Step:
        return StabiliseStep(tuple(self.not_for))


class ReviveSpec(StepSpec):
    hp: Annotated[Points, Field(ge=1)] | Literal["all"] = 1
    not_for: Names = []
    unless_marked: Name | None = None
    then: Tables = []

    def build(self, builder: Builder) -> Step:
        return ReviveStep(
            0 if self.hp == "all" else self.hp,
            tuple(self.not_for),
            self.unless_marked or "",
            builder.steps(self.then, "then"),
        )


class ShareHealingSpec(StepSpec):
    hp: Annotated[Points, Field(ge=1)]
    each: Annotated[Points, Field(ge=1)] | None = None
    plus: Points = 0
    up_to_percent: Annotated[Points, Field(ge=1, le=100)] = 100
    not_for: Names = []

    def build(self, builder: Builder) -> Step:
        each = self.each or self.hp
        return ShareHealingStep(self.hp, tuple(self.not_for), each, self.up_to_percent, self.plus)


SPECS: dict[str, type[StepSpec]] = {
    "heal": HealSpec,
    "heal fully": HealFullySpec,
    "temporary hp": TemporaryHpSpec,
    "lose temporary hp": LoseTemporaryHpSpec,
    "stabilise": StabiliseSpec,
    "revive": ReviveSpec,
    "share healing": ShareHealingSpec,
}
