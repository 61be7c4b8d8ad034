"""Spells of levels 0 to 3 that heal, ward and strengthen."""

from fractions import Fraction

import pytest

from knockabout.engine.dice.dice import ADVANTAGE, DISADVANTAGE, STRAIGHT
from knockabout.engine.health.dying import roll_death_save
from knockabout.engine.health.wounds import kill
from knockabout.engine.statuses.speed import speed_now_ft
from tests.content.casting import FAILS, HIT, MISS, SAVES, Casting, both_editions, damage
from tests.content.gm import CLUB, fighter, orc
from tests.support.steps import act, apply, save


def imposing(condition, **lasting):
    return act(save(apply(conditions=condition, **lasting), ability="wis"))


@both_editions
def test_aid_raises_hp_and_their_maximum_by_5_a_level(edition):
    fight = Casting("aid", edition=edition)
    fight["bron"].hp = 40
    fight.cast("aid", "ilse,bron", slot=3)
    assert [(fight[one].hp, fight[one].max_hp) for one in ("ilse", "bron")] == [
        (110, 110),
        (50, 110),
    ]


@pytest.mark.parametrize(
    ("spell", "edition", "before", "after"),
    [
        ("barkskin", 2014, 12, 16),
        ("barkskin", 2024, 12, 17),
        ("barkskin", 2024, 18, 18),
        ("shield of faith", 2014, 12, 14),
        ("shield of faith", 2024, 12, 14),
        ("mage armor", 2014, 12, 15),
        ("mage armor", 2024, 12, 15),
        ("mage armor", 2024, 16, 16),
    ],
)
def test_a_spell_sets_or_raises_ac(spell, edition, before, after):
    fight = Casting(spell, fighter(ac=before, dex=14), edition=edition)
    fight.cast(spell, "bron")
    assert fight["bron"].stats.ac == after


def test_a_bonus_to_ac_is_added_to_mage_armor():
    fight = Casting("mage armor,shield of faith", fighter(ac=12, dex=14))
    fight.cast("shield of faith", "bron")
    fight.cast("mage armor", "bron")
    assert fight["bron"].stats.ac == 17


@pytest.mark.parametrize(
    ("spell", "edition", "targets", "dice", "upcast"),
    [
        ("mass healing word", 2014, 6, "1d4+4", "3d4+4"),
        ("mass healing word", 2024, 6, "2d4+4", "4d4+4"),
        ("prayer of healing", 2014, 6, "2d8+4", "5d8+4"),
        ("prayer of healing", 2024, 5, "2d8", "5d8"),
    ],
)
def test_a_spell_heals_several(spell, edition, targets, dice, upcast):
    action = Casting(spell, edition=edition).action("ilse", spell)
    assert (action.targets, str(action.outlook.heal)) == (targets, dice)
    assert str(action.at_slot(5).outlook.heal) == upcast


@pytest.mark.parametrize(("edition", "dice"), [(2014, "1d4+14"), (2024, "2d4+14")])
def test_false_life_gives_5_more_for_each_level(edition, dice):
    fight = Casting("false life", edition=edition)
    assert fight.cast("false life", "", ("temporary-hp", 17), slot=3)["temporary-hp"].dice == dice
    assert fight["ilse"].temp_hp == 17


@pytest.mark.parametrize(("edition", "cost"), [(2014, "action"), (2024, "bonus")])
def test_ten_goodberries_heal_1_each(edition, cost):
    fight = Casting("goodberry", edition=edition)
    fight["bron"].hp = 50
    fight.cast("goodberry", "ilse")
    for _ in range(10):
        assert not fight.objections("ilse", "give a goodberry", "bron")
        fight.cast("give a goodberry", "bron")
    assert fight.objections("ilse", "give a goodberry", "bron")
    assert (fight["bron"].hp, fight.action("ilse", "give a goodberry").cost) == (60, cost)


