"""Breaking the target's concentration: outright, or if it fails a save."""

from knockabout.engine.health.wounds import keep_concentrating
from knockabout.engine.kernel.hit import Hit
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable
from knockabout.engine.model.step import Outlook
from knockabout.engine.statuses.applying import end_concentration


class DistractStep(Runnable):
    def __init__(self, dc: int) -> None:
        self.dc = dc

    def run(self, scene: Scene, hit: Hit) -> None:
        if self.dc:
            keep_concentrating(scene, hit.target, self.dc)
        else:
            end_concentration(scene, hit.target)

    def could_change(self, hit: Hit) -> bool:
        return bool(hit.target.concentrating)

    def describe(self) -> str:
        return f"DC {self.dc} to keep concentrating" if self.dc else "breaks concentration"

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.acts = True
