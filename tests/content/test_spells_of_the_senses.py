"""Spells of levels 0 to 3 that hide, reveal, deceive and silence."""

from fractions import Fraction

import pytest

from knockabout.engine.dice.dice import ADVANTAGE, DISADVANTAGE, STRAIGHT
from knockabout.engine.statuses.sight import can_see
from tests.content.casting import FAILS, HIT, MISS, SAVES, Casting, both_editions, damage
from tests.content.gm import Gm, caster, fighter, orc
from tests.support import Stage, monster
from tests.support.steps import trait


def sees(fight, viewer, other):
    return can_see(fight.fight, fight[viewer], fight[other])


@both_editions
@pytest.mark.parametrize(
    ("senses", "mode"),
    [({}, DISADVANTAGE), ({"blindsight_ft": 10}, STRAIGHT), ({"truesight_ft": 5}, STRAIGHT)],
)
def test_blur_fools_only_ordinary_sight(edition, senses, mode):
    fight = Casting("blur", orc("C6", **senses), edition=edition)
    fight.cast("blur")
    assert fight.mode("orc", "ilse") == mode


@both_editions
def test_an_srd_monster_has_its_printed_senses(edition):
    stage = Stage(monster("adult red dragon", "A1"), monster("balor", "F1"), edition=edition)
    assert stage["adult red dragon"].stats.blindsight_ft == 60
    assert stage["balor"].stats.truesight_ft == 120


@both_editions
def test_invisibility_gives_one_attack_advantage_and_then_ends(edition):
    fight = Casting("invisibility", edition=edition)
    fight.cast("invisibility", "bron")
    assert fight.mode("orc", "bron") == DISADVANTAGE
    assert fight.use("bron", "club", "orc", MISS)["attack"].roll_mode == ADVANTAGE
    assert not fight.has("bron", "invisible") and not fight["ilse"].concentrating


@both_editions
def test_invisibility_ends_with_a_spell_but_not_with_its_own_casting(edition):
    fight = Casting("invisibility,longstrider", edition=edition)
    fight.cast("invisibility", "ilse")
    assert fight.has("ilse", "invisible")
    fight.cast("longstrider", "bron")
    assert not fight.has("ilse", "invisible")


def test_invisibility_ends_with_a_spell_that_is_a_reaction():
    fight = Casting("invisibility,shield", orc("C6"))
    fight.cast("invisibility", "ilse")
    fight.use("orc", "club", "ilse", ("attack", 12), ("reaction.shield", "yes"))
    assert not fight.has("ilse", "invisible")


@pytest.mark.parametrize(("edition", "lasts"), [(2014, True), (2024, False)])
def test_invisibility_in_2024_ends_on_dealing_any_damage(edition, lasts):
    spit = {"name": "spit", "save": {"ability": "dex"}, "damage": "1d4 acid"}
    fight = Casting("invisibility", fighter(attack=spit), orc(), edition=edition)
    fight.cast("invisibility", "bron")
    fight.use("bron", "spit", "orc", FAILS, damage(2))
    assert fight.has("bron", "invisible") == lasts


@both_editions
def test_one_who_sees_the_invisible_fights_it_as_any_other(edition):
    fight = Casting(
        "see invisibility,fire bolt", fighter("C5"), orc(conditions=["invisible"]), edition=edition
    )
    fight.cast("see invisibility")
    assert (fight.mode("ilse", "orc", "fire bolt"), fight.mode("orc", "ilse")) == (
        STRAIGHT,
        STRAIGHT,
    )
    assert (fight.mode("bron", "orc"), fight.mode("orc", "bron")) == (DISADVANTAGE, ADVANTAGE)


@pytest.mark.parametrize(("sense_ft", "offers"), [(0, []), (5, [("reaction.opportunity", "no")])])
def test_the_invisible_provoke_only_those_who_can_sense_them(sense_ft, offers):
    fight = Casting("invisibility", fighter(), orc(blindsight_ft=sense_ft)).begin()
    fight.cast("invisibility", "bron")
    fight.end_turn()
    fight.move("bron", "B5", *offers)


@pytest.mark.parametrize(("sense_ft", "attacks", "is_attacked"), [(0, -1, 1), (5, 0, 0)])
def test_blindsight_makes_up_for_being_blinded(sense_ft, attacks, is_attacked):
    fight = Casting("light", fighter(), orc(conditions=["blinded"], blindsight_ft=sense_ft))
    assert (fight.mode("orc", "bron"), fight.mode("bron", "orc")) == (attacks, is_attacked)


