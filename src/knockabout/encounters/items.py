"""Turns the items that a creature lists into features: pools, actions and spells."""

from collections import Counter
from typing import Any

from knockabout.content.filling import in_edition
from knockabout.encounters.item_names import NamedItem, counted, item_named
from knockabout.encounters.magic_weapons import tied_to_a_weapon
from knockabout.engine.model.action import ACTION, BONUS
from knockabout.formats.creature import CreatureSpec

Data = dict[str, Any]


class Belongings:
    def __init__(self, spec: CreatureSpec, edition: int) -> None:
        self._spec, self._edition = spec, edition
        self._taken: set[str] = set()  # the attacks that are some item already
        self.unknown: list[str] = []

    def listed(self) -> list[tuple[Data, int]]:
        """Each entry under `items`, and how many it has, however they are spelled."""
        items: dict[tuple[str, str], NamedItem] = {}
        counts: Counter[tuple[str, str]] = Counter()
        for name, count in map(counted, self._spec.items):
            if item := item_named(self._spec, name, self._edition):
                key = (item.entry["name"], item.weapon)
                items[key] = item
                counts[key] += count
            else:
                self.unknown.append(name)
        # One that names its weapon chooses before one that would take any.
        ordered = sorted(items, key=lambda key: not key[1])
        entries = {key: self.as_feature(items[key]) for key in ordered}
        return [(entry, counts[key]) for key in items if (entry := entries[key])]

    def as_feature(self, item: NamedItem) -> Data | None:
        """None for one that cannot run until its name says more."""
        entry: Data | None = item.entry
        if "weapon" in item.entry and not item.lacks:
            entry = tied_to_a_weapon(item, self._spec, self._edition, self._taken)
        if entry is None or item.lacks:
            self.unknown.append(f"{item.entry['name']} (name its {item.lacks or 'weapon'})")
            return None
        return _with_its_pool(entry, self._edition)


def _with_its_pool(entry: Data, edition: int) -> Data:
    name, is_used_up = entry["name"], entry.get("potion") or entry.get("consumed")
    entry = entry | {"with": entry.get("with", {}) | {"item": name}}
    if is_used_up or "charges" in entry:
        size = f"{{count * {entry.get('charges', 1)}}}"
        pool = {"size": size, "long_rest": entry.get("dawn", 0 if is_used_up else "all")}
        entry["pools"] = {name: pool} | entry.get("pools", {})
    usual: Data = {"magical": True} | ({"charges": 1} if is_used_up else {})
    if entry.get("potion"):
        usual |= {"cost": BONUS if edition == 2024 else ACTION, "willing": True}
    if "action" in entry:
        entry["action"] = [_paid(usual | one, name) for one in _tables(entry["action"], edition)]
    if "innate" in entry:
        entry["innate"] = [_cast(one, name) for one in _tables(entry["innate"], edition)]
    if "actions" in (trait := in_edition(entry.get("trait", {}), edition)):
        entry["trait"] = trait | {"actions": [_paid(one, name) for one in trait["actions"]]}
    return entry


def _tables(given: Data | list[Data], edition: int) -> list[Data]:
    return [in_edition(one, edition) for one in (given if isinstance(given, list) else [given])]


def _paid(action: Data, pool: str) -> Data:
    """With its `charges` as points of the item's pool."""
    action = dict(action)
    charges = action.pop("charges", 0)
    return action | ({"pool": pool, "points": charges} if charges else {})


def _cast(spell: Data, item: str) -> Data:
    """Its name tells it from the same spell cast with a slot."""
    return {"name": f"{spell['spell']} ({item})"} | _paid(spell, item)
