"""The table's state as JSON, and back: the fight's own, with what only a table remembers."""

import json
from dataclasses import replace
from functools import lru_cache

from knockabout.encounters.codec import load_setup, load_state, setup_of, state_of
from knockabout.table.audience import Audience
from knockabout.table.records import Data, SavedState
from knockabout.table.state import TableState


def save_moment(board: TableState, loaded_from: str | None = None) -> SavedState:
    """Given the setup that the board was loaded from, reuses it unless the board has changed it."""
    fight = board.fight
    if loaded_from is not None:
        original = _load_setup(loaded_from).fight
        if original.map is fight.map and len(original.creatures) == len(fight.creatures):
            return SavedState(setup=loaded_from, state=_state(board))
    setup = setup_of(board.encounter) | {"mapless": board.mapless, "simulated": board.simulated}
    return SavedState(setup=json.dumps(setup), state=_state(board))


def load_board(moment: SavedState) -> TableState:
    """A fresh board, which the caller may change."""
    shared, state = _load_setup(moment.setup), moment.state
    encounter = replace(shared.encounter, fight=shared.fight.clone())
    load_state(encounter.fight, encounter.rules, state)
    return replace(
        shared,
        encounter=encounter,
        last_actions=dict(state["last_actions"]),
        had_a_turn=set(state["had_a_turn"]),
        audience=Audience.model_validate(state.get("audience", {})),
    )


@lru_cache(maxsize=8)
def _load_setup(text: str) -> TableState:
    """Shared, so that the map keeps its caches from step to step. Never change the result."""
    setup = json.loads(text)
    return TableState(load_setup(setup), setup["mapless"], setup.get("simulated", False))


def _state(board: TableState) -> Data:
    return state_of(board.fight, board.encounter.rules) | {
        "last_actions": dict(board.last_actions),
        "had_a_turn": sorted(board.had_a_turn),
        "audience": board.audience.model_dump(exclude_defaults=True),
    }
