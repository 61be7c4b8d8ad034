"""Moving under one's own power: walking, climbing, flying, jumping down and standing up."""

from typing import Final

from mypy_extensions import i64

from knockabout.engine.grid.room import fit_on_the_map, make_room
from knockabout.engine.grid.space import is_occupied, place
from knockabout.engine.grid.surfaces import ground_under
from knockabout.engine.kernel.events import Stands, StartsToStand
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.model.conditions import (
    ALOFT,
    CLINGING,
    FALLING,
    FORMLESS,
    GRAPPLED,
    INCAPACITATED,
    NO_OBSTACLE,
    PRONE,
    RESTRAINED,
)
from knockabout.engine.model.creature import Creature
from knockabout.engine.model.fight import Fight
from knockabout.engine.model.gaits import STAYS_PRONE
from knockabout.engine.model.terms import SQUARE_FT
from knockabout.engine.movement.dragging import Dragging
from knockabout.engine.movement.falling import FALLEN_FT, fall_from_ledge
from knockabout.engine.movement.opportunity import provoke
from knockabout.engine.movement.routes import PathStep, dragged_by, movement_left_ft, pace_ft
from knockabout.engine.movement.settling import settle
from knockabout.engine.statuses.applying import end_conditions
from knockabout.engine.statuses.zones import enter_zones, take_a_step_in_zones, zones_over

_HALTING: Final[i64] = PRONE | GRAPPLED | RESTRAINED | INCAPACITATED | NO_OBSTACLE


def within_speed(
    fight: Fight, mover: Creature, path: list[PathStep], flying: bool
) -> list[PathStep]:
    """As much of the path as it can afford. A long climb is cut off partway up or down the wall."""
    left_ft = movement_left_ft(fight, mover, flying)
    for taken, step in enumerate(path):
        if step.cost_ft > left_ft:
            path = path[:taken]
            if not flying:
                last = path[-1] if path else PathStep(mover.x, mover.y, mover.z_ft, 0)
                path += _part_of_a_climb(last, step, left_ft)
            break
        left_ft -= step.cost_ft
    while flying and path and fight.map.is_divided(path[-1].x, path[-1].y, mover.width):
        path = path[:-1]  # it can pass over a low wall, but not stop astride it
    while path and is_occupied(fight, mover, path[-1].x, path[-1].y, path[-1].z_ft):
        if mover.conditions & FORMLESS:
            break
        path = path[:-1]
    return path


def _part_of_a_climb(last: PathStep, step: PathStep, left_ft: int) -> list[PathStep]:
    rise_ft = step.z_ft - last.z_ft
    if abs(rise_ft) <= SQUARE_FT:
        return []
    rate = step.cost_ft // abs(rise_ft)
    part_ft = left_ft // rate // SQUARE_FT * SQUARE_FT
    if not part_ft:
        return []
    if rise_ft > 0:
        return [PathStep(last.x, last.y, last.z_ft + part_ft, part_ft * rate)]
    return [PathStep(step.x, step.y, last.z_ft - part_ft, part_ft * rate)]


def travel(
    scene: Scene, mover: Creature, path: list[PathStep], flying: bool = False, provokes: bool = True
) -> bool:
    """Follows the path until an opportunity attack or a spell stops it. True if it arrives."""
    fight = scene.fight
    dragged = dragged_by(fight, mover)
    dragging = Dragging(scene, mover, dragged, path[-1]) if dragged and path else None
    arrived, is_exposed = True, provokes
    for step in path:
        before = (mover.x, mover.y, mover.z_ft, mover.conditions & _HALTING)
        if is_exposed:
            provoke(scene, mover, step)
        if before != (mover.x, mover.y, mover.z_ft, mover.conditions & _HALTING):
            arrived = False
            break
        zones = zones_over(fight, mover) if fight.zones else None
        _take_step(scene, mover, step, flying)
        if dragging is not None:
            dragging.follow(step.x - before[0], step.y - before[1], step.z_ft - before[2])
        if fight.zones:
            take_a_step_in_zones(scene, mover)
            enter_zones(scene, mover, zones or [])
            # Astride a low wall, a big flyer has nowhere to be stopped or to fall.
            is_astride = flying and fight.map.is_divided(mover.x, mover.y, mover.width)
            is_exposed = provokes and not is_astride
            if (step.x, step.y, before[3]) != (mover.x, mover.y, mover.conditions & _HALTING):
                if is_astride:
                    fit_on_the_map(fight, mover)
                arrived = False
                break
    if not mover.conditions & CLINGING:
        make_room(fight, mover)
    settle(scene)
    return arrived


