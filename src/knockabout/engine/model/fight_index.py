"""What a fight's creatures report of themselves, so that a turn need not ask each of them.

The creatures keep it true. None of it is saved.
"""

from typing import Final, Generic, TypeVar

from mypy_extensions import i64

Member = TypeVar("Member")  # a creature, whose module imports this one


class Team(Generic[Member]):
    """One side. Its lists are in the fight's order of creatures, and include the fallen."""

    def __init__(self, side: str) -> None:
        self.side: Final = side
        self.members: list[Member] = []
        self.enemies: list[Member] = []
        self.unbeaten: i64 = 0
        # For tactics to fill. It is forgotten whenever a change is reported of an enemy.
        self.foes_in_sight: list[Member] | None = None


class FightIndex(Generic[Member]):
    def __init__(self) -> None:
        self.everyone: Final[list[Member]] = []
        self.teams: Final[list[Team[Member]]] = []
        # Those who have a status or an aura, are off the ground or are concentrating. With none,
        # there is no clock to run and nothing to settle. It is replaced, and never changed.
        self.unsettled: list[Member] = []
        self.unbeaten_sides: i64 = 0
        # Of every trigger that anyone here has had, so that most fights need look for none.
        self.occasions: i64 = 0
        self.changes: i64 = 0  # to who is here and to what each can do, for tactics to notice

    def report_change(self, own: Team[Member], more_unbeaten: i64) -> None:
        """One of this side has dropped, got up again, left or come out of hiding."""
        own.unbeaten += more_unbeaten
        sides: i64 = 0
        for team in self.teams:
            if team is not own:
                team.foes_in_sight = None
            if team.unbeaten:
                sides += 1
        self.unbeaten_sides = sides
