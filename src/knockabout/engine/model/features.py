"""The traits and class features that the engine itself looks for, by name."""

from typing import Final

PACK_TACTICS: Final = "pack tactics"
MAGIC_RESISTANCE: Final = "magic resistance"
UNDEAD_FORTITUDE: Final = "undead fortitude"
SURE_FOOTED: Final = "sure-footed"
UNCANNY_DODGE: Final = "uncanny dodge"
EVASION: Final = "evasion"
SLOW_FALL: Final = "slow fall"
DIVINE_SMITE: Final = "divine smite"
TWO_WEAPON_FIGHTING: Final = "two-weapon fighting"
DUAL_WIELDER: Final = "dual wielder"
HEALERS_KIT: Final = "healer's kit"

PASSIVE_FEATURES: Final = (
    PACK_TACTICS,
    MAGIC_RESISTANCE,
    UNDEAD_FORTITUDE,
    SURE_FOOTED,
    UNCANNY_DODGE,
    EVASION,
    SLOW_FALL,
    DIVINE_SMITE,
    TWO_WEAPON_FIGHTING,
    DUAL_WIELDER,
    HEALERS_KIT,
)
