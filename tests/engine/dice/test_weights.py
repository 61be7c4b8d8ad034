import icepool
import pytest

from knockabout.engine.dice.dice import ADVANTAGE, D20, DISADVANTAGE, Dice
from knockabout.engine.dice.weights import weights


@pytest.mark.parametrize(
    ("count", "sides", "bonus"), [(1, 3, 0), (2, 6, 3), (6, 12, -6), (20, 6, 0), (3, 1, 0)]
)
def test_sums_agree_with_icepool(count, sides, bonus):
    expected = count @ icepool.d(sides) + bonus
    assert weights(Dice(count, sides, bonus)) == list(expected.items())


def test_advantage_and_disadvantage_agree_with_icepool():
    assert weights(D20, ADVANTAGE) == list(icepool.d20.highest(2).items())
    assert weights(D20, DISADVANTAGE) == list(icepool.d20.lowest(2).items())


def test_a_flat_number_has_one_way():
    assert weights(Dice(0, 0, 14)) == [(14, 1)]
