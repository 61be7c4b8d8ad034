"""Compiles what is written into what the engine runs: actions, statuses and zones."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby
from typing import Any

from knockabout import content
from knockabout.content.filling import AMOUNT, SLOT, filled, in_edition
from knockabout.encounters import spell_changes
from knockabout.encounters.short_keys import (
    complete_effects,
    pools_of,
    steps_of,
    usual_reach_and_pool,
    with_option,
)
from knockabout.engine.actions.steps.attack import AttackStep
from knockabout.engine.actions.steps.certain import CertainStep
from knockabout.engine.attack.blow import Blow
from knockabout.engine.dice.dice import Dice
from knockabout.engine.kernel.steps import runnable
from knockabout.engine.model.action import (
    ACTION,
    ATTACK,
    FEATURE,
    FREE,
    REACTION,
    SPELL,
    Action,
    Amounts,
    Area,
    Trigger,
    Variants,
    slot_pool,
)
from knockabout.engine.model.active_status import ActiveStatus
from knockabout.engine.model.conditions import CONDITIONS, conditions_named
from knockabout.engine.model.gaits import GAITS
from knockabout.engine.model.names import capitalised, folded, shown_name
from knockabout.engine.model.occasions import (
    ABOUT_TO_ATTACK,
    ABOUT_TO_BE_HIT,
    ABOUT_TO_BE_HURT,
    ABOUT_TO_TAKE_DAMAGE,
    AFTER_DAMAGE,
    ATTACKS,
    CHANGES_TESTS,
    ENEMY_ROLLS_DAMAGE,
    HAS_BEEN_HIT,
    HAS_HURT,
    HITS,
    OCCASIONS,
    ZONE_OCCASIONS,
)
from knockabout.engine.model.stat_block import StatBlock
from knockabout.engine.model.status import POWERS, Status, Zone
from knockabout.engine.model.step import Step
from knockabout.engine.model.terms import ABILITIES, SQUARE_FT
from knockabout.engine.model.weapons import weapon_named
from knockabout.engine.statuses.standard import NAMED
from knockabout.engine.statuses.triggers import is_offered
from knockabout.errors import InputError, at_place, unknown
from knockabout.formats.attack import AttackSpec
from knockabout.formats.base import validated
from knockabout.formats.spell_change import SpellChangeSpec
from knockabout.formats.status import COVERS, AuraSpec, SavedZoneSpec, StatusSpec, ZoneTraitsSpec
from knockabout.formats.steps.base import Steps
from knockabout.formats.steps.flow import ChooseSpec
from knockabout.formats.steps.kinds import kind_of_step, step_spec
from knockabout.formats.values import Tables

# A stat block, by its edition and its name or table. Without `own`, only the SRDs are looked in.
FindForm = Callable[[str | dict[str, Any], int, bool], StatBlock]

_BY_SLOT = re.compile(rf'"by_{SLOT}"|\{{[^{{}}"]*\b{SLOT}\b')  # as a table's key, or in braces
_DEEPEST = 12
# What a zone's steps keep of the action that made it.
_KEPT_BY_A_ZONE = {
    *("name", "kind", "magical", "ability", "area", "range_ft", "spell_level", "concentration"),
}


@dataclass(frozen=True)
class Compiler:
    """For one creature, whose `numbers` fill in the statuses that are given by name."""

    numbers: tuple[tuple[str, int], ...]
    find_form: FindForm
    depth: int = 0

    @property
    def edition(self) -> int:
        return dict(self.numbers)["edition"]

    def action(self, attack: AttackSpec, other_hand: str = "", changes: str = "") -> Action:
        """`changes` is the JSON of the tables by which its features change its spells."""
        return _Variants(self, attack, other_hand, changes).action(attack.cast_at)

    def status(self, given: str | dict[str, Any], values: dict[str, Any] | None = None) -> Status:
        """By its name, or from its table. `values` are for gaps that are not the creature's."""
        if isinstance(given, str):
            name, known = folded(given), content.STATUSES
            if name in NAMED:
                return NAMED[name]
            if name in CONDITIONS:
                raise InputError(f'"{given}" is no status: write conditions = "{name}"')
            if name not in known:
                raise unknown("status", given, [*known, *NAMED])
            table = dict(in_edition(known[name], self.edition))
            gaps = table.pop("with", {})
            for key, value in (values or {}).items():
                if folded(key) not in (*gaps, "level"):
                    raise unknown(f"gap in {name}:", key, gaps)
                gaps = gaps | {folded(key): int(value) if str(value).isdecimal() else value}
            given = filled(table, dict(self.numbers) | gaps)
        elif values:
            raise InputError("with is only for a status that is given by its name")
        return _status(self, json.dumps(given))

    def trait(self, table: dict[str, Any]) -> Status:
        trait = self.status(table)
        if table.get("ends_on") or trait.tether_ft or trait.lasts_in or trait.decoys:
            raise InputError(f"{trait.title}: a trait never ends, so nothing can use it up")
        if trait.ends_if or any(modifier.once for modifier in trait.modifiers):
            raise InputError(
                f"{trait.title}: a trait never ends, so it cannot have ends_if or once"
            )
        return trait

    def condition(self, name: str) -> ActiveStatus:
        """A condition or a status, by its name, with nothing to end it."""
        if name in CONDITIONS:
            return ActiveStatus(name, conditions=CONDITIONS[name])
        return ActiveStatus(name, self.status(name))

    def saved_zone(self, text: str) -> Zone:
        """From a `SavedZoneSpec`'s JSON."""
        return _zone(self, text)

    def deeper(self) -> "Compiler":
        if self.depth >= _DEEPEST:
            raise InputError(f"steps and statuses can be nested {_DEEPEST} deep at most")
        return replace(self, depth=self.depth + 1)


