"""Magic weapons: which attack each is, and what it adds to that."""

import pytest

from knockabout.encounters.completing import completed
from knockabout.encounters.describing import action_in_full
from knockabout.encounters.stat_blocks import spec_of
from knockabout.errors import InputError
from tests.content.archmage import CRITICAL, FAIL, PASS, Bout, orc

SWORD = {"weapon": "longsword", "two_handed": False}


def wielding(item, attacks=SWORD, foe=None, **keys):
    """With +9 to hit and +3 to damage, but for the item."""
    items = item if isinstance(item, list) else [item]
    return Bout("", foe or orc("C6"), items=items, attack=attacks, str=16, **keys)


def summaries(bout):
    return {one.name: action_in_full(one) for one in bout["ilse"].stats.actions if not one.basic}


@pytest.mark.parametrize("item", ["+2 longsword", "Longsword +2", "longsword, +2", "+2 weapon"])
def test_a_bonus_goes_to_both_grips_of_the_weapon_and_makes_it_magical(item):
    bout = wielding(item, {"weapon": "longsword"})
    assert summaries(bout) == {
        "longsword": "+11, 1d8+5 slashing",
        "longsword (two-handed)": "+11, 1d10+5 slashing",
    }
    assert bout.action("ilse", "longsword").magical


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"to_hit": 12, "damage": "1d8+6 slashing"}, "+12, 1d8+6 slashing"),
        ({"plus": 1}, "+10, 1d8+4 slashing"),
    ],
)
def test_what_the_attack_says_for_itself_wins(given, words):
    assert summaries(wielding("+1 longsword", SWORD | given)) == {"longsword": words}


def test_extra_dice_that_the_attack_has_already_are_not_added_again():
    bout = wielding("frost brand", SWORD | {"damage": "1d8+3 slashing + 1d6 cold"})
    assert bout.cast("longsword").dice == ["1d8+3 slashing", "1d6 cold"]


def test_a_weapon_that_is_named_and_not_among_its_attacks_becomes_one():
    bout = wielding(["dragon slayer", "+1 longsword", "+3 maul"], [SWORD, {"weapon": "rapier"}])
    assert {name: words[:3] for name, words in summaries(bout).items()} == {
        "longsword": "+10",
        "rapier": "+10",
        "+3 maul": "+12",
    }


def test_completing_a_stat_block_again_changes_nothing():
    spec = spec_of(wielding(["flame tongue", "scimitar of speed"])["ilse"].stats)
    assert completed(spec, 2014).attacks == spec.attacks


@pytest.mark.parametrize(
    ("item", "ignored"),
    [
        ("flame tongue", "flame tongue (name its weapon)"),
        ("ring of resistance", "ring of resistance (name its kind)"),
        ("hempen rope", "hempen rope"),
    ],
)
def test_what_cannot_run_as_it_is_written_is_listed(item, ignored):
    assert wielding(item, {"weapon": "maul"})["ilse"].stats.ignored == (ignored,)


@pytest.mark.parametrize(
    ("item", "words"),
    [
        ("flame tongue maul", "flame tongue is a sword, not a maul"),
        ("ring of fier resistance", 'Did you mean "fire"'),
        ("2 potoin of healing", 'Did you mean "potion of healing"'),
        ("0 potions of healing", "must be 1 to 100"),
    ],
)
def test_a_slip_in_an_items_name_is_refused_with_what_was_meant(item, words):
    with pytest.raises(InputError, match=words):
        wielding(item)


@pytest.mark.parametrize(
    ("item", "edition", "kind", "face", "to_hit", "lost"),
    [
        # The longsword alone deals 11, or 19 on a critical hit.
        ("dragon slayer", 2014, "dragon", PASS, 10, 12 + 18),
        ("dragon slayer", 2024, "giant", PASS, 10, 12),
        ("frost brand", 2014, "giant", PASS, 9, 11 + 6),
        ("holy avenger", 2024, "fiend", PASS, 12, 14 + 20),
        ("sun blade", 2014, "undead", PASS, 11, 13 + 8),
        ("defender", 2014, "giant", PASS, 12, 14),
        ("vicious weapon", 2014, "giant", PASS, 9, 11),
        ("vicious weapon", 2014, "giant", CRITICAL, 9, 19 + 12),
        ("vicious longsword", 2024, "giant", PASS, 9, 11 + 12),
        ("sword of sharpness", 2014, "giant", CRITICAL, 9, 19 + 24),
        ("longsword of sharpness", 2024, "giant", CRITICAL, 9, 19 + 14),
        ("sword of life stealing", 2014, "giant", CRITICAL, 9, 19 + 18),
        ("sword of life stealing", 2024, "undead", CRITICAL, 9, 19),
        ("sword of wounding", 2024, "giant", PASS, 9, 11 + 12),
        ("vorpal sword", 2014, "giant", CRITICAL, 12, 500),
        ("weapon of warning", 2024, "giant", PASS, 9, 11),
    ],
)
def test_a_sword_adds_what_its_page_says(item, edition, kind, face, to_hit, lost):
    bout = wielding(item, foe=orc("C6", type=kind), edition=edition)
    assert bout.cast("longsword", faces=[face]).bonuses[0] == to_hit
    assert bout.lost() == lost


