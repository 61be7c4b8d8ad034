"""What the steps of one blow hand on to each other."""

from dataclasses import dataclass
from typing import Final, NamedTuple

from mypy_extensions import mypyc_attr

from knockabout.engine.model.action import Action, Effect
from knockabout.engine.model.conditions import CLINGING, GONE, PRONE
from knockabout.engine.model.creature import Creature

# How a creature that was knocked back keeps its feet.
ACROBATICS_CHECK: Final = "check"
STRENGTH_SAVE: Final = "save"
NO_CHANCE: Final = "none"


@mypyc_attr(free_list_len=1)
@dataclass(init=False, unsafe_hash=True)
class Knockback:
    """How far a blow throws its target, and what that does to it. Never changed."""

    distance_ft: int
    footing: str
    footing_dc: int
    landing_ft_per_die: int  # 0 if level ground does no harm
    most_dice: int | None
    dice_by_travel: bool  # and not by the full distance

    def __init__(
        self,
        distance_ft: int,
        footing: str,
        footing_dc: int,
        landing_ft_per_die: int,
        most_dice: int | None,
        dice_by_travel: bool = False,
    ) -> None:
        self.distance_ft = distance_ft
        self.footing = footing
        self.footing_dc = footing_dc
        self.landing_ft_per_die = landing_ft_per_die
        self.most_dice = most_dice
        self.dice_by_travel = dice_by_travel


class Ledge(NamedTuple):
    """A drop that a creature is being pushed over."""

    edge_x: int  # its last supported position
    edge_y: int
    edge_ft: int
    x: int  # its first position past the edge
    y: int
    drop_ft: int
    past_ft: int  # how far past the edge the push would carry it
    damage: int  # of the blow that did it


class Blast(NamedTuple):
    """Where an area came from, and the squares that it covers."""

    origin: tuple[int, int] | None  # None: from its user
    squares: frozenset[tuple[int, int]]
    ongoing: bool = False  # a lingering area's damage has no direction, and throws nobody


@mypyc_attr(free_list_len=1)
class Hit:
    """A blow that has done its damage, and has yet to move or floor its target."""

    __slots__ = (
        "action", "attacker", "blast", "critical", "damage", "dropped", "effects", "floors",
        "knockback", "landed", "ledge_decided", "pull_ft", "push_ft", "target",
    )  # fmt: skip

    def __init__(
        self, attacker: Creature, action: Action, target: Creature, blast: Blast | None
    ) -> None:
        self.attacker: Final = attacker
        self.action: Final = action
        self.target: Final = target
        self.blast: Final = blast
        self.landed = True  # False after a successful save, which may still have hurt
        self.critical = False
        self.damage = 0
        self.dropped = False  # it took the target to 0 HP, or knocked it out
        self.push_ft = 0  # its own push and any knockback, whichever is longer
        self.pull_ft = 0
        self.knockback: Knockback | None = None
        self.effects: tuple[Effect, ...] = ()  # all that are in play
        self.floors = False  # an effect has already settled that the target falls prone
        self.ledge_decided = False

    @property
    def can_floor(self) -> bool:
        """Whether a roll to knock the target prone could still matter."""
        return not self.ledge_decided and can_fall_prone(self.target)

    @property
    def has_own_prone(self) -> bool:
        return any(effect.prone for effect in self.effects)

    def essence(self) -> tuple[object, ...]:
        """Two hits of one action with the same essence go on in the same way."""
        return (
            self.target.index,
            self.landed,
            self.critical,
            self.damage,
            self.dropped,
            self.push_ft,
            self.pull_ft,
            self.knockback,
            self.effects,
            self.floors,
        )


def can_fall_prone(creature: Creature) -> bool:
    if creature.conditions & (PRONE | GONE) or creature.stats.condition_immunities & PRONE:
        return False
    return not any(effect.conditions & CLINGING for effect in creature.effects)
