"""Walls that stop a creature, and walls that hurt one who goes through."""

import pytest

from knockabout.engine.model.squares import square_name
from knockabout.sim.simulation import Simulation
from tests.content.gm import fighter, orc
from tests.content.movers.ledge import FAIL, LEDGE, PASS, editions, mage, place, seated, staged
from tests.support import Stage, attack

BLAST = attack("1 force", range_ft=90, push_ft=20)
BOW = attack("1d8 piercing", name="bow", kind="weapon", range_ft=100)
HIT = ("attack", 15)


def covered(stage, number=0):
    return {square_name(x, y) for x, y in stage.fight.zones[number].squares}


def cost_ft(stage, mover, square, altitude_ft=None):
    path = stage.path(mover, square, altitude_ft)
    return path and sum(step.cost_ft for step in path)


@editions
def test_a_wall_of_force_stops_walkers_and_shots_and_cannot_be_attacked(edition):
    stage = staged(mage("wall of force"), orc("H6", attack=BOW), edition=edition)
    stage.use("ilse", "wall of force", at="F6")
    assert stage.path("orc", "C6") is None
    assert "total cover" in stage.objections("orc", "bow", "ilse")[-1]
    with pytest.raises(Exception, match="not something"):
        stage.do("orc", "attack-wall")


@pytest.mark.parametrize(
    ("caster_at", "aim", "end"), [("B6", "F6", "F6"), ("K6", "E6", "D6"), ("F1", "F7", "E7")]
)
def test_a_wall_shoves_one_whom_it_would_cut_to_its_far_side(caster_at, aim, end):
    stage = staged(mage("wall of force", at=caster_at), orc("E6", size="large"))
    stage.use("ilse", "wall of force", at=aim)
    assert stage.square("orc") == end


def test_a_wall_can_shove_a_creature_to_the_brink():
    stage = staged(mage("wall of force"), orc("L6", size="large"), rules="precipice")
    stage.use("ilse", "wall of force", at="M6")
    assert "precarious" in stage.state("orc")
    assert len(stage.fight.zones[0].walls) == 10, "it leaves a gap for one whom it cannot move"


@editions
def test_a_forcecage_lets_shots_through_its_bars_and_a_box_does_not(edition):
    for option, shots in (("cage", True), ("box", False)):
        stage = staged(mage("forcecage"), orc("H6", attack=BOW), edition=edition).begin()
        stage.use("ilse", "forcecage", at="H6", option=option)
        stage.end_turn()
        assert stage.path("orc", "C6") is None
        assert (not stage.objections("orc", "bow", "ilse")) == shots
        assert bool(stage["ilse"].concentrating) == (edition == 2024)


def test_a_forcecage_pushes_out_one_who_is_partly_inside():
    stage = staged(mage("forcecage"), orc("H5", size="huge"))
    stage.use("ilse", "forcecage", at="G6", option="cage")  # from E4 to H7
    assert stage.square("orc") == "I5"


@pytest.mark.parametrize(("face", "end"), [(15, "H6"), (16, "D2")])
def test_a_teleport_out_of_a_forcecage_takes_a_charisma_save(face, end):
    rival = mage("misty step", creature_id="orc", at="H6", side="foes", pc=False)
    stage = staged(mage("forcecage"), rival)
    stage.use("ilse", "forcecage", at="H6")
    assert stage.use("orc", "misty step", "", ("save", face), at="D2")["save"].about == "Charisma"
    assert stage.square("orc") == end


@editions
def test_a_wall_of_ice_chills_those_in_its_way_and_those_who_pass_a_breach(edition):
    torch = attack("15 fire", name="torch")
    stage = staged(mage("wall of ice"), orc("F6", attack=torch), orc("G6", "gob"), edition=edition)
    assert (
        stage.use("ilse", "wall of ice", "", FAIL, ("damage", 40), at="F6", slot=7)["damage"].dice
        == "12d6"
    )
    stage.end_turn()
    asked = stage.do("orc", "attack-wall", ("breach.attack", "torch"), HIT)
    assert asked["attack"].dc == 12 and not stage["orc"].actions_left
    assert stage.move("gob", "E5", FAIL, ("damage", 12))["damage"].dice == "6d6"
    assert stage.square("gob") == "E5" and len(stage.fight.zones[0].walls) == 10


def test_a_section_keeps_its_wounds_through_a_reload_and_a_miss_does_nothing():
    gm = seated(mage("wall of ice"), orc("G6", attack=attack("14 slashing", reach_ft=10)))
    gm.use("ilse", "wall of ice", aim="F6")
    for total, told in (
        (12, "has 16 HP left"),
        (11, "miss"),
        (12, "has 2 HP left"),
        (12, "gives way"),
    ):
        gm.pass_to("orc")
        gm.send("deed", "F6", total, actor="orc", deed="attack-wall")
        assert told in " ".join(gm.told)


