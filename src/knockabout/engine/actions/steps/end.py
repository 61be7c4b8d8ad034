"""Ending statuses and conditions."""

from knockabout.engine.kernel.events import StatusEnds
from knockabout.engine.kernel.hit import Hit
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable
from knockabout.engine.model.conditions import names_of
from knockabout.engine.model.step import Outlook
from knockabout.engine.statuses.applying import end_conditions, end_status, remove_status


class EndStep(Runnable):
    def __init__(self, keys: tuple[str, ...], conditions: int) -> None:
        self.keys = keys
        self.conditions = conditions

    def run(self, scene: Scene, hit: Hit) -> None:
        target = hit.target
        for active in target.statuses:
            if active.status.key in self.keys and active.status.plain:
                scene.witness.tell(StatusEnds(target, active.name))
                remove_status(scene, target, active)
            elif active.status.key in self.keys or active.conditions & self.conditions:
                end_status(scene, target, active)
        end_conditions(target, self.conditions)

    def describe(self) -> str:
        return f"no longer {' or '.join([*self.keys, *names_of(self.conditions)])}"

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.acts = True
