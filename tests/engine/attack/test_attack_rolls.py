from fractions import Fraction

import pytest

from knockabout.engine.dice.dice import ADVANTAGE, DISADVANTAGE, STRAIGHT
from tests.support import Stage, attack, duel, foe, hero, monster

BOW = {"range_ft": [30, 120]}


def edge(stage):
    return stage.aim("brute", "strike", "mira").roll_mode


@pytest.mark.parametrize(("to_hit", "ac", "faces"), [(5, 16, 10), (0, 30, 1), (30, 10, 19)])
def test_a_roll_that_meets_ac_hits_and_naturals_decide_at_the_ends(to_hit, ac, faces):
    stage = duel("1 fire", strike={"to_hit": to_hit}, target={"ac": ac})
    assert stage.odds("brute", "strike", "mira").chance["hit"] == Fraction(faces, 20)


@pytest.mark.parametrize(
    ("attackers", "targets", "expected"),
    [
        *[([], [one], ADVANTAGE) for one in ("blinded", "paralyzed", "petrified", "prone")],
        *[([], [one], ADVANTAGE) for one in ("restrained", "stunned", "unconscious")],
        *[([one], [], DISADVANTAGE) for one in ("blinded", "frightened", "poisoned", "prone")],
        (["restrained"], [], DISADVANTAGE),
        (["invisible"], [], ADVANTAGE),
        ([], ["invisible"], DISADVANTAGE),
        ([], ["dodging"], DISADVANTAGE),
        ([], ["dodging", "grappled"], STRAIGHT),
        (["poisoned", "frightened"], ["prone"], STRAIGHT),
        (["grappled"], ["deafened"], STRAIGHT),
    ],
)
def test_conditions_give_advantage_and_disadvantage_which_cancel(attackers, targets, expected):
    assert (
        edge(duel("1 fire", attacker={"conditions": attackers}, target={"conditions": targets}))
        == expected
    )


def test_a_giant_striking_a_prone_target_from_10_ft_has_disadvantage():
    stage = Stage(monster("frost giant", "A1"), hero("mira", "E1", conditions="prone"))
    assert stage.aim("frost giant", "greataxe", "mira").roll_mode == DISADVANTAGE


@pytest.mark.parametrize(
    ("at", "expected"), [("B1", DISADVANTAGE), ("G1", STRAIGHT), ("H1", DISADVANTAGE)]
)
def test_a_shot_is_hard_beside_an_enemy_and_at_long_range(at, expected):
    assert edge(duel("1 fire", strike=BOW, target={"at": at})) == expected


def test_a_shot_beyond_long_range_draws_an_objection():
    stage = duel("1 fire", strike=BOW, target={"at": "Z1"})
    assert stage.objections("brute", "strike", "mira") == [
        "Mira is 125 ft away, and strike reaches 120 ft"
    ]


@pytest.mark.parametrize(("at", "dice"), [("B1", "2d6"), ("C1", "1d6")])
def test_a_hit_on_the_paralysed_is_critical_within_5_ft(at, dice):
    stage = duel("1d6 fire", strike={"reach_ft": 10}, target={"at": at, "conditions": "paralyzed"})
    assert stage.hit(("damage", 3))["damage"].dice == dice


@pytest.mark.parametrize(
    ("edition", "levels", "bonus", "expected"),
    [(2014, 2, 0, STRAIGHT), (2014, 3, 0, DISADVANTAGE), (2024, 3, -6, STRAIGHT)],
)
def test_exhaustion_follows_the_edition(edition, levels, bonus, expected):
    roll = duel("1 fire", attacker={"exhaustion": levels}, edition=edition).hit(face=2)["attack"]
    assert (roll.bonus, roll.roll_mode) == (bonus, expected)


@pytest.mark.parametrize(
    ("edition", "wielder", "expected"),
    [
        (2014, {"size": "small", "str": 18}, DISADVANTAGE),
        (2014, {"str": 8}, STRAIGHT),
        (2024, {"size": "small", "str": 13}, STRAIGHT),
        (2024, {"str": 12}, DISADVANTAGE),
    ],
)
def test_who_finds_a_heavy_weapon_too_heavy(edition, wielder, expected):
    stage = Stage(
        hero("mira", "A1", attack={"weapon": "maul"}, **wielder), foe("orc", "B1"), edition=edition
    )
    assert stage.aim("mira", "maul", "orc").roll_mode == expected


