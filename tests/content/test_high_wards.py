"""The spells of levels 4 to 9 that heal, revive, guard or change a friend."""

import pytest

from knockabout.engine.dice.dice import ADVANTAGE, DISADVANTAGE, STRAIGHT
from knockabout.engine.model.active_status import ActiveStatus
from knockabout.engine.model.conditions import CONDITIONS
from tests.content.archmage import PASS, Bout, bron, orc
from tests.support import attack

BOTH = (2014, 2024)


def afflict(creature, condition, source=-1):
    creature.gain(ActiveStatus(condition, conditions=CONDITIONS[condition], source=source))


def striker(damage, **keys):
    return orc("C7", attack=attack(damage, name="club", kind="weapon"), **keys)


@pytest.mark.parametrize(
    ("spell", "edition", "slot", "dice", "healed"),
    [
        ("mass cure wounds", 2014, 6, ["4d8+5"], 37),
        ("mass cure wounds", 2024, 6, ["6d8+5"], 53),
        ("heal", 2014, 6, [], 70),
        ("heal", 2024, 8, [], 90),
        ("regenerate", 2014, 7, ["4d8+15"], 47),
        ("regenerate", 2024, 7, ["4d8+15"], 47),
    ],
)
def test_healing_has_its_printed_amount(spell, edition, slot, dice, healed):
    bout = Bout(spell, bron(), edition=edition)
    bout["bron"].hp = 1
    assert bout.cast(spell, "bron", slot=slot).dice == dice
    assert bout["bron"].hp == 1 + healed


@pytest.mark.parametrize("spell", ["heal", "mass heal"])
@pytest.mark.parametrize(("edition", "left"), [(2014, {"poisoned"}), (2024, set())])
def test_great_healing_ends_blindness_and_deafness_and_in_2024_poison(spell, edition, left):
    bout = Bout(spell, bron(), edition=edition)
    for condition in ("blinded", "deafened", "poisoned"):
        afflict(bout["bron"], condition)
    bout.cast(spell, "bron")
    assert bout.state("bron") == left


def test_mass_heal_shares_700_among_those_named_and_in_2014_not_the_undead():
    bout = Bout("mass heal", orc(type="undead"), bron(hp=501), orc("E6", "other"))
    for one in ("orc", "bron", "other"):
        bout[one].hp = 1
    bout.cast("mass heal", "orc,bron,other")
    assert [bout[one].hp for one in ("orc", "bron", "other")] == [1, 501, 201]


def test_one_who_regenerates_gets_up_again_with_1_hp():
    bout = Bout("regenerate", bron(), striker("110 slashing"))
    bout.cast("regenerate", "bron")
    bout.act("orc", "club", "bron")
    bout.turns(faces=[PASS])
    assert (bout["bron"].life, bout["bron"].hp) == ("alive", 1)


@pytest.mark.parametrize("edition", BOTH)
@pytest.mark.parametrize(
    ("spell", "hp", "penalty"),
    [
        ("raise dead", 1, -4),
        ("reincarnate", 100, 0),
        ("resurrection", 100, -4),
        ("true resurrection", 100, 0),
    ],
)
def test_the_dead_come_back_with_their_hit_points_and_penalty(spell, hp, penalty, edition):
    bout = Bout(spell, bron(), striker("300 slashing"), edition=edition)
    bout.act("orc", "club", "bron")
    assert bout["bron"].life == "dead"
    bout.cast(spell, "bron")
    assert (bout["bron"].life, bout["bron"].hp) == ("alive", hp)
    assert bout.act("bron", "club", "orc").bonuses == [penalty]


@pytest.mark.parametrize("keys", [{"type": "undead", "hp": 1}, {"hp": 500}])
def test_raise_dead_does_nothing_for_the_undead_or_the_living(keys):
    bout = Bout("raise dead", orc(**keys), bron("C6"))
    bout.act("bron", "club", "orc")
    before = bout["orc"].snapshot()
    bout.cast("raise dead")
    assert bout["orc"].snapshot() == before


