"""Which of the ways to take up a trigger could change anything, and so are worth a question."""

from knockabout.engine.kernel.hit import Hit, Occasion, Use
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import any_may_matter
from knockabout.engine.model.action import Action
from knockabout.engine.model.creature import Creature
from knockabout.engine.model.occasions import ONLY_IF_IT_MATTERS
from knockabout.engine.model.stat_block import BorneTrigger
from knockabout.engine.pools import is_in_stock
from knockabout.engine.statuses.provisos import holds


def ways_worth_offering(
    scene: Scene, trigger: BorneTrigger, bearer: Creature, occasion: Occasion, hit: Hit | None
) -> list[Action]:
    """One for each of its options. `hit` is the one that its steps would join, if any."""
    variants, ways = trigger.action.variants, [trigger.action]
    if variants is not None and variants.options:
        ways = [variants.action(0, option) for option in variants.options]
        ways = [
            way
            for way in ways
            if way.trigger is not None
            and is_in_stock(bearer, way)
            and holds(scene.fight, way.trigger.when, occasion, trigger.source)
        ]
    if not trigger.occasion & ONLY_IF_IT_MATTERS:
        return ways
    return [
        way for way in ways if any_may_matter(scene, way.steps, hit or _hit(way, bearer, occasion))
    ]


def _hit(action: Action, bearer: Creature, occasion: Occasion) -> Hit:
    other = occasion.attacker if occasion.target is bearer else occasion.target
    use = Use(bearer, action, [bearer if action.on_self else other])
    use.cause = occasion
    return Hit(use, use.targets[0])
