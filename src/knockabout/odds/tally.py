"""Adds up the ends of a blow's branches."""

from dataclasses import dataclass
from fractions import Fraction
from math import lcm
from typing import TypeVar

from knockabout.odds.branches import Spread

Key = TypeVar("Key")
Landing = tuple[int, int] | None  # None: out of the fight


@dataclass(frozen=True)
class Odds:
    """`docs/odds.md` says what each field means."""

    exact: bool
    chance: dict[str, Fraction]
    push_ft: dict[int, Fraction]
    damage: dict[int, Fraction]
    landing: dict[Landing, Fraction]

    def to_data(self) -> dict[str, object]:
        return {
            "exact": self.exact,
            "chance": _as_text(self.chance),
            "push_ft": _as_text(self.push_ft),
            "damage": _as_text(self.damage),
        }


class Tally:
    """Sums whole numbers of ways for each denominator, since adding fractions is slow."""

    def __init__(self) -> None:
        self._ends: dict[tuple[tuple[str, ...], int, Landing, int], int] = {}
        self._damage: dict[Spread, dict[tuple[int, int], int]] = {}

    def add(
        self,
        labels: tuple[str, ...],
        push_ft: int,
        landing: Landing,
        damage: int,
        spread: Spread,
        ways: int,
        all_ways: int,
    ) -> None:
        end, dealt = (labels, push_ft, landing, all_ways), (damage, all_ways)
        self._ends[end] = self._ends.get(end, 0) + ways
        branches = self._damage.setdefault(spread, {})
        branches[dealt] = branches.get(dealt, 0) + ways

    def odds(self, labels: list[str], exact: bool) -> Odds:
        whole = lcm(*{key[3] for key in self._ends})
        chance = dict.fromkeys(labels, 0)
        pushes: dict[int, int] = {}
        landings: dict[Landing, int] = {}
        for (found, push_ft, landing, all_ways), ways in self._ends.items():
            share = ways * (whole // all_ways)
            for label in found:
                _add(chance, label, share)
            _add(pushes, push_ft, share)
            _add(landings, landing, share)
        return Odds(
            exact,
            _over(whole, chance),
            _over(whole, dict(sorted(pushes.items()))),
            _over(whole, dict(sorted(self._damages(whole).items()))),
            _over(whole, landings),
        )

    def _damages(self, whole: int) -> dict[int, int]:
        damages: dict[int, int] = {}
        for spread, branches in self._damage.items():
            shares: dict[int, int] = {}
            for (damage, all_ways), ways in branches.items():
                _add(shares, damage, ways * (whole // all_ways))
            steps = spread or ((0, 1),)
            spread_ways = sum(count for _, count in steps)
            for damage, share in shares.items():
                each = share // spread_ways  # which is a factor of the ways of its branches
                for more, count in steps:
                    damages[damage + more] = damages.get(damage + more, 0) + each * count
        return damages


def _as_text(chances: dict[Key, Fraction]) -> dict[str, str]:
    return {str(key): str(chance) for key, chance in chances.items()}


def _add(sums: dict[Key, int], key: Key, ways: int) -> None:
    sums[key] = sums.get(key, 0) + ways


def _over(whole: int, ways: dict[Key, int]) -> dict[Key, Fraction]:
    return {key: Fraction(count, whole) for key, count in ways.items()}
