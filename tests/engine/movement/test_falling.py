import pytest

from knockabout.engine.movement.walking import stand_up
from tests.support import duel, hero


def over_a_drop(feet, *others, **keys):
    legend = {"v": {"height_ft": -feet}}
    return duel("0 fire", *others, strike={"push_ft": 5}, grid="..vv ..vv", legend=legend, **keys)


def flyer(effect, edition=2014, altitude_ft=30, **keys):
    target = {"fly_ft": 40, "altitude_ft": altitude_ft, **keys}
    return duel("0 fire", strike={"effect": effect}, target=target, edition=edition)


@pytest.mark.parametrize(("feet", "count"), [(10, 1), (35, 3), (200, 20), (500, 20)])
def test_a_fall_is_a_d6_for_each_full_ten_feet_up_to_twenty(feet, count):
    stage = over_a_drop(feet)
    assert stage.hit(("fall.damage", count))["fall.damage"].dice == f"{count}d6"
    assert (stage.square("mira"), stage["mira"].z_ft, stage.state("mira")) == (
        "C1",
        -feet,
        {"prone"},
    )


def test_a_faller_lands_in_the_nearest_free_square_below():
    stage = over_a_drop(60, hero("oda", "C1"))
    stage.hit(("fall.damage", 6))
    assert (stage.square("mira") in ("D1", "C2"), stage["mira"].z_ft) == (True, -60)


@pytest.mark.parametrize(
    ("edition", "dive", "taken"),
    [
        (2014, [], 21),
        (2024, [("reaction.dive", "yes"), ("fall.dive", 14)], 21),
        (2024, [("reaction.dive", "yes"), ("fall.dive", 15)], 10),
    ],
)
def test_a_dive_halves_a_fall_into_water_in_2024(edition, dive, taken):
    stage = duel("0 fire", strike={"push_ft": 5}, grid="..w", edition=edition)
    stage.hit(*dive, ("fall.damage", 21))
    assert stage.damage("mira") == taken


@pytest.mark.parametrize(
    ("condition", "edition", "falls"),
    [
        ("prone", 2014, True),
        ("restrained", 2014, True),
        ("stunned", 2014, True),
        ("incapacitated", 2014, False),
        ("prone", 2024, True),
        ("restrained", 2024, True),
        ("incapacitated", 2024, True),
        ("poisoned", 2024, False),
    ],
)
def test_what_brings_a_flyer_down_unless_it_hovers(condition, edition, falls):
    winged, hovering = (
        flyer({"conditions": condition}, edition),
        flyer({"conditions": condition}, edition, hover=True),
    )
    winged.hit(*[("fall.damage", 9)] * falls)
    hovering.hit()
    assert (winged["mira"].z_ft, hovering["mira"].z_ft) == (0 if falls else 30, 30)


def test_a_long_fall_is_500_ft_at_once_and_500_more_each_turn():
    stage = over_a_drop(1200).begin()
    stage.hit()
    heights = [stage["mira"].z_ft]
    for answers in ([], [], [], [("fall.damage", 70)]):
        stage.end_turn(*answers)
        heights.append(stage["mira"].z_ft)
    assert heights == [-500, -500, -1000, -1000, -1200]


def test_a_falling_flyer_rights_itself_for_half_its_fly_speed():
    stage = flyer({"prone": True}, altitude_ft=700).begin()
    stage.hit()
    stage.end_turn()
    stage.play(lambda scene: stand_up(scene, stage["mira"]))
    stage.end_turn()
    assert (stage["mira"].z_ft, stage["mira"].moved_ft, stage.state("mira")) == (200, 20, {"aloft"})


@pytest.mark.parametrize("feet", [510, 1010])
def test_the_end_of_a_long_fall_hurts_for_the_whole_of_it(feet):
    stage = over_a_drop(feet).begin()
    stage.hit()
    for _ in range(feet // 500 * 2 - 1):
        stage.end_turn()
    assert stage.end_turn(("fall.damage", 20))["fall.damage"].dice == "20d6"
    assert f"Mira falls {feet} ft." in stage.transcript.public
    assert stage.state("mira") == {"prone"}


def test_feather_fall_is_offered_for_a_fall_of_just_10_ft():
    casting = {"ability": "int", "slots": [1], "spells": "feather fall"}
    stage = over_a_drop(10, target={"spellcasting": casting})
    stage.hit(("reaction.feather-fall", "yes"))
    assert (stage.damage("mira"), stage.state("mira")) == (0, set())


def test_a_flyer_that_drops_over_a_void_is_out_of_the_fight_and_its_spell_ends():
    harpy = {"fly_ft": 30, "altitude_ft": 5}
    stage = duel(
        "0 fire", strike={"effect": {"push_ft": 5, "prone": True}}, target=harpy, grid="..x"
    )
    stage["mira"].concentrate_on("hex")
    stage.hit()
    assert (stage["mira"].concentrating, stage.state("mira") & {"gone", "aloft"}) == ("", {"gone"})


def test_a_climber_who_is_knocked_prone_falls():
    stage = duel("0 fire", strike={"effect": {"prone": True}}, grid="vv.")
    stage["brute"].has_reaction = False
    stage.move("mira", "C1")
    stage.hit(("fall.damage", 1))
    assert stage["mira"].z_ft == -60


def test_a_body_lies_prone_where_it_falls():
    stage = duel("1 fire", strike={"push_ft": 5}, target={"current_hp": 1}, grid="..v")
    stage.hit(("fall.damage", 6))
    assert stage.state("mira") == {"down", "incapacitated", "prone", "unconscious"}