@lru_cache(maxsize=1024)
def _status(compiler: Compiler, text: str) -> Status:
    """Remembered, so that a status loaded at each step finds its stat blocks already folded."""
    table, compiler = json.loads(text), compiler.deeper()
    with at_place(str(table.get("name", "")).strip() or "status"):
        spec = validated(StatusSpec, table)
    title = shown_name(spec.name) if spec.summary or spec.aura else spec.name
    with at_place(spec.name):
        granted = [*spec.actions, *spec.endings()]
        actions = [_with_defaults(action, dict(compiler.numbers)) for action in granted]
        return Status(
            folded(spec.name),
            title,
            tuple(one for modifier in spec.modifiers for one in modifier.to_modifiers(title)),
            tuple(map(compiler.action, actions)),
            sum({POWERS[name] for name in spec.powers}),
            conditions_named(spec.immune),
            _aura(compiler, title, spec.aura) if spec.aura else None,
            conditions_named(spec.ends_if),
            spec.plain,
            spec.worth_percent,
            folded(spec.upkeep),
            ", ".join(spec.summary),
            spec,
            pools=tuple(pools_of(actions).items()),
            gaits=sum({GAITS[name] for name in spec.moves}),
            immune_from=tuple(spec.immune_from),
            suppresses=conditions_named(spec.suppresses),
            tether_ft=spec.tether_ft,
            lasts_in=spec.lasts_in or "",
            decoys=spec.decoys.to_decoys() if spec.decoys else None,
        )


@lru_cache(maxsize=256)
def _zone(compiler: Compiler, text: str) -> Zone:
    spec = validated(SavedZoneSpec, json.loads(text))
    return _ActionBuilder(compiler, spec.action, "").zone(spec.zone)[0]


