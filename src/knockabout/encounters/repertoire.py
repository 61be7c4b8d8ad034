"""All the features that a creature has: by its classes, its species, its choices and its items."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from knockabout import content
from knockabout.content.filling import filled, in_edition
from knockabout.content.folder import squeezed
from knockabout.content.grading import EDITIONS
from knockabout.encounters.classes import classes_of, other_classes, reached
from knockabout.encounters.entries import (
    FEAT,
    FEATURE,
    ITEM,
    SPECIES,
    entry_named,
    feature_places,
    locate,
    name_and_detail,
)
from knockabout.encounters.item_names import item_named
from knockabout.encounters.items import Belongings
from knockabout.encounters.numbers import numbers_of_action, numbers_of_creature
from knockabout.encounters.step_tables import rewritten
from knockabout.errors import at_place
from knockabout.formats.creature import CreatureSpec

Data = dict[str, Any]

_KINDS = {"feats": FEAT, "items": ITEM}  # by folder


@dataclass(frozen=True)
class Feature:
    """An entry as one creature has it. A species, a feat and an item are features too."""

    entry: Data  # for its edition, with the keys of the option that was chosen
    kind: str
    place: str  # its folder
    owner: str  # the class that it comes by, if any
    level: int  # in that class, or else the creature's
    count: int = 1  # of an item

    @property
    def name(self) -> str:
        return str(self.entry["name"])


class Repertoire:
    def __init__(self, spec: CreatureSpec, edition: int) -> None:
        self.spec, self.edition = spec, edition
        self.classes = classes_of(spec, edition)
        self.choices: dict[str, Data] = {}  # each that it has to make, with its options
        self.chosen: dict[str, str] = {}
        self.unknown: list[tuple[str, str]] = []  # the kind and name of each that has no entry
        self._gaps: Data = {}  # what its choices fill in
        self._species_option = ""
        self._found: dict[tuple[str, str], Feature] = {}
        self._belongings = Belongings(spec, edition)
        self._gather()
        found = list(self._found.values())
        replaced = {name for one in found for name in self.listed(one, "replaces")}
        found = [one for one in found if one.name not in replaced]
        self.undecided = self._undecided(found)
        self._waiting = [one for one in found if self._lacks_a_gap(one)]
        self.features = _with_pools_apart([one for one in found if one not in self._waiting])

    @property
    def ignored(self) -> list[str]:
        """What it names and the engine does not run at all."""
        names = [*other_classes(self.spec, self.classes), *[name for _, name in self.unknown]]
        asking = [one for one, _ in self.undecided]
        names += [one.name for one in self._waiting if one not in asking]
        return names + [f"{one.name} (choose its {choice})" for one, choice in self.undecided]

    def numbers(self, feature: Feature) -> Data:
        """For its gaps. It uses its `ability`, or else the better of Strength and Dexterity."""
        ability = self.ability(feature)
        numbers = numbers_of_action(self.spec, self.edition, ability, False)
        if dc_ability := feature.entry.get("dc_ability"):
            numbers["dc"] = numbers_of_action(self.spec, self.edition, dc_ability, False)["dc"]
        return numbers | self._levels(feature) | self._gaps

    def ability(self, feature: Feature) -> str:
        usual = "str" if self.spec.strength >= self.spec.dexterity else "dex"
        given = feature.entry.get("ability", usual)
        return str(filled(given, {"edition": self.edition} | self._gaps))

    def filled(self, feature: Feature, key: str, missing: Any) -> Any:
        """One of its keys, with the creature's numbers."""
        if key not in feature.entry:
            return missing
        with at_place(feature.name):
            return filled(feature.entry[key], self.numbers(feature))

    def listed(self, feature: Feature, key: str) -> list[Any]:
        """A key that is a list, or a table of lists by level."""
        if key not in feature.entry:
            return []
        numbers = numbers_of_creature(self.spec, self.edition) | self._levels(feature) | self._gaps
        with at_place(feature.name):
            return reached(filled(feature.entry[key], numbers), feature.level)

    def _levels(self, feature: Feature) -> Data:
        return {"level": feature.level, "count": feature.count, **feature.entry.get("with", {})}

    def _gather(self) -> None:
        for one in self.classes:
            for name in one.features:
                self._add(FEATURE, name, one.name, (one.name, "common", "feats"))
        if self.spec.species:
            species, self._species_option = species_and_option(self.spec.species, self.edition)
            self._add(SPECIES, species)
            if kin := _kin_of(species):
                self._add(SPECIES, kin)
        for entry, count in self._belongings.listed():
            self._add_item(entry, count)
        for name in self.spec.features:
            self._add_named(name)
        self.unknown += [(ITEM, name) for name in self._belongings.unknown]
        chosen = self.chosen.values()
        unknown = dict.fromkeys(self.unknown)
        self.unknown = [one for one in unknown if name_and_detail(one[1])[0] not in chosen]

    def _add_named(self, name: str) -> None:
        if any(squeezed(name) == squeezed(one.name) for one in self._found.values()):
            return
        entry = entry_named(self.spec, FEATURE, name, self.edition) or {}
        if entry.get("only_granted"):
            self.unknown.append((FEATURE, name))
        else:
            self._add(FEATURE, name if self.classes else entry.get("named_alone", name))

    def _add_item(self, entry: Data, count: int) -> None:
        place, entry = content.ITEMS.path, self._with_choices(entry, ITEM)
        self._keep((place, entry["name"]), Feature(entry, ITEM, place, "", self.spec.level, count))

    def _add(self, kind: str, name: str, owner: str = "", places: Sequence[str] = ()) -> None:
        found = locate(self.spec, kind, name, self.edition, places)
        if found is None:
            self.unknown.append((kind, name))
            return
        place, entry = found
        if place == content.ITEMS.path:
            item = item_named(self.spec, name, self.edition)
            if item and (as_feature := self._belongings.as_feature(item)):
                self._add_item(as_feature, 1)
            return
        levels = self.spec.class_levels
        owner = place if place in levels else owner
        level = levels.get(owner, self.spec.level)
        key = (place if kind != SPECIES else "", entry["name"])
        if key in self._found and self._found[key].level >= level:
            return
        entry = self._with_choices(in_edition(entry, self.edition), kind)
        self._keep(key, Feature(entry, _KINDS.get(place, kind), place, owner, level))

    def _keep(self, key: tuple[str, str], feature: Feature) -> None:
        """With the features that it grants."""
        self._found[key], place, owner = feature, feature.place, feature.owner
        for granted in self.listed(feature, "features"):
            self._add(FEATURE, granted, owner, feature_places([place, owner, "common"]))

    def _with_choices(self, entry: Data, kind: str) -> Data:
        for choice in choices_in(entry, self.edition):
            name, options = choice["name"], choice["options"]
            self.choices[name] = options
            hint = self._species_option if kind == SPECIES else ""
            given = [self.spec.choices.get(name, ""), hint, *self._hints(entry, choice)]
            option = next(filter(None, [option_called(one, options) for one in given]), "")
            if option:
                self.chosen[name] = option
                keys = dict(in_edition(options[option], self.edition))
                self._gaps |= keys.pop("with", {})
                entry = _merged(entry, keys)
        return entry

    def _hints(self, entry: Data, choice: Data) -> list[str]:
        """What else on the sheet may name the option, the surest first."""
        named = [name_and_detail(one) for one in self.spec.features]
        hints = [detail for name, detail in named if squeezed(name) == squeezed(entry["name"])]
        casting = self.spec.spellcasting
        if not choice.get("of_spells"):
            hints += [name for name, _ in named]
        elif casting:
            for spells in ([one.spell for one in casting.innate], casting.spells):
                suited = [one for one in spells if option_called(one, choice["options"])]
                hints += suited if len(suited) == 1 else []
        return [*hints, choice.get("default", "")]

    def _undecided(self, features: list[Feature]) -> list[tuple[Feature, str]]:
        return [
            (one, choice["name"])
            for one in features
            for choice in choices_in(one.entry, self.edition)
            if choice["name"] not in self.chosen
        ]

    def _lacks_a_gap(self, feature: Feature) -> bool:
        """Whether it needs what a choice that has not been made would fill in."""
        if not self.undecided:
            return False
        options = [one for _, name in self.undecided for one in self.choices[name].values()]
        gaps = {gap for one in options for gap in in_edition(one, self.edition).get("with", {})}
        text = json.dumps({key: one for key, one in feature.entry.items() if key != "choice"})
        return any(f"{{{gap}}}" in text for gap in gaps - self._gaps.keys())


