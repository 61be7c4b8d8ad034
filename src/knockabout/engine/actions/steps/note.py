"""A line for the GM about the target."""

from knockabout.engine.kernel.events import Noted
from knockabout.engine.kernel.hit import Hit
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable
from knockabout.engine.model.step import Outlook


class NoteStep(Runnable):
    def __init__(self, text: str) -> None:
        self.text = text

    def run(self, scene: Scene, hit: Hit) -> None:
        scene.witness.tell(Noted(hit.target, self.text))

    def describe(self) -> str:
        return self.text

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.acts = True
