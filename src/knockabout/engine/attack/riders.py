"""An attacker's triggers for a hit, whose steps join those of the hit itself."""

from typing import Final

from knockabout.engine.kernel.hit import Hit, Occasion
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable, run_steps, runnable
from knockabout.engine.model import occasions as o
from knockabout.engine.model.action import SPELL, Action
from knockabout.engine.model.conditions import DOWN
from knockabout.engine.model.stat_block import BorneTrigger
from knockabout.engine.model.step import Step
from knockabout.engine.statuses.applying import start_concentrating
from knockabout.engine.statuses.triggers import taken_up


def add_riders(scene: Scene, hit: Hit) -> None:
    """Those that leave the dice alone wait for the damage, after which they may not matter."""
    _take_up_all(scene, hit, o.HITS)
    if hit.attacker.stats.occasions & o.HAS_HURT:
        hit.waiting += (_AFTER_THE_DAMAGE,)


class _AfterTheDamage(Runnable):
    def run(self, scene: Scene, hit: Hit) -> None:
        _take_up_all(scene, hit, o.HAS_HURT)


_AFTER_THE_DAMAGE: Final = _AfterTheDamage()


def _take_up_all(scene: Scene, hit: Hit, kind: int) -> None:
    occasion = Occasion(hit.attacker, hit.action, hit.target)
    occasion.take_roll_of(hit)
    occasion.damage, occasion.damage_types = hit.damage, tuple(hit.rolled.by_type)
    for trigger in hit.attacker.stats.triggers:
        if trigger.occasion == kind and _suits(trigger, hit):
            taken: tuple[Action, ...] = ()
            while len(taken) < trigger.action.picks and (
                action := taken_up(scene, trigger, hit.attacker, occasion, hit, taken)
            ):
                taken += (action,)
                _join(scene, hit, action)


def _suits(trigger: BorneTrigger, hit: Hit) -> bool:
    """Nobody is asked to spend anything on a body, unless it adds to the damage."""
    action = trigger.action
    if trigger.occasion == o.HAS_HURT and action.pool and hit.target.conditions & DOWN:
        return False
    return all(hit.action.may_add(kind) for kind in action.outlook.damage_types)


def _join(scene: Scene, hit: Hit, rider: Action) -> None:
    if rider.concentration and not start_concentrating(scene, hit.attacker, rider.name):
        return
    run_steps(scene, hit, _of_spell(rider, rider.steps) if rider.kind == SPELL else rider.steps)


class _OfSpell(Runnable):
    """A step that is the spell's and not the weapon's: it is magic, and ends with the spell."""

    def __init__(self, spell: Action, step: Runnable) -> None:
        self.spell = spell
        self.step = step
        self.stage = step.stage
        self.floors = step.floors

    def run(self, scene: Scene, hit: Hit) -> None:
        weapon, waiting = hit.action, hit.waiting
        hit.action, hit.waiting = self.spell, waiting[:0]  # mypyc would hold it to a bare ()
        self.step.run(scene, hit)
        hit.action, hit.waiting = weapon, waiting + _of_spell(self.spell, hit.waiting)


def _of_spell(spell: Action, steps: tuple[Step, ...]) -> tuple[Step, ...]:
    return tuple([_OfSpell(spell, runnable(step)) for step in steps])
