"""The kinds of step, as they are written. See `docs/content.md`."""

import re
from collections.abc import Callable
from typing import Annotated, Any, Protocol

from pydantic import BeforeValidator, Field

from knockabout.engine.actions.steps.apply import ApplyStep, Duration
from knockabout.engine.actions.steps.attack import AttackStep
from knockabout.engine.actions.steps.check import CheckStep
from knockabout.engine.actions.steps.choose import ChooseStep
from knockabout.engine.actions.steps.damage import DamageStep
from knockabout.engine.actions.steps.deflect import DeflectStep
from knockabout.engine.actions.steps.distract import DistractStep
from knockabout.engine.actions.steps.end import EndStep
from knockabout.engine.actions.steps.extra_action import ExtraActionStep
from knockabout.engine.actions.steps.floor import FloorStep
from knockabout.engine.actions.steps.follow_up import FollowUpStep
from knockabout.engine.actions.steps.form import FormStep
from knockabout.engine.actions.steps.heal import HealStep
from knockabout.engine.actions.steps.kill import KillStep
from knockabout.engine.actions.steps.mark import MarkStep
from knockabout.engine.actions.steps.move import MoveStep
from knockabout.engine.actions.steps.move_zone import MoveZoneStep
from knockabout.engine.actions.steps.negate import NegateStep
from knockabout.engine.actions.steps.note import NoteStep
from knockabout.engine.actions.steps.on_user import OnUserStep
from knockabout.engine.actions.steps.ongoing import OngoingStep
from knockabout.engine.actions.steps.proviso import IfStep
from knockabout.engine.actions.steps.pull import PullStep
from knockabout.engine.actions.steps.push import PushStep
from knockabout.engine.actions.steps.release import ReleaseStep
from knockabout.engine.actions.steps.save import SaveStep
from knockabout.engine.actions.steps.soften import SoftenStep
from knockabout.engine.actions.steps.spend import SpendStep
from knockabout.engine.actions.steps.stabilise import StabiliseStep
from knockabout.engine.actions.steps.summon import SummonStep
from knockabout.engine.actions.steps.teleport import TeleportStep
from knockabout.engine.actions.steps.temporary_hp import TemporaryHpStep
from knockabout.engine.actions.steps.wall import AROUND, SHAPES, WallStep
from knockabout.engine.actions.steps.zone import ZoneStep
from knockabout.engine.dice.amount import Amount
from knockabout.engine.dice.notation import parse_dice
from knockabout.engine.kernel.oracle import Ask
from knockabout.engine.kernel.steps import STEP_NUMBERS
from knockabout.engine.model.action import FREE, SPELL
from knockabout.engine.model.conditions import CONDITIONS, conditions_named
from knockabout.engine.model.damage import DamagePart, parse_damage
from knockabout.engine.model.names import folded, slug
from knockabout.engine.model.stat_block import StatBlock
from knockabout.engine.model.status import NO_STATUS, Status, Zone
from knockabout.engine.model.step import Save, Step
from knockabout.engine.model.terms import ABILITIES, SQUARE_FT, in_eighths
from knockabout.errors import InputError, unknown
from knockabout.formats.attack import DEADLINES, AttackSpec, SaveSpec
from knockabout.formats.base import (
    DISTINCT_KEYS,
    FileModel,
    Label,
    Name,
    Whole,
    listed,
    one_of,
    validated,
)
from knockabout.formats.status import ZoneTraitsSpec
from knockabout.formats.values import (
    Ability,
    Bonus,
    Count,
    DamageText,
    Dc,
    DiceText,
    Feet,
    Names,
    Rounds,
    Tables,
    as_text,
)
from knockabout.formats.when import States, WhenSpec

Steps = tuple[Step, ...]
AmountText = Annotated[Label, BeforeValidator(as_text)]
_UNTIL_ENDED_ROUNDS = 100_000
_LONGEST_NAME = 190
_ANYWHERE_FT = 1000
_ANY_NUMBER = 100


class Builder(Protocol):
    """What a step needs of the action that it is in. `encounters.compiling` is the one."""

    @property
    def attack(self) -> AttackSpec: ...

    def steps(self, tables: list[dict[str, Any]], key: str) -> Steps: ...

    def status(
        self, given: str | dict[str, Any], values: dict[str, Any] | None = None
    ) -> Status: ...

    def zone(self, spec: ZoneTraitsSpec) -> tuple[Zone, Steps]:
        """With the steps that it runs as it is cast."""

    def form(self, default: str, creature_type: str | None) -> StatBlock: ...


