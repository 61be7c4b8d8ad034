"""Steps that bring a creature into the fight."""

from knockabout.engine.actions.steps.summon import SummonStep
from knockabout.engine.model.step import Step
from knockabout.engine.model.terms import in_eighths
from knockabout.errors import InputError
from knockabout.formats.base import (
    Label,
    Name,
)
from knockabout.formats.steps.base import Builder, StepSpec, range_ft
from knockabout.formats.values import (
    Count,
    Rounds,
)


class SummonSpec(StepSpec):
    form: Label  # unless its user names another
    type: Name | None = None
    count: Count | dict[Label, Count] = 1  # a table is by the highest challenge rating
    times: Count = 1
    rounds: Rounds = 0

    def build(self, builder: Builder) -> Step:
        form, count = builder.form(self.form, self.type), self.count
        if isinstance(count, dict):
            fitting = [n for rating, n in count.items() if form.challenge <= in_eighths(rating)]
            if not fitting:
                highest = max(count, key=in_eighths)
                raise InputError(f"{form.name} is above challenge rating {highest}")
            count = max(fitting)
        return SummonStep(form, count * self.times, range_ft(builder), self.rounds)


SPECS: dict[str, type[StepSpec]] = {
    "summon": SummonSpec,
}
