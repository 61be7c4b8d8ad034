"""All that a rule is handed."""

from typing import Final

from mypy_extensions import mypyc_attr

from knockabout.combat.house_rule import Rulebook
from knockabout.combat.oracle import YES, YES_OR_NO, Ask, Oracle
from knockabout.combat.witness import Witness
from knockabout.model.creature import Creature
from knockabout.model.fight import Fight


@mypyc_attr(allow_interpreted_subclasses=True)
class Scene:
    def __init__(self, fight: Fight, rules: Rulebook, oracle: Oracle, witness: Witness) -> None:
        self.fight: Final = fight
        self.rules = rules
        self.oracle: Final = oracle
        self.witness: Final = witness
        self.narrated: Final = witness.hears_words()

    def agrees(self, ask: Ask, who: Creature, about: str) -> bool:
        return self.oracle.choose(ask, who, about, YES_OR_NO) == YES

    def aim_push(
        self, target: Creature, direction: tuple[int, int], distance_ft: int
    ) -> tuple[int, int]:
        """The way that a push about to be walked will go. At the table the GM can redirect it."""
        return direction
