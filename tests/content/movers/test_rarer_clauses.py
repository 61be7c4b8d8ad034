"""The clauses of spells and items that come up seldom: mishaps, wear, and what a GM is asked."""

import pytest

from knockabout.engine.actions.legality import path_objection
from knockabout.engine.pools import uses_left
from knockabout.engine.rolls.d20 import check
from knockabout.errors import InputError
from knockabout.rules.precipice.rule import PULL_UP
from knockabout.sim.simulation import Simulation
from tests.content.gm import fighter, orc
from tests.content.movers.ledge import FAIL, LEDGE, editions, mage, place, seated, staged
from tests.content.movers.test_items import with_item
from tests.support import Stage, attack

KNOWN, OUTCOME = "teleport.known", "teleport.outcome"
WATER = {"grid": " ".join(["~" * 30] * 14), "legend": {"~": {"water": True}}}


@editions
@pytest.mark.parametrize(
    ("known", "mishap", "on_target"),
    [("very familiar", 5, 25), ("seen casually", 33, 54), ("seen once or described", 43, 74)],
)
def test_each_mishap_of_a_teleport_deals_3d10_to_all_and_is_rolled_again(
    edition, known, mishap, on_target
):
    stage = staged(mage("teleport"), fighter(), edition=edition)
    hurt = (OUTCOME, mishap), ("damage", 11), ("damage", 7)
    along = ("teleport.companion", "yes")
    asked = stage.use(
        "ilse", "teleport", "", along, (KNOWN, known), *hurt, *hurt, (OUTCOME, on_target), at="J2"
    )
    assert asked["damage"].dice == "3d10"
    assert (stage.damage("ilse"), stage.damage("bron"), stage.square("ilse")) == (22, 14, "J2")


@pytest.mark.parametrize(("edition", "roll"), [(2014, 6), (2014, 13), (2024, 13), (2024, 24)])
def test_a_similar_area_or_a_miss_by_miles_is_off_the_map(edition, roll):
    stage = with_item("helm of teleportation", orc(), edition=edition)
    answers = (KNOWN, "very familiar"), (OUTCOME, roll)
    stage.use("bron", "teleport (helm of teleportation)", "", *answers, at="J2")
    assert "gone" in stage.state("bron")


def test_2014s_teleport_misses_by_a_share_of_the_distance():
    stage = staged(mage("teleport"))
    half_of_40_ft_south = ("teleport.off", 5), ("teleport.off", 10), ("teleport.way", 5)
    stage.use(
        "ilse",
        "teleport",
        "",
        (KNOWN, "very familiar"),
        (OUTCOME, 14),
        *half_of_40_ft_south,
        at="J2",
    )
    assert stage.square("ilse") == "J6"


@editions
def test_the_hand_has_ac_20_and_its_casters_hp_and_the_spell_ends_with_it(edition):
    gm = seated(mage("arcane hand", hp=30), orc("H6", attack=attack("4d10 force")), edition=edition)
    gm.use("ilse", "arcane hand", "orc", option="interposing hand")
    for damage, stands in ((29, True), (4, False)):
        gm.pass_to("orc")
        asked = gm.send("deed", "strike", "pass", damage, actor="orc", deed="attack-object")
        assert asked[1].dc == 20 and gm.has("ilse", "working the hand") == stands


@pytest.mark.parametrize(
    ("edition", "strength", "is_held"), [(2014, 26, True), (2014, 27, False), (2024, 10, False)]
)
def test_an_interposing_hand_gives_half_cover_and_is_in_the_way(edition, strength, is_held):
    stage = staged(mage("arcane hand"), orc("H6", str=strength), edition=edition)
    stage.use("ilse", "arcane hand", "orc", option="interposing hand")
    path = stage.path("orc", "G6")
    assert bool(path_objection(stage.fight, stage["orc"], path)) == is_held
    assert path[0].cost_ft == 10
    assert stage.use("orc", "club", "ilse", ("attack", 1))["attack"].bonus == -2
    stage.use("ilse", "move the hand", "orc", ("attack", 1), option="clenched fist")
    path = stage.path("orc", "G6")
    assert path[0].cost_ft == 5 and not path_objection(stage.fight, stage["orc"], path)


