"""Attacking a section of a wall that a spell has raised."""

from typing import Final

from knockabout.engine.attack.attack_roll import ATTACK_ROLL
from knockabout.engine.attack.damage_roll import roll_damage
from knockabout.engine.costs import can_afford, spend
from knockabout.engine.dice.dice import STRAIGHT
from knockabout.engine.grid.space import distance_to_ft
from knockabout.engine.grid.walls import Line, squares_beside
from knockabout.engine.kernel.events import StrikesWall
from knockabout.engine.kernel.oracle import NATURAL_TWENTY, PASSED, Ask
from knockabout.engine.kernel.scene import Scene, StandardAction
from knockabout.engine.model.action import FREE, Action
from knockabout.engine.model.conditions import INCAPACITATED, SHUT_AWAY
from knockabout.engine.model.creature import Creature
from knockabout.engine.model.fight import ActiveZone, Fight
from knockabout.engine.model.squares import square_name
from knockabout.engine.model.terms import SQUARE_FT
from knockabout.engine.movement.raised_walls import breakable_walls, damage_walls

WITH_WHAT: Final = Ask("breach.attack", "with which attack?", secret=True)
WHERE: Final = Ask("breach.square", "beside which square does it strike the wall?", secret=True)


def _near_side(doer: Creature, line: Line) -> tuple[int, int, int]:
    """How far the wall is, and the square on the doer's side of it."""
    apart_ft, x, y = min(
        [(distance_to_ft(doer, x, y, doer.z_ft, 1), x, y) for x, y in squares_beside(line)]
    )
    return apart_ft + SQUARE_FT, x, y


def _in_range(fight: Fight, doer: Creature, attack: Action) -> dict[str, tuple[ActiveZone, Line]]:
    """By the names of their squares, the nearest first."""
    walls, limit_ft = breakable_walls(fight), max(attack.reach_ft, attack.range_ft)
    found: dict[str, tuple[ActiveZone, Line]] = {}
    sides = sorted([(_near_side(doer, wall[1]), number) for number, wall in enumerate(walls)])
    for (apart_ft, x, y), number in sides:
        if apart_ft <= limit_ft:
            found.setdefault(square_name(x, y), walls[number])
    return found


def _attacks(fight: Fight, doer: Creature) -> list[Action]:
    return [
        one
        for one in doer.stats.actions
        if one.to_hit is not None
        and one.damage
        and not (one.trigger or one.other_hand or one.concentration)
        and can_afford(fight, doer, one)
        and _in_range(fight, doer, one)
    ]


def _has_a_wall_to_strike(fight: Fight, doer: Creature, _target: Creature) -> bool:
    is_able = not doer.conditions & (INCAPACITATED | SHUT_AWAY)
    return is_able and bool(breakable_walls(fight)) and bool(_attacks(fight, doer))


def _pick(scene: Scene, ask: Ask, doer: Creature, options: list[str]) -> str:
    return scene.oracle.choose(ask, doer, "", tuple(options)) if len(options) > 1 else options[0]


def _strike_wall(scene: Scene, doer: Creature, _target: Creature) -> None:
    """With the attack's own bonus and main dice, and none of its riders."""
    attacks = {one.name: one for one in _attacks(scene.fight, doer)}
    attack = attacks[_pick(scene, WITH_WHAT, doer, list(attacks))]
    walls = _in_range(scene.fight, doer, attack)
    active, line = walls[_pick(scene, WHERE, doer, list(walls))]
    spend(scene.fight, doer, attack)
    scene.witness.tell(StrikesWall(doer, active.zone.name))
    bonus, ac = attack.to_hit or 0, active.solid.ac
    grade = scene.oracle.test(ATTACK_ROLL, doer, attack.name, bonus, ac, STRAIGHT, ())
    if grade >= PASSED:
        damage = roll_damage(scene, doer, attack.damage, grade == NATURAL_TWENTY)
        damage_walls(scene, (line,), damage)


# It is free in itself, since it pays for the attack that it is made with.
ATTACK_WALL: Final = StandardAction(
    "attack-wall", "Attack the wall", FREE, _strike_wall, _has_a_wall_to_strike
)
