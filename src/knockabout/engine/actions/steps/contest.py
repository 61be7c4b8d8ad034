"""Opposed checks, by the user or by something that it works. A tie changes nothing."""

from typing import Final, NamedTuple

from knockabout.engine.dice.dice import ADVANTAGE, D20, STRAIGHT
from knockabout.engine.kernel.events import FailsSave, PassesSave
from knockabout.engine.kernel.hit import Hit
from knockabout.engine.kernel.oracle import PASSED, Ask
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable, any_could_change, in_words, run_steps
from knockabout.engine.model.step import CERTAIN, Outlook, Save, Step
from knockabout.engine.model.terms import ABILITY_NAMES, STR
from knockabout.engine.rolls.contests import RESIST
from knockabout.engine.rolls.d20 import (
    ability_check,
    check,
    check_dice,
    check_roll_mode,
    further_check_dice,
)

CONTEST: Final = Ask("contest.check", "{} check")
# For tactics, which weigh a contest as a save.
_USUAL_ROLL: Final = 11
_USUAL_BONUS: Final = 4


class Contender(NamedTuple):
    """The user's side of a contest."""

    ability: int
    bonus: int | None  # of a thing that rolls in the user's place
    advantage_up_to: int | None  # a size


class ContestStep(Runnable):
    def __init__(
        self, contender: Contender, skills: tuple[str, ...], on_win: tuple[Step, ...]
    ) -> None:
        self.contender = contender
        self.skills = skills  # of the target. With none, it makes a plain Strength check
        self.on_win = on_win

    def run(self, scene: Scene, hit: Hit) -> None:
        target = hit.target
        if not self.could_change(hit):
            return
        total = self._total(scene, hit)
        if self.skills:
            grade = check(scene, RESIST, target, self.skills, total)
        else:
            grade = ability_check(scene, RESIST, target, STR, total)
        hit.landed = grade < PASSED
        scene.witness.tell((FailsSave if hit.landed else PassesSave)(target))
        if hit.landed:
            run_steps(scene, hit, self.on_win)

    def _total(self, scene: Scene, hit: Hit) -> int:
        user, (ability, bonus, largest) = hit.attacker, self.contender
        name = ABILITY_NAMES[ability]
        advantage = largest is not None and hit.target.stats.size <= largest
        if bonus is not None:
            roll_mode = ADVANTAGE if advantage else STRAIGHT
            return scene.oracle.total(CONTEST, user, name, D20.plus(bonus), roll_mode)
        dice = check_dice(user, ability, user.stats.modifier(ability))
        roll_mode = check_roll_mode(scene.fight, user, ability, advantage)
        total = scene.oracle.total(CONTEST, user, name, dice, roll_mode)
        return total + further_check_dice(scene, user, ability, name)

    def could_change(self, hit: Hit) -> bool:
        return any_could_change(self.on_win, hit)

    def describe(self) -> str:
        ability, bonus = ABILITY_NAMES[self.contender.ability], self.contender.bonus
        own = ability if bonus is None else f"{ability} {bonus:+d}"
        theirs = " or ".join([skill.title() for skill in self.skills]) or ABILITY_NAMES[STR]
        return f"{own} against its {theirs}: {in_words(self.on_win)}"

    def foresee(self, outlook: Outlook, chance: int) -> None:
        bonus = self.contender.bonus
        save = Save((STR,), _USUAL_ROLL + (_USUAL_BONUS if bonus is None else bonus))
        outlook.foresee(self.on_win, chance * outlook.chance_to_fail(save) // CERTAIN)