def test_a_sun_blade_is_radiant_and_nimble():
    assert summaries(wielding("sun blade", dex=20))["longsword"].startswith("+13, 1d8+7 radiant")


@pytest.mark.parametrize(("edition", "gained"), [(2014, 18), (2024, 15)])
def test_stolen_life_becomes_temporary_hit_points(edition, gained):
    bout = wielding("sword of life stealing", edition=edition)
    bout.cast("longsword", faces=[CRITICAL])
    assert bout["ilse"].temp_hp == gained


def test_a_flame_tongue_burns_only_while_it_is_lit_and_only_on_its_own_blade():
    bout = wielding("flame tongue", [SWORD, {"weapon": "maul"}])
    assert len(bout.cast("longsword").dice) == 1
    bout.cast("light the flame tongue")
    assert bout.cast("longsword").dice == ["1d8+3 slashing", "2d6 flame tongue"]
    assert len(bout.cast("maul").dice) == 1
    bout.cast("douse the flame tongue")
    assert len(bout.cast("longsword").dice) == 1


def test_a_dagger_of_venom_poisons_with_its_next_hit_alone():
    bout = wielding("dagger of venom", {"weapon": "dagger"})
    bout.cast("envenom the dagger")
    rolls = bout.cast("dagger")
    assert (rolls.tests[1], rolls.dice) == (
        "orc Constitution 15",
        ["1d4+4 piercing", "2d10 poison"],
    )
    assert "poisoned" in bout.state("orc")
    assert bout.cast("dagger").dice == ["1d4+4 piercing"]


def test_a_defender_trades_its_bonus_for_ac_until_the_next_turn():
    bout = wielding("defender")
    bout.cast("defend with the blade", amount=2)
    assert (bout.cast("longsword").bonuses, bout.lost(), bout["ilse"].stats.ac) == ([10], 12, 12)
    bout.turns(2)
    assert bout["ilse"].stats.ac == 10


@pytest.mark.parametrize(("face", "life", "left"), [(FAIL, "dead", 8), (PASS, "alive", 9)])
def test_a_nine_lives_stealer_spends_a_charge_only_on_one_whom_it_slays(face, life, left):
    bout = wielding("nine lives stealer", foe=orc("C6", hp=99))
    assert bout.cast("longsword", faces=[CRITICAL, face]).tests[1] == "orc Constitution 15"
    assert (bout["orc"].life, bout.left("nine lives stealer")) == (life, left)


@pytest.mark.parametrize(
    ("item", "kind", "faces", "hp", "left"),
    [
        # The mace alone deals 9, or 15 on a critical hit.
        ("mace of disruption", "undead", [PASS], 47, 26),
        ("mace of disruption", "undead", [PASS, FAIL], 46, 0),
        ("mace of smiting", "giant", [CRITICAL], 50, 50 - 16 - 12),
        ("mace of smiting", "construct", [CRITICAL], 68, 68 - 18 - 24),
        ("mace of smiting", "construct", [CRITICAL], 67, 0),
    ],
)
def test_a_mace_destroys_its_quarry_at_25_hp(item, kind, faces, hp, left):
    bout = wielding(item, {"weapon": "mace"}, orc("C6", type=kind, hp=hp))
    bout.cast("mace", faces=faces)
    assert bout["orc"].hp == left


@pytest.mark.parametrize(
    ("at", "kind", "lost"), [("C6", "giant", 14), ("F6", "ooze", 22), ("F6", "giant", 30)]
)
def test_a_dwarven_thrower_hits_harder_when_it_is_thrown(at, kind, lost):
    bout = wielding("dwarven thrower", {"weapon": "warhammer"}, orc(at, type=kind))
    bout.cast("warhammer")
    assert bout.lost() == lost


