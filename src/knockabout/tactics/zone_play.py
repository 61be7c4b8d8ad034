"""Making the most of one's own zones and walls."""

from knockabout.engine.actions.legality import can_use, objections
from knockabout.engine.actions.steps.wall import is_enclosed
from knockabout.engine.actions.steps.wall_zone import WallZoneStep
from knockabout.engine.grid.areas import touches
from knockabout.engine.grid.cover import has_line, has_total_cover
from knockabout.engine.grid.space import distance_ft, distance_to_ft
from knockabout.engine.grid.walls import enclosure
from knockabout.engine.model import occasions as o
from knockabout.engine.model.action import Action
from knockabout.engine.model.conditions import AWAY, SEALED
from knockabout.engine.model.creature import Creature
from knockabout.engine.model.fight import ActiveZone, Fight
from knockabout.engine.model.names import folded
from knockabout.engine.movement.routes import PathStep
from knockabout.engine.statuses.zones import affects
from knockabout.tactics.base import UNABLE, Tactics


def can_aim_at(fight: Fight, me: Creature, action: Action, x: int, y: int) -> bool:
    return not objections(fight, me, action, [], (x, y)) and has_line(fight.map, me.x, me.y, x, y)


def wall_in_foes(tactics: Tactics, me: Creature, action: Action) -> None:
    """Up to two thirds of their threat, so that the rest can be fought first, and no friend."""
    fight, variants = tactics.fight, action.variants
    if action.concentration and me.concentrating:
        return
    ways = [action] if variants is None else [variants.action(0, one) for one in variants.options]
    foes = tactics.foes_of(me)
    if action.hostile:
        _lay_wall_on_foes(tactics, me, ways, foes)
        return
    whole = sum([tactics.profiles[foe.index].threat for foe in foes])
    for way in ways:
        best: tuple[int, int] | None = None
        best_threat = whole // 4
        for foe in foes if way.outlook.encloses_ft else ():
            ring = enclosure(way.outlook.encloses_ft, foe.x, foe.y)
            threat = sum(
                [tactics.profiles[one.index].threat for one in foes if is_enclosed(one, ring)]
            )
            if (
                best_threat < threat <= whole * 2 // 3
                and not any(is_enclosed(friend, ring) for friend in me.team.members)
                and can_aim_at(fight, me, way, foe.x, foe.y)
            ):
                best, best_threat = (foe.x, foe.y), threat
        if best is not None:
            tactics.use(me, way, [], best)
            return


def _lay_wall_on_foes(
    tactics: Tactics, me: Creature, ways: list[Action], foes: list[Creature]
) -> None:
    """One that hurts: through two foes at least, or the last one, and clear of every friend."""
    fight = tactics.fight
    best: tuple[Action, tuple[int, int]] | None = None
    most = min(2, len(foes)) - 1
    for way in ways:
        walls = [step for step in way.steps if isinstance(step, WallZoneStep)]
        for foe in foes if walls else ():
            aim = (foe.x, foe.y)
            zones = [one.layout.squares(fight, me, aim) for one in walls]
            caught = len([one for one in foes if touches(one, zones[0])])
            if (
                caught > most
                and not any(touches(friend, zone) for friend in me.team.members for zone in zones)
                and can_aim_at(fight, me, way, foe.x, foe.y)
            ):
                best, most = (way, aim), caught
    if best is not None:
        tactics.use(me, best[0], [], best[1])


def drop_what_is_in_the_way(tactics: Tactics, me: Creature) -> None:
    """A wall that hides every foe, or thorns that no foe has left to cross."""
    fight, foes = tactics.fight, tactics.foes_of(me)
    for active in fight.zones:
        if active.source == me.index and active.zone.name == me.concentrating:
            if active.walls:
                is_spent = all(has_total_cover(fight, me, foe) for foe in foes)
            else:
                is_empty = not any(touches(foe, active.squares) for foe in foes)
                is_spent = is_empty and active.zone.hurts_on(o.MOVES_WITHIN)
            if is_spent:
                tactics.try_action(me, "end-spell", me)


def bring_back_the_last_foes(tactics: Tactics, me: Creature) -> None:
    """Those whom its spell has shut away, once there is nobody else to fight."""
    if tactics.foes_of(me):
        return
    for foe in me.team.enemies:
        for active in foe.statuses:
            is_mine = active.concentration and active.source == me.index
            if active.conditions & (AWAY | SEALED) and is_mine:
                tactics.try_action(me, "end-spell", me)


def bring_zones_to_bear(tactics: Tactics, me: Creature) -> None:
    """At the end of its turn, it moves those that it can, and walks up with any that follows."""
    for active in tactics.fight.zones:
        if (
            active.source != me.index
            or me.conditions & UNABLE
            or not active.zone.hurts_on(o.ENTERS)
        ):
            continue
        foes = tactics.foes_of(me)
        missed = [foe for foe in foes if not touches(foe, active.squares)]
        if active.zone.follows and missed and len(missed) == len(foes):
            _walk_up(tactics, me, missed, active.zone.area.size_ft)
        elif missed and active.origin is not None:
            _send(tactics, me, active, active.origin, missed)


def _walk_up(tactics: Tactics, me: Creature, foes: list[Creature], size_ft: int) -> None:
    foe = tactics.nearest(me, foes, size_ft)
    if foe is not None and distance_ft(me, foe) > size_ft:
        field = tactics.field_to(me, foe, size_ft)
        tactics.follow(me, tactics.path_along(me, field, foe, tactics.left_ft(me)))


def _send(
    tactics: Tactics,
    me: Creature,
    active: ActiveZone,
    origin: tuple[int, int],
    foes: list[Creature],
) -> None:
    """Onto the nearest of them."""
    _, x, y = min(
        [(distance_to_ft(foe, origin[0], origin[1], foe.z_ft, 1), foe.x, foe.y) for foe in foes]
    )
    for action in me.stats.actions:
        if action.outlook.moves_zone == folded(active.zone.name) and can_use(
            tactics.fight, me, action
        ):
            tactics.use(me, action, [], (x, y))


def short_of_own_thorns(fight: Fight, me: Creature, path: list[PathStep]) -> list[PathStep]:
    """It waits outside a zone of its own side's that would hurt it at each step."""
    for active in fight.zones:
        if (
            active.zone.hurts_on(o.MOVES_WITHIN)
            and fight.creatures[active.source].side == me.side
            and affects(fight, active, me)
            and not touches(me, active.squares)
        ):
            spans = range(me.width)
            for taken, step in enumerate(path):
                if any(
                    (step.x + dx, step.y + dy) in active.squares for dx in spans for dy in spans
                ):
                    path = path[:taken]
                    break
    return path
