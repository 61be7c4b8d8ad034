"""What a spell does when it is cast twice, catches its caster, or is declared loosely."""

import pytest

from knockabout import api
from knockabout.errors import InputError
from tests.content.casting import FAILS, Casting, both_editions
from tests.content.gm import Gm, caster, fighter, orc
from tests.support import foe, hero


def witch(*steps, **keys):
    curse = {"name": "curse", "kind": "spell", "concentration": True, "range_ft": 60}
    return hero("ilse", "B6", attack=curse | {"steps": list(steps)} | keys)


def giving(name, **ending):
    return {"do": "apply", "name": name, "status": {"name": name}, **ending}


def zones(gm):
    return [zone["name"] for zone in gm.table.zones]


def again(gm):
    gm.pass_to("ilse")
    return gm


@pytest.mark.parametrize("brief", [{"until": "source start"}, {"rounds": 1}])
def test_a_brief_rider_ends_alone_and_the_spell_runs_its_course(brief):
    gm = Gm(witch(giving("dazzled", **brief), giving("cursed", rounds=2)), orc())
    gm.use("ilse", "curse", "orc")
    assert again(gm)["orc"]["statuses"] == ["cursed"]
    assert gm["ilse"]["concentrating"] == "curse"
    assert (again(gm)["orc"]["statuses"], gm["ilse"]["concentrating"]) == ([], "")


def test_a_rider_does_not_time_a_spell_that_has_no_rounds():
    gm = Gm(witch(giving("dazzled", until="source start"), giving("cursed")), orc())
    gm.use("ilse", "curse", "orc")
    assert again(gm)["orc"]["statuses"] == ["cursed"]


def test_a_brief_rider_does_not_take_the_spells_zone_with_it():
    area = {"shape": "sphere", "size_ft": 5}
    gm = Gm(witch({"do": "zone", "rounds": 5}, giving("dazzled", rounds=1), area=area), orc())
    gm.use("ilse", "curse", aim="D6")
    assert (again(gm)["orc"]["statuses"], zones(gm)) == ([], ["curse"])


def test_a_spell_that_is_only_a_rider_ends_with_it():
    gm = Gm(witch(giving("dazzled", until="source start")), orc())
    gm.use("ilse", "curse", "orc")
    assert (again(gm)["orc"]["statuses"], gm["ilse"]["concentrating"]) == ([], "")


@both_editions
def test_a_caster_who_hypnotises_herself_leaves_nobody_hypnotised(edition):
    gm = Gm(caster("hypnotic pattern"), orc(), edition=edition)
    gm.use("ilse", "hypnotic pattern", "", "fail", "fail", aim="C6")
    assert gm["orc"]["statuses"] == gm["ilse"]["statuses"] == []


def test_vitriolic_sphere_burns_its_own_caster_once_at_the_end_of_her_next_turn():
    gm = Gm(caster("vitriolic sphere"), orc("T12"), edition=2024)
    gm.use("ilse", "vitriolic sphere", "", "fail", 10, aim="B6")
    assert again(gm).lost("ilse") == 10
    (acid,) = gm.next(7)
    assert (acid.sides, gm.lost("ilse"), gm["ilse"]["statuses"]) == ([4] * 5, 17, [])


@pytest.mark.parametrize("spell", ["mage hand", "minor illusion"])
def test_a_second_casting_ends_the_first_ones_area(spell):
    gm = Gm(caster(spell), orc())
    gm.use("ilse", spell, aim="C3")
    again(gm).use("ilse", spell, aim="E3")
    assert [zone["squares"] for zone in gm.table.zones] == [[(4, 2)]]


@pytest.mark.parametrize(
    ("spell", "edition", "form", "initiative"),
    [
        ("find familiar", 2024, "owl", [1]),
        ("find steed", 2014, "warhorse", [1]),
        ("find steed", 2024, "otherworldly-steed", []),
    ],
)
def test_a_second_familiar_or_steed_replaces_the_first(spell, edition, form, initiative):
    gm = Gm(caster(spell), orc("T12"), edition=edition)
    for _ in range(2):
        gm.use("ilse", spell, "", *[[one] for one in initiative], aim="B4", anyway=True)
    assert [gm[f"ilse-{form}-{number}"]["gone"] for number in (1, 2)] == [True, False]


def test_magic_weapon_ends_when_it_is_cast_again_in_2024():
    gm = Gm(caster("magic weapon"), fighter(), orc(), edition=2024)
    gm.use("ilse", "magic weapon", "bron")
    again(gm).use("ilse", "magic weapon", "ilse")
    assert (gm.has("bron", "magic weapon"), gm.has("ilse", "magic weapon")) == (False, True)


