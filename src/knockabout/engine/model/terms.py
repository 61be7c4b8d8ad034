"""Sizes and abilities. They are small integers, because the engine compares and indexes by them."""

from typing import Final

SQUARE_FT: Final = 5

TINY: Final = 0
SMALL: Final = 1
MEDIUM: Final = 2
LARGE: Final = 3
HUGE: Final = 4
GARGANTUAN: Final = 5
SIZES: Final = ("tiny", "small", "medium", "large", "huge", "gargantuan")
# These are not 5e sizes. They count as Gargantuan, unless a house rule tells them apart.
OVERSIZES: Final = ("colossal", "titanic")
WIDTHS: Final[tuple[int, ...]] = (1, 1, 1, 2, 3, 4)

STR: Final = 0
DEX: Final = 1
CON: Final = 2
INT: Final = 3
WIS: Final = 4
CHA: Final = 5
ABILITIES: Final = ("str", "dex", "con", "int", "wis", "cha")
ABILITY_NAMES: Final = (
    "Strength",
    "Dexterity",
    "Constitution",
    "Intelligence",
    "Wisdom",
    "Charisma",
)

CREATURE_TYPES: Final = (
    *("aberration", "beast", "celestial", "construct", "dragon", "elemental", "fey"),
    *("fiend", "giant", "humanoid", "monstrosity", "ooze", "plant", "undead"),
)
SKILLS: Final = {
    "acrobatics": DEX,
    "animal handling": WIS,
    "arcana": INT,
    "athletics": STR,
    "deception": CHA,
    "history": INT,
    "insight": WIS,
    "intimidation": CHA,
    "investigation": INT,
    "medicine": WIS,
    "nature": INT,
    "perception": WIS,
    "performance": CHA,
    "persuasion": CHA,
    "religion": INT,
    "sleight of hand": DEX,
    "stealth": DEX,
    "survival": WIS,
}


def modifier(score: int) -> int:
    return (score - 10) // 2


def in_eighths(challenge_rating: str) -> int:
    """0 for what is no rating at all."""
    top, _, bottom = challenge_rating.partition("/")
    is_rating = top.isdecimal() and (bottom or "1").isdecimal() and int(bottom or "1") > 0
    return 8 * int(top) // int(bottom or "1") if is_rating else 0


def rating_of(eighths: int) -> str:
    return f"1/{8 // eighths}" if 0 < eighths < 8 else str(eighths // 8)


def size_named(name: str) -> int:
    return GARGANTUAN if name in OVERSIZES else SIZES.index(name)


# What a check can be for, besides its skill.
CLIMBING: Final = "climbing"
SWIMMING: Final = "swimming"
