"""All that a rule is handed."""

from typing import Final

from mypy_extensions import mypyc_attr

from knockabout.engine.grid.space import distance_ft, place
from knockabout.engine.kernel.hit import Ledge
from knockabout.engine.kernel.house_rule import Rulebook
from knockabout.engine.kernel.oracle import YES, YES_OR_NO, Ask, Oracle
from knockabout.engine.kernel.witness import Witness
from knockabout.engine.model.action import Action
from knockabout.engine.model.creature import Creature
from knockabout.engine.model.fight import Fight


@mypyc_attr(allow_interpreted_subclasses=True)
class Scene:
    def __init__(self, fight: Fight, rules: Rulebook, oracle: Oracle, witness: Witness) -> None:
        self.fight: Final = fight
        self.rules = rules
        self.oracle: Final = oracle
        self.witness: Final = witness
        self.narrated: Final = witness.hears_events()
        self.has_map = True
        self.chain_length = 0  # of triggers that are setting each other off

    def agrees(self, ask: Ask, who: Creature, about: str) -> bool:
        return self.oracle.choose(ask, who, about, YES_OR_NO) == YES

    def aim_push(
        self, target: Creature, direction: tuple[int, int], distance_ft: int
    ) -> tuple[int, int]:
        """The way that a push about to be walked will go. At the table the GM can redirect it."""
        return direction

    # A map knows the rest already. A table without one asks the GM.

    def is_in_range(self, caster: Creature, target: Creature, reaction: Action) -> bool:
        """Of a reaction that the caster is then free to decline."""
        return distance_ft(caster, target) <= max(reaction.reach_ft, reaction.range_ft)

    def make_place_for(self, newcomer: Creature, x: int, y: int) -> None:
        place(self.fight, newcomer, x, y, self.fight.ground_ft(newcomer, x, y))

    def is_still_in_reach(self, grappler: Creature, held: Creature, reach_ft: int) -> bool:
        return distance_ft(grappler, held) <= reach_ft

    def still_threatens(self, guard: Creature, mover: Creature) -> bool:
        """Whether it may, after others' opportunity attacks. The rule then measures its reach."""
        return True

    def gather_at_edge(
        self, helpers: list[Creature], creature: Creature, ledge: Ledge
    ) -> list[Creature]:
        """Those of the helpers who may be near the ledge. The rule then measures how near."""
        return helpers

    def look_past(self, creature: Creature, ducked: Creature) -> None:
        """The creature's flight is about to go on past one who has ducked."""

    def look_below(self, creature: Creature) -> None:
        """The creature is about to fall."""
