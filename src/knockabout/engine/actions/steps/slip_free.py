"""Getting out of a hold."""

from knockabout.engine.kernel.events import BreaksFree
from knockabout.engine.kernel.hit import Hit
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable
from knockabout.engine.model.conditions import GRAPPLED, RESTRAINED
from knockabout.engine.model.step import Outlook
from knockabout.engine.statuses.applying import end_status


class SlipFreeStep(Runnable):
    """Out of every grapple and every bond that is not magical, with no check."""

    def __init__(self, movement_ft: int) -> None:
        self.movement_ft = movement_ft

    def run(self, scene: Scene, hit: Hit) -> None:
        target = hit.target
        holds = [
            active
            for active in target.statuses
            if active.conditions & GRAPPLED
            or (active.conditions & RESTRAINED and active.escape_dc and not active.magical)
        ]
        for active in holds:
            end_status(scene, target, active)
        if holds:
            target.moved_ft += self.movement_ft
            scene.witness.tell(BreaksFree(target))

    def describe(self) -> str:
        return f"slips out of any grapple or mundane bond, for {self.movement_ft} ft of movement"

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.acts = True