def _take_step(scene: Scene, mover: Creature, step: PathStep, flying: bool) -> None:
    steps = max(abs(step.x - mover.run_x), abs(step.y - mover.run_y))
    if mover.run_ft and steps * SQUARE_FT == mover.run_ft + SQUARE_FT:
        mover.run_ft += SQUARE_FT
    else:
        mover.run_x, mover.run_y, mover.run_ft = mover.x, mover.y, SQUARE_FT
    mover.moved_ft += step.cost_ft
    place(scene.fight, mover, step.x, step.y, step.z_ft)
    if mover.flags & ALOFT and not flying:
        mover.set_flags(on=CLINGING)
    elif mover.flags & CLINGING:
        mover.set_flags(off=CLINGING)
    scene.witness.moved(mover)


def jump_down(scene: Scene, mover: Creature, x: int, y: int) -> None:
    """Steps off an edge on purpose, into the position beside it."""
    start = (mover.x, mover.y)
    provoke(scene, mover, PathStep(x, y, ground_under(scene.fight, mover, x, y), SQUARE_FT))
    if start == (mover.x, mover.y) and not mover.conditions & NO_OBSTACLE:
        mover.moved_ft += SQUARE_FT
        fall_from_ledge(scene, mover, x, y)
        settle(scene)


def _stands_by_flying(creature: Creature) -> bool:
    """A flyer rights itself in the air, and a creature that cannot walk rises on its wings."""
    return creature.stats.fly_ft > 0 and (
        bool(creature.conditions & ALOFT) or not creature.stats.speed_ft
    )


def standing_cost_ft(fight: Fight, creature: Creature) -> int:
    return pace_ft(fight, creature, _stands_by_flying(creature)) // 2


def standing_objection(fight: Fight, creature: Creature) -> str:
    flying = _stands_by_flying(creature)
    if creature.stats.gaits & STAYS_PRONE:
        causes = [status.title for status, _ in creature.stats.borne if status.gaits & STAYS_PRONE]
        return f"{creature} cannot stand while {causes[0]}"
    if not pace_ft(fight, creature, flying):
        return f"{creature} cannot stand with a speed of 0"
    cost_ft, left_ft = standing_cost_ft(fight, creature), movement_left_ft(fight, creature, flying)
    if fight.current is not None and cost_ft > left_ft:
        return f"standing takes {cost_ft} ft, and {creature} has {left_ft} ft left"
    return ""


def stand_up(scene: Scene, creature: Creature) -> None:
    fight = scene.fight
    creature.moved_ft += standing_cost_ft(fight, creature)
    scene.witness.tell(StartsToStand(creature))
    before = creature.conditions
    for rule in scene.rules.all:
        rule.on_stand(scene, creature)
    halted = creature.conditions & ~before & _HALTING or creature.conditions & NO_OBSTACLE
    if creature.conditions & PRONE and not halted:
        end_conditions(creature, PRONE)
        if creature.conditions & FALLING and creature.stats.fly_ft:
            creature.set_flags(off=FALLING)
            creature.set_count(FALLEN_FT, 0)
        scene.witness.tell(Stands(creature))
    settle(scene)
