"""Knocking prone, once the target has stopped moving."""

from knockabout.engine.kernel.hit import MOVED, Hit
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable
from knockabout.engine.model.conditions import PRONE
from knockabout.engine.model.step import Outlook
from knockabout.engine.statuses.applying import knock_prone


class FloorStep(Runnable):
    def __init__(self) -> None:
        self.floors = True

    def run(self, scene: Scene, hit: Hit) -> None:
        if hit.stage < MOVED:
            hit.floors = True
        elif hit.can_floor:
            knock_prone(scene, hit.target)

    def could_change(self, hit: Hit) -> bool:
        return hit.can_floor

    def describe(self) -> str:
        return "prone"

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.afflict(PRONE, 0, chance)
        outlook.ways_to_floor += (outlook.within,)
        outlook.floors = outlook.hostile = True
