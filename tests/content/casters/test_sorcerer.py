from collections import Counter
from itertools import product

import pytest

from knockabout.encounters.entry_texts import text_of
from knockabout.engine.dice.dice import ADVANTAGE, DISADVANTAGE, STRAIGHT, Dice
from knockabout.engine.dice.favour import Favour
from knockabout.errors import InputError
from knockabout.preparation.wounds import Wounds
from tests.content.casters.party import both_editions, caster, dice_of, left, objection
from tests.support import attack, foe, hero

SPELLS = "fire bolt, fireball, hold person, haste, magic missile, shocking grasp, bless"


def sorcerer(edition, *options, level=9, others=(), **keys):
    others = others or (foe("ogre", "H1"), foe("orc", "H2", hp=50))
    features = [f"{option} spell" for option in options]
    keys |= {"features": features, "grid": "............ " * 3}
    return caster("sorcerer", level, edition, *others, spells=SPELLS, **keys)


def by(*options):
    return {"changes": tuple(f"{option} spell" for option in options)}


def spent(stage):
    return stage["me"].count("sorcery point")


@both_editions
@pytest.mark.parametrize(("level", "points"), [(1, 2), (2, 3), (3, 5), (4, 6), (5, 7)])
def test_font_of_magic_makes_a_slot(edition, level, points):
    stage = sorcerer(edition)
    before = left(stage, f"level {level} slot")
    stage.use("me", "create spell slot", option=f"level {level}")
    assert (left(stage, f"level {level} slot"), spent(stage)) == (before + 1, points)


@pytest.mark.parametrize(
    ("edition", "level", "highest"), [(2014, 6, 4), (2024, 6, 3), (2014, 7, 5), (2024, 8, 4)]
)
def test_in_2024_a_slot_needs_its_level_and_in_2014_only_its_points(edition, level, highest):
    stage = sorcerer(edition, level=level)
    assert stage.action("me", "create spell slot").variants.options[-1] == f"level {highest}"


@pytest.mark.parametrize(("edition", "cost"), [(2014, "bonus"), (2024, "free")])
def test_a_slot_gives_its_level_in_points_up_to_the_maximum(edition, cost):
    stage = sorcerer(edition)
    stage["me"].set_count("sorcery point", 5)
    stage.use("me", "slot to sorcery points", slot=3)
    assert (spent(stage), stage.action("me", "slot to sorcery points").cost) == (2, cost)
    stage.use("me", "slot to sorcery points", slot=3)
    assert (spent(stage), left(stage, "level 3 slot")) == (0, 1)


@pytest.mark.parametrize(("edition", "damage"), [(2014, 15), (2024, 0)])
def test_a_careful_spell_spares_allies_their_saves(edition, damage):
    stage = sorcerer(edition, "careful", others=(foe("ogre", "H1"), hero("al", "H2")))
    stage.use("me", "fireball", "", ("save", 1), ("damage", 30), at="H1", **by("careful"))
    assert (stage.damage("ogre"), stage.damage("al"), spent(stage)) == (30, damage, 1)


@both_editions
def test_a_distant_spell_doubles_a_range_and_makes_touch_30_ft(edition):
    stage = sorcerer(edition, "distant")
    assert stage.action("me", "fire bolt", **by("distant")).range_ft == 240
    assert stage.action("me", "shocking grasp", **by("distant")).reach_ft == 30


@both_editions
def test_an_empowered_spell_rerolls_low_dice_and_joins_another_option(edition):
    stage = sorcerer(edition, "empowered", "distant")
    dice = [("damage", face) for face in (2, 9, 7)]
    stage.use("me", "fire bolt", "ogre", ("attack", 15), *dice, **by("empowered", "distant"))
    assert (stage.damage("ogre"), spent(stage)) == (16, 2)


@pytest.mark.parametrize("most", [1, 2, 5])
def test_the_odds_of_rerolled_low_dice_agree_with_a_count_of_every_throw(most):
    favour, dice, counted = Favour(reroll_lowest=most), Dice(3, 4, 1), Counter()
    for throws in product(range(1, 5), repeat=3 + min(most, 3)):
        counted[sum(favour.faces(dice, iter(throws).__next__)) + 1] += 1
    assert favour.weights(dice) == counted


