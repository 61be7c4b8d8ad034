"""Where a pairing is tried: face to face, with a wall at the target's back or open floor."""

import json
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from knockabout.encounters.loading import build_rulebook
from knockabout.encounters.stat_blocks import stat_block
from knockabout.engine.model.battlemap import Battlemap
from knockabout.engine.model.creature import Creature
from knockabout.engine.model.fight import Fight
from knockabout.engine.model.squares import square_name
from knockabout.engine.model.stat_block import StatBlock
from knockabout.engine.model.terms import WIDTHS
from knockabout.formats.base import validated
from knockabout.formats.battlemap import MapSpec
from knockabout.formats.creature import CreatureSpec
from knockabout.lab.hunt.examining import Bench, Facts, facts_of
from knockabout.lab.hunt.pairings import Entrant
from knockabout.lab.naming import rules_label, rules_title

ATTACKER, TARGET = "attacker", "target"
_ROWS = 6
_WALL_COLUMN = 10
_WALLED = ("." * _WALL_COLUMN + "#\n") * _ROWS
_OPEN = ("." * 40 + "\n") * _ROWS


@dataclass(frozen=True)
class RuleSet:
    edition: int
    rules: list[str]
    options: dict[str, dict[str, Any]]

    @property
    def label(self) -> str:
        return rules_label(self.rules)

    @property
    def title(self) -> str:
        return rules_title(self.rules)


def _columns(attacker: StatBlock, target: StatBlock) -> tuple[int, int]:
    target_x = _WALL_COLUMN - WIDTHS[target.size]
    return target_x - WIDTHS[attacker.size], target_x


def encounter_data(
    name: str, rule_set: RuleSet, attacker: Entrant, target: Entrant, walled: bool
) -> dict[str, Any]:
    """For an encounter file."""
    attacker_x, target_x = _columns(attacker.stats, target.stats)
    options = {rule: given for rule, given in rule_set.options.items() if rule in rule_set.rules}
    return {
        "name": name,
        "edition": rule_set.edition,
        "rules": rule_set.rules,
        **({"options": options} if options else {}),
        "map": {"grid": _WALLED if walled else _OPEN},
        "creature": [
            {"id": ATTACKER, "side": "party", "at": square_name(attacker_x, 1), **attacker.entry},
            {"id": TARGET, "side": "foes", "at": square_name(target_x, 1), **target.entry},
        ],
    }


@dataclass(frozen=True)
class Survey:
    """A worker's job: blows, each as the attacker's block, the attack and the target's block."""

    rule_set: RuleSet
    blows: list[tuple[str, str, str]]


def run_survey(job: Survey) -> list[Facts]:
    edition = job.rule_set.edition
    rules = build_rulebook(job.rule_set.rules, job.rule_set.options)
    found = []
    for attacker_block, attack, target_block in job.blows:
        attacker = Creature(0, ATTACKER, ATTACKER, "party", False, _stats(attacker_block, edition))
        target = Creature(1, TARGET, TARGET, "foes", False, _stats(target_block, edition))
        attacker.x, target.x = _columns(attacker.stats, target.stats)
        attacker.y = target.y = 1
        fight = Fight(edition, _walled_map(), [attacker, target])
        found.append(facts_of(Bench(fight, rules, attacker.stats.action(attack)).enumerate()))
    return found


@lru_cache(maxsize=64)
def _stats(block: str, edition: int) -> StatBlock:
    return stat_block(validated(CreatureSpec, json.loads(block)), edition)


@lru_cache(maxsize=1)
def _walled_map() -> Battlemap:
    return validated(MapSpec, {"grid": _WALLED}).to_battlemap()
