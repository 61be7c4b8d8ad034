"""`knockabout odds`."""

import json
import sys
from enum import StrEnum
from typing import Annotated

import typer

from knockabout.cli.options import EncounterArgument, JsonOption, RulesOption, SetOption
from knockabout.engine.model.names import folded
from knockabout.errors import InputError, at_place


class Given(StrEnum):
    HIT = "hit"
    CRIT = "crit"


def odds(
    source: EncounterArgument,
    attacker_id: Annotated[str, typer.Option("--attacker", metavar="ID")],
    attack: Annotated[str, typer.Option(metavar="NAME", help="An attack, a spell or `shove`.")],
    target_id: Annotated[str, typer.Option("--target", metavar="ID")],
    given: Annotated[
        Given | None, typer.Option(case_sensitive=False, help="Assumes a plain or critical hit.")
    ] = None,
    at: Annotated[
        list[str] | None, typer.Option(metavar="ID=SQUARE", help="Moves a creature first.")
    ] = None,
    manner: Annotated[str, typer.Option(help="Such as non-lethal.")] = "",
    slot: Annotated[int, typer.Option(min=0, max=9, help="The level of a spell's slot.")] = 0,
    run_up: Annotated[int, typer.Option(min=0, max=1000, help="Feet run first, for a charge.")] = 0,
    option: Annotated[str, typer.Option(help="A spell's choice, such as reduce.")] = "",
    form: Annotated[
        str, typer.Option(metavar="MONSTER", help="The shape that a spell gives.")
    ] = "",
    rules: RulesOption = None,
    settings: SetOption = None,
    as_json: JsonOption = False,
) -> None:
    """Exact odds of one attack and all that follows from it."""
    from knockabout.encounters.loading import load_encounter
    from knockabout.encounters.odds_query import Blow, reckon

    encounter = load_encounter(source, rules, settings or [])
    places = _placements(at or [])
    blow = Blow(
        attacker_id,
        attack,
        target_id,
        given.value if given else "",
        places,
        manner,
        slot,
        run_up,
        option,
        form,
    )
    with at_place(source):
        title, result, warnings = reckon(encounter, blow)
    for warning in warnings:
        print(f"warning: {warning}", file=sys.stderr)
    if as_json:
        print(json.dumps(result.to_data() | {"ignored": encounter.ignored, "warnings": warnings}))
    else:
        from knockabout.cli.odds_report import print_odds

        print_odds(title, result, encounter.ignored)


def _placements(texts: list[str]) -> dict[str, str]:
    places = {}
    for text in texts:
        creature_id, equals, square = text.partition("=")
        if not equals:
            raise InputError(f"--at {text}: write it as ID=SQUARE, such as mira=J5")
        if (key := folded(creature_id)) in places:
            raise InputError(f"--at {text}: {key} is placed more than once")
        places[key] = square
    return places
