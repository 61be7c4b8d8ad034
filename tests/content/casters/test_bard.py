from fractions import Fraction
from itertools import product

import pytest

from knockabout.engine.dice.dice import ADVANTAGE
from knockabout.engine.turns import begin_fight
from tests.content.casters.party import both_editions, caster, drain, left, objection
from tests.support import attack, foe, hero

GAZE = {
    "name": "gaze",
    "range_ft": 60,
    "save": {"ability": "wis", "dc": 15},
    "effect": {"conditions": "frightened"},
}


def troupe(level, edition, ogre=None, **keys):
    ogre = foe("ogre", "B2", ac=15, attack=[attack("2d6+3 slashing"), GAZE], **ogre or {})
    ally = hero("al", "B1", attack=attack("1 slashing"))
    return caster("bard", level, edition, ally, ogre, **keys)


@both_editions
@pytest.mark.parametrize(("level", "die"), [(4, "1d6"), (5, "1d8"), (10, "1d10"), (15, "1d12")])
def test_an_inspired_ally_adds_the_die_once(edition, level, die):
    stage = troupe(level, edition)
    stage.use("me", "bardic inspiration", "al")
    answers = ("attack", 12), ("inspiration-die", "yes"), ("change.die", 3)
    assert stage.use("al", "strike", "ogre", *answers)["change.die"].dice == die
    stage.use("al", "strike", "ogre", ("attack", 14))
    assert (stage.damage("ogre"), left(stage, "bardic inspiration")) == (1, 3)


def test_odds_count_a_die_that_has_been_given():
    stage = troupe(1, 2024)
    stage.use("me", "bardic inspiration", "al")
    assert stage.odds("al", "strike", "ogre").chance["hit"] == Fraction(6, 20) + Fraction(21, 120)


def test_a_bard_cannot_inspire_itself():
    assert troupe(1, 2014).objections("me", "bardic inspiration", "me")


@pytest.mark.parametrize(("edition", "initiative"), [(2014, 1), (2024, 0)])
def test_jack_of_all_trades_adds_half_proficiency_where_it_has_none(edition, initiative):
    stats = troupe(5, edition, skills={"acrobatics": 3})["me"].stats
    assert (stats.skill("athletics"), stats.skill("acrobatics")) == (1, 3)
    assert stats.initiative == initiative


@both_editions
def test_cutting_words_turn_a_hit_or_lessen_its_damage(edition):
    stage = troupe(5, edition, sub=True)
    cut = ("reaction.cutting-words", "yes"), ("change.die", 3)
    stage.use("ogre", "strike", "al", ("attack", 12), *cut)
    stage["me"].has_reaction = True
    cut = ("reaction.cutting-words-(damage)", "yes"), ("reduction", 8)
    stage.use("ogre", "strike", "al", ("attack", 20), ("damage", 13), *cut)
    assert (stage.damage("al"), left(stage, "bardic inspiration")) == (5, 2)


def test_in_2014_words_cannot_cut_one_who_is_immune_to_charm():
    stage = troupe(5, 2014, {"condition_immune": ["charmed"]}, sub=True)
    stage.use("ogre", "strike", "al", ("attack", 12), ("damage", 13))
    assert stage.damage("al") == 13


def test_countercharm_of_2014_gives_advantage_against_fear_within_30_ft():
    stage = troupe(6, 2014)
    stage.use("me", "countercharm")
    assert stage.use("ogre", "gaze", "al", ("save", 15))["save"].roll_mode == ADVANTAGE


def test_countercharm_of_2024_rerolls_a_failed_save_with_advantage():
    stage = troupe(7, 2024)
    answers = ("save", 2), ("reaction.countercharm", "yes"), ("save", 15)
    assert stage.use("ogre", "gaze", "al", *answers).asked[2].roll_mode == ADVANTAGE
    assert "frightened" not in stage.state("al")


def test_peerless_skill_of_2024_helps_an_attack_and_is_kept_if_it_fails():
    stage = troupe(14, 2024, sub=True, attack=attack("1 slashing"))
    stage.use("me", "strike", "ogre", ("attack", 8), ("peerless-skill", "yes"), ("change.die", 6))
    assert left(stage, "bardic inspiration") == 4
    stage.use("me", "strike", "ogre", ("attack", 8), ("peerless-skill", "yes"), ("change.die", 7))
    assert (stage.damage("ogre"), left(stage, "bardic inspiration")) == (1, 3)


def test_peerless_skill_of_2014_is_for_checks_alone():
    stage = troupe(14, 2014, sub=True, attack=attack("1 slashing"))
    stage.use("me", "strike", "ogre", ("attack", 8))
    stage["me"].has_reaction = False
    answers = ("contest", 15), ("contest.resist", 8), ("peerless-skill", "yes"), ("change.die", 5)
    stage.use("ogre", "grapple", "me", *answers)
    assert "grappled" not in stage.state("me")


def test_font_of_inspiration_of_2024_trades_a_slot_for_a_use():
    stage = troupe(5, 2024)
    assert "nothing to gain" in objection(stage, "font of inspiration")
    drain(stage, "bardic inspiration")
    stage.use("me", "font of inspiration", slot=2)
    assert (left(stage, "bardic inspiration"), left(stage, "level 2 slot")) == (1, 2)


@pytest.mark.parametrize(("edition", "level", "uses"), [(2014, 20, 1), (2024, 18, 2)])
def test_superior_inspiration_comes_back_with_initiative(edition, level, uses):
    stage = caster("bard", level, edition)
    drain(stage, "bardic inspiration")
    stage.play(begin_fight, ("initiative", 15), ("initiative", 5))
    assert left(stage, "bardic inspiration") == uses


def test_words_of_creation_reach_a_second_creature_within_10_ft():
    kill = caster("bard", 20, 2024).action("me", "power word kill")
    assert (kill.targets, kill.apart_ft) == (2, 10)


def test_words_can_cut_a_foes_shove():
    stage = troupe(5, 2014, sub=True)
    cut = ("reaction.cutting-words", "yes"), ("change.die", 3)
    stage.use("ogre", "shove prone", "al", ("contest", 10), ("contest.overcome", 13), *cut)
    assert stage.state("al") == set()


def test_odds_count_an_inspired_shove():
    stage = troupe(1, 2014)
    stage.use("me", "bardic inspiration", "al")
    throws = product(range(1, 21), range(1, 7), range(1, 21))
    wins = sum(own + die > theirs for own, die, theirs in throws)
    assert stage.odds("al", "shove prone", "ogre").chance["prone"] == Fraction(wins, 2400)
    assert stage.odds("al", "shove prone", "ogre", given="hit").chance["prone"] == 1
