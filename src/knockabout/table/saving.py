"""A board as JSON, and back. This is a stored format: `docs/campaigns.md` describes it."""

import json
from dataclasses import asdict, replace
from functools import lru_cache

from knockabout.encounters.loading import Encounter, build_rulebook
from knockabout.encounters.stat_blocks import stat_block
from knockabout.engine.model.battlemap import NORTH, WEST, Battlemap
from knockabout.engine.model.conditions import conditions_named, names_of
from knockabout.engine.model.creature import ActiveStatus, Creature, KillingBlow, RunUp
from knockabout.engine.model.fight import ActiveZone, Fight
from knockabout.formats.base import validated
from knockabout.formats.battlemap import SquareSpec, square_data
from knockabout.formats.creature import CreatureSpec
from knockabout.formats.encounter import EncounterSpec
from knockabout.table.audience import Audience
from knockabout.table.records import Data, SavedState
from knockabout.table.state import TableState

SIDES = {"north": NORTH, "west": WEST}
_PLAIN_CREATURE_FIELDS = (
    *("x", "y", "z_ft", "hp", "temp_hp", "life", "hidden", "initiative", "exhaustion"),
    *("concentrating", "actions_left", "has_bonus_action", "has_reaction", "moved_ft", "dashes"),
)
_PLAIN_FIGHT_FIELDS = ("round", "hours")


def save_moment(board: TableState, loaded_from: str | None = None) -> SavedState:
    """Given the setup that the board was loaded from, reuses it unless the board has changed it."""
    fight = board.fight
    if loaded_from is not None:
        original = _load_setup(loaded_from).fight
        if original.map is fight.map and len(original.creatures) == len(fight.creatures):
            return SavedState(setup=loaded_from, state=_state(board))
    return SavedState(setup=json.dumps(_setup(board)), state=_state(board))


def load_board(moment: SavedState) -> TableState:
    """A fresh board, which the caller may change."""
    shared = _load_setup(moment.setup)
    original, state = shared.encounter, moment.state
    fight = original.fight.clone()
    for name in _PLAIN_FIGHT_FIELDS:
        setattr(fight, name, state[name])
    fight.set_order(tuple(state["order"]), state["turn"])
    if state["over"]:
        fight.end()
    fight.object_damage = tuple(map(tuple, state["object_damage"]))
    fight.this_turn = tuple(map(tuple, state["this_turn"]))
    fight.zones = tuple(_load_zone(zone) for zone in state["zones"])
    for creature, data in zip(fight.creatures, state["creatures"], strict=True):
        _load_creature(creature, data)
    encounter = Encounter(original.spec, fight, original.rules, original.stat_specs.copy())
    return replace(
        shared,
        encounter=encounter,
        last_actions=dict(state["last_actions"]),
        had_a_turn=set(state["had_a_turn"]),
        audience=Audience.model_validate(state.get("audience", {})),
    )


def map_layout(battlemap: Battlemap) -> Data:
    """Each kind of square once, and the map as indexes into those. The page draws from it too."""
    kinds = {square: index for index, square in enumerate(dict.fromkeys(battlemap.squares))}
    sides = {side: name for name, side in SIDES.items()}
    return {
        "columns": battlemap.columns,
        "rows": battlemap.rows,
        "kinds": [square_data(square) for square in kinds],
        "cells": [kinds[square] for square in battlemap.squares],
        "barriers": [
            {"x": x, "y": y, "side": sides[side], "kind": kind}
            for (x, y, side), kind in battlemap.barriers.items()
        ],
    }


def load_layout(layout: Data) -> Battlemap:
    kinds = [validated(SquareSpec, kind).to_square() for kind in layout["kinds"]]
    barriers = {(one["x"], one["y"], SIDES[one["side"]]): one["kind"] for one in layout["barriers"]}
    return Battlemap(layout["columns"], [kinds[cell] for cell in layout["cells"]], barriers)


