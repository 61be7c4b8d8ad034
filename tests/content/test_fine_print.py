"""Details of cost, duration, stacking and odds that are easily got wrong."""

from fractions import Fraction

import pytest

from knockabout.encounters.odds_query import Blow, reckon
from knockabout.engine.pools import uses_left
from knockabout.errors import InputError
from knockabout.tactics.matchup import Matchup
from tests.content.gm import fighter, orc
from tests.content.movers.ledge import editions, mage, seated, staged
from tests.support import attack, monster


def odds_of(spell, edition=2014, rules="", given=""):
    stage = staged(mage(spell), orc("F6", hp=500), edition=edition, rules=rules)
    return reckon(stage.encounter, Blow("ilse", spell, "orc", given)).odds


@editions
def test_a_prismatic_spray_hits_when_a_save_is_failed(edition):
    one_ray, two_rays = Fraction(3, 4), 1 - Fraction(1, 4) ** 2
    stage = staged(mage("prismatic spray"), orc("F6", hp=500), edition=edition)
    odds = stage.odds("ilse", "prismatic spray", "orc", most_branches=1, samples=500)
    assert abs(odds.chance["hit"] - (7 * one_ray + two_rays) / 8) < 0.06


@pytest.mark.parametrize(("given", "chance"), [("", Fraction(3, 8)), ("hit", 1)])
def test_a_table_of_saves_has_exact_odds_of_a_failure(given, chance):
    rows = {
        1: [{"do": "save", "ability": "dex", "dc": 6, "fail": [{"do": "floor"}]}],
        2: [{"do": "save", "ability": "con", "dc": 11, "fail": [{"do": "kill"}]}],
    }
    rays = {"name": "rays", "steps": [{"do": "roll", "dice": "1d2", "rows": rows}]}
    assert (
        staged(fighter(attack=rays), orc()).odds("bron", "rays", "orc", given).chance["hit"]
        == chance
    )


@editions
@pytest.mark.parametrize(
    ("spell", "most"),
    [("wall of ice", 60), ("wall of fire", 40), ("wall of thorns", 56), ("blade barrier", 60)],
)
def test_a_wall_has_the_odds_of_its_save_and_throws_nobody(edition, spell, most):
    odds = odds_of(spell, edition, "knockback-size")
    assert (odds.chance["hit"], max(odds.damage), list(odds.push_ft)) == (Fraction(3, 4), most, [0])


def test_a_wall_that_hurts_nobody_has_no_odds():
    with pytest.raises(InputError, match="not an attack"):
        odds_of("wall of force")


@editions
def test_the_ring_of_the_ram_takes_a_whole_action(edition):
    knight = fighter(items=["ring of the ram"], attacks_per_action=2)
    for first, second in (("ring of the ram", "club"), ("club", "ring of the ram")):
        stage = staged(knight, orc(), edition=edition)
        stage.use("bron", first, "orc", ("attack", 1))
        assert stage.objections("bron", second, "orc") == ["Bron has used its action"]


@pytest.mark.parametrize(("spell", "stays"), [("true polymorph", True), ("polymorph", False)])
def test_2024s_true_polymorph_outlasts_its_temporary_hp(spell, stays):
    stage = staged(mage(spell), fighter(), orc(attack=attack("30 force")), edition=2024)
    stage.use("ilse", spell, "bron", form="wolf")
    stage.use("orc", "strike", "bron", ("attack", 19))
    assert ("polymorphed" in stage.state("bron"), stage.damage("bron")) == (stays, 30 - 11)


@editions
@pytest.mark.parametrize("slots", [(4, 2), (2, 4), (4, 4)])
def test_of_two_castings_of_aid_the_higher_counts(edition, slots):
    gm = seated(mage("aid"), fighter(), edition=edition)
    for slot in slots:
        gm.use("ilse", "aid", "bron", slot=slot, anyway=True)
    assert gm["bron"]["max_hp"] == 115


@pytest.mark.parametrize("spell", ["grease", "stinking cloud"])
def test_a_zone_of_a_minute_is_gone_as_its_casters_eleventh_turn_starts(spell):
    stage = staged(mage(spell), orc("A1"))
    stage.use("ilse", spell, at="J6")
    for _ in range(19):
        stage.end_turn()
    assert stage.fight.zones
    stage.end_turn()
    assert not stage.fight.zones and not stage["ilse"].concentrating


def test_an_ice_storms_hail_lies_until_the_end_of_its_casters_next_turn():
    stage = staged(mage("ice storm"), orc("A1"))
    stage.use("ilse", "ice storm", at="J6")
    stage.end_turn()
    stage.end_turn()
    assert stage.fight.zones
    stage.end_turn()
    assert not stage.fight.zones


@pytest.mark.parametrize(("edition", "left"), [(2014, (1, 0)), (2024, (3, 1))])
def test_a_cleric_paladin_has_channel_divinity_from_each_class_only_in_2024(edition, left):
    keys = {"classes": {"cleric": 6, "paladin": 3}, "subclass": {"paladin": "devotion"}}
    stage = staged(fighter(**keys), edition=edition)
    stage.use("bron", "sacred weapon")
    pools = ("channel divinity", "channel divinity (paladin)")
    assert tuple(uses_left(stage["bron"], pool) for pool in pools) == left


@editions
@pytest.mark.parametrize(
    ("name", "has_metal"), [("knight", True), ("wolf", False), ("ogre", False)]
)
def test_tactics_heat_the_metal_only_of_one_whose_weapon_has_some(edition, name, has_metal):
    foe = monster(name, "F6") if name != "ogre" else orc("F6", "ogre", attack={"weapon": "club"})
    stage = staged(mage("heat metal"), foe, edition=edition)
    action = stage.action("ilse", "heat metal")
    assert any(Matchup(stage["ilse"].stats, action, stage[name].stats, 50, ()).chances) == has_metal
    assert not stage.objections("ilse", "heat metal", name), "the GM knows better"


@editions
def test_open_hands_effect_can_be_named_with_the_blow(edition):
    monk = fighter(**{"class": "monk", "level": 3, "subclass": "open hand"})
    gm = seated(monk, orc(), edition=edition)
    gm.use("bron", "flurry of blows", "orc", "pass", 4, "fail", option="topple")
    assert gm.has("orc", "prone")
    with pytest.raises(InputError, match="topple"):
        gm.use("bron", "flurry of blows", "orc", option="tople")


@editions
def test_a_blade_barrier_covers_one_who_is_struck_from_beside_it(edition):
    stage = staged(mage("blade barrier"), fighter("E6"), orc("G6"), edition=edition)
    stage.use("ilse", "blade barrier", at="F6")
    assert stage.use("orc", "club", "bron", ("attack", 1))["attack"].dc == 15
    stage["orc"].x -= 1
    assert stage.use("orc", "club", "bron", ("attack", 1))["attack"].dc == 15
