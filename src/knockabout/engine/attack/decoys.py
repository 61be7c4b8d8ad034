"""Duplicates that draw attacks from their bearer. Its status's `data` counts those it has lost."""

from typing import Final

from knockabout.engine.dice.dice import Dice
from knockabout.engine.kernel.events import DecoyIsDestroyed, DecoyIsTargeted
from knockabout.engine.kernel.oracle import Ask
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.model.active_status import ActiveStatus
from knockabout.engine.model.creature import Creature
from knockabout.engine.statuses.applying import end_status
from knockabout.engine.statuses.sight import goes_by_sight

DECOY: Final = Ask("decoy", "roll for {} to draw the attack")


def ac_of_decoy_drawing(scene: Scene, attacker: Creature, target: Creature) -> int:
    """Before the attack roll. 0 if none draws it, as those that have no AC never do."""
    for active in target.statuses:
        decoys = active.status.decoys
        if decoys is not None and decoys.ac and goes_by_sight(attacker, target):
            needs = decoys.needs[_left(active) - 1]
            if scene.oracle.band(DECOY, target, active.name, Dice(1, decoys.die), (needs,)):
                scene.witness.tell(DecoyIsTargeted(attacker, target))
                return decoys.ac
    return 0


def is_hit_taken_by_decoy(scene: Scene, attacker: Creature, target: Creature) -> bool:
    """Those that have no AC each get a roll, once their bearer has been hit."""
    for active in target.statuses:
        decoys = active.status.decoys
        if decoys is not None and not decoys.ac and goes_by_sight(attacker, target):
            for needs in decoys.needs[: _left(active)]:
                if scene.oracle.band(DECOY, target, active.name, Dice(1, decoys.die), (needs,)):
                    return True
    return False


def destroy_decoy(scene: Scene, bearer: Creature) -> None:
    active = next(one for one in bearer.statuses if one.status.decoys is not None)
    left = _left(active) - 1
    scene.witness.tell(DecoyIsDestroyed(bearer, left))
    if left:
        fewer = active._replace(data=(sum(active.data) + 1,))
        bearer.set_statuses(tuple([fewer if one == active else one for one in bearer.statuses]))
    else:
        end_status(scene, bearer, active)


def _left(active: ActiveStatus) -> int:
    decoys = active.status.decoys
    assert decoys is not None
    return len(decoys.needs) - sum(active.data)
