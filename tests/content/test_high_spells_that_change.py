"""Spells of high level that go on changing after they are cast, or that make a place."""

import pytest

from knockabout.engine.dice.dice import STRAIGHT
from knockabout.engine.model.conditions import GONE
from tests.content.archmage import Bout, bron, orc
from tests.content.gm import Gm, caster, fighter

NINE_LEVELS = (3,) * 9


def test_a_storm_hinders_from_its_fifth_round():
    bout = Bout(
        "storm of vengeance", orc(), hp=500, immune=["thunder", "acid", "bludgeoning", "cold"]
    )
    bout.cast("storm of vengeance")
    rounds = []
    for _ in range(4):
        bout.turns(2)
        zone = bout.fight.zones[0].zone
        rounds.append((zone.difficult, zone.obscures, zone.stops))
    assert rounds == [(False, False, ())] * 3 + [(True, True, ("missiles",))]


@pytest.mark.parametrize(("edition", "hp", "temp_hp"), [(2014, 59, 0), (2024, 100, 68)])
def test_a_second_shape_brings_no_more_hit_points(edition, hp, temp_hp):
    ilse = caster("shapechange", slots=NINE_LEVELS, level=17, hp=100)
    gm = Gm(ilse, orc("L6"), edition=edition)
    gm.use("ilse", "shapechange", form="ogre")
    gm.pass_to("ilse")
    gm.use("ilse", "change shape again", form="giant ape")
    assert [gm["ilse"][key] for key in ("size", "hp", "temp_hp")] == ["huge", hp, temp_hp]
    gm.end_spell()
    assert [gm["ilse"][key] for key in ("size", "hp", "temp_hp")] == ["medium", 100, 0]


@pytest.mark.parametrize(("edition", "hp", "temp_hp"), [(2014, 11, 0), (2024, 100, 22)])
def test_animal_shapes_can_be_changed_on_a_later_turn(edition, hp, temp_hp):
    ilse = caster("animal shapes", slots=NINE_LEVELS)
    gm = Gm(ilse, fighter("D6", hp=100), orc("L6"), edition=edition)
    gm.use("ilse", "animal shapes", "bron", form="brown bear")
    gm.pass_to("ilse")
    gm.use("ilse", "change their shapes", "bron", form="wolf")
    assert [gm["bron"][key] for key in ("size", "hp", "temp_hp")] == ["medium", hp, temp_hp]


def test_a_symbol_of_hopelessness_bars_attacks():
    bout = Bout("symbol", orc("T6"), bron("U6"))
    bout.cast("symbol", at="T6", option="hopelessness")
    assert "cannot attack" in bout.objections("orc", "club", "bron")[0]


def test_a_second_foresight_ends_the_first():
    bout = Bout("foresight", orc(), bron())
    bout.cast("foresight", "bron")
    bout.cast("foresight", "ilse")
    assert ["foresight" in bout.state(one) for one in ("bron", "ilse")] == [False, True]


def test_a_wish_can_give_resistance():
    bout = Bout("wish")
    bout.cast("wish", "ilse", option="resistance", choices=["cold"])
    assert bout["ilse"].stats.warded == {"cold"}


@pytest.mark.parametrize("spell", ["gate", "transport via plants"])
def test_one_who_steps_into_a_portal_leaves_the_fight(spell):
    bout = Bout(spell, orc("T6"), bron("D10"))
    bout.cast(spell, at="D6")
    bout.walk("bron", "D6")
    assert bout["bron"].conditions & GONE


@pytest.mark.parametrize(("edition", "kept_out"), [(2014, 5), (2024, 6)])
def test_hallowed_ground_keeps_out_aberrations_only_in_2024(edition, kept_out):
    bout = Bout("hallow", orc("Z6"), edition=edition)
    bout.cast("hallow", at="B6")
    types = bout.fight.zones[0].zone.keeps_out
    assert (len(types), "aberration" in types) == (kept_out, edition == 2024)


@pytest.mark.parametrize("spell", ["arcane hand", "arcane sword", "conjure fey"])
def test_a_conjured_blow_is_a_melee_attack_which_a_foe_beside_its_caster_does_not_hinder(spell):
    bout = Bout(spell, orc("H6"), orc("C6", "near"), edition=2024)
    assert bout.cast(spell).modes[0] == STRAIGHT
