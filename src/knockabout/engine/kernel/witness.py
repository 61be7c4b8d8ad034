"""Who hears what happens. The table narrates it, and odds and the lab count it."""

from typing import Final

from mypy_extensions import mypyc_attr

from knockabout.engine.model.creature import Creature

# What gets counted.
ATTACKS: Final = "attacks"
DAMAGE_TAKEN: Final = "damage taken"
FLOORED: Final = "floored"
THROWN_FT: Final = "thrown ft"
COLLISIONS: Final = "collisions"
LEDGE_FALLS: Final = "ledge falls"
DROPS: Final = "drops"


class Owned:
    """The name of a creature's spell or attack, which is a secret while the creature is."""

    def __init__(self, owner: Creature, name: str) -> None:
        self.owner: Final = owner
        self.name: Final = name

    def __str__(self) -> str:
        return self.name


@mypyc_attr(allow_interpreted_subclasses=True)
class Witness:
    """This one hears nothing. Lines are `str.format` templates, so an unheard line costs little."""

    def hears_words(self) -> bool:
        """If not, the lines of the commonest events are not even handed over."""
        kind = type(self)
        return kind.announce is not Witness.announce or kind.note is not Witness.note

    def announce(self, line: str, *values: object) -> None:
        """Something that the players can see. It must hold no number of a monster's."""

    def note(self, line: str, *values: object) -> None:
        """For the GM alone: arithmetic and secrets."""

    def blow(self, attacker: Creature, targets: list[Creature], is_area: bool) -> None:
        """It is about to be rolled. Only one who hears words hears this."""

    def moved(self, creature: Creature) -> None:
        """The creature has just arrived where it now is."""

    def count(self, what: str, creature: Creature, amount: int = 1) -> None:
        """Something to tally."""
