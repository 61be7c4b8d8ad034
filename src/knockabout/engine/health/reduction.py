"""What statuses take off damage, before any resistance."""

from typing import Final

from knockabout.engine.kernel.hit import Situation
from knockabout.engine.kernel.oracle import Ask
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.model.damage import Damage
from knockabout.engine.rolls.d20 import is_in_force
from knockabout.engine.statuses.provisos import holds

REDUCTION: Final = Ask("reduction", "how much {} takes off")


def after_reductions(scene: Scene, cause: Situation, rolled: Damage) -> Damage:
    """A modifier that is good once in a turn is spent by its bearer, whoever attacks."""
    fight, target = scene.fight, cause.target
    for borne in target.stats.on_damage_taken:
        modifier, once = borne.modifier, borne.modifier.when.once_per_turn
        types = modifier.types
        covered = Damage({kind: hp for kind, hp in rolled.pairs() if not types or kind in types})
        if (
            covered.total
            and is_in_force(modifier, target)
            and not fight.is_marked(target, once)
            and holds(fight, modifier.when, cause, borne.source)
        ):
            if once:
                fight.mark(target, once)
            dice = modifier.dice
            points = (
                -modifier.add
                if dice is None
                else scene.oracle.total(REDUCTION, target, borne.reason, dice)
            )
            rolled = Damage(rolled.by_type | covered.less(points).by_type)
    return rolled
