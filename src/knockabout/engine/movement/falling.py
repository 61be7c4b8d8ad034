"""Falls."""

from typing import Final

from knockabout.engine.attack.reactions import floats_down, reacts, slows_fall_by
from knockabout.engine.dice.dice import Dice
from knockabout.engine.grid.room import set_down
from knockabout.engine.grid.space import place
from knockabout.engine.health.defences import Impact
from knockabout.engine.health.wounds import suffer_impact
from knockabout.engine.kernel.oracle import PASSED, Ask
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.witness import LEDGE_FALLS
from knockabout.engine.model.battlemap import OUT_FT
from knockabout.engine.model.conditions import (
    ALOFT,
    CLINGING,
    DOWN,
    FALLING,
    FEATHER_FALLING,
    PRONE,
)
from knockabout.engine.model.creature import Creature
from knockabout.engine.rolls.d20 import check
from knockabout.engine.statuses.applying import end_conditions, knock_prone, leave_fight

FALL_DAMAGE: Final = Ask("fall.damage", "damage from the fall")
DIVE: Final = Ask("reaction.dive", "try to enter the water cleanly?")
DIVE_CHECK: Final = Ask("fall.dive", "{} check to enter the water cleanly")

SHORTEST_FALL_FT: Final = 10
MOST_FALL_DICE: Final = 20
FALLEN_FT: Final = "fallen ft"  # so far, in a long fall
_FALL_PER_TURN_FT: Final = 500


def fall_from_ledge(scene: Scene, creature: Creature, x: int, y: int) -> None:
    """Falls from its present height, down the first position past the edge."""
    scene.witness.count(LEDGE_FALLS, creature)
    creature.x, creature.y = x, y
    fall(scene, creature)


def fall(scene: Scene, creature: Creature) -> None:
    """Falls straight down, or the next 500 ft of the way."""
    scene.look_below(creature)
    fight, x, y = scene.fight, creature.x, creature.y
    end_conditions(creature, CLINGING)
    ground_ft = fight.ground_ft(creature, x, y)
    if ground_ft == OUT_FT:
        scene.witness.moved(creature)
        scene.witness.announce("{} falls, and is out of the fight.", creature)
        creature.set_flags(off=ALOFT | FALLING)
        leave_fight(scene, creature)
        return
    drop_ft = creature.z_ft - ground_ft
    fallen_ft = drop_ft
    if creature.conditions & FALLING:
        fallen_ft += creature.count(FALLEN_FT)
        creature.set_count(FALLEN_FT, 0)
        creature.set_flags(off=FALLING)
    floats = fallen_ft >= SHORTEST_FALL_FT and floats_down(scene, creature)
    if drop_ft > _FALL_PER_TURN_FT and not floats:
        creature.set_count(FALLEN_FT, fallen_ft - drop_ft + _FALL_PER_TURN_FT)
        creature.set_flags(on=FALLING)
        place(fight, creature, x, y, creature.z_ft - _FALL_PER_TURN_FT)
        scene.witness.moved(creature)
        scene.witness.announce("{} drops {} ft, and is still falling.", creature, _FALL_PER_TURN_FT)
        return
    set_down(fight, creature, x, y)
    scene.witness.moved(creature)
    if creature.conditions & DOWN:
        creature.set_flags(on=PRONE & ~creature.stats.condition_immunities)
    if floats:
        end_conditions(creature, FEATHER_FALLING)
        scene.witness.announce("{} drifts down {} ft, unhurt.", creature, fallen_ft)
    else:
        scene.witness.announce("{} falls {} ft.", creature, fallen_ft)
        if fallen_ft >= SHORTEST_FALL_FT:
            _hit_the_ground(scene, creature, fallen_ft)


def _hit_the_ground(scene: Scene, creature: Creature, fallen_ft: int) -> None:
    dice = Dice(min(fallen_ft // 10, MOST_FALL_DICE), 6)
    impact = Impact(dice, [creature], slows_fall_by(scene, creature), _dives(scene, creature))
    roll = suffer_impact(scene, FALL_DAMAGE, "", impact)
    if creature.conditions & DOWN or impact.harm(creature, roll).total:
        knock_prone(scene, creature)


def _dives(scene: Scene, creature: Creature) -> bool:
    fight = scene.fight
    return (
        fight.edition == 2024
        and fight.floor(creature).water[creature.y * fight.map.columns + creature.x]
        and reacts(scene, DIVE, creature, "")
        and check(scene, DIVE_CHECK, creature, ("athletics", "acrobatics"), 15) >= PASSED
    )