@pytest.mark.parametrize(("edition", "mode"), [(2014, STRAIGHT), (2024, ADVANTAGE)])
def test_an_extended_spell_lasts_twice_as_long(edition, mode):
    stage = sorcerer(edition, "extended", others=[foe("ogre", "B1", attack=attack("1 fire"))])
    stage.use("me", "bless", "me", **by("extended"))
    assert stage["me"].statuses[0].turns == 20
    script = stage.use("ogre", "strike", "me", ("attack", 15), ("concentration", (15, 1)))
    assert script["concentration"].roll_mode == mode


@pytest.mark.parametrize(
    ("edition", "points", "later"), [(2014, 3, STRAIGHT), (2024, 2, DISADVANTAGE)]
)
def test_a_heightened_spell_hinders_one_target_and_in_2024_each_of_its_saves(
    edition, points, later
):
    stage = sorcerer(edition, "heightened").begin()
    saves = ("save", 1), ("save", 20)
    script = stage.use("me", "hold person", "ogre,orc", *saves, slot=3, **by("heightened"))
    assert [one.roll_mode for one in script.asked] == [DISADVANTAGE, STRAIGHT]
    stage.end_turn()
    assert (stage.end_turn(("save.ends", 1)).asked[0].roll_mode, spent(stage)) == (later, points)


@both_editions
def test_a_quickened_spell_leaves_the_action_for_a_cantrip(edition):
    stage = sorcerer(edition, "quickened").begin()
    stage.use("me", "bless", "me", **by("quickened"))
    assert (stage["me"].has_bonus_action, spent(stage)) == (False, 2)
    assert not objection(stage, "fire bolt")
    assert "cannot share a turn" in objection(stage, "magic missile")


@both_editions
def test_a_quickened_cantrip_and_a_levelled_spell_rule_each_other_out(edition):
    stage = sorcerer(edition, "quickened").begin()
    stage.use("me", "fire bolt", "ogre", ("attack", 1), **by("quickened"))
    assert objection(stage, "bless")
    stage = sorcerer(edition, "quickened").begin()
    stage.use("me", "bless", "me")
    assert objection(stage, "fire bolt", **by("quickened"))


@both_editions
def test_a_subtle_spell_cannot_be_countered(edition):
    casting = {"ability": "int", "slots": [0, 0, 1], "spells": ["counterspell"]}
    stage = sorcerer(edition, "subtle", others=[foe("mage", "C1", spellcasting=casting)])
    stage.use("me", "bless", "me", ("reaction.counterspell", "no"))
    stage.use("me", "bless", "me", **by("subtle"))
    assert spent(stage) == 1


def test_a_twinned_spell_of_2014_costs_its_level_and_needs_a_lone_target():
    stage = sorcerer(
        2014, "twinned", others=(hero("al", "B1"), foe("ogre", "C1"), foe("orc", "C2"))
    )
    stage.use("me", "haste", "me,al", **by("twinned"))
    stage.use("me", "fire bolt", "ogre,orc", ("attack", 1), ("attack", 1), **by("twinned"))
    assert (stage["al"].stats.ac, stage["me"].stats.ac, spent(stage)) == (12, 12, 4)
    for spell, slot in (("magic missile", 1), ("fireball", 3), ("hold person", 3)):
        assert stage.action("me", spell).variants.changes(slot) == ()


def test_a_twinned_spell_of_2024_acts_as_one_level_higher():
    stage = sorcerer(2024, "twinned")
    twinned = stage.action("me", "hold person", **by("twinned"))
    assert (twinned.targets, twinned.pool) == (2, "level 2 slot")
    with pytest.raises(InputError, match='"twinned spell" cannot change haste'):
        stage.action("me", "haste", **by("twinned"))


def test_a_transmuted_spell_takes_another_type_and_loses_the_affinity_for_its_own():
    stage = sorcerer(2024, "transmuted", sub=True, choices={"elemental affinity": "fire"})
    assert dice_of(stage, "fireball") == "8d6+4 fire"
    assert dice_of(stage, "fireball", changes=("transmuted spell (cold)",)) == "8d6 cold"
    assert dice_of(stage, "shocking grasp", changes=("transmuted spell (fire)",)) == "2d8+4 fire"


