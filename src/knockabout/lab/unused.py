"""What creatures had, and never used."""

from collections.abc import Iterable

from knockabout.engine.model.action import Action
from knockabout.engine.model.creature import Creature
from knockabout.engine.model.stat_block import StatBlock
from knockabout.engine.statuses.offers import is_offered


def never_used(creatures: Iterable[Creature], used: set[tuple[str, str]]) -> dict[str, list[str]]:
    """By the name of each kind. `used` has such a name with an action's key."""
    names: dict[str, dict[str, str]] = {}
    for stats in dict.fromkeys(creature.own_stats for creature in creatures):
        for action in _choices(stats):
            if (stats.name, action.key) not in used:
                names.setdefault(stats.name, {}).setdefault(action.key, action.name)
    return {kind: list(by_key.values()) for kind, by_key in names.items()}


def _choices(stats: StatBlock) -> list[Action]:
    """Not what everyone can do, what happens unasked, or what is left to the GM."""
    actions = [one for one in stats.actions if one.trigger is None]
    actions += [one.action for one in stats.triggers if is_offered(one.action)]
    return [one for one in actions if not (one.basic or one.other_hand or one.only_marks)]
