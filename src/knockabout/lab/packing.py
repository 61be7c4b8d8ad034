"""An encounter as plain data, for a worker that has neither our objects nor the user's library."""

from dataclasses import dataclass
from typing import Any

from knockabout.encounters.loading import Encounter, build_rulebook
from knockabout.encounters.stat_blocks import stat_block
from knockabout.engine.kernel.house_rule import Rulebook
from knockabout.engine.model.battlemap import Battlemap
from knockabout.engine.model.creature import Creature, Snapshot
from knockabout.engine.model.fight import Fight
from knockabout.formats.base import validated
from knockabout.formats.battlemap import MapSpec, map_spec
from knockabout.formats.creature import CreatureSpec


@dataclass(frozen=True)
class PackedCreature:
    id: str
    name: str
    side: str
    pc: bool
    block: int  # a position in `Packed.blocks`
    state: Snapshot


@dataclass(frozen=True)
class Packed:
    edition: int
    map: dict[str, Any]
    rules: dict[str, dict[str, object]]
    blocks: list[dict[str, Any]]
    creatures: list[PackedCreature]

    def battlemap(self) -> Battlemap:
        return validated(MapSpec, self.map).to_battlemap()

    def unpack(self, battlemap: Battlemap) -> tuple[Fight, Rulebook]:
        """The map is handed in, so that rule sets on the same one can share its caches."""
        blocks = [stat_block(validated(CreatureSpec, one), self.edition) for one in self.blocks]
        creatures = []
        for index, one in enumerate(self.creatures):
            creatures.append(Creature(index, one.id, one.name, one.side, one.pc, blocks[one.block]))
            creatures[-1].restore(one.state)
        rules = build_rulebook(list(self.rules), self.rules)
        return Fight(self.edition, battlemap, creatures), rules


def pack(encounter: Encounter) -> Packed:
    fight = encounter.fight
    specs = {one.stats: encounter.stat_specs[one.index] for one in fight.creatures}
    positions = {stats: position for position, stats in enumerate(specs)}
    return Packed(
        fight.edition,
        map_spec(fight.map).to_data(),
        {rule_id: dict(values) for rule_id, values in encounter.rules.settings().items()},
        [spec.to_data() for spec in specs.values()],
        [
            PackedCreature(one.id, one.name, one.side, one.pc, positions[one.stats], one.snapshot())
            for one in fight.creatures
        ],
    )