def _setup(board: TableState) -> Data:
    encounter = board.encounter
    distinct = {id(spec): spec for spec in encounter.stat_specs}
    positions = {key: position for position, key in enumerate(distinct)}
    return {
        "source": encounter.spec.to_data(),
        "edition": board.fight.edition,
        "mapless": board.mapless,
        "simulated": board.simulated,
        "rules": encounter.rules.settings(),
        "map": map_layout(board.fight.map),
        "stat_blocks": [spec.to_data() for spec in distinct.values()],
        "cast": [
            {
                "id": one.id,
                "name": one.name,
                "side": one.side,
                "pc": one.pc,
                "stats": positions[id(spec)],
            }
            for one, spec in zip(board.fight.creatures, encounter.stat_specs, strict=True)
        ],
    }


@lru_cache(maxsize=8)
def _load_setup(text: str) -> TableState:
    """Shared, so that the map keeps its caches from step to step. Never change the result."""
    setup = json.loads(text)
    specs = [validated(CreatureSpec, data) for data in setup["stat_blocks"]]
    blocks = [stat_block(spec, setup["edition"]) for spec in specs]
    creatures = [
        Creature(index, one["id"], one["name"], one["side"], one["pc"], blocks[one["stats"]])
        for index, one in enumerate(setup["cast"])
    ]
    encounter = Encounter(
        validated(EncounterSpec, setup["source"]),
        Fight(setup["edition"], load_layout(setup["map"]), creatures),
        build_rulebook(list(setup["rules"]), setup["rules"]),
        [specs[one["stats"]] for one in setup["cast"]],
    )
    return TableState(encounter, setup["mapless"], setup.get("simulated", False))


def _state(board: TableState) -> Data:
    fight = board.fight
    return {
        **{name: getattr(fight, name) for name in _PLAIN_FIGHT_FIELDS},
        "turn": fight.turn,
        "over": fight.over,
        "order": fight.order,
        "object_damage": fight.object_damage,
        "this_turn": fight.this_turn,
        "zones": [zone._asdict() | {"squares": sorted(zone.squares)} for zone in fight.zones],
        "creatures": [_creature(creature) for creature in fight.creatures],
        "last_actions": dict(board.last_actions),
        "had_a_turn": sorted(board.had_a_turn),
        "audience": board.audience.model_dump(exclude_defaults=True),
    }


def _load_zone(data: Data) -> ActiveZone:
    origin = tuple(data["origin"]) if data["origin"] else None
    return ActiveZone(**data)._replace(
        squares=frozenset(map(tuple, data["squares"])), origin=origin
    )


def _creature(creature: Creature) -> Data:
    blow, run = creature.killing_blow, creature.run
    return {
        **{name: getattr(creature, name) for name in _PLAIN_CREATURE_FIELDS},
        "flags": names_of(creature.flags),
        "effects": [
            effect._asdict() | {"conditions": names_of(effect.conditions)}
            for effect in creature.effects
        ],
        "counters": dict(creature.counters),
        "attacks_made": creature.attacks_made,
        "killing_blow": asdict(blow) if blow else None,
        "run": run._asdict() if run else None,
    }


def _load_creature(creature: Creature, data: Data) -> None:
    for name in _PLAIN_CREATURE_FIELDS:
        setattr(creature, name, data[name])
    creature.hp = min(creature.hp, creature.max_hp)  # format 1 let exhaustion leave it higher
    creature.flags = conditions_named(data["flags"])
    creature.set_effects(tuple(_load_effect(effect) for effect in data["effects"]))
    creature.counters = tuple(sorted(data["counters"].items()))
    creature.attacks_made = tuple(data["attacks_made"])
    blow, run = data["killing_blow"], data["run"]
    if blow:
        creature.killing_blow = KillingBlow(**blow | {"damage": tuple(map(tuple, blow["damage"]))})
    creature.run = RunUp(**run) if run else None


def _load_effect(data: Data) -> ActiveStatus:
    conditions = conditions_named(data["conditions"])
    return ActiveStatus(**data)._replace(conditions=conditions, data=tuple(data["data"]))