def _with_pools_apart(features: list[Feature]) -> list[Feature]:
    """A class's `own_pool` takes the class's name too, if another class has one like it."""
    for owner, pool in [
        (one.owner, one.entry["own_pool"]) for one in features if "own_pool" in one.entry
    ]:
        if any(one.owner != owner and pool in one.entry.get("pools", {}) for one in features):
            rename = partial(_with_pool_renamed, pool, f"{pool} ({owner})")
            features = [
                replace(one, entry=rewritten(one.entry, rename)) if one.owner == owner else one
                for one in features
            ]
    return features


def _with_pool_renamed(old: str, new: str, table: Data) -> Data:
    if table.get("pool") == old:
        return table | {"pool": new}
    if old in table.get("pools", {}):
        return table | {
            "pools": {new if key == old else key: one for key, one in table["pools"].items()}
        }
    return table


def choices_in(entry: Data, edition: int) -> list[Data]:
    given = entry.get("choice", [])
    return [in_edition(one, edition) for one in (given if isinstance(given, list) else [given])]


def option_called(name: str, options: Data) -> str:
    names = {key: [key, *option.get("aliases", [])] for key, option in options.items()}
    return next((key for key in names if squeezed(name) in map(squeezed, names[key])), "")


def species_and_option(name: str, edition: int) -> tuple[str, str]:
    """A subrace or a lineage, such as "hill dwarf" or "drow", stands for its species too."""
    if name not in content.SPECIES:
        for entry in content.SPECIES.values():
            short = " ".join(word for word in name.split() if word != entry["name"])
            for choice in choices_in(in_edition(entry, edition), edition):
                for spelling in (name, short, f"{name} {entry['name']}"):
                    if option := option_called(spelling, choice["options"]):
                        return entry["name"], option
    return name, ""


def _kin_of(name: str) -> str:
    """A subrace that the SRD lacks, such as a mountain dwarf, still has its species' traits."""
    words = re.findall(r"\w+", name)
    if name in content.SPECIES or content.aliases(name) or "half" in words:
        return ""
    kinds = [species_and_option(name, edition)[0] for edition in EDITIONS]
    return next((one for one in (*kinds, *reversed(words)) if one in content.SPECIES), "")


def _merged(entry: Data, more: Data) -> Data:
    """Lists are joined, and tables merged. Any other key is replaced."""
    merged = dict(entry)
    for key, value in more.items():
        old = merged.get(key)
        if isinstance(old, dict) and isinstance(value, dict):
            merged[key] = _merged(old, value)
        elif isinstance(old, list) and isinstance(value, list):
            merged[key] = old + value
        elif isinstance(old, list | dict) and key in ("features", "spells"):
            tables = [one if isinstance(one, dict) else {"1": one} for one in (old, value)]
            merged[key] = _merged(*tables)
        else:
            merged[key] = value
    return merged
