"""The triggers that come before an attack is rolled, and when all of it is over."""

from knockabout.engine.attack.attack_context import AttackContext
from knockabout.engine.kernel.hit import Hit, Occasion, Use
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.model import occasions as o
from knockabout.engine.model.conditions import GONE
from knockabout.engine.model.creature import Creature
from knockabout.engine.model.when import BLOCKED, HAS_ATTACKED, HIT, MISSED
from knockabout.engine.statuses.triggers import set_off, set_off_one


def before_attack(scene: Scene, use: Use, target: Creature) -> Occasion:
    """Each trigger sees the roll as those before it have left it, and so does the caller."""
    attacker = use.user
    if attacker.stats.occasions & o.ABOUT_TO_ATTACK:
        for trigger in attacker.stats.triggers:
            if trigger.occasion == o.ABOUT_TO_ATTACK:
                set_off_one(scene, trigger, attacker, _as_it_stands(scene, use, target))
        if scene.fight.current is attacker and not scene.fight.is_marked(attacker, HAS_ATTACKED):
            scene.fight.mark(attacker, HAS_ATTACKED)
    for ally in target.team.members:
        for trigger in ally.stats.triggers if ally.stats.occasions & o.ALLY_ATTACKED else ():
            if (
                trigger.occasion == o.ALLY_ATTACKED
                and ally not in (attacker, target)
                and scene.is_in_range(ally, target, trigger.action)
            ):
                occasion = _as_it_stands(scene, use, target)
                set_off_one(scene, trigger, ally, occasion)
                if occasion.drawn:
                    use.targets = [ally if one is target else one for one in use.targets]
                    return _as_it_stands(scene, use, ally)
    return _as_it_stands(scene, use, target)


def _as_it_stands(scene: Scene, use: Use, target: Creature) -> Occasion:
    return AttackContext(scene.fight, use.user, use.action, target).occasion()


def after_attack(scene: Scene, occasion: Occasion, hits: list[Hit]) -> None:
    """Once the target has stopped moving, so that it strikes back only from where it has landed."""
    occasion.outcome = MISSED
    for hit in [one for one in hits if one.landed]:
        occasion.take_roll_of(hit)
        occasion.outcome = BLOCKED if hit.softened and not hit.damage else HIT
        occasion.damage, occasion.damage_types = hit.damage, tuple(hit.rolled.by_type)
    for kind, bearer in ((o.HAS_ATTACKED, occasion.attacker), (o.WAS_ATTACKED, occasion.target)):
        if bearer.stats.occasions & kind and not bearer.conditions & GONE:
            set_off(scene, kind, bearer, occasion)
