"""The answers that a question can have, each with a whole number of ways."""

from bisect import bisect_left
from functools import lru_cache
from itertools import pairwise, product

from knockabout.engine.dice.dice import D20, Dice
from knockabout.engine.dice.favour import Favour
from knockabout.engine.dice.weights import signed_weights, weights
from knockabout.engine.health.defences import impact_damage
from knockabout.engine.health.wounds import turning_points
from knockabout.engine.kernel.hit import Impact
from knockabout.engine.kernel.open_test import OpenTest, Rolled
from knockabout.engine.kernel.oracle import FAILED_BADLY, Ask, band_of
from knockabout.engine.model.creature import Creature

# How much more damage than a branch's own each total in it does, with its ways.
Spread = tuple[tuple[int, int], ...]


class Branches:
    def __init__(self, ways: dict[int, int]) -> None:
        self.answers = list(ways)
        self.ways = list(ways.values())
        self.all_ways = sum(self.ways)
        self.spreads: list[Spread] = []

    def only(self, allowed: tuple[int, ...]) -> "Branches":
        """On condition that the answer is one of these, even if the dice could not give it."""
        ways = dict(zip(self.answers, self.ways, strict=True))
        return Branches({one: ways[one] for one in allowed if one in ways} or {allowed[0]: 1})


@lru_cache(maxsize=1024)
def of_total(dice: Dice, roll_mode: int) -> Branches:
    return Branches(dict(weights(dice, roll_mode)))


@lru_cache(maxsize=256)
def of_favoured(dice: Dice, favour: Favour) -> Branches:
    return Branches(favour.weights(dice))


@lru_cache(maxsize=1024)
def of_band(dice: Dice, cuts: tuple[int, ...], roll_mode: int) -> Branches:
    ways: dict[int, int] = {}
    for total, count in weights(dice, roll_mode):
        band = band_of(total, cuts)
        ways[band] = ways.get(band, 0) + count
    return Branches(ways)


@lru_cache(maxsize=4096)
def of_test(ask: Ask, needed: int, roll_mode: int, bonus_dice: tuple[int, ...]) -> Branches:
    ways: dict[int, int] = {}
    extras = signed_weights(bonus_dice)
    for face, face_ways in weights(D20, roll_mode):
        for extra, extra_ways in extras:
            grade = ask.grade(face, face + extra, needed)
            ways[grade] = ways.get(grade, 0) + face_ways * extra_ways
    return Branches(ways)


@lru_cache(maxsize=1024)
def of_open_test(ask: Ask, test: OpenTest) -> tuple[Branches, list[Rolled]]:
    """Each answer is a place in the list. Margins that no change can bridge count as one."""
    ways: dict[Rolled, int] = {}
    lowest = -test.most_added - (ask.margin if FAILED_BADLY in ask.grades else 1)
    highest = test.most_taken
    for face, face_ways in _faces_of(test).items():
        for extra, extra_ways in signed_weights(test.bonus_dice):
            total = test.total(face, extra)
            rolled = Rolled(
                ask.grade(face, total, test.dc), max(lowest, min(highest, total - test.dc))
            )
            ways[rolled] = ways.get(rolled, 0) + face_ways * extra_ways
    return Branches(dict(enumerate(ways.values()))), list(ways)


def _faces_of(test: OpenTest) -> dict[int, int]:
    ways: dict[int, int] = {}
    sides = range(1, 21)
    for thrown in product(sides, repeat=test.d20s):
        faces = list(thrown)
        rerolls = test.rerolls(faces)
        for again in sides if rerolls else range(1):
            face = test.face(faces, again)
            ways[face] = ways.get(face, 0) + (1 if rerolls else 20)
    return ways


def damage_by_roll(impact: Impact, victim: Creature) -> tuple[int, ...]:
    """It never falls as the roll rises."""
    return tuple([impact_damage(impact, victim, roll).total for roll, _ in weights(impact.dice)])


def of_impact(impact: Impact, damages: list[tuple[int, ...]], watched: Creature) -> Branches:
    """One branch for each run of totals that differ only in the HP that they leave.

    `damages` holds each victim's `damage_by_roll`.
    """
    starts = {0, len(damages[0])}
    for victim, amounts in zip(impact.victims, damages, strict=True):
        starts.update([bisect_left(amounts, one) for one in turning_points(victim) or amounts])
    taken = damages[impact.victims.index(watched)] if watched in impact.victims else ()
    return _of_runs(impact.dice, tuple(sorted(starts)), taken)


@lru_cache(maxsize=256)
def _of_runs(dice: Dice, starts: tuple[int, ...], taken: tuple[int, ...]) -> Branches:
    rolls, runs = weights(dice), list(pairwise(starts))
    branches = Branches(
        {rolls[start][0]: sum(ways for _, ways in rolls[start:end]) for start, end in runs}
    )
    if taken:
        branches.spreads = [
            tuple([(taken[at] - taken[start], rolls[at][1]) for at in range(start, end)])
            for start, end in runs
        ]
    return branches
