"""Spells that change a weapon, or attack with one."""

import pytest

from knockabout.engine.dice.dice import ADVANTAGE, STRAIGHT
from tests.content.characters import HIT, MISS, Bout, character, dealt, dice_of, orc
from tests.support import hero


def wielding(spell, *weapons, kind="wizard", level=1, others=(), edition=2024, rules="", **keys):
    """Strength is +0, Dexterity +2, and Intelligence and Wisdom are +4."""
    keys = {"str": 10, "int": 18, "wis": 18, "spellcasting": {"spells": [spell]}} | keys
    return Bout(character(kind, level, *weapons, **keys), *others, edition=edition, rules=rules)


@pytest.mark.parametrize(
    ("edition", "slot", "plus"),
    [
        (2014, 2, 1),
        (2014, 3, 1),
        (2014, 4, 2),
        (2014, 6, 3),
        (2024, 2, 1),
        (2024, 3, 2),
        (2024, 6, 3),
    ],
)
def test_a_magic_weapon_has_a_bonus_by_its_slot(edition, slot, plus):
    target = orc(resist="nonmagical bludgeoning")
    bout = wielding("magic weapon", "mace", level=11, others=[target], edition=edition)
    bout.act("magic weapon", "pc", slot=slot)
    script = bout.act("mace", "orc", HIT, *dealt(6))
    assert (script["attack"].bonus, dice_of(script), bout.damage("orc")) == (
        4 + plus,
        [f"1d6+{plus}"],
        6,
    )


def test_it_does_nothing_for_a_fist_or_a_weapon_that_is_magical_already():
    bout = wielding("magic weapon", {"weapon": "mace", "plus": 1}, level=3)
    bout.act("magic weapon", "pc")
    assert [bout.action("pc", one).to_hit for one in ("mace", "unarmed strike")] == [3, 2]


@pytest.mark.parametrize(
    ("edition", "level", "dice"),
    [(2014, 17, "1d8"), (2024, 1, "1d8"), (2024, 5, "1d10"), (2024, 11, "1d12"), (2024, 17, "2d6")],
)
def test_a_shillelagh_uses_the_casting_ability_and_its_own_die(edition, level, dice):
    bout = wielding("shillelagh", "club", "mace", kind="druid", level=level, edition=edition)
    bout.act("shillelagh")
    club, mace = bout.action("pc", "club"), bout.action("pc", "mace")
    assert (club.to_hit - mace.to_hit, str(club.damage[0].dice), club.magical) == (
        4,
        f"{dice}+4",
        True,
    )


def test_a_shillelagh_has_the_knockdown_die_of_its_damage_and_is_force_only_where_that_is_better():
    others = [orc(resist="bludgeoning"), orc("B2", "other", resist="force")]
    bout = wielding("shillelagh", "club", kind="druid", others=others, rules="knockdown")
    bout.act("shillelagh")
    for target in ("orc", "other"):
        script = bout.act("club", target, HIT, *dealt(10), ("knockdown.die", 1))
        assert (script["knockdown.die"].dice, bout.damage(target)) == ("1d10", 10)


def test_a_2014_true_strike_is_for_the_first_attack_of_the_next_turn():
    bout = wielding("true strike", "mace", edition=2014)
    bout.act("true strike", "orc")
    assert bout.mode("pc", "mace", "orc") == STRAIGHT
    bout.next_round()
    assert bout.act("mace", "orc", MISS)["attack"].roll_mode == ADVANTAGE
    assert bout.mode("pc", "mace", "orc") == STRAIGHT


@pytest.mark.parametrize(("level", "more"), [(4, []), (5, ["1d6"]), (11, ["2d6"]), (17, ["3d6"])])
def test_a_2024_true_strike_is_an_attack_by_the_casting_ability(level, more):
    bout = wielding(
        "true strike", "mace", "light crossbow", level=level, others=[orc("H3", immune="piercing")]
    )
    script = bout.act("true strike", "orc", HIT, *dealt(8, *[3] * len(more)))
    assert (dice_of(script), bout.damage("orc")) == (["1d8+4", *more], 8 + 3 * len(more))
    assert script["attack"].bonus == 4 + bout["pc"].stats.proficiency


def test_a_true_strike_can_keep_the_weapons_type_and_is_a_weapons_blow():
    others = [orc(), hero("ally", "D3")]
    bout = wielding(
        "true strike", "rapier", "mace", others=others, rules="knockdown", sneak_attack="1d6"
    )
    assert (
        dice_of(bout.act("true strike", "orc", HIT, *dealt(8, 3), ("knockdown.die", 1)))[1] == "1d6"
    )
    script = bout.act(
        "true strike",
        "orc",
        HIT,
        *dealt(8),
        ("knockdown.die", 8),
        ("knockdown.save", 19),
        option="mace, bludgeoning",
    )
    assert (script["knockdown.die"].dice, script["knockdown.save"].dc) == ("1d8", 10)


def test_a_true_strike_with_no_weapon_says_so():
    bout = wielding("true strike")
    bout.act("true strike")
    assert "no weapon" in " ".join(bout.transcript.private)