@pytest.mark.parametrize(("edition", "at_turn_end"), [(2014, False), (2024, True)])
def test_an_earthquake_opens_1d6_fissures(edition, at_turn_end):
    stage = staged(
        mage("earthquake", at="A1"), orc("A2"), grid=("." * 60 + " ") * 6, edition=edition
    )
    stage.use("ilse", "earthquake", at="BH1")
    assert stage.objections("ilse", "open a fissure", at="BA1")
    if not at_turn_end:
        stage.end_turn()
    assert stage.end_turn(("table", 2))["table"].dice == "1d6"
    for square in ("BA1", "BE1"):
        assert not stage.objections("ilse", "open a fissure", at=square)
        stage.use("ilse", "open a fissure", "", ("fissure.depth", 1), at=square)
    assert stage.objections("ilse", "open a fissure", at="AW1")


def test_a_tsunami_loses_50_ft_at_the_end_of_each_later_turn():
    stage = staged(mage("tsunami"), orc("A1"), grid=("." * 90 + " ") * 6, edition=2024)
    stage.use("ilse", "tsunami", at="E6")
    heights = []
    for _ in range(6):
        stage.end_turn()
        heights.append(stage.fight.zones[0].zone.height_ft)
        stage.end_turn()
    assert heights == [300, 250, 200, 150, 100, 50] and not stage.fight.zones


@pytest.mark.parametrize(("edition", "roll_mode"), [(2014, -1), (2024, 0)])
def test_gloves_add_5_to_swimming_out_of_a_vortex_which_in_2014_is_hard(edition, roll_mode):
    swimmer = orc("P6", items=["gloves of swimming and climbing"])
    stage = staged(mage("control water", at="AD14"), swimmer, edition=edition, **WATER)
    stage.use("ilse", "control water", at="P6", option="whirlpool")
    caught = ("effect.save", 1), ("damage", 9)
    stage.end_turn(*caught if edition == 2014 else ())
    if edition == 2024:
        stage.end_turn(*caught)
    asked = stage.do("orc", "escape", ("escape", 1))["escape"]
    assert (asked.bonus, asked.roll_mode, asked.dc) == (5, roll_mode, 16)


@editions
def test_control_water_takes_another_effect_for_an_action_and_no_slot(edition):
    stage = staged(mage("control water", at="AD14"), edition=edition, **WATER)
    stage.use("ilse", "control water", at="F6", option="flood")
    stage.end_turn()
    assert not stage.objections("ilse", "control the water anew", at="F6")
    stage.use("ilse", "control the water anew", at="F6", option="whirlpool")
    assert all(one.zone.actions for one in stage.fight.zones) and not stage["ilse"].actions_left
    stage.do("ilse", "end-spell")
    stage.end_turn()
    assert stage.objections("ilse", "control the water anew", at="F6")


@editions
def test_one_in_the_stone_can_cast_on_itself_and_on_nobody_else(edition):
    stage = staged(mage("meld into stone", "cure wounds"), fighter(), orc("B5"), edition=edition)
    stage.use("ilse", "meld into stone")
    stage.end_turn()
    stage.end_turn()
    assert stage.objections("orc", "club", "ilse") == ["Ilse has total cover"]
    stage.end_turn()
    assert not stage.objections("ilse", "cure wounds", "ilse")
    assert stage.objections("ilse", "cure wounds", "bron")


@pytest.mark.parametrize(
    ("item", "bonus", "roll_mode"),
    [("gloves of swimming and climbing", 5, 0), ("rope of climbing", 0, 1)],
)
@editions
def test_gloves_and_a_knotted_rope_help_one_to_climb_back_up(item, bonus, roll_mode, edition):
    stage = with_item(item, edition=edition)
    if roll_mode:
        stage.use("bron", "let out the knotted rope", "bron")
    asked = stage.play(
        lambda scene: check(scene, PULL_UP, stage["bron"], ("athletics",), 10), (PULL_UP.key, 10)
    )[PULL_UP.key]
    assert (asked.bonus, asked.roll_mode) == (bonus, roll_mode)


