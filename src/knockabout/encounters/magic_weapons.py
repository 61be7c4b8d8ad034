"""Ties a magic weapon to one of its owner's attacks, and gives that attack what it adds."""

from typing import Any

from knockabout.content.filling import in_edition
from knockabout.content.folder import squeezed
from knockabout.encounters.item_names import NamedItem
from knockabout.engine.model.action import FEATURE, SPELL
from knockabout.engine.model.damage import parse_damage
from knockabout.engine.model.names import folded
from knockabout.engine.model.weapons import WEAPON_NAMES, weapon_named
from knockabout.errors import InputError
from knockabout.formats.attack import AttackSpec
from knockabout.formats.base import validated
from knockabout.formats.creature import CreatureSpec

Data = dict[str, Any]

_FAMILIES = {
    "sword": ("greatsword", "longsword", "rapier", "scimitar", "shortsword"),
    "axe": ("battleaxe", "greataxe", "handaxe"),
}


def tied_to_a_weapon(
    item: NamedItem, owner: CreatureSpec, edition: int, taken: set[str]
) -> Data | None:
    """Its entry, with the attack that it is. None if nothing says which weapon that is.

    `taken` has the names of the attacks that other items are, and gains this one's.
    """
    entry, magic = item.entry, in_edition(item.entry["weapon"], edition)
    kinds = kinds_of_weapon(magic["of"], edition)
    if item.weapon and item.weapon not in kinds and not owner.is_printed:
        allowed = " or ".join(magic["of"]).replace("melee", "melee weapon")
        raise InputError(
            f"items: {entry['name']} is a {allowed}, not a {item.weapon}", field="items"
        )
    kinds = [item.weapon] if item.weapon else kinds
    name = _with_weapon(entry["name"], item.weapon)
    own = _own_attacks(owner, name, entry["name"], kinds, taken)
    if not own and len(kinds) > 1:
        return None
    names = [_name_of(one) for one in own] or [name]
    taken.update(names)
    gaps = {
        "weapon": [*names, f"{names[0]} (two-handed)"],
        "bare": not (own and own[0].damage and len(parse_damage(own[0].damage)) > 1),
    }
    tied = magic | {"attack": names[0], "kind": kinds[0]}
    return entry | {"name": name, "weapon": tied, "with": entry.get("with", {}) | gaps}


def kinds_of_weapon(written: list[str], edition: int) -> list[str]:
    def is_among(name: str) -> bool:
        way = "ranged" if "ranged" in weapon_named(name, edition).properties else "melee"
        families = [family for family, names in _FAMILIES.items() if name in names]
        is_general = name != "unarmed strike" and not {"any", way, *families}.isdisjoint(written)
        return is_general or name in written

    return list(filter(is_among, WEAPON_NAMES))


def _with_weapon(name: str, weapon: str) -> str:
    """A "vorpal sword" that is a scimitar is a "vorpal scimitar"."""
    words = name.split()
    if not weapon or weapon in name:
        return name
    if generic := next((one for one in words if one in ("weapon", *_FAMILIES)), ""):
        return " ".join(weapon if one == generic else one for one in words)
    return f"{name} {weapon}"


def _name_of(attack: AttackSpec) -> str:
    return folded(attack.name or f"{attack.weapon}{' (off hand)' * attack.off_hand}")


def _own_attacks(
    owner: CreatureSpec, name: str, plain_name: str, kinds: list[str], taken: set[str]
) -> list[AttackSpec]:
    """Those that it has been tied to before, or else one named after it, or one of its kind."""
    free = [
        one
        for one in owner.attacks
        if one.kind not in (FEATURE, SPELL) and _name_of(one) not in taken
    ]
    fitting = [one for one in free if (one.weapon or _name_of(one)) in kinds and not one.source]
    namesakes = [one for one in free if _letters(one.name or "") == _letters(name)]
    namesakes += [one for one in fitting if squeezed(plain_name) in squeezed(one.name or "")]
    return [one for one in free if one.source == name] or [*namesakes, *fitting][:1]


def _letters(name: str) -> list[str]:
    """So that "Longsword, +1" is a "+1 longsword"."""
    return sorted(map(squeezed, name.split()))


def enchanted(attacks: list[AttackSpec], name: str, magic: Data) -> list[AttackSpec]:
    """With that item's weapon among them. What an attack says for itself wins."""
    own = next((one for one in attacks if _name_of(one) == magic["attack"]), None)
    if own and own.source == name:
        return attacks  # its stat block has been completed before
    given = own.to_data() if own else {"name": name, "weapon": magic["kind"]}
    usual = {"plus": magic.get("plus", 0), "source": name, **magic.get("keys", {})}
    data: Data = usual | given | {"magical": True}
    if magic.get("hit"):
        data["effect"] = [*data.get("effect", []), {"steps": magic["hit"]}]
    attack = validated(AttackSpec, data)
    further = [
        validated(
            AttackSpec,
            data | {"two_handed": False} | one | {"name": f"{magic['attack']} ({one['name']})"},
        )
        for one in magic.get("further", [])
    ]
    attacks = [attack if one is own else one for one in attacks] if own else [*attacks, attack]
    return attacks + further
