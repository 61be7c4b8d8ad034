"""Spells that leave a status: bane, haste, hex, enlarge/reduce and polymorph."""

import pytest

from knockabout.api import IllegalError, InputError
from knockabout.encounters.staging import declared_action
from knockabout.engine.actions.performing import perform
from knockabout.engine.dice.dice import DISADVANTAGE
from tests.content.gm import FIELD, Gm, caster, fighter, orc
from tests.support import Stage, attack

editions = pytest.mark.parametrize("edition", [2014, 2024])
maps = pytest.mark.parametrize("mapless", [False, True])
CLIFF = " ".join(["....vvvvvv"] * 12)


@editions
@maps
def test_bane_takes_a_d4_from_the_attacks_and_saves_of_those_who_fail(edition, mapless):
    others = orc("C6"), orc("D7", "gob")
    gm = Gm(caster("bane", "sacred flame"), *others, edition=edition, mapless=mapless)
    asked = gm.use("ilse", "bane", "orc,gob", 15, 16)
    assert [(one.dc, "Charisma" in one.text) for one in asked] == [(16, True)] * 2
    assert gm.has("orc", "baned") and not gm.has("gob", "baned")
    gm.next()
    # 13 less 4 misses AC 10.
    assert gm.use("orc", "club", "ilse", [13, 4])[0].sides == [20, 4]
    gm.pass_to("ilse")
    gm.use("ilse", "sacred flame", "orc", [16, 1], 7)
    assert gm.lost("orc") == 7
    gm.end_spell()
    assert not gm.has("orc", "baned")


def test_bane_takes_one_more_target_for_each_higher_slot():
    gm = Gm(caster("bane"), *[orc(f"D{row}", f"o{row}") for row in (4, 5, 6, 7)])
    with pytest.raises(IllegalError, match="at most 3"):
        gm.use("ilse", "bane", "o4,o5,o6,o7")
    gm.use("ilse", "bane", "o4,o5,o6,o7", *["fail"] * 4, slot=2)


def hasted(edition, mapless=False, **bron):
    gm = Gm(caster("haste"), fighter(**bron), orc(), edition=edition, mapless=mapless)
    gm.use("ilse", "haste", "bron")
    gm.next()
    return gm


@editions
@maps
def test_haste_doubles_speed_and_adds_2_ac_and_a_single_attack(edition, mapless):
    gm = hasted(edition, mapless, attacks_per_action=2)
    assert (gm["bron"]["speed_ft"], gm["bron"]["ac"]) == (60, 12)
    for _ in range(3):
        gm.use("bron", "club", "orc", "fail")
    with pytest.raises(IllegalError, match="used its action"):
        gm.use("bron", "club", "orc")


@pytest.mark.parametrize("first", ["attack", "dash"])
def test_the_hasted_action_may_come_before_the_ordinary_one(first):
    gm = hasted(2014)
    if first == "attack":
        gm.use("bron", "club", "orc", "fail")
    else:
        gm.send("deed", actor="bron", deed="dash")
    gm.send("deed", actor="bron", deed="dodge")
    with pytest.raises(IllegalError, match="used its action"):
        gm.use("bron", "club", "orc")


def test_the_hasted_action_is_no_second_dodge():
    gm = hasted(2014)
    gm.send("deed", actor="bron", deed="dodge")
    with pytest.raises(IllegalError, match="used its action"):
        gm.send("deed", actor="bron", deed="dodge")


@editions
def test_lethargy_costs_the_next_turn_and_incapacitates_only_in_2024(edition):
    gm = hasted(edition)
    gm.pass_to("ilse")
    gm.end_spell()
    gm.next()
    assert (gm["bron"]["speed_ft"], gm["bron"]["ac"]) == (0, 10)
    assert gm.has("bron", "incapacitated") == (edition == 2024)
    with pytest.raises(IllegalError, match=r"cannot act|incapacitated"):
        gm.use("bron", "club", "orc")
    gm.next()
    assert (gm["bron"]["speed_ft"], gm["bron"]["statuses"]) == (30, [])


def test_lethargy_cuts_an_attack_action_short():
    gm = hasted(2014, attacks_per_action=2)
    gm.use("bron", "club", "orc", "fail")
    gm.end_spell()
    with pytest.raises(IllegalError, match="cannot act"):
        gm.use("bron", "club", "orc")


def test_no_lethargy_is_left_after_an_hour():
    gm = Gm(fighter(), caster("haste"), orc())
    gm.next()
    gm.use("ilse", "haste", "bron")
    gm.send("hours", hours=1, anyway=True)
    assert gm["bron"]["statuses"] == []


def hexed(mapless=False, **target):
    vex = caster("hex", "fire bolt", "magic missile")
    others = fighter(), orc(**target), orc("D8", "gob")
    gm = Gm(vex, *others, edition=2024, mapless=mapless)
    gm.use("ilse", "hex", "orc", option="dexterity")
    return gm


