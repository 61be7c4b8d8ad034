"""Commands by which the GM adds and ends conditions."""

from knockabout.encounters.stat_blocks import compiler_for, spec_of
from knockabout.engine.grid.room import set_down
from knockabout.engine.grid.space import can_stand, distance_ft, ring
from knockabout.engine.grid.surfaces import ground_under
from knockabout.engine.model import conditions as c
from knockabout.engine.model.active_status import ActiveStatus
from knockabout.engine.model.creature import Creature
from knockabout.engine.model.stat_block import NOBODY
from knockabout.engine.model.terms import ABILITIES, SQUARE_FT
from knockabout.engine.movement.settling import settle
from knockabout.engine.statuses.applying import (
    add_status,
    condition_immunities,
    deadline,
    end_conditions,
    knock_prone,
    remove_status,
)
from knockabout.errors import ImpossibleError, InputError
from knockabout.table import messages
from knockabout.table.context import CommandContext
from knockabout.table.state import PLAIN_TO_SEE

_ENDED_BY_NAME = c.CONDITIONS | {"inside": c.INSIDE}


def add_condition(context: CommandContext, command: messages.AddCondition) -> None:
    fight, creature = context.fight, context.fight.creature(command.creature)
    source = fight.creature(command.source) if command.source else None
    giver = spec_of((source or creature).own_stats)
    bare = compiler_for(giver, fight.edition).condition(command.condition)
    bit, save = bare.conditions, command.save_ends
    if bit & condition_immunities(creature):
        context.refuse_for([f"{creature} is immune to being {command.condition}"])
    if save and not save.dc:
        raise InputError("the save that ends it needs a DC")
    if command.concentration and source is None:
        raise InputError("say who is concentrating on it")
    timed = bool(command.until or command.rounds or save or command.concentration)
    if bit == c.PRONE:
        _floor(context, creature, timed)
    else:
        tell = (
            context.witness.announce
            if bit & PLAIN_TO_SEE or bare.status.plain
            else context.witness.note
        )
        tell("{} is {}.", creature, command.condition)
    if source and command.concentration and not source.concentrating:
        source.concentrate_on("spell")
    if bit != c.PRONE or timed:
        add_status(context, creature, _timed(context, command, bare, creature, source))
    settle(context)


def _floor(context: CommandContext, creature: Creature, timed: bool) -> None:
    """A timed cause takes the flag's place, unless the creature could not get up anyway."""
    knock_prone(context, creature)
    if timed and not creature.conditions & c.UNCONSCIOUS:
        creature.set_flags(off=c.PRONE)
    else:
        creature.set_flags(on=c.PRONE)


def _timed(
    context: CommandContext,
    command: messages.AddCondition,
    bare: ActiveStatus,
    creature: Creature,
    source: Creature | None,
) -> ActiveStatus:
    bit, save, until = bare.conditions, command.save_ends, command.until or ""
    reach_ft: tuple[int, ...] = ()
    if bit == c.GRAPPLED and source:
        apart_ft = 0 if context.state.mapless else distance_ft(source, creature)
        reach_ft = (max(SQUARE_FT, apart_ft),)
    return ActiveStatus(
        command.condition,
        bare.status,
        bit,
        source.index if source else NOBODY,
        *deadline(
            context.fight,
            source or creature,
            creature,
            until,
            command.rounds,
            command.concentration,
        ),
        save_ability=ABILITIES.index(save.ability[0]) if save else 0,
        save_dc=(save.dc or 0) if save else 0,
        concentration=command.concentration,
        data=reach_ft,
    )


def end_condition(context: CommandContext, command: messages.EndCondition) -> None:
    creature = context.fight.creature(command.creature)
    named = [one for one in creature.statuses if command.name in (one.name, one.status.key)]
    bit = _ENDED_BY_NAME.get(command.name, 0)
    named = named or [one for one in creature.statuses if one.conditions & bit]
    if named and all(one.conferred for one in named):
        raise ImpossibleError(f"{creature} has {command.name} for as long as it is in that area")
    context.witness.note("The GM ends {}'s {}.", creature, command.name)
    dangled = any(one.conditions & c.CLINGING for one in named)
    if bit & creature.conditions == c.PRONE:
        end_conditions(creature, c.PRONE)
    elif named:
        for active in named:
            remove_status(context, creature, active)
    elif creature.flags & bit:
        creature.set_flags(off=bit)
    else:
        raise ImpossibleError(f"{creature} is not {command.name}")
    if dangled:  # an overruling should not be a fall, so it steps onto the highest ground in reach
        fight = context.fight
        near = [one for one in ring(creature.x, creature.y, 1) if can_stand(fight, creature, *one)]
        if near:
            set_down(
                fight, creature, *max(near, key=lambda one: ground_under(fight, creature, *one))
            )
    settle(context)
