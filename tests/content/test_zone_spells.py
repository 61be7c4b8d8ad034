"""Spells that stay on the map, and a paladin's aura."""

import pytest

from knockabout.api import IllegalError, InputError
from tests.content.gm import Gm, caster, fighter, orc
from tests.support import attack

editions = pytest.mark.parametrize("edition", [2014, 2024])
BLAST = attack("1 force", range_ft=60, push_ft=15)


def test_2014s_spirit_guardians_hurt_as_a_turn_starts_with_the_slots_dice():
    gm = Gm(caster("spirit guardians"), orc("E6"), fighter())
    gm.use("ilse", "spirit guardians", slot=5)
    assert (gm["orc"]["speed_ft"], gm["bron"]["speed_ft"]) == (15, 30)
    for saved, total in ((15, 21), (16, 31)):
        save, damage = gm.next(saved, 21)
        assert (save.dc, "Wisdom" in save.text, damage.sides) == (16, True, [8] * 5)
        assert gm.lost("orc") == total
        gm.pass_to("ilse")
    gm.end_spell()
    assert gm["orc"]["speed_ft"] == 30
    gm.next()


def test_2024s_spirit_guardians_hurt_once_a_turn_as_they_reach_a_foe_or_its_turn_ends():
    gm = Gm(caster("spirit guardians"), orc("E6"), orc("G6", "gob"), edition=2024)
    gm.use("ilse", "spirit guardians", "", "fail", 10)
    gm.move("ilse", "A6")
    gm.move("ilse", "D6", "fail", 7)
    assert (gm.lost("orc"), gm.lost("gob")) == (10, 7)
    gm.next()
    gm.next("pass", 9)
    assert gm.lost("orc") == 14


@editions
def test_a_foe_who_is_pushed_into_spirit_guardians_is_hurt(edition):
    gm = Gm(caster("spirit guardians"), fighter("K6", attack=BLAST), orc("H6"), edition=edition)
    gm.use("ilse", "spirit guardians")
    gm.next()
    gm.use("bron", "strike", "orc", 15, "fail", 12)
    assert (gm["orc"]["at"], gm.lost("orc")) == ("E6", 13)


@editions
def test_spike_growth_hurts_for_each_5_ft_walked_or_pushed(edition):
    gm = Gm(caster("spike growth"), orc("M6"), fighter("T6", attack=BLAST), edition=edition)
    gm.use("ilse", "spike growth", aim="H6")  # from D6 to L6
    gm.next()
    asked = gm.move("orc", "L6", 3)
    assert asked[0].sides == [4, 4]
    gm.next()
    gm.use("bron", "strike", "orc", 15, 2, 2, 2)
    assert (gm["orc"]["at"], gm.lost("orc")) == ("I6", 3 + 1 + 6)
    gm.pass_to("orc")
    with pytest.raises(IllegalError):
        gm.move("orc", "E6")  # 20 ft of difficult ground
    gm.end_spell()
    gm.move("orc", "E6")


@editions
@pytest.mark.parametrize(
    ("spell", "answers"), [("spike growth", [8]), ("spirit guardians", ["fail", 8])]
)
def test_without_a_map_the_caster_says_who_is_caught(edition, spell, answers):
    gm = Gm(caster(spell), orc(con=1, str=1), edition=edition, mapless=True, rules="knockback-mass")
    gm.use("ilse", spell)
    gm.next()
    gm.use("ilse", f"caught in {spell}", "orc", *answers)
    assert gm.lost("orc") == 8
    gm.end_spell()
    with pytest.raises(InputError, match="unknown attack"):
        gm.use("ilse", f"caught in {spell}", "orc")


@editions
def test_a_wall_of_stone_stops_shots_and_throws_until_the_spell_ends(edition):
    maul = attack("30 bludgeoning")
    others = fighter("F6", attack=maul), orc("G6"), orc("K6", "gob")
    gm = Gm(caster("wall of stone", "fire bolt"), *others, edition=edition, rules="knockback-mass")
    gm.use("ilse", "wall of stone", aim="I6")
    gm.next()
    gm.table.send("use", actor="bron", action="strike", targets=["orc"])
    while gm.table.questions:
        gm.table.answer(15 if gm.table.questions[0].kind == "test" else None)
    assert gm["orc"]["at"] == "H6" and gm.lost("orc") > 30
    gm.pass_to("ilse")
    with pytest.raises(IllegalError, match="total cover"):
        gm.use("ilse", "fire bolt", "gob")
    gm.end_spell()
    gm.use("ilse", "fire bolt", "gob", "fail")