@maps
def test_hex_adds_1d6_to_its_casters_hits_alone(mapless):
    gm = hexed(mapless)
    asked = gm.use("ilse", "fire bolt", "orc", [20], 10, 5)
    assert [one.sides for one in asked[1:]] == [[10] * 4, [6] * 2]
    gm.next()
    gm.use("bron", "club", "orc", 15, 1)
    gm.pass_to("ilse")
    gm.use("ilse", "magic missile", "orc", 6)
    assert gm.lost("orc") == 15 + 1 + 6


@maps
def test_hex_moves_on_in_a_later_turn(mapless):
    gm = hexed(mapless, hp=5)
    gm.pass_to("ilse")
    with pytest.raises(IllegalError, match="after Orc has dropped"):
        gm.use("ilse", "move hex", "gob")
    gm.use("ilse", "fire bolt", "orc", 15, 4, 1)
    with pytest.raises(IllegalError, match="after Orc has dropped"):
        gm.use("ilse", "move hex", "gob")
    gm.pass_to("ilse")
    gm.use("ilse", "move hex", "gob")
    assert gm.has("gob", "hexed") and not gm.has("orc", "hexed")
    gm.end_spell()
    assert gm["gob"]["statuses"] == gm["ilse"]["statuses"] == []


def test_a_hex_that_is_moved_takes_no_slot_and_keeps_its_ability():
    vex = caster("hex", slots=[1], attack=attack("5 force", range_ft=30))
    stage = Stage(vex, orc(hp=5), orc("E6", "gob"), edition=2024).begin()
    hex_ = declared_action(stage.rules, stage["ilse"], "hex", option="wisdom")
    stage.play(lambda scene: perform(scene, stage["ilse"], hex_, [stage["orc"]]))
    stage.use("ilse", "strike", "orc", ("attack", 15), ("damage", 1))
    stage.end_turn()
    stage.end_turn()
    assert stage.objections("ilse", "move hex", "gob") == []
    stage.use("ilse", "move hex", "gob")
    medicine = stage.do("gob", "stabilise", ("first-aid", 2), on="orc")["first-aid"]
    assert medicine.roll_mode == DISADVANTAGE


@pytest.mark.parametrize("rules", ["knockdown", "knockback-mass", "knockback-size"])
@pytest.mark.parametrize(("status", "size"), [("enlarged", "huge"), ("reduced", "medium")])
def test_the_house_rules_treat_a_resized_creature_as_one_born_to_that_size(rules, status, size):
    def outcome(**target):
        maul = attack("4d12 bludgeoning", kind="weapon", weapon="maul")
        stage = Stage(
            fighter(attack=maul),
            orc(str=4, dex=14, **{"size": "large"} | target),
            grid=FIELD,
            rules=rules,
        )
        odds = stage.odds("bron", "strike", "orc", "hit")
        return odds.chance["prone"] if rules == "knockdown" else odds.push_ft

    # Its Dexterity is the better save, so that its advantage or not on Strength does not count.
    assert outcome(conditions=status) == outcome(size=size) != outcome()


def test_hex_is_not_a_spell_of_2014():
    assert "hex" in str(Gm(caster("hex"), orc()).stage.encounter.ignored)


@editions
@maps
def test_a_friend_is_enlarged_with_no_save_and_adds_1d4(edition, mapless):
    gm = Gm(caster("enlarge/reduce"), fighter(), orc("E6"), edition=edition, mapless=mapless)
    gm.use("ilse", "enlarge/reduce", "bron", option="enlarge")
    assert gm.told == ["Ilse casts enlarge/reduce.", "Bron is enlarged."]
    gm.next()
    assert gm["bron"]["size"] == "large"
    assert gm.use("bron", "club", "orc", 15, 5, 3)[2].sides == [4]
    assert gm.lost("orc") == 8
    gm.end_spell()
    assert gm["bron"]["size"] == "medium"


@editions
def test_a_reduced_foe_still_deals_1(edition):
    gm = Gm(caster("enlarge/reduce"), orc("C6"), edition=edition)
    (save,) = gm.use("ilse", "enlarge/reduce", "orc", 15, option="reduce")
    assert (save.dc, "Constitution" in save.text, gm["orc"]["size"]) == (16, True, "small")
    gm.next()
    gm.use("orc", "club", "ilse", 15, 2, 4, "pass")
    assert gm.lost("ilse") == 1


@pytest.mark.parametrize(("conditions", "can"), [([], False), (["enlarged"], True)])
def test_only_when_enlarged_can_a_medium_creature_shove_a_huge_one(conditions, can):
    gm = Gm(fighter(conditions=conditions), orc("E6" if can else "D6", size="huge"))
    assert (not gm.stage.objections("bron", "shove", "orc")) == can


