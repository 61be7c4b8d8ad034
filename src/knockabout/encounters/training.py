"""What a creature's features do to its weapons and to its other actions, once and for all."""

from collections.abc import Sequence
from typing import Any

from knockabout.encounters.repertoire import Repertoire
from knockabout.engine.dice.dice import Dice
from knockabout.engine.model.damage import DamagePart, format_damage, parse_damage
from knockabout.engine.model.terms import ABILITIES, modifier
from knockabout.engine.model.weapons import weapon_named
from knockabout.errors import at_place
from knockabout.formats.base import validated
from knockabout.formats.creature import CreatureSpec
from knockabout.formats.training import TrainingSpec, WithWeaponSpec

Data = dict[str, Any]


def training_of(has: Repertoire) -> list[TrainingSpec]:
    found = []
    for feature in has.features:
        with at_place(feature.name):
            found += [validated(TrainingSpec, one) for one in has.filled(feature, "weapons", [])]
    return found


def with_joined_steps(has: Repertoire, attack: Data) -> Data:
    """Those that features add to the end of an action or a spell, whatever pays for it."""
    name = attack["name"].partition(" (")[0]
    joining = [one for one in has.features if name in one.entry.get("joins", {})]
    more = [step for one in joining for step in has.filled(one, "joins", {})[name]]
    return attack | {"steps": [*attack.get("steps", []), *more]} if more else attack


def made_with_a_weapon(
    attack: Data, weapons: Sequence[Data], wielder: CreatureSpec, edition: int
) -> Data:
    """An action with `with_weapon` has an option for each weapon that suits, the best first."""
    own = dict(attack)
    spec = validated(WithWeaponSpec, own.pop("with_weapon"))
    ways: dict[str, Data] = {}
    for weapon in sorted(filter(_is_an_attack, weapons), key=_twice_mean, reverse=True):
        two_handed = bool(weapon.get("two_handed"))
        if spec.suits(weapon_named(weapon["weapon"], edition), two_handed) and not (
            wielder.shield and two_handed
        ):
            ways |= _ways(weapon, own, spec, wielder)
    if not ways:
        note = {"do": "note", "text": "has no weapon for it among its attacks"}
        return own | {"on_self": True, "effect": [], "steps": [note]}
    first = next(iter(ways.values()))
    return first | {"options": {name: differences(first, way) for name, way in ways.items()}}


def differences(usual: Data, way: Data) -> Data:
    """As an attack's `options` has them."""
    changed = {key: value for key, value in way.items() if usual.get(key) != value}
    return dict.fromkeys(sorted(usual.keys() - way.keys()), False) | changed


def _is_an_attack(weapon: Data) -> bool:
    return weapon["cost"] == "attack" and {"weapon", "to_hit", "damage"} <= weapon.keys()


def _twice_mean(weapon: Data) -> int:
    return sum(part.dice.twice_mean for part in parse_damage(weapon["damage"]))


def _ways(weapon: Data, own: Data, spec: WithWeaponSpec, wielder: CreatureSpec) -> dict[str, Data]:
    ability = own["ability"] if spec.own_ability else weapon["ability"]
    new, old = (modifier(wielder.scores[ABILITIES.index(a)]) for a in (ability, weapon["ability"]))
    main, *rest = parse_damage(weapon["damage"])
    dice: Dice = main.dice.plus(new - old)
    way = {key: value for key, value in weapon.items() if key != "options"} | own
    way |= {"ability": ability, "to_hit": weapon["to_hit"] + new - old}
    way["effect"] = [*weapon["effect"], *own.get("effect", [])]
    kinds = {weapon["name"]: spec.type or main.type}
    if spec.type:
        kinds[f"{weapon['name']}, {main.type}"] = main.type
    return {
        name: way | {"damage": format_damage((DamagePart(dice, kind), *rest))}
        for name, kind in kinds.items()
    }
