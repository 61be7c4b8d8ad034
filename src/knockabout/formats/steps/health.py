"""Steps that hurt and heal."""

from knockabout.engine.actions.steps.damage import DamageStep
from knockabout.engine.actions.steps.heal import HealStep
from knockabout.engine.actions.steps.kill import KillStep
from knockabout.engine.actions.steps.stabilise import StabiliseStep
from knockabout.engine.actions.steps.temporary_hp import TemporaryHpStep
from knockabout.engine.dice.notation import parse_dice
from knockabout.engine.model.damage import DamagePart, parse_damage
from knockabout.engine.model.step import Step
from knockabout.formats.base import (
    Label,
)
from knockabout.formats.steps.base import Builder, StepSpec
from knockabout.formats.values import (
    DamageText,
    DiceText,
    Names,
)


class DamageSpec(StepSpec):
    name: Label | None = None  # of what adds it. Damage with no name, put first, is the main dice
    damage: DamageText
    bloodied: DamageText | None = None

    def build(self, builder: Builder) -> Step:
        parts = [
            DamagePart(one.dice, one.type, self.name or "") for one in parse_damage(self.damage)
        ]
        return DamageStep(tuple(parts), parse_damage(self.bloodied) if self.bloodied else ())


class HealSpec(StepSpec):
    heal: DiceText
    not_for: Names = []

    def build(self, builder: Builder) -> Step:
        return HealStep(parse_dice(self.heal), tuple(self.not_for))


class TemporaryHpSpec(StepSpec):
    hp: DiceText

    def build(self, builder: Builder) -> Step:
        return TemporaryHpStep(parse_dice(self.hp))


class StabiliseSpec(StepSpec):
    not_for: Names = []

    def build(self, builder: Builder) -> Step:
        return StabiliseStep(tuple(self.not_for))


class KillSpec(StepSpec):
    def build(self, builder: Builder) -> Step:
        return KillStep()


SPECS: dict[str, type[StepSpec]] = {
    "damage": DamageSpec,
    "heal": HealSpec,
    "temporary hp": TemporaryHpSpec,
    "stabilise": StabiliseSpec,
    "kill": KillSpec,
}
