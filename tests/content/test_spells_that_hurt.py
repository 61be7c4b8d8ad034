"""Spells of levels 0 to 3 that deal damage, with the numbers that the SRDs print."""

from fractions import Fraction
from itertools import product

import pytest

from knockabout.engine.dice.dice import ADVANTAGE, DISADVANTAGE, STRAIGHT
from knockabout.engine.dice.faces import ways_by_highest_faces, ways_by_matching
from knockabout.engine.model.damage import format_damage
from tests.content.casting import (
    CRITICAL,
    EDITIONS,
    FAILS,
    HIT,
    MISS,
    SAVES,
    Casting,
    both_editions,
    damage,
)
from tests.content.gm import Gm, caster, fighter, orc

OLD, NEW = (2014,), (2024,)
# The save, or else an attack roll. Then the damage, at its own level and with a level 5 slot.
BLOWS = [
    ("acid arrow", EDITIONS, "", "4d4 acid", "7d4 acid"),
    ("acid splash", EDITIONS, "Dexterity", "2d6 acid", None),
    ("call lightning", EDITIONS, "Dexterity, half", "3d10 lightning", "5d10 lightning"),
    ("chill touch", OLD, "", "2d8 necrotic", None),
    ("chill touch", NEW, "", "2d10 necrotic", None),
    ("chromatic orb", NEW, "", "3d8 fire", "7d8 fire"),
    ("flaming sphere", EDITIONS, "Dexterity, half", "2d6 fire", "5d6 fire"),
    ("glyph of warding", EDITIONS, "Dexterity, half", "5d8 fire", "7d8 fire"),
    ("hellish rebuke", EDITIONS, "Dexterity, half", "2d10 fire", "6d10 fire"),
    ("ice knife", NEW, "", "1d10 piercing", "1d10 piercing"),
    ("inflict wounds", OLD, "", "3d10 necrotic", "7d10 necrotic"),
    ("inflict wounds", NEW, "Constitution, half", "2d10 necrotic", "6d10 necrotic"),
    ("mind spike", NEW, "Wisdom, half", "3d8 psychic", "6d8 psychic"),
    ("moonbeam", EDITIONS, "Constitution, half", "2d10 radiant", "5d10 radiant"),
    ("poison spray", OLD, "Constitution", "2d12 poison", None),
    ("poison spray", NEW, "", "2d12 poison", None),
    ("produce flame", OLD, "", "2d8 fire", None),
    ("ray of sickness", NEW, "", "2d8 poison", "6d8 poison"),
    ("shocking grasp", EDITIONS, "", "2d8 lightning", None),
    ("sorcerous burst", NEW, "", "2d8 fire", None),
    ("spiritual weapon", OLD, "", "1d8+4 force", "2d8+4 force"),
    ("spiritual weapon", NEW, "", "1d8+4 force", "4d8+4 force"),
    ("starry wisp", NEW, "", "2d8 radiant", None),
    ("vampiric touch", EDITIONS, "", "3d6 necrotic", "5d6 necrotic"),
    ("vicious mockery", OLD, "Wisdom", "2d4 psychic", None),
    ("vicious mockery", NEW, "Wisdom", "2d6 psychic", None),
]
SAVE_NAMES = {1: "Dexterity", 2: "Constitution", 4: "Wisdom"}


@pytest.mark.parametrize(
    ("spell", "edition", "save", "dice", "upcast"),
    [(spell, edition, *rest) for spell, editions, *rest in BLOWS for edition in editions],
)
def test_a_spell_deals_the_damage_that_its_srd_prints(spell, edition, save, dice, upcast):
    action = Casting(spell, edition=edition).action("ilse", spell)
    if save:
        assert SAVE_NAMES[action.save.abilities[0]] + ", half" * action.save.half == save
        assert action.save.dc == 16
    else:
        assert action.to_hit == 8
    assert format_damage(action.damage) == dice
    if upcast:
        assert format_damage(action.at_slot(5).damage) == upcast


@both_editions
def test_acid_arrow_burns_again_at_the_end_of_the_targets_next_turn(edition):
    fight = Casting("acid arrow", orc(), edition=edition).begin()
    fight.cast("acid arrow", "orc", HIT, damage(10), slot=3)
    fight.end_turn()
    assert fight.end_turn(damage(7))["damage"].dice == "3d4"
    fight.pass_to("ilse")
    assert fight.damage("orc") == 17


def test_acid_arrow_does_half_on_a_miss_and_no_more():
    fight = Casting("acid arrow", orc()).begin()
    fight.cast("acid arrow", "orc", MISS, damage(11))
    fight.pass_to("ilse")
    assert fight.damage("orc") == 5


