"""A caster "me" at A1, with 18 in its casting ability, and what its tests ask of it."""

import pytest

from knockabout.engine.actions.legality import user_objection
from knockabout.engine.pools import uses_left
from tests.support import Stage, foe, hero

ABILITY = {"cleric": "wis", "druid": "wis", "wizard": "int"}
SUBCLASS = {
    "bard": "lore",
    "cleric": "life",
    "druid": "land",
    "sorcerer": "draconic",
    "warlock": "fiend",
    "wizard": "evocation",
}

both_editions = pytest.mark.parametrize("edition", [2014, 2024])


def caster(name, level, edition, *others, spells="", sub=False, rules="", grid="", **keys):
    """`spells` are parted by commas. With no others, an "ogre" stands at B1."""
    keys = {"class": name, "level": level, ABILITY.get(name, "cha"): 18, **keys}
    keys |= {"subclass": SUBCLASS[name]} if sub else {}
    keys |= {"spellcasting": {"spells": spells.split(", ")}} if spells else {}
    others = others or [foe("ogre", "B1")]
    return Stage(hero("me", "A1", **keys), *others, edition=edition, rules=rules, grid=grid)


def left(stage, pool):
    return uses_left(stage["me"], pool)


def drain(stage, pool):
    stage["me"].set_count(pool, stage["me"].stats.pools[pool])


def objection(stage, name, **declared):
    return user_objection(stage.fight, stage["me"], stage.action("me", name, **declared))


def dice_of(stage, name, **declared):
    return " + ".join(map(str, stage.action("me", name, **declared).damage))
