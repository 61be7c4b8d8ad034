"""Steps that bring a creature into the fight."""

from typing import Annotated, Any

from pydantic import BeforeValidator

from knockabout.engine.actions.steps.summon import SummonStep, SummonTerms
from knockabout.engine.dice.notation import parse_dice
from knockabout.engine.model.names import folded
from knockabout.engine.model.stat_block import StatBlock
from knockabout.engine.model.step import Step
from knockabout.engine.model.terms import in_eighths
from knockabout.errors import InputError
from knockabout.formats.base import Label, Name
from knockabout.formats.steps.base import Builder, StepSpec, range_ft
from knockabout.formats.values import Count, DiceText, Names, Rounds, Tables, as_text
from knockabout.formats.when import Rating


class SummonSpec(StepSpec):
    form: Label | None = None  # unless its user names another
    monster: Label | None = None  # this and no other
    creature: dict[str, Any] | None = None  # a stat block of the action's own
    type: Names = []
    max_cr: Rating | None = None
    count: Count | dict[Annotated[Label, BeforeValidator(as_text)], Count] = 1
    times: Count = 1
    dice: DiceText | None = None
    rounds: Rounds = 0
    after_user: bool = False
    outlasts_concentration: bool = False
    rises_from: Name | None = None
    then: Tables = []

    def build(self, builder: Builder) -> Step:
        form = self._form(builder)
        terms = SummonTerms(
            self.rounds,
            self.after_user,
            self.outlasts_concentration,
            self.rises_from or "",
            builder.steps(self.then, "then"),
            parse_dice(self.dice) if self.dice else None,
        )
        return SummonStep(form, self._count(form) * self.times, range_ft(builder), terms)

    def _form(self, builder: Builder) -> StatBlock:
        given = [one for one in (self.form, self.monster, self.creature) if one]
        if len(given) != 1:
            raise InputError("needs just one of form, monster and creature")
        form = builder.form(self.form, None) if self.form else builder.creature(given[0])
        if self.type and folded(form.type) not in self.type:
            raise InputError(f"{form.name} is not a {' or '.join(self.type)}")
        if self.max_cr and form.challenge > in_eighths(self.max_cr):
            raise InputError(f"{form.name} is above challenge rating {self.max_cr}")
        return form

    def _count(self, form: StatBlock) -> int:
        """A table is by the highest challenge rating, or by the names of monsters."""
        if not isinstance(self.count, dict):
            return self.count
        if not any(key[0].isdecimal() for key in self.count):
            counts = {folded(name): count for name, count in self.count.items()}
            if folded(form.name) not in counts:
                raise InputError(f"{form.name} is not a {' or '.join(counts)}")
            return counts[folded(form.name)]
        fitting = [n for rating, n in self.count.items() if form.challenge <= in_eighths(rating)]
        if not fitting:
            highest = max(self.count, key=in_eighths)
            raise InputError(f"{form.name} is above challenge rating {highest}")
        return max(fitting)


SPECS: dict[str, type[StepSpec]] = {
    "summon": SummonSpec,
}
