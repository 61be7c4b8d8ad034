"""A short rest: what each PC may choose to do in it, and what comes of that."""

import re
from collections import Counter
from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypedDict

from knockabout.encounters.rests import HIGHEST_SLOT_RECOVERED, RecoverySpec, Resting, Uses
from knockabout.encounters.stat_blocks import spec_of
from knockabout.engine.dice.dice import Dice
from knockabout.engine.dice.notation import parse_dice
from knockabout.engine.model.action import slot_pool
from knockabout.engine.model.terms import CON
from knockabout.errors import InputError, at_place
from knockabout.formats.base import Label
from knockabout.preparation.drafting import Draft, PlanEdit, TypedForm
from knockabout.preparation.party import Member, Party
from knockabout.preparation.wounds import ShortRest
from knockabout.store.documents import refuse_if_stale

_ROLLED = "rolled"


class RestField(TypedDict):
    name: str
    label: str
    hint: str
    tick: bool


class RestingView(TypedDict):
    id: str
    name: str
    state: str
    regains: list[str]  # with no choice made
    fields: list[RestField]


class ShortRestView(TypedDict):
    party_revision: int
    pcs: list[RestingView]


class _Rester:
    """One member's part in it."""

    def __init__(self, member: Member) -> None:
        self.member, self.wounds = member, member.record.carried
        self.resting = Resting.of(member.stats())
        self.left = member.left_with(self.wounds)
        self.hp, self.max_hp = member.hp_with(self.wounds), member.max_hp_with(self.wounds)
        self.regained = self.resting.regained_in_short_rest()

    def missing(self, pool: str) -> int:
        """After all that the rest has given back so far."""
        return max(0, self.wounds.spent.get(pool, 0) - self.regained.get(pool, 0))

    def view(self, songs: list[Dice]) -> RestingView:
        spent = self.wounds.spent
        return {
            "id": self.member.id,
            "name": self.member.name,
            "state": f"HP {self.hp}/{self.max_hp}",
            "regains": [
                f"{pool} +{min(count, spent[pool])}"
                for pool, count in self.regained.items()
                if spent.get(pool)
            ],
            "fields": [*self._dice_fields(songs), *self._recovery_fields()],
        }

    def _dice_fields(self, songs: list[Dice]) -> list[RestField]:
        pools = [pool for pool in self.resting.hit_dice if self.left[pool]]
        if self.hp == self.max_hp or not pools:
            return []
        more = "".join(f", with {dice}" for dice in songs)
        return [
            *[_field(pool, f"{pool}, of {self.left[pool]}", "0") for pool in pools],
            _field(_ROLLED, f"Dice total{more}", "average"),
        ]

    def _recovery_fields(self) -> list[RestField]:
        slots = [slot_pool(level) for level in range(1, HIGHEST_SLOT_RECOVERED + 1)]
        fields = []
        for name, one in self.resting.recoveries.items():
            if one.pool and self.left.get(one.pool):
                if one.slot_levels and any(map(self.missing, slots)):
                    fields.append(_field(name, f"{name}: {one.slot_levels} levels", "such as 2, 1"))
                elif any(map(self.missing, one.regain)):
                    fields.append(_field(name, name, "", tick=True))
        return fields

    def rest(self, form: dict[str, str], songs: list[Dice]) -> ShortRest:
        offered = [one["name"] for one in self.view(songs)["fields"]]
        form = {name: text.strip() for name, text in form.items() if text.strip()}
        for name in [name for name in form if name not in offered]:
            raise self._refusal(name, "there is no use for that in this rest")
        used = {pool: self._dice_spent(pool, form.get(pool, "0")) for pool in self.resting.hit_dice}
        hp = min(self.max_hp, self.hp + self._healing(used, form.get(_ROLLED, ""), songs))
        for name, recovery in self.resting.recoveries.items():
            if name in form and recovery.pool:
                self._recover(name, recovery, form[name])
                used[recovery.pool] = 1
        return ShortRest(
            self.wounds.damage - (self.member.hp - hp) if hp > self.hp else None,
            self.regained,
            {pool: count for pool, count in used.items() if count},
            sum(one.exhaustion for one in self.resting.recoveries.values()),
        )

    def _dice_spent(self, pool: str, text: str) -> int:
        count = self._number(pool, text)
        if count > self.left[pool]:
            raise self._refusal(pool, f"it has {self.left[pool]} left")
        return count

    def _healing(self, used: Uses, rolled: str, songs: list[Dice]) -> int:
        count = sum(used.values())
        if not count:
            if rolled:
                raise self._refusal(_ROLLED, "say how many Hit Dice were rolled")
            return 0
        dice = [*[Dice(used[pool], sides) for pool, sides in self.resting.hit_dice.items()], *songs]
        least, most = sum(one.count for one in dice), sum(one.count * one.sides for one in dice)
        total = self._number(_ROLLED, rolled) if rolled else (least + most) // 2
        if not least <= total <= most:
            cause = f"those dice show {least} to {most}. Leave out Constitution, which is added"
            raise self._refusal(_ROLLED, cause)
        lowest = count if spec_of(self.resting.stats).edition == 2024 else 0
        return max(lowest, total + count * self.resting.stats.modifier(CON))

    def _recover(self, name: str, recovery: RecoverySpec, text: str) -> None:
        gains = self._slots(name, recovery, text) if recovery.slot_levels else recovery.regain
        for pool, count in gains.items():
            self.regained[pool] = self.regained.get(pool, 0) + count

    def _slots(self, name: str, recovery: RecoverySpec, text: str) -> Uses:
        levels = [self._number(name, one) for one in re.findall(r"[^\s,;+]+", text)]
        if not levels or not all(1 <= level <= HIGHEST_SLOT_RECOVERED for level in levels):
            raise self._refusal(name, f"give each slot's level, from 1 to {HIGHEST_SLOT_RECOVERED}")
        if sum(levels) > recovery.slot_levels:
            cause = f"those add up to {sum(levels)} levels, and the most is {recovery.slot_levels}"
            raise self._refusal(name, cause)
        slots = Counter(map(slot_pool, levels))
        for pool, count in slots.items():
            if count > (missing := self.missing(pool)):
                has_spent = f"it has spent only {missing}" if missing else "it has spent no"
                raise self._refusal(name, f"{has_spent} {pool}{'s' * (missing > 1)}")
        return slots

    def _number(self, name: str, text: str) -> int:
        if not re.fullmatch("[0-9]{1,4}", text):
            raise self._refusal(name, f'"{text}" is not a whole number')
        return int(text)

    def _refusal(self, name: str, cause: str) -> InputError:
        label = "dice total" if name == _ROLLED else name
        return InputError(f"{label}: {cause}", field=f"{self.member.id}.{name}")