def test_acid_splash_in_2014_takes_two_who_are_side_by_side():
    fight = Casting("acid splash", orc(), orc("E6", "near"), orc("F6", "far"))
    assert not fight.objections("ilse", "acid splash", "orc,near")
    assert "allows 5 ft" in fight.objections("ilse", "acid splash", "orc,far")[0]


@pytest.mark.parametrize(("edition", "healed"), [(2014, 5), (2024, 0)])
def test_chill_touch_stops_healing_until_the_casters_next_turn_starts_or_ends(edition, healed):
    fight = Casting("chill touch,healing word", orc("C6"), edition=edition).begin()
    fight.cast("chill touch", "orc", HIT, damage(9))
    fight.cast("healing word", "orc")
    assert fight.damage("orc") == 9
    assert "It does nothing for Orc." in fight.transcript.public
    fight.pass_to("ilse")
    fight.cast("healing word", "orc", *[("healing", healed)] * bool(healed))
    assert fight.damage("orc") == 9 - healed


def test_chill_touch_in_2014_spoils_an_undeads_aim_at_the_caster_alone():
    fight = Casting("chill touch", fighter("C5"), orc("C6", type="undead"))
    fight.cast("chill touch", "orc", HIT, damage(9))
    assert (fight.mode("orc", "ilse"), fight.mode("orc", "bron")) == (DISADVANTAGE, STRAIGHT)


@pytest.mark.parametrize(("edition", "can_parry"), [(2014, False), (2024, True)])
def test_shocking_grasp_lets_the_caster_walk_away(edition, can_parry):
    parry = {"name": "parry", "trigger": "hit", "cost": "reaction"}
    foe = orc("C6", attack=[{"name": "club", "to_hit": 0, "damage": "1 piercing"}, parry])
    fight = Casting("shocking grasp,fire bolt", foe, edition=edition).begin()
    fight.cast("shocking grasp", "orc", HIT, damage(9))
    fight.move("ilse", "B9")
    offer = [("reaction.parry", "no")] * can_parry
    fight.cast("fire bolt", "orc", ("attack", 2), *offer, damage(2))


@both_editions
def test_vicious_mockery_spoils_one_attack(edition):
    fight = Casting("vicious mockery", edition=edition)
    fight.cast("vicious mockery", "orc", FAILS, damage(4))
    assert fight.use("orc", "club", "bron", MISS)["attack"].roll_mode == DISADVANTAGE
    assert fight.mode("orc", "bron") == STRAIGHT


def test_ray_of_sickness_poisons_until_the_casters_next_turn_ends():
    fight = Casting("ray of sickness", edition=2024).begin()
    fight.cast("ray of sickness", "orc", HIT, damage(9))
    fight.pass_to("ilse")
    assert fight.has("orc", "poisoned")
    fight.end_turn()
    assert not fight.has("orc", "poisoned")


@both_editions
def test_hellish_rebuke_is_offered_to_one_whom_a_foe_has_hurt(edition):
    fight = Casting("hellish rebuke", orc("C6"), edition=edition)
    fight.club("orc", "ilse", 3, ("reaction.hellish-rebuke", "yes"), SAVES, damage(13))
    assert fight.damage("orc") == 6
    assert fight["ilse"].count("level 1 slot") == 1


@pytest.mark.parametrize("roll", [[HIT, damage(5)], [MISS]])
def test_an_ice_knife_bursts_on_all_within_5_ft_hit_or_miss(roll):
    others = (orc("F6"), orc("G7", "near"), orc("H6", "far"))
    fight = Casting("ice knife", *others, edition=2024)
    script = fight.cast("ice knife", "orc", *roll, SAVES, FAILS, damage(8), slot=2)
    assert script.asked[-1].dice == "3d6"
    assert [fight.damage(one) for one in ("orc", "near", "far")] == [5 * (len(roll) - 1), 8, 0]


def test_the_odds_of_an_ice_knife_count_its_burst():
    # 19 in 20 hit, one of them twice as hard. A +0 save fails DC 16 on 15 faces.
    odds = Casting("ice knife", orc("F6"), edition=2024).odds("ilse", "ice knife", "orc")
    mean = sum(total * chance for total, chance in odds.damage.items())
    assert mean == Fraction(11, 2) + Fraction(15, 20) * 7


