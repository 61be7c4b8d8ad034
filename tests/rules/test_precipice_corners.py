"""The Precipice with a crowd, on other sides of the map, and as tactics and the lab see it."""

import pytest

from knockabout.engine.dice.dice import ADVANTAGE
from knockabout.errors import ImpossibleError
from knockabout.rules.precipice.rule import Precipice
from tests.rules.cliff import CAUGHT, FAILED, FALL, SAVED, TRIES, brink, dangling
from tests.support import attack, duel, foe, hero

OVERREACHES = TRIES, ("precipice.catch", 2)
FUMBLES = TRIES, ("precipice.catch", 1)
DROPS_BOTH = {"natural_one_drops_both": True}
# A railing runs along the cliff, as far as Mira's square.
GAP = {
    "attacker": {"at": "A3"},
    "target": {"at": "B3"},
    "grid": "..vv ..vv ..vv ..vv",
    "barriers": [{"kind": "railing", "squares": "B1:B2", "side": "east"}],
}


def test_a_push_on_a_dangler_has_the_dc_of_its_own_damage():
    stage = dangling(damage=30)
    assert stage.hit(SAVED)["precipice.save"].dc == 15
    assert stage.transcript.public[-1] == "Mira hangs on."
    assert (stage.square("mira"), stage.transcript.tally["dangling", "mira"]) == ("C1", 1)


def test_a_pull_up_that_fails_by_less_than_five_changes_nothing():
    stage = dangling()
    stage.do("mira", "pull-up", ("precipice.pull-up", 11))
    assert (stage["mira"].z_ft, stage.transcript.public[-1]) == (-5, "Mira hangs on.")


def test_a_dangler_pulls_up_where_it_went_over():
    stage = dangling(attacker={"at": "A3"}, target={"at": "B3"})
    stage.do("mira", "pull-up", ("precipice.pull-up", 15))
    assert stage.square("mira") == "B3"


def test_a_helpless_dangler_cannot_pull_up():
    stage = dangling(foe("other", "A2", attack=attack("100 fire", reach_ft=10)), held=True)
    stage.use("other", "strike", "mira", ("attack", 15))
    with pytest.raises(ImpossibleError):
        stage.do("mira", "pull-up")


def test_when_one_ally_declines_the_next_is_asked():
    stage = brink(hero("oda", "B2"), hero("pip", "A2", str=18))
    script = stage.hit(FAILED, ("reaction.catch", "no"), *CAUGHT)
    assert (script["reaction.catch"].about, script["precipice.catch"].who) == ("Mira", "oda")
    assert stage.transcript.tally["catches", "oda"] == 1


def test_one_who_overreached_must_keep_its_balance_though_another_made_the_catch():
    stage = brink(hero("oda", "A2"), hero("pip", "B2", str=12, features="sure-footed"))
    script = stage.hit(FAILED, *OVERREACHES, *CAUGHT, ("precipice.balance", 1))
    assert script["precipice.balance"].roll_mode == ADVANTAGE
    assert stage.state("pip") == {"precarious", "prone"}
    assert stage.transcript.tally["precarious", "pip"] == 1


def test_a_rescuer_in_the_air_has_no_balance_to_lose():
    stage = brink(hero("oda", "B2", fly_ft=30, altitude_ft=5))
    stage.hit(SAVED, *OVERREACHES)
    assert stage.state("oda") == {"aloft"}


@pytest.mark.parametrize(("edition", "rolls"), [(2014, ()), (2024, CAUGHT)])
def test_an_addled_ally_has_no_reaction_for_the_catch_in_2014(edition, rolls):
    stage = brink(hero("oda", "B2", conditions="addled"), edition=edition)
    stage.hit(SAVED, *rolls)
    assert ("held" in stage.state("mira")) == bool(rolls)


def test_one_hold_does_not_take_the_hands_of_others():
    other = foe("other", "A4", attack=attack("1 slashing", push_ft=10))
    stage = dangling(hero("pip", "B4"), hero("wren", "B5"), other, held=True, grid="..vv " * 5)
    stage.use("other", "strike", "pip", ("attack", 15), SAVED, *CAUGHT)
    assert "held" in stage.state("pip")


@pytest.mark.parametrize(
    ("grid", "square"),
    [
        ("...v ..vv ..vv", "C3"),
        ("..vv ..vv ...v", "C1"),
        ("..dv ..vv ..vv", "C3"),
        ("...v ..vv ...v", "C2"),
    ],
)
def test_a_second_dangler_hangs_where_there_is_a_drop_beside_the_edge_square(grid, square):
    stage = dangling(
        hero("pip", "A3", free_hand=False), grid=grid, attacker={"at": "A2"}, target={"at": "B2"}
    )
    stage.move("pip", "B2")
    stage.use("brute", "strike", "pip", ("attack", 15), SAVED)
    assert (stage.square("mira"), stage.square("pip")) == ("C2", square)


def test_a_rescuer_is_dragged_over_a_southern_edge():
    stage = brink(
        hero("oda", "A2"),
        attacker={"at": "B2"},
        target={"at": "B3"},
        grid="... ... ... vvv",
        options=DROPS_BOTH,
    )
    stage.hit(FAILED, *FUMBLES, FALL, FALL)
    assert (stage.square("mira"), stage.square("oda")) == ("B4", "A4")


def test_a_rescuer_behind_a_railing_is_dragged_through_the_gap():
    stage = brink(hero("oda", "B2"), options=DROPS_BOTH, **GAP)
    script = stage.hit(FAILED, *FUMBLES, FALL, FALL)
    assert (script.asked[-1].dice, stage["oda"].z_ft) == ("6d6", -60)
    assert stage.square("oda") in ("C2", "C4", "D2", "D3", "D4")  # beside Mira, at C3


def test_a_rescuer_behind_a_railing_teeters_where_it_stands():
    stage = brink(hero("oda", "B2"), **GAP)
    stage.hit(SAVED, *OVERREACHES, ("precipice.balance", 1))
    assert (stage.square("oda"), stage.state("oda")) == ("B2", {"precarious", "prone"})


def test_tactics_are_told_who_must_pull_up_and_who_must_stay():
    stage = dangling(held=True)
    [rule] = stage.rules.all
    advice = {
        one.id: (rule.way_out(one), rule.must_stay(stage.fight, one))
        for one in stage.fight.creatures
    }
    assert advice == {"brute": ("", False), "mira": ("pull-up", False), "oda": ("", True)}


def test_tactics_are_told_that_each_stage_makes_a_fall_likelier():
    stage = brink(push_ft=5, options={"applies_to": "pcs"})
    [rule], mira = stage.rules.all, stage["mira"]
    teeters, goes_over = rule.fall_percent(mira, 10, 5), rule.fall_percent(mira, 10, 10)
    assert 0 < teeters < goes_over < 100
    assert rule.fall_percent(mira, 5, 5) == rule.fall_percent(stage["brute"], 10, 5) == 100
    stage.hit()
    assert rule.fall_percent(mira, 10, 5) == goes_over


@pytest.mark.parametrize("name", ["precarious", "dangling"])
def test_an_attack_that_shares_a_name_with_a_stage_puts_nobody_in_it(name):
    effects = [{"prone": True}, {"conditions": ["poisoned"]}]
    stage = duel("1 fire", rules="precipice", strike={"name": name, "effect": effects})
    stage.use("brute", name, "mira", ("attack", 15))
    assert not any(map(stage["mira"].bearing, Precipice.statuses))
    assert "poisoned" in stage.state("mira")
