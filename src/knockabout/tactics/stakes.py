"""One scale for harm to foes, help to friends and the price of what runs out."""

from typing import Final

from knockabout.engine.model import conditions as c
from knockabout.engine.model.action import Action
from knockabout.engine.model.creature import Creature
from knockabout.engine.model.step import CERTAIN
from knockabout.engine.pools import takes_slot
from knockabout.tactics.matchup import seeming_hp
from knockabout.tactics.plan import AttackPlan
from knockabout.tactics.profile import CombatProfile
from knockabout.tactics.ways import Way

PERCENT: Final = CERTAIN * 1000  # a hundredth of a creature, for each point of its threat
_USUAL_ROUNDS: Final = 3  # of the fight that a status's `worth_percent` has in mind
_MOST_ROUNDS: Final = 4
_EVEN_RATE_PERCENT: Final = 110
_HIGHEST_RATE_PERCENT: Final = 200


class Stakes:
    """How the fight stands for one creature's side."""

    def __init__(self, me: Creature, foes: list[Creature], profiles: list[CombatProfile]) -> None:
        self.me: Final = me
        self.foes: Final = foes
        self.profiles: Final = profiles
        # One who has been made to serve will be a foe again, and is given nothing.
        self.friends: Final = [one for one in me.team.members if one.own_side == me.side]
        up = [self.threat(one) for one in self.friends if not one.conditions & c.NO_OBSTACLE]
        ours = max(1, sum(up))
        self.is_alone: Final = len(up) < 2
        self.mean_threat: Final = max(1, ours // max(1, len(up)))
        # A side deals about a third of its threat in a round.
        rounds_percent = 300 * sum([seeming_hp(foe) for foe in foes]) // ours
        self.later_rounds_percent: Final = max(0, min(rounds_percent, 100 * _MOST_ROUNDS) - 100)
        # Making a friend stronger matters as much as the foes do, and only while they last.
        theirs = sum([self.threat(foe) for foe in foes])
        self._priced_by: Final = min(self.mean_threat, theirs)
        rate = min(_HIGHEST_RATE_PERCENT, _EVEN_RATE_PERCENT * theirs // ours)
        self.rate_percent: Final = rate * min(100, rounds_percent // _USUAL_ROUNDS) // 100

    def threat(self, creature: Creature) -> int:
        return self.profiles[creature.index].threat

    def part(self, friend: Creature) -> int:
        """One who hits lightly does other things. One who has been summoned does not."""
        threat = self.threat(friend)
        return (threat + self.mean_threat) // 2 if friend.controller < 0 else threat // 2

    def of_help(self, percent: int, threat: int) -> int:
        return PERCENT * percent * threat * self.rate_percent // 100

    def price(self, action: Action) -> int:
        """So that little is spent on what is nearly won, and no slot that a lower would match."""
        halves = 0
        if takes_slot(self.me, action):
            halves = 1 + action.spell_level
        elif action.pool and not action.recharge:
            halves = 1 if action.amount_is_open else 1 + min(action.points, 5)
        for price in () if action.casting is None else action.casting.prices:
            halves += 1 + price.points
        return PERCENT * self._priced_by * halves // 2


class Idea:
    """Something that a creature could do now."""

    def __init__(
        self,
        worth: int,
        way: Way,
        targets: list[Creature],
        aim: tuple[int, int] | None = None,
        plan: AttackPlan | None = None,
    ) -> None:
        self.worth = worth
        self.way: Final = way
        self.targets: Final = targets
        self.aim: Final = aim
        self.plan: Final = plan  # if it is an attack on one foe
        self.walk_to: Creature | None = None  # first, until that is within `within_ft`
        self.within_ft = 0
        self.serves: Idea | None = None  # the attack without which it is worth nothing
