"""The arithmetic that other tools got wrong."""

from collections import defaultdict

import pytest

from knockabout.engine.dice.dice import Dice
from knockabout.engine.health.wounds import turning_points
from knockabout.engine.kernel.oracle import band_of
from knockabout.engine.model.damage import Damage, DamagePart, format_damage
from knockabout.engine.turns import begin_fight
from tests.support import Stage, duel, foe, hero

WEREWOLF = {"resist": "nonmagical bludgeoning"}


def test_resistance_comes_before_vulnerability():
    stage = duel("13 fire", target={"resist": "fire", "vulnerable": "fire"})
    stage.hit()
    assert stage.damage("mira") == 12


def test_each_type_is_floored_at_0_by_itself():
    stage = duel("1d4-3 slashing + 4 cold")
    stage.hit(("damage", 1 - 3))
    assert stage.damage("mira") == 4


@pytest.mark.parametrize(
    ("strike", "taken"), [({}, 7), ({"magical": True}, 14), ({"kind": "spell"}, 14)]
)
def test_resistance_to_nonmagical_attacks_stops_only_those(strike, taken):
    stage = duel("14 bludgeoning", strike=strike, target=WEREWOLF)
    stage.hit()
    assert stage.damage("mira") == taken


@pytest.mark.parametrize(
    ("grid", "rolls"),
    [
        ("..v", [("fall.damage", 14)]),
        ("..#", [("knockback.collision", 14), ("knockback.footing", 20)]),
    ],
)
def test_a_fall_or_a_collision_is_no_nonmagical_attack(grid, rolls):
    stage = duel("40 fire", target=WEREWOLF, grid=grid, rules="knockback-mass")
    stage.hit(*rolls)
    assert stage.damage("mira") == 40 + 14


def test_a_level_5_monk_slows_a_fall_of_21_to_nothing_and_stays_up():
    stage = duel(
        "0 fire", strike={"push_ft": 5}, target={"level": 5, "features": "slow fall"}, grid="..v"
    )
    stage.hit(("reaction.slow-fall", "yes"), ("fall.damage", 21))
    assert (stage.damage("mira"), stage.state("mira")) == (0, set())


def test_a_critical_hit_does_not_double_flat_damage():
    stage = duel("1 piercing")
    stage.hit(face=20)
    assert stage.damage("mira") == 1


def test_a_versatile_weapon_does_one_of_its_two_damages():
    stage = Stage(hero("mira", "A1", str=16, attack={"weapon": "longsword"}))
    assert format_damage(stage.action("mira", "longsword").damage) == "1d8+3 slashing"
    assert format_damage(stage.action("mira", "longsword (two-handed)").damage) == "1d10+3 slashing"


def test_a_push_across_rubble_spends_no_speed():
    stage = duel("1 fire", strike={"push_ft": 15}, grid="..,,,,")
    stage.hit()
    assert (stage.square("mira"), stage["mira"].moved_ft) == ("E1", 0)


def test_two_who_tie_on_initiative_both_get_their_turn():
    stage = Stage(foe("orc", "A1"), hero("mira", "C1"))
    stage.play(begin_fight, ("initiative", 12), ("initiative", 12))
    first = stage.fight.current.id
    stage.end_turn()
    assert (first, stage.fight.current.id, stage.fight.round) == ("orc", "mira", 1)


def test_half_of_two_types_is_rounded_down_once():
    stage = duel("5 bludgeoning + 7 cold", strike={"save": {"ability": "dex", "half": True}})
    stage.use("brute", "strike", "mira", ("save", 20))
    assert stage.damage("mira") == 6


def test_two_resistances_halve_once():
    stage = duel("20 slashing", target={"resist": "slashing", "conditions": "raging"})
    stage.hit()
    assert stage.damage("mira") == 10


@pytest.mark.parametrize("target", [{"conditions": "petrified"}, {"warded": "fire"}])
def test_stone_and_wards_halve_damage(target):
    stage = duel("21 fire", target=target)
    stage.hit()
    assert stage.damage("mira") == 10


@pytest.mark.parametrize(("hp", "taken"), [(51, 8), (50, 4)])
def test_a_swarm_at_half_hp_does_its_lesser_damage(hp, taken):
    stage = duel(
        "8 piercing", strike={"bloodied_damage": "4 piercing"}, attacker={"current_hp": hp}
    )
    stage.hit()
    assert stage.damage("mira") == taken


def test_half_of_two_odd_amounts_loses_nothing():
    rolled = Damage({"fire": 3, "cold": 3, "acid": 4})
    assert rolled.halved().by_type == {"fire": 2, "cold": 1, "acid": 2}


def test_a_roll_shows_its_own_total_whatever_came_before_even_if_the_dice_could_not():
    part = DamagePart(Dice(1, 4, -2), "fire")
    totals = [2, -1, 6, 2, -5, 0, 7, 1, 100_000, 6]
    assert [part.showing(total).by_type for total in totals] == [
        {"fire": max(0, total)} for total in totals
    ]


def test_adding_damage_leaves_both_parts_as_they_were():
    burn, blast = Damage({"fire": 3}), Damage({"cold": 1, "fire": 2})
    both = burn.plus(blast)
    assert (both.pairs(), both.total) == ((("fire", 5), ("cold", 1)), 6)
    assert (burn.by_type, blast.by_type) == ({"fire": 3}, {"cold": 1, "fire": 2})


def test_amounts_of_damage_are_alike_only_if_they_end_alike():
    # With 3 temporary HP and 5 of 10: nothing, soaked, hurt, dropped, and killed outright.
    mira = duel("0 fire", target={"hp": 10, "current_hp": 5, "temp_hp": 3})["mira"]
    alike = defaultdict(list)
    for damage in range(20):
        alike[band_of(damage, turning_points(mira))].append(damage)
    assert list(alike.values()) == [[0], [1, 2, 3], [4, 5, 6, 7], [*range(8, 18)], [18, 19]]


@pytest.mark.parametrize(("features", "spell"), [("undead fortitude", ""), ([], "hex")])
def test_no_two_amounts_are_alike_where_damage_sets_a_dc(features, spell):
    mira = duel("0 fire", target={"features": features})["mira"]
    mira.concentrate_on(spell)
    assert turning_points(mira) is None


def test_a_roll_below_zero_heals_nobody():
    stage = duel("1d4-3 fire", target={"current_hp": 50})
    stage.hit(("damage", -2))
    assert stage["mira"].hp == 50


def test_a_bloodied_swarm_is_weaker_whatever_is_rolled_against_it():
    stings = {"save": {"ability": "con"}, "bloodied_damage": "2 poison"}
    stage = duel("4 poison", strike=stings, attacker={"current_hp": 50})
    stage.use("brute", "strike", "mira", ("save", 1))
    assert stage.damage("mira") == 2
