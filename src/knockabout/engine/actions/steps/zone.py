"""Leaving the action's area on the map."""

from knockabout.engine.attack.blow import blow_riders_in_words
from knockabout.engine.kernel.hit import Hit
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable, runnable
from knockabout.engine.model.fight import ActiveZone
from knockabout.engine.model.status import Zone
from knockabout.engine.model.step import Outlook, Step
from knockabout.engine.statuses.zones import update_zones


class ZoneStep(Runnable):
    def __init__(self, zone: Zone, rounds: int, at_once: tuple[Step, ...]) -> None:
        self.per_target = False
        self.zone = zone
        self.rounds = rounds
        self.at_once = at_once  # what it does to those who are there when it appears

    def run(self, scene: Scene, hit: Hit) -> None:
        fight, use = scene.fight, hit.use
        if scene.has_map and use.blast is not None:
            squares, origin = use.blast.squares, use.blast.origin
            laid = ActiveZone(
                self.zone, use.user.index, squares, origin, use.level_ft, self.rounds + 1
            )
            fight.zones = (*fight.zones, laid)
            update_zones(fight)
        for step in self.at_once:
            runnable(step).perform(scene, use)

    def describe(self) -> str:
        zone = self.zone
        parts = [
            blow_riders_in_words(self._steps()),
            f"{zone.confers.title} inside it" if zone.confers else "",
            "difficult ground" if zone.difficult else "",
        ]
        return "; ".join([part for part in parts if part])

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.lasts_on_the_map = outlook.acts = True
        outlook.foresee(self._steps(), chance)

    def _steps(self) -> tuple[Step, ...]:
        return self.at_once or (self.zone.actions[0].steps if self.zone.actions else ())