@both_editions
def test_vampiric_touch_heals_half_of_what_it_deals_and_can_be_used_again(edition):
    fight = Casting("vampiric touch", orc("C6", resist=["necrotic"]), edition=edition)
    fight["ilse"].hp = 50
    fight.cast("vampiric touch", "orc", HIT, damage(15))
    assert fight["ilse"].hp == 53
    assert fight.cast("drain again", "orc", HIT, damage(16))["damage"].dice == "3d6"
    assert fight["ilse"].hp == 57


@pytest.mark.parametrize(
    ("spell", "edition", "slot", "granted", "dice"),
    [
        ("flame blade", 2014, 2, "fiery blade", "3d6 fire"),
        ("flame blade", 2014, 5, "fiery blade", "4d6 fire"),
        ("flame blade", 2024, 2, "fiery blade", "3d6+4 fire"),
        ("flame blade", 2024, 5, "fiery blade", "6d6+4 fire"),
        ("produce flame", 2024, 0, "hurl flame", "2d8 fire"),
    ],
)
def test_a_flame_in_the_hand_is_an_attack_for_as_long_as_it_lasts(
    spell, edition, slot, granted, dice
):
    fight = Casting(spell, edition=edition)
    fight.cast(spell, slot=slot)
    action = fight.action("ilse", granted)
    assert (action.to_hit, format_damage(action.damage), action.cost) == (8, dice, "action")


def test_dragons_breath_is_exhaled_by_whoever_was_touched():
    fight = Casting("dragon's breath", edition=2024)
    fight.cast("dragon's breath", "bron", slot=3, option="cold")
    script = fight.cast("exhale", "", SAVES, damage(15), user="bron", at="E6")
    assert (script["save"].dc, script["damage"].dice, script["damage"].about) == (16, "4d6", "cold")
    assert fight.damage("orc") == 7


@both_editions
def test_call_lightning_strikes_again_and_harder_in_a_storm(edition):
    fight = Casting("call lightning", orc("K6"), edition=edition)
    fight.cast("call lightning", "", FAILS, damage(20), at="K6", option="in a storm")
    again = fight.cast("call another bolt", "", SAVES, damage(21), at="L6")
    assert (again["damage"].dice, fight.damage("orc")) == ("4d10", 30)
    fight.end_spell()
    assert not fight["ilse"].statuses


@both_editions
def test_heated_armour_burns_each_round_and_spoils_its_wearers_aim(edition):
    fight = Casting("heat metal", fighter(), orc(), orc("F6", "other"), edition=edition).begin()
    assert fight.cast("heat metal", "orc", damage(9))["damage"].dice == "2d8"
    assert fight.mode("orc", "bron") == DISADVANTAGE
    fight.pass_to("ilse")
    assert fight.mode("orc", "bron") == STRAIGHT
    assert fight.objections("ilse", "heat it again", "other")
    fight.cast("heat it again", "orc", damage(5))
    assert (fight.damage("orc"), fight.mode("orc", "bron")) == (14, DISADVANTAGE)


def test_a_heated_weapon_is_dropped_on_a_failed_save():
    fight = Casting("heat metal")
    fight.cast("heat metal", "orc", damage(9), ("effect.save", 15), option="held")
    assert "Orc drops it." in fight.transcript.private and not fight["orc"].statuses
    fight.cast("heat metal", "orc", damage(9), ("effect.save", 16), option="held")
    assert fight.mode("orc", "bron") == DISADVANTAGE


@pytest.mark.parametrize(("option", "mode"), [("", STRAIGHT), ("metal armour", ADVANTAGE)])
def test_shocking_grasp_in_2014_has_advantage_against_metal_armour(option, mode):
    fight = Casting("shocking grasp", orc("C6"))
    assert fight.cast("shocking grasp", "orc", MISS, option=option)["attack"].roll_mode == mode


def test_a_phantasm_hurts_on_its_makers_turns_until_it_is_seen_through():
    fight = Casting("phantasmal force", orc(), edition=2024).begin()
    assert fight.cast("phantasmal force", "orc", FAILS)["save"].about == "Intelligence"
    assert fight.end_turn(damage(9))["damage"].dice == "2d8"
    fight.cast("study the phantasm", "", ("check", 16), user="orc")
    assert not fight["ilse"].concentrating


def test_ray_of_enfeeblement_in_2014_halves_the_damage_of_strong_blows():
    fight = Casting("ray of enfeeblement")
    fight.cast("ray of enfeeblement", "orc", HIT)
    fight.club("orc", "bron", 7)
    assert fight.damage("bron") == 3


