"""Spells of levels 0 to 3 that charm, curse, slow or put to sleep, and those that end others."""

from fractions import Fraction

import pytest

from knockabout.engine.costs import can_react
from knockabout.engine.dice.dice import ADVANTAGE, DISADVANTAGE, STRAIGHT
from knockabout.engine.statuses.speed import speed_now_ft
from knockabout.odds.blow_odds import blow_odds
from tests.content.casting import FAILS, HIT, MISS, SAVES, Casting, both_editions, damage
from tests.content.gm import CLUB, caster, fighter, orc
from tests.support.steps import act, trait


def mage(*spells, **keys):
    usual = {"creature_id": "mage", "at": "K6", "side": "foes", "pc": False, "slots": [4] * 9}
    return caster(*spells, **usual | keys)


def test_sleep_in_2014_takes_5d8_hp_of_creatures_from_the_weakest_up():
    others = (
        orc("K6", hp=12),
        orc("K7", "small", hp=7),
        orc("K8", "big", hp=13),
        orc("L6", "zombie", hp=1, type="undead"),
        orc("L7", "golem", hp=1, condition_immune=["charmed"]),
        orc("L8", "elf", hp=1, **trait(immune="magical sleep")),
        orc("M7", "dozing", hp=1, conditions=["unconscious"]),
    )
    fight = Casting("sleep", *others)
    assert fight.cast("sleep", "", ("hp.pool", 19), at="K7")["hp.pool"].dice == "5d8"
    assert [one["id"] for one in others if fight.has(one["id"], "slumbering")] == ["orc", "small"]


def test_the_odds_of_sleep_count_those_who_come_first():
    # 7d8 make 56 in just one way.
    fight = Casting("sleep", orc("K6", hp=30), orc("K9", "small", hp=26))
    action = fight.action("ilse", "sleep", slot=2)
    odds = blow_odds(fight.fight, fight.rules, fight["ilse"], action, fight["orc"])
    assert odds.chance["hit"] == Fraction(1, 8**7)


def test_sleep_in_2024_takes_two_failed_saves():
    others = (orc("K6"), orc("K7", "strong"), orc("L6", "golem", condition_immune=["exhaustion"]))
    fight = Casting("sleep", *others, fighter("J6"), edition=2024).begin()
    fight.cast("sleep", "", FAILS, FAILS, at="K6")
    assert fight.has("orc", "incapacitated") and not fight.has("orc", "unconscious")
    fight.end_turn()
    fight.end_turn(FAILS)
    fight.end_turn(SAVES)
    assert fight.has("orc", "unconscious") and not fight["strong"].statuses
    fight.end_spell()
    assert fight.state("orc") == {"prone"}


@pytest.mark.parametrize(
    ("spell", "edition", "roll"),
    [
        ("sleep", 2014, ("hp.pool", 40)),
        ("sleep", 2024, FAILS),
        ("hypnotic pattern", 2014, FAILS),
        ("hypnotic pattern", 2024, FAILS),
    ],
)
@pytest.mark.parametrize("is_shaken", [False, True])
def test_damage_or_a_shake_ends_sleep_and_a_trance(spell, edition, roll, is_shaken):
    fight = Casting(
        f"{spell},magic missile", orc("K6", hp=40), orc("A1", "friend"), edition=edition
    )
    fight.cast(spell, "", roll, at="K6")
    assert fight.has("orc", "incapacitated")
    if is_shaken:
        fight.do("friend", "rouse", on="orc")
    else:
        fight.cast("magic missile", "orc", damage(6))
    assert not fight["orc"].statuses


@both_editions
def test_a_hypnotic_pattern_roots_those_who_see_it_and_can_be_charmed(edition):
    others = (
        orc("K6"),
        orc("L6", "blind", conditions=["blinded"]),
        orc("M6", "golem", condition_immune=["charmed"]),
    )
    fight = Casting("hypnotic pattern", *others, edition=edition)
    fight.cast("hypnotic pattern", "", FAILS, FAILS, at="K6")
    assert [fight.has(one["id"], "incapacitated") for one in others] == [True, False, False]
    assert speed_now_ft(fight["orc"], 30) == 0


@both_editions
@pytest.mark.parametrize(
    ("spell", "kind", "mode"),
    [("charm person", "humanoid", ADVANTAGE), ("animal friendship", "beast", STRAIGHT)],
)
def test_a_charm_lasts_until_the_casters_side_does_harm(edition, spell, kind, mode):
    others = (fighter(), orc(type=kind, int=3), orc("E6", "rival", type="giant"))
    fight = Casting(spell, *others, edition=edition)
    assert fight.objections("ilse", spell, "rival")
    assert fight.cast(spell, "orc", FAILS)["save"].roll_mode == mode
    fight.club("rival", "orc", 3)
    assert fight.has("orc", "charmed")
    fight.club("bron", "orc", 3)
    assert not fight.has("orc", "charmed")


