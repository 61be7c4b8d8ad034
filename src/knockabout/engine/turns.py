"""Initiative, and all that happens as a turn starts or ends."""

from typing import Final

from knockabout.engine.costs import LEGENDARY_SPENT, USED_THIS_ROUND, has_legendary_action
from knockabout.engine.dice.dice import D6, STRAIGHT
from knockabout.engine.health.dying import die, heal, roll_death_save
from knockabout.engine.health.wounds import REGENERATION_STOPPED, outlasts_zero_hp
from knockabout.engine.kernel.oracle import Ask
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.model.conditions import (
    DOWN,
    FALLING,
    GONE,
    INCAPACITATED,
    INVISIBLE,
    NO_OBSTACLE,
    RAGING,
)
from knockabout.engine.model.creature import DEAD, DYING, Creature
from knockabout.engine.model.fight import Fight
from knockabout.engine.model.terms import DEX
from knockabout.engine.movement.falling import fall
from knockabout.engine.movement.settling import settle
from knockabout.engine.rolls.d20 import check_dice, check_roll_mode, saves
from knockabout.engine.statuses import rage
from knockabout.engine.statuses.applying import end_concentration, end_conditions, end_status
from knockabout.engine.statuses.zones import age_zones, trigger_zones, zones_over

INITIATIVE: Final = Ask("initiative", "initiative")
RECHARGE: Final = Ask("recharge", "recharge of {}", secret=True)
SAVE_ENDS: Final = Ask("save.ends", "{} save to end the effect")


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
        if creature.stats.can_rage:
            rage.start_watching(creature)
    scene.oracle.close_batch()
    _put_in_order(fight, creatures)


def _roll_own_initiative(scene: Scene, creature: Creature) -> int:
    edition, dice, roll_mode = scene.fight.edition, creature.stats.initiative_dice, STRAIGHT
    if creature.conditions or creature.exhaustion:
        dice = check_dice(edition, creature, creature.stats.initiative)
        surprise = creature.conditions if edition == 2024 else 0
        unseen, unready = surprise & INVISIBLE != 0, surprise & INCAPACITATED != 0
        roll_mode = check_roll_mode(scene.fight, creature, DEX, unseen, unready)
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


def begin_fight(scene: Scene) -> None:
    fight = scene.fight
    roll_initiative(scene, fight.creatures)
    fight.round = 1
    scene.witness.announce("Round {}.", 1)
    first = fight.creatures[fight.order[0]]
    was_living = first.life != DEAD
    _start_turn(scene, first)
    if first.conditions & NO_OBSTACLE and not (was_living and _waits_for_legends(fight, first)):
        next_turn(scene)


def next_turn(scene: Scene) -> None:
    """Passes to the next turn in which someone can act. Those on the way get their death saves."""
    fight = scene.fight
    began = fight.current
    assert began is not None
    _end_turn(scene, began)
    while True:
        creature = fight.pass_turn()
        if scene.narrated and not fight.turn:
            scene.witness.announce("Round {}.", fight.round)
        was_living = creature.life != DEAD
        if not (was_living or creature is began or fight.index.unsettled or fight.zones):
            continue  # nothing is timed by its turn
        _start_turn(scene, creature)
        if not creature.conditions & NO_OBSTACLE or creature is began:
            return
        if was_living and _waits_for_legends(fight, creature):
            return
        _end_turn(scene, creature)


def _waits_for_legends(fight: Fight, fallen: Creature) -> bool:
    """A PC at 0 HP still has a turn, which a legendary action may follow.

    An NPC's is never waited on, since that would give away its fate.
    """
    if not fallen.pc or fallen.conditions & GONE:
        return False
    return any(has_legendary_action(creature) for creature in fight.creatures)


def next_turn_on_side(scene: Scene, side: str) -> Creature:
    """For when the other sides are beaten: what their turns time runs out, and no more."""
    fight = scene.fight
    assert fight.current is not None
    if fight.current.side == side:
        _end_turn(scene, fight.current)
    while True:
        creature = fight.pass_turn()
        if not fight.turn:
            scene.witness.announce("Round {}.", fight.round)
        if creature.side == side:
            _start_turn(scene, creature)
            return creature
        _run_clocks(scene, creature, False)
        age_zones(scene, creature)
        _run_clocks(scene, creature, True)