def test_ray_of_enfeeblement_in_2024_takes_a_d8_off_any_damage():
    fight = Casting("ray of enfeeblement", edition=2024)
    fight.cast("ray of enfeeblement", "orc", FAILS)
    script = fight.club("orc", "bron", 7, ("reduction", 5))
    assert (script["attack"].roll_mode, script["reduction"].dice) == (DISADVANTAGE, "1d8")
    assert fight.damage("bron") == 2


def test_ray_of_enfeeblement_in_2024_spoils_one_attack_of_one_who_saves():
    fight = Casting("ray of enfeeblement", edition=2024)
    fight.cast("ray of enfeeblement", "orc", SAVES)
    assert fight.club("orc", "bron", 7)["attack"].roll_mode == DISADVANTAGE
    assert (fight.damage("bron"), fight.mode("orc", "bron")) == (7, STRAIGHT)


@pytest.mark.parametrize("total", [3, 9, 14, 24])
def test_the_ways_behind_a_total_agree_with_counting_every_roll(total):
    rolls = [faces for faces in product(range(1, 9), repeat=3) if sum(faces) == total]
    alike = sum(len(set(faces)) < 3 for faces in rolls)
    assert ways_by_matching(3, 8, total) == (len(rolls) - alike, alike)
    eights = [sum(faces.count(8) == count for faces in rolls) for count in range(4)]
    assert list(ways_by_highest_faces(3, 8, total)) == eights


def test_a_sorcerous_burst_adds_a_die_for_each_8_up_to_the_modifier():
    fight = Casting("sorcerous burst", orc(), edition=2024, ilse={"int": 16})
    fight.cast("sorcerous burst", "orc", HIT, damage(16), damage(8), damage(8), damage(8))
    assert fight.damage("orc") == 40


def test_a_sorcerous_burst_has_the_mean_of_an_exploding_die():
    fight = Casting("sorcerous burst", orc(), edition=2024, ilse={"level": 1, "int": 14})
    odds = fight.odds("ilse", "sorcerous burst", "orc", given="hit")
    mean = sum(total * chance for total, chance in odds.damage.items())
    assert mean == Fraction(9, 2) * (1 + Fraction(1, 8) + Fraction(1, 64))


def test_the_table_asks_what_the_dice_show_only_if_their_total_leaves_a_doubt():
    gm = Gm(caster("sorcerous burst"), orc(), edition=2024)
    gm.use("ilse", "sorcerous burst", "orc", 15, 8)
    asked = gm.use("ilse", "sorcerous burst", "orc", 15, 12, "1", 3, anyway=True)
    assert (asked[2].options, gm.lost("orc")) == (["1", "0"], 23)


def test_a_chromatic_orb_leaps_as_often_as_its_slots_level_and_never_back():
    foes = (orc("F6"), orc("L6", "second"), orc("M6", "third"), orc("N6", "fourth"))
    fight = Casting("chromatic orb", *foes, edition=2024)
    doubles = [HIT, damage(4)]  # all ones
    leaps = [("leap.target", "Second"), *doubles, ("leap.target", "Fourth"), *doubles]
    fight.cast("chromatic orb", "orc", *doubles, *leaps, slot=2)
    assert [fight.damage(one["id"]) for one in foes] == [4, 4, 0, 4]


def test_a_chromatic_orb_whose_dice_all_differ_goes_no_further():
    fight = Casting("chromatic orb", orc("F6"), orc("G6", "second"), edition=2024)
    # Of the 10 ways for three dice to make 6, four have a pair.
    assert (
        fight.cast("chromatic orb", "orc", HIT, damage(6), ("dice.matching", 5)).asked[2].dice
        == "1d10"
    )
    fight.cast("chromatic orb", "orc", CRITICAL, damage(6), ("leap.target", "nobody"))
    assert fight.damage("second") == 0


@both_editions
def test_a_glyph_bursts_once_when_an_enemy_steps_on_it(edition):
    others = (orc("F6"), orc("E9", "near"), orc("J6", "far"))
    fight = Casting("glyph of warding", *others, edition=edition)
    fight.cast("glyph of warding", at="C6")
    fight.move("ilse", "B1")
    fight.move("orc", "D6", FAILS, SAVES, damage(20))
    assert [fight.damage(one["id"]) for one in others] == [20, 10, 0]
    assert not fight.fight.zones


def test_hellish_rebuke_is_not_offered_to_one_whom_the_damage_drops():
    fight = Casting("hellish rebuke", orc("C6"), ilse={"hp": 3})
    fight.club("orc", "ilse", 3)
    assert not fight.damage("orc")