@pytest.mark.parametrize("edition", BOTH)
def test_death_ward_keeps_1_hp_once(edition):
    bout = Bout("death ward", bron(), striker("110 slashing"), edition=edition)
    bout.cast("death ward", "bron")
    bout.act("orc", "club", "bron")
    assert (bout["bron"].hp, bout.state("bron")) == (1, set())


def test_death_ward_is_spent_to_stop_a_word_that_kills():
    bout = Bout("death ward,power word kill", bron())
    bout.cast("death ward", "bron")
    bout.cast("power word kill", "bron")
    assert (bout["bron"].hp, bout.state("bron")) == (100, set())


@pytest.mark.parametrize(
    ("spell", "edition", "option", "damage", "magical", "lost"),
    [
        ("stoneskin", 2014, "", "20 slashing", False, 10),
        ("stoneskin", 2014, "", "20 slashing", True, 20),
        ("stoneskin", 2024, "", "20 slashing", True, 10),
        ("fire shield", 2014, "warm", "20 cold", False, 10),
        ("fire shield", 2024, "chill", "20 fire", False, 10),
        ("mind blank", 2014, "", "20 psychic", False, 0),
        ("aura of life", 2024, "", "20 necrotic", False, 10),
        ("heroes' feast", 2014, "", "20 poison", False, 0),
        ("heroes' feast", 2024, "", "20 poison", False, 10),
    ],
)
def test_a_ward_lessens_its_type_of_damage(spell, edition, option, damage, magical, lost):
    bout = Bout(spell, orc("C6", attack=attack(damage, magical=magical)), edition=edition)
    bout.cast(spell, "ilse", option=option)
    before = bout["ilse"].hp
    bout.act("orc", "strike", "ilse")
    assert before - bout["ilse"].hp == lost


@pytest.mark.parametrize(("option", "dice"), [("warm", "2d8 fire"), ("chill", "2d8 cold")])
def test_a_fire_shield_answers_a_blow_from_within_5_ft(option, dice):
    bout = Bout("fire shield", orc("C6"))
    bout.cast("fire shield", option=option)
    assert bout.act("orc", "club", "ilse").dice[1:] == [dice]
    assert bout.lost() == 16


def test_a_feast_adds_2d10_to_hit_points_and_their_maximum():
    bout = Bout("heroes' feast", bron())
    assert bout.cast("heroes' feast", "bron", totals=[13]).dice == ["2d10"]
    bout.turns(6)
    assert (bout["bron"].hp, bout["bron"].max_hp) == (113, 113)
    assert "feasted" in bout.state("bron")


def test_aura_of_life_keeps_the_maximum_and_lifts_a_fallen_ally():
    bout = Bout("aura of life,harm", bron(), striker("30 slashing"), edition=2024)
    bout.cast("aura of life")
    bout.cast("harm", "bron")
    for _ in range(2):
        bout.act("orc", "club", "bron")
    assert (bout["bron"].hp, bout["bron"].max_hp) == (0, 100)
    bout.turns(faces=[PASS])
    assert bout["bron"].hp == 1


@pytest.mark.parametrize("edition", BOTH)
@pytest.mark.parametrize(
    ("spell", "own", "against"),
    [
        ("foresight", ADVANTAGE, DISADVANTAGE),
        ("greater invisibility", ADVANTAGE, DISADVANTAGE),
        ("holy aura", STRAIGHT, DISADVANTAGE),
    ],
)
def test_a_boon_sways_attacks_by_and_on_its_bearer(spell, own, against, edition):
    bout = Bout(spell, bron(), orc("C7"), edition=edition)
    bout.cast(spell, "bron")
    assert bout.act("bron", "club", "orc").modes[0] == own
    assert bout.act("orc", "club", "bron").modes[0] == against


@pytest.mark.parametrize(("edition", "lasts"), [(2014, True), (2024, False)])
def test_a_holy_aura_blinds_a_fiend_that_strikes_it(edition, lasts):
    bout = Bout("holy aura", orc("C7", type="fiend"), bron(), edition=edition)
    bout.cast("holy aura")
    assert bout.act("orc", "club", "bron").tests[1] == "orc Constitution 19"
    assert "blinded" in bout.state("orc")
    bout.turns(3)
    assert ("blinded" in bout.state("orc")) == lasts


