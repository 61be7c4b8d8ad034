"""What statuses take off damage, before any resistance."""

from typing import Final

from knockabout.engine.kernel.hit import Situation
from knockabout.engine.kernel.oracle import Ask
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.model.creature import Creature
from knockabout.engine.model.damage import Damage
from knockabout.engine.model.stat_block import BorneModifier
from knockabout.engine.rolls.d20 import is_in_force
from knockabout.engine.statuses.provisos import holds

REDUCTION: Final = Ask("reduction", "how much {} takes off")


def after_reductions(scene: Scene, cause: Situation, rolled: Damage) -> Damage:
    attacker, target = cause.attacker, cause.target
    for borne in attacker.stats.on_damage_dealt if attacker is not target else ():
        rolled = _less(scene, cause, attacker, borne, rolled)
    for borne in target.stats.on_damage_taken:
        rolled = _less(scene, cause, target, borne, rolled)
    return rolled


def _less(
    scene: Scene, cause: Situation, bearer: Creature, borne: BorneModifier, rolled: Damage
) -> Damage:
    """A modifier that is good once in a turn is spent by its bearer, whoever attacks."""
    fight, modifier = scene.fight, borne.modifier
    types, once = modifier.types, modifier.when.once_per_turn
    covered = Damage({kind: hp for kind, hp in rolled.pairs() if not types or kind in types})
    if not covered.total or not is_in_force(modifier, bearer) or fight.is_marked(bearer, once):
        return rolled
    if not holds(fight, modifier.when, cause, borne.source):
        return rolled
    if once:
        fight.mark(bearer, once)
    points = covered.total - covered.total * modifier.percent // 100
    if modifier.dice is None:
        points -= modifier.add
    else:
        points += scene.oracle.total(REDUCTION, bearer, borne.reason, modifier.dice)
    return Damage(rolled.by_type | covered.less(points).by_type)
