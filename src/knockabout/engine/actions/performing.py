"""Using an attack, a spell or a feature."""

from typing import Final

from knockabout.engine.attack.blow import deal_blow
from knockabout.engine.attack.riders import leave_conditions, suits
from knockabout.engine.costs import is_owed, spend
from knockabout.engine.grid.areas import blast_of, caught_in, level_aimed_at
from knockabout.engine.grid.space import can_stand, place
from knockabout.engine.health.dying import heal, stabilise
from knockabout.engine.kernel.oracle import Ask
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.model.action import SPELL, Action
from knockabout.engine.model.conditions import ANCHORED, CLINGING, FALLING, GONE, READY
from knockabout.engine.model.creature import Creature
from knockabout.engine.model.fight import Fight
from knockabout.engine.model.squares import square_name
from knockabout.engine.movement.settling import settle
from knockabout.engine.statuses.applying import end_conditions, start_concentrating
from knockabout.engine.statuses.zones import enter_zones, lay_zone, zones_over_each
from knockabout.errors import ImpossibleError

HEALING: Final = Ask("healing", "healing from {}")


def perform(
    scene: Scene,
    user: Creature,
    action: Action,
    targets: list[Creature],
    aim: tuple[int, int] | None = None,
) -> None:
    """Does it whether or not it is legal: `legality.objections` says that.

    An area hits all who are in it, unless `targets` says who is.
    """
    require_present(user, action, targets)
    _require_aimed(scene.fight, user, action, targets, aim)
    carry_out(scene, user, action, targets, aim)


def carry_out(
    scene: Scene,
    user: Creature,
    action: Action,
    targets: list[Creature],
    aim: tuple[int, int] | None,
) -> None:
    """`perform`, for a caller who knows that it is possible."""
    fight = scene.fight
    if action.on_self:
        targets = [user]
    if scene.narrated and not is_owed(fight, user, action):
        line = "{} casts {}." if action.kind == SPELL and not action.improvised else "{} uses {}."
        scene.witness.announce(line, user, action.name)
    spend(fight, user, action)
    if user.conditions & READY and fight.current is not user:
        end_conditions(user, READY)
    if action.concentration:
        start_concentrating(scene, user, action.name)
    take_effect(scene, user, action, targets, aim)


def take_effect(
    scene: Scene,
    user: Creature,
    action: Action,
    targets: list[Creature],
    aim: tuple[int, int] | None,
) -> None:
    """What it does, unannounced and unpaid for. A trap, which has no user, starts here."""
    fight = scene.fight
    zones_before = zones_over_each(fight) if fight.zones else None

    if action.area is not None:
        _fill_area(scene, user, action, targets, aim or (user.x, user.y))
    elif action.hostile:
        deal_blow(scene, user, action, targets)
    else:
        _aid(scene, user, action, targets, aim)

    if zones_before and action.zone is None:
        for creature in fight.creatures:
            enter_zones(scene, creature, zones_before[creature.index])


def require_present(user: Creature, action: Action, targets: list[Creature]) -> None:
    for creature in [user] if action.on_self else [user, *targets]:
        if creature.conditions & GONE:
            raise ImpossibleError(f"{creature} is out of the fight")


def _require_aimed(
    fight: Fight,
    user: Creature,
    action: Action,
    targets: list[Creature],
    aim: tuple[int, int] | None,
) -> None:
    if action.needs_square:
        if aim is None or not fight.map.holds(aim[0], aim[1]):
            raise ImpossibleError(f"{action.name} needs a square on the map to aim at")
        if action.teleport_ft and not can_stand(fight, user, aim[0], aim[1]):
            raise ImpossibleError(f"{user} has no room to stand at {square_name(aim[0], aim[1])}")
    elif action.area is None and not (targets or action.on_self):
        raise ImpossibleError(f"{action.name} needs a target")


def _fill_area(
    scene: Scene, user: Creature, action: Action, targets: list[Creature], aim: tuple[int, int]
) -> None:
    fight, zone = scene.fight, action.zone
    blast = blast_of(fight, user, action, aim)
    level_ft = level_aimed_at(fight, aim) if blast.origin else user.z_ft
    if zone is not None:
        lay_zone(fight, user, action, blast, level_ft)
    if zone is None or "cast" in zone.triggers:
        targets = targets or caught_in(fight, user, action, blast, level_ft)
        targets = [target for target in targets if not _is_proof(scene, target, action)]
        if action.hostile or action.heal is None:
            deal_blow(scene, user, action, targets, blast)
        else:
            _aid(scene, user, action, targets, None)
    else:
        settle(scene)


def _is_proof(scene: Scene, target: Creature, action: Action) -> bool:
    """One who is immune to all that an area does has no save to make."""
    immune = target.stats.immune
    if action.effects or not action.damage or any(one.type not in immune for one in action.damage):
        return False
    scene.witness.note("{} is immune to {}.", target, action.name)
    return True


def _aid(
    scene: Scene,
    user: Creature,
    action: Action,
    targets: list[Creature],
    aim: tuple[int, int] | None,
) -> None:
    if action.teleport_ft and aim is not None:
        end_conditions(user, CLINGING | FALLING | ANCHORED)
        place(scene.fight, user, aim[0], aim[1], scene.fight.ground_ft(user, aim[0], aim[1]))
        scene.witness.moved(user)
    if action.extra_action:
        user.actions_left += 1
    for target in targets:
        if target.stats.type in action.no_aid_for:
            scene.witness.announce("It does nothing for {}.", target)
            continue
        if action.heal is not None:
            dice = action.heal
            amount = (
                scene.oracle.total(HEALING, user, action.name, dice) if dice.count else dice.bonus
            )
            heal(scene, target, amount)
        if action.stabilises:
            stabilise(scene, target)
        for effect in action.effects:
            if suits(effect, target):
                leave_conditions(scene, user, action, effect, target)
    settle(scene)
