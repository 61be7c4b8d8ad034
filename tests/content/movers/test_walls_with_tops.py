"""A flat wall of force, ice or stone is 10 ft high, and disintegrate destroys one of force."""

import pytest

from knockabout.errors import InputError
from tests.content.gm import orc
from tests.content.movers.ledge import editions, mage, place, seated, staged
from tests.support import attack

BOW = attack("1d8 piercing", name="bow", kind="weapon", range_ft=100)
walls = pytest.mark.parametrize("spell", ["wall of force", "wall of ice", "wall of stone"])


def behind(spell, altitude_ft, option="across", at="H6", **keys):
    bat = orc(at, fly_ft=60, altitude_ft=altitude_ft, attack=BOW, **keys)
    stage = staged(mage(spell), bat)
    stage.use("ilse", spell, at="F6", option=option)
    return stage


@walls
@pytest.mark.parametrize("size", ["medium", "huge"])
def test_a_flyer_passes_over_at_10_ft_and_not_at_5(spell, size):
    assert behind(spell, 5, size=size).path("orc", "C2", 5) is None
    stage = behind(spell, 10, size=size)
    stage.move("orc", "C2", altitude_ft=10)
    assert place(stage, "orc") == ("C2", 10) and "aloft" in stage.state("orc")


def test_a_big_flyer_does_not_stop_astride_it():
    stage = behind("wall of force", 10, size="large")
    stage.move("orc", "E2", altitude_ft=10)
    assert not stage.fight.map.is_divided(stage["orc"].x, stage["orc"].y, 2)


def test_the_table_refuses_to_stop_one_astride_it():
    gm = seated(mage("wall of force"), orc("H6", fly_ft=60, altitude_ft=10, size="large"))
    gm.use("ilse", "wall of force", aim="F6")
    gm.next()
    with pytest.raises(InputError, match="astride"):
        gm.move("orc", "E2")


@pytest.mark.parametrize(("altitude_ft", "end"), [(5, "F6"), (10, "D6")])
def test_a_flyer_is_pushed_over_it_if_it_is_high_enough(altitude_ft, end):
    bat = orc("H6", fly_ft=60, altitude_ft=altitude_ft)
    blast = attack("1 force", range_ft=90, push_ft=20)
    stage = staged(mage("wall of force"), bat, orc("K6", "gob", attack=blast))
    stage.use("ilse", "wall of force", at="F6")
    stage.use("gob", "strike", "orc", ("attack", 15))
    assert stage.square("orc") == end


@walls
@pytest.mark.parametrize(("altitude_ft", "is_hidden"), [(0, True), (5, True), (20, False)])
def test_one_who_is_high_enough_sees_over_it_and_is_seen(spell, altitude_ft, is_hidden):
    stage = behind(spell, altitude_ft)
    assert ("total cover" in " ".join(stage.objections("orc", "bow", "ilse"))) == is_hidden
    assert ("total cover" in " ".join(stage.objections("ilse", spell, "orc"))) == is_hidden


def test_a_dome_has_a_roof():
    stage = behind("wall of force", 10, "around", at="L6")
    assert stage.path("orc", "F6", 10) is None


@editions
@pytest.mark.parametrize(("spell", "stands"), [("wall of force", False), ("wall of ice", True)])
def test_disintegrate_destroys_a_wall_of_force(edition, spell, stands):
    stage = staged(mage(spell), mage("disintegrate", creature_id="oda", at="B2"), edition=edition)
    stage.use("ilse", spell, at="F6")
    stage.use("oda", "disintegrate", at="E3", option="a wall of force")
    assert bool(stage.fight.map.barriers) == bool(stage["ilse"].concentrating) == stands


def test_a_wall_keeps_its_top_through_a_save():
    gm = seated(mage("wall of force"), orc("H6", fly_ft=60, altitude_ft=10))
    gm.use("ilse", "wall of force", aim="F6")
    gm.next()
    gm.move("orc", "D2")
    assert (gm["orc"]["at"], gm["orc"]["z_ft"]) == ("D2", 10)