class StepSpec(FileModel):
    do: str

    def build(self, builder: Builder) -> Step:
        raise NotImplementedError


class AttackStepSpec(StepSpec):
    to_hit: Bonus
    hit: Tables = []
    miss: Tables = []

    def build(self, builder: Builder) -> Step:
        return AttackStep(
            self.to_hit, builder.steps(self.hit, "hit"), builder.steps(self.miss, "miss")
        )


class SaveStepSpec(StepSpec):
    ability: Annotated[list[Ability], BeforeValidator(listed), Field(min_length=1, max_length=6)]
    dc: AmountText
    half: bool = False
    ignores_cover: bool = False
    hard_for: Names = []
    unless_willing: bool = False
    purpose: Label | None = Field(default=None, alias="for")
    fail: Tables = []
    success: Tables = Field(default=[], alias="pass")

    def build(self, builder: Builder) -> Step:
        fixed, name = self.dc.isdecimal(), self.purpose
        save = Save(
            tuple(map(ABILITIES.index, self.ability)),
            int(self.dc) if fixed else 0,
            self.half,
            self.ignores_cover,
            hard_for=tuple(self.hard_for),
            unless_willing=self.unless_willing,
        )
        title = "{} save for " + re.sub("[{}]", "", name or "")
        dc = None if fixed else Amount(self.dc, STEP_NUMBERS)
        if not self.model_fields_set & {"fail", "success"}:
            raise InputError("a save needs fail or pass, or nothing would come of it")
        return SaveStep(
            save,
            builder.steps(self.fail, "fail"),
            builder.steps(self.success, "pass"),
            dc,
            Ask(slug(name), title) if name else None,
        )


class CheckSpec(StepSpec):
    ability: Ability | None = None  # left out: the action's own
    dc: AmountText
    success: Tables = Field(default=[], alias="pass")
    fail: Tables = []

    def build(self, builder: Builder) -> Step:
        return CheckStep(
            ABILITIES.index(self.ability or builder.attack.ability or "str"),
            Amount(self.dc, STEP_NUMBERS),
            builder.steps(self.success, "pass"),
            builder.steps(self.fail, "fail"),
        )


class IfSpec(StepSpec):
    name: Label | None = None
    when: WhenSpec = WhenSpec()
    then: Tables = []
    otherwise: Tables = Field(default=[], alias="else")

    def build(self, builder: Builder) -> Step:
        when = self.when.to_when(f"used: {self.name or builder.attack.name}")
        then, otherwise = builder.steps(self.then, "then"), builder.steps(self.otherwise, "else")
        return IfStep(when, then, otherwise, self.name or "")


class ChooseSpec(StepSpec):
    options: Annotated[dict[Name, Tables], DISTINCT_KEYS, Field(min_length=1, max_length=20)]

    def build(self, builder: Builder) -> Step:
        return ChooseStep({name: builder.steps(one, name) for name, one in self.options.items()})


class GroupSpec(StepSpec):
    steps: Tables

    def build(self, builder: Builder) -> Step:
        return _GROUPS[self.do](builder.steps(self.steps, "steps"))


class SpendSpec(StepSpec):
    pool: Name
    then: Tables = []

    def build(self, builder: Builder) -> Step:
        return SpendStep(self.pool, builder.steps(self.then, "then"))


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


class _Lasting(StepSpec):
    status: Label | dict[str, Any] | None = None
    values: dict[str, str | int] = Field(default={}, alias="with", max_length=10)
    until: Annotated[str, one_of("deadline", DEADLINES)] | None = None
    rounds: Rounds = 0
    save_ends: SaveSpec | None = None
    escape_dc: Dc | None = None

    def _status(self, builder: Builder) -> Status:
        return NO_STATUS if self.status is None else builder.status(self.status, self.values)

    def _duration(self) -> Duration:
        ends = self.save_ends
        if ends and not ends.dc:
            raise InputError("save_ends needs a dc")
        save = Save(tuple(map(ABILITIES.index, ends.ability)), ends.dc or 0) if ends else None
        return Duration(self.until or "", self.rounds, save, self.escape_dc or 0)