def test_true_seeing_finds_the_invisible():
    bout = Bout("true seeing", bron(), orc("C7", invisible=True))
    bout.cast("true seeing", "bron")
    assert bout.act("bron", "club", "orc").modes[0] == STRAIGHT


def test_the_invisibility_of_mislead_ends_with_an_attack_and_the_double_stays():
    bout = Bout("mislead,fire bolt")
    bout.cast("mislead")
    assert bout.cast("fire bolt").modes[0] == ADVANTAGE
    assert bout.state("ilse") == {"mislead", "misleading double"}


def test_a_sequestered_friend_sleeps_unseen_until_it_is_hurt():
    bout = Bout("sequester", bron(), orc("C7"))
    bout.cast("sequester", "bron")
    assert bout.state("bron") >= {"invisible", "unconscious"}
    bout.act("orc", "club", "bron")
    assert bout.state("bron") == {"prone"}


@pytest.mark.parametrize(
    ("option", "left", "exhaustion"),
    [
        ("charm", {"petrified"}, 2),
        ("petrification", {"charmed"}, 2),
        ("exhaustion", {"charmed", "petrified"}, 1),
    ],
)
def test_greater_restoration_ends_just_one_ill(option, left, exhaustion):
    bout = Bout("greater restoration", bron())
    bout["bron"].exhaustion = 2
    for condition in ("charmed", "petrified"):
        afflict(bout["bron"], condition)
    bout.cast("greater restoration", "bron", option=option)
    assert bout.state("bron") & {"charmed", "petrified"} == left
    assert bout["bron"].exhaustion == exhaustion


@pytest.mark.parametrize(("edition", "rolls"), [(2014, ["ilse attack +11"]), (2024, [])])
def test_dispel_evil_and_good_wards_off_a_fiend_and_is_spent_to_dismiss_it(edition, rolls):
    bout = Bout("dispel evil and good", orc("C6", type="fiend"), edition=edition)
    bout.cast("dispel evil and good")
    assert bout.act("orc", "club", "ilse", faces=[2]).modes == [DISADVANTAGE]
    assert bout.cast("dismissal").tests == [*rolls, "orc Charisma 19"]
    assert ("gone" in bout.state("orc"), bout["ilse"].concentrating) == (True, "")


def test_breaking_an_enchantment_ends_only_what_a_creature_of_another_plane_has_done():
    bout = Bout("dispel evil and good", bron(), orc(type="fey"), orc("E6", "other"))
    afflict(bout["bron"], "charmed", bout["orc"].index)
    afflict(bout["bron"], "frightened", bout["other"].index)
    bout.cast("dispel evil and good")
    bout.cast("break enchantment", "bron")
    assert bout.state("bron") == {"frightened"}


@pytest.mark.parametrize(
    ("spell", "form", "edition", "hp", "temp_hp"),
    [
        ("animal shapes", "brown bear", 2014, 34, 0),
        ("animal shapes", "brown bear", 2024, 100, 22),
        ("shapechange", "ogre", 2014, 59, 0),
        ("true polymorph", "ogre", 2024, 100, 68),
    ],
)
def test_a_new_shape_brings_its_hit_points(spell, form, edition, hp, temp_hp):
    bout = Bout(spell, edition=edition)
    bout.cast(spell, "ilse", form=form)
    ilse = bout["ilse"]
    assert (ilse.hp, ilse.temp_hp, ilse.stats.size_name) == (hp, temp_hp, "large")
    assert (ilse.stats.scores[3] == 20) == (spell != "true polymorph")


def test_the_glib_treat_any_lower_face_of_a_charisma_check_as_15():
    bout = Bout("glibness")
    bout.cast("glibness")
    [borne] = bout["ilse"].stats.on_checks
    assert (borne.modifier.abilities, borne.modifier.at_least) == ((5,), 15)
