from fractions import Fraction

import pytest

from knockabout.rules.knockback_mass.rule import mass_of
from tests.support import Stage, attack, duel, foe, hero, monster

LANE = "." * 24
FOOTING = ("knockback.footing", 20)


def mass_duel(damage, *others, grid=LANE, options=None, **keys):
    """Mira's Mass is 10."""
    options = {"knockback-mass": options or {}}
    return duel(damage, *others, grid=grid, rules="knockback-mass", options=options, **keys)


def thrown_ft(stage):
    [distance_ft] = stage.odds("brute", "strike", "mira", "hit").push_ft
    return distance_ft


@pytest.mark.parametrize(
    ("creature", "mass"),
    [
        (monster("commoner", "A1"), 10),
        (monster("frost giant", "A1"), 32),
        (foe("it", "A1", str=11), 11),
        (foe("it", "A1", size="tiny"), 10),
        (foe("it", "A1", size="small"), 10),
        (foe("it", "A1", size="large"), 15),
        (foe("it", "A1", size="huge"), 20),
        (foe("it", "A1", size="gargantuan"), 30),
        (foe("it", "A1", size="colossal"), 50),
        (foe("it", "A1", size="titanic"), 70),
        (foe("it", "A1", size="huge", mass=7), 7),
    ],
)
def test_mass_is_the_mean_of_strength_and_constitution_plus_size(creature, mass):
    assert mass_of(Stage(creature).fight.creatures[0].stats) == mass


@pytest.mark.parametrize(
    ("damage", "distance_ft"), [(9, 0), (10, 5), (19, 5), (20, 10), (24, 10), (25, 15), (90, 80)]
)
def test_damage_over_mass_sets_the_distance(damage, distance_ft):
    assert thrown_ft(mass_duel(f"{damage} slashing")) == distance_ft


@pytest.mark.parametrize(
    ("distance_ft", "dc"),
    list(
        zip(range(5, 75, 5), (10, 10, 13, 13, 15, 15, 18, 18, 20, 20, 23, 23, 25, 25), strict=True)
    ),
)
def test_footing_is_an_acrobatics_check_by_distance(distance_ft, dc):
    stage = mass_duel(f"{10 + distance_ft} slashing", target={"skills": {"acrobatics": 6}})
    footing = stage.hit(("knockback.footing", dc - 6))["knockback.footing"]
    assert (footing.about, footing.dc) == ("Acrobatics", dc)
    assert stage["mira"].x == 1 + distance_ft // 5
    assert "prone" not in stage.state("mira")


def test_a_failed_footing_check_is_prone_and_level_ground_does_no_harm():
    stage = mass_duel("40 slashing")
    stage.hit(("knockback.footing", 14))
    assert ("prone" in stage.state("mira"), stage.damage("mira")) == (True, 40)


def test_nobody_keeps_their_feet_at_75_ft():
    stage = mass_duel("85 slashing", target={"skills": {"acrobatics": 50}})
    stage.hit()
    assert "prone" in stage.state("mira")


def test_a_wall_does_a_die_for_each_ten_feet_of_the_full_distance():
    stage = mass_duel("45 slashing", grid="...#")
    asked = stage.hit(("knockback.collision", 11), FOOTING)
    assert (asked["knockback.collision"].dice, asked["knockback.footing"].dc) == ("3d6", 18)
    assert (stage.square("mira"), stage.damage("mira")) == ("C1", 56)


def test_collision_dice_have_no_cap():
    stage = mass_duel("260 slashing", grid="..#", target={"hp": 999})
    assert stage.hit(("knockback.collision", 25))["knockback.collision"].dice == "25d6"


def test_impact_can_follow_the_distance_travelled_while_the_dc_does_not():
    stage = mass_duel("45 slashing", grid=".....#", options={"impact_distance": "travelled"})
    asked = stage.hit(("knockback.collision", 4), FOOTING)
    assert (asked["knockback.collision"].dice, asked["knockback.footing"].dc) == ("1d6", 18)


def test_the_floor_can_be_made_to_hurt():
    stage = mass_duel("35 slashing", options={"landing_hurts": True})
    assert stage.hit(("knockback.landing", 7), FOOTING)["knockback.landing"].dice == "2d6"
    assert stage.damage("mira") == 42


def test_an_object_takes_the_same_damage_and_leaves_the_map_at_0_hp():
    stage = mass_duel("30 slashing", grid="..c..")
    stage.hit(("knockback.collision", 6), FOOTING)
    assert stage.fight.map.square(2, 0).breakable is not None
    stage.hit(("knockback.collision", 4), FOOTING)
    assert stage.fight.map.square(2, 0).breakable is None
    assert (stage.square("mira"), stage.damage("mira")) == ("B1", 70)


