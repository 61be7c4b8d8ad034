from fractions import Fraction

import icepool
import pytest

from knockabout.engine.dice.dice import DISADVANTAGE, STRAIGHT
from tests.support import Stage, attack, duel, foe, hero

WINS = ("contest", 20), ("contest.resist", 1)


def test_a_2014_shove_is_a_contest_that_a_tie_does_not_win():
    stage = duel(
        "1 fire",
        attacker={"skills": {"athletics": 5}},
        target={"skills": {"athletics": 1, "acrobatics": 3}},
    )
    expected = (icepool.d20 + 5 > icepool.d20 + 3).probability(True)
    assert stage.odds("brute", "shove", "mira").push_ft[5] == expected


def test_a_2024_shove_is_the_targets_better_save():
    stage = duel("1 fire", attacker={"str": 18, "proficiency": 3}, target={"dex": 16}, edition=2024)
    assert stage.odds("brute", "shove prone", "mira").chance["prone"] == Fraction(11, 20)


@pytest.mark.parametrize(("size", "push_ft"), [("large", 5), ("huge", 0)])
def test_a_shove_moves_at_most_one_size_larger(size, push_ft):
    stage = duel("1 fire", target={"size": size})
    assert stage.odds("brute", "shove", "mira", "hit").push_ft == {push_ft: 1}
    assert bool(stage.objections("brute", "shove", "mira")) == (not push_ft)


def test_a_shove_replaces_one_attack():
    stage = duel("1 fire", attacker={"attacks_per_action": 2}).begin()
    stage.use("brute", "shove prone", "mira", *WINS)
    assert stage.objections("brute", "strike", "mira") == []
    stage.hit()
    assert stage.objections("brute", "strike", "mira") == ["Brute has used its action"]


def test_a_grappler_drags_at_half_speed():
    stage = duel("1 fire", attacker={"at": "C1"}, grid="." * 12)
    stage.use("brute", "grapple", "mira", *WINS)
    stage.move("brute", "L1")
    assert (stage.square("brute"), stage.square("mira")) == ("F1", "E1")
    assert "grappled" in stage.state("mira")


@pytest.mark.parametrize(("face", "free"), [(12, False), (13, True)])
def test_escaping_a_2014_grapple_must_beat_the_grappler(face, free):
    stage = duel("1 fire")
    stage.use("brute", "grapple", "mira", *WINS)
    stage.do("mira", "escape", ("contest", 12), ("escape", face))
    assert ("grappled" not in stage.state("mira")) == free


def test_a_2024_grapple_has_a_dc_and_hampers_attacks_on_others():
    stage = duel("1 fire", hero("oda", "B2"), attacker={"str": 16}, edition=2024)
    stage.use("brute", "grapple", "mira", ("save", 1))
    assert stage.aim("mira", "unarmed strike", "brute").roll_mode == STRAIGHT
    assert stage.aim("mira", "unarmed strike", "oda").roll_mode == DISADVANTAGE
    assert stage.do("mira", "escape", ("escape", 13))["escape"].dc == 13
    assert stage.state("mira") == set()


def test_a_grapple_ends_when_the_grappler_drops():
    stage = duel("1 fire", attacker={"hp": 1})
    stage.use("brute", "grapple", "mira", *WINS)
    stage.use("mira", "unarmed strike", "brute", ("attack", 15))
    assert stage.state("mira") == set()


def test_a_grapple_needs_a_free_hand():
    stage = duel("1 fire", attacker={"free_hand": False})
    assert stage.objections("brute", "grapple", "mira") == ["Brute has no free hand"]


def test_the_incapacitated_lose_a_contest_with_no_roll():
    stage = Stage(foe("brute", "A1"), hero("mira", "B1", conditions="incapacitated"))
    stage.use("brute", "shove", "mira")
    assert stage.square("mira") == "C1"


@pytest.mark.parametrize(("condition", "held_up"), [("grappled", True), ("restrained", False)])
def test_a_flyer_holds_up_whom_it_grapples_until_it_falls_itself(condition, held_up):
    aloft = {"fly_ft": 30, "altitude_ft": 20}
    talons = attack("0 fire", effect={"conditions": condition, "escape_dc": 12})
    archer = hero("oda", "E1", attack=attack("0 fire", range_ft=60, effect={"prone": True}))
    stage = Stage(hero("mira", "B1", **aloft), foe("roc", "A1", attack=talons, **aloft), archer)
    fall = ("fall.damage", 2)
    stage.use("roc", "strike", "mira", ("attack", 15), *[fall] * (not held_up))
    assert stage["mira"].z_ft == (20 if held_up else 0)
    stage.use("oda", "strike", "roc", ("attack", 15), fall, *[fall] * held_up)
    assert (stage["mira"].z_ft, stage["roc"].z_ft) == (0, 0)


def test_a_grappler_on_the_ground_holds_nobody_up():
    grab = attack("0 fire", reach_ft=20, effect={"conditions": "grappled", "escape_dc": 12})
    harpy = hero("mira", "B1", fly_ft=30, altitude_ft=10)
    stage = Stage(foe("brute", "A1", attack=grab, fly_ft=30), harpy)
    stage.use("brute", "strike", "mira", ("attack", 15), ("fall.damage", 1))
    assert stage["mira"].z_ft == 0