@editions
def test_the_cloak_leaves_a_bat_its_wearers_mind(edition):
    stage = with_item("cloak of the bat", keys={"int": 15, "wis": 8, "cha": 17}, edition=edition)
    stage.use("bron", "become a bat")
    assert stage["bron"].stats.scores == (2, 15, 8, 15, 8, 17)


@editions
@pytest.mark.parametrize(("load", "speed_ft"), [("within its load", 60), ("overloaded", 30)])
def test_a_carpet_carries_others_and_is_slow_if_overloaded(edition, load, speed_ft):
    stage = with_item("carpet of flying", fighter("D6", id="dain"), edition=edition)
    stage.use("bron", "ride the carpet", option=load)
    stage.use("bron", "take aboard", "dain")
    stage.move("bron", "H6", altitude_ft=10)
    stage.use(
        "bron",
        "bring the passengers",
        "dain",
        ("carry.square", "I6"),
        ("carry.height", "10 ft higher"),
    )
    assert (stage["bron"].stats.fly_ft, place(stage, "dain")) == (speed_ft, ("I6", 10))


@editions
@pytest.mark.parametrize(
    ("rolls", "works"), [([21, 41, 61, 81], True), ([20], False), ([21, 40], False)]
)
def test_a_wind_fan_is_20_percent_likelier_to_tear_with_each_use(edition, rolls, works):
    stage = with_item("wind fan", edition=edition)
    gust = "gust of wind (wind fan)"
    stage.use("bron", gust, at="H6")
    for roll in rolls:
        stage.use("bron", gust, "", ("table", roll), at="H6")
    assert bool(stage.fight.zones) == works
    stage.use("bron", gust, at="H6")
    assert not stage.fight.zones


@editions
@pytest.mark.parametrize(("rolls", "left", "ac"), [([1], 0, 8), ([19], 0, 10), ([20, 7], 7, 10)])
def test_the_last_charge_of_a_staff_of_power_takes_a_d20(edition, rolls, left, ac):
    stage = with_item("staff of power", orc(), edition=edition)
    stage["bron"].set_count("staff of power", 19)
    stage.use("bron", "magic missile (staff of power)", "orc", ("damage", 9))
    stage.end_turn(*[("table", roll) for roll in rolls])
    stage.end_turn()
    stage.end_turn()
    assert (uses_left(stage["bron"], "staff of power"), stage["bron"].stats.ac) == (left, ac)


@pytest.mark.parametrize(
    ("item", "action", "option"),
    [
        ("talisman of pure good", "pure rebuke", "it is evil"),
        ("talisman of ultimate evil", "ultimate end", "it is good"),
    ],
)
def test_2014s_talismans_go_by_the_alignment_that_the_gm_names(item, action, option):
    stage = with_item(item, orc())
    stage.use("bron", action, "orc", option="it is not")
    assert stage.use("bron", action, "orc", FAIL, option=option)["save"].dc == 20
    assert "gone" in stage.state("orc")


@pytest.mark.parametrize(
    ("item", "edition", "kind", "option", "dice"),
    [
        ("talisman of pure good", 2014, "humanoid", "it is evil", "8d6"),
        ("talisman of ultimate evil", 2014, "humanoid", "it is neutral", "6d6"),
        ("talisman of pure good", 2024, "undead", "", "8d6"),
        ("talisman of ultimate evil", 2024, "beast", "", "8d6"),
    ],
)
def test_a_talisman_burns_at_a_touch_and_at_each_turns_end(item, edition, kind, option, dice):
    owner = {"type": "fiend" if "evil" in item else "humanoid"}
    stage = with_item(item, orc(type=kind), keys=owner, edition=edition)
    stage.use("bron", "part with the talisman")
    touch = stage.use("bron", "touches the talisman", "orc", ("damage", 20), option=option)
    stage.end_turn()
    assert touch["damage"].dice == stage.end_turn(("damage", 20))["damage"].dice == dice
    assert stage.damage("orc") == 40


def test_2024s_evil_talisman_burns_a_mortal_who_carries_it():
    stage = with_item("talisman of ultimate evil", orc(), edition=2024)
    assert stage.end_turn(("damage", 20))["damage"].dice == "8d6" and stage.damage("bron") == 20


