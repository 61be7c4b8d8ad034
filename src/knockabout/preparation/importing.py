"""Takes imported PCs into the party. One that is there already keeps all that play has given it."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import Field
from typing_extensions import TypedDict

from knockabout.engine.model.names import capitalised, folded
from knockabout.errors import InputError, at_place
from knockabout.formats.base import FileModel, Label, validated
from knockabout.formats.creature import CreatureSpec
from knockabout.formats.faults import key_in_words
from knockabout.formats.values import Count, Points
from knockabout.importers.characters.character import Character
from knockabout.importers.preview import Preview
from knockabout.preparation.drafting import Draft, PlanEdit
from knockabout.preparation.imported_sheets import ID_MARK, ImportedSheet, imported_sheet
from knockabout.preparation.own_content import Undefined, repertoire_in, undefined_in
from knockabout.preparation.party import Member, Party
from knockabout.preparation.roster import ids_in, join
from knockabout.preparation.wounds import ByHand, Wounds
from knockabout.store.documents import refuse_if_stale
from knockabout.table.records import Data

_MOST_PCS = 50
_CLASS_KEYS = ("class", "classes", "subclass", "level")
# A typed sheet's values of these would hide what follows from an imported one's class.
_FOLLOW_FROM_CLASS = (
    *("proficiency", "attacks_per_action", "sneak_attack", "saves", "skills"),
    *("initiative", "speed_ft", "monster", "srd"),
)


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
    merged = _merged_sheet(member, sheet) if member else sheet
    edition, figures = sheet["edition"], f"AC {sheet['ac']}, HP {sheet['hp']}"
    has = repertoire_in(merged, edition)
    classes = " / ".join(f"{name} {level}" for name, level in has.spec.class_levels.items())
    who = " ".join(filter(None, [has.spec.species, classes]))
    return {
        "name": sheet["name"],
        "about": f"{capitalised(who)}, {figures}. From {imported.tool}, by the rules of {edition}",
        "member": member.id if member else None,
        "member_name": member.name if member else "",
        "changes": _changes(member.sheet, merged) if member else _in_words(imported.wounds),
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
                member.id, _merged_sheet(member, sheet), member.edition or edition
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


def _merged_sheet(member: Member, sheet: Data) -> Data:
    """Its classes are always the file's, since those keys make sense only together."""
    dropped = _CLASS_KEYS if member.as_imported else (*_CLASS_KEYS, *_FOLLOW_FROM_CLASS)
    own = {key: value for key, value in member.sheet.items() if key not in dropped}
    before = {key: value for key, value in member.as_imported.items() if key not in dropped}
    if not member.as_imported and "spellcasting" in own:
        own["spellcasting"] = {
            k: v for k, v in own["spellcasting"].items() if k in ("spells", "innate")
        }
    return validated(CreatureSpec, _merged(before, own, sheet)).to_data()


def _merged(before: Any, own: Any, new: Any) -> Any:
    """What the file has changed since `before`, made in the GM's `own`. None is no value at all."""
    if new == before:
        return own
    if isinstance(own, dict) and isinstance(new or {}, dict):
        before, new = before if isinstance(before, dict) else {}, new or {}
        merged = {key: _merged(before.get(key), own.get(key), new.get(key)) for key in own | new}
        return {key: value for key, value in merged.items() if value is not None} or None
    if (
        isinstance(own, list)
        and isinstance(new or [], list)
        and not any(isinstance(one, int) for one in own)
    ):
        by_name = _merged(
            *({_name_of(one): one for one in some or []} for some in (before, own, new))
        )
        return list((by_name or {}).values()) or None
    return new


def _name_of(entry: Any) -> str:
    if not isinstance(entry, dict):
        return str(entry)
    return folded(entry.get("name") or entry.get("weapon") or entry.get("spell") or "")


def _changes(old: Data, new: Data, place: str = "") -> list[str]:
    changes = []
    for key in old | new:
        before, after = old.get(key), new.get(key)
        label = capitalised(f"{place} {key_in_words(key)}".strip())
        if before == after or key in ("imported", "own"):
            continue
        if isinstance(before or after, dict) and isinstance(after or before, dict):
            changes += _changes(before or {}, after or {}, "" if key == "spellcasting" else label)
        elif isinstance(before or after, list) and key != "slots":
            had, has = ({_name_of(one): one for one in some or []} for some in (before, after))
            for verb, names in (
                ("gains", [name for name in has if name not in had]),
                ("loses", [name for name in had if name not in has]),
                ("changes", [name for name in has if had.get(name, has[name]) != has[name]]),
            ):
                changes += [f"{label}: {verb} {', '.join(names)}"] if names else []
        else:
            changes.append(f"{label}: {_shown(before)} \u2192 {_shown(after)}")
    return changes


def _shown(value: object) -> str:
    if isinstance(value, list):
        return "/".join(map(str, value))
    return (
        "as usual"
        if value is None
        else str(value).lower()
        if isinstance(value, bool)
        else str(value)
    )


def _in_words(wounds: Wounds) -> list[str]:
    parts = [
        f"{wounds.damage} damage" if wounds.damage else "",
        f"{wounds.temp_hp} temporary HP" if wounds.temp_hp else "",
        f"exhaustion {wounds.exhaustion}" if wounds.exhaustion else "",
        *(f"{count} \u00d7 {pool} spent" for pool, count in wounds.spent.items()),
    ]
    return [f"Starts with {', '.join(filter(None, parts))}"] if any(parts) else []