def _with_defaults(granted: AttackSpec, numbers: dict[str, int]) -> AttackSpec:
    if granted.weapon:
        raise InputError("cannot grant a weapon. Give the action a name, to_hit and damage")
    defaults = {"kind": FEATURE, "cost": FREE if granted.trigger else ACTION}
    data = defaults | usual_reach_and_pool(granted) | granted.to_data()
    complete_effects(data, 8 + numbers["proficiency"] + numbers[granted.ability or "str"])
    return validated(AttackSpec, data)


def _aura(compiler: Compiler, title: str, spec: AuraSpec) -> Zone:
    if spec.once:
        raise InputError("an aura lasts as long as its status, so it cannot have once")
    if any("cast" in trigger.on for trigger in spec.triggers):
        raise InputError('an aura is never cast. Use on = "reached" or "enter"')
    if not (spec.triggers or spec.confers or spec.difficult or spec.obscures or spec.headwind):
        raise InputError("the aura does nothing. Give it triggers, or a status that it confers")
    traits = spec.to_data() | {"follows": True}
    area = {"shape": "sphere", "size_ft": traits.pop("size_ft")}
    conferred = spec.confers.get("name") if isinstance(spec.confers, dict) else spec.confers
    if isinstance(conferred, str) and folded(conferred) == folded(title):
        title = capitalised(conferred)  # as those who are in it have it
    action = {"name": title, "kind": FEATURE, "area": area}
    return compiler.saved_zone(json.dumps({"action": action, "zone": traits}))


class _Variants(Variants):
    def __init__(
        self, compiler: Compiler, attack: AttackSpec, other_hand: str, changes: str
    ) -> None:
        text = json.dumps(attack.steps)
        choice = _choice_in(attack)
        if choice and attack.options:
            raise InputError(f"{attack.name}: has both options and a choose for its first step")
        self._ways = {name: with_option(attack, name) for name in attack.options}
        super().__init__(
            scales=bool(
                attack.upcast_dice
                or attack.upcast_count
                or attack.upcast_ft
                or _BY_SLOT.search(text)
            ),
            options=tuple(choice.options if choice else attack.options),
            takes_form='"form":' in text,
        )
        self._compiler, self._attack, self._other_hand = compiler, attack, other_hand
        self._changes = changes if attack.kind == SPELL or f'"{attack.name}"' in changes else ""
        self._known: dict[tuple[int, str, int, tuple[str, ...]], Action] = {}
        if given := attack.amount:
            self.amounts = Amounts(
                given.least, given.most, given.unit, given.paid, given.raises_level
            )

    def action(
        self,
        slot: int,
        option: str = "",
        form: str = "",
        amount: int = 0,
        changes: tuple[str, ...] = (),
    ) -> Action:
        """One with a form is not remembered, since the library's monster may be edited."""
        attack, option = self._attack, folded(option)
        slot = max(slot, attack.spell_level, attack.cast_at)
        if option and option not in self.options:
            raise unknown(f"option for {attack.name}:", option, self.options)
        if form and not self.takes_form:
            raise InputError(f"{attack.name} takes no form")
        if amount and self.amounts is None:
            raise InputError(f"{attack.name} takes no amount")
        if amount and self.amounts and not self.amounts.least <= amount <= self.amounts.most:
            least, most, unit = self.amounts.least, self.amounts.most, self.amounts.unit
            raise InputError(f"{attack.name} takes {least} to {most} {unit}, not {amount}")
        if self.amounts and self.amounts.raises_level:
            slot = attack.spell_level + max(0, amount - self.amounts.least)
        changes = tuple(dict.fromkeys(map(folded, changes)))
        if form:
            return self._compiled(slot, option, form, amount, changes)
        key = (slot, option, amount, changes)
        if key not in self._known:
            self._known[key] = self._compiled(slot, option, "", amount, changes)
        return self._known[key]

    def changes(self, slot: int = 0, option: str = "") -> tuple[str, ...]:
        if not self._changes:
            return ()
        slot = max(slot, self._attack.spell_level, self._attack.cast_at)
        attack, tables = self._written(slot, option or next(iter(self.options), ""), 0)
        return tuple(one.name for one in self._suited(attack, tables, slot) if one.optional)

    def _suited(self, attack: AttackSpec, tables: Tables, slot: int) -> list[SpellChangeSpec]:
        if not self._changes:
            return []
        every = spell_changes.changes_at(self._changes, self._compiler.edition, slot)
        return spell_changes.suited(every, attack, tables, slot)

    def _written(self, level: int, option: str, amount: int) -> tuple[AttackSpec, Tables]:
        """The attack as it is declared, and all of its steps."""
        attack = self._ways.get(option, self._attack)
        late = {"edition": self._compiler.edition, SLOT: level}
        late |= {AMOUNT: amount or self.amounts.most} if self.amounts else {}
        tables = filled(attack.steps, late)
        if choice := _choice_in(attack.model_copy(update={"steps": tables})):
            tables = choice.options[option] + tables[1:]
        attack = attack.model_copy(update={"steps": tables} | _upcast(attack, level))
        return attack, steps_of(attack, level - attack.spell_level)

    def _compiled(
        self, slot: int, option: str, form: str, amount: int, chosen: tuple[str, ...]
    ) -> Action:
        option, edition = option or next(iter(self.options), ""), self._compiler.edition
        amounts, level, name = self.amounts, slot, self._attack.name or ""
        with at_place(name):
            attack, tables = self._written(slot, option, amount)
        suited = self._suited(attack, tables, slot)
        changes = spell_changes.in_force(suited, chosen, name, tables)
        with at_place(name):
            if higher := sum(one.levels_higher for one in changes):
                level += higher
                attack, tables = self._written(level, option, amount)
            if changes:
                attack = spell_changes.changed_attack(attack, changes)
                tables = spell_changes.changed_steps(attack, tables, changes)
            steps = _ActionBuilder(self._compiler, attack, form).own_steps(tables)
        varies = attack.spell_level or self.options or self.takes_form or amounts or suited
        action = _without_steps(attack, edition, level)
        if changes:
            action = replace(action, casting=spell_changes.casting_of(changes))
        if level > slot:  # it does more, for the same slot
            pool = slot_pool(slot) if action.uses_slots else action.pool
            action = replace(action, spell_level=slot, pool=pool)
        action = replace(
            action,
            steps=steps,
            other_hand=self._other_hand,
            variants=self if varies else None,
            option=option,
        )
        if amounts is not None:
            points = (amount or amounts.least) if amounts.is_paid else action.points
            action = replace(action, amount_is_open=not amount, points=points)
        return _with_trigger(_with_its_own_die(action), attack)


