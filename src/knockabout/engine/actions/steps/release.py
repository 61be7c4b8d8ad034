"""Letting out all who are inside the target."""

from knockabout.engine.kernel.hit import Hit
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable
from knockabout.engine.model.step import Outlook
from knockabout.engine.statuses.applying import let_out
from knockabout.engine.statuses.containing import those_inside


class ReleaseStep(Runnable):
    def run(self, scene: Scene, hit: Hit) -> None:
        for creature in those_inside(hit.target):
            let_out(scene, creature)

    def could_change(self, hit: Hit) -> bool:
        return bool(those_inside(hit.target))

    def describe(self) -> str:
        return "lets out all who are inside it"

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.acts = True
