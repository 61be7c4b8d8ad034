"""A save against a status, whose successes and failures are counted until one kind has enough."""

from typing import Final

from knockabout.engine.kernel.events import Tallies
from knockabout.engine.kernel.hit import Hit
from knockabout.engine.kernel.oracle import Ask
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable, in_words, run_steps
from knockabout.engine.model.active_status import ActiveStatus
from knockabout.engine.model.conditions import DOWN
from knockabout.engine.model.step import Outlook, Save, Step
from knockabout.engine.model.terms import ABILITY_NAMES
from knockabout.engine.rolls.d20 import saves
from knockabout.engine.statuses.applying import end_status

COUNTED_SAVE: Final = Ask("save.counted", "{} save against the effect")


class RepeatSaveStep(Runnable):
    """The counts are the status's `data`, so they end with it."""

    def __init__(self, key: str, save: Save, times: int, on_failures: tuple[Step, ...]) -> None:
        self.key = key
        self.save = save
        self.times = times
        self.on_failures = on_failures

    def run(self, scene: Scene, hit: Hit) -> None:
        target = hit.target
        for active in target.statuses:
            is_due = active.status.key == self.key and active.source == hit.attacker.index
            if is_due and self.times not in active.data and not target.conditions & DOWN:
                self._save_against(scene, hit, active)

    def _save_against(self, scene: Scene, hit: Hit, active: ActiveStatus) -> None:
        target, save = hit.target, self.save
        passed = saves(scene, COUNTED_SAVE, target, save.abilities, save.dc, magical=active.magical)
        so_far = active.data or (0, 0)
        successes, failures = so_far[0] + passed, so_far[1] + (not passed)
        scene.witness.tell(Tallies(target, active.name, successes, failures))
        if successes == self.times:
            end_status(scene, target, active)
            return
        counted = active._replace(data=(successes, failures))
        target.set_statuses(tuple([counted if one == active else one for one in target.statuses]))
        if failures == self.times:
            run_steps(scene, hit, self.on_failures)

    def describe(self) -> str:
        ability = ABILITY_NAMES[self.save.abilities[0]][:3]
        worst = in_words(self.on_failures) or "it stays"
        times = self.times
        return (
            f"{ability} DC {self.save.dc}: {times} successes end it; on {times} failures, {worst}"
        )

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.acts = True
