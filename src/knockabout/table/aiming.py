"""Where a wall would stand, for the GM to see before it is raised."""

from knockabout.engine.actions.steps.wall import WallStep
from knockabout.table.declaring import declared
from knockabout.table.map_view import SquareSide, square_sides
from knockabout.table.messages import Use
from knockabout.table.state import TableState


def planned_walls(state: TableState, command: Use) -> list[SquareSide]:
    user, aim = state.fight.creature(command.actor), command.aim
    return square_sides(
        wall
        for step in declared(state, command).steps
        if aim and isinstance(step, WallStep)
        for wall in step.walls_at(state.fight, user, *aim)
    )