@pytest.mark.parametrize(("edition", "healed"), [(2014, 12), (2024, 20)])
def test_a_beacon_of_hope_helps_death_saves_and_makes_healing_whole(edition, healed):
    others = (fighter(hp=30), orc(attack=[CLUB, imposing("charmed")]))
    fight = Casting("beacon of hope,cure wounds", *others, edition=edition)
    fight.cast("beacon of hope", "bron")
    assert fight.use("orc", "act", "bron", SAVES)["save"].roll_mode == ADVANTAGE
    fight["bron"].hp = 1
    fight.club("orc", "bron", 1)
    script = fight.play(lambda scene: roll_death_save(scene, fight["bron"]), ("death.save", 10))
    assert script["death.save"].roll_mode == ADVANTAGE
    fight.cast("cure wounds", "bron")
    assert fight["bron"].hp == healed


@both_editions
def test_revivify_brings_back_the_dead_with_1_hp(edition):
    fight = Casting("revivify", edition=edition)
    fight.play(lambda scene: kill(scene, fight["bron"]))
    fight.cast("revivify", "bron")
    assert (fight["bron"].life, fight["bron"].hp) == ("alive", 1)


@both_editions
@pytest.mark.parametrize("condition", ["blinded", "deafened", "paralyzed", "poisoned"])
def test_lesser_restoration_ends_the_one_condition_that_is_chosen(edition, condition):
    afflicted = fighter(conditions=[condition, "frightened"])
    fight = Casting("lesser restoration", afflicted, edition=edition)
    fight.cast("lesser restoration", "bron", option=condition)
    assert fight.state("bron") == {"frightened"}


@pytest.mark.parametrize(("edition", "kept"), [(2014, 0), (2024, 4)])
def test_heroism_gives_temporary_hp_each_turn_and_bars_fear(edition, kept):
    fight = Casting("heroism", fighter(), orc(attack=imposing("frightened")), edition=edition)
    fight.begin().cast("heroism", "bron")
    fight.end_turn()
    fight.use("orc", "act", "bron", FAILS)
    assert (fight["bron"].temp_hp, fight.has("bron", "frightened")) == (4, False)
    fight.end_spell()
    assert fight["bron"].temp_hp == kept


def test_the_end_of_heroism_leaves_temporary_hp_from_elsewhere():
    fight = Casting("heroism")
    fight.cast("heroism", "bron")
    fight["bron"].temp_hp = 5
    fight.end_spell()
    assert fight["bron"].temp_hp == 5


@both_editions
def test_longstrider_adds_10_ft(edition):
    fight = Casting("longstrider", edition=edition)
    fight.cast("longstrider", "bron")
    assert speed_now_ft(fight["bron"], 30) == 40


@both_editions
def test_expeditious_retreat_dashes_now_and_as_a_bonus_action_later(edition):
    fight = Casting("expeditious retreat", orc("T1"), edition=edition).begin()
    fight.cast("expeditious retreat")
    assert fight["ilse"].dashes == 1
    fight.pass_to("ilse")
    fight.cast("expeditious dash")
    assert (fight["ilse"].dashes, fight["ilse"].actions_left) == (1, 1)


@both_editions
@pytest.mark.parametrize(("option", "taken"), [("fire", 5), ("cold", 11)])
def test_protection_from_energy_halves_one_type(edition, option, taken):
    fight = Casting("protection from energy,fire bolt", fighter("D6"), edition=edition)
    fight["bron"].x -= 1
    fight.cast("protection from energy", "bron", option=option)
    fight.cast("fire bolt", "bron", HIT, damage(11))
    assert fight.damage("bron") == taken


@both_editions
def test_protection_from_poison_cures_it_and_helps_against_more(edition):
    venom = imposing("poisoned", save_ends={"ability": "con", "dc": 12})
    others = (fighter(conditions=["poisoned"]), orc(attack=venom))
    fight = Casting("protection from poison", *others, edition=edition).begin()
    fight.cast("protection from poison", "bron")
    assert not fight.has("bron", "poisoned") and "poison" in fight["bron"].stats.warded
    assert fight.use("orc", "act", "bron", FAILS)["save"].roll_mode == ADVANTAGE
    fight.end_turn()
    assert fight.end_turn(("save.ends", 12))["save.ends"].roll_mode == ADVANTAGE


