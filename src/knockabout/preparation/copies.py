"""The campaign's copy of each monster of the GM's own that its plans use.

With these a campaign file is whole without the library. A copy follows its library creature for as
long as the library has it, and then stays as it last was.
"""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, count
from uuid import uuid4

from knockabout.bestiary.item_store import Item
from knockabout.bestiary.library import Library, creature_in, creature_item
from knockabout.bestiary.library_file import LibraryError
from knockabout.encounters.carrying import carry_monsters, own_monster_of
from knockabout.engine.model.names import folded
from knockabout.errors import InputError
from knockabout.formats.base import validated
from knockabout.formats.creature import CreatureSpec
from knockabout.store.campaign import Campaign
from knockabout.store.damage import DamagedError, reading
from knockabout.table.records import Data

_COPIES = "monster"

# For each name that an encounter's entries use, folded, the key of its copy.
Keys = dict[str, str]


@dataclass(frozen=True)
class Copy:
    spec: Data  # empty if the copy is damaged
    original: str = ""
    library_id: str = ""

    @classmethod
    def of(cls, item: Item) -> "Copy":
        return cls(creature_in(item).to_data(), item.original, item.id)

    def in_library(self) -> Item | None:
        """Its creature or, failing that, the very same stat block under the same name."""
        with suppress(LibraryError):
            library = Library()
            if found := library.with_id(self.library_id):
                return found
            namesake = library.find(self.spec.get("name", ""), "creature")
            if namesake and creature_in(namesake).to_data() == self.spec:
                return namesake
        return None

    def up_to_date(self) -> "Copy":
        found = self.in_library()
        return Copy.of(found) if found else self


class Copies:
    """Use it only within one of the campaign's transactions."""

    def __init__(self, campaign: Campaign) -> None:
        self._documents = campaign.documents

    def __getitem__(self, key: str) -> Copy:
        return self._stored(key).up_to_date()

    def fill_in(self, encounter: Data, keys: Keys) -> Keys:
        """Gives it a `[[monster]]` for each copy, under today's name. Returns the keys by those."""
        new_names: dict[str, str] = {}
        new_keys: Keys = {}
        for old_name, key in keys.items():
            if spec := self[key].spec:
                new_names[old_name] = _add_table(encounter, spec)
                new_keys[new_names[old_name]] = key
            else:  # under its own name, another creature could take its place unnoticed
                new_names[old_name] = f"{old_name[:190]} (damaged)"
        for entry in encounter.get("creature", []):
            name = own_monster_of(entry) or ""
            if new_names.get(name, name) != name:
                entry["monster"] = new_names[name]
        with suppress(LibraryError):
            carry_monsters(encounter)
        return new_keys

    def take_out(self, encounter: Data, keys: Keys) -> Keys:
        """Removes its `[[monster]]` tables, and returns the keys of those that it uses."""
        with suppress(LibraryError):
            carry_monsters(encounter)
        used = set(map(own_monster_of, encounter.get("creature", [])))
        tables = {folded(table["name"]): table for table in encounter.pop("monster", [])}
        return {
            name: keys.get(name) or self._key_for(table)
            for name, table in tables.items()
            if name in used
        }

    def entry_for(self, monster: CreatureSpec, encounter: Data, keys: Keys) -> Data:
        """An entry that means this monster from the library, and no namesake of it."""
        key = self._key_for(monster.to_data())
        names = {key: name for name, key in keys.items()}
        name = names.get(key) or _add_table(encounter, monster.to_data())
        keys[name] = key
        return {"monster": name}

    def bring_up_to_date(self) -> None:
        for key in self._documents.keys(_COPIES):
            if (copy := self[key]) != self._stored(key):
                self._save(key, copy)

    def drop(self, apart_from: Collection[str]) -> None:
        for key in self._documents.keys(_COPIES):
            if key not in apart_from:
                self._documents.save(_COPIES, key, None)

    def as_item(self, key: str) -> Item:
        """Ready to be saved in the library."""
        copy = self[key]
        if not copy.spec:
            raise InputError("This campaign no longer has that monster. Reload the page")
        return creature_item(validated(CreatureSpec, copy.spec), copy.original)

    def follow(self, key: str, item: Item) -> None:
        self._save(key, Copy.of(item))

    def _key_for(self, spec: Data) -> str:
        """That of the copy of this stat block, which is made if there is none."""
        wanted = Copy(spec).up_to_date()
        for key in self._documents.keys(_COPIES):
            if (copy := self[key]).spec == spec:
                self._save(key, copy)
                return key
        key = wanted.library_id or uuid4().hex
        self._save(key, wanted)
        return key

    def _stored(self, key: str) -> Copy:
        with suppress(DamagedError), reading("a monster"):
            return Copy(**self._documents.get(_COPIES, key))
        return Copy({}, library_id=key)  # its first key is its id, so the library may mend it

    def _save(self, key: str, copy: Copy) -> None:
        self._documents.save(_COPIES, key, vars(copy))


def _add_table(encounter: Data, spec: Data) -> str:
    """Returns its name, folded, which has a number if the encounter has a namesake."""
    tables = encounter.setdefault("monster", [])
    taken = {folded(table["name"]) for table in tables}
    numbered = (f"{spec['name'][:190]} ({number})" for number in count(2))
    name = next(one for one in chain([spec["name"]], numbered) if folded(one) not in taken)
    tables.append(spec | {"name": name})
    return folded(name)
