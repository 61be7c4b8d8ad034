"""Creatures that are inside another, as when they have been swallowed."""

from knockabout.engine.kernel.events import ComesOut, IsCarriedOff
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.model.conditions import ALOFT, CLINGING, DOWN, FALLING, GONE, INSIDE, PRONE
from knockabout.engine.model.creature import Creature
from knockabout.engine.statuses.applying import end_conditions, leave_fight, remove_status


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


def let_out(scene: Scene, creature: Creature) -> None:
    """It lies prone in the nearest free space."""
    scene.witness.tell(ComesOut(creature, scene.fight.creatures[creature.container]))
    for active in creature.statuses:
        if active.conditions & INSIDE:
            remove_status(scene, creature, active)
    creature.set_flags(on=PRONE & ~creature.stats.condition_immunities)
