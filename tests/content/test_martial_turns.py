"""A martial character's everyday turn at the table: what is asked, with undo and reloading."""

import pytest

from tests.content.characters import character, orc
from tests.content.gm import Gm
from tests.support import hero


def texts(asked):
    return [question.text.removeprefix("Pc: ") for question in asked]


@pytest.mark.parametrize("mapless", [False, True])
def test_a_barbarian_is_asked_one_question_more_in_a_turn_and_then_none(mapless):
    gm = Gm(character("barbarian", 7, "greataxe"), orc(), edition=2024, mapless=mapless)
    gm.use("pc", "rage")
    asked = gm.use("pc", "greataxe", "orc", "always", [3, 12], 9)
    assert (texts(asked)[0], asked[1].sides) == ("use Reckless Attack?", [20, 20])
    gm.use("pc", "greataxe", "orc", [12, 3], 9)
    gm.pass_to("pc")
    gm.use("pc", "greataxe", "orc", [3, 12], 9)
    assert gm.lost("orc") == 33


def test_a_paladin_chooses_its_smite_in_one_question():
    gm = Gm(character("paladin", 5, "mace"), orc(), edition=2024)
    asked = gm.use("pc", "mace", "orc", 15, "level 2 slot", 5, 12)
    assert asked[1].options == ["free casting", "level 2 slot", "no"]
    gm.use("pc", "mace", "orc", 15, 5)
    assert gm.lost("orc") == 22


def test_a_rogue_chooses_its_cunning_strike_in_one_question():
    gm = Gm(character("rogue", 5, "rapier"), orc(), hero("ally", "D3"), edition=2024)
    asked = gm.use("pc", "rapier", "orc", 15, "trip", 5, 7, "fail")
    assert asked[1].options == ["trip", "poison", "withdraw", "no"]
    assert gm.has("orc", "prone")


def test_a_typed_total_that_looks_like_a_19_is_asked_about():
    gm = Gm(character("fighter", 3, "mace", subclass="champion"), orc())
    asked = gm.use("pc", "mace", "orc", 24, "yes", 9)
    assert (texts(asked)[1], asked[2].sides) == ("was that a natural 19?", [6, 6])


def test_great_weapon_dice_are_raised_whether_typed_or_thrown():
    pc = character("fighter", 1, "greatsword", features=["great weapon fighting"])
    gm = Gm(pc, orc(hp=1000), edition=2024)
    asked = gm.use("pc", "greatsword", "orc", 15, [1, 2])
    assert (texts(asked)[1], gm.lost("orc")) == ("slashing damage, each die at least 3", 9)
    gm.use("pc", "greatsword", "orc", 15, None, anyway=True)
    assert 18 <= gm.lost("orc") <= 24


def test_a_shillelagh_outlasts_a_reload():
    pc = character("druid", 1, "club", str=10, wis=18, spellcasting={"spells": ["shillelagh"]})
    gm = Gm(pc, orc())
    gm.use("pc", "shillelagh")
    attack, damage = gm.use("pc", "club", "orc", 15, 9)
    assert (attack.bonus, damage.sides, damage.bonus) == (6, [8], 4)