@pytest.mark.parametrize("spell", ["grease", "entangle", "black tentacles"])
def test_what_covers_the_ground_misses_a_flyer(spell):
    gm = Gm(caster(spell), orc("H6", fly_ft=30), edition=2024)
    gm.send("edit", creature="orc", altitude_ft=5)
    assert gm.use("ilse", spell, aim="H6") == []
    assert gm["orc"]["z_ft"] == 5


@pytest.mark.parametrize(("edition", "saves"), [(2014, []), (2024, ["pass"])])
def test_sleet_falls_from_20_ft_in_2014_and_from_40_ft_in_2024(edition, saves):
    gm = Gm(caster("sleet storm"), orc("P6", fly_ft=30), edition=edition)
    gm.send("edit", creature="orc", altitude_ft=30)
    gm.use("ilse", "sleet storm", aim="P6")
    assert len(gm.next(*saves)) == len(saves)


def test_metal_cannot_be_heated_again_until_a_later_turn():
    gm = Gm(caster("heat metal"), orc())
    gm.use("ilse", "heat metal", "orc", 5)
    with pytest.raises(api.IllegalError):
        gm.use("ilse", "heat it again", "orc")
    again(gm).use("ilse", "heat it again", "orc", 6)
    assert gm.lost("orc") == 11


def test_levitate_is_over_if_its_target_saves():
    gm = Gm(caster("levitate"), orc())
    gm.use("ilse", "levitate", "orc", "pass")
    assert (gm["ilse"]["concentrating"], gm["ilse"]["statuses"]) == ("", [])


def test_seeing_through_a_phantasmal_force_leaves_a_phantasmal_killer():
    other = caster("phantasmal force", creature_id="una", at="B8")
    gm = Gm(caster("phantasmal killer"), other, orc(), edition=2024)
    gm.use("ilse", "phantasmal killer", "orc", "fail", 4)
    gm.use("una", "phantasmal force", "orc", "fail", anyway=True)
    (study,) = [one["name"] for one in gm.table.actions("orc") if "phantasm" in one["name"]]
    gm.use("orc", study, "", "pass", anyway=True)
    assert (gm.has("orc", "phantasmal force"), gm.has("orc", "phantasmal killer")) == (False, True)


def test_the_gm_is_not_told_that_sleep_ends_as_it_deepens():
    gm = Gm(caster("sleep"), orc("H6"), edition=2024)
    gm.use("ilse", "sleep", "", "fail", aim="H6")
    gm.next()
    gm.next("fail")
    assert gm.has("orc", "unconscious")
    assert not any("sleep ends" in line for line in gm.told)


def test_a_warding_bond_needs_two():
    with pytest.raises(api.IllegalError, match="other than"):
        Gm(caster("warding bond"), orc()).use("ilse", "warding bond", "ilse")


def test_pass_without_trace_adds_10_to_stealth():
    sneak = {"name": "sneak", "cost": "free", "on_self": True}
    check = {"do": "check", "by_target": True, "ability": "dex", "skill": "stealth", "dc": 15}
    bron = fighter(attack=sneak | {"steps": [check | {"pass": [giving("unseen")]}]})
    gm = Gm(caster("pass without trace"), bron, orc())
    gm.use("ilse", "pass without trace")
    assert gm.use("bron", "sneak", "", "pass", anyway=True)[0].bonus == 10


@pytest.mark.parametrize("spell", ["faithful hound", "silent image", "glyph of warding"])
@pytest.mark.parametrize("pc", [True, False])
def test_a_trap_or_an_illusion_is_drawn_for_the_players_only_if_it_is_theirs(spell, pc):
    gm = Gm(caster(spell, pc=pc), fighter("T12"), foe("orc", "T1"))
    gm.use("ilse", spell, aim="C6", anyway=True)
    assert (zones(gm), len(gm.table.players_view["zones"])) == ([spell], int(pc))


def test_an_area_that_is_given_only_targets_is_aimed_at_the_first():
    gm = Gm(caster("web", "shatter"), orc("H6"), orc("H7", "other"))
    gm.use("ilse", "shatter", "orc", "fail", 9)
    assert (gm.lost("orc"), gm.lost("other")) == (9, 0)
    again(gm).use("ilse", "web", "orc")
    assert (7, 5) in gm.table.zones[0]["squares"]


