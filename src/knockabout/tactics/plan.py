"""The best thing found to do so far."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from knockabout.model.creature import Creature
from knockabout.tactics.field import Field
from knockabout.tactics.kit import Profile


@mypyc_attr(free_list_len=1)
class Plan:
    """An attack on `target`: from here or, with a `field`, from one of its goals."""

    __slots__ = ("aim", "field", "profile", "target", "worth")

    def __init__(
        self,
        worth: i64,
        profile: Profile,
        target: Creature,
        field: Field | None = None,
        aim: tuple[int, int] | None = None,
    ) -> None:
        self.worth = worth
        self.profile = profile
        self.target = target
        self.field: Final = field
        self.aim: Final = aim

    def amended(self, worth: i64, profile: Profile, target: Creature) -> "Plan":
        """This same plan, which is quicker than a new one."""
        self.worth, self.profile, self.target = worth, profile, target
        return self


def worth_of(plan: Plan | None) -> i64:
    if plan is None:
        return 0
    return plan.worth
