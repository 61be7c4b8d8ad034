"""An attack's own way of knocking prone replaces the die, and its figures say when."""

import pytest

from tests.support.steps import FLOOR, act, damage, facing, roll, save


def shown(sides, *riders):
    """Whether the die is shown, and the proviso beside it."""
    claw = act(roll(damage("1d6 slashing"), *riders), knockdown_die=sides)
    stage = facing(claw, rules="knockdown")
    [rule], stats, action = stage.rules.all, stage["brute"].stats, stage.action("brute", "act")
    return bool(rule.attack_figures(stats, action)), rule.attack_proviso(stats, action)


def floors_if(name=None, **when):
    return {"do": "if", "when": when, "then": [FLOOR], **({"name": name} if name else {})}


def test_an_attack_with_no_prone_of_its_own_always_has_its_die():
    assert shown(8) == (True, "")


@pytest.mark.parametrize("rider", [FLOOR, save(FLOOR)])
def test_an_attack_that_can_floor_anything_has_no_die(rider):
    assert shown(20, rider) == (False, "")


def test_the_die_is_kept_only_if_it_can_floor_what_is_too_big_for_the_attacks_own_prone():
    # A Large creature's threshold is 9.
    rider = floors_if(max_size="medium")
    assert shown(8, rider) == (False, "")
    assert shown(9, rider) == (True, "no knockdown die on a target up to Medium")


def test_a_prone_that_needs_a_run_up_replaces_the_die_only_then():
    pounce = floors_if("Pounce", after_moving_ft=20)
    assert shown(8, pounce) == (True, "no knockdown die with Pounce")


def test_each_way_of_flooring_is_named_once():
    ways = floors_if("Pounce", after_moving_ft=20), floors_if(critical=True), floors_if(hurt=True)
    assert shown(8, *ways) == (True, "no knockdown die with Pounce or with its own prone")
