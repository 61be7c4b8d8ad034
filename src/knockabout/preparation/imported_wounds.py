"""What a PC from another tool has lost and spent, as the party's record would hold it."""

import re
from collections import Counter

from knockabout.content.slots import pact_slots
from knockabout.encounters.derived_keys import hit_dice_pool
from knockabout.encounters.repertoire import Repertoire
from knockabout.encounters.rests import Uses
from knockabout.engine.model.action import slot_pool
from knockabout.engine.model.names import folded
from knockabout.importers.characters.character import PACT, Character
from knockabout.preparation.wounds import Wounds

_MOST_EXHAUSTION = 5


def wounds_of(character: Character, has: Repertoire, pools: Uses) -> Wounds:
    """`pools` are its slots and uses when fresh."""
    used = _slots(character, has, pools) | _hit_dice(character, has) | _uses(character, has, pools)
    spent = {pool: min(count, pools[pool]) for pool, count in used.items() if pool in pools}
    spent = {pool: count for pool, count in spent.items() if count > 0}
    damage = min(character.damage, character.hp)
    exhaustion = max(0, min(character.exhaustion, _MOST_EXHAUSTION))
    return Wounds(damage, character.temp_hp, exhaustion, spent, down=damage == character.hp)


def _slots(character: Character, has: Repertoire, pools: Uses) -> Uses:
    pact_levels, spent = pact_slots([one.caster for one in has.classes]), {}
    for level in range(1, 10):
        pool, kinds = slot_pool(level), (level, PACT) if level in pact_levels else (level,)
        spent[pool] = sum(character.slots_spent.get(kind, 0) for kind in kinds)
        if any(kind in character.slots_left for kind in kinds):
            left = sum(character.slots_left.get(kind, 0) for kind in kinds)
            spent[pool] = pools.get(pool, 0) - left
    return spent


def _hit_dice(character: Character, has: Repertoire) -> Uses:
    sides = {one.name: one.table.get("hit_die", 0) for one in has.classes}
    spent: Counter[str] = Counter()
    for one in character.classes:
        spent[hit_dice_pool(sides.get(folded(one.name), 0))] += one.hit_dice_spent
    return dict(spent)


def _uses(character: Character, has: Repertoire, pools: Uses) -> Uses:
    spent: Uses = {}
    # Of these the file counts how many there are, and its uses are those of only one.
    used_up = [one.name for one in has.features if one.entry.keys() & {"potion", "consumed"}]
    for name in character.uses_spent | character.uses_left:
        pool = _pool_of(folded(name), has, pools)
        if pool and pool not in used_up:
            left = character.uses_left.get(name)
            count = character.uses_spent[name] if left is None else pools[pool] - left
            spent[pool] = max(count, spent.get(pool, 0))
    return spent


def _pool_of(name: str, has: Repertoire, pools: Uses) -> str:
    """The one that its name starts with, as in "ki points", or else its feature's only one."""
    starting = [pool for pool in pools if re.match(rf"{re.escape(pool)}s?\b", name)]
    brought = [
        pool
        for feature in has.features
        if feature.name == name
        for pool in feature.entry.get("pools", {})
        if pool in pools
    ]
    return max(starting, key=len, default=brought[0] if len(brought) == 1 else "")
