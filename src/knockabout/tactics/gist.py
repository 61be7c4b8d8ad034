"""What an action's steps come to, whoever they are used on."""

from typing import Final

from knockabout.engine.actions.steps.apply import ApplyStep
from knockabout.engine.actions.steps.carry import HoistStep
from knockabout.engine.actions.steps.end import EndStep
from knockabout.engine.actions.steps.forgo import ForgoStep
from knockabout.engine.actions.steps.form import FormStep
from knockabout.engine.actions.steps.move_zone import MoveZoneStep
from knockabout.engine.actions.steps.on_user import OnUserStep
from knockabout.engine.actions.steps.revive import ReviveStep
from knockabout.engine.actions.steps.share_healing import ShareHealingStep
from knockabout.engine.actions.steps.summon import SummonStep
from knockabout.engine.actions.steps.temporary_hp import TemporaryHpStep
from knockabout.engine.model.action import Action
from knockabout.engine.model.status import Status
from knockabout.engine.model.step import CERTAIN, Outlook, Step
from knockabout.engine.model.when import When


class Gist(Outlook):
    """An outlook that keeps the figures by which tactics weigh one action against another."""

    def __init__(self, action: Action) -> None:
        super().__init__()
        self.given: Final[list[ApplyStep]] = []  # to its targets
        self.kept: Final[list[Status]] = []  # by its user, to work it by
        self.temporary_hp = 0
        self.shared_hp = 0  # all that it heals, if its targets share that
        self.cures = 0  # conditions
        self.ends: tuple[str, ...] = ()  # statuses
        self.form: FormStep | None = None
        self.summoning: SummonStep | None = None
        self.reviving: ReviveStep | None = None
        self.forgone_dice = 0
        self.moves_zone_ft = 0
        self.hoists = False
        self.goes_by_hp = False  # of its target
        self.goes_by: tuple[str, ...] = ()  # statuses that its target has to bear
        self.foresee(action.steps)

    def admits(self, when: When) -> bool:
        if when.health is not None and when.health.at_most is not None:
            self.goes_by_hp = True
        if when.bears:
            self.goes_by += (when.bears,)
        return super().admits(when)

    def foresee(self, steps: tuple[Step, ...], chance: int = CERTAIN) -> None:
        for step in steps:
            if chance or isinstance(step, EndStep):  # a save that is passed may end a status
                self._note(step)
            step.foresee(self, chance)

    def _note(self, step: Step) -> None:
        if isinstance(step, FormStep):
            self.form = step
        elif isinstance(step, ApplyStep):
            self.given.append(step)
        elif isinstance(step, OnUserStep):
            self.kept.extend([one.status for one in step.steps if isinstance(one, ApplyStep)])
        elif isinstance(step, TemporaryHpStep):
            self.temporary_hp = step.dice.twice_mean // 2
        elif isinstance(step, ShareHealingStep):
            self.shared_hp = step.hp
        elif isinstance(step, EndStep):
            self.cures |= step.conditions
            self.ends += step.keys
        elif isinstance(step, SummonStep):
            self.summoning = step
        elif isinstance(step, ReviveStep):
            self.reviving = step
        elif isinstance(step, ForgoStep):
            self.forgone_dice += step.count
        elif isinstance(step, MoveZoneStep):
            self.moves_zone_ft = step.distance_ft
        elif isinstance(step, HoistStep):
            self.hoists = True


def ends_on(status: Status, occasions: int) -> bool:
    """Whether one of these occasions puts an end to it."""
    return any(
        one.trigger is not None
        and one.trigger.occasion & occasions != 0
        and isinstance(one.lone_step, EndStep)
        for one in status.actions
    )
