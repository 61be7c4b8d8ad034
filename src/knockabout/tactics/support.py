"""Healing, boons and first aid."""

from knockabout.engine.actions.legality import can_use, target_objection, with_further_targets
from knockabout.engine.grid.space import distance_ft, has_foe_beside
from knockabout.engine.model import conditions as c
from knockabout.engine.model.action import ACTION, BONUS, Action
from knockabout.engine.model.creature import DEAD, DYING, Creature
from knockabout.engine.model.step import Outlook
from knockabout.engine.pools import slot_levels_left
from knockabout.tactics.base import UNABLE, Tactics
from knockabout.tactics.profile import is_curse
from knockabout.tactics.zone_play import can_aim_at, wall_in_foes


def as_cast(caster: Creature, action: Action) -> Action:
    """A spell whose own slots are spent gets the good of the higher slot that it takes."""
    levels = slot_levels_left(caster, action.spell_level) if action.uses_slots else []
    return action.at_slot(levels[0]) if levels else action  # its last slot may have paid already


def give_aid(tactics: Tactics, me: Creature) -> None:
    """Before it attacks, and bonus actions first."""
    for cost in (BONUS, ACTION):
        for action in tactics.profiles[me.index].aids:
            if (
                action.cost != cost
                or action not in me.stats.actions
                or not can_use(tactics.fight, me, action)
            ):
                continue
            if action.outlook.heal is not None:
                _heal(tactics, me, action)
            elif action.outlook.walls:
                wall_in_foes(tactics, me, action)
            else:
                _strengthen(tactics, me, action)
                tactics.take_stock()


def close_in_to_cast(tactics: Tactics, me: Creature) -> None:
    """For a zone that will follow it, if it can bring a foe within that in this turn."""
    foes = tactics.foes_of(me)
    for action in tactics.profiles[me.index].emanations:
        size_ft = action.area.size_ft if action.area else 0
        if can_use(tactics.fight, me, action):
            foe = tactics.nearest(me, foes, size_ft)
            if foe is not None and distance_ft(me, foe) > size_ft:
                walk_up_to(tactics, me, foe, size_ft)
            return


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
    tactics.use(me, as_cast(me, action), [patient], None)
    return True


def _can_help(action: Action, patient: Creature) -> bool:
    return not patient.conditions & c.GONE and patient.stats.type not in action.outlook.no_aid_for


def walk_up_to(tactics: Tactics, me: Creature, patient: Creature, reach_ft: int) -> None:
    """Only if it can get there now."""
    field, left_ft = tactics.field_to(me, patient, reach_ft), tactics.left_ft(me)
    if field.suffices and field.cost_for(me) <= left_ft:
        tactics.follow(me, tactics.path_along(me, field, patient, left_ft))


def _strengthen(tactics: Tactics, me: Creature, action: Action) -> None:
    """With a bonus action, as soon as it would last. With an action, only before blows fall."""
    fight, outlook = tactics.fight, action.outlook
    helps = (
        outlook.worth_percent > 0 or outlook.conditions & c.INVISIBLE or outlook.summons_attackers
    )
    if not helps or (action.concentration and me.concentrating):
        return
    if action.cost == ACTION and (fight.round > 1 or has_foe_beside(me)):
        return
    if (
        outlook.upkeep
        and outlook.upkeep not in outlook.marks
        and not _will_fight(tactics, me, outlook.upkeep)
    ):
        return
    if outlook.summons:
        tactics.use(me, as_cast(me, action), [], _place_to_summon(tactics, me, action))
        return
    friends = [
        one
        for one in ([me] if action.on_self else me.team.members)
        if not _has_no_use_for(one, outlook) and not target_objection(fight, me, action, one)
    ]
    if len(friends) < min(2, action.targets):
        return
    ranked = sorted([(-_merit(tactics, action, one), one.index) for one in friends])
    best = [fight.creatures[index] for _, index in ranked]
    chosen = with_further_targets(fight, me, action, best[0], best)
    tactics.use(me, as_cast(me, action), chosen, None)


def _merit(tactics: Tactics, action: Action, friend: Creature) -> int:
    """Another form suits the one who does least in its own, and a lone boon the best armed."""
    profile = tactics.profiles[friend.index]
    if action.outlook.form_challenge is not None:
        return -profile.threat
    return profile.threat if action.targets > 1 else profile.weapon_threat


def _place_to_summon(tactics: Tactics, me: Creature, action: Action) -> tuple[int, int]:
    """Round the nearest foe on its own level, or else round itself."""
    near = [
        (distance_ft(me, foe), foe.x, foe.y)
        for foe in tactics.foes_of(me)
        if foe.z_ft == me.z_ft and can_aim_at(tactics.fight, me, action, foe.x, foe.y)
    ]
    _, x, y = min(near) if near else (0, me.x, me.y)
    return x, y


def curse(tactics: Tactics, me: Creature, foe: Creature) -> None:
    """Before it attacks that foe. It moves on a curse that it has, or casts a new one."""
    for action in me.stats.actions:
        if (
            is_curse(action)
            and not (action.concentration and me.concentrating)
            and not any(one.status.key in action.outlook.statuses for one in foe.statuses)
            and can_use(tactics.fight, me, action)
            and not target_objection(tactics.fight, me, action, foe)
        ):
            tactics.use(me, as_cast(me, action), [foe], None)


def _has_no_use_for(friend: Creature, outlook: Outlook) -> bool:
    if friend.conditions & (UNABLE | (outlook.conditions & c.INVISIBLE)):
        return True
    return any(active.status.key in outlook.statuses for active in friend.statuses)


def _will_fight(tactics: Tactics, me: Creature, mark: str) -> bool:
    """Whether it has that mark already, or looks able to attack in this turn."""
    profile, left_ft = tactics.profiles[me.index], tactics.left_ft(me)
    return me.count(mark) > 0 or any(
        distance_ft(me, foe) <= left_ft + max(profile.reach_ft, profile.range_ft)
        for foe in tactics.foes_of(me)
    )


def surge(tactics: Tactics, me: Creature) -> bool:
    for action in tactics.profiles[me.index].aids:
        if action.outlook.extra_action and can_use(tactics.fight, me, action):
            tactics.use(me, action, [me], None)
            return True
    return False


def keep_up_statuses(tactics: Tactics, me: Creature) -> None:
    """With what is left at the end of its turn, for any that would lapse."""
    for active in me.statuses:
        upkeep = active.status.upkeep
        for action in active.status.actions if upkeep else ():
            renews = action.trigger is None and upkeep in action.outlook.marks
            if renews and not me.count(upkeep) and can_use(tactics.fight, me, action):
                tactics.use(me, action, [me], None)
                tactics.actuator.uses -= 1  # a turn in which it does no more is still lost


def give_first_aid(tactics: Tactics, me: Creature) -> bool:
    """With an action that has no better use."""
    fight = tactics.fight
    for friend in me.team.members:
        if friend.pc and friend.life == DYING:
            for action in tactics.profiles[me.index].aids:
                if (
                    action.outlook.stabilises
                    and _can_help(action, friend)
                    and can_use(fight, me, action)
                    and not target_objection(fight, me, action, friend)
                ):
                    tactics.use(me, action, [friend], None)
                    return True
            if tactics.try_action(me, "stabilise", friend):
                return True
    return False
