"""Reads an item as it is written on a sheet: "3 potions of greater healing", "+1 longsword"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from knockabout import content
from knockabout.content.filling import in_edition
from knockabout.encounters.entries import ITEM, SPELL, entry_named
from knockabout.engine.model.weapons import WEAPON_NAMES
from knockabout.errors import InputError, unknown
from knockabout.formats.creature import CreatureSpec

Data = dict[str, Any]
Words = list[str]

MOST_OF_ONE_KIND = 100

_COUNT = re.compile(r"^(\d+) ?[x\u00d7]? (?=\D)| \(?[x\u00d7] ?(\d+)\)?$")
_SCROLL = re.compile(r"^(?:spell )?scrolls?(?: of |:? \(?|, )([^()]+)\)?$")
_WORD = re.compile(r"\+\d|[a-z0-9]+")
_FILLERS = ("of", "the")
# What an item's own name may say in place of the weapon or the armour that it is.
_ANY_WEAPON = ("weapon", "sword", "axe")
_ARMOURS = (
    *("studded leather", "leather", "padded", "hide", "chain shirt", "scale mail", "breastplate"),
    *("half plate", "ring mail", "chain mail", "splint", "plate"),
)


@dataclass(frozen=True)
class NamedItem:
    entry: Data  # for the edition, with its variety's keys
    weapon: str = ""  # if the name says which
    lacks: str = ""  # what the name has yet to say, before the item can run


def counted(written: str) -> tuple[str, int]:
    """The name without its number, and that number."""
    found = _COUNT.search(written)
    count = int(found[1] or found[2]) if found else 1
    if not 1 <= count <= MOST_OF_ONE_KIND:
        raise InputError(f'"{written}": the number must be 1 to {MOST_OF_ONE_KIND}', field="items")
    return _COUNT.sub("", written, count=1), count


def item_named(owner: CreatureSpec, name: str, edition: int) -> NamedItem | None:
    """None for what this edition's SRD lacks."""
    if entry := entry_named(owner, ITEM, name, edition):
        return _with_variety(in_edition(entry, edition), "", "", edition)
    if scroll := _SCROLL.match(name):
        return _scroll_of(owner, scroll[1], edition)
    slip: InputError | None = None
    for stem, rest, weapon in _readings(_words(name)):
        entry = in_edition(entry_named(owner, ITEM, stem, edition) or {}, edition)
        if not entry or (weapon and "weapon" not in entry):
            continue
        varieties = entry.get("varieties", {})
        variety = next((one for one in varieties if sorted(_words(one)) == sorted(rest)), "")
        if variety or not rest:
            return _with_variety(entry, variety, weapon, edition)
        if varieties and " " in stem:
            slip = slip or unknown(f"kind of {entry['name']}:", " ".join(rest), varieties)
    if slip and not owner.is_printed:
        raise InputError(f"items: {slip}", field="items")
    return None


def _words(name: str) -> Words:
    """In the singular, near enough for two spellings to meet."""
    words = _WORD.findall(name.replace("'", ""))
    return [word.removesuffix("s") for word in words if word not in _FILLERS]


def _readings(words: Words) -> Iterator[tuple[str, Words, str]]:
    """Each file that it may mean, the longest first, with the words left and any weapon named."""
    stems = sorted(((_words(stem), stem) for stem in content.ITEMS), key=lambda one: -len(one[0]))
    ways: list[tuple[Words, tuple[str, ...], str]] = [(words, (), "")]
    for weapon in sorted(WEAPON_NAMES, key=len, reverse=True):
        if (rest := _without(words, _words(weapon))) is not None:
            ways.append((rest, _ANY_WEAPON, weapon))
    for armour in _ARMOURS:
        if (rest := _without(words, _words(armour))) is not None:
            ways.append(([word for word in rest if word != "armor"], ("armor",), ""))
    for given, understood, weapon in ways:
        for own, stem in stems:
            needed = [word for word in own if word in given or word not in understood]
            if (rest := _without(given, needed)) is not None and (needed or rest):
                yield stem, rest, weapon


def _without(words: Words, taken: Words) -> Words | None:
    """None unless all of them are there."""
    rest = list(words)
    for word in taken:
        if word not in rest:
            return None
        rest.remove(word)
    return rest


def _with_variety(entry: Data, variety: str, weapon: str, edition: int) -> NamedItem:
    """One whose gaps have usual values needs no variety."""
    varieties = entry.get("varieties", {})
    if not variety:
        return NamedItem(entry, weapon, "kind" if varieties and "with" not in entry else "")
    keys = in_edition(varieties[variety], edition)
    gaps = entry.get("with", {}) | {"variety": variety} | keys.get("with", {})
    name = variety_name(entry, variety)
    return NamedItem(
        entry | {"name": name, "variety_of": entry["name"]} | keys | {"with": gaps}, weapon
    )


def variety_name(entry: Data, variety: str) -> str:
    return str(entry.get("named", entry["name"] + " ({variety})")).replace("{variety}", variety)


def _scroll_of(owner: CreatureSpec, name: str, edition: int) -> NamedItem | None:
    spell = entry_named(owner, SPELL, name, edition)
    scroll = entry_named(owner, ITEM, "spell scroll", edition)
    if not (spell and scroll):
        return None
    gaps = {"spell": spell["name"], "spell_level": spell.get("spell_level", 0)}
    keys = {
        "name": f"scroll of {spell['name']}",
        "variety_of": scroll["name"],
        "with": gaps,
        **scroll["of_a_spell"],
    }
    return NamedItem(in_edition(scroll, edition) | keys)
