"""The step that rolls on a table."""

from typing import Annotated

from pydantic import Field

from knockabout.engine.actions.steps.roll import RollStep
from knockabout.engine.dice.notation import parse_dice
from knockabout.engine.model.step import Step
from knockabout.errors import InputError
from knockabout.formats.base import DISTINCT_KEYS, Label, Whole
from knockabout.formats.steps.base import Builder, StepSpec
from knockabout.formats.values import DiceText, Tables


class RollSpec(StepSpec):
    name: Label | None = None
    dice: DiceText
    rows: Annotated[dict[Whole, Tables], DISTINCT_KEYS, Field(min_length=1, max_length=20)]
    twice_on_highest: bool = False

    def build(self, builder: Builder) -> Step:
        dice = parse_dice(self.dice)
        if not dice.count or (self.twice_on_highest and (dice.count > 1 or dice.sides < 2)):
            wanted = "a single die" if self.twice_on_highest else "dice"
            raise InputError(f"dice: needs {wanted}, such as 1d8")
        highest = dice.highest - self.twice_on_highest
        for start in self.rows:
            if not dice.lowest <= start <= highest:
                raise InputError(f"rows: {start} is not from {dice.lowest} to {highest}")
        rows = {start: builder.steps(row, f"row {start}") for start, row in self.rows.items()}
        return RollStep(dice, {dice.lowest: ()} | rows, self.name or "", self.twice_on_highest)


SPECS: dict[str, type[StepSpec]] = {"roll": RollSpec}
