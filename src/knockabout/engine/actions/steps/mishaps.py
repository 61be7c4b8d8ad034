"""The roll that decides whether a teleport arrives where it was meant to."""

from typing import Final

from knockabout.engine.actions.steps.ongoing import OngoingStep
from knockabout.engine.dice.dice import Dice
from knockabout.engine.grid.space import distance_to_ft
from knockabout.engine.kernel.events import GoesAstray
from knockabout.engine.kernel.hit import Hit
from knockabout.engine.kernel.oracle import Ask
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.model.conditions import GONE
from knockabout.engine.model.creature import Creature
from knockabout.engine.model.step import Step
from knockabout.engine.model.terms import SQUARE_FT

MISHAP: Final = 0
SIMILAR_AREA: Final = 1
OFF_TARGET: Final = 2
ON_TARGET: Final = 3

FAMILIARITY: Final = Ask(
    "teleport.known", "how well is the place known?", secret=True, presumed=True
)
OUTCOME: Final = Ask("teleport.outcome", "roll for where {} leads")
HOW_FAR_OFF: Final = Ask("teleport.off", "roll for how far off {} is")
WHICH_WAY_OFF: Final = Ask("teleport.way", "roll for which way {} is off")

_IN_WORDS: Final = ("meets a mishap", "leads to a similar place", "is off target")
_HIGHEST: Final = 100
_MOST_MISHAPS: Final = 20
_CLOCKWISE: Final = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))


class Mishaps:
    def __init__(
        self, rows: dict[str, tuple[int, ...]], steps: tuple[Step, ...], scatters: bool
    ) -> None:
        self.rows = rows  # by familiarity, the highest d100 of each outcome but the last
        self.steps = OngoingStep(steps)  # on each traveller
        self.scatters = scatters  # off target is a share of the distance, and not miles away

    def roll(self, scene: Scene, hit: Hit, party: list[Creature]) -> int:
        """Again after each mishap."""
        user, name = hit.attacker, hit.action.name
        highest = self.rows[scene.oracle.choose(FAMILIARITY, user, name, tuple(self.rows))]
        lowest = (1, *[one + 1 for one in highest])
        outcomes = [at for at, top in enumerate((*highest, _HIGHEST)) if lowest[at] <= top]
        cuts = tuple([lowest[one] for one in outcomes[1:]])
        for _ in range(_MOST_MISHAPS):
            row = scene.oracle.band(OUTCOME, user, name, Dice(1, _HIGHEST), cuts) if cuts else 0
            outcome = outcomes[row]
            if outcome == ON_TARGET:
                break
            scene.witness.tell(GoesAstray(user, _IN_WORDS[outcome]))
            if outcome != MISHAP:
                return outcome
            for traveller in party:
                if not traveller.conditions & GONE:
                    self.steps.run(scene, Hit(hit.use, traveller))
        return ON_TARGET

    def square_reached(
        self, scene: Scene, hit: Hit, party: list[Creature], aim: tuple[int, int]
    ) -> tuple[int, int] | None:
        """None if it is off the map."""
        outcome, user, name = self.roll(scene, hit, party), hit.attacker, hit.action.name
        if outcome == SIMILAR_AREA or (outcome == OFF_TARGET and not self.scatters):
            return None
        if outcome == ON_TARGET or not scene.has_map:
            return aim
        percent = scene.oracle.total(HOW_FAR_OFF, user, name, Dice(1, 10))
        percent *= scene.oracle.total(HOW_FAR_OFF, user, name, Dice(1, 10))
        steps = distance_to_ft(user, aim[0], aim[1], user.z_ft, 1) * percent // (100 * SQUARE_FT)
        if not steps:
            return aim
        dx, dy = _CLOCKWISE[scene.oracle.total(WHICH_WAY_OFF, user, name, Dice(1, 8)) - 1]
        x, y = aim[0] + dx * steps, aim[1] + dy * steps
        return (x, y) if scene.fight.map.holds(x, y, user.width) else None

    def in_words(self) -> str:
        return f"; it may go astray, and a mishap is {self.steps.describe()}"
