"""Evasion and immunity, and the rolls that they make needless."""

import pytest

from tests.support import Stage, duel, hero

BREATH = {
    "save": {"ability": "dex", "dc": 15, "half": True},
    "area": {"shape": "cone", "size_ft": 15},
}


def test_evasion_halves_a_failed_dexterity_save_and_cancels_a_passed_one():
    stage = duel("21 fire", strike=BREATH, target={"features": ["evasion"]})
    stage.use("brute", "strike", "", ("save", 20), at="B1")
    assert stage.damage("mira") == 0
    stage.use("brute", "strike", "", ("save", 1), at="B1")
    assert stage.damage("mira") == 10


def test_evasion_is_no_help_against_a_constitution_save():
    cold = BREATH | {"save": {"ability": "con", "dc": 15, "half": True}}
    stage = duel("21 cold", strike=cold, target={"features": ["evasion"]})
    stage.use("brute", "strike", "", ("save", 1), at="B1")
    assert stage.damage("mira") == 21


@pytest.mark.parametrize(("edition", "damage"), [(2014, 10), (2024, 21)])
def test_only_in_2024_does_evasion_need_its_owner_to_be_able_to_act(edition, damage):
    rogue = {"features": ["evasion"], "conditions": ["stunned"]}
    stage = duel("21 fire", strike=BREATH, target=rogue, edition=edition)
    stage.use("brute", "strike", "", at="B1")
    assert stage.damage("mira") == damage


def test_no_save_is_asked_of_one_who_is_immune_to_all_of_an_area():
    stage = duel("4d6 fire", strike=BREATH, target={"immune": ["fire"]})
    stage.use("brute", "strike", "", at="B1")
    assert "Mira is immune to strike." in stage.transcript.private


def test_an_area_that_also_pushes_still_needs_the_save():
    stage = duel("9 fire", strike=BREATH | {"push_ft": 5}, target={"immune": ["fire"]})
    stage.use("brute", "strike", "", ("save", 1), at="B1")
    assert (stage.square("mira"), stage.damage("mira")) == ("C1", 0)


def test_dice_of_a_type_that_the_target_is_immune_to_are_not_rolled():
    stage = duel("5 slashing + 2d6 fire", target={"immune": ["fire"]})
    stage.hit()
    assert stage.damage("mira") == 5


def test_two_names_for_one_feature_give_it_once():
    stage = Stage(hero("tavi", "A1", level=3, features=["open hand", "flurry of blows"]))
    assert [one.name for one in stage["tavi"].stats.actions if not one.basic] == ["flurry of blows"]
