"""A pool of hit points, which is spent on the weakest targets first."""

from typing import Final

from knockabout.engine.attack.blow import Blow, wound
from knockabout.engine.dice.dice import Dice
from knockabout.engine.kernel.hit import Hit, Use
from knockabout.engine.kernel.oracle import Ask
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import in_words, run_steps
from knockabout.engine.model.conditions import UNCONSCIOUS
from knockabout.engine.model.step import Outlook, Step
from knockabout.engine.model.when import Health, When
from knockabout.engine.statuses.provisos import holds

POOL: Final = Ask("hp.pool", "hit points that {} can affect")


class HpPoolStep(Blow):
    def __init__(self, dice: Dice, when: When, steps: tuple[Step, ...]) -> None:
        super().__init__((), ())
        self.dice = dice
        self.when = when  # those who fail it, like the unconscious, take nothing from the pool
        self.steps = steps
        self._if_likely = When(health=Health(at_most=dice.twice_mean // 2))

    def strike(self, scene: Scene, use: Use) -> list[Hit]:
        hits = [Hit(use, one) for one in use.targets]
        hits = [hit for hit in hits if self._can_affect(scene, hit)]
        if not hits:
            return []
        left = self._roll(scene, use)
        affected: list[Hit] = []
        for hit in sorted(hits, key=_hp_of_target):
            left -= hit.target.hp
            if left < 0:
                break
            run_steps(scene, hit, self.steps)
            wound(scene, hit, False)
            affected.append(hit)
        return affected

    def run(self, scene: Scene, hit: Hit) -> None:
        """Within another step, the target has a pool to itself."""
        if self._can_affect(scene, hit) and self._roll(scene, hit.use) >= hit.target.hp:
            run_steps(scene, hit, self.steps)

    def _can_affect(self, scene: Scene, hit: Hit) -> bool:
        return not hit.target.conditions & UNCONSCIOUS and holds(scene.fight, self.when, hit)

    def _roll(self, scene: Scene, use: Use) -> int:
        return scene.oracle.total(POOL, use.user, use.action.name, self.dice)

    def describe(self) -> str:
        return f"{self.dice} HP of creatures, the weakest first: {in_words(self.steps)}"

    def describe_riders(self) -> str:
        return self.describe()

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.begin_blow(self, None, None, ())
        outlook.hostile = outlook.compares_targets = True
        if outlook.admits(self.when):
            outlook.foresee_riders(self.steps, chance if outlook.admits(self._if_likely) else 0)


def _hp_of_target(hit: Hit) -> int:
    return hit.target.hp
