"""Which way a push goes, and what it meets, away from the top row of the map."""

import pytest

from knockabout.engine.actions.performing import perform
from tests.support import Stage, attack, duel, foe, hero

FIELD = " ".join(["......."] * 7)
FOOTING, COLLISION = ("knockback.footing", 20), ("knockback.collision", 1)
SPHERE = {"area": {"shape": "sphere", "size_ft": 15}, "range_ft": 100}
MASS = "knockback-mass"


@pytest.mark.parametrize(
    ("at", "feet", "end"), [("D1", 5, "D2"), ("A7", 5, "B6"), ("D7", 30, "D5"), ("D5", 30, "D5")]
)
def test_a_pull_draws_its_target_in_and_stops_beside_the_puller(at, feet, end):
    whip = {"reach_ft": 30, "effect": {"pull_ft": feet}}
    stage = duel("0 fire", strike=whip, attacker={"at": "D4"}, target={"at": at}, grid=FIELD)
    stage.hit()
    assert stage.square("mira") == end
    assert "Mira is stopped short." not in stage.transcript.public


def test_a_push_from_straight_above_goes_east():
    above = {"at": "B2", "fly_ft": 30, "altitude_ft": 5}
    stage = duel("0 fire", strike={"push_ft": 5}, attacker=above, target={"at": "B2"}, grid=FIELD)
    stage.hit()
    assert stage.square("mira") == "C2"


@pytest.mark.parametrize(
    ("at", "size", "end"), [("D3", "medium", "D1"), ("D5", "medium", "D7"), ("E4", "large", "F4")]
)
def test_the_maps_border_stops_the_whole_of_a_creature(at, size, end):
    target = {"at": at, "size": size}
    stage = duel("0 fire", strike={"push_ft": 50}, attacker={"at": "D4"}, target=target, grid=FIELD)
    stage.hit()
    assert stage.square("mira") == end


def test_a_railing_stops_a_push_to_the_south():
    railing = {"kind": "railing", "squares": "A3", "side": "south"}
    stage = duel(
        "0 fire", strike={"push_ft": 20}, target={"at": "A2"}, grid=FIELD, barriers=[railing]
    )
    stage.hit()
    assert stage.square("mira") == "A3"


def test_a_large_creature_hits_an_object_with_its_far_corner():
    stage = duel(
        "0 fire",
        strike={"push_ft": 20},
        attacker={"at": "A2"},
        target={"at": "B2", "size": "large"},
        grid="....... ....... ....c.. .......",
    )
    stage.hit()
    assert stage.square("mira") == "C2"


@pytest.mark.parametrize(("altitude_ft", "end"), [(0, "B1"), (5, "D1")])
def test_a_flyer_5_ft_up_clears_an_object(altitude_ft, end):
    flyer = {"fly_ft": 30, "altitude_ft": altitude_ft}
    stage = duel("0 fire", strike={"push_ft": 10}, target=flyer, grid="..c.")
    stage.hit()
    assert stage.square("mira") == end


def test_a_push_goes_on_lower_after_a_short_drop():
    stage = duel("0 fire", strike={"push_ft": 10}, grid="..dd")
    stage.hit()
    assert (stage.square("mira"), stage["mira"].z_ft, stage.state("mira")) == ("D1", -5, set())


@pytest.mark.parametrize(("drop_ft", "z_ft"), [(5, -5), (10, 0)])
def test_a_flyer_takes_to_the_air_at_a_drop_of_10_ft(drop_ft, z_ft):
    legend = {"v": {"height_ft": -drop_ft}}
    stage = duel("0 fire", strike={"push_ft": 5}, target={"fly_ft": 30}, grid="..v", legend=legend)
    stage.hit()
    assert stage["mira"].z_ft == z_ft


