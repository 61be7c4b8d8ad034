"""Expands the spells that a stat block names into attacks."""

from typing import Any

from knockabout.content.filling import filled, in_edition
from knockabout.content.grading import MARKER, NONE
from knockabout.encounters.entries import SPELL, entry_named, refuse_a_slip
from knockabout.encounters.numbers import numbers_of_action
from knockabout.engine.model import action
from knockabout.formats.creature import CreatureSpec, LimitedSpellSpec, SpellcastingSpec

Data = dict[str, Any]

_FACTS = ("editions", "school", "classes", "casting_time", "duration")  # no attack has these keys
_ROUNDS_IN = {"round": 1, "minute": 10, "hour": 600}


def spell_attacks(
    spec: CreatureSpec, casting: SpellcastingSpec, edition: int, features: list[Data]
) -> tuple[list[Data], list[str]]:
    """An attack for each spell that we have, and the names of the rest."""
    attacks: dict[str, Data] = {}
    ignored = []
    slotted = [(LimitedSpellSpec(spell=name), True) for name in casting.spells]
    for listed, takes_slot in [*slotted, *[(one, False) for one in casting.innate]]:
        entry = entry_named(spec, SPELL, listed.spell, edition)
        if entry is None:
            refuse_a_slip(spec, SPELL, listed.spell)
        # A monster has no use for a button that does nothing in a fight.
        if entry is None or (spec.is_printed and in_edition(entry, edition).get("support") == NONE):
            ignored.append(listed.spell)
            continue
        spell = _spell(entry, spec, casting, edition, features)
        if not takes_slot:
            spell |= _limits(listed, spell, taken=spell["name"] in attacks)
        elif spell.get("spell_level") and casting.slots:
            spell["pool"] = action.slot_pool(spell["spell_level"])
        attacks[spell["name"]] = spell
    return list(attacks.values()), ignored


def _spell(
    entry: Data, spec: CreatureSpec, casting: SpellcastingSpec, edition: int, features: list[Data]
) -> Data:
    entry = in_edition(entry, edition)
    template = {key: value for key, value in entry.items() if key not in _FACTS}
    for feature in features:
        template |= feature.get("changes_spell", {}).get(entry["name"], {})
    rounds = rounds_in(entry.get("duration", "1 round"))
    if entry.get("support") in (MARKER, NONE):
        template.setdefault("steps", [marker_step(entry["name"], rounds)])
    numbers = numbers_of_action(spec, edition, casting.ability, True) | {"duration": rounds}
    usual = {"kind": action.SPELL, "cost": action.ACTION, "ability": casting.ability}
    return usual | dict(filled(template, numbers))


def rounds_in(duration: str) -> int:
    """0, which is for good, for what is measured in days or lasts until it is ended."""
    number, _, unit = duration.partition(" ")
    return int(number) * _ROUNDS_IN.get(unit.removesuffix("s"), 0) if number.isdecimal() else 0


def marker_step(name: str, rounds: int) -> Data:
    return {"do": "apply", "status": {"name": name}, "rounds": rounds}


def _limits(listed: LimitedSpellSpec, spell: Data, taken: bool) -> Data:
    limits = listed.to_data()
    del limits["spell"]
    if "level" in limits:
        limits["cast_at"] = limits.pop("level")
    if taken and not listed.name:
        limits["name"] = f"{spell['name']} ({listed.cost or 'innate'})"
    return limits
