"""Steps that make further attacks, or trade on a hit or a grapple."""

from typing import Annotated, Any

from pydantic import Field

from knockabout.engine.actions.steps.forgo import ForgoStep
from knockabout.engine.actions.steps.more_damage import MoreDamageStep
from knockabout.engine.actions.steps.pin import PinStep
from knockabout.engine.actions.steps.save import SaveStep
from knockabout.engine.actions.steps.strike import BEST, SAME, StrikeStep
from knockabout.engine.actions.steps.take import TAKEABLE, TakeStep
from knockabout.engine.dice.notation import parse_dice
from knockabout.engine.kernel.hit import ADDING_DAMAGE
from knockabout.engine.model.status import NO_STATUS
from knockabout.engine.model.step import Save, Step
from knockabout.engine.model.terms import DEX, STR
from knockabout.errors import InputError
from knockabout.formats.base import Label, Name, one_of
from knockabout.formats.steps.base import Builder, SomeSteps, StepSpec, require_trigger
from knockabout.formats.values import Count, DiceText, Tables

_AFTER_AN_ATTACK = ("has attacked", "attacked")


class StrikeSpec(StepSpec):
    attack: Name = BEST
    servant: Name | None = None
    reacts: bool = False

    def build(self, builder: Builder) -> Step:
        if self.attack == SAME:
            require_trigger(builder, "the same attack", *_AFTER_AN_ATTACK)
        if self.reacts and not self.servant:
            raise InputError("reacts needs a servant")
        return StrikeStep(self.attack, self.servant or "", self.reacts)


class MoreDamageSpec(StepSpec):
    name: Label | None = None
    dice: DiceText
    doubles: bool = True  # on a critical hit

    def build(self, builder: Builder) -> Step:
        attack = builder.attack
        if not (attack.damage or attack.trigger in ("hits", "hit", *_AFTER_AN_ATTACK)):
            raise InputError(f"{self.do} needs an attack whose type it can take. Use damage")
        step = MoreDamageStep(parse_dice(self.dice), self.name or attack.name or "")
        if not self.doubles:
            step.stage = ADDING_DAMAGE
        return step


class ForgoSpec(StepSpec):
    of: Name
    dice: Annotated[Count, Field(ge=1)] = 1
    then: SomeSteps

    def build(self, builder: Builder) -> Step:
        require_trigger(builder, self.do, "hits")
        return ForgoStep(self.of, self.dice, builder.steps(self.then, "then"))


class TakeSpec(StepSpec):
    action: Annotated[str, one_of("action", TAKEABLE)]

    def build(self, builder: Builder) -> Step:
        return TakeStep(self.action)


class PinSpec(StepSpec):
    status: Label | dict[str, Any] | None = None
    then: Tables = []

    def build(self, builder: Builder) -> Step:
        pin = PinStep(NO_STATUS if self.status is None else builder.status(self.status))
        contest = Save((STR, DEX), 0, ignores_cover=True, contest=True)
        return SaveStep(contest, (pin, *builder.steps(self.then, "then")))


SPECS: dict[str, type[StepSpec]] = {
    "strike": StrikeSpec,
    "more damage": MoreDamageSpec,
    "forgo": ForgoSpec,
    "take": TakeSpec,
    "pin": PinSpec,
}
