"""Steps that act on one of the user's own side, whom it picks."""

from typing import Final

from knockabout.engine.grid.areas import touches
from knockabout.engine.grid.space import distance_ft
from knockabout.engine.kernel.hit import FINISHED, Hit, Use
from knockabout.engine.kernel.oracle import Ask
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable, in_words, run_steps
from knockabout.engine.model.conditions import GONE
from knockabout.engine.model.creature import DEAD, Creature
from knockabout.engine.model.step import Outlook, Step

WHICH_ALLY: Final = Ask("ally", "who gains by {}?", presumed=True)


class OnAllyStep(Runnable):
    """The user counts as one. Those with the least of their hit points left are listed first."""

    def __init__(self, within_ft: int, steps: tuple[Step, ...]) -> None:
        self.per_target = False
        self.within_ft = within_ft  # of the user. 0: in the action's area
        self.steps = steps
        outlook = Outlook()
        outlook.foresee(steps)
        self._heals = outlook.heal is not None

    def run(self, scene: Scene, hit: Hit) -> None:
        user = hit.attacker
        allies = [one for one in user.team.members if self._can_gain(scene, hit, one)]
        if not allies:
            return
        allies.sort(key=_percent_left)
        ids = tuple([ally.id for ally in allies])
        picked = scene.oracle.choose(WHICH_ALLY, user, hit.action.name, ids) if ids[1:] else ids[0]
        ally = allies[ids.index(picked)]
        own = Hit(Use(user, hit.action, [ally]), ally)
        own.stage = FINISHED
        run_steps(scene, own, self.steps)

    def _can_gain(self, scene: Scene, hit: Hit, ally: Creature) -> bool:
        """With no map, the GM knows who is near enough."""
        if ally.conditions & GONE or ally.life == DEAD or (self._heals and ally.hp >= ally.max_hp):
            return False
        if not scene.has_map:
            return True
        if self.within_ft:
            return distance_ft(hit.attacker, ally) <= self.within_ft
        return hit.blast is not None and touches(ally, hit.blast.squares)

    def describe(self) -> str:
        where = f"within {self.within_ft} ft" if self.within_ft else "in the area"
        return f"on itself or an ally {where}: {in_words(self.steps)}"

    def foresee(self, outlook: Outlook, chance: int) -> None:
        """Nothing of it bears on the target."""
        outlook.acts = True


def _percent_left(creature: Creature) -> int:
    return 100 * (creature.hp + creature.temp_hp) // creature.max_hp