class ApplySpec(_Lasting):
    name: Label | None = None
    conditions: Annotated[
        list[Annotated[str, one_of("condition", (*CONDITIONS, "inside"))]], BeforeValidator(listed)
    ] = []
    moves: bool = False
    room_inside: Count = 0

    def build(self, builder: Builder) -> Step:
        if self.status is None and not self.conditions:
            raise InputError("needs a status or conditions")
        if self.moves and self.status is None:
            raise InputError("moves needs a status")
        if self.room_inside and "inside" not in self.conditions:
            raise InputError('room_inside needs the condition "inside"')
        conditions = conditions_named(self.conditions)
        return ApplyStep(
            self.name or "",
            self._status(builder),
            conditions,
            self._duration(),
            self.moves,
            self.room_inside,
        )


class FormSpec(_Lasting):
    form: Label  # unless its user names another
    type: Name | None = None
    hp: Annotated[str, one_of("way with hit points", ("replaced", "temporary"))] = "replaced"

    def build(self, builder: Builder) -> Step:
        form = builder.form(self.form, self.type)
        return FormStep(self._status(builder), self._duration(), form, self.hp == "replaced")


class EndSpec(StepSpec):
    statuses: Names = []
    conditions: States = []

    def build(self, builder: Builder) -> Step:
        if not (self.statuses or self.conditions):
            raise InputError("needs statuses or conditions")
        return EndStep(tuple(self.statuses), conditions_named(self.conditions))


class DistanceSpec(StepSpec):
    distance_ft: Annotated[Feet, Field(ge=1)]

    def build(self, builder: Builder) -> Step:
        if self.do == "teleport":
            _require_aim(builder, self.do)
        return _BY_DISTANCE[self.do](self.distance_ft)


class BareSpec(StepSpec):
    def build(self, builder: Builder) -> Step:
        return _BARE[self.do]()


class ZoneStepSpec(StepSpec, ZoneTraitsSpec):
    rounds: Annotated[Rounds, Field(ge=1)] = 10

    def build(self, builder: Builder) -> Step:
        traits = {
            key: value for key, value in self.to_data().items() if key not in ("do", "rounds")
        }
        zone, at_once = builder.zone(validated(ZoneTraitsSpec, traits))
        return ZoneStep(zone, self.rounds, at_once, self._stand_in(builder))

    def _stand_in(self, builder: Builder) -> Status | None:
        """A free action for each thing that it does later, to use on those who are caught."""
        attack = builder.attack
        later = [one for one in self.triggers if set(one.on) != {"cast"}]
        actions = [
            {
                "name": f"caught in {attack.name}"[:_LONGEST_NAME] + f" ({number})" * (number > 1),
                "cost": FREE,
                "magical": attack.magical or attack.kind == SPELL,
                "range_ft": _ANYWHERE_FT,
                "targets": _ANY_NUMBER,
                "steps": [{"do": "ongoing", "steps": trigger.steps}],
            }
            for number, trigger in enumerate(later, 1)
        ]
        return builder.status({"name": attack.name, "actions": actions}) if actions else None


class MoveZoneSpec(StepSpec):
    zone: Name
    distance_ft: Annotated[Feet, Field(ge=5)]

    def build(self, builder: Builder) -> Step:
        _require_aim(builder, self.do)
        return MoveZoneStep(self.zone, self.distance_ft)


class WallSpec(StepSpec):
    shape: Annotated[str, one_of("shape", SHAPES)] = "across"
    length_ft: Annotated[Whole, Field(ge=5, le=1000)]
    rounds: Annotated[Rounds, Field(ge=1)] = _UNTIL_ENDED_ROUNDS
    escape_dc: Dc | None = None  # of a Dexterity save, for one who would be walled in

    def build(self, builder: Builder) -> Step:
        _require_aim(builder, self.do)
        if self.escape_dc and self.shape != AROUND:
            raise InputError(f'escape_dc needs shape = "{AROUND}"')
        zone = builder.zone(ZoneTraitsSpec())[0]
        return WallStep(
            zone, self.shape, self.length_ft, _range_ft(builder), self.rounds, self.escape_dc or 0
        )


class SummonSpec(StepSpec):
    form: Label  # unless its user names another
    type: Name | None = None
    count: Count | dict[Label, Count] = 1  # a table is by the highest challenge rating
    times: Count = 1
    rounds: Rounds = 0

    def build(self, builder: Builder) -> Step:
        form, count = builder.form(self.form, self.type), self.count
        if isinstance(count, dict):
            fitting = [n for rating, n in count.items() if form.challenge <= in_eighths(rating)]
            if not fitting:
                highest = max(count, key=in_eighths)
                raise InputError(f"{form.name} is above challenge rating {highest}")
            count = max(fitting)
        return SummonStep(form, count * self.times, _range_ft(builder), self.rounds)


