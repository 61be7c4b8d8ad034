"""A status or a trait, with its modifiers, and a zone. See `docs/content.md`."""

from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from knockabout.engine.dice.notation import parse_dice, plain_notation
from knockabout.engine.model import status as s
from knockabout.engine.model.conditions import conditions_named
from knockabout.engine.model.occasions import ZONE_OCCASIONS
from knockabout.engine.model.status import Modifier
from knockabout.engine.model.terms import ABILITIES
from knockabout.errors import InputError
from knockabout.formats.attack import AttackSpec
from knockabout.formats.base import FileModel, Label, Whole, listed, one_of
from knockabout.formats.values import Ability, Bonus, Points, Tables
from knockabout.formats.when import ROLL_MODES, DamageTypes, RollMode, States, WhenSpec

_CHANGES = {
    s.AC: ("add", "at_least"),
    s.SPEED: ("add", "percent"),
    s.FLY_SPEED: ("add", "at_least"),
    s.SIZE: ("add",),
    s.SCORE: ("add", "at_least", "abilities"),
    s.HP_MAXIMUM: ("add", "percent", "at_least"),
    s.RESISTANCE: ("types",),
    s.SPARE_ACTIONS: ("add",),
    s.ATTACKS: ("add", "dice", "roll", "when", "once"),
    s.ATTACKS_AGAINST: ("add", "dice", "roll", "when", "once"),
    s.SAVES: ("add", "dice", "roll", "abilities", "against"),
    s.CHECKS: ("add", "dice", "roll", "abilities"),
    s.DAMAGE: ("add", "dice", "types", "when"),
    s.DAMAGE_AGAINST: ("add", "dice", "types", "when"),
    s.HALF_DAMAGE: ("abilities",),
}
_AMOUNTS = ("add", "percent", "at_least", "dice", "roll")
_OF_DAMAGE = (s.DAMAGE, s.DAMAGE_AGAINST)
_FOR_ANY_ROLL = ("unless", "reason")

Changed = Annotated[str, one_of("thing to change", _CHANGES)]
Abilities = Annotated[list[Ability], BeforeValidator(listed)]


class ModifierSpec(FileModel):
    to: Annotated[list[Changed], BeforeValidator(listed), Field(min_length=1, max_length=10)]
    add: Annotated[Whole, Field(ge=-10_000, le=10_000)] = 0
    percent: Annotated[Whole, Field(ge=0, le=1000)] = 100
    at_least: Points = 0
    dice: Label | None = None  # with a minus in front, they are subtracted
    roll: RollMode = "straight"
    abilities: Abilities = []
    against: Annotated[str, one_of("cause", (s.MAGIC, s.BEING_FLOORED))] | None = None
    types: DamageTypes = []
    when: WhenSpec = WhenSpec()
    unless: States = []
    once: bool = False
    reason: Label | None = None

    @model_validator(mode="after")
    def _has_only_what_would_count(self) -> Self:
        for to in self.to:
            allowed = ("to", *_CHANGES[to], *(_FOR_ANY_ROLL if to in s.ROLLS else ()))
            for key in sorted(self.model_fields_set.difference(allowed)):
                raise InputError(f"a modifier to {to} cannot have {key}")
            if self.when.once_per_turn and to not in _OF_DAMAGE:
                raise InputError(f"a modifier to {to} cannot have once_per_turn")
            needed = (
                ["types"]
                if to == s.RESISTANCE
                else [one for one in _CHANGES[to] if one in _AMOUNTS]
            )
            if needed and self.model_fields_set.isdisjoint(needed):
                raise InputError(f"a modifier to {to} needs {' or '.join(needed)}")
        if self.when.to_when("").reads_damage():
            raise InputError("when: a modifier counts before any damage is dealt")
        return self

    def to_modifiers(self, owner: str) -> list[Modifier]:
        text = plain_notation(self.dice or "")
        dice = parse_dice(text.removeprefix("-")) if text else None
        subtracts = text.startswith("-")
        # A d20 test takes only the dice, so any number with them joins the rest of its bonus.
        flat = (-dice.bonus if subtracts else dice.bonus) if dice else 0
        # A damage roll takes only its dice, with their number.
        whole = dice.plus(-self.add if subtracts else self.add) if dice else None
        return [
            Modifier(
                to,
                self.add + flat,
                self.percent,
                self.at_least,
                whole if to in _OF_DAMAGE else dice,
                subtracts,
                ROLL_MODES[self.roll],
                tuple(map(ABILITIES.index, self.abilities)),
                self.against or "",
                tuple(self.types),
                self.when.to_when(self.reason or owner),
                conditions_named(self.unless),
                once=self.once,
                reason=self.reason or "",
            )
            for to in self.to
        ]


class ZoneTriggerSpec(FileModel):
    on: Annotated[
        list[Annotated[str, one_of("trigger", ("cast", *ZONE_OCCASIONS))]], BeforeValidator(listed)
    ]
    steps: Tables


class ZoneTraitsSpec(FileModel):
    """What a zone and an aura have in common."""

    triggers: list[ZoneTriggerSpec] = Field(default=[], max_length=10)
    confers: Label | dict[str, Any] | None = None
    affects: Annotated[str, one_of("side", (s.EVERYONE, s.ENEMIES, s.ALLIES))] = s.EVERYONE
    follows: bool = False
    unless: States = []
    on_the_ground: bool = False
    difficult: bool = False
    obscures: bool = False
    headwind: bool = False


class AuraSpec(ZoneTraitsSpec):
    size_ft: Annotated[Whole, Field(ge=5, le=1000)]


class SavedZoneSpec(FileModel):
    """All that it takes to make a zone again."""

    action: AttackSpec  # that made it, less its steps
    zone: ZoneTraitsSpec


class StatusSpec(FileModel):
    name: Label
    summary: Annotated[list[Label], BeforeValidator(listed)] = []
    modifiers: list[ModifierSpec] = Field(default=[], max_length=20)
    actions: list[AttackSpec] = Field(default=[], max_length=20)
    powers: Annotated[list[Annotated[str, one_of("power", s.POWERS)]], BeforeValidator(listed)] = []
    immune: States = []
    aura: AuraSpec | None = None
    ends_if: States = []
    plain: bool = False
    worth_percent: Bonus = 0
    upkeep: Annotated[str, Field(max_length=200)] = ""