def _upcast(attack: AttackSpec, slot: int) -> dict[str, Any]:
    """What a higher slot changes outside its steps."""
    changes: dict[str, Any] = {"concentration": False} if slot >= attack.concentration_below else {}
    if attack.area and attack.upcast_ft:
        size_ft = attack.area.size_ft + attack.upcast_ft * (slot - attack.spell_level)
        changes["area"] = attack.area.model_copy(update={"size_ft": size_ft})
    return changes


def _choice_in(attack: AttackSpec) -> ChooseSpec | None:
    """A choice that comes first is made as the action is declared."""
    first = attack.steps[0] if attack.steps else {}
    if kind_of_step(first) != "choose":
        return None
    spec = step_spec(first)
    return spec if isinstance(spec, ChooseSpec) else None


@dataclass(frozen=True)
class _ActionBuilder:
    """A `formats.steps.base.Builder`."""

    compiler: Compiler
    attack: AttackSpec
    chosen_form: str

    def own_steps(self, tables: Tables) -> Steps:
        """Those that act on each target and make no roll are gathered into blows."""
        gathered: list[Step] = []
        for is_loose, run in groupby(self._built(tables, "step"), _is_loose):
            steps = tuple(run)
            gathered += [CertainStep(steps)] if is_loose else steps
        return tuple(gathered)

    def steps(self, tables: Tables, key: str) -> Steps:
        steps = replace(self, compiler=self.compiler.deeper())._built(tables, key)
        if any(isinstance(step, AttackStep) for step in steps):
            raise InputError(f"{key}: an attack cannot be within another step. Use a follow up")
        return steps

    def _built(self, tables: Tables, key: str) -> Steps:
        steps = []
        for number, table in enumerate(tables, 1):
            with at_place(f"{key} {number}"):
                steps.append(step_spec(table).build(self))
        return tuple(steps)

    def status(self, given: str | dict[str, Any], values: dict[str, Any] | None = None) -> Status:
        return self.compiler.status(given, values)

    def zone(self, spec: ZoneTraitsSpec) -> tuple[Zone, Steps]:
        kept = {k: v for k, v in self.attack.to_data().items() if k in _KEPT_BY_A_ZONE}
        maker = validated(AttackSpec, kept | self.attack.rule_fields)
        bare = _without_steps(maker, self.compiler.edition, maker.spell_level)
        if bare.area is None and spec != ZoneTraitsSpec() and not spec.height_ft:
            raise InputError("a zone needs an action with an area")
        if (spec.conditions or spec.heart_ft) and not spec.confers:
            raise InputError("conditions and heart_ft need a status that the zone confers")
        inner = _ActionBuilder(self.compiler.deeper(), maker, "")
        actions, at_once = [], list[Step]()
        for trigger in spec.triggers:
            steps = inner.own_steps(trigger.steps)
            at_once += steps if "cast" in trigger.on else ()
            occasions = sum({ZONE_OCCASIONS.get(name, 0) for name in trigger.on})
            actions.append(replace(bare, steps=steps, trigger=Trigger(occasions)))
        zone = Zone(
            bare.name,
            bare.area or Area("cube", SQUARE_FT),
            tuple(actions),
            self.status(spec.confers, spec.values) if spec.confers else None,
            spec.affects,
            spec.follows,
            conditions_named(spec.unless),
            spec.on_the_ground,
            spec.difficult,
            spec.obscures or spec.dark,
            spec.headwind,
            SavedZoneSpec(action=maker, zone=spec),
            dark=spec.dark,
            wholly=spec.wholly,
            heart_ft=spec.heart_ft,
            keeps_out=tuple(spec.keeps_out),
            once=spec.once,
            disperses=tuple(spec.disperses),
            up_to_level=spec.up_to_level,
            height_ft=spec.height_ft,
            repeats=spec.repeats,
            extra_cost=spec.extra_cost,
            cover=COVERS[spec.cover] if spec.cover else 0,
            stops=tuple(spec.stops),
            conditions=conditions_named(spec.conditions),
            stops_spells=spec.stops_spells,
        )
        return zone, tuple(at_once)

    def creature(self, given: str | dict[str, Any]) -> StatBlock:
        with at_place("creature"):
            return self.compiler.find_form(given, self.compiler.edition, False)

    def form(self, default: str, creature_type: str | None) -> StatBlock:
        name = self.chosen_form or default
        form = self.compiler.find_form(name, self.compiler.edition, bool(self.chosen_form))
        if creature_type and form.type != creature_type:
            raise InputError(f"{form.name} is not a {creature_type}")
        return form


