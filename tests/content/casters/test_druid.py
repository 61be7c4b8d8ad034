import pytest

from knockabout.engine.model.terms import INT, STR, WIS
from knockabout.rules.knockback_mass.rule import mass_of
from tests.content.casters.party import both_editions, caster, dice_of, drain, left, objection
from tests.support import attack, foe, hero


def druid(level, edition, *others, **keys):
    ogre = foe("ogre", "D1", attack=attack("10d6 slashing", reach_ft=20))
    return caster("druid", level, edition, ogre, *others, grid="...... " * 4, **keys)


def wound(stage, amount, *more):
    stage.use("ogre", "strike", "me", ("attack", 19), ("damage", amount), *more)


@both_editions
@pytest.mark.parametrize(("level", "form"), [(2, "Wolf"), (4, "Black Bear"), (8, "Brown Bear")])
def test_the_usual_form_suits_the_level(edition, level, form):
    stage = druid(level, edition)
    assert not objection(stage, "wild shape")
    stage.use("me", "wild shape")
    assert stage["me"].stats.name == form


@pytest.mark.parametrize(
    ("edition", "level", "form", "cause"),
    [
        (2014, 3, "black bear", "above challenge rating 1/4"),
        (2024, 7, "brown bear", "above challenge rating 1/2"),
        (2024, 20, "polar bear", "above challenge rating 1"),
        (2014, 3, "giant frog", "can swim"),
        (2024, 3, "giant frog", ""),
        (2014, 4, "crocodile", ""),
        (2014, 7, "eagle", "can fly"),
        (2024, 7, "eagle", "can fly"),
        (2024, 8, "eagle", ""),
    ],
)
def test_a_form_beyond_the_druids_limits_draws_an_objection(edition, level, form, cause):
    assert (
        objection(druid(level, edition), "wild shape", form=form)
        .partition("which ")[2]
        .removeprefix("is ")
        == cause
    )


@both_editions
def test_a_bear_has_its_own_size_and_mass_and_the_druids_mind(edition):
    stage = druid(8, edition, skills={"athletics": 3})
    stage.use("me", "wild shape")
    stats = stage["me"].stats
    strength, constitution = (19, 16) if edition == 2014 else (17, 15)
    assert (stats.size_name, stage["me"].width, stats.scores[STR]) == ("large", 2, strength)
    assert mass_of(stats) == (strength + constitution + 1) // 2 + 5
    assert (stats.scores[WIS], stats.saves[WIS], stats.saves[INT]) == (18, 7, 3)
    assert stats.skill("athletics") == 3 + (strength - 10) // 2


def test_in_2014_the_beasts_hit_points_go_first_and_the_rest_carries_over():
    stage = druid(8, 2014)
    stage.use("me", "wild shape")
    assert (stage["me"].hp, stage["me"].stats.type) == (34, "beast")
    wound(stage, 40)
    assert (stage["me"].hp, stage["me"].stats.size_name) == (94, "medium")


def test_in_2024_the_form_outlasts_its_temporary_hit_points():
    stage = druid(8, 2024)
    stage.use("me", "wild shape")
    assert (stage["me"].hp, stage["me"].temp_hp, stage["me"].stats.type) == (100, 8, "humanoid")
    wound(stage, 40)
    assert (stage["me"].hp, stage["me"].stats.size_name) == (68, "large")


@pytest.mark.parametrize(("edition", "cost", "uses"), [(2014, "action", 2), (2024, "bonus", 3)])
def test_a_druid_keeps_its_pools_in_a_form_and_leaves_it_with_a_bonus_action(edition, cost, uses):
    stage = druid(6, edition)
    stage.use("me", "wild shape")
    assert (stage.action("me", "wild shape").cost, left(stage, "wild shape")) == (cost, uses - 1)
    assert stage.action("me", "leave wild shape").cost == "bonus"
    stage.use("me", "leave wild shape")
    assert stage["me"].stats is stage["me"].own_stats


@both_editions
@pytest.mark.parametrize(("level", "can_cast"), [(17, False), (18, True)])
def test_a_beast_casts_no_spell_before_level_18_but_keeps_concentrating(edition, level, can_cast):
    stage = druid(level, edition, spells="cure wounds")
    stage["me"].concentrate_on("a spell")
    stage.use("me", "wild shape")
    assert (not objection(stage, "cure wounds"), stage["me"].concentrating) == (can_cast, "a spell")


def test_a_form_keeps_features_but_not_weapons():
    stage = druid(7, 2024, attack={"weapon": "club"}, features=["primal strike"]).begin()
    stage.use("me", "wild shape", form="wolf")
    assert "club" not in [action.key for action in stage["me"].stats.actions]
    assert [one.reason for one in stage["me"].stats.on_damage] == ["Primal Strike"]


