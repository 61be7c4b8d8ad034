"""Knockabout for scripts and notebooks. See `docs/api.md`. Bad input raises `InputError`."""

import warnings
from collections.abc import Mapping, Sequence
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from knockabout.app.scripted_table import ScriptedTable
from knockabout.encounters.loading import Encounter, load_encounter
from knockabout.encounters.odds_query import Blow, reckon
from knockabout.errors import InputError
from knockabout.lab import studies
from knockabout.lab.workers import Workers
from knockabout.odds.tally import Odds
from knockabout.store.campaign import Campaign
from knockabout.table.questions import IllegalError
from knockabout.tactics.lineup import DEFAULT

__all__ = [
    "Encounter",
    "IllegalError",
    "InputError",
    "Odds",
    "compare",
    "load",
    "odds",
    "simulate",
    "table",
]

Rules = str | Sequence[str]  # ids joined by commas, or a list of them


def load(
    source: str | PathLike[str], rules: Rules | None = None, settings: Sequence[str] = ()
) -> Encounter:
    """A file or a bundled example. `rules` and `settings` override it, as `--rules` and `--set`."""
    return load_encounter(fspath(source), None if rules is None else _joined(rules), settings)


def odds(
    encounter: Encounter,
    attacker: str,
    attack: str,
    target: str,
    *,
    given: str = "",
    at: Mapping[str, str] | None = None,
    manner: str = "",
    slot: int = 0,
    run_up_ft: int = 0,
) -> Odds:
    """The chances of one attack and all that follows from it, as fractions."""
    blow = Blow(attacker, attack, target, given, at or {}, manner, slot, run_up_ft)
    reckoning = reckon(encounter, blow)
    for warning in reckoning.warnings:
        warnings.warn(warning, stacklevel=2)
    return reckoning.odds


def simulate(
    encounter: Encounter,
    *,
    fights: int = 1000,
    seed: int = 1,
    tactics: str = DEFAULT,
    workers: int | None = None,
) -> dict[str, Any]:
    """What `knockabout sim --json` prints."""
    run = studies.Run(fights, seed, tactics, Workers(workers))
    return studies.simulate(encounter.spec, run).to_data()


def compare(
    encounter: Encounter,
    *rule_sets: Rules,
    fights: int = 1000,
    seed: int = 1,
    tactics: str = DEFAULT,
    workers: int | None = None,
) -> dict[str, Any]:
    """What `knockabout compare --json` prints. The first rule set is the baseline."""
    run = studies.Run(fights, seed, tactics, Workers(workers))
    return studies.compare(encounter.spec, run, [_joined(one) for one in rule_sets]).to_data()


def table(
    encounter: Encounter | None = None,
    *,
    campaign: str | PathLike[str] | None = None,
    mapless: bool = False,
) -> ScriptedTable:
    """A new fight that is saved nowhere, or the fight that is on a campaign file's table."""
    if encounter is not None and campaign is None:
        unsaved = Campaign()
        with unsaved.transaction():
            unsaved.start_fight(encounter, mapless)
        return ScriptedTable(unsaved)
    if campaign is None or encounter is not None or mapless:
        raise InputError("give either an encounter, or a campaign alone")
    if not Path(campaign).is_file():
        raise InputError(f"{fspath(campaign)}: there is no such file")
    return ScriptedTable(Campaign(Path(campaign)))


def _joined(rules: Rules) -> str:
    return rules if isinstance(rules, str) else ",".join(rules) or "none"
