"""Makes an encounter mean the same creatures on any machine, whatever its library holds."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from knockabout.bestiary import Library, srd
from knockabout.bestiary.library_file import LibraryError
from knockabout.encounters.completing import completed
from knockabout.encounters.loading import Encounter
from knockabout.encounters.placement import PLACEMENT_KEYS, name_of, stat_spec
from knockabout.encounters.stat_blocks import spec_of
from knockabout.engine.model.names import folded
from knockabout.errors import InputError
from knockabout.formats.base import validated
from knockabout.formats.creature import CreatureSpec
from knockabout.formats.encounter import EncounterSpec, PlacedCreature

Data = dict[str, Any]


def own_monster_of(entry: Data) -> str | None:
    """The folded name of the monster that an entry asks for, unless it insists on the SRD's."""
    return folded(entry["monster"]) if "monster" in entry and not entry.get("srd") else None


def carry_monsters(encounter: Data) -> None:
    """Copies in the library monsters that its entries name, and marks the rest as the SRD's.

    A name that nothing has is left for whoever builds the fight to report.
    """
    carried = {folded(monster["name"]) for monster in encounter.get("monster", [])}
    for entry in encounter.get("creature", []):
        name = own_monster_of(entry)
        if name is None or name in carried:
            continue
        if found := Library().creature(name):
            encounter.setdefault("monster", []).append(found.to_data())
            carried.add(name)
        elif srd.has(name):
            entry["srd"] = True


def standalone(entry: Data, encounter: EncounterSpec) -> Data:
    """The entry in a form that can leave its encounter: any monster of its own is written out."""
    if own_monster_of(entry) is None:
        return entry
    placed = validated(PlacedCreature, entry)
    return _written_out(placed, stat_spec(placed, encounter.edition, encounter.monsters))


def as_fought(encounter: Encounter) -> EncounterSpec:
    """What a fight began as, with the very stat blocks that it has, whatever has changed since."""
    spec, first = encounter.spec, 0
    entries = []
    for entry in spec.creatures:
        fought = spec_of(encounter.fight.creatures[first].own_stats)
        first += entry.count or 1
        if entry.monster and not _still_gives(entry, fought, spec.edition, spec.monsters):
            # Its masteries are in its attacks already, and would be applied again.
            entries.append(_written_out(entry, fought.model_copy(update={"masteries": []})))
        else:
            own = [one.to_data() for one in fought.own]
            entries.append(entry.to_data() | ({"own": own} if own else {}))
    data = spec.to_data() | {"creature": entries}
    with suppress(LibraryError):
        carry_monsters(data)
    return validated(EncounterSpec, data)


def _still_gives(
    entry: PlacedCreature, fought: CreatureSpec, edition: int, monsters: Sequence[CreatureSpec]
) -> bool:
    with suppress(InputError):
        today = completed(stat_spec(entry, edition, monsters), edition)
        return today.model_dump() == fought.model_dump()
    return False


def _written_out(entry: PlacedCreature, block: CreatureSpec) -> Data:
    kept = PLACEMENT_KEYS - {"monster", "srd"}
    placement = {key: value for key, value in entry.to_data().items() if key in kept}
    return block.to_data() | placement | {"name": name_of(entry, block.name)}
