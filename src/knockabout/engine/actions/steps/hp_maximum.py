"""Lowering the hit point maximum by the damage just dealt, or raising it by a roll."""

from collections.abc import Callable
from typing import Final

from knockabout.engine.actions.steps.apply import ApplyStep, Duration
from knockabout.engine.dice.dice import Dice
from knockabout.engine.health.dying import heal
from knockabout.engine.kernel.events import HpMaximumFalls
from knockabout.engine.kernel.hit import Hit
from knockabout.engine.kernel.oracle import Ask
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable, rolled_by_user
from knockabout.engine.model.creature import DEAD
from knockabout.engine.model.status import KEEPS_HP_MAXIMUM, Status
from knockabout.engine.model.step import Outlook
from knockabout.engine.statuses.applying import add_status

MORE_HP: Final = Ask("hp-maximum", "hit points from {}")


class HpMaximumStep(Runnable):
    """Losses from one source add up. Gains do not."""

    def __init__(
        self, status_adding: Callable[[int], Status], gain: Dice | None, rounds: int
    ) -> None:
        self.status_adding = status_adding
        self.gain = gain  # None: it loses as much as the hit has dealt
        self.rounds = rounds

    def run(self, scene: Scene, hit: Hit) -> None:
        target = hit.target
        if target.life == DEAD and target.pc:
            return
        if self.gain is not None:
            gained = rolled_by_user(scene, MORE_HP, hit, self.gain)
            self._give(scene, hit, gained)
            heal(scene, target, gained)
        elif hit.damage and not target.stats.powers & KEEPS_HP_MAXIMUM:
            self._give(scene, hit, self._lost_so_far(hit) - hit.damage)
            scene.witness.tell(HpMaximumFalls(target, target.max_hp))

    def _lost_so_far(self, hit: Hit) -> int:
        key, source = self.status_adding(0).key, hit.attacker.index
        given = [
            one for one in hit.target.statuses if (one.status.key, one.source) == (key, source)
        ]
        return sum([modifier.add for one in given for modifier in one.status.modifiers])

    def _give(self, scene: Scene, hit: Hit, add: int) -> None:
        status = self.status_adding(add)
        lasting = ApplyStep(status.title, status, 0, Duration(rounds=self.rounds))
        add_status(scene, hit.target, lasting.active_status(scene.fight, hit))

    def describe(self) -> str:
        if self.gain is None:
            return "its HP maximum falls by the damage"
        return f"its HP and HP maximum rise by {self.gain}"

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.acts = True
