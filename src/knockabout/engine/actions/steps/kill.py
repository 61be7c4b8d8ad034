"""Death, whatever hit points are left."""

from knockabout.engine.health.wounds import kill
from knockabout.engine.kernel.events import RefusesToFall
from knockabout.engine.kernel.hit import Hit, Occasion
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable
from knockabout.engine.model.occasions import IS_SLAIN
from knockabout.engine.model.step import Outlook
from knockabout.engine.statuses.triggers import set_off


class KillStep(Runnable):
    def run(self, scene: Scene, hit: Hit) -> None:
        occasion = Occasion(hit.attacker, hit.action, hit.target)
        if not hit.damage:
            set_off(scene, IS_SLAIN, hit.target, occasion)
        if occasion.negated:
            scene.witness.tell(RefusesToFall(hit.target))
        else:
            kill(scene, hit.target)

    def describe(self) -> str:
        return "dies"

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.afflict(0, -100, chance)
