"""Spells that teleport, or take a creature off the field and bring it back."""

import pytest

from knockabout.errors import ImpossibleError
from knockabout.sim.simulation import Simulation
from tests.content.gm import fighter, orc
from tests.content.movers.ledge import FAIL, LEDGE, PASS, editions, mage, place, seated, staged
from tests.support import Stage, attack, monster

BLAST = attack("1 force", range_ft=90, push_ft=15)
ALONG, LEFT = ("teleport.companion", "yes"), ("teleport.companion", "no")


def rounds(stage, count):
    """Of fights in which Ilse goes first, and nothing is asked."""
    for _ in range(count):
        stage.end_turn()
        while stage.fight.current is not stage["ilse"]:
            stage.end_turn()


@editions
def test_dimension_door_takes_one_ally_from_beside_the_caster(edition):
    allies = (
        fighter("C6"),
        fighter("C7", id="dain"),
        fighter("A6", id="eda"),
        fighter("D6", id="far"),
    )
    stage = staged(mage("dimension door"), *allies, edition=edition)
    stage.use("ilse", "dimension door", "", LEFT, ALONG, at="R3")
    assert place(stage, "ilse") == ("R3", -60) and place(stage, "dain") == ("R4", -60)
    assert [stage.square(one) for one in ("bron", "eda", "far")] == ["C6", "A6", "D6"]


@pytest.mark.parametrize(("edition", "answers"), [(2014, []), (2024, [ALONG])])
def test_2014s_dimension_door_takes_nobody_larger(edition, answers):
    stage = staged(mage("dimension door"), fighter("C6", size="large"), edition=edition)
    stage.use("ilse", "dimension door", "", *answers, at="H3")
    assert (stage.square("bron") == "C6") == (edition == 2014)


def test_dimension_door_into_a_creature_hurts_both_and_fails():
    stage = staged(mage("dimension door"), fighter(), orc("H3"), rules="knockback-mass")
    asked = stage.use("ilse", "dimension door", "", ALONG, ("damage", 24), ("damage", 4), at="H3")
    assert asked["damage"].dice == "4d6"
    assert (stage.square("ilse"), stage.damage("ilse"), stage.damage("bron")) == ("B6", 24, 4)


def test_dimension_door_is_not_aimed_into_a_chasm():
    with pytest.raises(ImpossibleError, match="no room to stand at C1"):
        staged(mage("dimension door", at="A1"), grid="..x").use("ilse", "dimension door", at="C1")


def test_dimension_door_rescues_a_dangler():
    others = fighter("L6"), orc("J6", attack=BLAST)
    stage = staged(mage("dimension door", at="L7"), *others, rules="precipice")
    stage.use(
        "orc", "strike", "bron", ("attack", 15), ("precipice.save", 20), ("reaction.catch", "no")
    )
    stage.use("ilse", "dimension door", "", ALONG, at="B2")
    assert place(stage, "bron") == ("B3", 0) and not stage.state("bron")


def test_without_a_map_a_teleport_breaks_the_grip_on_a_companion():
    gm = seated(mage("dimension door"), fighter(), orc(), mapless=True)
    gm.send("add-condition", creature="bron", condition="grappled", source="orc")
    gm.use("ilse", "dimension door", "", "yes")
    assert not gm.has("bron", "grappled")


@pytest.mark.parametrize(
    ("spell", "edition", "option"),
    [
        ("word of recall", 2014, ""),
        ("word of recall", 2024, ""),
        ("teleport", 2024, "far away"),
        ("plane shift", 2014, "travel"),
        ("plane shift", 2024, ""),
    ],
)
def test_the_long_teleports_take_the_party_out_of_the_fight(spell, edition, option):
    stage = staged(mage(spell), fighter(), orc(), edition=edition)
    known = [("teleport.known", "a circle or an object")] if spell == "teleport" else []
    stage.use("ilse", spell, "", ALONG, *known, option=option)
    assert "gone" in stage.state("ilse") & stage.state("bron")
    assert stage.fight.index.unbeaten_sides == 1


def test_teleport_takes_those_within_10_ft_to_a_square():
    stage = staged(mage("teleport"), fighter("D6"), fighter("E6", id="far"))
    stage.use("ilse", "teleport", "", ALONG, ("teleport.known", "a circle or an object"), at="J2")
    assert [stage.square(one) for one in ("ilse", "bron", "far")] == ["J2", "J3", "E6"]


@pytest.mark.parametrize(("face", "gone"), [(15, True), (16, False)])
def test_2014s_plane_shift_banishes_on_a_hit_and_a_failed_save(face, gone):
    stage = staged(mage("plane shift"), orc("C6"))
    stage.use("ilse", "plane shift", "orc", ("attack", 2), ("effect.save", face), option="banish")
    assert ("gone" in stage.state("orc")) == gone


