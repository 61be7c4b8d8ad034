"""From damage rolled to damage taken."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from knockabout.engine.dice.dice import Dice
from knockabout.engine.model.conditions import PETRIFIED, RAGING
from knockabout.engine.model.creature import Creature
from knockabout.engine.model.damage import BLUDGEONING, NONMAGICAL, PHYSICAL_TYPES, Damage

_TOUGHENED: Final[i64] = RAGING | PETRIFIED


@mypyc_attr(free_list_len=1)
class DamageTaken:
    """One instance of damage, after the target's defences."""

    __slots__ = ("_innate", "critical", "damage", "manner", "total", "weapon")

    def __init__(self, damage: Damage, innate: Damage) -> None:
        self.damage: Final = damage
        self.total: Final = damage.total
        self._innate: Final = innate
        self.critical = False
        self.manner = ""
        self.weapon = ""

    @property
    def taken(self) -> dict[str, int]:
        """By type. It is a copy, since many blows share one `Damage`."""
        return self.damage.by_type.copy()

    @property
    def innate(self) -> dict[str, int]:
        """What `taken` would be with only the target's own nature against it."""
        return self._innate.by_type.copy()

    def innate_without(self, kinds: frozenset[str]) -> int:
        total = self._innate.total
        for kind, amount in self._innate.pairs():
            if kind in kinds:
                total -= amount
        return total

    def has_any_of(self, kinds: tuple[str, ...]) -> bool:
        return any(self.damage.by_type.get(kind) for kind in kinds)

    def __str__(self) -> str:
        return " + ".join(f"{amount} {kind}" for kind, amount in self.taken.items())


def damage_taken_by(
    target: Creature, rolled: Damage, mundane: bool = False, dodged: bool = False
) -> DamageTaken:
    """Applies immunity, resistance and vulnerability. `mundane` means a nonmagical attack."""
    special = dodged or target.conditions & _TOUGHENED != 0
    for kind in target.stats.special_types:
        special = special or kind in rolled.by_type
    return (
        _through_defences(target, rolled, mundane, dodged)
        if special
        else DamageTaken(rolled, rolled)
    )


def _through_defences(target: Creature, rolled: Damage, mundane: bool, dodged: bool) -> DamageTaken:
    stats = target.stats
    reaching = (rolled.halved() if dodged else rolled).by_type
    stone = target.edition == 2014 and target.conditions & PETRIFIED != 0  # 2024 only resists it
    taken: dict[str, int] = {}
    innate: dict[str, int] = {}
    for kind, amount in rolled.by_type.items():
        immune = _covers(stats.immune, kind, mundane) or (stone and kind == "poison")
        factor = 0 if immune else 1
        factor *= 2 if _covers(stats.vulnerable, kind, mundane) else 1
        resists = _covers(stats.resist, kind, mundane)
        warded = (
            _covers(stats.warded, kind, mundane)
            or bool(target.conditions & PETRIFIED)
            or (bool(target.conditions & RAGING) and kind in PHYSICAL_TYPES)
        )
        innate[kind] = (amount // 2 if resists else amount) * factor
        taken[kind] = (reaching[kind] // 2 if resists or warded else reaching[kind]) * factor
    return DamageTaken(Damage(taken), Damage(innate))


def _covers(defences: frozenset[str], kind: str, mundane: bool) -> bool:
    return kind in defences or (mundane and NONMAGICAL + kind in defences)


class Impact:
    """A collision, a landing or a fall: one roll of bludgeoning that is not an attack."""

    def __init__(
        self, dice: Dice, victims: list[Creature], cushion: int = 0, softened: bool = False
    ) -> None:
        self.dice = dice
        self.victims = victims
        self.cushion = cushion
        self.softened = softened
        self.hits_object = False

    def harm(self, victim: Creature, roll: int) -> DamageTaken:
        amount = max(0, roll - self.cushion)
        return damage_taken_by(
            victim, Damage({BLUDGEONING: amount // 2 if self.softened else amount})
        )
