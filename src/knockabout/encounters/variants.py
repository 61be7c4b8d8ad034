"""Compiles an action for each way of declaring it: slot, option, form, amount and changes."""

import json
import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from knockabout.content.filling import AMOUNT, SLOT, filled
from knockabout.encounters import spell_changes
from knockabout.encounters.action_keys import with_its_own_die, with_trigger, without_steps
from knockabout.encounters.short_keys import (
    steps_of,
    with_option,
)
from knockabout.engine.model.action import (
    SPELL,
    Action,
    Amounts,
    Variants,
    slot_pool,
)
from knockabout.engine.model.names import folded
from knockabout.engine.model.terms import ABILITIES
from knockabout.errors import InputError, at_place, unknown
from knockabout.formats.attack import AttackSpec
from knockabout.formats.spell_change import SpellChangeSpec
from knockabout.formats.steps.base import Steps
from knockabout.formats.steps.flow import ChooseSpec
from knockabout.formats.steps.kinds import kind_of_step, step_spec
from knockabout.formats.values import Tables

_BY_SLOT = re.compile(rf'"by_{SLOT}"|\{{[^{{}}"]*\b{SLOT}\b')  # as a table's key, or in braces

# From the attack as it is declared, any form that is named, and the tables of its steps.
BuildSteps = Callable[[AttackSpec, str, Tables], Steps]


class WrittenVariants(Variants):
    def __init__(
        self, edition: int, build: BuildSteps, attack: AttackSpec, other_hand: str, changes: str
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
        for alias, option in attack.option_aliases.items():
            if option not in self.options:
                with at_place(f"{attack.name}: option_aliases: {alias}"):
                    raise unknown("option", option, self.options)
        self._edition, self._build = edition, build
        self._attack, self._other_hand = attack, other_hand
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
        attack, option = self._attack, self._meant(option)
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
        attack, tables = self._written(slot, self._meant(option) or next(iter(self.options), ""), 0)
        return tuple(one.name for one in self._suited(attack, tables, slot) if one.optional)

    def _meant(self, option: str) -> str:
        """By an alias, or by an ability's short name."""
        option = folded(option)
        if option in ABILITIES and option not in self.options:
            return next((one for one in self.options if one.startswith(option)), option)
        return self._attack.option_aliases.get(option, option)

    def _suited(self, attack: AttackSpec, tables: Tables, slot: int) -> list[SpellChangeSpec]:
        if not self._changes:
            return []
        every = spell_changes.changes_at(self._changes, self._edition, slot)
        return spell_changes.suited(every, attack, tables, slot)

    def _written(self, level: int, option: str, amount: int) -> tuple[AttackSpec, Tables]:
        """The attack as it is declared, and all of its steps."""
        attack = self._ways.get(option, self._attack)
        late = {"edition": self._edition, SLOT: level}
        late |= {AMOUNT: amount or self.amounts.most} if self.amounts else {}
        tables = filled(attack.steps, late)
        if choice := _choice_in(attack.model_copy(update={"steps": tables})):
            tables = choice.options[option] + tables[1:]
        attack = attack.model_copy(update={"steps": tables} | _upcast(attack, level))
        return attack, steps_of(attack, level - attack.spell_level)

    def _compiled(
        self, slot: int, option: str, form: str, amount: int, chosen: tuple[str, ...]
    ) -> Action:
        option, edition = option or next(iter(self.options), ""), self._edition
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
            steps = self._build(attack, form, tables)
        varies = attack.spell_level or self.options or self.takes_form or amounts or suited
        action = without_steps(attack, edition, level)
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
        return with_trigger(with_its_own_die(action), attack)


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
