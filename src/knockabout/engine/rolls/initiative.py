"""Initiative, and the order that it gives."""

from typing import Final

from knockabout.engine.dice.dice import STRAIGHT
from knockabout.engine.kernel.oracle import Ask
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.model.conditions import INCAPACITATED, INVISIBLE
from knockabout.engine.model.creature import Creature
from knockabout.engine.model.fight import Fight
from knockabout.engine.model.terms import DEX
from knockabout.engine.rolls.d20 import check_dice, check_roll_mode, further_check_dice

INITIATIVE: Final = Ask("initiative", "initiative")


def roll_initiative(scene: Scene, creatures: list[Creature]) -> None:
    """Monsters of one kind and side share a roll. A tie goes to the higher bonus."""
    fight = scene.fight
    rollers: list[Creature | None] = [None] * len(fight.creatures)
    scene.oracle.open_batch()
    for creature in creatures:
        roller = rollers[creature.first_of_kind]
        if roller is None:
            rollers[creature.first_of_kind] = creature
            creature.initiative = _roll_own_initiative(scene, creature)
        else:
            creature.initiative = roller.initiative
    scene.oracle.close_batch()
    _put_in_order(fight, creatures)


def _roll_own_initiative(scene: Scene, creature: Creature) -> int:
    edition, dice, roll_mode = scene.fight.edition, creature.stats.initiative_dice, STRAIGHT
    if creature.conditions or creature.exhaustion or creature.stats.on_checks:
        dice = check_dice(creature, DEX, creature.stats.initiative, (INITIATIVE.key,))
        surprise = creature.conditions if edition == 2024 else 0
        unseen, unready = surprise & INVISIBLE != 0, surprise & INCAPACITATED != 0
        roll_mode = check_roll_mode(scene.fight, creature, DEX, unseen, unready, (INITIATIVE.key,))
        total = scene.oracle.total(INITIATIVE, creature, "", dice, roll_mode)
        return total + further_check_dice(scene, creature, DEX, "initiative")
    return scene.oracle.total(INITIATIVE, creature, "", dice, roll_mode)


def take_place_in_order(fight: Fight, creature: Creature) -> None:
    """Puts it where its initiative belongs. Whose turn it is does not change."""
    _put_in_order(fight, [creature])


def _put_in_order(fight: Fight, creatures: list[Creature]) -> None:
    order: list[Creature] = []
    for index in fight.order:
        if fight.creatures[index] not in creatures:
            order.append(fight.creatures[index])
    for creature in creatures:
        _insert(order, creature)
    set_order(fight, [creature.index for creature in order])


def _insert(order: list[Creature], creature: Creature) -> None:
    roll, bonus = creature.initiative, creature.stats.initiative
    position = 0
    for other in order:
        if other.initiative < roll or (other.initiative == roll and other.stats.initiative < bonus):
            break
        position += 1
    order.insert(position, creature)


def set_order(fight: Fight, order: list[int]) -> None:
    fight.set_order(tuple(order), order.index(fight.order[fight.turn]) if fight.round else 0)