@both_editions
def test_faerie_fire_gives_advantage_even_against_the_invisible(edition):
    others = (fighter("H6"), orc("I6", conditions=["invisible"]), orc("J6", "nimble"))
    fight = Casting("faerie fire", *others, edition=edition)
    assert fight.cast("faerie fire", "", FAILS, SAVES, at="J6")["save"].about == "Dexterity"
    assert (fight.mode("bron", "orc"), fight.mode("orc", "bron")) == (ADVANTAGE, STRAIGHT)
    assert not fight["nimble"].statuses


def test_the_players_are_shown_an_invisible_foe_once_one_of_them_can_see_it():
    gm = Gm(caster("see invisibility"), orc(conditions=["invisible"]))
    assert len(gm.table.players_view["creatures"]) == 1
    gm.use("ilse", "see invisibility")
    assert len(gm.table.players_view["creatures"]) == 2


def test_a_starry_wisp_shows_the_invisible_to_all():
    fight = Casting("starry wisp", fighter(), orc(conditions=["invisible"]), edition=2024)
    fight.cast("starry wisp", "orc", HIT, damage(5))
    assert fight.mode("bron", "orc") == STRAIGHT


def test_a_mind_spike_shows_the_invisible_to_its_caster_alone():
    fight = Casting("mind spike", fighter(), orc(conditions=["invisible"]), edition=2024)
    fight.cast("mind spike", "orc", FAILS, damage(5))
    assert sees(fight, "ilse", "orc") and not sees(fight, "bron", "orc")


@both_editions
@pytest.mark.parametrize(
    ("option", "condition"), [("blindness", "blinded"), ("deafness", "deafened")]
)
def test_blindness_or_deafness_lasts_until_a_constitution_save(edition, option, condition):
    fight = Casting("blindness/deafness", orc(), edition=edition).begin()
    fight.cast("blindness/deafness", "orc", FAILS, option=option)
    assert fight.has("orc", condition)
    fight.end_turn()
    assert fight.end_turn(("save.ends", 16))["save.ends"].about == "Constitution"
    assert not fight["orc"].statuses


@both_editions
def test_fog_blocks_sight_into_it_and_through_it_but_not_past_it(edition):
    others = (orc("K6", "within"), orc("T6", "behind"), orc("H1", "aside"))
    fight = Casting("fog cloud", *others, edition=edition)
    fight.cast("fog cloud", at="K6")
    assert [sees(fight, "ilse", one["id"]) for one in others] == [False, False, True]


@both_editions
def test_fog_is_20_ft_wider_for_each_level(edition):
    action = Casting("fog cloud", edition=edition).action("ilse", "fog cloud")
    assert [action.at_slot(slot).area.size_ft for slot in (1, 3)] == [20, 60]


@both_editions
@pytest.mark.parametrize(("spell", "mode"), [("darkness", ADVANTAGE), ("fog cloud", STRAIGHT)])
@pytest.mark.parametrize("sense", ["darkness sight", "truesight"])
def test_one_who_sees_through_darkness_has_the_better_of_it(edition, spell, mode, sense):
    keen = fighter(**trait(modifiers=[{"to": sense, "at_least": 120}]))
    fight = Casting(spell, keen, orc(), edition=edition)
    fight.cast(spell, at="D6")
    assert (fight.mode("bron", "orc"), fight.mode("orc", "bron")) == (mode, -mode)


def test_darkness_on_a_thing_in_the_hand_goes_with_its_caster():
    fight = Casting("darkness", orc("T6"))
    fight.cast("darkness", at="B6", option="on what it holds")
    fight.move("ilse", "H6")
    assert not sees(fight, "orc", "ilse") and (1, 5) not in fight.zone("darkness").squares


@both_editions
@pytest.mark.parametrize(("slot", "lasts"), [(3, False), (4, True)])
@pytest.mark.parametrize("order", [1, -1])
def test_daylight_ends_darkness_of_up_to_level_3(edition, slot, lasts, order):
    fight = Casting("darkness,daylight", edition=edition)
    for spell, level in [("darkness", slot), ("daylight", 3)][::order]:
        fight.cast(spell, at="K6", slot=level)
    assert bool(fight.zone("darkness")) == bool(fight["ilse"].concentrating) == lasts


@both_editions
@pytest.mark.parametrize(("square", "lasts"), [("H6", False), ("C6", True)])
def test_destroying_water_ends_the_fog_that_it_touches(edition, square, lasts):
    fight = Casting("fog cloud,create or destroy water", edition=edition)
    fight.cast("fog cloud", at="M6")
    fight.cast("create or destroy water", at=square)
    assert bool(fight.zone("fog cloud")) == lasts


