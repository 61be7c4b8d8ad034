"""Play without a map: asks the GM about the scene when it matters, and sets it up in `lanes`."""

from dataclasses import replace

from knockabout.combat.oracle import Ask
from knockabout.combat.scene import Scene
from knockabout.combat.status import can_react
from knockabout.model.action import Action
from knockabout.model.battlemap import Square
from knockabout.model.conditions import GONE, INCAPACITATED, NO_OBSTACLE
from knockabout.model.creature import Creature
from knockabout.model.fight import Fight
from knockabout.model.terms import SQUARE_FT
from knockabout.table import lanes

BEHIND = Ask("mapless.behind", "what is behind it, within {}?", secret=True)
HOW_FAR = Ask("mapless.distance", "how much clear ground is there before {}?", secret=True)
HOW_DEEP = Ask("mapless.depth", "how deep is the drop?", secret=True)
TOWARD_DROP = Ask("mapless.toward", "is the push toward the drop?", secret=True)
WHO = Ask("mapless.who", "who is {}?", secret=True)
FLANKED = Ask("mapless.ally", "is an ally within 5 ft of {}?", secret=True)

NOBODY = "nobody"
WALL, CREATURE, LEDGE, OPEN = "a wall or object", "a creature", "a ledge", "open ground"
_DROPS = {
    **{f"{feet} ft": Square(-feet) for feet in (10, 15, 20, 30, 40, 50, 60, 80, 100, 150, 200)},
    "out of the fight": Square(out=True),
}
_MOST_BYSTANDERS = 4
_FARTHEST_SHOT_FT = 20  # within the normal range of any thrown weapon
_FEATHER_FALL_FROM_FT = 15


def stage_action(
    scene: Scene, actor: Creature, action: Action, targets: list[Creature], from_afar: bool
) -> Action:
    """Returns the action without what only a map can give: cover, and an area that stays."""
    if targets and action.area is None and not actor.conditions & GONE:
        lanes.bring_together(scene.fight, actor, targets[0], _apart_ft(action, from_afar))
        if action.to_hit is not None and _gains_by_an_ally(actor):
            _ask_about_an_ally(scene, actor, targets[0])
    save = replace(action.save, ignores_cover=True) if action.save else None
    return replace(action, zone=None, save=save)


def _apart_ft(action: Action, from_afar: bool) -> int:
    if action.range_ft and (from_afar or not action.reach_ft):
        return min(_FARTHEST_SHOT_FT, action.reach_ft + 2 * SQUARE_FT)
    return min(_FARTHEST_SHOT_FT, action.reach_ft) if from_afar else SQUARE_FT


def _gains_by_an_ally(attacker: Creature) -> bool:
    stats = attacker.stats
    return bool(stats.pack_tactics or stats.sneak_attack or stats.martial_advantage)


def _ask_about_an_ally(scene: Scene, attacker: Creature, target: Creature) -> None:
    fight = scene.fight
    allies = [one for one in _movable(fight, _allies(attacker)) if one is not target]
    if allies and scene.agrees(FLANKED, attacker, target.name):
        lanes.bring_beside(fight, allies[:1], target, target.x)


def gather_threats(scene: Scene, creature: Creature) -> None:
    """Before it stands up, if a rule makes that dangerous."""
    if any(rule.fills("on_stand") for rule in scene.rules.all):
        foes = _able(creature.band.enemies)
        threats = _ask_who_could_react(scene, creature, foes, "within reach of it")
        lanes.bring_beside(scene.fight, threats, creature, creature.x)


def set_scenery(scene: Scene, target: Creature, distance_ft: int) -> tuple[int, int]:
    """Asks what is behind the target, builds that, and returns the direction of the push."""
    fight = scene.fight
    if lanes.is_at_an_edge(fight, target) and scene.agrees(TOWARD_DROP, target, ""):
        _gather_rescuers(scene, target, edge_column=target.x)
        return lanes.EAST
    lanes.make_room_behind(fight, target)
    what = scene.oracle.choose(BEHIND, target, f"{distance_ft} ft", (WALL, CREATURE, LEDGE, OPEN))
    column = lanes.column_behind(target) + _ask_how_many_squares(scene, target, what, distance_ft)
    if what == LEDGE:
        depth = scene.oracle.choose(HOW_DEEP, target, "", tuple(_DROPS))
        lanes.build(fight, target, column, _DROPS[depth])
        _gather_rescuers(scene, target, edge_column=column - 1)
    else:
        lanes.build(fight, target, column, Square(wall=what == WALL))
    if what == CREATURE:
        _put_someone_in_the_way(scene, target, column)
    return lanes.EAST


def _ask_how_many_squares(scene: Scene, target: Creature, what: str, distance_ft: int) -> int:
    farthest_ft = min(distance_ft, lanes.FARTHEST_SCENERY_FT)
    gaps = tuple(f"{feet} ft" for feet in range(0, farthest_ft, SQUARE_FT))
    if what == OPEN or len(gaps) < 2:
        return 0
    return gaps.index(scene.oracle.choose(HOW_FAR, target, what.replace("a ", "the ", 1), gaps))


def _put_someone_in_the_way(scene: Scene, target: Creature, column: int) -> None:
    fight = scene.fight
    upright = [one for one in fight.creatures if not one.conditions & NO_OBSTACLE]
    others = [one for one in _movable(fight, upright) if one is not target]
    if other := _ask_who(scene, target, others, "in the way"):
        lanes.put(fight, other, column, target.y)


def _gather_rescuers(scene: Scene, target: Creature, edge_column: int) -> None:
    fight = scene.fight
    allies = _allies(target)
    for caster in allies:
        if any(spell.trigger == "fall" for spell in caster.stats.reactions):
            lanes.bring_together(fight, caster, target, _FEATHER_FALL_FROM_FT)
    if scene.rules.at_ledge is not None:
        catchers = _ask_who_could_react(scene, target, allies, "beside the edge")
        lanes.bring_beside(fight, catchers, target, edge_column)


def _ask_who_could_react(
    scene: Scene, creature: Creature, candidates: list[Creature], where: str
) -> list[Creature]:
    """One at a time, until the GM says that there is nobody else."""
    left = [one for one in candidates if can_react(scene.fight.edition, one)]
    named: list[Creature] = []
    while len(named) < _MOST_BYSTANDERS:
        one = _ask_who(scene, creature, left, f"also {where}" if named else where)
        if one is None:
            break
        left.remove(one)
        named.append(one)
    return named


def _ask_who(
    scene: Scene, creature: Creature, candidates: list[Creature], where: str
) -> Creature | None:
    if not candidates:
        return None
    by_name = {one.name: one for one in candidates}
    return by_name.get(scene.oracle.choose(WHO, creature, where, (*by_name, NOBODY)))


def _able(creatures: list[Creature]) -> list[Creature]:
    return [one for one in creatures if not one.conditions & INCAPACITATED]


def _allies(creature: Creature) -> list[Creature]:
    return [one for one in _able(creature.band.members) if one is not creature]


def _movable(fight: Fight, creatures: list[Creature]) -> list[Creature]:
    return [one for one in creatures if not lanes.is_pinned(fight, one)]
