import pytest

from knockabout.engine.dice.dice import Dice
from knockabout.engine.dice.notation import parse_dice, parse_sum
from knockabout.engine.model.damage import format_damage, parse_damage
from knockabout.errors import InputError


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("2d8+4", Dice(2, 8, 4)),
        (" 2 D 8 + 4 ", Dice(2, 8, 4)),
        ("d14", Dice(1, 14)),
        ("1d4\u22123", Dice(1, 4, -3)),
        ("1d4 \u2013 3", Dice(1, 4, -3)),
        ("3+1d6-1", Dice(1, 6, 2)),
        ("14", Dice(0, 0, 14)),
        ("100d100", Dice(100, 100)),
    ],
)
def test_dice_are_read_as_people_type_them(text, dice):
    assert parse_dice(text) == dice


def test_the_bonus_of_a_sum_joins_its_first_dice():
    assert parse_sum("1d8 + 2d6 + 3") == [Dice(1, 8, 3), Dice(2, 6)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "cannot read"),
        ("2d", "cannot read"),
        ("2d6 3", "cannot read"),
        ("2d6+", "cannot read"),
        ("1d8-1d4", "subtracts dice"),
        ("1d8+1d4", "one kind of die"),
        ("0d6", "at least one die"),
        ("1d101", "1 to 100 sides"),
        ("101d6", "more than 100 dice"),
        ("1d6+10001", "beyond 10000"),
        ("1+" * 200, "200 characters"),
    ],
)
def test_bad_dice_are_refused_with_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_dice(text)


def test_a_critical_hit_doubles_the_dice_and_not_the_bonus():
    assert str(Dice(2, 8, 4).doubled()) == "4d8+4"


@pytest.mark.parametrize(
    "text",
    [
        "2d8+4 bludgeoning + 1d6 fire",
        "2d8 + 4 Bludgeoning damage plus 1d6 Fire damage.",
        "2d8+4 bludgeoning, and 1d6 fire",
    ],
)
def test_a_damage_line_is_read_with_or_without_its_prose(text):
    assert format_damage(parse_damage(text)) == "2d8+4 bludgeoning + 1d6 fire"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2d6", "needs a damage type"),
        ("2d6 fire + 3", "needs a damage type"),
        ("2d6 slasing", 'Did you mean "slashing"'),
        ("2d6 fire 1d6 cold", "needs a \\+"),
    ],
)
def test_a_bad_damage_line_is_refused_with_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_damage(text)
