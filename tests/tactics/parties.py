"""A character of each class as a player would build it, at any level and in either edition."""

from knockabout.encounters.catalogue import catalogue
from knockabout.encounters.prerequisites import unmet_prerequisite
from knockabout.encounters.repertoire import Repertoire
from knockabout.encounters.spell_attacks import castable_levels
from knockabout.formats.base import validated
from knockabout.formats.creature import CreatureSpec
from tests.support.characters import plain_character

# Its best score, AC, Hit Die and weapons.
_BUILDS = {
    "barbarian": ("str", 15, 12, "greataxe, javelin"),
    "bard": ("cha", 14, 8, "rapier"),
    "cleric": ("wis", 18, 8, "mace"),
    "druid": ("wis", 15, 8, "quarterstaff"),
    "fighter": ("str", 18, 10, "greatsword, javelin"),
    "monk": ("dex", 16, 8, "shortsword, dart"),
    "paladin": ("str", 18, 10, "longsword, javelin"),
    "ranger": ("dex", 16, 10, "longbow, shortsword"),
    "rogue": ("dex", 16, 8, "rapier, shortbow"),
    "sorcerer": ("cha", 14, 6, "dagger"),
    "warlock": ("cha", 14, 8, "dagger"),
    "wizard": ("int", 12, 6, "dagger"),
}
_SPELLS = {
    "bard": "vicious mockery, healing word, faerie fire, hideous laughter, thunderwave, heat metal,"
    " hold person, shatter, hypnotic pattern, fear, polymorph, greater invisibility, hold monster,"
    " mass cure wounds, dominate person, irresistible dance, forcecage, power word stun,"
    " power word kill",
    "cleric": "sacred flame, spare the dying, bless, healing word, guiding bolt, shield of faith,"
    " command, spiritual weapon, aid, lesser restoration, spirit guardians, revivify,"
    " mass healing word, banishment, flame strike, mass cure wounds, heal, harm, fire storm,"
    " holy aura, mass heal",
    "druid": "produce flame, shillelagh, entangle, faerie fire, healing word, moonbeam,"
    " spike growth, flaming sphere, call lightning, conjure animals, ice storm, wall of fire,"
    " polymorph, insect plague, sunbeam, heal, fire storm, sunburst",
    "paladin": "bless, divine favor, shield of faith, cure wounds, divine smite, searing smite,"
    " branding smite, shining smite, magic weapon, aid, revivify, death ward, banishment",
    "ranger": "hunter's mark, cure wounds, ensnaring strike, spike growth, conjure animals,"
    " stoneskin",
    "sorcerer": "fire bolt, shield, magic missile, burning hands, scorching ray, mirror image,"
    " misty step, fireball, haste, counterspell, slow, greater invisibility, cone of cold,"
    " chain lightning, disintegrate, finger of death, dominate monster, meteor swarm",
    "warlock": "eldritch blast, hex, hellish rebuke, hold person, shatter, hypnotic pattern,"
    " counterspell, banishment, blight, hold monster, circle of death, finger of death,"
    " dominate monster, power word kill",
    "wizard": "fire bolt, ray of frost, mage armor, shield, magic missile, sleep, grease, web,"
    " misty step, mirror image, fireball, counterspell, haste, hypnotic pattern, banishment,"
    " black tentacles, arcane hand, wall of force, cone of cold, disintegrate, forcecage, maze,"
    " meteor swarm, time stop",
}
_PICKS = {
    "fighter": "great weapon fighting",
    "paladin": "dueling",
    "ranger": "archery",
    "sorcerer": "quickened spell, twinned spell, careful spell, heightened spell, empowered spell",
    "warlock": "agonizing blast, repelling blast",
}
CLASSES = tuple(_BUILDS)


def _listed(words):
    return [one.strip() for one in words.split(",") if one]


def player(name, level, edition, **given):
    best, ac, die, weapons = _BUILDS[name]
    keys = plain_character(name, level, edition)
    keys |= {"str": 10, "dex": 14, "con": 14, "int": 10, "wis": 14, "cha": 14}
    keys |= {best: min(20, 16 + level // 4 * 2), "ac": ac + level // 8}
    keys |= {"hp": die + 2 + (level - 1) * (die // 2 + 3)}
    keys |= {"attack": [{"weapon": one} for one in _listed(weapons)]}
    keys["items"] = ["potion of healing"]
    has = Repertoire(validated(CreatureSpec, keys), edition)
    levels = castable_levels(has.classes[0], edition)
    known = {one.name: one.entry["spell_level"] for one in catalogue("spell", edition)}
    if name in _SPELLS:
        spells = [one for one in _listed(_SPELLS[name]) if known.get(one) in levels]
        keys["spellcasting"] = {"spells": spells}
    for pick in _listed(_PICKS.get(name, "")):
        wider = keys | {"features": [*keys.get("features", []), pick]}
        has = Repertoire(validated(CreatureSpec, wider), edition)
        if not any(unmet_prerequisite(has, one) for one in has.features):
            keys = wider
    return keys | {"id": name, "pc": True} | given