def test_an_unknown_option_is_refused():
    gm = Gm(caster("enlarge/reduce"), fighter())
    with pytest.raises(InputError, match='Did you mean "reduce"'):
        gm.use("ilse", "enlarge/reduce", "bron", option="reduse")


def as_an_ape(edition, mapless=False, **setting):
    heavy = orc("H6", attack=attack("2d100 bludgeoning", range_ft=60))
    gm = Gm(caster("polymorph"), heavy, fighter("D6"), edition=edition, mapless=mapless, **setting)
    gm.use("ilse", "polymorph", "bron", form="giant ape")
    gm.next()
    return gm


@maps
def test_in_2014_a_form_has_its_own_hp_and_the_excess_carries_over(mapless):
    gm = as_an_ape(2014, mapless)
    assert (gm["bron"]["hp"], gm["bron"]["ac"], gm["bron"]["size"]) == (157, 12, "huge")
    gm.use("orc", "strike", "bron", 15, 160)
    assert (gm["bron"]["hp"], gm["bron"]["size"], gm["ilse"]["statuses"]) == (97, "medium", [])


@maps
def test_in_2024_a_form_gives_temporary_hp_and_ends_with_them(mapless):
    gm = as_an_ape(2024, mapless)
    assert (gm["bron"]["hp"], gm["bron"]["temp_hp"]) == (100, 168)
    gm.use("orc", "strike", "bron", 15, 170)
    assert (gm["bron"]["hp"], gm["bron"]["size"]) == (98, "medium")


@editions
def test_a_form_fights_with_its_own_attacks_and_its_wounds_go_with_it(edition):
    gm = as_an_ape(edition)
    gm.use("orc", "strike", "bron", 15, 50)
    gm.next()
    assert gm.use("bron", "fist", "orc", "fail")[0].bonus == 9
    gm.end_spell()
    assert (gm["bron"]["hp"], gm["bron"]["temp_hp"], gm["bron"]["ac"]) == (100, 0, 10)


@editions
def test_a_form_must_be_a_beast_of_no_higher_rating_and_casts_no_spell(edition):
    gm = Gm(caster("polymorph", "fire bolt"), orc(cr="1"), edition=edition)
    with pytest.raises(InputError, match="is not a beast"):
        gm.use("ilse", "polymorph", "orc", form="ogre")
    with pytest.raises(IllegalError, match="challenge rating is above"):
        gm.use("ilse", "polymorph", "orc", form="giant ape")
    gm.use("ilse", "polymorph", "ilse", form="wolf")
    with pytest.raises(InputError, match="fire bolt"):
        gm.use("ilse", "fire bolt", "orc")
    assert gm.has("ilse", "polymorphed")


def test_knockback_goes_by_the_mass_of_the_form():
    # The ape's is 21 for its scores and 10 for its size. Bron's own 10 would throw him 20 ft.
    gm = as_an_ape(2014, rules="knockback-mass")
    gm.use("orc", "strike", "bron", 15, 30)
    assert gm["bron"]["at"] == "D6"


@pytest.mark.parametrize("form", ["wolf", "giant ape"])
def test_a_dangler_whose_form_ends_is_neither_saved_nor_dropped_by_it(form):
    pusher = orc("A5", attack=attack("1 force", range_ft=60, push_ft=30))
    bron = fighter("D5" if form == "wolf" else "B5", size="large" if form == "wolf" else "medium")
    gm = Gm(caster("polymorph", at="A12"), pusher, bron, grid=CLIFF, rules="precipice")
    gm.use("ilse", "polymorph", "bron", form=form)
    gm.next()
    gm.table.send("use", actor="orc", action="strike", targets=["bron"])
    gm.table.answer(19)
    gm.table.answer("pass")
    assert gm.has("bron", "dangling")
    before = gm["bron"]["z_ft"]
    gm.end_spell()
    assert gm.has("bron", "dangling") and gm["bron"]["at"][0] == "E"
    assert gm["bron"]["z_ft"] == before


@editions
def test_a_spell_that_ends_its_casters_own_haste_fails_if_that_incapacitates(edition):
    gm = Gm(caster("haste", "bless"), orc("H6"), edition=edition)
    gm.use("ilse", "haste", "ilse")
    gm.pass_to("ilse")
    gm.use("ilse", "bless", "ilse")
    assert gm.has("ilse", "blessed") == (edition == 2014)
    assert ("Ilse's bless fails." in gm.told) == (edition == 2024)


def test_the_gm_ends_a_status_before_what_follows_from_that():
    gm = hasted(2024)
    gm.send("end-condition", creature="bron", name="hasted")
    assert gm.told[0].startswith("The GM ends") and len(gm.told) > 1
