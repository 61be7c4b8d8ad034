"""Steps that act on a foe whom the user picks, near the user or near the target."""

from typing import Final

from knockabout.engine.grid.cover import has_total_cover
from knockabout.engine.grid.space import distance_ft
from knockabout.engine.kernel.hit import FINISHED, Hit, Use
from knockabout.engine.kernel.oracle import Ask
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable, any_may_matter, in_words, runnable
from knockabout.engine.model.conditions import INSIDE, NO_OBSTACLE
from knockabout.engine.model.creature import Creature
from knockabout.engine.model.step import Outlook, Step

WHOM: Final = Ask("another", "{} on whom?", secret=True)


class AnotherStep(Runnable):
    def __init__(self, within_ft: int, near_target: bool, steps: tuple[Step, ...]) -> None:
        self.stage = FINISHED
        self.within_ft = within_ft
        self.near_target = near_target  # who then cannot be picked
        self.steps = steps

    def run(self, scene: Scene, hit: Hit) -> None:
        foes = self._candidates(scene, hit)
        if not foes:
            return
        names = tuple([foe.name for foe in foes])
        picked = scene.oracle.choose(WHOM, hit.attacker, hit.action.name, names) if foes[1:] else ""
        use = _on(hit, foes[names.index(picked) if picked else 0])
        for step in self.steps:
            runnable(step).perform(scene, use)

    def may_matter(self, scene: Scene, hit: Hit) -> bool:
        return bool(self._candidates(scene, hit))

    def _candidates(self, scene: Scene, hit: Hit) -> list[Creature]:
        """With no map, the GM knows who is near enough."""
        user, centre = hit.attacker, hit.target if self.near_target else hit.attacker
        return [
            foe
            for foe in user.team.enemies
            if not (foe is centre or foe.hidden or foe.conditions & (NO_OBSTACLE | INSIDE))
            and not (scene.has_map and distance_ft(centre, foe) > self.within_ft)
            and not (scene.has_map and has_total_cover(scene.fight, user, foe))
            and any_may_matter(scene, self.steps, Hit(_on(hit, foe), foe))
        ]

    def describe(self) -> str:
        whom = "another foe" if self.near_target else "a foe"
        near = " of the target" if self.near_target else ""
        return f"on {whom} within {self.within_ft} ft{near}: {in_words(self.steps)}"

    def foresee(self, outlook: Outlook, chance: int) -> None:
        """Nothing of it bears on the target."""
        outlook.acts = True


def _on(hit: Hit, foe: Creature) -> Use:
    use = Use(hit.attacker, hit.action, [foe])
    use.cause, use.ongoing = hit.use.cause, hit.use.ongoing
    return use
