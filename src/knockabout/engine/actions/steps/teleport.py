"""The user goes to the square that the action is aimed at."""

from knockabout.engine.grid.room import set_down
from knockabout.engine.kernel.hit import Hit
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable
from knockabout.engine.model.conditions import ANCHORED, CLINGING, FALLING, INSIDE
from knockabout.engine.model.step import Outlook
from knockabout.engine.statuses.applying import end_conditions
from knockabout.engine.statuses.zones import enter_zones, update_zones, zones_over


class TeleportStep(Runnable):
    def __init__(self, distance_ft: int) -> None:
        self.per_target = False
        self.distance_ft = distance_ft

    def run(self, scene: Scene, hit: Hit) -> None:
        fight, user, aim = scene.fight, hit.attacker, hit.use.aim
        if aim is None:
            return
        zones = zones_over(fight, user)
        end_conditions(user, CLINGING | FALLING | ANCHORED | INSIDE)
        set_down(fight, user, aim[0], aim[1])
        scene.witness.moved(user)
        if fight.zones:
            update_zones(fight)
            enter_zones(scene, user, zones)

    def describe(self) -> str:
        return f"teleports {self.distance_ft} ft"

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.square_within_ft = self.distance_ft
        outlook.teleports = outlook.acts = True
