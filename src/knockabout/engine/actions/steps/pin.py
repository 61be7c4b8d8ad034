"""Restraining a creature that the user is grappling, for as long as the grapple lasts."""

from knockabout.engine.kernel.events import GainsConditions
from knockabout.engine.kernel.hit import Hit
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable
from knockabout.engine.model.conditions import GRAPPLED, RESTRAINED
from knockabout.engine.model.status import Status
from knockabout.engine.model.step import Outlook
from knockabout.engine.statuses.applying import add_status, condition_immunities


class PinStep(Runnable):
    def __init__(self, status: Status) -> None:
        self.status = status

    def run(self, scene: Scene, hit: Hit) -> None:
        target = hit.target
        restrained = RESTRAINED & ~condition_immunities(target)
        for grip in target.statuses:
            if grip.conditions & GRAPPLED and grip.source == hit.attacker.index:
                target.set_statuses(tuple([one for one in target.statuses if one != grip]))
                if restrained:
                    scene.witness.tell(GainsConditions(target, ["restrained"]))
                conditions = grip.conditions | restrained
                add_status(scene, target, grip._replace(status=self.status, conditions=conditions))

    def describe(self) -> str:
        return "restrained until the grapple ends"

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.afflict(RESTRAINED, self.status.worth_percent, chance)
