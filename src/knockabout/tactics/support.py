"""Healing, boons and first aid."""

from typing import Final

from knockabout.combat.budget import slot_levels_left
from knockabout.combat.legality import can_use, target_objection
from knockabout.combat.manners import upcast
from knockabout.combat.space import distance_ft, has_foe_beside
from knockabout.model import conditions as c
from knockabout.model.action import ACTION, BONUS, Action
from knockabout.model.creature import DEAD, DYING, Creature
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
        for action in tactics.kits[me.index].aids:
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
        friends = me.band.members
        # A PC's death is there for all to see, but an NPC's fate may be a secret.
        patients = [one for one in friends if one.pc and not one.hp and one.life != DEAD]
        if action.cost == BONUS or not action.spell_level:
            patients += [one for one in friends if 0 < one.hp * 4 <= one.max_hp]
    for patient in patients:
        if not patient.conditions & c.GONE and _gets_to(tactics, me, action, patient):
            tactics.hands.use(me, as_cast(me, action), [patient], None)
            return


def _gets_to(tactics: Tactics, me: Creature, action: Action, patient: Creature) -> bool:
    if action.reach_ft and distance_ft(me, patient) > action.reach_ft:
        field, left_ft = tactics.field_to(me, patient, action.reach_ft), tactics.left_ft(me)
        if field.suffices and field.cost_for(me) <= left_ft:
            tactics.follow(me, tactics.path_along(me, field, patient, left_ft))
    return not me.conditions & UNABLE and not target_objection(tactics.fight, me, action, patient)


def _bless(tactics: Tactics, me: Creature, action: Action) -> None:
    """Rage at once. A boon that takes the action is for the first round, before blows fall."""
    fight, boon = tactics.fight, 0
    for effect in action.effects:
        boon |= effect.conditions & _BOONS
    if not boon or (action.concentration and me.concentrating):
        return
    if action.cost == ACTION and (fight.round > 1 or has_foe_beside(me)):
        return
    friends = [
        one
        for one in ([me] if action.on_self else me.band.members)
        if not one.conditions & (boon | UNABLE) and not target_objection(fight, me, action, one)
    ]
    if len(friends) < min(2, action.targets):
        return
    ranked = sorted([(-tactics.kits[one.index].threat, one.index) for one in friends])
    chosen = [fight.creatures[index] for _, index in ranked[: action.targets]]
    tactics.hands.use(me, as_cast(me, action), chosen, None)


def surge(tactics: Tactics, me: Creature) -> bool:
    for action in tactics.kits[me.index].aids:
        if action.extra_action and can_use(tactics.fight, me, action):
            tactics.hands.use(me, action, [me], None)
            return True
    return False


def give_first_aid(tactics: Tactics, me: Creature) -> bool:
    """With an action that has no better use."""
    fight = tactics.fight
    for friend in me.band.members:
        if friend.pc and friend.life == DYING:
            for action in tactics.kits[me.index].aids:
                if (
                    action.stabilises
                    and not friend.conditions & c.GONE
                    and can_use(fight, me, action)
                    and not target_objection(fight, me, action, friend)
                ):
                    tactics.hands.use(me, action, [friend], None)
                    return True
            if tactics.try_deed(me, "stabilise", friend):
                return True
    return False
