"""Leaving the action's area on the map."""

from knockabout.engine.actions.steps.apply import ApplyStep, Duration
from knockabout.engine.actions.steps.ongoing import OngoingStep
from knockabout.engine.attack.blow import blow_riders_in_words
from knockabout.engine.kernel.hit import Hit, Use
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.steps import Runnable, runnable
from knockabout.engine.model.conditions import ALOFT
from knockabout.engine.model.fight import ActiveZone
from knockabout.engine.model.names import folded
from knockabout.engine.model.occasions import MOVES_WITHIN
from knockabout.engine.model.status import Status, Zone
from knockabout.engine.model.step import Outlook, Step
from knockabout.engine.statuses.applying import add_status
from knockabout.engine.statuses.dispelling import disperse_by_zones
from knockabout.engine.statuses.zones import update_zones, zone_mark, zone_of


class ZoneStep(Runnable):
    def __init__(
        self, zone: Zone, rounds: int, at_once: tuple[Step, ...], stand_in: Status
    ) -> None:
        self.per_target = False
        self.zone = zone
        self.rounds = rounds
        self.at_once = at_once  # what it does to those who are there when it appears
        self.stand_in = stand_in  # without a map, it times the zone, and says who is caught

    def run(self, scene: Scene, hit: Hit) -> None:
        fight, use = scene.fight, hit.use
        if scene.has_map and use.blast is not None:
            squares, origin = use.blast.squares, use.blast.origin
            laid = ActiveZone(self.zone, use.user.index, squares, origin, use.level_ft, 0)
            fight.zones = (*fight.zones, laid.lasting(self.rounds, use.action.level_as_spell))
            disperse_by_zones(scene)
            update_zones(fight)
        elif not scene.has_map:
            self._lend(scene, use, self.stand_in)
            self._confer_on_targets(scene, use)
        steps = self.at_once
        if steps and self.zone.on_the_ground:
            use.targets = [one for one in use.targets if not one.conditions & ALOFT]
        if steps and self.zone.follows:  # it reaches them, as it will whenever it moves
            steps = (OngoingStep(steps),)
            for target in use.targets:
                fight.mark(target, zone_mark(use.user.index, self.zone.name))
        for step in steps:
            runnable(step).perform(scene, use)

    def _lend(self, scene: Scene, use: Use, status: Status) -> None:
        lasting = ApplyStep("", status, 0, Duration(rounds=self.rounds))
        add_status(scene, use.user, lasting.active_status(scene.fight, Hit(use, use.user)))

    def _confer_on_targets(self, scene: Scene, use: Use) -> None:
        """Without a map, those who are named are taken to be inside it."""
        zone, status = self.zone, self.zone.confers
        if status is None or zone.heart_ft:
            return
        lasting = ApplyStep(status.title, status, zone.conditions, Duration(rounds=self.rounds))
        for target in use.targets:
            if zone.affects_side(target.side == use.user.side):
                add_status(scene, target, lasting.active_status(scene.fight, Hit(use, target)))

    def describe(self) -> str:
        parts = [blow_riders_in_words(self._steps()), _traits_in_words(self.zone)]
        return "; ".join([part for part in parts if part])

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.lasts_on_the_map = outlook.acts = True
        outlook.hurts_movers = outlook.hurts_movers or self.zone.hurts_on(MOVES_WITHIN)
        if outlook.blow is None:
            outlook.is_ongoing = self.zone.follows or not self.at_once
        outlook.foresee(self._steps(), chance)

    def _steps(self) -> tuple[Step, ...]:
        return self.at_once or (self.zone.actions[0].steps if self.zone.actions else ())


class ChangeZoneStep(Runnable):
    """The user's zone of the same name keeps its squares and its time, and nothing else."""

    def __init__(self, zone: Zone) -> None:
        self.per_target = False
        self.zone = zone

    def run(self, scene: Scene, hit: Hit) -> None:
        fight = scene.fight
        laid = zone_of(fight, hit.attacker, folded(self.zone.name))
        fight.zones = tuple(
            [one._replace(zone=self.zone) if one is laid else one for one in fight.zones]
        )
        disperse_by_zones(scene)
        update_zones(fight)

    def describe(self) -> str:
        return f"its area changes ({_traits_in_words(self.zone)})"

    def foresee(self, outlook: Outlook, chance: int) -> None:
        outlook.acts = True


def _traits_in_words(zone: Zone) -> str:
    parts = [
        f"{zone.confers.title} inside it" if zone.confers else "",
        "" if zone.stops_spells is None else f"stops spells up to level {zone.stops_spells}",
        "stops all magic" if zone.stops_magic else "",
        f"keeps out any {', '.join(zone.keeps_out)}" if zone.keeps_out else "",
        "difficult ground" if zone.difficult else "",
        f"each foot costs {zone.extra_cost + 1}" if zone.extra_cost else "",
        "dark" if zone.dark else "blocks sight" if zone.obscures else "",
        f"ends any {' or '.join(zone.disperses)} there" if zone.disperses else "",
    ]
    return "; ".join([part for part in parts if part])