def test_help_gives_one_ally_advantage_once():
    stage = duel("1 fire", foe("helper", "B2"))
    stage.do("helper", "help", on="mira")
    assert [stage.hit()["attack"].roll_mode for _ in range(2)] == [ADVANTAGE, STRAIGHT]


@pytest.mark.parametrize(
    ("grid", "others", "ac"),
    [(".....", [], 10), ("...c.", [], 12), (".....", [hero("oda", "C1")], 12)],
)
def test_an_object_or_a_creature_in_the_way_is_half_cover(grid, others, ac):
    stage = duel("1 fire", *others, strike=BOW, target={"at": "E1"}, grid=grid)
    assert stage.aim("brute", "strike", "mira").ac == ac


@pytest.mark.parametrize(("size", "ac"), [("medium", 12), ("large", 12), ("huge", 10)])
def test_a_creature_screens_nobody_who_is_over_one_size_larger(size, ac):
    screen, grid = hero("oda", "B1"), " ".join(["." * 14] * 3)
    stage = duel("1 fire", screen, strike=BOW, target={"at": "K1", "size": size}, grid=grid)
    assert stage.aim("brute", "strike", "mira").ac == ac


@pytest.mark.parametrize(
    ("grid", "barriers"),
    [("..#..", []), ("..u..", []), (".....", [{"kind": "door", "squares": "C1", "side": "east"}])],
)
def test_a_wall_high_ground_or_a_shut_door_is_total_cover(grid, barriers):
    stage = duel("1 fire", strike=BOW, target={"at": "E1"}, grid=grid, barriers=barriers)
    assert stage.objections("brute", "strike", "mira") == ["Mira has total cover"]


def test_cover_adds_to_a_dexterity_save():
    ray = BOW | {"save": {"ability": "dex", "dc": 12}}
    stage = duel("1 fire", strike=ray, target={"at": "E1"}, grid="...c.")
    assert stage.use("brute", "strike", "mira", ("save", 10))["save"].bonus == 2


@pytest.mark.parametrize(
    ("at", "altitude_ft", "apart_ft"), [("D3", 0, 15), ("B1", 30, 30), ("H1", 30, 35)]
)
def test_distance_is_the_greater_of_the_level_and_the_vertical(at, altitude_ft, apart_ft):
    stage = duel("1 fire", target={"at": at, "fly_ft": 30, "altitude_ft": altitude_ft})
    assert stage.aim("brute", "strike", "mira").distance_ft == apart_ft


def test_a_creature_is_as_tall_as_it_is_wide():
    stage = Stage(
        foe("giant", "A1", size="huge", attack=attack("1 fire")),
        hero("mira", "D1", fly_ft=30, altitude_ft=15),
    )
    assert stage.objections("giant", "strike", "mira") == []


def test_help_serves_neither_the_helper_nor_the_other_side():
    stage = duel("1 fire", hero("oda", "B2", attack=attack("1 fire")))
    stage.do("brute", "help", on="mira")
    assert edge(stage) == stage.aim("oda", "strike", "mira").roll_mode == STRAIGHT


def test_using_an_opening_ends_nothing_else():
    effects = [
        {"name": "light", "conditions": "guided"},
        {"name": "sand", "conditions": "deafened"},
    ]
    stage = duel("1 fire", strike={"effect": effects})
    stage.hit()
    stage.hit(face=2)
    assert stage.state("mira") == {"sand", "deafened"}


def test_an_attack_on_several_rolls_for_each_and_pushes_only_those_it_hits():
    sweep = {"targets": 3, "reach_ft": 10, "effect": [{"push_ft": 5}]}
    others = hero("oda", "A2"), hero("pip", "B2")
    stage = duel("1d6 slashing", *others, strike=sweep, grid=".... " * 4)
    rolls = ("attack", 15), ("damage", 2), ("attack", 1), ("attack", 15), ("damage", 5)
    stage.use("brute", "strike", "mira,oda,pip", *rolls)
    assert [(stage.damage(one), stage.square(one)) for one in ("mira", "oda", "pip")] == [
        (2, "C1"),
        (0, "A2"),
        (5, "C3"),
    ]
