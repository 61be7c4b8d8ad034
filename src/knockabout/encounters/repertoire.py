"""Expands the spells and features that a stat block names into attacks, from `data/`."""

import tomllib
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from typing import Any

from knockabout.engine.model import action
from knockabout.engine.model.features import PASSIVE_FEATURES
from knockabout.engine.model.terms import ABILITIES, DEX, STR, WIS, modifier
from knockabout.errors import InputError
from knockabout.formats.creature import CreatureSpec, LimitedSpellSpec, SpellcastingSpec

SNEAK_ATTACK = "sneak attack"
REPELLING_BLAST = "repelling blast"
_ALIASES = {"open hand technique": "open hand", "flurry of blows": "open hand"}
# Near enough to be a slip, and not another spell such as "mass healing word".
_TYPO_LIKENESS = 0.87

Data = dict[str, Any]


@cache
def templates(kind: str) -> dict[str, Data]:
    """`kind` is "spells" or "features"."""
    return tomllib.loads(files(__package__).joinpath("data", f"{kind}.toml").read_text("utf-8"))


def known_features() -> list[str]:
    return [*templates("features"), *PASSIVE_FEATURES, SNEAK_ATTACK, REPELLING_BLAST]


def recognise(kind: str, name: str, known: list[str], owner: CreatureSpec) -> str | None:
    """Our name for it, or None for one that we do not run.

    A likely slip is an error, except in a printed stat block, whose "frost bolt" means itself.
    """
    squeezed = {_squeezed(one): one for one in known}
    key = _squeezed(_ALIASES.get(name, name))
    if key in squeezed:
        return squeezed[key]
    if owner.is_printed:
        return None
    for near in get_close_matches(key, squeezed, n=1, cutoff=_TYPO_LIKENESS):
        raise InputError(f'unknown {kind} "{name}". Did you mean "{squeezed[near]}"?')
    return None


def _squeezed(name: str) -> str:
    return "".join(filter(str.isalnum, name))


def feature_attack(name: str, spec: CreatureSpec, edition: int) -> Data:
    scores = spec.scores
    ability = STR if scores[STR] >= scores[DEX] else DEX
    values = {
        "to_hit": modifier(scores[ability]) + spec.proficiency,
        "dc": 8 + modifier(scores[WIS]) + spec.proficiency,
        "modifier": modifier(scores[ability]),
    }
    filled = _filled(templates("features")[name], edition, spec.level, values)
    return {"name": name, "kind": action.FEATURE, "ability": ABILITIES[ability], **filled}


def spell_attacks(
    spec: CreatureSpec, casting: SpellcastingSpec, edition: int, features: list[str]
) -> tuple[list[Data], list[str]]:
    """The spells that we run, and the names of the rest."""
    attacks: dict[str, Data] = {}
    ignored = []
    slotted = [(LimitedSpellSpec(spell=name), True) for name in casting.spells]
    for entry, takes_slot in [*slotted, *[(entry, False) for entry in casting.innate]]:
        name = recognise("spell", entry.spell, list(templates("spells")), spec)
        if name is None:
            ignored.append(entry.spell)
            continue
        spell = _spell(name, spec, casting, edition)
        if name == "eldritch blast" and REPELLING_BLAST in features:
            largest = "large" if edition == 2024 else "gargantuan"
            spell["effect"] = {"push_ft": 10, "max_size": largest, "optional": True}
        if not takes_slot:
            spell |= _limits(entry, spell, taken=name in attacks)
        elif spell.get("spell_level") and casting.slots:
            spell["pool"] = action.slot_pool(spell["spell_level"])
        attacks[spell["name"]] = spell
    return list(attacks.values()), ignored


def _spell(name: str, spec: CreatureSpec, casting: SpellcastingSpec, edition: int) -> Data:
    bonus = modifier(spec.scores[ABILITIES.index(casting.ability)])
    dc = casting.dc or 8 + bonus + spec.proficiency
    values = {
        "to_hit": dc - 8 if casting.to_hit is None else casting.to_hit,
        "dc": dc,
        "modifier": bonus,
        "tier": 1 + sum(spec.level >= level for level in (5, 11, 17)),
    }
    filled = _filled(templates("spells")[name], edition, spec.level, values)
    return {
        "name": name,
        "kind": action.SPELL,
        "cost": action.ACTION,
        "ability": casting.ability,
    } | filled


def _limits(entry: LimitedSpellSpec, spell: Data, taken: bool) -> Data:
    limits = entry.to_data()
    del limits["spell"]
    if "level" in limits:
        limits["cast_at"] = limits.pop("level")
    if taken and not entry.name:
        limits["name"] = f"{spell['name']} ({entry.cost or 'innate'})"
    return limits


def _filled(template: Data, edition: int, level: int, values: dict[str, int]) -> Data:
    chosen = {**template, **(template.get("in_2024", {}) if edition == 2024 else {})}
    chosen.pop("in_2024", None)

    def fill(value: Any) -> Any:
        if isinstance(value, str):
            return value.format(level=level, **values)
        if isinstance(value, list):
            return [fill(item) for item in value]
        if isinstance(value, dict) and "by_level" in value:
            reached = [entry for start, entry in value["by_level"].items() if int(start) <= level]
            return fill(reached[-1])
        if isinstance(value, dict):
            return {key: fill(item) for key, item in value.items()}
        return value

    return {key: fill(value) for key, value in chosen.items()}
