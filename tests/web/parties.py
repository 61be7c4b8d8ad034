"""Two parties as players would build them, each on a ledge with an adult dragon."""

_LEDGE = """
name = "The dragon's ledge"
edition = {edition}
rules = ["knockdown", "knockback-mass", "precipice", "npcko"]
[map]
grid = '''
##...........vvvv
#............vvvv
.............vvvv
.............vvvv
.............vvvv
.............vvvv
.............vvvv
.............vvvv
.............vvvv
#............vvvv
##...........vvvv
'''
legend = {{ v = {{ height_ft = -60 }} }}
[[creature]]
id = "dragon"
monster = "adult {colour} dragon"
at = "K5"
initiative = 0
[[creature]]
id = "kobold"
monster = "{kobold}"
count = 3
at = "L9"
initiative = -30
"""


def _pc(name, initiative, at, scores, keys):
    """The initiative bonuses are far apart, so that the order is always the same."""
    abilities = zip(("str", "dex", "con", "int", "wis", "cha"), scores, strict=True)
    lines = [f"{ability} = {score}" for ability, score in abilities]
    heading = f'[[creature]]\nid = "{name}"\npc = true\nat = "{at}"\ninitiative = {initiative}\n'
    return heading + "\n".join(lines) + keys


LEVEL_7 = "".join(
    [
        _LEDGE.format(edition=2014, colour="white", kobold="kobold"),
        _pc("lyra", 100, "D4", (8, 14, 14, 10, 12, 18), """
class = "bard"
level = 7
subclass = "lore"
species = "half-elf"
ac = 15
hp = 52
items = ["cloak of protection", "potion of healing"]
attack = [{ weapon = "rapier" }]
spellcasting.spells = [
    "vicious mockery", "minor illusion", "mage hand", "healing word", "faerie fire", "thunderwave",
    "feather fall", "hideous laughter", "shatter", "invisibility", "hypnotic pattern",
    "dispel magic", "polymorph", "counterspell", "haste",
]
"""),
        _pc("grom", 80, "G5", (18, 14, 16, 8, 12, 10), """
class = "barbarian"
level = 7
subclass = "berserker"
species = "half-orc"
ac = 15
hp = 75
skills = { athletics = 7 }
items = ["+1 greataxe", "potion of growth", "ring of feather falling"]
attack = [{ weapon = "greataxe" }, { weapon = "javelin" }]
"""),
        _pc("fen", 60, "D8", (10, 14, 14, 12, 18, 8), """
class = "druid"
level = 7
subclass = "land"
choices = { land = "mountain" }
species = "hill dwarf"
ac = 16
hp = 59
items = ["2 potions of healing"]
attack = [{ weapon = "quarterstaff" }]
spellcasting.spells = [
    "produce flame", "shillelagh", "guidance", "druidcraft", "entangle", "healing word",
    "cure wounds", "moonbeam", "heat metal", "gust of wind", "call lightning", "conjure animals",
    "protection from energy", "wall of fire", "freedom of movement",
]
"""),
        _pc("vex", 40, "C6", (8, 14, 14, 12, 10, 18), """
class = "warlock"
level = 7
subclass = "fiend"
species = "tiefling"
choices = { "pact boon" = "pact of the tome" }
ac = 14
hp = 52
features = ["agonizing blast", "repelling blast", "devil's sight", "fiendish vigor"]
items = ["ring of the ram"]
attack = [{ weapon = "dagger" }]
spellcasting.spells = [
    "eldritch blast", "chill touch", "prestidigitation", "hellish rebuke", "command", "misty step",
    "scorching ray", "fireball", "fly", "counterspell", "banishment",
]
"""),
        _pc("aldric", 20, "G7", (18, 10, 14, 8, 10, 16), """
class = "paladin"
level = 7
subclass = "devotion"
species = "gold dragonborn"
ac = 20
hp = 60
shield = true
skills = { athletics = 7 }
features = ["protection"]
items = ["dragon slayer longsword", "winged boots"]
attack = [{ weapon = "longsword" }, { weapon = "javelin" }]
spellcasting.spells = [
    "bless", "shield of faith", "divine favor", "command", "branding smite", "aid",
]
"""),
    ]
)  # fmt: skip

LEVEL_13 = "".join(
    [
        _LEDGE.format(edition=2024, colour="red", kobold="kobold warrior"),
        _pc("pip", 100, "G3", (8, 20, 14, 12, 12, 12), """
class = "rogue"
level = 13
subclass = "thief"
species = "halfling"
ac = 18
hp = 94
features = ["alert"]
masteries = ["rapier", "shortbow"]
items = ["+2 shortbow", "cloak of displacement", "slippers of spider climbing"]
attack = [{ weapon = "shortbow" }, { weapon = "rapier" }]
"""),
        _pc("brand", 80, "G5", (20, 12, 16, 10, 12, 8), """
class = "fighter"
level = 13
subclass = "champion"
species = "goliath"
choices = { "giant ancestry" = "stone's endurance" }
ac = 19
hp = 121
skills = { athletics = 10 }
features = ["great weapon fighting", "defense", "savage attacker"]
masteries = ["maul", "greatsword", "javelin", "pike"]
items = ["+2 maul", "dwarven plate", "potion of fire resistance"]
attack = [{ weapon = "maul" }, { weapon = "javelin" }]
"""),
        _pc("sun", 60, "G7", (10, 20, 14, 8, 16, 10), """
class = "monk"
level = 13
subclass = "open hand"
species = "wood elf"
ac = 18
hp = 94
features = ["grappler"]
items = ["winged boots", "potion of superior healing"]
attack = [{ weapon = "spear" }]
"""),
        _pc("oda", 40, "D8", (14, 10, 14, 10, 20, 10), """
class = "cleric"
level = 13
subclass = "life"
species = "dwarf"
choices = { "blessed strikes" = "potent spellcasting" }
ac = 20
hp = 107
items = ["ring of feather falling", "necklace of prayer beads (blessing)"]
attack = [{ weapon = "mace" }]
spellcasting.spells = [
    "sacred flame", "guidance", "spare the dying", "thaumaturgy", "light", "healing word",
    "guiding bolt", "sanctuary", "command", "spiritual weapon", "silence", "spirit guardians",
    "protection from energy", "dispel magic", "banishment", "freedom of movement", "flame strike",
    "heal", "blade barrier", "harm", "divine word", "fire storm",
]
"""),
        _pc("ember", 20, "C4", (8, 14, 16, 10, 10, 20), """
class = "sorcerer"
level = 13
subclass = "draconic"
species = "human"
choices = { "elemental affinity" = "cold" }
ac = 17
hp = 106
features = ["quickened spell", "twinned spell", "careful spell", "heightened spell"]
items = ["wand of magic missiles", "ring of fire resistance"]
spellcasting.spells = [
    "ray of frost", "fire bolt", "sorcerous burst", "mage hand", "minor illusion", "message",
    "shield", "feather fall", "thunderwave", "misty step", "mirror image", "fireball",
    "counterspell", "haste", "slow", "ice storm", "polymorph", "greater invisibility",
    "cone of cold", "telekinesis", "hold monster", "chain lightning", "disintegrate",
    "reverse gravity",
]
"""),
    ]
)  # fmt: skip