@both_editions
@pytest.mark.parametrize("spell", ["protection from evil and good", "magic circle"])
@pytest.mark.parametrize(("kind", "is_warded"), [("fiend", True), ("giant", False)])
def test_a_ward_against_fiends_does_nothing_against_giants(edition, spell, kind, is_warded):
    foe = orc(type=kind, attack=[CLUB, imposing("frightened")])
    fight = Casting(spell, fighter(), foe, edition=edition)
    fight.cast(spell, "bron", at="B6")
    fight.use("orc", "act", "bron", FAILS)
    assert fight.has("bron", "frightened") != is_warded
    assert fight.mode("orc", "bron") == (DISADVANTAGE if is_warded else STRAIGHT)


def test_one_whom_a_fiend_has_already_frightened_saves_again_with_advantage():
    dread = imposing("frightened", save_ends={"ability": "wis", "dc": 12})
    fight = Casting("protection from evil and good", fighter(), orc(type="fiend", attack=dread))
    fight.begin().use("orc", "act", "bron", FAILS)
    fight.cast("protection from evil and good", "bron")
    fight.end_turn()
    assert fight.end_turn(("save.ends", 12))["save.ends"].roll_mode == ADVANTAGE


def test_guidance_in_2014_adds_a_d4_to_one_failed_check():
    fight = Casting(
        "guidance", fighter(), orc(attack=act(apply(conditions="restrained", escape_dc=12)))
    )
    fight.use("orc", "act", "bron")
    fight.cast("guidance", "bron")
    fight.do("bron", "escape", ("escape", 9), ("guidance", "yes"), ("change.die", 3))
    assert not fight["bron"].statuses and not fight["ilse"].concentrating


@pytest.mark.parametrize(("skill", "roll"), [("athletics", (9, 3)), ("stealth", 12)])
def test_guidance_in_2024_adds_a_d4_in_one_skill(skill, roll):
    snare = act(apply(conditions="restrained", escape_dc=12))
    fight = Casting("guidance", fighter(), orc(attack=snare), edition=2024)
    fight.use("orc", "act", "bron")
    fight.cast("guidance", "bron", option=skill)
    fight.do("bron", "escape", ("escape", roll))
    assert not fight.has("bron", "restrained") and fight["ilse"].concentrating


def test_resistance_in_2014_adds_a_d4_to_one_failed_save():
    fight = Casting("resistance", fighter(), orc(attack=imposing("charmed")))
    fight.cast("resistance", "bron")
    fight.use("orc", "act", "bron", ("save", 9), ("resistance", "yes"), ("change.die", 3))
    assert not fight["bron"].statuses


def test_resistance_in_2024_takes_a_d4_off_one_type_once_in_a_turn():
    fight = Casting("resistance,fire bolt", edition=2024).begin()
    fight.cast("resistance", "bron", option="bludgeoning")
    fight.cast("fire bolt", "bron", HIT, damage(10))
    assert fight.club("orc", "bron", 8, ("reduction", 3))["reduction"].dice == "1d4"
    fight.club("orc", "bron", 8)
    fight.end_turn()
    fight.club("orc", "bron", 2, ("reduction", 4))
    assert fight.damage("bron") == 10 + 5 + 8


@both_editions
def test_a_warding_bond_halves_damage_and_the_caster_takes_as_much(edition):
    fight = Casting("warding bond", edition=edition, ilse={"resist": ["bludgeoning"]})
    fight.cast("warding bond", "bron")
    assert fight.club("orc", "bron", 7)["attack"].dc == 11
    assert (fight.damage("bron"), fight.damage("ilse")) == (3, 3)


