import pytest

from tests.content.casters.party import both_editions, caster, dice_of, left, objection
from tests.support import attack, foe, hero

MACE = {"weapon": "mace"}


def graveyard(level, edition, cr="5", **keys):
    ghoul = foe("ghoul", "C1", type="undead", cr=cr, attack=attack("1 slashing"))
    grid = "." * 20
    return caster("cleric", level, edition, ghoul, foe("ogre", "B1"), grid=grid, **keys).begin()


def ward(level, edition, hurt, **keys):
    stage = caster("cleric", level, edition, hero("al", "B1"), hero("bo", "A2"), sub=True, **keys)
    for name, lost in hurt.items():
        stage[name].hp -= lost
    return stage


@pytest.mark.parametrize(
    ("edition", "level", "uses"),
    [(2014, 2, 1), (2014, 6, 2), (2014, 18, 3), (2024, 2, 2), (2024, 6, 3), (2024, 18, 4)],
)
def test_channel_divinity_grows_with_level(edition, level, uses):
    assert left(caster("cleric", level, edition), "channel divinity") == uses


@pytest.mark.parametrize(("edition", "square"), [(2014, "O1"), (2024, "I1")])
def test_turned_undead_flee_and_in_2014_they_dash(edition, square):
    stage = graveyard(2, edition)
    assert stage.use("me", "turn undead", "", ("save", 13))["save"].dc == 14
    stage.end_turn()
    assert stage.square("ghoul") == square
    assert stage.objections("ghoul", "strike", "ghoul")[0].startswith(("Ghoul cannot", "Ghoul is"))


@both_editions
def test_damage_ends_the_turning(edition):
    stage = graveyard(2, edition, attack=attack("1 slashing", reach_ft=10))
    stage.use("me", "turn undead", "", ("save", 1))
    assert "turned" in stage.state("ghoul")
    stage.use("me", "strike", "ghoul", ("attack", 15))
    assert stage.state("ghoul") == set()


@pytest.mark.parametrize(
    ("level", "cr", "life"),
    [
        (5, "1/2", "dead"),
        (5, "1", "alive"),
        (8, "1", "dead"),
        (13, "3", "alive"),
        (17, "4", "dead"),
    ],
)
def test_destroy_undead_goes_by_challenge_rating(level, cr, life):
    stage = graveyard(level, 2014, cr)
    stage.use("me", "turn undead", "", ("save", 1))
    assert stage["ghoul"].life == life


def test_sear_undead_burns_without_ending_the_turning():
    stage = graveyard(5, 2024)
    assert stage.use("me", "turn undead", "", ("save", 1), ("damage", 20))["damage"].dice == "4d8"
    assert stage.damage("ghoul") == 20
    assert {"turned", "frightened", "incapacitated"} <= stage.state("ghoul")


@pytest.mark.parametrize(
    ("level", "dice"), [(6, "1d8+4"), (7, "2d8+4"), (13, "3d8+4"), (18, "4d8+4")]
)
def test_divine_spark_heals_or_hurts(level, dice):
    stage = caster("cleric", level, 2024)
    assert dice_of(stage, "divine spark", option="necrotic") == f"{dice} necrotic"
    stage.use("me", "divine spark", "ogre", ("save", 20), ("damage", 11), option="radiant")
    assert stage.damage("ogre") == 5
    assert stage.use("me", "divine spark", "ogre", ("healing", 9))["healing"].dice == dice


@pytest.mark.parametrize(("edition", "dice"), [(2014, "2d8+8"), (2024, "4d8+8")])
def test_disciple_of_life_adds_2_and_the_slots_level(edition, dice):
    stage = ward(3, edition, {"al": 50})
    assert stage.use("me", "cure wounds", "al", ("healing", 20), slot=2)["healing"].dice == dice


@both_editions
@pytest.mark.parametrize(("target", "lacks"), [("al", 47), ("me", 35)])
def test_blessed_healer_gains_only_by_healing_another(edition, target, lacks):
    stage = ward(6, edition, {"al": 50, "me": 50})
    stage.use("me", "cure wounds", target, ("healing", 15))
    assert stage.damage("me") == lacks


