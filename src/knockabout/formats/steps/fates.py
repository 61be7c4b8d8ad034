"""Steps that bear on life, death and the most that a creature can bear."""

from typing import Annotated, Literal

from pydantic import Field

from knockabout.engine.actions.steps.exhaustion import MOST_LEVELS, ExhaustionStep
from knockabout.engine.actions.steps.hp_maximum import HpMaximumStep
from knockabout.engine.actions.steps.repeat_save import RepeatSaveStep
from knockabout.engine.actions.steps.revive import ReviveStep
from knockabout.engine.actions.steps.share_healing import ShareHealingStep
from knockabout.engine.actions.steps.spare import SpareStep
from knockabout.engine.dice.notation import parse_dice
from knockabout.engine.model.status import HP_MAXIMUM, Status
from knockabout.engine.model.step import Save, Step
from knockabout.engine.model.terms import ABILITIES
from knockabout.errors import InputError
from knockabout.formats.base import Label, Name, Whole
from knockabout.formats.steps.base import Builder, StepSpec
from knockabout.formats.values import Ability, Dc, DiceText, Names, Points, Rounds, Tables

_LARGEST_CHANGE = 10_000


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


class ShareHealingSpec(StepSpec):
    hp: Annotated[Points, Field(ge=1)]
    each: Annotated[Points, Field(ge=1)] | None = None
    plus: Points = 0
    up_to_percent: Annotated[Points, Field(ge=1, le=100)] = 100
    not_for: Names = []

    def build(self, builder: Builder) -> Step:
        each = self.each or self.hp
        return ShareHealingStep(self.hp, tuple(self.not_for), each, self.up_to_percent, self.plus)


class RepeatSaveSpec(StepSpec):
    status: Name
    ability: Ability
    dc: Dc
    times: Annotated[Whole, Field(ge=1, le=20)] = 3
    fail: Tables = []

    def build(self, builder: Builder) -> Step:
        save = Save((ABILITIES.index(self.ability),), self.dc)
        return RepeatSaveStep(self.status, save, self.times, builder.steps(self.fail, "fail"))


SPECS: dict[str, type[StepSpec]] = {
    "revive": ReviveSpec,
    "exhaustion": ExhaustionSpec,
    "hp maximum": HpMaximumSpec,
    "spare": SpareSpec,
    "share healing": ShareHealingSpec,
    "repeat save": RepeatSaveSpec,
}