def test_a_table_of_mishaps_that_could_never_be_left_is_refused():
    mishaps = {"rows": {"lost": [100, 100, 100]}, "steps": [{"do": "floor"}]}
    jaunt = {"name": "jaunt", "on_self": True, "steps": [{"do": "leave", "mishaps": mishaps}]}
    with pytest.raises(InputError, match="lost: needs numbers that rise"):
        staged(orc(attack=jaunt))


@editions
@pytest.mark.parametrize(
    ("who", "action", "end"),
    [("orc", "roll the sphere", "H9"), ("bron", "someone carries the sphere", "H10")],
)
def test_a_beads_sphere_is_rolled_at_half_speed_or_carried(edition, who, action, end):
    stage = with_item("bead of force", orc("H6"), edition=edition)
    stage.use("bron", "bead of force", "", FAIL, ("damage", 12), at="H6")
    stage.use(who, action, at="H12")
    assert stage.square("orc") == end
    assert stage.path("orc", "H4") is None and stage.path("bron", "H4")


def test_a_beads_sphere_stops_at_a_ledge_and_keeps_through_a_save():
    gm = seated(fighter(items=["bead of force"]), orc("H6"))
    gm.use("bron", "bead of force", "", "fail", 12, aim="H6")
    gm.next()
    gm.use("orc", "roll the sphere", aim="P6")
    assert (gm["orc"]["at"], gm["orc"]["z_ft"]) == ("J6", 0)


@editions
def test_a_ring_of_earth_walks_through_rock_as_difficult_terrain(edition):
    ring = "ring of earth elemental command"
    stage = with_item(ring, at="A1", grid=".##..", edition=edition)
    stage.use("bron", "walk through rock", "", ("teleport.square", "D1"), amount=2)
    assert (stage.square("bron"), stage["bron"].moved_ft) == ("D1", 25)
    others = with_item("ring of fire elemental command", edition=edition)["bron"].stats.actions
    assert "walk through rock" not in [one.name for one in others]


def test_2014s_ring_gives_no_edge_over_an_elemental_of_another_plane():
    stage = with_item("ring of fire elemental command", orc(type="elemental"))

    def edges():
        return stage.aim("bron", "club", "orc").roll_mode, stage.aim(
            "orc", "club", "bron"
        ).roll_mode

    assert edges() == (1, -1)
    stage.use("bron", "mark as of another plane", "orc")
    assert edges() == (0, 0)


@editions
def test_a_gas_stops_in_anothers_space_and_makes_room_when_it_turns_solid(edition):
    gm = seated(mage("gaseous form"), orc("C6"), edition=edition)
    gm.use("ilse", "gaseous form", "ilse")
    gm.send("move", actor="ilse", to="C6", fly_to_ft=0)
    gm.pass_to("ilse")
    assert gm["ilse"]["at"] == gm["orc"]["at"] == "C6"
    gm.end_spell()
    assert gm["ilse"]["at"] != gm["orc"]["at"] == "C6"


@editions
def test_a_gas_seeps_past_a_shut_door(edition):
    door = {"squares": "B1", "side": "west", "kind": "door"}
    stage = staged(mage("gaseous form", at="A1"), grid="...", barriers=[door], edition=edition)
    stage.use("ilse", "gaseous form", "ilse")
    stage.use("ilse", "seep through a crack", "", ("teleport.square", "B1"))
    assert (stage.square("ilse"), stage["ilse"].moved_ft) == ("B1", 5)


@pytest.mark.parametrize(("kind", "is_refused"), [("elemental", False), ("humanoid", True)])
def test_2014s_ring_dominates_only_an_elemental(kind, is_refused):
    stage = with_item("ring of air elemental command", orc(type=kind))
    spell = "dominate monster (ring of air elemental command)"
    assert bool(stage.objections("bron", spell, "orc")) == is_refused


def test_the_lab_does_not_sit_out_a_fight_in_a_stone():
    stage = Stage(mage("meld into stone"), fighter(), orc("H6"), orc("H8", "gob"), grid=LEDGE)
    Simulation(stage.fight, stage.rules, 1, "default").play(1)
    assert uses_left(stage["ilse"], "level 3 slot") == 2
