"""The areas of levels 4 to 9 that stay, move, grow or keep spells out."""

import pytest

from tests.content.archmage import PASS, Bout, bron, orc
from tests.support import attack

BOTH = (2014, 2024)
SHOVE = attack("1 force", push_ft=20)


@pytest.mark.parametrize(
    ("spell", "edition", "at", "save", "dice"),
    [
        ("black tentacles", 2014, "P6", "Dexterity", ["3d6 bludgeoning"]),
        ("black tentacles", 2024, "P6", "Strength", ["3d6 bludgeoning"]),
        ("guardian of faith", 2014, "Q6", "Dexterity", []),
        ("cloudkill", 2014, "R6", "Constitution", ["5d8 poison"]),
        ("insect plague", 2024, "R6", "Constitution", ["4d10 piercing"]),
        ("conjure elemental", 2024, "P6", "Dexterity", ["8d8 lightning"]),
        ("incendiary cloud", 2014, "R6", "Dexterity", ["10d8 fire"]),
    ],
)
def test_an_area_acts_on_one_who_is_pushed_into_it(spell, edition, at, save, dice):
    bout = Bout(spell, orc("K6"), bron("J6", attack=SHOVE), edition=edition)
    assert not bout.cast(spell, at=at).tests
    rolls = bout.act("bron", "strike", "orc")
    assert (rolls.tests[1:], rolls.dice) == ([f"orc {save} 19"], dice)


def test_in_2014_tentacles_crush_their_captive_with_no_save_until_it_wriggles_free():
    bout = Bout("black tentacles", orc("K6"))
    bout.cast("black tentacles", at="K6")
    bout.turns(2)
    rolls = bout.turns()
    assert (rolls.tests, rolls.dice) == ([], ["3d6 bludgeoning"])
    assert bout.act("orc", "wriggle free", faces=[PASS]).tests == ["orc Dexterity 19"]
    assert "restrained" not in bout.state("orc")


@pytest.mark.parametrize("spell", ["cloudkill", "incendiary cloud"])
@pytest.mark.parametrize(("edition", "saves"), [(2014, 0), (2024, 1)])
def test_a_cloud_drifts_10_ft_from_its_caster_and_in_2024_harms_as_it_comes(spell, edition, saves):
    bout = Bout(spell, orc("Q6"), edition=edition)
    bout.cast(spell, at="K6")
    assert len(bout.turns(2).tests) == saves
    assert (bout.fight.zones[0].origin, bout.fight.zones[0].zone.obscures) == ((12, 5), True)


def test_a_guardian_of_faith_vanishes_once_it_has_dealt_60():
    bout = Bout("guardian of faith", orc("F6"), edition=2024)
    bout.cast("guardian of faith", at="G6")
    bout.turns(6, faces=[PASS])
    assert (bout.lost(), len(bout.fight.zones)) == (50, 1)
    bout.turns(4)
    assert (bout.lost(), bout.fight.zones) == (70, ())


@pytest.mark.parametrize(
    ("edition", "roll", "dice"),
    [(2014, "ilse attack +11", "4d8 piercing"), (2024, "other Dexterity 19", "4d8 force")],
)
def test_a_faithful_hound_bites_one_enemy_beside_it_as_its_masters_turn_starts(edition, roll, dice):
    bout = Bout("faithful hound", orc("G6"), orc("G7", "other"), bron("E6"), edition=edition)
    bout.cast("faithful hound", at="F6")
    rolls = bout.turns(4, choices=[bout["other"].name])
    assert (rolls.tests, rolls.dice, rolls.modes[0]) == ([roll], [dice], 0)
    assert (bout.lost(), bout.lost("other")) == (0, 32)


def test_an_elemental_spirit_holds_one_captive_at_a_time():
    bout = Bout("conjure elemental", orc("K6"), orc("K7", "other"), edition=2024)
    bout.cast("conjure elemental", at="K6", option="fire", slot=6)
    assert bout.turns(3).dice == ["9d8 fire"]
    assert bout.turns().dice == ["5d8 fire"]
    bout.turns(2)
    assert bout.turns(faces=[PASS, PASS]).tests[0] == "orc Dexterity 19"
    bout.turns()
    assert ("restrained" in bout.state("orc"), "restrained" in bout.state("other")) == (False, True)