def test_whoever_steps_into_a_teleportation_circle_is_gone():
    stage = staged(mage("teleportation circle"), fighter("A1"))
    stage.use("ilse", "teleportation circle", at="C3")
    stage.move("bron", "C3")
    assert "gone" in stage.state("bron")


def test_tree_stride_costs_10_ft_once_a_round():
    stage = staged(mage("tree stride"))
    stage.use("ilse", "tree stride")
    stage.use("ilse", "step from tree to tree", at="R3")
    assert (stage.square("ilse"), stage["ilse"].moved_ft) == ("R3", 10)
    assert stage.objections("ilse", "step from tree to tree", at="B2")


@pytest.mark.parametrize(
    ("edition", "die", "stays", "goes"), [(2014, "1d20", 10, 11), (2024, "1d6", 3, 4)]
)
def test_a_blinker_is_away_between_its_turns_and_keeps_its_concentration(edition, die, stays, goes):
    stage = staged(mage("blink"), orc("C6"), edition=edition)
    stage["ilse"].concentrate_on("a spell")
    stage.use("ilse", "blink")
    assert stage.end_turn(("table", stays))["table"].dice == die
    assert "away" not in stage.state("ilse")
    stage.end_turn()
    stage.end_turn(("table", goes))
    assert "away" in stage.state("ilse") and stage.fight.index.unbeaten_sides == 2
    stage.end_turn(("teleport.square", "D8"))
    assert (stage.square("ilse"), stage["ilse"].concentrating) == ("D8", "a spell")
    assert stage.fight.current is stage["ilse"]


def test_a_blinker_cannot_come_back_farther_than_10_ft_or_behind_a_wall():
    for square in ("E1", "B3"):
        stage = staged(mage("blink", at="B1"), orc("A1"), grid="..... ##### .....")
        stage.use("ilse", "blink")
        stage.end_turn(("table", 20))
        with pytest.raises(AssertionError, match="is not one of"):
            stage.end_turn(("teleport.square", square))


@pytest.mark.parametrize(
    ("edition", "kind", "returns"),
    [
        (2014, "giant", True),
        (2014, "fiend", False),
        (2024, "aberration", False),
        (2024, "giant", True),
    ],
)
def test_the_banished_are_back_after_a_minute_unless_they_have_gone_home(edition, kind, returns):
    stage = staged(mage("banishment"), orc(type=kind), edition=edition)
    assert stage.use("ilse", "banishment", "orc", FAIL)["save"].about == "Charisma"
    rounds(stage, 9)
    assert "away" in stage.state("orc")
    rounds(stage, 1)
    assert ("gone" not in stage.state("orc")) == returns and not stage["ilse"].concentrating


def test_a_banished_fiend_comes_back_beside_whoever_has_its_space_if_the_spell_ends_early():
    stage = staged(mage("banishment"), orc(type="fiend"), fighter())
    stage["orc"].concentrate_on("a spell")
    stage.use("ilse", "banishment", "orc", FAIL)
    stage.move("bron", "D6")
    stage.do("ilse", "end-spell")
    assert (stage.square("orc"), stage.state("orc"), stage["orc"].concentrating) == (
        "D7",
        set(),
        "",
    )


def test_a_banished_holder_lets_go_and_a_banished_dangler_falls_on_its_return():
    others = orc("L6"), orc("L7", "gob"), fighter("J6", attack=BLAST)
    stage = staged(mage("banishment", at="J2"), *others, rules="precipice")
    caught = ("reaction.catch", "yes"), ("precipice.catch", 20)
    stage.use("bron", "strike", "orc", ("attack", 15), ("precipice.save", 20), *caught)
    stage.use("ilse", "banishment", "gob", FAIL, ("precipice.save", 20))
    stage.use("ilse", "banishment", "orc", FAIL)
    stage.do("ilse", "end-spell", ("fall.damage", 20))
    assert place(stage, "orc") == ("M6", -60)


def test_a_banished_swallower_leaves_its_meal_behind():
    gulp = {"name": "gulp", "steps": [{"do": "apply", "conditions": "inside"}]}
    stage = staged(mage("banishment"), orc(attack=gulp, size="huge"), fighter())
    stage.use("orc", "gulp", "bron")
    stage.use("ilse", "banishment", "orc", FAIL)
    assert stage.state("bron") == {"prone"}


@pytest.mark.parametrize("mapless", [False, True])
def test_at_the_table_the_banished_cannot_be_hit_and_the_gm_can_put_them_back(mapless):
    gm = seated(mage("banishment"), fighter(), orc(), mapless=mapless)
    gm.use("ilse", "banishment", "orc", "fail")
    gm.next()
    assert gm["orc"]["at"] is None
    with pytest.raises(Exception, match="Orc"):
        gm.use("bron", "club", "orc")
    gm.send("place", creature="orc")
    assert not gm["orc"]["statuses"]


