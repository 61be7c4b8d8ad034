"""Ending one of the user's zones."""

from knockabout.engine.kernel.hit import Hit
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable
from knockabout.engine.model.step import Outlook
from knockabout.engine.statuses.dispelling import end_zone
from knockabout.engine.statuses.zones import zone_of


class EndZoneStep(Runnable):
    def __init__(self, name: str) -> None:
        self.per_target = False
        self.name = name

    def run(self, scene: Scene, hit: Hit) -> None:
        active = zone_of(scene.fight, hit.attacker, self.name)
        if active is not None:
            end_zone(scene, active)

    def describe(self) -> str:
        return f"its {self.name} ends"

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.acts = True
