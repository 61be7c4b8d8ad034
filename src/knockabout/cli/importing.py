"""`knockabout import`."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from knockabout.cli.options import JsonOption
from knockabout.errors import InputError

if TYPE_CHECKING:
    from knockabout.bestiary.item_store import Saved
    from knockabout.importers.preview import ImportedCreature, Preview
    from knockabout.importers.sources.universal_vtt import ImportedMap

_MOST_SHOWN_IN_FULL = 3


@dataclass
class _Haul:
    """All that the files gave. Each creature and map stands beside its JSON."""

    creatures: list[tuple["ImportedCreature", dict[str, Any]]] = field(default_factory=list)
    maps: list[tuple["ImportedMap", dict[str, Any]]] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def import_files(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Stat blocks or maps.")],
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Shows it, and saves nothing.")
    ] = False,
    replace: Annotated[
        bool, typer.Option("--replace", help="Overwrites what has the same name in your library.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Reads stat blocks or maps into your library."""
    from knockabout.importers.preview import preview_file

    haul, faults = _Haul(), []
    for path in files:
        try:
            _gather(haul, preview_file(path), path)
        except InputError as error:
            faults.append(str(error))
    if haul.creatures or haul.maps:
        if not dry_run:
            _save(haul, replace)
        _report(haul, dry_run, as_json)
    if faults:
        raise InputError("\n".join(faults))


def _gather(haul: _Haul, preview: "Preview", path: Path) -> None:
    from knockabout.encounters.sheet import creature_sheet

    creatures, unfit = [], []
    for creature in preview.creatures:
        try:
            sheet = creature_sheet(creature.spec, creature.spec.edition or 2014)
            creatures.append((creature, sheet | {"format": creature.format}))
        except InputError as error:
            unfit.append(f"{creature.spec.name}: {error}")
    if not (creatures or preview.maps):
        raise InputError(f"{path}: " + "\n".join(unfit))
    haul.creatures += creatures
    haul.warnings += preview.warnings + [f"{fault}. It is left out" for fault in unfit]
    for plan in preview.maps:
        data = {
            "name": plan.name,
            "columns": plan.columns,
            "rows": plan.rows,
            "walls": sum(barrier.kind == "wall" for barrier in plan.spec.barriers),
            "doors": plan.doors_in_file,
            "picture": bool(plan.picture),
        }
        haul.maps.append((plan, data))


def _save(haul: _Haul, replace: bool) -> None:
    from knockabout.bestiary import srd
    from knockabout.bestiary.library import Library

    library = Library()
    saved = library.save_creatures(
        ((creature.spec, creature.original) for creature, _ in haul.creatures), replace=replace
    )
    for (_, data), result in zip(haul.creatures, saved, strict=True):
        _record(haul, data, result)
        if result.outcome == "added" and srd.has(result.name):
            haul.warnings.append(
                f"{result.name}: name: is also an SRD monster's. Encounters now use yours, until "
                f'you run: knockabout library remove "{result.name}"'
            )
    for plan, data in haul.maps:
        _record(haul, data, library.save_map(plan.name, plan.spec, plan.picture, replace=replace))


def _record(haul: _Haul, data: dict[str, Any], result: "Saved") -> None:
    remarks = {
        "renamed": f'is taken, so this one is saved as "{result.name}". --replace overwrites',
        "replaced": "was taken, and the old one is overwritten",
        "unchanged": f'is already in your library as "{result.name}", just the same',
    }
    if result.outcome in remarks:
        haul.warnings.append(f"{data['name']}: name: {remarks[result.outcome]}")
    data |= {"name": result.name, "saved": result.outcome}


def _report(haul: _Haul, dry_run: bool, as_json: bool) -> None:
    sheets, maps = [data for _, data in haul.creatures], [data for _, data in haul.maps]
    if as_json:
        print(json.dumps({"creatures": sheets, "maps": maps, "warnings": haul.warnings}))
    else:
        from knockabout.cli.creature_report import print_creature, print_creature_list

        if len(sheets) > _MOST_SHOWN_IN_FULL:
            print_creature_list(sheets)
        else:
            for creature, sheet in haul.creatures:
                print_creature(creature.spec, sheet)
        for plan in maps:
            print("{name}: {columns} x {rows} squares, {walls} lengths of wall".format(**plan))
        counts = {"creature": len(sheets), "map": len(maps)}
        what = " and ".join(f"{n:,} {kind}{'s' * (n > 1)}" for kind, n in counts.items() if n)
        print(f"Read {what}. Nothing was saved." if dry_run else f"Imported {what}.")
    if haul.warnings:
        typer.echo("\n".join(f"warning: {warning}" for warning in haul.warnings), err=True)
