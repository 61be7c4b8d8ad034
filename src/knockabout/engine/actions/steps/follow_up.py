"""Allowing the user a further attack in this turn."""

from knockabout.engine.costs import allow_follow_up
from knockabout.engine.kernel.hit import FINISHED, Hit
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable
from knockabout.engine.model.conditions import PRONE
from knockabout.engine.model.step import Outlook


class FollowUpStep(Runnable):
    def __init__(self, attack: str, if_prone: bool) -> None:
        self.stage = FINISHED
        self.attack = attack
        self.if_prone = if_prone

    def run(self, scene: Scene, hit: Hit) -> None:
        if not self.if_prone or hit.target.conditions & PRONE:
            allow_follow_up(scene.fight, hit.attacker, self.attack)

    def describe(self) -> str:
        return f"allows {self.attack}"

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.follow_ups += (self.attack,)
        outlook.acts = True
