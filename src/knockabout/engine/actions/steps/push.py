"""A push. Of several in one hit, and any knockback, the longest is the one that is walked."""

from knockabout.engine.attack.blow import push_direction
from knockabout.engine.grid.areas import squares_of
from knockabout.engine.kernel.hit import Hit
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable
from knockabout.engine.model.step import Outlook
from knockabout.engine.model.terms import SQUARE_FT


class PushStep(Runnable):
    def __init__(self, distance_ft: int) -> None:
        self.distance_ft = distance_ft

    def run(self, scene: Scene, hit: Hit) -> None:
        hit.push_ft = max(hit.push_ft, self.distance_ft)

    def describe(self) -> str:
        return f"pushed {self.distance_ft} ft"

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.push_ft = max(outlook.push_ft, self.distance_ft)
        outlook.hostile = outlook.acts = True


class PushOutStep(PushStep):
    """Only as far as takes the target clear of the action's area."""

    def run(self, scene: Scene, hit: Hit) -> None:
        area = hit.blast.squares if hit.blast else frozenset()
        (dx, dy), space, steps = push_direction(hit), squares_of(hit.target), 0
        while any((x + dx * steps, y + dy * steps) in area for x, y in space):
            steps += 1
        hit.push_ft = max(hit.push_ft, min(self.distance_ft, steps * SQUARE_FT))

    def describe(self) -> str:
        return "pushed out of it"
