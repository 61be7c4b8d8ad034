"""The user's own creatures, maps, spells, feats and items, in their data folder."""

import json
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path

import tomli_w

from knockabout.bestiary.item_store import Item, ItemStore, Saved
from knockabout.bestiary.library_file import SOUND
from knockabout.content.folder import squeezed
from knockabout.engine.model.names import folded
from knockabout.formats.base import validated
from knockabout.formats.battlemap import MapSpec
from knockabout.formats.creature import CreatureSpec
from knockabout.formats.home import data_folder
from knockabout.formats.own import OwnSpec
from knockabout.importers import own_format


@dataclass(frozen=True)
class LibraryMap:
    name: str
    spec: MapSpec
    picture: bytes  # empty if it has none


class Library(ItemStore):
    def __init__(self, folder: Path | None = None) -> None:
        super().__init__((folder or data_folder()) / "library.sqlite")

    def creature(self, name: str) -> CreatureSpec | None:
        found = self.find(name, "creature")
        return creature_in(found) if found else None

    def creatures(self, query: str = "") -> list[CreatureSpec]:
        """Those whose names hold every word of `query`."""
        words = folded(query).split()
        rows = self._read("key, name, spec", f"kind = 'creature' AND {SOUND} ORDER BY key")
        return [
            creature_in(Item("creature", name, spec))
            for key, name, spec in rows
            if all(word in key for word in words)
        ]

    def map(self, name: str) -> LibraryMap:
        found = self.item(name, "map", with_picture=True)
        return LibraryMap(found.name, map_in(found), found.picture)

    def own_entries(self, keys: Collection[str] | None = None) -> list[OwnSpec]:
        """All its spells, feats and items, or those whose names are among `keys` once squeezed."""
        return [
            own_in(one) for one in self.items("own") if keys is None or squeezed(one.name) in keys
        ]

    def export_creatures(self, names: list[str] | None = None) -> str:
        """TOML that imports back unchanged: of all but its maps, or of what is named.

        A creature brings the spells, feats and items that it names.
        """
        if not names:
            return own_format.write(map(creature_in, self.items("creature")), self.own_entries())
        own = {name for name in names if self.find(name, "own") and not self.find(name, "creature")}
        creatures = [creature_in(self.item(name, "creature")) for name in names if name not in own]
        own.update(name for creature in creatures for name in creature.names_of_content)
        return own_format.write(creatures, self.own_entries(set(map(squeezed, own))))

    def export_map(self, name: str) -> str:
        """An encounter file with this map, and as yet no creatures."""
        found = self.item(name, "map")
        encounter = {"name": found.name, "map": map_in(found).to_data()}
        return tomli_w.dumps(encounter, multiline_strings=True)

    def save_creatures(
        self, creatures: Iterable[tuple[CreatureSpec, str]], *, replace: bool = False
    ) -> list[Saved]:
        """Saves each creature with its original text."""
        return self.save([creature_item(*each) for each in creatures], replace=replace)

    def save_map(
        self, name: str, spec: MapSpec, picture: bytes = b"", *, replace: bool = False
    ) -> Saved:
        return self.save([map_item(name, spec, picture)], replace=replace)[0]


def inbox() -> ItemStore:
    """What the page has read, and the GM has yet to check. No encounter sees it."""
    return ItemStore(data_folder() / "inbox.sqlite")


def creature_item(spec: CreatureSpec, original: str = "", warnings: Iterable[str] = ()) -> Item:
    data = own_format.whole(spec).to_data()
    return Item("creature", data.pop("name"), _json(data), original, tuple(warnings))


def map_item(name: str, spec: MapSpec, picture: bytes = b"", warnings: Iterable[str] = ()) -> Item:
    return Item("map", name, _json(spec.to_data()), warnings=tuple(warnings), picture=picture)


def own_item(spec: OwnSpec) -> Item:
    data = {
        key: value for key, value in spec.to_data().items() if key not in ("name", "library_id")
    }
    return Item("own", spec.name, json.dumps(_in_order(data), separators=(",", ":")))


def _in_order(given: object, key: str = "") -> object:
    """So that one entry has one text. Options keep their order, since the first is the usual."""
    if isinstance(given, dict):
        keys = given if key == "options" else sorted(given)
        return {one: _in_order(given[one], one) for one in keys}
    return [_in_order(one) for one in given] if isinstance(given, list) else given


def own_in(item: Item) -> OwnSpec:
    return validated(OwnSpec, {"name": item.name, **json.loads(item.spec), "library_id": item.id})


def creature_in(item: Item) -> CreatureSpec:
    return validated(CreatureSpec, {"name": item.name, **json.loads(item.spec)})


def map_in(item: Item) -> MapSpec:
    return validated(MapSpec, json.loads(item.spec))


def _json(data: object) -> str:
    return json.dumps(data, sort_keys=True, separators=(",", ":"))