@pytest.mark.parametrize(("edition", "own_save"), [(2014, True), (2024, False)])
def test_a_hurled_hammer_of_thunderbolts_stuns_all_within_30_ft(edition, own_save):
    bout = wielding("hammer of thunderbolts", {"weapon": "maul"}, orc("F6"), edition=edition)
    tests = bout.cast("maul (hurled)").tests
    assert tests[1:] == ["orc Constitution 17", *["ilse Constitution 17"] * own_save]
    assert ("stunned" in bout.state("orc"), bout.left("hammer of thunderbolts")) == (True, 4)


def test_a_scimitar_of_speed_has_an_attack_as_a_bonus_action():
    bout = wielding("scimitar of speed", {"weapon": "scimitar"})
    assert bout.cast("scimitar (bonus)").dice == ["1d6+5 slashing"]
    assert (bout["ilse"].actions_left, bout["ilse"].has_bonus_action) == (1, False)


@pytest.mark.parametrize(
    ("item", "choice", "dice", "left"),
    [
        ("staff of striking", "3 charges", ["1d6+6 bludgeoning", "3d6 striking"], 7),
        ("staff of withering", "yes", ["1d6+3 bludgeoning", "2d10 withering"], 2),
    ],
)
def test_a_staff_offers_its_charges_on_a_hit(item, choice, dice, left):
    bout = wielding(item, {"weapon": "quarterstaff"})
    assert (bout.cast("quarterstaff", choices=[choice]).dice, bout.left(item)) == (dice, left)


def test_a_javelin_of_lightning_of_2024_becomes_a_line_once_a_day():
    bout = wielding("javelin of lightning", {"weapon": "javelin"}, edition=2024)
    rolls = bout.cast("lightning javelin")
    assert (rolls.tests, rolls.dice) == (["orc Dexterity 13"], ["4d6 lightning"])
    assert bout.left("lightning javelin") == 0


def shooting(item, **keys):
    return wielding(item, {"weapon": "longbow"}, orc("J6", type="dragon"), **keys)


@pytest.mark.parametrize(("face", "lost", "left"), [(PASS, 10, 4), (FAIL, 0, 5)])
def test_a_magic_arrow_adds_its_bonus_and_is_spent_only_by_a_hit(face, lost, left):
    bout = shooting("5 +2 ammunition")
    assert bout.cast("longbow", faces=[face]).bonuses == [8]
    assert (bout.lost(), bout.left("+2 ammunition")) == (lost, left)
    assert bout.cast("longbow", choices=["no"]).bonuses == [6]


@pytest.mark.parametrize(
    ("item", "edition", "dice"),
    [
        ("arrow of dragon slaying", 2014, "6d10 piercing"),
        ("ammunition of dragon slaying", 2024, "6d10 force"),
    ],
)
def test_an_arrow_of_slaying_is_spent_on_its_own_kind_of_creature(item, edition, dice):
    bout = shooting(item, edition=edition)
    rolls = bout.cast("longbow", faces=[PASS, PASS])
    assert (rolls.tests[1], rolls.dice[1]) == ("orc Constitution 17", dice)
    assert (bout.lost(), bout.left(item)) == (8 + 30, 0)


def test_bracers_of_archery_add_2_to_a_bows_damage():
    assert shooting("bracers of archery").cast("longbow").dice == ["1d8+2 piercing"]


def test_an_oathbow_has_advantage_and_3d6_against_its_sworn_enemy():
    bout = shooting("oathbow")
    bout.cast("swear an enemy")
    assert (bout.cast("longbow").modes[0], bout.lost()) == (1, 8 + 18)


def test_a_quarterstaff_of_the_acrobat_turns_one_blow_aside():
    bout = wielding("quarterstaff of the acrobat", {"weapon": "quarterstaff"}, edition=2024)
    staff = bout.action("ilse", "quarterstaff")
    assert (staff.to_hit, staff.range_ft, staff.long_range_ft) == (11, 30, 120)
    bout.use("orc", "club", "ilse", ("attack", 14), ("reaction.twirl-the-staff", "yes"))
    assert (bout.lost("ilse"), bout.left("twirl the staff")) == (0, 0)


def test_a_rod_of_lordly_might_heals_by_half_the_life_that_it_drains():
    bout = wielding("rod of lordly might", {"weapon": "mace"})
    bout["ilse"].hp = 50
    rolls = bout.cast("mace", choices=["yes", "no"])
    assert (rolls.tests[1:], bout.lost(), bout["ilse"].hp) == (["orc Constitution 17"], 12 + 24, 62)


def test_oil_of_sharpness_makes_a_plain_blade_a_plus_3_one():
    bout = wielding("oil of sharpness")
    bout.cast("oil of sharpness")
    assert (bout.cast("longsword").bonuses, bout.lost()) == ([12], 14)