@pytest.mark.parametrize(("level", "dice"), [(7, "1d8"), (15, "2d8")])
def test_primal_strike_adds_its_dice(level, dice):
    stage = caster(
        "druid", level, 2024, attack={"weapon": "club"}, features=["primal strike"]
    ).begin()
    assert (
        stage.use("me", "club", "ogre", ("attack", 15), ("damage", 3), ("damage", 5)).asked[2].dice
        == dice
    )


@pytest.mark.parametrize(("level", "dice", "range_ft"), [(7, "2d12+4", 30), (15, "3d12+4", 330)])
def test_potent_spellcasting_adds_wisdom_and_later_300_ft(level, dice, range_ft):
    stage = druid(level, 2024, spells="poison spray", features=["potent spellcasting"])
    assert dice_of(stage, "poison spray") == f"{dice} poison"
    assert stage.action("me", "poison spray").range_ft == range_ft


def test_wild_resurgence_trades_both_ways():
    stage = druid(5, 2024)
    assert objection(stage, "regain wild shape")
    stage.use("me", "wild shape to slot")
    assert (left(stage, "level 1 slot"), left(stage, "wild shape")) == (5, 1)
    assert objection(stage, "wild shape to slot")
    drain(stage, "wild shape")
    stage.use("me", "regain wild shape")
    assert (left(stage, "level 1 slot"), left(stage, "wild shape")) == (4, 1)


def test_an_archdruid_of_2014_never_runs_out_of_shapes():
    stage = druid(20, 2014)
    for _ in range(3):
        stage.use("me", "wild shape")
    assert left(stage, "wild shape") == 2


def test_an_archdruid_of_2024_turns_two_shapes_into_a_level_4_slot():
    stage = druid(20, 2024)
    stage.use("me", "nature magician", amount=2)
    assert (left(stage, "wild shape"), left(stage, "level 4 slot")) == (2, 4)
    assert objection(stage, "nature magician")


def test_wild_companion_is_an_action_that_takes_a_shape():
    companion = druid(2, 2024).action("me", "wild companion")
    assert (companion.pool, companion.cost, companion.casting_time) == ("wild shape", "action", "")


@pytest.mark.parametrize(("level", "dice"), [(3, "2d6"), (10, "3d6"), (14, "4d6")])
def test_lands_aid_hurts_foes_and_heals_one_ally(level, dice):
    stage = druid(level, 2024, hero("al", "E2"), sub=True, choices={"land": "arid"})
    stage["al"].hp -= 20
    script = stage.use("me", "land's aid", "", ("save", 20), ("damage", 9), ("healing", 7), at="E1")
    assert (stage.damage("ogre"), stage.damage("al")) == (4, 13)
    assert script["damage"].dice == script["healing"].dice == dice


def test_natural_recovery_of_2024_casts_one_circle_spell_free():
    stage = druid(6, 2024, sub=True, choices={"land": "arid"}, spells="cure wounds")
    assert not stage.action("me", "fireball", changes=("natural recovery",)).uses_slots
    assert stage.action("me", "cure wounds").variants.changes() == ()


def test_natures_ward_differs_by_edition():
    old = druid(10, 2014, sub=True, choices={"land": "coast"})["me"].stats
    new = druid(10, 2024, sub=True, choices={"land": "polar"})["me"].stats
    assert ("poison" in old.immune, new.warded) == (True, {"cold"})
    assert old.condition_immunities == new.condition_immunities != 0


def test_lands_stride_crosses_rough_ground_at_full_speed():
    stage = caster("druid", 6, 2014, foe("ogre", "J1"), sub=True, grid=".,,,,,,...").begin()
    stage.move("me", "G1")
    assert stage.square("me") == "G1"


def test_natures_sanctuary_of_2014_makes_a_beast_save_until_it_passes():
    wolf = foe("wolf", "B1", type="beast", attack=attack("1 piercing"))
    stage = caster("druid", 14, 2014, wolf, sub=True)
    assert stage.use("wolf", "strike", "me", ("save", 16))["save"].dc == 17
    stage.use("wolf", "strike", "me", ("save", 17), ("attack", 15))
    stage.use("wolf", "strike", "me", ("attack", 15))
    assert stage.damage("me") == 2


def test_natures_sanctuary_of_2024_gives_half_cover_and_the_lands_resistance():
    stage = druid(14, 2024, hero("al", "E3"), sub=True, choices={"land": "arid"})
    stage.use("me", "nature's sanctuary", at="E3")
    assert (stage["al"].stats.ac, stage["al"].stats.warded) == (12, {"fire"})
    stage.use("me", "move the trees", at="A3")
    assert stage["al"].stats.ac == 10
