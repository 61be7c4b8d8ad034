"""Something else: a spell, trap or feature that the GM describes on the spot."""

import json
from dataclasses import replace

from knockabout.encounters.stat_blocks import compiler_for, spec_of
from knockabout.encounters.weapon_attacks import armed
from knockabout.engine.actions.performing import carry_out, perform, take_effect
from knockabout.engine.dice.notation import parse_dice
from knockabout.engine.grid.areas import blast_of, caught_in, level_aimed_at
from knockabout.engine.kernel.scene import Rulebook
from knockabout.engine.model.action import FEATURE, FREE, SPELL, Action
from knockabout.engine.model.conditions import GONE
from knockabout.engine.model.creature import Creature
from knockabout.engine.model.damage import parse_damage
from knockabout.engine.model.fight import ActiveZone
from knockabout.errors import ImpossibleError, InputError
from knockabout.formats.attack import AttackSpec
from knockabout.formats.base import validated
from knockabout.table import messages
from knockabout.table.context import CommandContext
from knockabout.table.declaring import without_needless_repeats

_UNTIL_REMOVED_ROUNDS = 100_000


def improvise(context: CommandContext, command: messages.Improvise) -> None:
    _refuse_negative_amounts(command.attack)
    fight, named = context.fight, context.creatures(command.targets)
    actor = fight.creature(command.actor) if command.actor else None
    if actor is None and not named and not _is_put_at_a_point(context, command):
        raise ImpossibleError("choose a target, or someone to do it")
    if command.attack.concentration and (actor is None or actor.conditions & GONE):
        raise ImpossibleError("say who is concentrating on it")
    user = actor or (named[0] if named else _clock_for_unowned(context))
    action = _action(context, command, user)
    targets = [one for one in without_needless_repeats(action, named) if not one.conditions & GONE]
    if named and not targets:
        raise ImpossibleError(f"{action.name} would affect nobody")
    aim = _aim(context, command, user, action)
    if aim is None:
        action = replace(action, area=None)
    else:
        blast = blast_of(fight, user, action, aim)
        level_ft = level_aimed_at(fight, aim) if blast.origin else user.z_ft
        targets = targets or caught_in(fight, user, action, blast, level_ft)
    _run(context, command, actor, action, targets, aim)
    if aim is not None and _stays(command.attack, action, user, targets):
        owner = actor or _clock_for_unowned(context)
        drawn = json.dumps({"action": {"name": action.name}, "zone": {}})
        zone = compiler_for(spec_of(owner.stats), fight.edition).saved_zone(drawn)
        turns = _rounds(command) + 1
        laid = ActiveZone(zone, owner.index, blast.squares, blast.origin, level_ft, turns)
        fight.zones = (*fight.zones, laid._replace(unowned=actor is None))
        context.witness.note("{} is on the map.", action.name)


def _refuse_negative_amounts(given: AttackSpec) -> None:
    damage = [part.dice for part in parse_damage(given.damage)] if given.damage else []
    healing = [parse_dice(given.heal)] if given.heal else []
    for key, amounts in (("damage", damage), ("heal", healing)):
        for dice in amounts:
            if dice.highest < 0:
                raise InputError(f"{dice} is less than 0", field=f"attack.{key}")


def _is_put_at_a_point(context: CommandContext, command: messages.Improvise) -> bool:
    """As against an area that spreads from someone."""
    area = command.attack.area
    if context.state.mapless or area is None or command.aim is None or not context.fight.creatures:
        return False
    return area.shape in ("sphere", "cube") and command.attack.range_ft is not None


def _clock_for_unowned(context: CommandContext) -> Creature:
    """Whose turns count the rounds of something that nobody made."""
    return context.fight.current or context.fight.creatures[0]


def _action(context: CommandContext, command: messages.Improvise, user: Creature) -> Action:
    given = command.attack
    defaults = {"kind": given.kind or (SPELL if given.save else FEATURE), "cost": FREE}
    wielder = spec_of(user.stats)
    data = armed(given.model_copy(update=defaults), wielder, context.fight.edition)[0]
    zone = given.zone
    if zone and (
        zone.triggers[1:] or any(zone.model_dump(exclude={"triggers", "rounds"}).values())
    ):
        context.refuse_for(
            [f"{given.name} will be drawn, but what it does after now is yours to run"]
        )
    data.pop("zone", None)
    action = compiler_for(wielder, context.fight.edition).action(validated(AttackSpec, data))
    if command.actor is None:
        action = replace(action, unowned=True, ignores_cover=True)
    return replace(action, pool="", improvised=True)


def _aim(
    context: CommandContext, command: messages.Improvise, user: Creature, action: Action
) -> tuple[int, int] | None:
    """None unless an area is to be laid on the map."""
    if action.area is None or context.state.mapless or (command.targets and command.aim is None):
        return None
    if command.aim is None and action.needs_square:
        raise ImpossibleError(f"{action.name} needs a square on the map to aim at")
    aim = command.aim or (user.x, user.y)
    if not context.fight.map.holds(*aim):
        raise ImpossibleError("that square is off the map")
    return aim


def _run(
    context: CommandContext,
    command: messages.Improvise,
    actor: Creature | None,
    action: Action,
    targets: list[Creature],
    aim: tuple[int, int] | None,
) -> None:
    context.direction = command.direction
    if actor is None and command.direction is None:
        has_a_way = context.state.mapless or _is_put_at_a_point(context, command)
        if action.outlook.push_ft and not has_a_way:
            raise ImpossibleError("a push needs a direction, or someone to push")
        context.rules = Rulebook(
            [rule for rule in context.rules.all if rule is not context.rules.knockback]
        )
    if actor is None or actor.conditions & GONE:
        # The rules want a user, so a trap is put down to one of its own victims.
        if targets:
            take_effect(context, actor or targets[0], action, targets, aim)
    elif not targets and command.attack.area is not None:
        carry_out(context, actor, replace(action, area=None), [], None)
    else:
        perform(context, actor, context.set_up(actor, action, targets), targets, aim or command.aim)


def _stays(given: AttackSpec, action: Action, user: Creature, caught: list[Creature]) -> bool:
    """All but an area that has done its work at once, such as a blast."""
    if action.concentration:
        return user.concentrating == action.name
    return given.zone is not None or not caught or not (action.hostile or action.outlook.heal)


def _rounds(command: messages.Improvise) -> int:
    given = command.attack
    if given.zone is not None:
        return given.zone.rounds
    return max((effect.rounds for effect in given.effects), default=0) or _UNTIL_REMOVED_ROUNDS
