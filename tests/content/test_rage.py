"""What keeps a rage going. Mira goes first, and the brute second."""

import pytest

from tests.support import Stage, attack, foe, hero
from tests.support.playing import at_table, statuses
from tests.tactics.audit import first_turn


def brawl(edition, level=3, brute_at="B1", **setting):
    mira = hero("mira", "A1", features="rage", level=level, attack=attack("1 fire"))
    brute = foe("brute", brute_at, attack=attack("4 fire"))
    return Stage(mira, brute, hero("oda", "A2"), edition=edition, **setting)


def raging(edition, level=3):
    table = at_table(brawl(edition, level))
    table.send("use", actor="mira", action="rage")
    return table


def strike(table, actor, target, result="fail", action="strike"):
    table.send("use", actor=actor, action=action, targets=[target], anyway=True)
    while table.questions:
        table.answer(result if table.questions[0].kind == "test" else 10)


def rages_after(table, turns):
    for _ in range(turns):
        table.send("next")
    return "raging" in statuses(table, "mira")


def test_in_2014_it_ends_with_any_turn_without_fighting_even_the_first():
    table = raging(2014)
    assert not rages_after(table, 1)
    assert "Mira's rage ends." in table.told


def test_in_2024_it_lasts_until_the_end_of_the_next_turn():
    table = raging(2024)
    assert (rages_after(table, 3), rages_after(table, 1)) == (True, False)


@pytest.mark.parametrize("edition", [2014, 2024])
@pytest.mark.parametrize("action", ["strike", "shove prone"])
def test_attacking_a_foe_keeps_it_up_even_in_vain(edition, action):
    table = raging(edition)
    for _ in range(3):
        strike(table, "mira", "brute", "fail" if action == "strike" else "pass", action)
        assert rages_after(table, 3)
    assert not rages_after(table, 1)


def test_attacking_a_friend_does_not():
    table = raging(2014)
    strike(table, "mira", "oda")
    assert not rages_after(table, 1)


@pytest.mark.parametrize(("edition", "lasts"), [(2014, True), (2024, False)])
@pytest.mark.parametrize(("actor", "target"), [("brute", "mira"), ("mira", "brute")])
def test_only_2014_counts_damage_and_attacks_between_turns(edition, lasts, actor, target):
    table = raging(edition)
    strike(table, "mira", "brute")
    table.send("next")
    strike(table, actor, target, "pass")
    assert rages_after(table, 3) == lasts


def test_in_2014_an_attack_just_before_the_rage_counts():
    table = at_table(brawl(2014))
    strike(table, "mira", "brute")
    table.send("use", actor="mira", action="rage")
    assert (rages_after(table, 3), rages_after(table, 1)) == (True, False)


def test_in_2024_a_bonus_action_extends_it():
    table = raging(2024)
    assert rages_after(table, 3)
    table.send("use", actor="mira", action="extend rage")
    assert (rages_after(table, 3), rages_after(table, 1)) == (True, False)


@pytest.mark.parametrize("edition", [2014, 2024])
@pytest.mark.parametrize(("level", "lasts"), [(14, False), (15, True)])
def test_from_level_15_it_needs_no_fighting(edition, level, lasts):
    assert rages_after(raging(edition, level), 7) == lasts


@pytest.mark.parametrize(
    ("edition", "level", "condition", "lasts"),
    [
        (2014, 3, "stunned", True),
        (2014, 3, "unconscious", False),
        (2024, 3, "stunned", False),
        (2024, 15, "stunned", True),
        (2024, 15, "unconscious", False),
    ],
)
def test_which_conditions_end_it(edition, level, condition, lasts):
    table = raging(edition, level)
    table.send("add-condition", creature="mira", condition=condition)
    assert rages_after(table, 0) == lasts


@pytest.mark.parametrize(("brute_at", "rages"), [("H1", True), ("I1", False)])
def test_tactics_save_a_2014_rage_until_a_foe_can_be_reached(brute_at, rages):
    stage = brawl(2014, brute_at=brute_at, grid="." * 20 + " " + "." * 20)
    stage["mira"].set_count("idle since its last turn", 1)
    assert ("rage mira" in first_turn(stage)) == rages


def test_tactics_extend_a_2024_rage_while_they_close_in():
    stage = brawl(2024, brute_at="T1", grid="." * 20 + " " + "." * 20).begin()
    stage.use("mira", "rage")
    for _ in range(3):
        stage.end_turn()
    assert first_turn(stage)[-1] == "extend rage mira"
