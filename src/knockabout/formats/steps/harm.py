"""Steps that change a hit's damage, or harm by other means."""

from typing import Annotated

from pydantic import Field

from knockabout.engine.actions.steps.die_faces import ExplodeStep
from knockabout.engine.actions.steps.exhaustion import MOST_LEVELS, ExhaustionStep
from knockabout.engine.actions.steps.fell import FellStep
from knockabout.engine.actions.steps.grow import GrowStep
from knockabout.engine.actions.steps.hp_maximum import HpMaximumStep
from knockabout.engine.actions.steps.kill import KillStep
from knockabout.engine.actions.steps.spare import SpareStep
from knockabout.engine.actions.steps.strain import StrainStep
from knockabout.engine.dice.notation import parse_dice
from knockabout.engine.model.damage import parse_damage
from knockabout.engine.model.status import HP_MAXIMUM, Status
from knockabout.engine.model.step import Outlook, Step
from knockabout.errors import InputError
from knockabout.formats.base import Label, Name, Whole
from knockabout.formats.steps.base import Builder, StepSpec
from knockabout.formats.values import Count, DamageText, DiceText, Rounds, Tables

_LARGEST_CHANGE = 10_000


class ExplodeSpec(StepSpec):
    most: Count

    def build(self, builder: Builder) -> Step:
        return ExplodeStep(self.most)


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


class StrainSpec(StepSpec):
    pool: Name
    damage: DamageText

    def build(self, builder: Builder) -> Step:
        parts = parse_damage(self.damage)
        if len(parts) > 1:
            raise InputError("damage must be of one type")
        return StrainStep(self.pool, parts[0])


class KillSpec(StepSpec):
    def build(self, builder: Builder) -> Step:
        return KillStep()


class FellSpec(StepSpec):
    def build(self, builder: Builder) -> Step:
        return FellStep()


class ExhaustionSpec(StepSpec):
    add: Annotated[Whole, Field(ge=-MOST_LEVELS, le=MOST_LEVELS)]

    def build(self, builder: Builder) -> Step:
        if not self.add:
            raise InputError("add is 0, so it would do nothing")
        return ExhaustionStep(self.add)


class HpMaximumSpec(StepSpec):
    name: Label
    gain: DiceText | None = None  # left out: it falls by the damage
    rounds: Rounds = 0

    def build(self, builder: Builder) -> Step:
        def status_adding(add: int) -> Status:
            modifier = {"to": HP_MAXIMUM, "add": max(-_LARGEST_CHANGE, min(add, _LARGEST_CHANGE))}
            return builder.status({"name": self.name, "modifiers": [modifier]})

        gain = parse_dice(self.gain) if self.gain else None
        return HpMaximumStep(status_adding, gain, self.rounds)


class SpareSpec(StepSpec):
    def build(self, builder: Builder) -> Step:
        return SpareStep()


SPECS: dict[str, type[StepSpec]] = {
    "explode": ExplodeSpec,
    "grow": GrowSpec,
    "strain": StrainSpec,
    "kill": KillSpec,
    "fell": FellSpec,
    "exhaustion": ExhaustionSpec,
    "hp maximum": HpMaximumSpec,
    "spare": SpareSpec,
}
