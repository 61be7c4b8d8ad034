"""`knockabout content`."""

import json
from enum import StrEnum
from typing import Annotated

import typer

from knockabout.cli.bestiary import Edition
from knockabout.cli.options import JsonOption


class Kind(StrEnum):
    SPELL = "spell"
    FEATURE = "feature"
    FEAT = "feat"
    SPECIES = "species"
    ITEM = "item"


def content(
    words: Annotated[
        list[str] | None, typer.Argument(metavar="[QUERY]", help="Words of a name, or a class.")
    ] = None,
    kind: Annotated[Kind | None, typer.Option(case_sensitive=False, help="Only these.")] = None,
    edition: Annotated[Edition | None, typer.Option(help="Only this edition's SRD.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Lists or shows spells, features and items, with how much of each runs."""
    from knockabout.encounters.catalogue import search

    query = " ".join(words or [])
    found = search(query, kind and kind.value, int(edition) if edition else None)
    if as_json:
        print(json.dumps({"content": [one.to_data() for one in found]}))
        return

    from knockabout.cli.content_report import print_content

    print_content(query, found)