@editions
@pytest.mark.parametrize("escapes", [False, True])
def test_one_who_would_be_walled_in_may_save_and_get_out(edition, escapes):
    gm = Gm(caster("wall of stone"), orc("K6"), edition=edition)
    answers = [16, "yes"] if escapes else [15]
    asked = gm.use("ilse", "wall of stone", "", *answers, aim="K6", option="around")
    assert "Dexterity" in asked[0].text
    column, row = gm["orc"]["at"][0], int(gm["orc"]["at"][1:])
    assert ("I" <= column <= "M" and 4 <= row <= 8) != escapes


@pytest.mark.parametrize("mapless", [False, True])
@pytest.mark.parametrize(("form", "slot", "count"), [("wolf", 3, 8), ("dire wolf", 5, 4)])
def test_2014s_conjured_animals_fight_and_vanish(mapless, form, slot, count):
    gm = Gm(caster("conjure animals"), orc("K6"), mapless=mapless)
    gm.use("ilse", "conjure animals", "", 19, aim="H6", form=form, slot=slot)
    stem = f"ilse-{form.replace(' ', '-')}"
    assert gm[f"{stem}-{count}"]["side"] == "party"
    with pytest.raises(InputError):
        gm[f"{stem}-{count + 1}"]
    gm.next()
    assert gm.table.current == f"{stem}-1"
    gm.send("edit", creature=f"{stem}-2", hp=0)
    assert gm[f"{stem}-2"]["gone"] and not gm[f"{stem}-1"]["gone"]
    gm.end_spell()
    assert gm[f"{stem}-1"]["gone"]
    gm.next()
    assert gm.table.current == "orc"


def test_2014s_conjure_animals_refuses_a_beast_above_rating_2():
    with pytest.raises(InputError, match="above challenge rating 2"):
        Gm(caster("conjure animals")).use("ilse", "conjure animals", aim="H6", form="giant ape")


def test_2024s_pack_is_moved_once_a_turn_and_hurts_foes_within_10_ft():
    gm = Gm(caster("conjure animals"), orc("N6"), fighter("L6"), edition=2024)
    gm.use("ilse", "conjure animals", aim="F6", slot=4)
    save, damage = gm.use("ilse", "move the pack", "", 15, 22, aim="K6")
    assert (save.who, save.dc, damage.sides) == ("orc", 16, [10] * 4)
    with pytest.raises(IllegalError, match="this round"):
        gm.use("ilse", "move the pack", aim="F6")
    gm.next()
    gm.next(16)
    assert gm.lost("orc") == 22
    gm.end_spell()
    assert gm["ilse"]["statuses"] == []


def paladin(at="C6", creature_id="pal", **keys):
    return fighter(at, **{"id": creature_id, "cha": 16, "features": ["aura of protection"]} | keys)


def save_bonus(*others, target="bron", said=(), **setting):
    spit = attack("1 acid", save={"ability": "wis", "dc": 15}, range_ft=100)
    gm = Gm(orc("T6", attack=spit), *others, **setting)
    return gm.use("orc", "strike", target, *said, "pass")[-1].bonus


@editions
@pytest.mark.parametrize(
    ("at", "keys", "bonus"),
    [
        ("E6", {}, 3),
        ("F6", {}, 0),
        ("I6", {"level": 18}, 3),
        ("E6", {"cha": 8}, 1),
        ("E6", {"conditions": ["unconscious"]}, 0),
        ("E6", {"side": "foes"}, 0),
    ],
)
def test_aura_of_protection_adds_charisma_to_the_saves_of_allies_near(edition, at, keys, bonus):
    assert save_bonus(paladin(**keys), fighter(at), edition=edition) == bonus


@pytest.mark.parametrize(("edition", "bonus"), [(2014, 3), (2024, 0)])
def test_only_2024s_aura_fails_when_its_paladin_is_stunned(edition, bonus):
    assert save_bonus(paladin(conditions=["stunned"]), fighter("D6"), edition=edition) == bonus


def test_two_auras_count_once_and_a_paladin_has_its_own():
    assert save_bonus(paladin(), paladin("D6", "pam", cha=20), target="pal") == 5


@pytest.mark.parametrize(("said", "bonus"), [("yes", 3), ("no", 0)])
def test_without_a_map_the_gm_is_asked_who_is_in_the_aura(said, bonus):
    assert save_bonus(paladin(), fighter("D6"), said=[said], mapless=True) == bonus
    assert save_bonus(paladin(), target="pal", mapless=True) == 3


def test_2024s_pack_and_a_wall_can_be_cast_without_a_map():
    gm = Gm(caster("conjure animals", "wall of stone"), orc(), edition=2024, mapless=True)
    gm.use("ilse", "conjure animals")
    gm.use("ilse", "caught in conjure animals", "orc", "fail", 9)
    gm.pass_to("ilse")
    gm.use("ilse", "wall of stone")
    assert (gm.lost("orc"), gm["ilse"]["statuses"]) == (9, [])
