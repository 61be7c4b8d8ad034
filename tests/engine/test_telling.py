"""What a blow tells its witness: the reasons, the story, the path and the tallies."""

import pytest

from knockabout.engine.kernel import witness
from tests.support import Stage, attack, duel, foe, hero

BOW = {"range_ft": [30, 120]}
FOOTING, COLLISION = ("knockback.footing", 20), ("knockback.collision", 3)
MASS = "knockback-mass"


def reasons(stage):
    aim = stage.aim("brute", "strike", "mira")
    return sorted(aim.advantages), sorted(aim.disadvantages)


@pytest.mark.parametrize(
    ("attacker", "target", "helps", "hinders"),
    [
        ([], ["prone", "blinded"], ["the target is blinded", "the target is prone"], []),
        (["invisible"], ["dodging"], ["the attacker is invisible"], []),
        ([], ["dodging", "blinded"], ["the target is blinded"], []),
        ([], ["dodging"], [], ["the target is dodging"]),
        (
            ["blessed", "prone"],
            ["invisible"],
            [],
            ["the attacker is prone", "the target is invisible"],
        ),
    ],
)
def test_each_condition_that_counts_is_named(attacker, target, helps, hinders):
    stage = duel("1 fire", attacker={"conditions": attacker}, target={"conditions": target})
    assert reasons(stage) == (helps, hinders)


@pytest.mark.parametrize(
    ("setting", "hinders"),
    [
        ({"attacker": {"exhaustion": 3}}, ["exhaustion"]),
        ({"strike": BOW}, ["an enemy is within 5 ft"]),
        ({"strike": BOW, "target": {"at": "H1"}}, ["long range"]),
        ({"strike": BOW | {"reach_ft": 5}}, []),
        ({"strike": {"weapon": "lance"}}, ["a lance within 5 ft"]),
        ({"strike": {"weapon": "lance"}, "target": {"at": "C1"}}, []),
        (
            {"attacker": {"conditions": "poisoned"}, "target": {"at": "C1", "conditions": "prone"}},
            ["the attacker is poisoned", "the target is prone, and over 5 ft away"],
        ),
        (
            {"attacker": {"conditions": "grappled"}, "edition": 2024},
            ["the attacker is grappled by someone else"],
        ),
    ],
)
def test_each_other_hindrance_is_named(setting, hinders):
    assert reasons(duel("1 fire", **setting)) == ([], hinders)


@pytest.mark.parametrize(
    ("weapon", "edition", "wielder", "too_heavy"),
    [
        ("longbow", 2024, {"pc": True, "dex": 12, "str": 13}, True),
        ("longbow", 2024, {"pc": True, "dex": 13, "str": 8}, False),
        ("longbow", 2014, {"pc": True, "size": "small"}, True),
        ("shortbow", 2014, {"pc": True, "size": "small"}, False),
        ("longbow", 2014, {"size": "small"}, False),
    ],
)
def test_a_heavy_bow_needs_size_in_2014_and_dexterity_in_2024(weapon, edition, wielder, too_heavy):
    stage = duel(
        "1 fire", strike={"weapon": weapon}, attacker=wielder, target={"at": "D1"}, edition=edition
    )
    assert reasons(stage) == ([], ["the weapon is too heavy"] * too_heavy)


def test_pack_tactics_is_named():
    stage = duel("1 fire", foe("wolf", "C1"), attacker={"features": "pack tactics"})
    assert reasons(stage) == (["Pack Tactics"], [])


@pytest.mark.parametrize(
    ("obscures", "at", "blind"),
    [(True, "A2", True), (True, "F2", True), (True, "L2", False), (False, "F2", False)],
)
def test_fog_around_either_of_them_blinds_both(obscures, at, blind):
    fog = {
        "name": "fog",
        "kind": "spell",
        "range_ft": 100,
        "area": {"shape": "sphere", "size_ft": 5},
        "zone": {"obscures": obscures},
    }
    brute = foe("brute", "A2", attack=[attack("1 fire", **BOW), fog])
    stage = Stage(brute, hero("mira", "F2"), grid=" ".join(["." * 14] * 3))
    stage.use("brute", "fog", at=at)
    assert reasons(stage) == (
        ["the target cannot see the attacker"] * blind,
        ["the attacker cannot see the target"] * blind,
    )


@pytest.mark.parametrize(
    ("face", "line"),
    [(2, "Brute misses Mira."), (15, "Brute hits Mira."), (20, "Brute hits Mira: a critical hit!")],
)
def test_the_table_is_told_how_an_attack_went(face, line):
    stage = duel("4 fire")
    stage.hit(face=face)
    assert stage.transcript.public[-1] == line


@pytest.mark.parametrize(("face", "line"), [(9, "Mira fails."), (10, "Mira succeeds.")])
def test_the_table_is_told_how_a_save_went(face, line):
    stage = duel("4 fire", strike={"save": {"ability": "con", "dc": 10}})
    stage.use("brute", "strike", "mira", ("save", face))
    assert stage.transcript.public[-1] == line


