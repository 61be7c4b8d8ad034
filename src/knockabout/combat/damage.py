"""From damage rolled to damage taken."""

from typing import Final

from mypy_extensions import mypyc_attr

from knockabout.dice.dice import Dice
from knockabout.model.conditions import PETRIFIED, RAGING
from knockabout.model.creature import Creature
from knockabout.model.damage import BLUDGEONING, NONMAGICAL, PHYSICAL_TYPES

_TOUGHENED: Final = RAGING | PETRIFIED


@mypyc_attr(acyclic=True, free_list_len=1)
class Harm:
    """One instance of damage, after the target's defences. Its amounts are only for reading."""

    def __init__(self, taken: dict[str, int], innate: dict[str, int]) -> None:
        self.taken: Final = taken
        self.innate: Final = innate  # what it would be with only the target's own nature against it
        total = 0
        for amount in taken.values():
            total += amount
        self.total = total
        self.critical = False
        self.manner = ""
        self.weapon = ""

    def has_any_of(self, kinds: tuple[str, ...]) -> bool:
        return any(self.taken.get(kind) for kind in kinds)

    def __str__(self) -> str:
        return " + ".join(f"{amount} {kind}" for kind, amount in self.taken.items())


def halved(rolled: dict[str, int]) -> dict[str, int]:
    """Half of the whole, rounded down once. Two odd points make one, of the earlier type."""
    halves = {kind: amount // 2 for kind, amount in rolled.items()}
    odd = [kind for kind, amount in rolled.items() if amount % 2]
    for kind in odd[: len(odd) // 2]:
        halves[kind] += 1
    return halves


def harm_to(
    target: Creature, rolled: dict[str, int], mundane: bool = False, dodged: bool = False
) -> Harm:
    """Applies immunity, resistance and vulnerability. `mundane` means a nonmagical attack."""
    special = dodged or target.conditions & _TOUGHENED != 0
    for kind in target.stats.special_types:
        special = special or kind in rolled
    return _through_defences(target, rolled, mundane, dodged) if special else Harm(rolled, rolled)


def _through_defences(
    target: Creature, rolled: dict[str, int], mundane: bool, dodged: bool
) -> Harm:
    stats = target.stats
    reaching = halved(rolled) if dodged else rolled
    taken: dict[str, int] = {}
    innate: dict[str, int] = {}
    for kind, amount in rolled.items():
        factor = 0 if _covers(stats.immune, kind, mundane) else 1
        factor *= 2 if _covers(stats.vulnerable, kind, mundane) else 1
        resists = _covers(stats.resist, kind, mundane)
        warded = (
            _covers(stats.warded, kind, mundane)
            or bool(target.conditions & PETRIFIED)
            or (bool(target.conditions & RAGING) and kind in PHYSICAL_TYPES)
        )
        innate[kind] = (amount // 2 if resists else amount) * factor
        taken[kind] = (reaching[kind] // 2 if resists or warded else reaching[kind]) * factor
    return Harm(taken, innate)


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

    def harm(self, victim: Creature, roll: int) -> Harm:
        amount = max(0, roll - self.cushion)
        return harm_to(victim, {BLUDGEONING: amount // 2 if self.softened else amount})
