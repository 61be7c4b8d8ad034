"""The keys of a stat block that follow from its classes and features. Any that is given wins."""

from collections import Counter
from typing import Any

from knockabout.content.slots import pact_slots, slots_of
from knockabout.encounters.repertoire import Repertoire
from knockabout.engine.model.action import slot_pool
from knockabout.engine.model.terms import ABILITIES, modifier
from knockabout.formats.creature import CreatureSpec

Data = dict[str, Any]

_MENTAL = ("int", "wis", "cha")


def proficiency_at(level: int) -> int:
    return 2 + (level - 1) // 4


def with_level(spec: CreatureSpec) -> CreatureSpec:
    """These two come first, since the features' numbers use them."""
    if not spec.class_levels:
        return spec
    level = sum(spec.class_levels.values())
    is_given = "proficiency" in spec.model_fields_set
    proficiency = spec.proficiency if is_given else proficiency_at(level)
    return spec.model_copy(update={"level": level, "proficiency": proficiency})


def derived_keys(has: Repertoire) -> Data:
    given = has.spec.to_data()
    derived = _set_by_features(has)
    _add_from_features(has, derived)
    keys = {key: _with_given(value, given.get(key)) for key, value in derived.items()}
    for key, usual in (("saves", _saves(has)), ("pools", _pools(has))):
        if usual:
            keys[key] = usual | given.get(key, {})
    if casting := _spellcasting(has):
        keys["spellcasting"] = casting | given.get("spellcasting", {})
    return keys


def _with_given(derived: Any, given: Any) -> Any:
    if isinstance(derived, list):
        return list(dict.fromkeys([*(given or []), *derived]))
    if isinstance(derived, dict):
        return derived | (given or {})
    return derived if given is None else given


def _set_by_features(has: Repertoire) -> Data:
    """Of two numbers for one key, the higher counts."""
    keys: Data = {}
    for feature in has.features:
        if "default" in feature.entry:
            keys[feature.entry["key"]] = has.filled(feature, "default", None)
        for key, value in has.filled(feature, "sets", {}).items():
            value = _as_number(value)
            keys[key] = max(value, keys.get(key, value)) if isinstance(value, int) else value
    return keys


def _add_from_features(has: Repertoire, keys: Data) -> None:
    for feature in has.features:
        for key, value in has.filled(feature, "adds", {}).items():
            if isinstance(value, list):
                keys[key] = [*keys.get(key, []), *value]
            else:
                keys[key] = keys.get(key, _usual(has.spec, key)) + _as_number(value)


def _usual(spec: CreatureSpec, key: str) -> Any:
    return modifier(spec.dexterity) if key == "initiative" else getattr(spec, key)


def _as_number(value: Any) -> Any:
    """A gap is filled in as text."""
    return int(value) if isinstance(value, str) and value.lstrip("+-").isdecimal() else value


def _saves(has: Repertoire) -> dict[str, int]:
    """Only its first class gives it any."""
    proficient = [ability for one in has.classes[:1] for ability in one.table.get("saves", [])]
    proficient += [ability for one in has.features for ability in has.listed(one, "saves")]
    bonus = sum(one.entry.get("save_bonus", 0) for one in has.features)
    return {
        ability: modifier(score) + bonus + (has.spec.proficiency if ability in proficient else 0)
        for ability, score in zip(ABILITIES, has.spec.scores, strict=True)
        if bonus or ability in proficient
    }


def _pools(has: Repertoire) -> Data:
    """Where two features name one pool, it has the larger size and the later one's other keys."""
    pact = pact_slots([one.caster for one in has.classes])
    pools: Data = {slot_pool(level): {"short_rest": count} for level, count in pact.items()}
    pools |= {hit_dice_pool(sides): {"size": count} for sides, count in hit_dice(has).items()}
    for feature in has.features:
        for name, pool in has.filled(feature, "pools", {}).items():
            both = [pools.get(name, {}), pool]
            sizes = [max(0, _as_number(one["size"])) for one in both if "size" in one]
            pools[name] = both[0] | pool | ({"size": max(sizes)} if sizes else {})
    return pools


def hit_dice(has: Repertoire) -> dict[int, int]:
    """How many of each size, largest first."""
    dice = [one.table.get("hit_die") for one in has.classes for _ in range(one.level)]
    return dict(Counter(sorted(filter(None, dice), reverse=True)))


def hit_dice_pool(sides: int) -> str:
    return f"d{sides} hit dice"


def _spellcasting(has: Repertoire) -> Data:
    casters = [one for one in has.classes if "slots" in one.table]
    if not casters:
        casts = has.classes and has.spec.spellcasting
        return {"ability": best_mental_ability(has.spec)} if casts else {}
    main = max(casters, key=lambda one: one.level)
    slots = slots_of([one.caster for one in casters], has.edition)
    return {"ability": main.table["casting_ability"], "slots": slots}


def best_mental_ability(spec: CreatureSpec) -> str:
    return max(_MENTAL, key=lambda ability: spec.scores[ABILITIES.index(ability)])