@pytest.mark.parametrize(("edition", "healed"), [(2014, 8 + 4 + 3), (2024, 16 + 4 + 3)])
def test_supreme_healing_rolls_no_dice(edition, healed):
    stage = ward(17, edition, {"al": 50})
    stage.use("me", "cure wounds", "al")
    assert stage.damage("al") == 50 - healed


def test_supreme_healing_of_2024_counts_for_divine_spark():
    stage = ward(17, 2024, {"al": 50})
    stage.use("me", "divine spark", "al")
    assert stage.damage("al") == 50 - 28


@both_editions
@pytest.mark.parametrize(("amount", "hp"), [(0, (50, 25)), (15, (45, 20))])
def test_preserve_life_shares_five_times_the_level_up_to_half_their_hp(edition, amount, hp):
    stage = ward(8, edition, {"al": 70, "bo": 95})
    stage.use("me", "preserve life", "al,me,bo", amount=amount)
    assert (stage["al"].hp, stage["bo"].hp) == hp


@pytest.mark.parametrize(
    ("edition", "level", "dice"),
    [(2014, 8, "1d8"), (2014, 14, "2d8"), (2024, 7, "1d8"), (2024, 14, "2d8")],
)
def test_divine_strike_adds_its_dice_once_in_a_turn(edition, level, dice):
    chosen = {"choices": {"blessed strikes": "divine strike"}} if edition == 2024 else {}
    stage = caster("cleric", level, edition, sub=True, attack=MACE, **chosen).begin()
    script = stage.use("me", "mace", "ogre", ("attack", 15), ("damage", 3), ("damage", 5))
    stage.use("me", "mace", "ogre", ("attack", 15), ("damage", 3))
    assert (script.asked[2].dice, stage.damage("ogre")) == (dice, 11)


def test_divine_strike_of_2024_takes_the_type_that_does_best():
    angel = foe("angel", "B1", immune=["radiant"])
    stage = caster("cleric", 7, 2024, angel, attack=MACE, features=["divine strike"]).begin()
    stage.use("me", "mace", "angel", ("attack", 15), ("damage", 3), ("damage", 5))
    assert stage.damage("angel") == 8


def test_potent_spellcasting_adds_wisdom_and_at_level_14_gives_temporary_hp():
    stage = caster("cleric", 14, 2024, spells="sacred flame", features=["potent spellcasting"])
    assert dice_of(stage, "sacred flame") == "3d8+4 radiant"
    stage.use("me", "sacred flame", "ogre", ("save", 1), ("damage", 10))
    assert stage["me"].temp_hp == 8


@pytest.mark.parametrize(("roll", "words"), [(12, "is answered"), (13, "gets no answer")])
def test_divine_intervention_of_2014_needs_its_level_or_less(roll, words):
    stage = caster("cleric", 12, 2014)
    stage.use("me", "divine intervention", "", ("table", roll))
    assert words in stage.transcript.private[-1]


def test_divine_intervention_of_2024_casts_a_spell_without_its_slot_once():
    stage = ward(10, 2024, {"al": 50})
    stage.use("me", "cure wounds", "al", ("healing", 9), changes=("divine intervention",))
    assert left(stage, "level 1 slot") == 4
    assert objection(stage, "cure wounds", changes=("divine intervention",))


@pytest.mark.parametrize(
    ("edition", "has", "lacks"),
    [(2014, "beacon of hope", "death ward"), (2024, "mass healing word", "aura of life")],
)
def test_domain_spells_come_with_level(edition, has, lacks):
    names = [action.key for action in ward(5, edition, {})["me"].stats.actions]
    assert has in names
    assert lacks not in names


def test_one_roll_heals_all_of_a_spells_targets_and_the_healer_gains_once():
    stage = ward(6, 2024, {"al": 50, "bo": 50, "me": 50})
    stage.use("me", "mass healing word", "al,bo", ("healing", 14))
    assert [stage.damage(one) for one in ("al", "bo", "me")] == [36, 36, 45]
