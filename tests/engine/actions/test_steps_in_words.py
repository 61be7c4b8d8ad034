"""A GM can check a summary against the book: it names every roll, outcome and limit."""

import pytest

from knockabout.encounters.describing import action_in_full
from tests.support.steps import FLOOR, PUSH, act, apply, damage, facing, roll, save

FIRE, COLD = damage("2d6 fire"), damage("1d4 cold")
BLIND = apply(conditions="blinded")


def summary(*steps):
    return action_in_full(facing(act(*steps, reach_ft=5)).action("brute", "act"))


@pytest.mark.parametrize(
    ("rider", "words"),
    [
        (save(FLOOR), "Dex DC 12 or prone"),
        (save(FLOOR, half=True), "Dex DC 12 or prone"),
        (save(FLOOR, ability=["str", "dex"]), "Str/Dex DC 12 or prone"),
        (save(COLD), "Dex DC 12 or 1d4 cold"),
        (save(COLD, half=True), "Dex DC 12 or 1d4 cold (half on a save)"),
        (save(COLD, FLOOR), "Dex DC 12 or 1d4 cold and prone"),
        (save(FLOOR, success=[PUSH]), "Dex DC 12 or prone; on a save, pushed 10 ft"),
        (save(success=[PUSH]), "Dex DC 12; on a save, pushed 10 ft"),
        (save(FLOOR, dc="5 + damage"), "Dex DC 5 + damage or prone"),
    ],
)
def test_a_save_after_a_hit_is_told_with_what_failure_and_success_bring(rider, words):
    assert summary(roll(FIRE, rider)) == f"+0, 2d6 fire; {words}"


def test_an_actions_own_save_is_followed_by_each_rider_and_what_a_success_brings():
    words = summary(save(FIRE, BLIND, FLOOR, success=[PUSH]))
    assert words == "Dex DC 12, 2d6 fire; blinded; prone; on a save, pushed 10 ft"


def test_an_attack_is_followed_by_each_rider_and_what_a_miss_brings():
    words = summary(roll(FIRE, BLIND, FLOOR, miss=[PUSH]))
    assert words == "+0, 2d6 fire; blinded; prone; on a miss, pushed 10 ft"


def test_a_second_attack_is_told_in_full():
    words = summary(roll(FIRE), roll(COLD, FLOOR))
    assert words == "+0, 2d6 fire; +0 to hit, 1d4 cold, prone"


def test_damage_that_a_named_feature_adds_has_a_plus_sign():
    assert summary(roll(FIRE, COLD | {"name": "frost"})).startswith("+0, 2d6 fire; +1d4 cold")
    assert summary(roll(FIRE, COLD)) == "+0, 2d6 fire; 1d4 cold"


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"conditions": ["blinded", "deafened"]}, "blinded and deafened"),
        ({"conditions": "grappled", "escape_dc": 13}, "grappled (escape DC 13)"),
        ({"conditions": "blinded", "rounds": 1}, "blinded (1 round)"),
        ({"conditions": "blinded", "rounds": 2}, "blinded (2 rounds)"),
        ({"conditions": "blinded", "until": "source start"}, "blinded (until its next turn)"),
        (
            {"conditions": "stunned", "rounds": 10, "save_ends": {"ability": "con", "dc": 12}},
            "stunned (10 rounds, save ends)",
        ),
        (
            {"conditions": ["inside", "blinded"], "room_inside": 2},
            "inside it and blinded (2 at a time)",
        ),
        ({"status": {"name": "Leaden", "summary": "half speed"}}, "leaden (half speed)"),
    ],
)
def test_a_status_is_told_with_all_that_ends_or_limits_it(keys, words):
    assert summary(roll(FIRE, apply(**keys))) == f"+0, 2d6 fire; {words}"
