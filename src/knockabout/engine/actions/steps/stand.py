"""Getting up from prone, at no cost in movement."""

from typing import Final

from knockabout.engine.kernel.hit import FINISHED, Hit
from knockabout.engine.kernel.oracle import Ask
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable
from knockabout.engine.model.conditions import INCAPACITATED, PRONE
from knockabout.engine.model.step import Outlook
from knockabout.engine.movement.walking import stand_up
from knockabout.engine.statuses.speed import can_move
from knockabout.engine.statuses.triggers import reacts

GET_UP: Final = Ask("reaction.stand", "stand up?")


class StandStep(Runnable):
    """The target may get up, at no cost in movement."""

    def __init__(self, takes_reaction: bool) -> None:
        self.stage = FINISHED
        self.takes_reaction = takes_reaction

    def run(self, scene: Scene, hit: Hit) -> None:
        target = hit.target
        if not self.could_change(hit):
            return
        if not self.takes_reaction or reacts(scene, GET_UP, target, ""):
            moved_ft = target.moved_ft
            stand_up(scene, target)
            target.moved_ft = moved_ft

    def could_change(self, hit: Hit) -> bool:
        return hit.target.conditions & (PRONE | INCAPACITATED) == PRONE and can_move(hit.target)

    def describe(self) -> str:
        return "stands up" + (" with its reaction" if self.takes_reaction else "")

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.acts = True