def test_a_creature_that_is_thrown_into_a_wall_of_ice_breaks_it():
    maul = attack("70 bludgeoning")
    stage = staged(
        mage("wall of ice"), fighter("F6", attack=maul), orc("G6", hp=200), rules="knockback-mass"
    )
    stage.use("ilse", "wall of ice", at="I6")
    stage.use("bron", "strike", "orc", HIT, ("knockback.collision", 30), ("knockback.footing", 1))
    assert stage.square("orc") == "H6" and cost_ft(stage, "orc", "I6") == 10


def test_a_wall_of_stone_has_ac_15_and_180_hp_and_minds_no_poison():
    sting = attack("100 piercing + 100 poison")
    stage = staged(mage("wall of stone"), orc("F6", attack=sting))
    stage.use("ilse", "wall of stone", at="F6")
    stage.end_turn()
    answers = ("breach.attack", "strike"), HIT
    assert stage.do("orc", "attack-wall", *answers)["attack"].dc == 15
    assert "The wall of stone takes 100, and has 80 HP left." in stage.transcript.private


@pytest.mark.parametrize(
    ("option", "wall", "hot", "cool"),
    [
        ("across", "F6", "H6", "E6"),
        ("across, hot side near", "F1", "D6", "G6"),
        ("along", "K6", "F8", "F5"),
        ("ring, hot inside", "H8", "F6", "I6"),
        ("ring, hot outside", "D4", "J6", "G6"),
    ],
)
def test_a_wall_of_fire_burns_10_ft_from_one_side(option, wall, hot, cool):
    stage = staged(mage("wall of fire", at="A5"))
    stage.use(
        "ilse",
        "wall of fire",
        at="F6",
        option=option,
    )
    assert wall in covered(stage) and hot in covered(stage, 1) - covered(stage)
    assert cool not in covered(stage, 1)


@editions
def test_a_wall_of_fire_burns_as_it_rises_as_it_is_crossed_and_as_a_turn_ends(edition):
    stage = staged(
        mage("wall of fire"), orc("E6"), orc("F8", "gob"), edition=edition, rules="knockback-mass"
    )
    assert (
        stage.use("ilse", "wall of fire", "", PASS, ("damage", 41), at="F6", slot=5)["damage"].dice
        == "6d8"
    )
    stage.end_turn()
    stage.move("orc", "H6", ("damage", 10))
    stage.end_turn(("damage", 11))
    assert (stage.damage("orc"), stage.damage("gob"), stage.square("gob")) == (21, 20, "F8")


def test_one_who_is_pushed_through_a_wall_of_fire_burns_and_one_who_flies_20_ft_up_does_not():
    others = orc("E6"), orc("E9", "bat", fly_ft=60, altitude_ft=20), fighter("C6", attack=BLAST)
    stage = staged(mage("wall of fire"), *others)
    stage.use("ilse", "wall of fire", at="F6")
    stage.use("bron", "strike", "orc", HIT, ("damage", 22))
    stage.move("bat", "G9", altitude_ft=20)
    stage.move("bat", "E9", ("damage", 5), altitude_ft=15)
    assert (stage.square("orc"), stage.damage("orc"), stage.damage("bat")) == ("I6", 23, 5)


def test_without_a_map_the_gm_says_who_is_in_a_wall():
    gm = seated(mage("wall of fire"), orc(), mapless=True)
    gm.use("ilse", "wall of fire", "", "Orc", "nobody", "fail", 20)
    gm.use("ilse", "caught in wall of fire", "orc", 10)
    assert gm.lost("orc") == 30


def test_without_a_map_those_who_are_given_as_targets_are_in_the_wall():
    gm = seated(mage("wall of fire"), orc(), orc("F8", "gob"), mapless=True)
    gm.use("ilse", "wall of fire", "orc,gob", "fail", "pass", 20)
    assert (gm.lost("orc"), gm.lost("gob")) == (20, 10)


@editions
def test_thorns_cost_20_ft_a_square_below_their_top(edition):
    stage = staged(mage("wall of thorns"), orc("E6", fly_ft=30), orc("F2", "gob"), edition=edition)
    assert (
        stage.use("ilse", "wall of thorns", "", FAIL, ("damage", 30), at="F7")["damage"].dice
        == "7d8"
    )
    assert [cost_ft(stage, "orc", "G6", height) for height in (None, 5)] == [25, 25]
    stage["orc"].z_ft = 10
    assert cost_ft(stage, "orc", "G6", 10) == 10
    stage["orc"].z_ft = 0
    stage.move("orc", "G6", PASS, ("damage", 31))
    assert stage.damage("orc") == 15


