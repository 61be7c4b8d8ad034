"""What a fight's creatures report of themselves, so that a turn need not ask each of them.

All of it is derived from the creatures, which keep it true. None of it is saved.
"""

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

if TYPE_CHECKING:
    from knockabout.engine.model.creature import Creature


class Team:
    """One side. Its lists are in the fight's order of creatures, and include the fallen."""

    def __init__(self, enemies: "list[Creature]") -> None:
        self.members: Final[list[Creature]] = []
        self.enemies: Final = enemies
        self.unbeaten: i64 = 0
        # For tactics to fill. It is forgotten whenever a change is reported of an enemy.
        self.foes_in_sight: list[Creature] | None = None

    def first_of_kind(self, member: "Creature") -> i64:
        """The index of the first with the same stat block's name. A PC is one of a kind."""
        for other in self.members:
            if not (member.pc or other.pc) and other.stats.name == member.stats.name:
                return other.index
        return member.index


class FightIndex:
    def __init__(self) -> None:
        # Those who have a lasting effect, are off the ground or are concentrating. With none,
        # there is no clock to run and nothing to settle. It is replaced, and never changed.
        self.unsettled: list[Creature] = []
        self.unbeaten_sides: i64 = 0
        self._everyone: Final[list[Creature]] = []
        self._teams: Final[list[Team]] = []

    def enlist(self, creature: "Creature") -> Team:
        """As one who is unbeaten."""
        own: Team | None = None
        for team in self._teams:
            if team.members[0].side == creature.side:
                own = team
            else:
                team.enemies.append(creature)
        if own is None:
            own = Team(self._everyone.copy())
            self._teams.append(own)
        own.members.append(creature)
        self._everyone.append(creature)
        self.report_change(own, 1)
        return own

    def recount_unsettled(self) -> None:
        self.unsettled = [one for one in self._everyone if one.is_unsettled]

    def report_change(self, own: Team, more_unbeaten: i64) -> None:
        """One of this side has dropped, got up again, left or come out of hiding."""
        own.unbeaten += more_unbeaten
        sides: i64 = 0
        for team in self._teams:
            if team is not own:
                team.foes_in_sight = None
            if team.unbeaten:
                sides += 1
        self.unbeaten_sides = sides