def test_a_creature_that_fails_to_duck_shares_the_roll_and_falls_prone():
    stage = mass_duel("30 slashing", hero("oda", "D1"))
    duck = stage.hit(("knockback.duck", 12), ("knockback.collision", 7), FOOTING)["knockback.duck"]
    assert (duck.who, duck.about, duck.dc) == ("oda", "Dexterity", 13)
    assert (stage.square("mira"), stage.damage("mira"), stage.damage("oda")) == ("C1", 37, 7)
    assert (stage.state("oda"), stage.state("mira")) == ({"prone"}, set())


def test_the_flight_goes_on_past_a_creature_that_ducks():
    stage = mass_duel("30 slashing", hero("oda", "D1"))
    stage.hit(("knockback.duck", 13), FOOTING)
    assert (stage.square("mira"), stage.damage("oda"), stage.state("oda")) == ("F1", 0, set())


def test_a_big_creature_in_the_way_ducks_only_once():
    stage = mass_duel("30 slashing", foe("ogre", "C1", size="large"), grid=f"{LANE} {LANE}")
    stage.hit(("knockback.duck", 13), FOOTING)
    assert stage.square("mira") == "F1"


def test_nobody_ducks_at_75_ft():
    stage = mass_duel("85 slashing", hero("oda", "D1", saves={"dex": 50}))
    stage.hit(("knockback.collision", 7))
    assert stage.damage("oda") == 7


@pytest.mark.parametrize(
    ("damage", "target", "distance_ft"),
    [
        ("40 slashing", {"resist": "slashing"}, 10),
        ("40 slashing", {"immune": "slashing"}, 0),
        ("15 slashing", {"vulnerable": "slashing"}, 20),
        ("40 slashing", {"conditions": "raging"}, 30),
        ("40 slashing", {"warded": "slashing"}, 30),
        ("40 psychic", {}, 0),
        ("9 slashing + 40 poison", {}, 0),
        ("12 slashing + 13 fire", {}, 15),
    ],
)
def test_only_innate_defences_and_exempt_types_lower_the_damage(damage, target, distance_ft):
    assert thrown_ft(mass_duel(damage, target=target)) == distance_ft


def test_uncanny_dodge_halves_the_wound_and_not_the_flight():
    stage = mass_duel("30 slashing", target={"features": "uncanny dodge"})
    stage.hit(("reaction.uncanny-dodge", "yes"), FOOTING)
    assert (stage.damage("mira"), stage.square("mira")) == (15, "F1")


def test_the_exempt_types_can_be_changed():
    assert thrown_ft(mass_duel("20 poison + 40 fire", options={"exempt_types": ["fire"]})) == 10


def test_halving_on_a_save_counts():
    roar = {"save": {"ability": "con", "dc": 11, "half": True}}
    odds = mass_duel("40 thunder", strike=roar).odds("brute", "strike", "mira")
    assert odds.push_ft == {10: Fraction(1, 2), 30: Fraction(1, 2)}


@pytest.mark.parametrize("tag", ["swarm", "fluid", "incorporeal"])
def test_a_blow_does_not_move_the_shapeless(tag):
    assert thrown_ft(mass_duel("40 slashing", target={"tags": [tag]})) == 0


@pytest.mark.parametrize(("shape", "distance_ft"), [("line", 0), ("cube", 25)])
def test_an_area_moves_the_shapeless_only_if_it_covers_them(shape, distance_ft):
    blast = attack(
        "40 force", save={"ability": "con", "dc": 30}, area={"shape": shape, "size_ft": 15}
    )
    stage = Stage(
        foe("brute", "A2", attack=blast),
        hero("mira", "B2", size="large", tags=["swarm"]),
        rules="knockback-mass",
    )
    assert thrown_ft(stage) == distance_ft


def test_ongoing_damage_moves_nobody():
    fire = {
        "save": {"ability": "dex", "dc": 30},
        "area": {"shape": "sphere", "size_ft": 10},
        "zone": {"triggers": ["start"]},
    }
    stage = mass_duel("40 fire", strike=fire).begin()
    stage.use("brute", "strike")
    stage.end_turn(("save", 1))
    assert (stage.damage("mira"), stage.square("mira")) == (40, "B1")


def test_mass_is_at_least_1():
    assert mass_of(Stage(foe("wisp", "A1", str=0, con=0))["wisp"].stats) == 1


@pytest.mark.parametrize(
    ("size", "given", "condition", "mass"),
    [("medium", 12, "enlarged", 17), ("huge", 30, "reduced", 25), ("large", 3, "reduced", 1)],
)
def test_a_given_mass_follows_a_change_of_size(size, given, condition, mass):
    stage = duel("1 fire", target={"size": size, "mass": given, "conditions": condition})
    assert mass_of(stage["mira"].stats) == mass
