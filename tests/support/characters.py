"""Characters made at random, within the rules."""

from knockabout import content
from knockabout.encounters.catalogue import catalogue
from knockabout.encounters.classes import class_table, subclass_level
from knockabout.encounters.prerequisites import unmet_prerequisite
from knockabout.encounters.repertoire import Repertoire
from knockabout.encounters.specimens import specimen, with_choices
from knockabout.encounters.spell_attacks import castable_levels
from knockabout.formats.base import validated
from knockabout.formats.creature import CreatureSpec

SCORES = {"str": 16, "dex": 14, "con": 14, "int": 16, "wis": 16, "cha": 16}


def plain_character(name, level, edition, turn=0):
    """With its SRD subclass as soon as it can have it, and every choice made."""
    table = class_table(name, edition)
    [subclass] = table["subclasses"]
    keys = {"class": name, "level": level, "ac": 15, "hp": 8 * level, **SCORES}
    keys |= {"subclass": subclass} if level >= subclass_level(table, subclass) else {}
    return with_choices(keys, edition, turn=turn)


def random_character(random, edition, level, class_name=None):
    """With a species, up to four picks such as feats, two items and eight spells."""
    name = class_name or random.choice(list(content.CLASSES))
    keys = plain_character(name, level, edition, random.randrange(60))
    keys["species"] = random.choice(catalogue("species", edition)).name
    items = random.sample([one for one in catalogue("item", edition) if one.support != "none"], 2)
    keys["items"] = [specimen(one, turn=random.randrange(60))["items"][0] for one in items]
    [levels] = _repertoire(keys, edition).classes
    spells = [
        one.name
        for one in catalogue("spell", edition)
        if name in one.classes
        and one.support != "none"
        and one.entry["spell_level"] in castable_levels(levels, edition)
    ]
    keys["spellcasting"] = {"spells": random.sample(spells, min(8, len(spells)))}
    picks = [
        one.name
        for one in (*catalogue("feature", edition), *catalogue("feat", edition))
        if "group" in one.entry and one.place in (name, "feats")
    ]
    for pick in random.sample(picks, 4):
        wider = keys | {"features": [*keys.get("features", []), pick]}
        has = _repertoire(wider, edition)
        if not any(unmet_prerequisite(has, one) for one in has.features):
            keys = wider
    return with_choices(keys, edition, turn=random.randrange(60))


def random_spells(random, edition, count):
    """Of any class and level, from those that do more than leave a marker."""
    spells = [one.name for one in catalogue("spell", edition) if one.support in ("runs", "partly")]
    return random.sample(spells, count)


def _repertoire(keys, edition):
    return Repertoire(validated(CreatureSpec, keys), edition)
