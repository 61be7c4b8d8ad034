"""Steps that spread a blow, strike from a square, or end what a spell has left."""

from typing import Annotated

from pydantic import Field

from knockabout.engine.actions.steps.burst import BurstStep
from knockabout.engine.actions.steps.dispel import DispelStep, DisperseStep
from knockabout.engine.actions.steps.hp_pool import HpPoolStep
from knockabout.engine.actions.steps.lucky_dice import ExplodeStep, LeapStep
from knockabout.engine.actions.steps.send_zone import PlaceStep, SendZoneStep
from knockabout.engine.dice.notation import parse_dice
from knockabout.engine.model.step import Step
from knockabout.errors import InputError
from knockabout.formats.base import Name
from knockabout.formats.status import ZoneTraitsSpec
from knockabout.formats.steps.base import Builder, StepSpec, range_ft, require_aim
from knockabout.formats.values import Count, DiceText, Feet, Names, Rounds, SpellLevel, Tables
from knockabout.formats.when import WhenSpec

SomeSteps = Annotated[Tables, Field(min_length=1)]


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


class PlaceSpec(StepSpec):
    rounds: Annotated[Rounds, Field(ge=1)] = 10
    at_square: bool = False

    def build(self, builder: Builder) -> Step:
        require_aim(builder, self.do)
        if builder.attack.area:
            raise InputError('an action with an area leaves it with do = "zone"')
        zone = builder.zone(ZoneTraitsSpec())[0]
        return PlaceStep(zone, self.rounds, _square_within_ft(builder, self.at_square))


class SendZoneSpec(StepSpec):
    zone: Name
    distance_ft: Feet

    def build(self, builder: Builder) -> Step:
        return SendZoneStep(self.zone, self.distance_ft)


class DispelSpec(StepSpec):
    level: SpellLevel
    check: bool = False
    at_square: bool = False

    def build(self, builder: Builder) -> Step:
        if self.at_square:
            require_aim(builder, self.do)
        return DispelStep(self.level, self.check, _square_within_ft(builder, self.at_square))


class DisperseSpec(StepSpec):
    zones: Annotated[Names, Field(min_length=1)]
    up_to_level: SpellLevel = 9

    def build(self, builder: Builder) -> Step:
        if not builder.attack.area:
            raise InputError("disperse needs an action with an area")
        return DisperseStep(tuple(self.zones), self.up_to_level)


class ExplodeSpec(StepSpec):
    most: Count

    def build(self, builder: Builder) -> Step:
        return ExplodeStep(self.most)


class LeapSpec(StepSpec):
    within_ft: Annotated[Feet, Field(ge=5)]
    times: Annotated[Count, Field(ge=1, le=10)] = 1

    def build(self, builder: Builder) -> Step:
        return LeapStep(self.within_ft, self.times)


def _square_within_ft(builder: Builder, at_square: bool) -> int:
    given = builder.attack.range_ft
    return (given[1] if given else range_ft(builder)) if at_square else 0


SPECS: dict[str, type[StepSpec]] = {
    "burst": BurstSpec,
    "explode": ExplodeSpec,
    "leap": LeapSpec,
    "hp pool": HpPoolSpec,
    "place zone": PlaceSpec,
    "send zone": SendZoneSpec,
    "dispel": DispelSpec,
    "disperse": DisperseSpec,
}
