"""Bringing the dead back to life."""

from knockabout.engine.health.dying import revive
from knockabout.engine.kernel.events import IsNotAided
from knockabout.engine.kernel.hit import Hit
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable, in_words, run_steps
from knockabout.engine.model.step import Outlook, Step


class ReviveStep(Runnable):
    def __init__(
        self, hp: int, not_for: tuple[str, ...], unless_marked: str, then: tuple[Step, ...]
    ) -> None:
        self.hp = hp  # 0 for all of them
        self.not_for = not_for  # creature types
        self.unless_marked = unless_marked
        self.then = then

    def run(self, scene: Scene, hit: Hit) -> None:
        target = hit.target
        is_barred = target.stats.type in self.not_for or target.count(self.unless_marked) > 0
        if not is_barred and revive(scene, target, self.hp or target.stats.hp):
            run_steps(scene, hit, self.then)
        else:
            scene.witness.tell(IsNotAided(target))

    def describe(self) -> str:
        words = f"revives the dead with {self.hp or 'all its'} HP"
        return " and ".join([part for part in (words, in_words(self.then)) if part])

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.revives, outlook.no_aid_for, outlook.acts = True, self.not_for, True
