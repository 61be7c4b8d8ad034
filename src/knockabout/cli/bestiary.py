"""`knockabout bestiary`."""

import json
from enum import StrEnum
from typing import Annotated

import typer

from knockabout.cli.options import JsonOption
from knockabout.engine.model.names import folded


class Edition(StrEnum):
    SRD_5_1 = "2014"
    SRD_5_2 = "2024"


def bestiary(
    words: Annotated[
        list[str] | None, typer.Argument(metavar="[QUERY]", help="Words of a monster's name.")
    ] = None,
    edition: Annotated[Edition | None, typer.Option(help="Only this edition's SRD.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Lists or shows monsters, with their house-rule numbers."""
    from knockabout.bestiary import find_monster, search
    from knockabout.encounters.sheet import creature_sheet

    query, year = " ".join(words or []), int(edition) if edition else None
    # With no match, this finds the other edition's monster, or fails with the nearest name.
    specs = search(query, year) or [find_monster(query, year or 2014)]
    sheets = [creature_sheet(spec, spec.edition or year or 2014) for spec in specs]
    warnings = []
    if year and sheets[0]["edition"] != year and not search(query, year):
        warnings.append(
            f"{specs[0].name} is not in the {year} SRD, so the other edition's is shown"
        )
    for warning in warnings:
        typer.echo(f"warning: {warning}", err=True)
    if as_json:
        print(json.dumps({"creatures": sheets, "maps": [], "warnings": warnings}))
        return

    from knockabout.cli.creature_report import print_creature, print_creature_list

    named = sum(folded(sheet["name"]) == folded(query) for sheet in sheets)
    shown = 1 if len(sheets) == 1 else named
    for spec, sheet in zip(specs[:shown], sheets, strict=False):
        print_creature(spec, sheet)
    if sheets[shown:]:
        print_creature_list(sheets[shown:])
