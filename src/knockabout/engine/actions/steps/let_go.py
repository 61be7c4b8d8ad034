"""Letting go of those whom the user holds with a status."""

from knockabout.engine.kernel.hit import GATHERING_DICE, Hit
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable
from knockabout.engine.model.step import Outlook
from knockabout.engine.statuses.applying import end_status, given_by


class LetGoStep(Runnable):
    """Ends a status on all to whom the user has given it, but for this use's targets."""

    def __init__(self, key: str, spares_targets: bool) -> None:
        self.per_target = False
        self.stage = GATHERING_DICE
        self.key = key
        self.spares_targets = spares_targets

    def run(self, scene: Scene, hit: Hit) -> None:
        for bearer, active in given_by(scene.fight, hit.attacker, self.key):
            if not (self.spares_targets and bearer in hit.use.targets):
                end_status(scene, bearer, active)

    def describe(self) -> str:
        return f"{'any other' if self.spares_targets else 'each'} is no longer {self.key}"

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.acts = True