def test_an_area_does_not_stretch_to_a_target_that_is_named():
    gm = Gm(caster("thunderwave"), orc("H6"))
    with pytest.raises(api.IllegalError, match="outside thunderwave"):
        gm.use("ilse", "thunderwave", "orc")


@pytest.mark.parametrize("condition", ["poisoned", "blinded", "deafened", "paralyzed"])
def test_lesser_restoration_with_no_option_ends_what_the_target_has(condition):
    gm = Gm(caster("lesser restoration"), fighter(), orc())
    gm.send("add-condition", creature="bron", condition=condition)
    gm.use("ilse", "lesser restoration", "bron")
    assert gm["bron"]["statuses"] == []


def test_a_square_with_no_option_picks_the_one_that_is_aimed_at_a_square():
    gm = Gm(caster("spiritual weapon", "dispel magic"), orc(), edition=2014)
    gm.use("ilse", "spiritual weapon", aim="F3")
    assert zones(gm) == ["spiritual weapon"]
    again(gm).use("ilse", "dispel magic", aim="F3")
    assert zones(gm) == []


@pytest.mark.parametrize(
    ("spell", "option", "status"),
    [
        ("enhance ability", "Cat's Grace", "cat's grace"),
        ("enhance ability", "dex", "cat's grace"),
        ("alter self", "Natural Weapons", "armed by nature"),
        ("alter self", "Change Appearance", "changed appearance"),
        ("fire shield", "chill shield", "fire shield"),
    ],
)
def test_options_answer_to_the_srds_words(spell, option, status):
    gm = Gm(caster(spell), orc(), edition=2014)
    gm.use("ilse", spell, "ilse", option=option)
    assert gm.has("ilse", status)


def test_an_alias_of_no_option_is_refused():
    choice = {"do": "choose", "options": {"warm": [giving("warm")], "cold": [giving("cold")]}}
    with pytest.raises(InputError, match=r'option_aliases: hot.*Did you mean "warm"'):
        Gm(witch(choice, option_aliases={"hot": "warn"}), orc())


def test_a_caster_who_burns_away_her_concentration_leaves_no_wall_of_fire():
    gm = Gm(caster("wall of fire"), orc("T12"))
    gm.use("ilse", "wall of fire", "", "fail", 20, "fail", aim="B6")
    assert (gm["ilse"]["concentrating"], zones(gm)) == ("", [])


def test_sleep_lasts_the_whole_minute_in_2024():
    bout = Casting("sleep", orc("H6"), edition=2024)
    bout.begin()
    bout.cast("sleep", "", FAILS, at="H6")
    bout.end_turn()
    bout.end_turn(FAILS)
    while bout.has("orc", "unconscious"):
        bout.end_turn()
    assert bout.fight.round == 11


def test_without_a_map_those_who_are_named_start_inside_the_area():
    gm = Gm(caster("silence"), fighter(), orc(), mapless=True)
    gm.use("ilse", "silence", "orc")
    assert {"silenced", "deafened"} <= set(gm["orc"]["statuses"])
    assert gm["bron"]["statuses"] == []
    gm.use("ilse", "out of silence", "orc")
    assert gm["orc"]["statuses"] == []


def test_a_faithful_hound_is_not_said_to_bite_its_master():
    gm = Gm(caster("faithful hound"), orc("H6"), edition=2024)
    gm.use("ilse", "faithful hound", aim="G6")
    gm.next()
    gm.next("fail", 18)
    assert gm.lost("orc") == 18
    assert not any("Ilse suffers" in line for line in gm.told)


@pytest.mark.parametrize(
    ("spell", "edition", "slot", "most"),
    [
        ("flame blade", 2014, 4, 4 * 6),
        ("flame blade", 2024, 4, 5 * 6 + 4),
        ("produce flame", 2024, 0, 2 * 8),
        ("dragon's breath", 2024, 3, 4 * 6),
    ],
)
def test_the_odds_of_a_spell_that_grants_an_attack_are_that_attacks(spell, edition, slot, most):
    encounter = Casting(spell, orc("C6"), edition=edition).encounter
    odds = api.odds(encounter, attacker="ilse", attack=spell, target="orc", slot=slot, given="hit")
    assert max(odds.damage) == most


def test_a_compulsion_answers_to_a_direction_in_full():
    gm = Gm(caster("compulsion"), orc("F6"))
    gm.use("ilse", "compulsion", "orc", "fail")
    gm.use("ilse", "compel", "orc", option="east")
    gm.next("fail")
    assert gm["orc"]["at"] == "L6"
