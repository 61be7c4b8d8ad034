"""Commands by which the GM adds and ends conditions."""

from knockabout.combat.effects import deadline
from knockabout.combat.room import set_down
from knockabout.combat.settling import settle
from knockabout.combat.space import can_stand, ring
from knockabout.combat.status import (
    add_lasting,
    knock_prone,
)
from knockabout.errors import ImpossibleError, InputError
from knockabout.model import conditions as c
from knockabout.model.creature import NOBODY, Lasting
from knockabout.model.terms import ABILITIES
from knockabout.table import messages
from knockabout.table.board import PLAIN_TO_SEE
from knockabout.table.stage import Stage


def add_condition(stage: Stage, command: messages.AddCondition) -> None:
    fight, creature = stage.fight, stage.fight.creature(command.creature)
    source = fight.creature(command.source) if command.source else None
    bit, save = c.CONDITIONS[command.condition], command.save_ends
    if bit & creature.stats.condition_immunities:
        stage.heed([f"{creature} is immune to being {command.condition}"])
    if save and not save.dc:
        raise InputError("the save that ends it needs a DC")
    if command.concentration and source is None:
        raise InputError("say who is concentrating on it")
    if bit == c.PRONE:
        knock_prone(stage, creature)
        creature.set_flags(on=c.PRONE)
    else:
        clock = deadline(fight, source or creature, creature, command.until or "", command.rounds)
        lasting = Lasting(
            command.condition,
            bit,
            source.index if source else NOBODY,
            *clock,
            save_ability=ABILITIES.index(save.ability[0]) if save else 0,
            save_dc=(save.dc or 0) if save else 0,
            concentration=command.concentration,
        )
        if source and command.concentration and not source.concentrating:
            source.concentrate_on("spell")
        tell = stage.witness.announce if bit & PLAIN_TO_SEE else stage.witness.note
        tell("{} is {}.", creature, command.condition)
        add_lasting(stage, creature, lasting)
    settle(stage)


def end_condition(stage: Stage, command: messages.EndCondition) -> None:
    creature = stage.fight.creature(command.creature)
    dangled = any(
        one.name == command.name and one.conditions & c.CLINGING for one in creature.effects
    )
    if creature.effect(command.name):
        creature.end_effect(command.name)
    elif creature.flags & c.CONDITIONS.get(command.name, 0):
        creature.set_flags(off=c.CONDITIONS[command.name])
    else:
        raise ImpossibleError(f"{creature} is not {command.name}")
    stage.witness.note("The GM ends {}'s {}.", creature, command.name)
    if dangled:  # an overruling should not be a fall, so it steps onto the highest ground in reach
        fight = stage.fight
        near = [one for one in ring(creature.x, creature.y, 1) if can_stand(fight, creature, *one)]
        if near:
            set_down(fight, creature, *max(near, key=lambda one: fight.ground_ft(creature, *one)))
    settle(stage)
