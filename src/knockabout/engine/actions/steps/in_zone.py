"""Steps that act at once on those who are in one of the user's zones."""

from typing import Final

from knockabout.engine.grid.areas import Blast
from knockabout.engine.kernel.events import IsCaughtIn
from knockabout.engine.kernel.hit import Hit, Use
from knockabout.engine.kernel.oracle import Ask
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable, in_words, runnable
from knockabout.engine.model.conditions import DOWN, GONE
from knockabout.engine.model.creature import DEAD, Creature
from knockabout.engine.model.fight import ActiveZone
from knockabout.engine.model.step import Outlook, Step
from knockabout.engine.statuses.zones import zone_of, zones_over

IS_WITHIN: Final = Ask("zone.within", "is it in {}?")
WHOM: Final = Ask("zone.whom", "whom does {} strike?", secret=True, presumed=True)
_NOBODY_ELSE: Final = "nobody else"


class InZoneStep(Runnable):
    def __init__(self, name: str, steps: tuple[Step, ...], most: int, bursts: bool) -> None:
        self.per_target = False
        self.name = name
        self.steps = steps
        self.most = most  # enemies, whom the user picks. 0 for everyone
        self.bursts = bursts  # so that its damage has a direction, as a blast's has

    def run(self, scene: Scene, hit: Hit) -> None:
        user = hit.attacker
        active = zone_of(scene.fight, user, self.name)
        if active is None and scene.has_map:
            return
        use = Use(user, hit.action, self._picked(scene, user, self._within(scene, user, active)))
        use.ongoing = not (self.bursts and scene.has_map)
        if active is not None:
            use.blast = Blast(active.origin, active.squares)
            use.origin = active.origin
        for target in use.targets:
            if target.pc or not target.conditions & DOWN:  # or it would show that a body lives
                scene.witness.tell(IsCaughtIn(target, user, self.name))
        for step in self.steps if use.targets else ():
            runnable(step).perform(scene, use)

    def _within(self, scene: Scene, user: Creature, active: ActiveZone | None) -> list[Creature]:
        fight = scene.fight
        present = [
            one
            for one in (user.team.enemies if self.most else fight.creatures)
            if one.life != DEAD and not one.conditions & (GONE | DOWN if self.most else GONE)
        ]
        if active is not None:
            return [one for one in present if active in zones_over(fight, one)]
        scene.oracle.open_batch()
        within = [one for one in present if scene.agrees(IS_WITHIN, one, self.name)]
        scene.oracle.close_batch()
        return within

    def _picked(self, scene: Scene, user: Creature, within: list[Creature]) -> list[Creature]:
        if not self.most or len(within) <= self.most:
            return within
        picked: list[Creature] = []
        for _ in range(self.most):
            names = [one.name for one in within]
            name = scene.oracle.choose(WHOM, user, self.name, (*names, _NOBODY_ELSE))
            if name == _NOBODY_ELSE:
                break
            picked.append(within.pop(names.index(name)))
        return picked

    def describe(self) -> str:
        whom = f"up to {self.most} of its enemies" if self.most else "all"
        return f"to {whom} in its {self.name}: {in_words(self.steps, '; ')}"

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.acts_in_zone = True
        outlook.foresee(self.steps, chance)