@pytest.mark.parametrize(("edition", "bonus"), [(2014, 2), (2024, 7)])
def test_one_in_a_maze_spends_its_action_on_a_dc_20_check(edition, bonus):
    stage = staged(mage("maze"), orc(int=14, skills={"investigation": 7}), edition=edition)
    stage.use("ilse", "maze", "orc")
    asked = stage.end_turn(("check", 19 - bonus))
    assert (asked["check"].who, asked["check"].bonus, asked["check"].dc) == ("orc", bonus, 20)
    assert stage.fight.current is stage["ilse"]
    stage.end_turn(("check", 20 - bonus))
    assert stage.fight.current is stage["orc"] and not stage["orc"].actions_left


def test_in_the_lab_the_last_foe_is_brought_back_to_be_fought():
    wizard = mage("maze", "fire bolt", hp=500)
    stage = Stage(wizard, orc(int=3, hp=30), grid=LEDGE)
    stage.use("ilse", "maze", "orc")
    Simulation(stage.fight, stage.rules, 1, "default").play(1)
    assert not stage["orc"].hp


def test_an_ethereal_creature_goes_through_walls_and_comes_back_when_it_likes():
    stage = staged(mage("etherealness", at="B1"), orc("A1"), grid="..... ##### .....")
    stage.use("ilse", "etherealness")
    stage.end_turn()
    stage.end_turn(("effect.option", "move"), ("teleport.square", "B3"))
    assert stage.fight.current is stage["orc"]
    stage.end_turn(("effect.option", "return"))
    assert (stage.square("ilse"), stage.state("ilse")) == ("B3", set())


@pytest.mark.parametrize(
    ("option", "answers", "lost"),
    [("", [], 0), ("it is broken", [("damage", 21)], 21), ("it is destroyed", [], 50)],
)
def test_one_who_is_melded_into_stone_steps_out_or_is_thrown_out(option, answers, lost):
    stage = staged(mage("meld into stone"), orc())
    stage.use("ilse", "meld into stone")
    way_out = "be thrown out of the stone" if option else "step out of the stone"
    stage.use("ilse", way_out, "", *answers, option=option)
    assert (stage.damage("ilse"), stage.state("ilse")) == (lost, {"prone"} if lost else set())


def test_those_up_a_rope_trick_climb_down_or_drop_out_when_it_ends():
    stage = staged(mage("rope trick"), fighter(), fighter("C7", id="dain"))
    stage.use("ilse", "rope trick")
    stage.use("ilse", "climb the rope", "bron,dain")
    stage.end_turn(("effect.option", "climb down"))
    assert not stage.state("bron") and "away" in stage.state("dain")
    stage["ilse"].set_statuses((stage["ilse"].statuses[0]._replace(turns=1),))
    stage.end_turn(("effect.option", "stay"), ("carry.height", "30 ft higher"), ("fall.damage", 9))
    assert (stage.damage("dain"), stage.damage("bron")) == (9, 0)


@pytest.mark.parametrize(
    ("edition", "answers", "state"),
    [(2014, [], "gone"), (2024, [("effect.option", "be shunted out")], "prone")],
)
def test_a_demiplane_keeps_those_inside_unless_2024_shunts_them_out(edition, answers, state):
    stage = staged(mage("demiplane"), fighter(), edition=edition)
    stage.use("ilse", "demiplane")
    stage.use("ilse", "go through the door", "bron")
    stage["ilse"].set_statuses((stage["ilse"].statuses[0]._replace(turns=1),))
    stage.end_turn(("effect.option", "stay"), *answers)
    assert state in stage.state("bron")


@editions
def test_nothing_passes_into_or_out_of_a_resilient_sphere(edition):
    stage = staged(mage("resilient sphere", "fireball"), orc("H6"), fighter("I6"), edition=edition)
    stage.use("ilse", "resilient sphere", "orc", FAIL)
    assert "total cover" in stage.objections("bron", "club", "orc")[-1]
    assert "total cover" in stage.objections("orc", "club", "bron")[-1]
    stage.use("ilse", "fireball", "", PASS, ("damage", 8), at="H6")
    stage.move("orc", "B12")  # at half its speed, and with no opportunity attack
    assert stage["orc"].y == 8 and not stage.damage("orc")


def test_a_resilient_sphere_holds_nothing_huge():
    stage = staged(mage("resilient sphere"), monster("frost giant", "E5", id="giant"))
    assert "size or type" in stage.objections("ilse", "resilient sphere", "giant")[0]
