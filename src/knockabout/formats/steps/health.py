"""Steps that hurt and heal."""

from knockabout.engine.actions.steps.damage import DamageStep, HalfDamageStep
from knockabout.engine.actions.steps.heal import HealFullyStep, HealStep
from knockabout.engine.actions.steps.kill import KillStep
from knockabout.engine.actions.steps.stabilise import StabiliseStep
from knockabout.engine.actions.steps.strain import StrainStep
from knockabout.engine.actions.steps.temporary_hp import LoseTemporaryHpStep, TemporaryHpStep
from knockabout.engine.dice.amount import Amount
from knockabout.engine.dice.dice import Dice
from knockabout.engine.dice.favour import Favour
from knockabout.engine.dice.notation import parse_dice
from knockabout.engine.kernel.hit import ADDING_DAMAGE
from knockabout.engine.kernel.steps import STEP_NUMBERS
from knockabout.engine.model.damage import DamagePart, parse_damage
from knockabout.engine.model.step import Step
from knockabout.errors import InputError
from knockabout.formats.base import (
    Label,
    Name,
)
from knockabout.formats.steps.base import AmountText, Builder, StepSpec
from knockabout.formats.values import (
    Count,
    DamageText,
    DiceText,
    Names,
    Points,
)


class DamageSpec(StepSpec):
    name: Label | None = None  # of what adds it. Damage with no name, put first, is the main dice
    damage: DamageText
    bloodied: DamageText | None = None
    rerolls: Count = 0  # of its lowest dice
    maximised: bool = False
    doubles: bool = True  # on a critical hit

    def build(self, builder: Builder) -> Step:
        parts = [
            DamagePart(one.dice, one.type, self.name or "") for one in parse_damage(self.damage)
        ]
        # One casting has one set of rerolls, which go to its first dice.
        for at, part in enumerate(parts):
            if part.dice.count and self.maximised:
                part.favour = Favour(lowest_face=part.dice.sides)
            elif part.dice.count and self.rerolls and not at:
                part.favour = Favour(reroll_lowest=self.rerolls)
        bloodied = parse_damage(self.bloodied) if self.bloodied else ()
        step = DamageStep(tuple(parts), bloodied)
        if not self.doubles:
            step.stage = ADDING_DAMAGE
        return step


class StrainSpec(StepSpec):
    pool: Name
    damage: DamageText

    def build(self, builder: Builder) -> Step:
        parts = parse_damage(self.damage)
        if len(parts) > 1:
            raise InputError("damage must be of one type")
        return StrainStep(self.pool, parts[0])


class HalfDamageSpec(StepSpec):
    damage: DamageText

    def build(self, builder: Builder) -> Step:
        return HalfDamageStep(parse_damage(self.damage))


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


class KillSpec(StepSpec):
    def build(self, builder: Builder) -> Step:
        return KillStep()


SPECS: dict[str, type[StepSpec]] = {
    "damage": DamageSpec,
    "half damage": HalfDamageSpec,
    "strain": StrainSpec,
    "heal": HealSpec,
    "heal fully": HealFullySpec,
    "temporary hp": TemporaryHpSpec,
    "lose temporary hp": LoseTemporaryHpSpec,
    "stabilise": StabiliseSpec,
    "kill": KillSpec,
}
