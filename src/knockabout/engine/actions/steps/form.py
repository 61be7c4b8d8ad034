"""Taking another creature's form."""

from knockabout.engine.actions.steps.apply import ApplyStep, Duration
from knockabout.engine.kernel.events import TakesForm
from knockabout.engine.kernel.hit import Hit
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.model.active_status import ActiveStatus
from knockabout.engine.model.stat_block import StatBlock
from knockabout.engine.model.status import KEEPS_ITS_SHAPE, Status
from knockabout.engine.model.step import Outlook
from knockabout.engine.statuses.applying import add_status, end_status


class FormStep(ApplyStep):
    """The form's hit points stand in for the target's own, or are given as temporary ones."""

    def __init__(
        self,
        status: Status,
        duration: Duration,
        form: StatBlock,
        replaces_hp: bool,
        temp_hp: int,
        objection: str,
    ) -> None:
        super().__init__("", status, 0, duration)
        self.form = form
        self.replaces_hp = replaces_hp
        self.temp_hp = temp_hp  # unless it replaces them
        self.objection = objection  # to a form that is beyond its limits

    def run(self, scene: Scene, hit: Hit) -> None:
        target = hit.target
        if not self.could_change(hit):
            return
        for earlier in target.statuses:
            if earlier.form is not None:
                end_status(scene, target, earlier)
        own_hp = target.hp if self.replaces_hp else 0
        scene.witness.tell(TakesForm(target, self.form.name.lower()))
        active = self.active_status(scene.fight, hit)._replace(form=self.form, own_hp=own_hp)
        add_status(scene, target, active)
        if self.replaces_hp:
            target.hp = target.max_hp
        else:
            target.temp_hp = max(target.temp_hp, self.temp_hp)

    def could_change(self, hit: Hit) -> bool:
        return hit.target.hp > 0 and not hit.target.stats.powers & KEEPS_ITS_SHAPE

    def describe(self) -> str:
        return f"takes another form, such as a {self.form.name.lower()}'s"

    def foresee(self, outlook: Outlook, chance: int) -> None:
        super().foresee(outlook, chance)
        outlook.form_objection = self.objection
        outlook.form_name, outlook.form_challenge = self.form.name.lower(), self.form.challenge


class NewFormStep(FormStep):
    """Another form for one whom the user has changed. It ends as the first would have."""

    def run(self, scene: Scene, hit: Hit) -> None:
        target, earlier = hit.target, _form_from_user(hit)
        if earlier is None:
            return
        scene.witness.tell(TakesForm(target, self.form.name.lower()))
        add_status(scene, target, earlier._replace(form=self.form))
        if self.replaces_hp:
            target.hp = target.max_hp

    def could_change(self, hit: Hit) -> bool:
        return _form_from_user(hit) is not None


def _form_from_user(hit: Hit) -> ActiveStatus | None:
    for active in hit.target.statuses:
        if active.form is not None and active.source == hit.attacker.index:
            return active
    return None
