"""What the winners do for their dying, whichever tactics they fought with."""

from knockabout.engine.actions.legality import can_use
from knockabout.engine.grid.space import distance_ft
from knockabout.engine.health.dying import FAILURES
from knockabout.engine.model import conditions as c
from knockabout.engine.model.action import BONUS, Action
from knockabout.engine.model.creature import DYING, Creature
from knockabout.engine.model.terms import SQUARE_FT
from knockabout.tactics.base import UNABLE, Tactics
from knockabout.tactics.doorways import try_a_door
from knockabout.tactics.support import surge, try_aid, walk_up_to


def dying_friends(me: Creature) -> list[Creature]:
    """The nearest to death first, and then the nearest. A fallen NPC makes no death saves."""
    ranked = [
        (-friend.count(FAILURES), distance_ft(me, friend), position)
        for position, friend in enumerate(me.team.members)
        if friend.pc and friend.life == DYING and not friend.conditions & c.GONE
    ]
    return [me.team.members[position] for _, _, position in sorted(ranked)]


def tend_the_dying(tactics: Tactics, me: Creature) -> None:
    """With whatever is left of its turn."""
    if me.conditions & UNABLE:
        return
    tactics.take_stock()
    tactics.take_way_out(me)
    if tactics.can_stand_up(me):
        tactics.actuator.stand(me)
    _treat_all_in_reach(tactics, me)
    if _make_for_the_next(tactics, me):
        _treat_all_in_reach(tactics, me)
        _hurry(tactics, me)


def _treat_all_in_reach(tactics: Tactics, me: Creature) -> None:
    for patient in dying_friends(me):
        if not _treat(tactics, me, patient) and _surges_for(tactics, me, patient):
            _treat(tactics, me, patient)


def _treat(tactics: Tactics, me: Creature, patient: Creature) -> bool:
    """Returns whether the patient is out of danger."""
    for action in _remedies(tactics.profiles[me.index].aids):
        if can_use(tactics.fight, me, action) and try_aid(tactics, me, action, patient):
            break
    if patient.life == DYING and tactics.has_action(me) and not me.conditions & UNABLE:
        if distance_ft(me, patient) > SQUARE_FT:
            walk_up_to(tactics, me, patient, SQUARE_FT)
        tactics.try_action(me, "stabilise", patient)
    return patient.life != DYING


def _remedies(aids: list[Action]) -> list[Action]:
    """Healing first, since it adds a helper, and a bonus action before an action."""
    healing = [one for one in aids if one.outlook.heal is not None and not one.on_self]
    return [
        *[one for one in healing if one.cost == BONUS],
        *[one for one in healing if one.cost != BONUS],
        *[
            one
            for one in aids
            if one.outlook.stabilises and one.outlook.heal is None and not one.on_self
        ],
    ]


def _surges_for(tactics: Tactics, me: Creature, patient: Creature) -> bool:
    beside = distance_ft(me, patient) <= SQUARE_FT
    return beside and not tactics.has_action(me) and surge(tactics, me)


def _make_for_the_next(tactics: Tactics, me: Creature) -> bool:
    """Returns whether anyone is left to go to."""
    patients = dying_friends(me)
    if not patients or me.conditions & UNABLE:
        return False
    patient = tactics.nearest(me, patients, SQUARE_FT)
    if patient is None or not tactics.field_to(me, patient, SQUARE_FT).suffices:
        try_a_door(tactics, me, patients)
    _approach(tactics, me, False)
    return True


def _hurry(tactics: Tactics, me: Creature) -> None:
    """With an action that has reached nobody."""
    if dying_friends(me) and not tactics.try_action(me, "escape", me):
        _approach(tactics, me, True)


def _approach(tactics: Tactics, me: Creature, dashing: bool) -> None:
    patient = tactics.nearest(me, dying_friends(me), SQUARE_FT)
    if patient is None or me.conditions & UNABLE or distance_ft(me, patient) <= SQUARE_FT:
        return
    budget_ft = tactics.dash_ft(me) if dashing else tactics.left_ft(me)
    path = tactics.path_along(me, tactics.field_to(me, patient, SQUARE_FT), patient, budget_ft)
    if path and (not dashing or tactics.try_action(me, "dash", me)):
        tactics.follow(me, path)
