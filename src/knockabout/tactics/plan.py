"""The best thing found to do so far."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from knockabout.engine.model.creature import Creature
from knockabout.tactics.distance_field import DistanceField
from knockabout.tactics.profile import RatedAttack


@mypyc_attr(free_list_len=1)
class AttackPlan:
    """An attack on `target`: from here or, with a `field`, from one of its goals."""

    __slots__ = ("aim", "field", "rated", "target", "worth")

    def __init__(
        self,
        worth: i64,
        rated: RatedAttack,
        target: Creature,
        field: DistanceField | None = None,
        aim: tuple[int, int] | None = None,
    ) -> None:
        self.worth = worth
        self.rated = rated
        self.target = target
        self.field: Final = field
        self.aim: Final = aim

    def amended(self, worth: i64, rated: RatedAttack, target: Creature) -> "AttackPlan":
        """This same plan, which is quicker than a new one."""
        self.worth, self.rated, self.target = worth, rated, target
        return self


def worth_of(plan: AttackPlan | None) -> i64:
    if plan is None:
        return 0
    return plan.worth