class DistractSpec(StepSpec):
    dc: Dc | None = None

    def build(self, builder: Builder) -> Step:
        return DistractStep(self.dc or 0)


class FollowUpSpec(StepSpec):
    attack: Name
    if_prone: bool = False

    def build(self, builder: Builder) -> Step:
        return FollowUpStep(self.attack, self.if_prone)


class MarkSpec(StepSpec):
    name: Name
    add: AmountText | None = None
    clear: bool = False

    def build(self, builder: Builder) -> Step:
        return MarkStep(self.name, Amount(self.add, STEP_NUMBERS) if self.add else None, self.clear)


class NoteSpec(StepSpec):
    text: Label

    def build(self, builder: Builder) -> Step:
        return NoteStep(self.text)


class DeflectSpec(StepSpec):
    ac: Annotated[Count, Field(ge=1)]

    def build(self, builder: Builder) -> Step:
        _require_trigger(builder, self.do, "hit")
        return DeflectStep(self.ac)


class SoftenSpec(StepSpec):
    by: DiceText | None = None  # left out: by half

    def build(self, builder: Builder) -> Step:
        _require_trigger(builder, self.do, "hit", "lands")
        return SoftenStep(parse_dice(self.by) if self.by else None)


class NegateSpec(StepSpec):
    refunds_slot: bool = False

    def build(self, builder: Builder) -> Step:
        _require_trigger(builder, self.do, "casts", "drops")
        return NegateStep(self.refunds_slot)


def _require_trigger(builder: Builder, kind: str, *triggers: str) -> None:
    if builder.attack.trigger not in triggers:
        raise InputError(f"{kind} needs an action whose trigger is {' or '.join(triggers)}")


def _require_aim(builder: Builder, kind: str) -> None:
    if builder.attack.trigger:
        raise InputError(f"{kind} needs a square to aim at, which a trigger does not have")


def _range_ft(builder: Builder) -> int:
    attack = builder.attack
    return max(SQUARE_FT, attack.reach_ft or 0, attack.range_ft[1] if attack.range_ft else 0)


_BY_DISTANCE: dict[str, Callable[[int], Step]] = {
    "push": PushStep,
    "pull": PullStep,
    "move": MoveStep,
    "teleport": TeleportStep,
}
_GROUPS: dict[str, Callable[[Steps], Step]] = {"self": OnUserStep, "ongoing": OngoingStep}
_BARE: dict[str, Callable[[], Step]] = {
    "floor": FloorStep,
    "kill": KillStep,
    "release": ReleaseStep,
    "extra action": ExtraActionStep,
}
STEP_SPECS: dict[str, type[StepSpec]] = {
    "attack": AttackStepSpec,
    "save": SaveStepSpec,
    "check": CheckSpec,
    "if": IfSpec,
    "choose": ChooseSpec,
    "spend": SpendSpec,
    "damage": DamageSpec,
    "heal": HealSpec,
    "temporary hp": TemporaryHpSpec,
    "stabilise": StabiliseSpec,
    "apply": ApplySpec,
    "form": FormSpec,
    "end": EndSpec,
    "zone": ZoneStepSpec,
    "move zone": MoveZoneSpec,
    "wall": WallSpec,
    "summon": SummonSpec,
    "distract": DistractSpec,
    "follow up": FollowUpSpec,
    "mark": MarkSpec,
    "note": NoteSpec,
    "deflect": DeflectSpec,
    "soften": SoftenSpec,
    "negate": NegateSpec,
    **dict.fromkeys(_BY_DISTANCE, DistanceSpec),
    **dict.fromkeys(_GROUPS, GroupSpec),
    **dict.fromkeys(_BARE, BareSpec),
}


def _with_keys_folded(table: dict[str, Any]) -> dict[str, Any]:
    return {folded(str(key)): value for key, value in table.items()}


def kind_of_step(table: dict[str, Any]) -> str:
    """Of one that has not been checked yet. It may be anything, or nothing."""
    return folded(str(_with_keys_folded(table).get("do", "")))


def step_spec(table: dict[str, Any]) -> StepSpec:
    given, kind = _with_keys_folded(table), kind_of_step(table)
    if not kind:
        raise InputError('needs a kind, such as do = "damage"')
    if kind not in STEP_SPECS:
        raise unknown("kind of step", kind, STEP_SPECS)
    return validated(STEP_SPECS[kind], given | {"do": kind})
