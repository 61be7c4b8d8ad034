"""The attack roll, and the reactions and decoys that turn a hit aside."""

from functools import lru_cache
from typing import Final

from mypy_extensions import i64

from knockabout.engine.attack.attack_context import AttackContext, roll_mode_at_a_glance
from knockabout.engine.attack.decoys import (
    ac_of_decoy_drawing,
    destroy_decoy,
    is_hit_taken_by_decoy,
)
from knockabout.engine.dice.dice import STRAIGHT
from knockabout.engine.grid.cover import COVER_NAMES
from knockabout.engine.grid.space import distance_ft
from knockabout.engine.kernel.events import (
    HasAdvantage,
    HasCover,
    HasDisadvantage,
    StopsShot,
)
from knockabout.engine.kernel.oracle import (
    FAILED,
    NATURAL_ONE,
    NATURAL_TWENTY,
    PASSED,
    PASSED_WELL,
    Ask,
)
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.witness import ATTACKS
from knockabout.engine.model import conditions as c
from knockabout.engine.model import occasions as o
from knockabout.engine.model import status as s
from knockabout.engine.model.action import Action
from knockabout.engine.model.creature import Creature
from knockabout.engine.model.fight import Fight
from knockabout.engine.model.stat_block import BorneModifier, BorneTrigger
from knockabout.engine.model.status import HAS_DECOYS
from knockabout.engine.model.terms import SQUARE_FT
from knockabout.engine.movement.raised_walls import what_stops_shot
from knockabout.engine.rolls.changing import Attempt, changeable_test
from knockabout.engine.statuses.applying import remove_status
from knockabout.engine.statuses.triggers import ready_triggers, set_off, set_off_one

ATTACK_ROLL: Final = Ask("attack", "{} attack", grades=(NATURAL_ONE, NATURAL_TWENTY))


NOT_BARE: Final = -9  # in place of a grade

_DEFENCELESS: Final[i64] = c.PARALYZED | c.UNCONSCIOUS
_ON_A_ROLL: Final[i64] = o.ATTACKS | o.ABOUT_TO_BE_HIT | o.CHANGES_TESTS


def roll_if_bare(
    scene: Scene, attacker: Creature, action: Action, target: Creature, to_hit: int
) -> int:
    """`roll_to_hit`, if it is sure to be just a d20 against AC. If not, it gives NOT_BARE."""
    fight = scene.fight
    if (
        not fight.map.is_bare
        or action.range_ft
        or target.stats.powers
        or fight.index.occasions & _ON_A_ROLL
        or roll_mode_at_a_glance(fight, attacker, action, target, SQUARE_FT, False) != STRAIGHT
        or distance_ft(attacker, target) > SQUARE_FT
    ):
        return NOT_BARE
    scene.witness.count(ATTACKS, attacker)
    ac = target.stats.ac
    grade = scene.oracle.test(ATTACK_ROLL, attacker, action.name, to_hit, ac, STRAIGHT, ())
    return FAILED if grade < PASSED else grade


def roll_to_hit(scene: Scene, context: AttackContext, to_hit: int) -> int:
    """FAILED for a miss, PASSED for a hit, and NATURAL_TWENTY for a critical hit."""
    attacker, target = context.attacker, context.target
    scene.witness.count(ATTACKS, attacker)
    if attacker.stats.occasions & o.ATTACKS:
        set_off(scene, o.ATTACKS, attacker, context.occasion())
    if scene.fight.zones and not context.melee:
        wall = what_stops_shot(scene.fight, attacker, context.action, target)
        if wall:
            scene.witness.tell(StopsShot(wall))
            return FAILED
    if scene.narrated:
        _explain(scene, context)
    guard = (
        _best_guard(scene.fight, context) if target.stats.occasions & o.ABOUT_TO_BE_HIT else None
    )
    has_decoys = target.stats.powers & HAS_DECOYS != 0
    decoy_ac = ac_of_decoy_drawing(scene, attacker, target) if has_decoys else 0
    ask, ac = ATTACK_ROLL, decoy_ac or context.ac
    if guard is not None or context.critical_on < 20:
        ask = _finer_roll(
            0 if guard is None else guard.action.outlook.ac_bonus, context.critical_on
        )
    action, bonus, mode = context.action, to_hit + context.bonus, context.roll_mode
    if scene.fight.index.occasions & o.CHANGES_TESTS:
        attempt = Attempt(ask, attacker, action.name, s.ATTACKS, action.ability)
        attempt.occasion = context.occasion()
        grade = changeable_test(scene, attempt, bonus, ac, mode, context.bonus_dice)
    else:
        grade = scene.oracle.test(ask, attacker, action.name, bonus, ac, mode, context.bonus_dice)
    for bearer, borne in context.used_up:
        _use_up(scene, bearer, borne)
    if grade < PASSED:
        return FAILED
    if has_decoys and (decoy_ac or is_hit_taken_by_decoy(scene, attacker, target)):
        destroy_decoy(scene, target)
        return FAILED
    if (
        guard is not None
        and grade == PASSED
        and set_off_one(scene, guard, target, context.occasion())
    ):
        return FAILED
    if target.conditions & _DEFENCELESS and context.distance_ft <= SQUARE_FT:
        return NATURAL_TWENTY
    return NATURAL_TWENTY if grade == NATURAL_TWENTY else PASSED


def _best_guard(fight: Fight, context: AttackContext) -> BorneTrigger | None:
    best: BorneTrigger | None = None
    for trigger in ready_triggers(fight, o.ABOUT_TO_BE_HIT, context.target, context.occasion()):
        if best is None or trigger.action.outlook.ac_bonus > best.action.outlook.ac_bonus:
            best = trigger
    return best


@lru_cache(maxsize=32)
def _finer_roll(ac_bonus: int, critical_on: int) -> Ask:
    """A reaction that raises AC is offered only when it would turn the hit into a miss."""
    grades = (NATURAL_ONE, PASSED_WELL, NATURAL_TWENTY) if ac_bonus else ATTACK_ROLL.grades
    return Ask(ATTACK_ROLL.key, ATTACK_ROLL.title, grades, margin=ac_bonus, critical_on=critical_on)


def _explain(scene: Scene, context: AttackContext) -> None:
    if context.advantages:
        scene.witness.tell(HasAdvantage(list(context.advantages)))
    if context.disadvantages:
        scene.witness.tell(HasDisadvantage(list(context.disadvantages)))
    if context.cover in COVER_NAMES:
        scene.witness.tell(HasCover(context.target, COVER_NAMES[context.cover]))


def _use_up(scene: Scene, bearer: Creature, borne: BorneModifier) -> None:
    """From every source, unless it matters whose it is."""
    for active in bearer.statuses:
        is_due = active.source == borne.source or not borne.modifier.when.by
        if is_due and active.status.key == borne.status.key:
            remove_status(scene, bearer, active)
