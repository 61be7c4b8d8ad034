"""The way that something which is no creature takes toward one."""

from knockabout.engine.grid.cover import has_line
from knockabout.engine.grid.space import offset
from knockabout.engine.model.battlemap import Battlemap
from knockabout.engine.model.creature import Creature


def is_beside(square: tuple[int, int], creature: Creature) -> bool:
    dx, dy = _offsets(square, creature)
    return max(abs(dx), abs(dy)) <= 1


def squares_toward(
    battlemap: Battlemap, start: tuple[int, int], creature: Creature
) -> list[tuple[int, int]]:
    """Each in turn, as far as the creature's side or the first wall."""
    way: list[tuple[int, int]] = []
    x, y = start
    while not is_beside((x, y), creature):
        dx, dy = _offsets((x, y), creature)
        longer = max(abs(dx), abs(dy))
        # To keep near the straight line, it steps aside only if that is at least half as far.
        to_x = x + (0 if 2 * abs(dx) < longer else 1 if dx > 0 else -1)
        to_y = y + (0 if 2 * abs(dy) < longer else 1 if dy > 0 else -1)
        if battlemap.square(to_x, to_y).wall or not has_line(battlemap, x, y, to_x, to_y):
            break
        x, y = to_x, to_y
        way.append((x, y))
    return way


def _offsets(square: tuple[int, int], creature: Creature) -> tuple[int, int]:
    return (
        offset(square[0], 1, creature.x, creature.width),
        offset(square[1], 1, creature.y, creature.width),
    )
