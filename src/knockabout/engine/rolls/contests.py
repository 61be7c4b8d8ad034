"""Opposed checks: one side sets the mark, and the other tests against it."""

from typing import Final

from knockabout.engine.kernel.oracle import PASSED, Ask
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.model.creature import Creature
from knockabout.engine.model.occasions import CHANGES_TESTS
from knockabout.engine.model.status import CHECKS
from knockabout.engine.model.terms import SKILLS
from knockabout.engine.rolls.changing import Attempt, can_be_changed
from knockabout.engine.rolls.d20 import check, contest_total

RESIST: Final = Ask("contest.resist", "{} check to resist")
OVERCOME: Final = Ask("contest.overcome", "{} check to beat the mark")

_DEFENCES: Final = ("athletics", "acrobatics")


def wins_contest(scene: Scene, attacker: Creature, target: Creature) -> bool:
    """A tie changes nothing, so the target has only to match the attacker."""
    if target_sets_the_mark(scene, attacker, target):
        mark = contest_total(scene, target, max(_DEFENCES, key=target.stats.skill))
        return check(scene, OVERCOME, attacker, ("athletics",), mark + 1) >= PASSED
    mark = contest_total(scene, attacker, "athletics")
    return check(scene, RESIST, target, _DEFENCES, mark) < PASSED


def target_sets_the_mark(scene: Scene, attacker: Creature, target: Creature) -> bool:
    """Only the second roll has a result to change, so it goes to whoever has a use for that."""
    return (
        scene.fight.index.occasions & CHANGES_TESTS != 0
        and _is_changeable(scene, attacker, "athletics")
        and not any(_is_changeable(scene, target, skill) for skill in _DEFENCES)
    )


def _is_changeable(scene: Scene, who: Creature, skill: str) -> bool:
    attempt = Attempt(RESIST, who, skill, CHECKS, SKILLS[skill])
    attempt.is_proficient = skill in who.stats.skills
    return can_be_changed(scene, attempt)