@pytest.mark.parametrize(("edition", "is_refused"), [(2014, True), (2024, False)])
def test_a_clever_beast_is_beyond_friendship_in_2014(edition, is_refused):
    fight = Casting("animal friendship", orc(type="beast", int=4), edition=edition)
    assert bool(fight.objections("ilse", "animal friendship", "orc")) == is_refused


@pytest.mark.parametrize(("edition", "charms"), [(2014, False), (2024, True)])
def test_a_suggestion_ends_when_its_caster_does_harm(edition, charms):
    fight = Casting("suggestion,fire bolt", orc(), edition=edition)
    fight.cast("suggestion", "orc", FAILS)
    assert fight.has("orc", "suggestion") and fight.has("orc", "charmed") == charms
    fight.cast("fire bolt", "orc", HIT, damage(2))
    assert not fight["ilse"].concentrating


@both_editions
def test_calm_emotions_puts_off_a_friends_fear_and_a_foes_anger(edition):
    others = (fighter("K6", conditions=["frightened"]), orc("L6"))
    fight = Casting("calm emotions", *others, edition=edition)
    assert fight.cast("calm emotions", "", FAILS, at="K6")["save"].about == "Charisma"
    assert fight.mode("bron", "orc") == STRAIGHT and fight.has("orc", "indifferent")
    fight.end_spell()
    assert fight.mode("bron", "orc") == DISADVANTAGE


@both_editions
def test_enthrall_marks_those_who_fail(edition):
    fight = Casting("enthrall", edition=edition)
    fight.cast("enthrall", "orc", FAILS)
    assert fight.has("orc", "enthralled")


@both_editions
def test_slow_takes_six_and_leaves_them_little(edition):
    quick = {"name": "quick", "cost": "bonus", "to_hit": 0, "damage": "1 piercing"}
    crowd = [orc(f"L{row}", f"orc-{row}") for row in range(3, 9)]
    slowed = orc("K6", attacks_per_action=2, attack=[CLUB, quick])
    fight = Casting("slow", slowed, fighter("J6"), *crowd, edition=edition).begin()
    fight.cast("slow", "", FAILS, *[SAVES] * 5, at="K6")
    stats = fight["orc"].stats
    assert (speed_now_ft(fight["orc"], 30), stats.ac, can_react(fight["orc"])) == (15, 8, False)
    fight.end_turn()
    fight.use("orc", "club", "bron", MISS)
    assert fight.objections("orc", "club", "bron") == ["Orc has used its action"]
    assert "but not both" in fight.objections("orc", "quick", "bron")[0]
    fight.end_turn(("save.ends", 15))
    fight.pass_to("orc")
    fight.use("orc", "quick", "bron", MISS)
    assert "but not both" in fight.objections("orc", "club", "bron")[0]


def test_slow_in_2024_spoils_one_spell_in_four_that_needs_gestures():
    fight = Casting("slow", mage("longstrider", "blur"), edition=2024)
    fight.cast("slow", "", FAILS, at="K6")
    fight.cast("blur", user="mage")
    assert fight.cast("longstrider", "mage", ("table", 4), user="mage")["table"].dice == "1d4"
    assert not fight.has("mage", "longstrider") and fight["mage"].count("level 1 slot") == 1
    fight.cast("longstrider", "mage", ("table", 3), user="mage")
    assert fight.has("mage", "longstrider")


def test_slow_in_2014_makes_half_of_all_spells_take_a_second_action():
    fight = Casting("slow", mage("longstrider", "shield of faith"))
    fight.cast("slow", "", FAILS, at="K6")
    fight.cast("shield of faith", "mage", user="mage")
    fight.cast("longstrider", "mage", ("table", 11), user="mage")
    assert not fight.has("mage", "longstrider")
    fight.cast("longstrider", "mage", user="mage")
    assert fight.has("mage", "longstrider") and fight["mage"].count("level 1 slot") == 2
    fight.cast("longstrider", "mage", ("table", 10), user="mage")


@pytest.mark.parametrize(("edition", "dodges"), [(2014, False), (2024, True)])
def test_a_curse_can_waste_an_action(edition, dodges):
    fight = Casting("bestow curse", orc("C6"), edition=edition).begin()
    fight.cast("bestow curse", "orc", FAILS, option="wasted actions")
    assert fight.end_turn(FAILS)["save"].dc == 16
    assert (fight["orc"].actions_left, fight.has("orc", "dodging")) == (0, dodges)


@both_editions
def test_a_curse_can_spoil_attacks_on_its_caster_or_one_ability(edition):
    others = (fighter("C5"), orc("C6"), orc("B5", "weak"))
    fight = Casting("bestow curse,sacred flame", *others, edition=edition)
    fight.cast("bestow curse", "orc", FAILS, option="attacks", slot=5)
    fight.cast("bestow curse", "weak", FAILS, option="dexterity", slot=5)
    assert (fight.mode("orc", "ilse"), fight.mode("orc", "bron")) == (DISADVANTAGE, STRAIGHT)
    assert fight.cast("sacred flame", "weak", SAVES)["save"].roll_mode == DISADVANTAGE