@pytest.mark.parametrize(("edition", "falls"), [(2014, False), (2024, True)])
def test_an_incapacitated_flyer_can_take_to_the_air_only_in_2014(edition, falls):
    flyer = {"fly_ft": 30, "conditions": "incapacitated"}
    stage = duel("0 fire", strike={"push_ft": 5}, target=flyer, grid="..v", edition=edition)
    stage.hit(*[("fall.damage", 6)] * falls)
    assert stage["mira"].z_ft == (-60 if falls else 0)


def test_a_bomb_moves_the_one_farthest_from_it_first():
    # Mira is the farther from the thrower, and Oda would be in her way.
    bomb = attack("0 fire", save={"ability": "con"}, effect={"push_ft": 5}, **SPHERE)
    crowd = hero("mira", "F2"), hero("oda", "E2")
    stage = Stage(foe("brute", "A2", attack=bomb), *crowd, grid=FIELD)
    stage.use("brute", "strike", "", ("save", 1), ("save", 1), at="G2")
    assert (stage.square("mira"), stage.square("oda")) == ("E2", "D2")


@pytest.mark.parametrize(("grid", "bonus"), [("........", 0), (".c......", 0), (".....c..", 2)])
def test_cover_from_a_bomb_is_measured_from_where_it_bursts(grid, bonus):
    bomb = attack("0 fire", save={"ability": "dex"}, **SPHERE)
    rows = f"........ ........ {grid}"
    stage = Stage(foe("brute", "A3", attack=bomb), hero("mira", "E3"), grid=rows)
    assert stage.use("brute", "strike", "", ("save", 1), at="G3")["save"].bonus == bonus


def test_one_who_ducks_does_not_spare_the_next_in_the_way():
    crowd = hero("oda", "D1"), hero("pip", "E2")
    stage = duel("25 fire", *crowd, target={"size": "large", "mass": 10}, rules=MASS, grid=FIELD)
    stage.hit(("knockback.duck", 20), ("knockback.duck", 1), COLLISION, FOOTING)
    assert (stage.damage("oda"), stage.damage("pip")) == (0, 1)


def test_the_sure_footed_have_advantage_to_duck():
    goat = hero("goat", "C1", features="sure-footed")
    stage = duel("20 fire", goat, rules=MASS, grid=FIELD)
    assert stage.hit(("knockback.duck", 20), FOOTING)["knockback.duck"].roll_mode > 0


def test_the_distance_travelled_is_counted_in_any_direction():
    stage = duel(
        "60 fire",
        attacker={"at": "A2"},
        target={"at": "A3"},
        grid=". . . . . . . #",
        rules=MASS,
        options={MASS: {"impact_distance": "travelled"}},
    )
    script = stage.hit(("knockback.collision", 2), FOOTING)
    assert script["knockback.collision"].dice == "2d6"


def test_a_crash_too_short_for_a_die_leaves_an_object_whole():
    stage = duel("10 fire", rules=MASS, grid="..c")
    stage.hit(FOOTING)
    assert not any("cart" in line for line in stage.transcript.private)


def test_the_gm_is_told_who_is_pushed_and_how_far_and_can_turn_the_push():
    stage, asked = duel("0 fire", strike={"push_ft": 10}, grid=FIELD), []

    def blow(scene):
        class Steered(type(scene)):
            def aim_push(self, target, direction, distance_ft):
                asked.append((target.id, direction, distance_ft))
                return (0, 1)

        steered = Steered(scene.fight, scene.rules, scene.oracle, scene.witness)
        perform(steered, stage["brute"], stage.action("brute", "strike"), [stage["mira"]])

    stage.play(blow, ("attack", 15))
    assert (asked, stage.square("mira")) == ([("mira", (1, 0), 10)], "B3")


def test_the_maps_border_is_no_wall_to_a_large_creature():
    stage = duel("30 fire", target={"size": "large", "mass": 10}, rules=MASS, grid=".... ....")
    stage.hit(FOOTING)
    assert (stage.square("mira"), stage.damage("mira")) == ("C1", 30)
