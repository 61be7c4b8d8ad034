"""Triggers that are set off by what another creature does or suffers."""

from knockabout.engine.grid.space import is_walled_off
from knockabout.engine.kernel.hit import Occasion
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.model import occasions as o
from knockabout.engine.model.conditions import GONE
from knockabout.engine.model.creature import Creature
from knockabout.engine.model.damage import Damage
from knockabout.engine.statuses.triggers import bare_occasion, ready_triggers, set_off_one


def lessened_by_enemies(scene: Scene, roller: Creature, rolled: Damage) -> Damage:
    """A damage roll, once the roller's enemies have had their say."""
    for enemy in roller.team.enemies:
        if not enemy.stats.occasions & o.ENEMY_ROLLS_DAMAGE or enemy.conditions & GONE:
            continue
        occasion = bare_occasion(roller)
        for trigger in ready_triggers(scene.fight, o.ENEMY_ROLLS_DAMAGE, enemy, occasion):
            is_near = scene.is_in_range(enemy, roller, trigger.action)
            if rolled.total and is_near and not is_walled_off(enemy, roller):
                occasion = bare_occasion(roller)
                occasion.about = f"{roller}'s roll of {rolled.total}"
                set_off_one(scene, trigger, enemy, occasion)
                rolled = (rolled.halved() if occasion.halved else rolled).less(occasion.cushion)
    return rolled


def ask_allies_to_keep_up(scene: Scene, occasion: Occasion) -> None:
    """For a creature that is about to drop to 0 HP."""
    target = occasion.target
    for ally in target.team.members:
        for trigger in ready_triggers(scene.fight, o.ALLY_DROPS, ally, occasion):
            if not occasion.negated and scene.is_in_range(ally, target, trigger.action):
                set_off_one(scene, trigger, ally, occasion)


def tell_enemies_of_drop(scene: Scene, occasion: Occasion) -> None:
    """The one who has dropped it, and any whose trigger has the range."""
    dropped = occasion.target
    for enemy in dropped.team.enemies:
        for trigger in ready_triggers(scene.fight, o.ENEMY_DROPS, enemy, occasion):
            range_ft = trigger.action.range_ft
            if enemy is occasion.attacker or (
                range_ft and scene.those_near(enemy, [dropped], range_ft)
            ):
                set_off_one(scene, trigger, enemy, occasion)