@both_editions
def test_a_curse_can_add_a_d8_to_its_casters_attacks_and_spells(edition):
    fight = Casting(
        "bestow curse,fire bolt,sacred flame", fighter("C5"), orc("C6"), edition=edition
    )
    fight.cast("bestow curse", "orc", FAILS, option="extra damage")
    assert fight.cast("fire bolt", "orc", HIT, damage(10), damage(3)).asked[2].dice == "1d8"
    assert fight.cast("sacred flame", "orc", FAILS, damage(10), damage(4)).asked[2].dice == "1d8"
    fight.club("bron", "orc", 1)
    assert fight.damage("orc") == 28


@both_editions
@pytest.mark.parametrize(
    ("slot", "rounds", "concentrates"),
    [(3, 10, True), (4, 100, True), (5, 4800, False), (7, 14400, False), (9, 0, False)],
)
def test_a_higher_slot_makes_a_curse_last(edition, slot, rounds, concentrates):
    fight = Casting("bestow curse", orc("C6"), edition=edition)
    fight.cast("bestow curse", "orc", FAILS, slot=slot)
    assert (fight["orc"].statuses[0].turns, bool(fight["ilse"].concentrating)) == (
        rounds,
        concentrates,
    )


@pytest.mark.parametrize(
    ("edition", "curse"), [(2014, "bestow curse"), (2024, "bestow curse"), (2024, "hex")]
)
def test_remove_curse_ends_curses_and_nothing_else(edition, curse):
    fight = Casting("remove curse,longstrider", fighter(), mage(curse, at="D6"), edition=edition)
    fight.cast("longstrider", "bron")
    fight.cast(curse, "bron", *[FAILS] * (curse != "hex"), user="mage")
    fight.cast("remove curse", "bron")
    assert fight.state("bron") == {"longstrider"}


@both_editions
def test_dispel_magic_ends_low_spells_and_needs_a_check_for_each_higher_one(edition):
    spells = ("longstrider", "mage armor", "aid")
    fight = Casting("dispel magic", mage(*spells, conditions=["poisoned"]), edition=edition)
    for spell, slot in zip(spells, (3, 4, 6), strict=True):
        fight.cast(spell, "mage", user="mage", slot=slot)
    script = fight.cast("dispel magic", "mage", ("check", 10), ("check", 11))
    assert [(one.about, one.bonus, one.dc) for one in script.asked] == [
        ("Intelligence", 4, 14),
        ("Intelligence", 4, 16),
    ]
    assert fight.state("mage") == {"poisoned", "aid"}
    fight.cast("dispel magic", "mage", slot=6)
    assert fight.state("mage") == {"poisoned"}


def test_dispelling_one_of_a_spells_targets_leaves_the_rest():
    fight = Casting("dispel magic", mage("bless"), orc())
    fight.cast("bless", "mage,orc", user="mage")
    fight.cast("dispel magic", "mage")
    assert fight.has("orc", "blessed") and not fight.has("mage", "blessed")


@pytest.mark.parametrize("spell", ["fog cloud", "grease"])
def test_dispel_magic_ends_the_zone_that_it_is_aimed_at(spell):
    fight = Casting("dispel magic", mage(spell))
    fight.cast(spell, user="mage", at="P6")
    fight.cast("dispel magic", at="C6", option="area")
    assert fight.zone(spell)
    fight.cast("dispel magic", at="P6", option="area")
    assert not fight.zone(spell) and not fight["mage"].concentrating


def test_dispelling_a_caster_ends_the_zone_that_follows_it():
    fight = Casting("dispel magic", mage("spirit guardians"))
    fight.cast("spirit guardians", user="mage", slot=4)
    fight.cast("dispel magic", "mage", ("check", 10))
    assert not fight.fight.zones and not fight["mage"].concentrating


def test_a_dispelled_weapon_can_strike_no_more():
    fight = Casting("dispel magic", mage("spiritual weapon"))
    fight.cast("spiritual weapon", user="mage", at="H6", option="at a square")
    fight.cast("dispel magic", at="H6", option="area")
    assert not fight.fight.zones and not fight["mage"].statuses


def test_a_dispelled_summons_vanishes():
    fight = Casting("dispel magic", mage("conjure animals"))
    fight.cast("conjure animals", user="mage", at="H6", form="brown bear")
    bear = fight.fight.creatures[-1]
    fight.cast("dispel magic", bear.id)
    assert fight.has(bear.id, "gone")


def test_a_dispel_that_makes_no_check_leaves_higher_spells_alone():
    cleanser = orc(attack=act({"do": "dispel", "level": 1}))
    fight = Casting("longstrider,mage armor", cleanser)
    fight.cast("longstrider", "ilse")
    fight.cast("mage armor", "ilse", slot=2)
    fight.use("orc", "act", "ilse")
    assert fight.state("ilse") == {"mage armor"}
