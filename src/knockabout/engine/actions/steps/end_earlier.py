"""Ending what is left of the user's last use of the same action."""

from knockabout.engine.kernel.hit import Hit
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable
from knockabout.engine.model.step import Outlook
from knockabout.engine.statuses.applying import end_status, remove_zone


class EndEarlierStep(Runnable):
    def __init__(self) -> None:
        self.per_target = False

    def run(self, scene: Scene, hit: Hit) -> None:
        fight, source, name = scene.fight, hit.attacker.index, hit.action.name
        for creature in fight.index.unsettled:
            for active in creature.statuses:
                if active.source == source and active.name == name:
                    end_status(scene, creature, active)
        for laid in fight.zones:
            if laid.source == source and laid.zone.name == name:
                remove_zone(fight, laid)

    def describe(self) -> str:
        return "ends any earlier use"

    def foresee(self, outlook: Outlook, chance: int) -> None:
        """It is no reason to use the action."""
