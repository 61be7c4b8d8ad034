"""Creatures that are inside another, as when they have been swallowed."""

from knockabout.engine.kernel.events import IsCarriedOff
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.model.conditions import ALOFT, CLINGING, DOWN, FALLING, GONE
from knockabout.engine.model.creature import Creature
from knockabout.engine.statuses.applying import end_conditions, leave_fight, let_out


def those_inside(container: Creature) -> list[Creature]:
    return [one for one in container.fight_index.unsettled if one.container == container.index]


def keep_inside(scene: Scene, creature: Creature) -> None:
    """It goes where its container goes, and comes out when that drops."""
    container = scene.fight.creatures[creature.container]
    if container.conditions & GONE:
        scene.witness.tell(IsCarriedOff(creature))
        leave_fight(scene, creature)
    elif container.conditions & DOWN:
        let_out(scene, creature)
    elif (creature.x, creature.y, creature.z_ft) != (container.x, container.y, container.z_ft):
        end_conditions(creature, CLINGING | FALLING | ALOFT)
        creature.x, creature.y, creature.z_ft = container.x, container.y, container.z_ft
        scene.witness.moved(creature)