def _field(name: str, label: str, hint: str, tick: bool = False) -> RestField:
    return {"name": name, "label": label, "hint": hint, "tick": tick}


def _resters(party: Party) -> list[_Rester]:
    return [_Rester(member) for member in party.members.values() if not member.is_dead]


def _songs(resters: list[_Rester]) -> list[Dice]:
    """The best of the extra healing that anyone who is awake gives to all."""
    dice = [
        parse_dice(recovery.healing)
        for one in resters
        for recovery in one.resting.recoveries.values()
        if recovery.healing and one.hp
    ]
    return sorted(dice, key=lambda one: one.twice_mean)[-1:]


def short_rest_view(party: Party) -> ShortRestView:
    resters = _resters(party)
    pcs = [one.view(_songs(resters)) for one in resters]
    return {"party_revision": party.revision, "pcs": pcs}


class TakeShortRest(PlanEdit):
    merges = True
    type: Literal["short rest"]
    party_revision: int | None = None  # so that a repeat spends no more dice
    members: Annotated[dict[Label, TypedForm], Field(max_length=200)] = {}

    def apply(self, draft: Draft) -> None:
        party = draft.party
        refuse_if_stale("The party", party.revision, self.party_revision)
        for member_id in self.members:
            party.member(member_id)
        resters = _resters(party)
        songs = _songs(resters)
        for one in resters:
            with at_place(one.member.name):
                one.member.record.add(one.rest(self.members.get(one.member.id, {}), songs))
            party.save(one.member)