def _is_loose(step: Step) -> bool:
    return runnable(step).per_target and not isinstance(step, Blow)


def _without_steps(attack: AttackSpec, edition: int, slot: int) -> Action:
    weapon = weapon_named(attack.weapon, edition) if attack.weapon else None
    dice = weapon.dice(bool(attack.two_handed)) if weapon else Dice(0, 0)
    area, more = attack.area, (slot - attack.spell_level) * attack.upcast_count
    properties = weapon.properties_in(bool(attack.two_handed)) if weapon else ()
    is_slotted = attack.pool == slot_pool(attack.spell_level)
    return Action(
        name=attack.name or "",
        kind=attack.kind or "",
        magical=attack.magical or attack.kind == SPELL,
        only_marks=attack.support is not None,
        text=attack.text,
        cost=attack.cost or ATTACK,
        legendary_cost=attack.legendary_cost,
        once_per_round=attack.once_per_round,
        offered=attack.offered,
        picks=attack.picks,
        needs=attack.needs.to_when(attack.name or ""),
        pool=slot_pool(slot) if is_slotted else attack.pool or "",
        points=attack.points,
        free_pool=attack.free_pool or "" if slot == attack.spell_level else "",
        recharge=attack.recharge or 0,
        spell_level=slot,
        casting_time=attack.casting_time or "",
        concentration=attack.concentration,
        components=attack.components,
        reach_ft=attack.reach_ft or 0,
        range_ft=attack.range_ft[0] if attack.range_ft else 0,
        long_range_ft=attack.range_ft[1] if attack.range_ft else 0,
        area=Area(area.shape, area.size_ft, area.width_ft) if area else None,
        chain_ft=attack.chain_ft,
        apart_ft=attack.apart_ft,
        targets=attack.targets + (0 if attack.strikes > 1 else more),
        strikes=attack.strikes + (more if attack.strikes > 1 else 0),
        on_self=attack.on_self,
        enemies_only=attack.enemies_only,
        willing=attack.willing,
        spares_user=attack.spares_user,
        advantage=attack.advantage or "",
        target_has=conditions_named([name for name in attack.target_has if name in CONDITIONS]),
        target_types=tuple(attack.target_types),
        target_bears=tuple(name for name in attack.target_has if name not in CONDITIONS),
        weapon=attack.weapon or "",
        weapon_die=dice.count * dice.sides,
        properties=frozenset([*attack.properties, *properties]),
        ability=ABILITIES.index(attack.ability or "str"),
        proficient=attack.proficient,
        off_hand=attack.off_hand,
        rule_fields=attack.rule_fields,
    )


