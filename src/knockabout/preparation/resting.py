"""Edits to the party's record, between fights."""

from typing import Annotated, Literal

from pydantic import Field

from knockabout.encounters.rests import Resting
from knockabout.errors import InputError, unknown
from knockabout.formats.base import FileModel, Label, Whole, validated
from knockabout.formats.values import Points
from knockabout.preparation.drafting import Draft, PlanEdit, TypedForm, merged
from knockabout.preparation.party import Member
from knockabout.preparation.party_view import wounds_form
from knockabout.preparation.wounds import ByHand, Rest, Wounds
from knockabout.store.documents import refuse_if_stale


class _Figures(FileModel):
    hp: Points
    temp_hp: Points
    exhaustion: Annotated[Whole, Field(ge=0, le=5)]
    left: dict[Label, Points] = {}


class SetWounds(PlanEdit):
    """What is left out, or is as it was shown, stays as it now is."""

    merges = True
    type: Literal["wounds"]
    member: Label
    hp: int | str | None = None
    temp_hp: int | str | None = None
    exhaustion: int | str | None = None
    left: dict[Label, int | str] = {}
    shown: TypedForm = {}

    def apply(self, draft: Draft) -> None:
        member = draft.party.member(self.member)
        wounds, before = _wounds(member, self._figures(member)), member.record.carried
        if wounds != member.fitted(before):
            member.record.add(ByHand(wounds, before))
            draft.party.save(member)

    def _figures(self, member: Member) -> _Figures:
        for pool in self.left.keys() - member.pools.keys():
            raise unknown("resource", pool, member.pools)
        typed = self.model_dump(include={"hp", "temp_hp", "exhaustion"}, exclude_none=True)
        typed |= {f"left.{pool}": left for pool, left in self.left.items()}
        texts = {key: str(value) for key, value in typed.items()}
        form = merged(wounds_form(member), self.shown, texts)
        left = {pool: form.pop(f"left.{pool}") for pool in member.pools}
        return validated(_Figures, {**form, "left": left})


def _wounds(member: Member, figures: _Figures) -> Wounds:
    most_hp = member.max_hp_with(Wounds(exhaustion=figures.exhaustion))
    if figures.hp > most_hp:
        raise InputError(f"HP: the most is {most_hp}", field="hp")
    spent = {}
    for pool, most in member.pools.items():
        if figures.left[pool] > most:
            raise InputError(f"{pool}: the most is {most}", field=f"left.{pool}")
        if figures.left[pool] < most:
            spent[pool] = most - figures.left[pool]
    damage, down = member.hp - figures.hp, figures.hp == 0
    return Wounds(damage, figures.temp_hp, figures.exhaustion, spent, member.is_dead and down, down)


class LongRest(PlanEdit):
    merges = True
    type: Literal["long rest"]
    party_revision: int | None = None  # so that a repeat takes off no second level of exhaustion

    def apply(self, draft: Draft) -> None:
        party = draft.party
        refuse_if_stale("The party", party.revision, self.party_revision)
        for member in party.members.values():
            resting = Resting.of(member.stats())
            member.record.add(Rest(resting.limits_of_long_rest(member.record.carried.spent)))
            party.save(member)


class Dismiss(PlanEdit):
    merges = True
    type: Literal["dismiss"]
    member: Label

    def apply(self, draft: Draft) -> None:
        draft.party.dismiss(self.member)
