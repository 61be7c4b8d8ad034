"""Healing, boons and first aid."""

from typing import Final

from knockabout.engine.actions.attack_modes import upcast
from knockabout.engine.actions.legality import can_use, target_objection
from knockabout.engine.costs import slot_levels_left
from knockabout.engine.grid.space import distance_ft, has_foe_beside
from knockabout.engine.model import conditions as c
from knockabout.engine.model.action import ACTION, BONUS, Action
from knockabout.engine.model.creature import DEAD, DYING, Creature
from knockabout.engine.statuses import rage
from knockabout.tactics.base import UNABLE, Tactics

_BOONS: Final = c.BLESSED | c.RAGING | c.INVISIBLE


def as_cast(caster: Creature, action: Action) -> Action:
    """A spell whose own slots are spent gets the good of the higher slot that it takes."""
    if not action.uses_slots:
        return action
    return upcast(action, slot_levels_left(caster, action.spell_level)[0])


def give_aid(tactics: Tactics, me: Creature) -> None:
    """Before it attacks, and bonus actions first."""
    for cost in (BONUS, ACTION):
        for action in tactics.profiles[me.index].aids:
            if action.cost != cost or not can_use(tactics.fight, me, action):
                continue
            if action.heal is not None:
                _heal(tactics, me, action)
            else:
                _bless(tactics, me, action)


def _heal(tactics: Tactics, me: Creature, action: Action) -> None:
    """A friend who is down is worth an action. One who is badly hurt, a bonus action."""
    if action.on_self:
        patients = [me] if me.hp * 2 <= me.max_hp else []
    else:
        friends = me.team.members
        # A PC's death is there for all to see, but an NPC's fate may be a secret.
        patients = [one for one in friends if one.pc and not one.hp and one.life != DEAD]
        if action.cost == BONUS or not action.spell_level:
            patients += [one for one in friends if 0 < one.hp * 4 <= one.max_hp]
    for patient in patients:
        if try_aid(tactics, me, action, patient):
            return


def try_aid(tactics: Tactics, me: Creature, action: Action, patient: Creature) -> bool:
    """With an action that it can afford. It walks over first, if that would bring it in reach."""
    if not _can_help(action, patient):
        return False
    if action.reach_ft and distance_ft(me, patient) > max(action.reach_ft, action.long_range_ft):
        walk_up_to(tactics, me, patient, action.reach_ft)
    if me.conditions & UNABLE or target_objection(tactics.fight, me, action, patient):
        return False
    tactics.actuator.use(me, as_cast(me, action), [patient], None)
    return True


def _can_help(action: Action, patient: Creature) -> bool:
    return not patient.conditions & c.GONE and patient.stats.type not in action.no_aid_for


def walk_up_to(tactics: Tactics, me: Creature, patient: Creature, reach_ft: int) -> None:
    """Only if it can get there now."""
    field, left_ft = tactics.field_to(me, patient, reach_ft), tactics.left_ft(me)
    if field.suffices and field.cost_for(me) <= left_ft:
        tactics.follow(me, tactics.path_along(me, field, patient, left_ft))


def _bless(tactics: Tactics, me: Creature, action: Action) -> None:
    """Rage as soon as it would last. A boon that takes the action is for the first round."""
    fight, boon = tactics.fight, 0
    for effect in action.effects:
        boon |= effect.conditions & _BOONS
    if not boon or (action.concentration and me.concentrating):
        return
    if action.cost == ACTION and (fight.round > 1 or has_foe_beside(me)):
        return
    if boon & c.RAGING and fight.edition == 2014 and not _will_fight(tactics, me):
        return
    friends = [
        one
        for one in ([me] if action.on_self else me.team.members)
        if not one.conditions & (boon | UNABLE) and not target_objection(fight, me, action, one)
    ]
    if len(friends) < min(2, action.targets):
        return
    ranked = sorted([(-tactics.profiles[one.index].threat, one.index) for one in friends])
    chosen = [fight.creatures[index] for _, index in ranked[: action.targets]]
    tactics.actuator.use(me, as_cast(me, action), chosen, None)


def _will_fight(tactics: Tactics, me: Creature) -> bool:
    """Whether it has been hurt since its last turn, or looks able to attack in this one."""
    profile, left_ft = tactics.profiles[me.index], tactics.left_ft(me)
    return not rage.is_idle(me) or any(
        distance_ft(me, foe) <= left_ft + max(profile.reach_ft, profile.range_ft)
        for foe in tactics.foes_of(me)
    )


def surge(tactics: Tactics, me: Creature) -> bool:
    for action in tactics.profiles[me.index].aids:
        if action.extra_action and can_use(tactics.fight, me, action):
            tactics.actuator.use(me, action, [me], None)
            return True
    return False


def keep_raging(tactics: Tactics, me: Creature) -> None:
    """With a bonus action that is left at the end of its turn."""
    if me.conditions & c.RAGING:
        tactics.try_action(me, "extend-rage", me)


def give_first_aid(tactics: Tactics, me: Creature) -> bool:
    """With an action that has no better use."""
    fight = tactics.fight
    for friend in me.team.members:
        if friend.pc and friend.life == DYING:
            for action in tactics.profiles[me.index].aids:
                if (
                    action.stabilises
                    and _can_help(action, friend)
                    and can_use(fight, me, action)
                    and not target_objection(fight, me, action, friend)
                ):
                    tactics.actuator.use(me, action, [friend], None)
                    return True
            if tactics.try_action(me, "stabilise", friend):
                return True
    return False
