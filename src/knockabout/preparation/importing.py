"""Takes imported PCs into the party. One that is there already keeps all that play has given it."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypedDict

from knockabout.engine.model.names import capitalised, folded
from knockabout.errors import InputError, at_place
from knockabout.formats.base import FileModel, Label, validated
from knockabout.formats.creature import CreatureSpec
from knockabout.formats.values import Count, Points
from knockabout.importers.characters.character import Character
from knockabout.importers.preview import Preview
from knockabout.preparation.drafting import Draft, PlanEdit
from knockabout.preparation.imported_again import changes_between, merged_sheet
from knockabout.preparation.imported_sheets import ID_MARK, ImportedSheet, imported_sheet
from knockabout.preparation.own_content import Undefined, repertoire_in, undefined_in
from knockabout.preparation.party import Member, Party
from knockabout.preparation.roster import ids_in, join
from knockabout.preparation.wounds import ByHand, Wounds
from knockabout.store.documents import refuse_if_stale
from knockabout.table.records import Data

_MOST_PCS = 50


class Arrival(TypedDict):
    """What importing a PC would do."""

    name: str
    about: str
    member: str | None  # the id of the one that it would update
    member_name: str
    changes: list[str]
    to_define: list[Undefined]
    warnings: list[str]
    sheet: Data  # as the file gives it
    wounds: Data


class Arrivals(TypedDict):
    pcs: list[Arrival]
    skipped: list[str]
    party_revision: int


@dataclass(frozen=True)
class ReadPcs:
    sheets: list[ImportedSheet]
    skipped: list[str]


def sheets_in(found: Preview) -> ReadPcs:
    """Raises `InputError` if there is none."""
    skipped = list(found.skipped)
    sheets = those_that_fit(found.characters, skipped)
    if not sheets:
        kinds = {"a monster": found.creatures, "a map": found.maps, "your own content": found.own}
        other = next(
            (
                f"holds {kind}, and no PC. Import it on the library's page"
                for kind, some in kinds.items()
                if some
            ),
            "",
        )
        raise InputError("\n".join(skipped[:5]) or other)
    return ReadPcs(sheets, skipped)


def those_that_fit(characters: list[Character], faults: list[str]) -> list[ImportedSheet]:
    """What is wrong with each of the others is added to `faults`."""
    sheets = []
    for character in characters[:_MOST_PCS]:
        try:
            sheets.append(imported_sheet(character))
        except InputError as error:
            faults.append(f"{character.name}: {error}")
    if len(characters) > _MOST_PCS:
        faults.append(f"Each PC after the first {_MOST_PCS}: is over the limit")
    return sheets


def arrival(party: Party, imported: ImportedSheet) -> Arrival:
    member, sheet = same_pc(party, imported.sheet), imported.sheet
    merged = merged_sheet(member, sheet) if member else sheet
    edition, figures = sheet["edition"], f"AC {sheet['ac']}, HP {sheet['hp']}"
    has = repertoire_in(merged, edition)
    classes = " / ".join(f"{name} {level}" for name, level in has.spec.class_levels.items())
    who = " ".join(filter(None, [has.spec.species, classes]))
    return {
        "name": sheet["name"],
        "about": f"{capitalised(who)}, {figures}. From {imported.tool}, by the rules of {edition}",
        "member": member.id if member else None,
        "member_name": member.name if member else "",
        "changes": changes_between(member.sheet, merged) if member else _in_words(imported.wounds),
        "to_define": undefined_in(has),
        "warnings": imported.warnings,
        "sheet": sheet,
        "wounds": {key: getattr(imported.wounds, key) for key in _Wounds.model_fields},
    }


def same_pc(party: Party, sheet: Data) -> Member | None:
    """By the other tool's id, unless that is a different name and class too. Or else by name."""
    members = list(party.members.values())
    name = folded(sheet["name"])
    named = [
        one
        for one in members
        if name in (folded(one.name), folded(one.as_imported.get("name", "")))
    ]
    has_id = ID_MARK in sheet["imported"]
    alike = [one for one in members if has_id and one.sheet.get("imported") == sheet["imported"]]
    alike = [one for one in alike if one in named or _classes(one.sheet) & _classes(sheet)]
    return next(iter(alike or named), None)


def take_in(
    party: Party, sheet: Data, wounds: Wounds, member: Member | None, taken: set[str]
) -> Member:
    """The file's wounds count only for a newcomer, since the party's record is the later."""
    edition = sheet.get("edition", 2014)
    with at_place(sheet["name"]):
        if member:
            enrolled = party.enrol(
                member.id, merged_sheet(member, sheet), member.edition or edition, recounts=True
            )
        else:
            enrolled = party.enrol(party.new_id(sheet["name"], taken), sheet, edition)
    if not member and wounds != Wounds():
        enrolled.record.add(ByHand(wounds))
    enrolled.as_imported = sheet
    party.save(enrolled)
    return enrolled


class _Wounds(FileModel):
    damage: Points = 0
    temp_hp: Points = 0
    exhaustion: Annotated[Count, Field(le=5)] = 0
    spent: dict[Label, Count] = {}
    down: bool = False


class _Incoming(FileModel):
    sheet: Data
    wounds: _Wounds = _Wounds()
    member: Label | None = None


class ImportPcs(PlanEdit):
    """Those of an `Arrival` that the GM has seen. They join this encounter too."""

    merges = True
    type: Literal["import"]
    pcs: Annotated[list[_Incoming], Field(max_length=_MOST_PCS)]
    party_revision: int | None = None  # so that what is done is what was shown

    def apply(self, draft: Draft) -> None:
        party = draft.party
        refuse_if_stale("The party", party.revision, self.party_revision)
        for pc in self.pcs:
            sheet = validated(CreatureSpec, pc.sheet).to_data()
            if "name" not in sheet:
                raise InputError("name: is missing")
            member = party.member(pc.member) if pc.member else None
            enrolled = take_in(party, sheet, Wounds(**dict(pc.wounds)), member, ids_in(draft.plan))
            if not member:
                join(draft.plan, enrolled)


def _classes(sheet: Data) -> set[str]:
    return {*sheet.get("classes", {}), sheet.get("class", "")} - {""}


def _in_words(wounds: Wounds) -> list[str]:
    parts = [
        f"{wounds.damage} damage" if wounds.damage else "",
        f"{wounds.temp_hp} temporary HP" if wounds.temp_hp else "",
        f"exhaustion {wounds.exhaustion}" if wounds.exhaustion else "",
        *(f"{count} \u00d7 {pool} spent" for pool, count in wounds.spent.items()),
    ]
    return [f"Starts with {', '.join(filter(None, parts))}"] if any(parts) else []