@pytest.mark.parametrize(("edition", "dice"), [(2014, "3d8"), (2024, "4d8")])
def test_a_wind_wall_turns_arrows_but_not_spells_or_boulders(edition, dice):
    rock = attack("1 bludgeoning", name="rock", range_ft=100)
    others = orc("H6", attack=[BOW, rock]), orc("F8", "gob")
    stage = staged(mage("wind wall", "fire bolt"), *others, edition=edition)
    assert stage.use("ilse", "wind wall", "", FAIL, ("damage", 9), at="F6")["damage"].dice == dice
    stage.use("orc", "bow", "ilse")
    stage.use("orc", "rock", "ilse", ("attack", 2))
    stage.use("ilse", "fire bolt", "orc", ("attack", 1))
    stage["orc"].z_ft = stage["ilse"].z_ft = 15
    stage.use("orc", "bow", "ilse", ("attack", 2))


@pytest.mark.parametrize(
    ("keys", "altitude_ft", "passes"),
    [
        ({"size": "small"}, 5, False),
        ({"size": "small"}, None, True),
        ({"size": "medium"}, 5, True),
        ({"trait": {"name": "mist", "moves": "as gas"}}, None, False),
    ],
)
def test_a_wind_wall_stops_small_flyers_and_gas(keys, altitude_ft, passes):
    stage = staged(mage("wind wall", at="A2"), orc("H2", fly_ft=30, **keys), grid="......... " * 3)
    stage.use("ilse", "wind wall", at="E2")
    assert bool(stage.path("orc", "C2", altitude_ft)) == passes


@pytest.mark.parametrize(("edition", "at_once"), [(2014, []), (2024, [FAIL, ("damage", 30)])])
def test_a_blade_barrier_gives_three_quarters_cover_and_cuts(edition, at_once):
    stage = staged(mage("blade barrier", "fire bolt"), orc("F6"), orc("H9", "gob"), edition=edition)
    stage.use("ilse", "blade barrier", "", *at_once, at="F6")
    assert stage.aim("ilse", "fire bolt", "gob").ac == 15 and cost_ft(stage, "gob", "E9") == 20
    turn = [FAIL, ("damage", 30)]
    stage.end_turn(*(turn if edition == 2014 else []))
    stage.end_turn(*(turn if edition == 2024 else []))
    assert stage.damage("orc") == (30 if edition == 2014 else 60)


@pytest.mark.parametrize(("edition", "dice"), [(2014, "10d6"), (2024, "12d6")])
def test_a_prismatic_wall_dazzles_and_has_seven_layers_for_foes_alone(edition, dice):
    stage = staged(mage("prismatic wall"), orc("K6", hp=200), fighter("E2"), edition=edition)
    stage.use("ilse", "prismatic wall", at="F6")
    stage.move("bron", "G2")
    stage.end_turn()
    layers = [
        one
        for hue in ("red", "orange", "yellow", "green", "blue")
        for one in ((hue, 1), ("damage", 20))
    ]
    asked = stage.move("orc", "F6", ("effect.save", 20), *layers, ("indigo", 1), ("violet", 1))
    assert asked["damage"].dice == dice and stage.damage("orc") == 100
    assert {"restrained", "blinded"} <= stage.state("orc")
    stage.end_turn(("save.counted", 1))
    stage.end_turn(FAIL)
    assert "gone" in stage.state("orc")


def test_the_odds_of_a_wall_are_those_of_one_who_stands_in_it():
    stage = staged(mage("wall of fire"), orc("F6"), rules="knockback-mass")
    odds = stage.odds("ilse", "wall of fire", "orc")
    assert (float(odds.chance["hit"]), max(odds.damage), list(odds.landing)) == (0.75, 40, [(5, 5)])


def test_in_the_lab_a_wall_is_laid_through_a_rank_of_foes():
    rank = [orc(f"J{row}", f"orc-{row}", hp=5, speed_ft=0) for row in (3, 6, 9)]
    stage = Stage(mage("wall of fire"), *rank, grid=LEDGE)
    Simulation(stage.fight, stage.rules, 1, "default").play(1)
    assert not any(stage[one["id"]].hp for one in rank) and place(stage, "ilse") == ("B6", 0)


def test_the_gm_moves_and_removes_a_wall_together_with_its_heat():
    gm = seated(mage("wall of fire"), orc("K6"))
    gm.use("ilse", "wall of fire", aim="F6")
    assert [one["beside"] for one in gm.table.zones] == [False, True]
    gm.send("move-zone", name="wall of fire", at="F6", to="I6")
    gm.next()
    gm.next(20)
    assert gm.lost("orc") == 20
    gm.use("ilse", "wall of fire", aim="C1", option="along")
    gm.send("end-zone", name="wall of fire")
    assert not gm.table.zones
