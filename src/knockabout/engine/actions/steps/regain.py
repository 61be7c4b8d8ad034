"""Putting slots or uses back into one of the user's pools."""

from knockabout.engine.kernel.events import Regains
from knockabout.engine.kernel.hit import Hit
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable
from knockabout.engine.model.creature import Creature
from knockabout.engine.model.step import Outlook
from knockabout.engine.pools import regain, uses_left


class RegainStep(Runnable):
    def __init__(self, pool: str, points: int, up_to: int, overfills: bool) -> None:
        self.per_target = False
        self.pool = pool
        self.points = points
        self.up_to = up_to  # the most that it leaves there, if not the pool's size
        self.overfills = overfills

    def run(self, scene: Scene, hit: Hit) -> None:
        user = hit.attacker
        points = self.gain_of(user)
        if self.overfills:
            user.set_count(self.pool, user.count(self.pool) - points)
        else:
            regain(user, self.pool, points)
        if points:
            scene.witness.tell(Regains(user, f"{self.pool}: {uses_left(user, self.pool)} left"))

    def gain_of(self, user: Creature) -> int:
        if self.overfills:
            return self.points
        room = self.up_to - uses_left(user, self.pool) if self.up_to else self.points
        return max(0, min(self.points, room, user.count(self.pool)))

    def could_change(self, hit: Hit) -> bool:
        return self.gain_of(hit.attacker) > 0

    def describe(self) -> str:
        if self.up_to:
            return f"brings {self.pool} up to {self.up_to}"
        return f"{'gains' if self.overfills else 'regains'} {self.pool} ({self.points})"

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.regains += (self.pool,)
        outlook.acts = True
