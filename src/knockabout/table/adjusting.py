"""The command by which the GM changes a creature's numbers for a time. The change is a status."""

from knockabout.encounters.stat_blocks import compiler_for, spec_of
from knockabout.engine.model import status as s
from knockabout.engine.model.active_status import ActiveStatus
from knockabout.engine.model.creature import Creature
from knockabout.engine.model.names import folded
from knockabout.engine.model.stat_block import NOBODY
from knockabout.engine.model.terms import size_named
from knockabout.engine.movement.settling import settle
from knockabout.engine.statuses.applying import add_status, deadline, remove_status
from knockabout.errors import InputError
from knockabout.table import messages
from knockabout.table.context import CommandContext
from knockabout.table.records import Data

_LONGEST_NAME = 100  # which leaves room for the changes in a status's title


def adjust(context: CommandContext, command: messages.Adjust) -> None:
    """A second with the same name takes the place of the first. Others add up."""
    fight, creature = context.fight, context.fight.creature(command.creature)
    source = fight.creature(command.source) if command.source else None
    if command.concentration and source is None:
        raise InputError("say who is concentrating on it", field="source")
    for earlier in creature.statuses:
        if command.name and earlier.status.key.startswith(folded(_title(command.name, ""))):
            remove_status(context, creature, earlier)
    changes = _changes(command, creature)
    if not changes:
        raise InputError("give a change to its AC, speed, size, attacks or saves")
    words = ", ".join(changes)
    name = command.name or words
    title = _title(name, words) if command.name else words
    compiler = compiler_for(spec_of((source or creature).own_stats), fight.edition)
    status = compiler.status({"name": title, "modifiers": list(changes.values())})
    ends = deadline(
        fight,
        source or creature,
        creature,
        command.until or "",
        command.rounds,
        command.concentration,
    )
    if source and command.concentration and not source.concentrating:
        source.concentrate_on("spell")
    context.witness.note("The GM changes {}: {}.", creature, title)
    active = ActiveStatus(name, status, 0, source.index if source else NOBODY, *ends)
    add_status(context, creature, active._replace(concentration=command.concentration))
    settle(context)


def _title(name: str, words: str) -> str:
    return f"{name[:_LONGEST_NAME]}: {words}"


def _changes(command: messages.Adjust, creature: Creature) -> dict[str, Data]:
    """Each modifier, by its words."""
    sizes = size_named(command.size) - creature.stats.size if command.size else 0
    added = {
        f"AC {command.ac:+d}": (s.AC, command.ac),
        f"speed {command.speed_ft:+d} ft": (s.SPEED, command.speed_ft),
        f"{command.size}".title(): (s.SIZE, sizes),
        f"attacks {command.attacks:+d}": (s.ATTACKS, command.attacks),
        f"saves {command.saves:+d}": (s.SAVES, command.saves),
    }
    changes: dict[str, Data] = {
        words: {"to": to, "add": add} for words, (to, add) in added.items() if add
    }
    if command.fly_ft:
        changes[f"flies {command.fly_ft} ft"] = {"to": s.FLY_SPEED, "at_least": command.fly_ft}
    return changes