def test_a_seeking_spell_rerolls_a_miss():
    stage = sorcerer(2024, "seeking")
    again = ("seeking-spell", "yes"), ("attack", 15), ("damage", 7)
    stage.use("me", "fire bolt", "ogre", ("attack", 1), *again)
    assert (stage.damage("ogre"), spent(stage)) == (7, 1)


def test_a_spell_takes_one_option_or_two_under_innate_sorcery_and_needs_the_points():
    stage, two = sorcerer(2024, "quickened", "distant"), by("quickened", "distant")
    assert "only 1" in objection(stage, "fire bolt", **two)
    stage.use("me", "innate sorcery")
    assert not objection(stage, "fire bolt", **two)
    stage["me"].set_count("sorcery point", 7)
    assert objection(stage, "fire bolt", **two) == "that takes 3 from sorcery point, and 2 are left"


def test_innate_sorcery_raises_the_dc_gives_advantage_and_takes_points_once_it_has_run_out():
    stage = sorcerer(2024)
    for points in (0, 0, 2):
        stage.use("me", "innate sorcery")
        assert spent(stage) == points
    assert stage.use("me", "hold person", "ogre", ("save", 1))["save"].dc == 17
    assert stage["ogre"].statuses[0].save_dc == 17
    assert stage.aim("me", "fire bolt", "orc").roll_mode == ADVANTAGE


def test_arcane_apotheosis_makes_one_option_in_a_turn_free():
    stage = sorcerer(2024, "distant", level=20).begin()
    stage.use("me", "innate sorcery")
    for points in (0, 1):
        stage.use("me", "fire bolt", "ogre", ("attack", 1), **by("distant"))
        assert spent(stage) == points


def test_elemental_affinity_of_2014_adds_charisma_and_sells_resistance():
    stage = sorcerer(2014, sub=True, choices={"dragon ancestor": "red"})
    assert (dice_of(stage, "fire bolt"), stage["me"].stats.warded) == ("2d10+4 fire", set())
    stage.use("me", "fire bolt", "ogre", ("attack", 1), changes=("draconic resistance",))
    assert (stage["me"].stats.warded, spent(stage)) == ({"fire"}, 1)


@pytest.mark.parametrize(("edition", "fly_ft", "points"), [(2014, 30, 0), (2024, 60, 3)])
def test_dragon_wings_give_a_fly_speed(edition, fly_ft, points):
    stage = sorcerer(edition, level=14, sub=True)
    stage.use("me", "dragon wings")
    assert (stage["me"].stats.fly_ft, spent(stage)) == (fly_ft, 0)
    stage.use("me", "dismiss wings")
    assert stage["me"].stats.fly_ft == 0
    stage.use("me", "dragon wings")
    assert spent(stage) == points


def test_draconic_presence_frightens_those_who_start_a_turn_in_it_and_fail():
    stage = sorcerer(2014, level=18, sub=True).begin()
    stage.use("me", "draconic presence")
    assert stage.end_turn(("effect.save", 17))["effect.save"].dc == 18
    stage.end_turn(("effect.save", 18))
    for _ in range(3):
        stage.end_turn()
    assert ("frightened" in stage.state("ogre"), "frightened" in stage.state("orc")) == (
        True,
        False,
    )
    assert spent(stage) == 5


def test_dragon_companion_is_free_once_and_may_need_no_concentration():
    stage = sorcerer(2024, level=18, sub=True)
    assert left(stage, stage.action("me", "summon dragon").free_pool) == 1
    assert not stage.action("me", "summon dragon", changes=("dragon companion",)).concentration


def test_a_misspelt_option_gets_a_suggestion():
    with pytest.raises(InputError, match="subtle spell"):
        sorcerer(2014, "subtle").action("me", "bless", changes=("subtel spell",))


def test_a_slot_above_the_full_number_is_not_carried_out_of_the_fight():
    stage = sorcerer(2014)
    stage.use("me", "create spell slot")
    assert Wounds.of(stage["me"]).spent == {"sorcery point": 2}


def test_an_option_with_no_printed_text_says_what_it_does():
    assert (
        "If chosen for 2 \u00d7 sorcery point, for any spell that forces a save: "
        "one target has disadvantage on its saves."
    ) in text_of("heightened spell", 2024)["text"]