def _start_turn(scene: Scene, creature: Creature) -> None:
    fight = scene.fight
    fight.this_turn = ()
    creature.actions_left = 1
    creature.has_bonus_action = creature.has_reaction = True
    creature.moved_ft = creature.dashes = 0
    if fight.index.unsettled:
        _run_clocks(scene, creature, False)
    if creature.conditions & NO_OBSTACLE:
        if creature.life == DEAD:
            return
        if creature.life == DYING and creature.pc:
            roll_death_save(scene, creature)
        if creature.conditions & GONE:
            return
    if creature.stats.regeneration is not None:
        _regenerate(scene, creature)
    if not creature.conditions & DOWN:
        if scene.narrated:
            scene.witness.announce("{}'s turn.", creature)
        if creature.counters:
            _recharge(scene, creature)
    if fight.zones:
        trigger_zones(scene, creature, zones_over(fight, creature), "start")
    if fight.index.unsettled:
        settle(scene)


def _end_turn(scene: Scene, creature: Creature) -> None:
    fight = scene.fight
    creature.attacks_made = ()
    creature.run_ft = 0
    if fight.zones:
        trigger_zones(scene, creature, zones_over(fight, creature), "end")
        age_zones(scene, creature)
    if creature.conditions & FALLING:
        fall(scene, creature)
    if creature.stats.can_rage or creature.conditions & RAGING:
        _check_rage(scene, creature)
    if not fight.index.unsettled:
        return
    for effect in creature.effects:
        if effect.save_dc and not creature.conditions & DOWN:
            ability = (effect.save_ability,)
            if saves(scene, SAVE_ENDS, creature, ability, effect.save_dc, magical=effect.magical):
                end_status(scene, creature, effect)
    _run_clocks(scene, creature, True)
    settle(scene)


def _check_rage(scene: Scene, creature: Creature) -> None:
    if creature.conditions & RAGING and rage.is_idle(creature):
        end_conditions(creature, RAGING)
        scene.witness.announce("{}'s rage ends, for lack of fighting.", creature)
    rage.start_watching(creature)


def _run_clocks(scene: Scene, clock: Creature, at_end: bool) -> None:
    for creature in scene.fight.index.unsettled:
        for effect in creature.effects:
            if effect.clock != clock.index or effect.at_end != at_end:
                continue
            if effect.turns > 1:
                aged = effect._replace(turns=effect.turns - 1)
                creature.set_effects(
                    tuple([aged if one == effect else one for one in creature.effects])
                )
            elif effect.concentration and not at_end and effect.source == clock.index:
                end_concentration(scene, clock)
            else:
                end_status(scene, creature, effect)


def _regenerate(scene: Scene, creature: Creature) -> None:
    regeneration = creature.stats.regeneration
    assert regeneration is not None
    clings_to_life = outlasts_zero_hp(creature) and creature.killing_blow is not None
    if creature.count(REGENERATION_STOPPED):
        creature.set_count(REGENERATION_STOPPED, 0)
        scene.witness.note("{} does not regenerate this turn.", creature)
        if clings_to_life:
            die(scene, creature)
    elif 0 < creature.hp < creature.max_hp or clings_to_life:
        heal(scene, creature, regeneration.hp)


def _recharge(scene: Scene, creature: Creature) -> None:
    for key, _ in creature.counters:
        if key == LEGENDARY_SPENT or key.startswith(USED_THIS_ROUND):
            creature.set_count(key, 0)
    rolled: list[str] = []
    for action in creature.stats.actions:
        if action.recharge and creature.count(action.pool) and action.pool not in rolled:
            rolled.append(action.pool)
            if scene.oracle.band(RECHARGE, creature, action.name, D6, (action.recharge,)):
                creature.set_count(action.pool, 0)
                scene.witness.note("{}'s {} has recharged.", creature, action.name)