def _with_its_own_die(action: Action) -> Action:
    """An unarmed strike may have a die, though the weapon has none."""
    if not action.weapon or action.weapon_die or not action.damage:
        return action
    dice = action.damage[0].dice
    return replace(action, weapon_die=dice.count * dice.sides)


def _with_trigger(action: Action, attack: AttackSpec) -> Action:
    if attack.trigger is None:
        return action
    occasion, outlook = OCCASIONS[attack.trigger], action.outlook
    when = attack.when.to_when(action.name)
    adds_dice = bool(outlook.damage_types) or outlook.changes_dice
    if occasion == HITS and (when.reads_damage() or (is_offered(action) and not adds_dice)):
        occasion = HAS_HURT
    elif occasion == ATTACKS and is_offered(action):
        occasion = ABOUT_TO_ATTACK
    elif occasion == ABOUT_TO_TAKE_DAMAGE:
        action = replace(action, on_self=True)
    if when.reads_damage() and not occasion & AFTER_DAMAGE:
        raise InputError(f'{action.name}: when: "{attack.trigger}" comes before any damage')
    if occasion == ENEMY_ROLLS_DAMAGE and not outlook.softens:
        raise InputError(f'{action.name}: "{attack.trigger}" needs a "soften" step')
    if occasion & CHANGES_TESTS and outlook.roll_change is None:
        raise InputError(f'{action.name}: "{attack.trigger}" needs a "change roll" step')
    if occasion == HAS_BEEN_HIT and (outlook.ac_bonus > 0 or outlook.softens):
        occasion = ABOUT_TO_BE_HIT if outlook.ac_bonus > 0 else ABOUT_TO_BE_HURT
        action = replace(action, on_self=True)
    # Nothing can take an action in the middle of something else.
    cost = REACTION if action.cost in (ATTACK, ACTION) else action.cost
    return replace(action, cost=cost, trigger=Trigger(occasion, when))
