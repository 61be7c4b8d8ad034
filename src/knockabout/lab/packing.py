"""An encounter as plain data, for a worker that has neither our objects nor the user's library."""

from dataclasses import dataclass

from knockabout.encounters.codec import (
    Data,
    load_fight,
    load_layout,
    load_state,
    setup_of,
    state_of,
)
from knockabout.encounters.loading import Encounter
from knockabout.engine.kernel.scene import Rulebook
from knockabout.engine.model.battlemap import Battlemap
from knockabout.engine.model.fight import Fight


@dataclass(frozen=True)
class Packed:
    setup: Data
    state: Data

    def battlemap(self) -> Battlemap:
        return load_layout(self.setup["map"])

    def unpack(self, battlemap: Battlemap) -> tuple[Fight, Rulebook]:
        fight, rules = load_fight(self.setup, battlemap)
        load_state(fight, rules, self.state)
        return fight, rules


def pack(encounter: Encounter) -> Packed:
    """Equal for two encounters that play alike, however each was written."""
    setup = {key: value for key, value in setup_of(encounter).items() if key != "source"}
    return Packed(setup, state_of(encounter.fight, encounter.rules))
