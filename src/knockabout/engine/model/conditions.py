"""The conditions, and where a creature is: one bit each, so that most checks are a single `&`."""

from typing import Final

from mypy_extensions import i64

# The SRD's conditions. Exhaustion has levels, so it is a number on the creature.
PRONE: Final = 1 << 0
INCAPACITATED: Final = 1 << 1
UNCONSCIOUS: Final = 1 << 2
RESTRAINED: Final = 1 << 3
GRAPPLED: Final = 1 << 4
PARALYZED: Final = 1 << 5
STUNNED: Final = 1 << 6
PETRIFIED: Final = 1 << 7
POISONED: Final = 1 << 8
FRIGHTENED: Final = 1 << 9
BLINDED: Final = 1 << 10
INVISIBLE: Final = 1 << 11
CHARMED: Final = 1 << 12
DEAFENED: Final = 1 << 13

# Where a creature is.
DOWN: Final = 1 << 14  # at 0 HP
GONE: Final = 1 << 15  # out of the fight and off the map
CLINGING: Final = 1 << 16  # on a wall or a ledge, with nothing underfoot
FALLING: Final = 1 << 17  # partway through a long fall
ALOFT: Final = 1 << 18  # above the ground, for whatever reason
ANCHORED: Final = 1 << 19  # no push moves it
INSIDE: Final = 1 << 20  # another creature, which is the source of the status

# No creature has these as conditions, but it can be immune to them.
EXHAUSTION: Final = 1 << 21
MAGICAL_SLEEP: Final = 1 << 22

# Cut off from the rest, by a status.
AWAY: Final = 1 << 23  # off the map until that ends. It is gone, but has not lost
SEALED: Final = 1 << 24  # nothing passes between it and anyone else
OUT: Final = 1 << 25  # gone, and not just away
HELD_OFF: Final = 1 << 26  # it can go no nearer to the source of the status
FORMLESS: Final = 1 << 27  # it can share a space

SRD_CONDITIONS: Final = {
    "blinded": BLINDED,
    "charmed": CHARMED,
    "deafened": DEAFENED,
    "frightened": FRIGHTENED,
    "grappled": GRAPPLED,
    "incapacitated": INCAPACITATED,
    "invisible": INVISIBLE,
    "paralyzed": PARALYZED,
    "petrified": PETRIFIED,
    "poisoned": POISONED,
    "prone": PRONE,
    "restrained": RESTRAINED,
    "stunned": STUNNED,
    "unconscious": UNCONSCIOUS,
}
# Those that a step or the GM can put on a creature.
CONDITIONS: Final = {**SRD_CONDITIONS, "anchored": ANCHORED}
# Saved fights hold these names, never the bits.
ALL_STATES: Final = {
    **CONDITIONS,
    "down": DOWN,
    "gone": GONE,
    "clinging": CLINGING,
    "falling": FALLING,
    "aloft": ALOFT,
    "inside": INSIDE,
    "away": AWAY,
    "sealed": SEALED,
    "held off": HELD_OFF,
    "formless": FORMLESS,
}
IMMUNITIES: Final = {**ALL_STATES, "exhaustion": EXHAUSTION, "magical sleep": MAGICAL_SLEEP}

HELPLESS: Final = PARALYZED | STUNNED | UNCONSCIOUS | PETRIFIED
# A body or an absent creature blocks no square.
NO_OBSTACLE: Final = DOWN | GONE
# A side has lost when this is true of them all.
BEATEN: Final = UNCONSCIOUS | DOWN | OUT
# It cannot approach the source.
KEEPS_AWAY: Final = FRIGHTENED | HELD_OFF
# Nobody outside can aim at it.
SHUT_AWAY: Final = INSIDE | SEALED | AWAY


def with_implied(conditions: i64) -> i64:
    if conditions & DOWN:
        conditions |= UNCONSCIOUS
    if conditions & (HELPLESS | GONE | AWAY):
        conditions |= INCAPACITATED
        if conditions & (GONE | AWAY):
            conditions |= OUT if conditions & GONE else GONE
        if conditions & PETRIFIED:
            conditions &= ~POISONED  # the poison is suspended, and not cured
    return conditions


def conditions_named(names: list[str]) -> int:
    conditions = 0
    for name in names:
        conditions |= IMMUNITIES[name]
    return conditions


def names_of(conditions: int) -> list[str]:
    return [name for name, bit in ALL_STATES.items() if conditions & bit]