@pytest.mark.parametrize(
    ("condition", "line"), [("blinded", "Mira is blinded."), ("slowed", "Mira is under ooze.")]
)
def test_a_condition_is_told_by_its_own_name_and_another_effect_by_its_source(condition, line):
    stage = duel("4 fire", strike={"effect": {"name": "ooze", "conditions": condition}})
    stage.hit()
    assert stage.transcript.public[-1] == line


@pytest.mark.parametrize("condition", ["charmed", "poisoned"])
def test_a_condition_that_cannot_be_seen_is_told_to_the_gm_alone(condition):
    stage = duel("4 fire", strike={"effect": {"conditions": condition}})
    stage.hit()
    assert stage.transcript.private[-1] == f"Mira is {condition}."
    assert stage.transcript.public[-1] == "Brute hits Mira."


def test_each_roll_of_damage_is_asked_for_by_its_type_and_the_sum_is_shown():
    sting = {"save": {"ability": "con"}, "damage": "1d4 poison"}
    stage = duel("1d6 piercing + 1d6 fire", strike={"effect": sting})
    script = stage.hit(("damage", 1), ("damage", 2), ("effect.save", 1), ("damage", 3))
    asked = [(one.about, one.dice) for one in script.asked if one.key == "damage"]
    assert asked == [("piercing", "1d6"), ("fire", "1d6"), ("poison", "1d4")]
    assert "Mira takes 1 piercing + 2 fire + 3 poison: 100 HP to 94." in stage.transcript.private


@pytest.mark.parametrize(
    ("setting", "obstacle", "answers"),
    [
        ({"grid": "...#"}, "a wall", []),
        ({"grid": "...c"}, "the cart", []),
        (
            {"grid": "....", "barriers": [{"kind": "railing", "squares": "C1", "side": "east"}]},
            "the railing",
            [],
        ),
        ({"grid": "....."}, "Oda", [("knockback.duck", 1)]),
    ],
)
def test_a_collision_names_what_was_hit(setting, obstacle, answers):
    stage = duel("20 fire", *[hero("oda", "D1")] * len(answers), rules=MASS, **setting)
    assert stage.hit(*answers, COLLISION, FOOTING)["knockback.collision"].about == obstacle
    assert stage.transcript.public[2:4] == ["Mira is thrown 10 ft.", f"Mira slams into {obstacle}."]


def test_an_ordinary_push_is_told_as_one_and_shown_square_by_square():
    stage = duel("0 fire", strike={"push_ft": 15}, grid="....#")
    stage.hit()
    assert stage.transcript.public[2:] == ["Mira is pushed 15 ft.", "Mira is stopped short."]
    assert stage.transcript.paths == {"mira": ["C1", "D1"]}


def test_all_that_the_lab_reports_of_a_blow_is_counted():
    stage = duel("20 fire", rules=MASS, grid="...#", target={"current_hp": 22})
    stage.hit(COLLISION)
    assert stage.transcript.tally == {
        (witness.ATTACKS, "brute"): 1,
        (witness.DAMAGE_TAKEN, "mira"): 20 + 3,
        (witness.THROWN_FT, "mira"): 10,
        (witness.COLLISIONS, "mira"): 1,
        (witness.DROPS, "mira"): 1,
    }


def test_a_fall_from_a_ledge_is_counted():
    stage = duel("0 fire", strike={"push_ft": 5}, grid="..v")
    stage.hit(("fall.damage", 6))
    assert stage.transcript.tally[witness.LEDGE_FALLS, "mira"] == 1


def test_no_reason_hides_another():
    stage = duel(
        "1 fire",
        foe("wolf", "C1"),
        strike={"weapon": "greatsword"},
        attacker={
            "features": "pack tactics",
            "conditions": ["invisible", "poisoned"],
            "exhaustion": 3,
            "size": "small",
            "pc": True,
        },
        target={"conditions": ["prone", "invisible"]},
    )
    stage.do("wolf", "help", on="mira")
    # Prone, invisible, Help and Pack Tactics; poisoned, invisible, too heavy and exhaustion.
    assert [len(some) for some in reasons(stage)] == [4, 4]


@pytest.mark.parametrize(
    ("setting", "name"),
    [
        ({"attacker": {"martial_advantage": "1d6"}}, "Martial Advantage"),
        ({"attacker": {"sneak_attack": "1d6"}, "strike": {"weapon": "dagger"}}, "Sneak Attack"),
        ({"strike": {"effect": {"name": "embers", "damage": "1d6 fire"}}}, "embers"),
    ],
)
def test_extra_dice_are_asked_for_by_name(setting, name):
    stage = duel("1 piercing", foe("ally", "C1"), **setting)
    assert stage.hit(("damage", 1))["damage"].about == name


@pytest.mark.parametrize(("strikes", "about"), [(1, "force"), (2, "strike (Mira)")])
def test_darts_are_asked_for_by_their_target(strikes, about):
    spell = {"name": "strike", "kind": "spell", "damage": "1d4 force", "strikes": strikes}
    stage = duel("0 force", attacker={"attack": spell})
    assert stage.use("brute", "strike", "mira", ("damage", 2))["damage"].about == about