@pytest.mark.parametrize(("square", "lasts"), [("N6", True), ("O6", False)])
def test_a_warding_bond_breaks_beyond_60_ft(square, lasts):
    fight = Casting("warding bond", fighter(speed_ft=100))
    fight.cast("warding bond", "bron")
    fight.move("bron", square)
    assert fight.has("bron", "warding bond") == lasts


def test_a_warding_bond_breaks_when_its_caster_drops():
    fight = Casting("warding bond", ilse={"hp": 3})
    fight.cast("warding bond", "bron")
    fight.club("orc", "bron", 6)
    assert not fight.has("bron", "warding bond")


def test_a_second_warding_bond_ends_the_first():
    fight = Casting("warding bond", fighter(), fighter("B5", id="cai"))
    fight.cast("warding bond", "bron")
    fight.cast("warding bond", "cai")
    assert [fight.has(one, "warding bond") for one in ("bron", "cai")] == [False, True]


@both_editions
def test_one_who_fails_against_sanctuary_loses_the_attack_or_turns_on_another(edition):
    fight = Casting("sanctuary", fighter(), fighter("D5", id="cai"), orc(), edition=edition)
    fight.cast("sanctuary", "bron")
    script = fight.use("orc", "club", "bron", ("sanctuary", 15), ("ward.target", "nobody"))
    assert (script["sanctuary"].about, script["sanctuary"].dc) == ("Wisdom", 16)
    fight.use("orc", "club", "bron", ("sanctuary", 15), ("ward.target", "Cai"), HIT, damage(4))
    fight.use("orc", "club", "bron", ("sanctuary", 16), HIT, damage(3))
    assert (fight.damage("bron"), fight.damage("cai")) == (3, 4)


@pytest.mark.parametrize(("edition", "wards"), [(2014, True), (2024, False)])
def test_sanctuary_in_2024_is_no_ward_against_a_spell_that_deals_no_damage(edition, wards):
    casting = {"ability": "int", "spells": ["hold person", "fireball"]}
    fight = Casting("sanctuary", fighter("K6"), orc(spellcasting=casting), edition=edition)
    fight.cast("sanctuary", "bron")
    fight.cast("hold person", "bron", *[("sanctuary", 20)] * wards, SAVES, user="orc")
    fight.cast("fireball", "", FAILS, damage(20), user="orc", at="M6")


@pytest.mark.parametrize(("edition", "lasts"), [(2014, True), (2024, False)])
def test_sanctuary_outlasts_a_harmless_spell_only_in_2014(edition, lasts):
    fight = Casting("sanctuary,longstrider,sacred flame", edition=edition)
    fight.cast("sanctuary", "ilse")
    assert fight.has("ilse", "sanctuary")
    fight.cast("longstrider", "bron")
    assert fight.has("ilse", "sanctuary") == lasts
    fight.cast("sacred flame", "orc", SAVES)
    assert not fight.has("ilse", "sanctuary")


def test_sanctuary_ends_when_its_bearer_attacks():
    fight = Casting("sanctuary")
    fight.cast("sanctuary", "bron")
    fight.use("bron", "club", "orc", MISS)
    assert not fight.has("bron", "sanctuary")


def test_the_odds_of_a_blow_count_sanctuary():
    fight = Casting("sanctuary")
    fight.cast("sanctuary", "bron")
    assert fight.odds("orc", "club", "bron").chance["hit"] == Fraction(5, 20) * Fraction(11, 20)


def test_lesser_restoration_cures_a_disease_only_in_2014():
    fight = Casting(
        "lesser restoration", fighter(), orc(attack=act(apply(status={"name": "diseased"})))
    )
    fight.use("orc", "act", "bron")
    fight.cast("lesser restoration", "bron", option="disease")
    assert not fight["bron"].statuses
    later = Casting("lesser restoration", edition=2024).action("ilse", "lesser restoration")
    assert "disease" not in later.variants.options


def test_sanctuary_in_2014_wards_off_a_shove():
    fight = Casting("sanctuary")
    fight.cast("sanctuary", "bron")
    fight.use("orc", "shove", "bron", ("sanctuary", 1))
    assert fight.square("bron") == "C6"
