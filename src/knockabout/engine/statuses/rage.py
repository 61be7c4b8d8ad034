"""What keeps the raging condition going, and what ends it early."""

from typing import Final

from knockabout.engine.model.conditions import GONE, UNCONSCIOUS
from knockabout.engine.model.creature import Creature
from knockabout.engine.model.fight import Fight

# A counter: it has not fought since its last turn. In 2014 that matters even before it rages.
_IDLE: Final = "idle since its last turn"
_PERSISTENT_FROM_LEVEL: Final = 15


def start_watching(creature: Creature) -> None:
    """As it joins the order, and as each of its turns ends."""
    creature.set_count(_IDLE, 1)


def keep_up(creature: Creature) -> None:
    creature.set_count(_IDLE, 0)


def on_start(creature: Creature) -> None:
    if creature.edition == 2024:
        keep_up(creature)  # it lasts until the end of the next turn, whatever is done in this one


def on_attack(fight: Fight, attacker: Creature, target: Creature) -> None:
    if target.side != attacker.side and (fight.edition == 2014 or fight.current is attacker):
        keep_up(attacker)


def on_forcing_a_save(fight: Fight, user: Creature, target: Creature) -> None:
    if fight.edition == 2024:
        on_attack(fight, user, target)


def on_damage(creature: Creature) -> None:
    if creature.edition == 2014:
        keep_up(creature)


def is_idle(creature: Creature) -> bool:
    """Whether a rage would end with this turn."""
    return creature.count(_IDLE) > 0 and creature.stats.level < _PERSISTENT_FROM_LEVEL


def outlasts_incapacity(creature: Creature) -> bool:
    hardy = creature.edition == 2014 or creature.stats.level >= _PERSISTENT_FROM_LEVEL
    return hardy and not creature.conditions & (UNCONSCIOUS | GONE)
