"""One blow, in order. `strike` rolls and damages, and `follow_through` moves and floors."""

from knockabout.engine.attack.riders import only_floors, shakes_off
from knockabout.engine.attack.strike import attack, strike
from knockabout.engine.costs import allow_follow_up
from knockabout.engine.grid.space import away_from, distance_ft, distance_to_ft
from knockabout.engine.kernel.hit import NO_CHANCE, Blast, Hit
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.model.action import Action
from knockabout.engine.model.conditions import GONE, PRONE
from knockabout.engine.model.creature import Creature
from knockabout.engine.model.terms import SQUARE_FT
from knockabout.engine.movement.footing import keeps_feet
from knockabout.engine.movement.forced import ForcedMove
from knockabout.engine.movement.settling import settle
from knockabout.engine.statuses.applying import knock_prone


def deal_blow(
    scene: Scene,
    attacker: Creature,
    action: Action,
    targets: list[Creature],
    blast: Blast | None = None,
) -> None:
    if scene.narrated:
        scene.witness.blow(attacker, targets, action.area is not None)
    if len(targets) == 1 and action.to_hit is not None and action.save is None:
        # The same steps as below. The commonest blow is spared the making of a list.
        hit = attack(scene, attacker, action, targets[0], blast)
        attacker.run_ft = 0
        if hit is not None:
            _follow(scene, hit)
        settle(scene)
    else:
        hits = strike(scene, attacker, action, targets, blast)
        attacker.run_ft = 0
        follow_through(scene, hits)


def follow_through(scene: Scene, hits: list[Hit]) -> None:
    """The farthest target goes first, out of the way of the rest."""
    if len(hits) > 1:
        hits = sorted(hits, key=_distance_from_origin_ft, reverse=True)
    for hit in hits:
        _follow(scene, hit)
    settle(scene)


def _follow(scene: Scene, hit: Hit) -> None:
    """Steps 5 to 9."""
    if hit.target.conditions & GONE:
        return
    if hit.push_ft or hit.pull_ft:
        _move(scene, hit)
    if hit.effects or hit.knockback is not None:
        _floor(scene, hit)
    for rule in scene.rules.after_hit:
        rule.after_hit(scene, hit)
    for effect in hit.effects:
        if effect.follow_up and (not effect.prone or hit.target.conditions & PRONE):
            allow_follow_up(scene.fight, hit.attacker, effect.follow_up)


def _distance_from_origin_ft(hit: Hit) -> int:
    origin = hit.blast.origin if hit.blast else None
    if origin is None:
        return distance_ft(hit.attacker, hit.target)
    return distance_to_ft(hit.target, origin[0], origin[1], hit.target.z_ft, 1)


def push_direction(hit: Hit) -> tuple[int, int]:
    """Away from an area's origin or, for one who stands on that, from the attacker."""
    attacker, origin = hit.attacker, hit.blast.origin if hit.blast else None
    direction = away_from(origin[0], origin[1], 1, hit.target) if origin else (0, 0)
    if direction == (0, 0):
        direction = away_from(attacker.x, attacker.y, attacker.width, hit.target)
    # From straight above or below, no way is better than another.
    return direction if direction != (0, 0) else (1, 0)


def _move(scene: Scene, hit: Hit) -> None:
    dx, dy = push_direction(hit)
    pulled_ft = min(hit.pull_ft, distance_ft(hit.attacker, hit.target) - SQUARE_FT)
    flight = ForcedMove(scene, hit.target, hit.knockback, hit.damage)
    flight.just_dropped = hit.target if hit.dropped else None
    if hit.push_ft:
        flight.run((dx, dy), hit.push_ft)
    elif pulled_ft > 0:
        flight.run((-dx, -dy), pulled_ft)
    hit.ledge_decided = flight.passed_edge


def _floor(scene: Scene, hit: Hit) -> None:
    """Each cause is tried in turn, and no roll is made once the target is down."""
    target, knockback = hit.target, hit.knockback
    if not hit.can_floor:
        return
    certain = hit.floors or (knockback is not None and knockback.footing == NO_CHANCE)
    if (
        certain
        or any(
            effect.save is not None and only_floors(effect) and not shakes_off(scene, hit, effect)
            for effect in hit.effects
        )
        or (knockback is not None and not keeps_feet(scene, target, knockback))
    ):
        knock_prone(scene, target)
