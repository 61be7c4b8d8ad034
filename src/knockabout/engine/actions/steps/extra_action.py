"""One more action for the user in this turn."""

from knockabout.engine.kernel.hit import Hit
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable
from knockabout.engine.model.step import Outlook


class ExtraActionStep(Runnable):
    def __init__(self, whole_turn: bool = False) -> None:
        self.per_target = False
        self.whole_turn = whole_turn

    def run(self, scene: Scene, hit: Hit) -> None:
        user = hit.attacker
        if self.whole_turn:
            scene.fight.this_turn, user.attacks_made = (), ()
            user.actions_left = user.moved_ft = user.dashes = 0
            user.has_bonus_action = True
        user.actions_left += 1

    def describe(self) -> str:
        return "another turn" if self.whole_turn else "one more action"

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.extra_action = outlook.acts = True
