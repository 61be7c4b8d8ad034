"""What an action's steps come to, whoever they are used on."""

from typing import Final

from knockabout.engine.actions.steps.apply import ApplyStep
from knockabout.engine.actions.steps.carry import HoistStep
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


class Gist(Outlook):
    """An outlook that keeps the figures by which tactics weigh one action against another."""

    def __init__(self, action: Action) -> None:
        super().__init__()
        self.given: Final[list[ApplyStep]] = []  # to its targets
        self.kept: Final[list[Status]] = []  # by its user, to work it by
        self.temporary_hp = 0
        self.shared_hp = 0  # all that it heals, if its targets share that
        self.form: FormStep | None = None
        self.summoning: SummonStep | None = None
        self.reviving: ReviveStep | None = None
        self.forgone_dice = 0
        self.moves_zone_ft = 0
        self.hoists = False
        self.foresee(action.steps)

    def foresee(self, steps: tuple[Step, ...], chance: int = CERTAIN) -> None:
        for step in steps:
            if chance:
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
