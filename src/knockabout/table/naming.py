"""Reads a `Use` that calls an action what a player would, and not what its button says."""

from knockabout.encounters.entries import name_and_detail
from knockabout.engine.model.action import Action
from knockabout.engine.model.names import folded
from knockabout.engine.model.stat_block import StatBlock
from knockabout.engine.statuses.offers import is_offered
from knockabout.errors import InputError
from knockabout.table.messages import Use


def as_meant(stats: StatBlock, command: Use) -> Use:
    if all(one.key != folded(command.action) for one in stats.actions):
        command = _with_its_action(stats, command)
    if command.option:
        return _with_its_option(stats.action(command.action), command)
    return command


def _with_its_action(stats: StatBlock, command: Use) -> Use:
    """Such as "channel divinity: turn undead", or that pool's name with the rest as an option."""
    name, option = folded(command.action), folded(command.option)
    bare = name_and_detail(name)[0]
    if any(one.key == bare for one in stats.actions):
        return command.model_copy(update={"action": bare})
    paid_from_it = [one.key for one in stats.actions if one.pool == name]
    if option in paid_from_it:
        return command.model_copy(update={"action": option, "option": ""})
    if paid_from_it:
        raise InputError(f"{name} pays for {', '.join(paid_from_it)}. Use one of those")
    if any(one.action.key == name and is_offered(one.action) for one in stats.triggers):
        raise InputError(f"{name} is not used by itself: the table offers it when it applies")
    if any(one.variants and name in one.variants.changes() for one in stats.actions):
        raise InputError(f"{name} changes a spell. Use the spell, with this among its changes")
    undecided = [one for one in stats.ignored if "(choose its " in one]
    if undecided and name in stats.ignored:
        raise InputError(f"{name} is not run. Its sheet still has: {', '.join(undecided)}")
    return command


def _with_its_option(action: Action, command: Use) -> Use:
    """It may name a change to a spell, or a part of an option such as "disengage and dodge"."""
    variants, option = action.variants, folded(command.option)
    if variants is None or option in variants.options:
        return command
    if option in variants.changes(command.slot):
        return command.model_copy(update={"option": "", "changes": [*command.changes, option]})
    wholes = [one for one in variants.options if option in one.split(" and ")]
    return command.model_copy(update={"option": wholes[0]}) if len(wholes) == 1 else command
