"""Finding room for a creature whose square is taken."""

from knockabout.engine.grid.cover import has_line
from knockabout.engine.grid.space import can_stand, is_occupied, place, ring
from knockabout.engine.grid.surfaces import ground_under
from knockabout.engine.model.conditions import ALOFT, CLINGING, FORMLESS, INSIDE, NO_OBSTACLE
from knockabout.engine.model.creature import Creature
from knockabout.engine.model.fight import Fight
from knockabout.engine.model.terms import SQUARE_FT


def nearest_free(
    fight: Fight, creature: Creature, x: int, y: int, z_ft: int
) -> tuple[int, int] | None:
    """The nearest place to stand, counting height, and behind a wall only as a last resort."""
    if can_stand(fight, creature, x, y):
        return x, y
    span = max(fight.map.columns, fight.map.rows)
    best: tuple[int, int] | None = None
    best_ft = 0
    for radius in range(1, span):
        if best is not None and best_ft <= radius * SQUARE_FT:
            break
        for near_x, near_y in ring(x, y, radius):
            if can_stand(fight, creature, near_x, near_y):
                rise_ft = abs(ground_under(fight, creature, near_x, near_y) - z_ft)
                far_ft = radius * SQUARE_FT + rise_ft
                if not has_line(fight.map, x, y, near_x, near_y):
                    far_ft += span * SQUARE_FT
                if best is None or far_ft < best_ft:
                    best, best_ft = (near_x, near_y), far_ft
    return best


def set_down(fight: Fight, creature: Creature, x: int, y: int) -> None:
    """Puts the creature on the ground there, or as near as there is room."""
    x, y = nearest_free(fight, creature, x, y, ground_under(fight, creature, x, y)) or (x, y)
    place(fight, creature, x, y, ground_under(fight, creature, x, y))


def fit_new_size(fight: Fight, creature: Creature, former_width: int) -> None:
    """It keeps its height, and grows around its old space or shrinks within it, if it can."""
    if creature.conditions & INSIDE:
        return
    change, z_ft = former_width - creature.width, creature.z_ft
    shifts = range(min(0, change), max(0, change) + 1)
    ranked = [
        (_drawback(fight, creature, x, y), abs(x - creature.x) + abs(y - creature.y), y, x)
        for x in [creature.x + shift for shift in shifts]
        for y in [creature.y + shift for shift in shifts]
        if _fits_at_its_height(fight, creature, x, y)
    ]
    if not ranked:
        fit_on_the_map(fight, creature)
        return
    _, _, y, x = min(ranked)
    if creature.conditions & CLINGING:
        _move_handhold(creature, x, y)
    place(fight, creature, x, y, z_ft)


def _fits_at_its_height(fight: Fight, creature: Creature, x: int, y: int) -> bool:
    if not fight.map.holds(x, y, creature.width):
        return False
    ground_ft, z_ft = ground_under(fight, creature, x, y), creature.z_ft
    if creature.conditions & ALOFT:
        return ground_ft <= z_ft and not is_occupied(fight, creature, x, y, z_ft)
    return ground_ft == z_ft and can_stand(fight, creature, x, y)


def _drawback(fight: Fight, creature: Creature, x: int, y: int) -> int:
    """How many of its squares have nothing underfoot, or for one who clings, no wall beside."""
    battlemap, width, z_ft = fight.map, creature.width, creature.z_ft
    if creature.conditions & CLINGING:
        beside = [one for one in ring(x, y, 1) if battlemap.holds(one[0], one[1], width)]
        return len([one for one in beside if ground_under(fight, creature, one[0], one[1]) <= z_ft])
    if creature.conditions & ALOFT:
        return 0
    return len([one for one in battlemap.under(x, y, width) if one.out or one.height_ft < z_ft])


def _move_handhold(creature: Creature, x: int, y: int) -> None:
    """So that the rule that hung it there does not take it to have let go."""
    creature.set_statuses(
        tuple(
            [
                one._replace(data=(x, y, *one.data[2:]))
                if one.conditions & CLINGING and one.data
                else one
                for one in creature.statuses
            ]
        )
    )


def fit_on_the_map(fight: Fight, creature: Creature) -> None:
    """In the nearest place that has room, as when it has come out of another creature."""
    x = max(0, min(creature.x, fight.map.columns - creature.width))
    y = max(0, min(creature.y, fight.map.rows - creature.width))
    if creature.conditions & INSIDE:
        return
    if creature.conditions & ALOFT and ground_under(fight, creature, x, y) <= creature.z_ft:
        place(fight, creature, x, y, creature.z_ft)
        make_room(fight, creature)
    else:
        free = nearest_free(fight, creature, x, y, creature.z_ft)
        if free is None:  # it has to squeeze
            creature.x, creature.y = x, y
        else:
            place(
                fight, creature, free[0], free[1], ground_under(fight, creature, free[0], free[1])
            )


def make_room(fight: Fight, creature: Creature) -> None:
    """Moves a creature out of a space that it shares, as when a body under a foe is healed."""
    x, y, z_ft = creature.x, creature.y, creature.z_ft
    if creature.conditions & (NO_OBSTACLE | INSIDE) or not is_occupied(fight, creature, x, y, z_ft):
        return
    if creature.conditions & FORMLESS:
        return
    if not creature.conditions & ALOFT:
        set_down(fight, creature, x, y)
        return
    while is_occupied(fight, creature, x, y, z_ft):
        z_ft += SQUARE_FT
    place(fight, creature, x, y, z_ft)