def test_woodland_spirits_strike_those_whom_their_caster_walks_up_to():
    bout = Bout("conjure woodland beings", orc("H6"), edition=2024)
    bout.cast("conjure woodland beings", slot=5)
    rolls = bout.walk("ilse", "F6")
    assert (rolls.tests, rolls.dice) == (["orc Wisdom 19"], ["6d8 force"])
    bout.cast("slip away", "ilse")
    assert "disengaged" in bout.state("ilse")


@pytest.mark.parametrize(("at", "more"), [("E6", ["4d8 elemental spirits"]), ("F6", [])])
def test_minor_elementals_add_to_each_hit_within_15_ft(at, more):
    bout = Bout("conjure minor elementals,fire bolt", orc(at), edition=2024)
    bout.cast("conjure minor elementals", slot=6)
    assert bout.cast("fire bolt").dice == ["4d10 fire", *more]


def test_a_pillar_of_light_heals_the_friends_that_it_is_moved_onto():
    bout = Bout("conjure celestial", bron("Q6"), edition=2024)
    bout["bron"].hp = 1
    bout.cast("conjure celestial", at="K6")
    assert bout.cast("move the pillar", at="Q6").dice == ["4d12+5"]
    assert bout["bron"].hp == 54


@pytest.mark.parametrize("edition", BOTH)
@pytest.mark.parametrize(("rounds", "dice"), [(2, "14d6 fire"), (10, "22d6 fire")])
def test_a_delayed_blast_grows_by_a_die_a_turn_and_bursts_as_the_spell_ends(edition, rounds, dice):
    bout = Bout("delayed blast fireball", orc("K6"), edition=edition)
    assert not bout.cast("delayed blast fireball", at="K6", option="delayed").tests
    rolled = bout.turns(2 * rounds).dice
    if bout["ilse"].concentrating:
        rolled += bout.cast("delayed blast fireball", at="Z1", option="delayed").dice
    assert rolled == [dice]


@pytest.mark.parametrize(("edition", "acid"), [(2014, "1d6 acid"), (2024, "4d6 acid")])
def test_a_storm_of_vengeance_brings_something_new_in_each_of_five_rounds(edition, acid):
    bout = Bout(
        "storm of vengeance", orc(), edition=edition, immune=["acid", "bludgeoning", "cold"]
    )
    assert bout.cast("storm of vengeance", faces=[PASS, 2]).dice == ["2d6 thunder"]
    assert "deafened" in bout.state("orc")
    later = [acid, "10d6 lightning", "2d6 bludgeoning", "1d6 cold", "1d6 cold"]
    assert [bout.turns(2).dice for _ in later] == [[one] for one in later]


def test_forbiddance_burns_only_creatures_of_other_planes():
    bout = Bout("forbiddance", orc(type="fiend"), bron())
    bout.cast("forbiddance", at="C6")
    assert bout.turns(3).dice == ["5d10 radiant"]


@pytest.mark.parametrize(
    ("edition", "own_slot", "their_slot", "at", "through"),
    [
        (2014, 6, 5, "J6", False),
        (2014, 6, 9, "J6", False),
        (2024, 6, 6, "J6", True),
        (2024, 7, 6, "J6", False),
        (2024, 6, 5, "D6", True),
    ],
)
def test_a_globe_stops_lesser_spells_from_outside(edition, own_slot, their_slot, at, through):
    casting = {"ability": "int", "spells": ["blight"], "slots": [1] * 9}
    bout = Bout("globe of invulnerability", orc(at, spellcasting=casting), edition=edition)
    bout.cast("globe of invulnerability", slot=own_slot)
    bout.act("orc", "blight", "ilse", slot=their_slot)
    assert (bout.lost("ilse") > 0) == through


def test_nobody_casts_in_an_antimagic_field_and_no_spell_gets_in():
    casting = {"ability": "int", "spells": ["power word kill"]}
    near, far = orc("C6", spellcasting=casting), orc("J6", "far", spellcasting=casting)
    bout = Bout("antimagic field", near, far)
    bout.cast("antimagic field")
    bout.act("far", "power word kill", "ilse")
    assert bout.lost("ilse") == 0
    for caster in ("ilse", "orc"):
        spell = bout[caster].stats.actions[caster == "orc"].name
        assert "cannot cast" in bout.objections(caster, spell, "far")[0]
