"""What a `Use` command means, for both the attack itself and the preview of its odds."""

from dataclasses import replace

from knockabout.encounters.action_names import action_meant
from knockabout.encounters.staging import declared_action
from knockabout.engine.kernel import hit
from knockabout.engine.kernel.steps import any_could_change
from knockabout.engine.model.action import Action
from knockabout.engine.model.creature import Creature
from knockabout.engine.pools import slot_levels_left, takes_slot
from knockabout.table.messages import Use
from knockabout.table.naming import as_meant
from knockabout.table.state import TableState

_REASON = "the GM's call"


def declared(state: TableState, command: Use, has_yet_to_aim: bool = False) -> Action:
    rules, actor = state.encounter.rules, state.fight.creature(command.actor)
    is_aimed = has_yet_to_aim or bool(command.targets)
    name, option = action_meant(actor, command.action, command.option, is_aimed)
    command = as_meant(actor.stats, command.model_copy(update={"action": name, "option": option}))
    printed = actor.stats.action(command.action)
    slot = command.slot or _lowest_slot(actor, printed, command)
    return declared_action(
        rules,
        actor,
        command.action,
        command.manner,
        slot,
        command.option or _fitting_option(state, actor, printed, command),
        command.form,
        command.amount,
        tuple(command.changes),
    )


def _fitting_option(state: TableState, user: Creature, action: Action, command: Use) -> str:
    """The first that can be aimed as the command is, and would do something to its targets."""
    variants = action.variants
    if variants is None or action.area or command.form or not (command.targets or command.aim):
        return ""
    targets = [state.fight.creature(one) for one in command.targets]
    for option in variants.options:
        way = variants.action(0, option)
        hits = [hit.Hit(hit.Use(user, way, targets), target) for target in targets]
        if any(any_could_change(way.steps, one) for one in hits) if hits else way.needs_square:
            return option
    return ""


def _lowest_slot(caster: Creature, action: Action, command: Use) -> int:
    """A spell that has to take a higher slot is cast at that level."""
    if command.changes and action.variants and {*command.changes} <= {*action.variants.changes()}:
        action = action.variants.action(0, changes=tuple(command.changes))  # it may take no slot
    levels = slot_levels_left(caster, action.spell_level) if takes_slot(caster, action) else []
    return levels[0] if levels else 0


def with_roll_mode(command: Use, action: Action) -> Action:
    if action.to_hit is None or command.edge is None:
        return action
    if command.edge == "advantage":
        return replace(action, advantage=_REASON)
    return replace(action, disadvantage=action.disadvantage or _REASON)


def without_needless_repeats(action: Action, targets: list[Creature]) -> list[Creature]:
    """To name a target twice is to aim two darts or rays at it. Anything else affects it once."""
    are_darts = action.strikes > 1 and action.save is None
    return targets if are_darts or action.to_hit is not None else list(dict.fromkeys(targets))
