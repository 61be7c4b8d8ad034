"""The weapons of both SRDs, and a baton."""

from dataclasses import dataclass
from typing import Final

from knockabout.engine.dice.dice import Dice
from knockabout.engine.model.damage import DamagePart, parse_damage


@dataclass(frozen=True)
class Weapon:
    name: str
    damage: DamagePart
    properties: frozenset[str]
    range_ft: tuple[int, int]
    versatile_sides: int

    def dice(self, two_handed: bool) -> Dice:
        if two_handed and self.versatile_sides:
            return Dice(1, self.versatile_sides)
        return self.damage.dice

    def properties_in(self, two_handed: bool) -> frozenset[str]:
        """In this grip."""
        if two_handed and self.versatile_sides:
            return self.properties | {"two-handed"}
        return self.properties


def _weapon(
    name: str,
    damage: str,
    properties: str = "",
    range_ft: tuple[int, int] = (0, 0),
    versatile: int = 0,
) -> Weapon:
    part = parse_damage(damage)[0]
    named = properties.split()
    named += [] if "ranged" in named or "unarmed" in named else ["melee"]
    return Weapon(name, part, frozenset(named), range_ft, versatile)


WITHOUT_METAL: Final = frozenset(
    [
        "unarmed strike",
        "club",
        "greatclub",
        "quarterstaff",
        "sling",
        "shortbow",
        "longbow",
        "blowgun",
        "whip",
        "net",
    ]
)

_IN_BOTH: Final = [
    _weapon("club", "1d4 bludgeoning", "light"),
    _weapon("dagger", "1d4 piercing", "finesse light", (20, 60)),
    _weapon("greatclub", "1d8 bludgeoning", "two-handed"),
    _weapon("handaxe", "1d6 slashing", "light", (20, 60)),
    _weapon("javelin", "1d6 piercing", "", (30, 120)),
    _weapon("light hammer", "1d4 bludgeoning", "light", (20, 60)),
    _weapon("mace", "1d6 bludgeoning"),
    _weapon("quarterstaff", "1d6 bludgeoning", versatile=8),
    _weapon("sickle", "1d4 slashing", "light"),
    _weapon("spear", "1d6 piercing", "", (20, 60), versatile=8),
    _weapon("dart", "1d4 piercing", "ranged finesse", (20, 60)),
    _weapon("light crossbow", "1d8 piercing", "ranged loading two-handed", (80, 320)),
    _weapon("shortbow", "1d6 piercing", "ranged two-handed", (80, 320)),
    _weapon("sling", "1d4 bludgeoning", "ranged", (30, 120)),
    _weapon("battleaxe", "1d8 slashing", versatile=10),
    _weapon("flail", "1d8 bludgeoning"),
    _weapon("glaive", "1d10 slashing", "heavy reach two-handed"),
    _weapon("greataxe", "1d12 slashing", "heavy two-handed"),
    _weapon("greatsword", "2d6 slashing", "heavy two-handed"),
    _weapon("halberd", "1d10 slashing", "heavy reach two-handed"),
    _weapon("longsword", "1d8 slashing", versatile=10),
    _weapon("maul", "2d6 bludgeoning", "heavy two-handed"),
    _weapon("morningstar", "1d8 piercing"),
    _weapon("pike", "1d10 piercing", "heavy reach two-handed"),
    _weapon("rapier", "1d8 piercing", "finesse"),
    _weapon("scimitar", "1d6 slashing", "finesse light"),
    _weapon("shortsword", "1d6 piercing", "finesse light"),
    _weapon("warhammer", "1d8 bludgeoning", versatile=10),
    _weapon("whip", "1d4 slashing", "finesse reach"),
    _weapon("blowgun", "1 piercing", "ranged loading", (25, 100)),
    _weapon("hand crossbow", "1d6 piercing", "ranged light loading", (30, 120)),
    _weapon("heavy crossbow", "1d10 piercing", "ranged heavy loading two-handed", (100, 400)),
    _weapon("longbow", "1d8 piercing", "ranged heavy two-handed", (150, 600)),
    _weapon("unarmed strike", "1 bludgeoning", "unarmed"),
    _weapon("baton", "1 bludgeoning", "finesse light"),
]
_ONLY_2014: Final = [
    _weapon("lance", "1d12 piercing", "reach unwieldy"),
    _weapon("net", "0 bludgeoning", "ranged", (5, 15)),
    _weapon("trident", "1d6 piercing", "", (20, 60), versatile=8),
    _weapon("war pick", "1d8 piercing"),
]
_ONLY_2024: Final = [
    _weapon("lance", "1d10 piercing", "heavy reach two-handed"),
    _weapon("trident", "1d8 piercing", "", (20, 60), versatile=10),
    _weapon("war pick", "1d8 piercing", versatile=10),
    _weapon("musket", "1d12 piercing", "ranged loading two-handed", (40, 120)),
    _weapon("pistol", "1d10 piercing", "ranged loading", (30, 90)),
]

WEAPONS: Final = {
    2014: {weapon.name: weapon for weapon in _IN_BOTH + _ONLY_2014},
    2024: {weapon.name: weapon for weapon in _IN_BOTH + _ONLY_2024},
}
WEAPON_NAMES: Final = sorted({*WEAPONS[2014], *WEAPONS[2024]})
PROPERTIES: Final = sorted(
    {name for weapon in _IN_BOTH + _ONLY_2014 + _ONLY_2024 for name in weapon.properties}
)


def weapon_named(name: str, edition: int) -> Weapon:
    """The edition's own version or, for a weapon that it lacks, the other's."""
    return WEAPONS[edition].get(name) or WEAPONS[2014 if edition == 2024 else 2024][name]
