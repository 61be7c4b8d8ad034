"""Putting slots or uses back into one of the user's pools."""

from knockabout.engine.kernel.events import Regains
from knockabout.engine.kernel.hit import Hit
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable, numbers_of
from knockabout.engine.model.step import Outlook
from knockabout.engine.pools import regain, uses_left


class RegainStep(Runnable):
    def __init__(
        self, pool: str, points: int, up_to: int, overfills: bool, per_level: bool = False
    ) -> None:
        self.per_target = False
        self.pool = pool
        self.points = points
        self.up_to = up_to  # the most that it leaves there, if not the pool's size
        self.overfills = overfills
        self.per_level = per_level  # of the spell that has set its trigger off

    def run(self, scene: Scene, hit: Hit) -> None:
        user = hit.attacker
        points = self._gain(hit)
        if self.overfills:
            user.set_count(self.pool, user.count(self.pool) - points)
        else:
            regain(user, self.pool, points)
        if points:
            scene.witness.tell(Regains(user, f"{self.pool}: {uses_left(user, self.pool)} left"))

    def _gain(self, hit: Hit) -> int:
        user = hit.attacker
        points = self.points * (numbers_of(hit)["spell_level"] if self.per_level else 1)
        if self.overfills:
            return points
        room = self.up_to - uses_left(user, self.pool) if self.up_to else points
        return max(0, min(points, room, user.count(self.pool)))

    def could_change(self, hit: Hit) -> bool:
        return self._gain(hit) > 0

    def describe(self) -> str:
        if self.up_to:
            return f"brings {self.pool} up to {self.up_to}"
        points = f"{self.points} for each level" if self.per_level else str(self.points)
        return f"{'gains' if self.overfills else 'regains'} {self.pool} ({points})"

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.regains += (self.pool,)
        outlook.acts = True