@both_editions
def test_silence_deafens_stops_thunder_and_bars_spoken_spells(edition):
    spells = "silence,fire bolt,hypnotic pattern"
    fight = Casting(spells, orc("K6"), orc("F6", "ogre", size="large"), edition=edition)
    fight.cast("silence", at="B6")
    assert fight.has("ilse", "deafened") and "thunder" in fight["ilse"].stats.immune
    assert fight.objections("ilse", "fire bolt", "orc") == [
        "Ilse cannot cast spells while silenced"
    ]
    assert not fight.objections("ilse", "hypnotic pattern", at="K6")
    assert not fight["ogre"].statuses  # it is partly outside
    fight.move("ilse", "B1")
    assert not fight["ilse"].statuses


def test_one_who_is_silenced_is_not_offered_a_spoken_reaction():
    fight = Casting("silence,shield", orc("C6"))
    fight.cast("silence", at="B6")
    fight.use("orc", "club", "ilse", ("attack", 12), damage(1), ("concentration", 20))


def test_mirror_images_in_2014_draw_attacks_on_6_then_8_then_11():
    fight = Casting("mirror image", orc("C6"), ilse={"ac": 18, "dex": 14})
    fight.cast("mirror image")
    for needs in (6, 8, 11):
        assert fight.use("orc", "club", "ilse", ("decoy", needs - 1), MISS)["attack"].dc == 18
        assert fight.use("orc", "club", "ilse", ("decoy", needs), ("attack", 11))["attack"].dc == 12
        fight.use("orc", "club", "ilse", ("decoy", needs), ("attack", 12))
    assert not fight["ilse"].statuses and not fight.damage("ilse")
    assert "A duplicate of Ilse is destroyed, which leaves 2." in fight.transcript.public


def test_mirror_images_in_2024_each_take_a_hit_on_3_or_more():
    fight = Casting("mirror image", orc("C6"), edition=2024)
    fight.cast("mirror image")
    fight.use("orc", "club", "ilse", MISS)
    fight.use("orc", "club", "ilse", HIT, ("decoy", 2), ("decoy", 2), ("decoy", 3))
    script = fight.use("orc", "club", "ilse", HIT, ("decoy", 2), ("decoy", 2), damage(5))
    assert (script["decoy"].dice, fight.damage("ilse")) == ("1d6", 5)


@both_editions
def test_mirror_images_do_not_fool_blindsight(edition):
    fight = Casting("mirror image", orc("C6", blindsight_ft=30), edition=edition)
    fight.cast("mirror image")
    fight.club("orc", "ilse", 5)


@pytest.mark.parametrize(
    ("edition", "passed_over"), [(2014, Fraction(5, 20)), (2024, Fraction(1, 27))]
)
def test_the_odds_of_a_blow_count_mirror_images(edition, passed_over):
    fight = Casting("mirror image", orc("C6"), edition=edition)
    fight.cast("mirror image")
    assert fight.odds("orc", "club", "ilse").chance["hit"] == Fraction(11, 20) * passed_over


def test_color_spray_in_2014_blinds_6d10_hp_of_those_who_can_see():
    others = (
        orc("C6", hp=20),
        orc("D6", "sightless", hp=1, conditions=["blinded"]),
        orc("E6", "big", hp=21),
    )
    fight = Casting("color spray", *others)
    assert fight.cast("color spray", "", ("hp.pool", 20), at="E6", slot=2)["hp.pool"].dice == "8d10"
    assert [fight.has(one, "blinded") for one in ("orc", "big")] == [True, False]


def test_color_spray_in_2024_blinds_until_the_casters_next_turn_ends():
    fight = Casting("color spray", orc(), edition=2024).begin()
    assert fight.cast("color spray", "", FAILS, at="E6")["save"].about == "Constitution"
    fight.pass_to("ilse")
    assert fight.has("orc", "blinded")
    fight.end_turn()
    assert not fight.has("orc", "blinded")


def test_without_a_map_the_gm_says_who_is_inside_a_silence():
    gm = Gm(caster("silence"), orc(), orc("E6", "other"), mapless=True)
    gm.use("ilse", "silence", "orc")
    gm.use("ilse", "inside silence", "orc,other")
    gm.use("ilse", "out of silence", "other")
    assert gm.has("orc", "silenced") and gm.has("orc", "deafened") and not gm["other"]["statuses"]
    gm.end_spell()
    assert not gm["orc"]["statuses"]
