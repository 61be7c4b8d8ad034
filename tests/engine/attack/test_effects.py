"""Effects written as data, as a user would enter a manoeuvre or a feat."""

import pytest

from knockabout.engine.dice.dice import ADVANTAGE, DISADVANTAGE, STRAIGHT
from knockabout.engine.grid.space import place
from knockabout.engine.movement.settling import settle
from tests.support import duel

CON_SAVE = {"ability": "con", "dc": 11}
FAILS, SAVES = ("effect.save", 10), ("effect.save", 11)


def with_effect(effect, *others, **keys):
    return duel("4 slashing", *others, strike={"effect": effect}, **keys)


@pytest.mark.parametrize(("save", "state"), [(FAILS, {"strike", "poisoned"}), (SAVES, set())])
def test_a_condition_sticks_on_a_failed_save(save, state):
    stage = with_effect({"save": CON_SAVE, "conditions": "poisoned"})
    stage.hit(save)
    assert stage.state("mira") == state


def test_no_save_is_asked_of_one_whom_the_blow_has_dropped():
    stage = with_effect({"save": CON_SAVE, "conditions": "poisoned"}, target={"current_hp": 1})
    stage.hit()
    assert "poisoned" not in stage.state("mira")


@pytest.mark.parametrize(("save", "taken", "poisoned"), [(FAILS, 10, True), (SAVES, 4, False)])
def test_one_save_covers_an_effects_damage_and_its_condition(save, taken, poisoned):
    stage = with_effect({"save": CON_SAVE, "damage": "6 poison", "conditions": "poisoned"})
    stage.hit(save)
    assert (stage.damage("mira"), "poisoned" in stage.state("mira")) == (taken, poisoned)


def test_a_save_to_keep_concentrating_is_asked_only_of_a_caster():
    stage = with_effect({"save": CON_SAVE, "breaks_concentration": True})
    stage.hit()
    stage["mira"].concentrate_on("hex")
    stage.hit(("concentration", 20), FAILS)
    assert stage["mira"].concentrating == ""


def test_a_push_can_be_limited_to_once_a_turn():
    stage = with_effect({"push_ft": 5, "once_per_turn": True}).begin()
    for _ in range(2):
        stage.hit()
    stage.end_turn()
    stage.hit()
    assert stage.square("mira") == "D1"


@pytest.mark.parametrize(
    ("limit", "target", "square"),
    [
        ({"needs_damage": True}, {}, "C1"),
        ({"needs_damage": True}, {"immune": "slashing"}, "B1"),
        ({"needs_advantage": True}, {"conditions": "restrained"}, "C1"),
        ({"needs_advantage": True}, {}, "B1"),
        ({"except_types": "undead"}, {"type": "undead"}, "B1"),
    ],
)
def test_an_effect_applies_only_within_its_limits(limit, target, square):
    stage = with_effect({"push_ft": 5, **limit}, target=target)
    stage.hit()
    assert stage.square("mira") == square


def test_effects_add_their_damage_to_a_failed_save():
    effects = [{"damage": "3 fire"}, {"save": CON_SAVE, "damage": "5 poison"}]
    stage = duel("4 cold", strike={"save": {"ability": "dex"}, "effect": effects})
    stage.use("brute", "strike", "mira", ("save", 1), SAVES)
    assert stage.damage("mira") == 4 + 3


def test_shield_does_not_stop_damage_that_is_simply_dealt():
    crush = {"name": "strike", "kind": "feature", "damage": "6 force"}
    stage = duel("0 force", attacker={"attack": crush}, target={"conditions": "shielded"})
    stage.use("brute", "strike", "mira")
    assert stage.damage("mira") == 6


def test_a_caster_in_its_own_blast_has_no_cover_from_it():
    burst = {"save": {"ability": "dex"}, "area": {"shape": "sphere", "size_ft": 10}, "range_ft": 30}
    stage = duel("4 fire", strike=burst, target={"at": "H1"}, grid=".c......")
    assert stage.use("brute", "strike", "", ("save", 20), at="C1")["save"].bonus == 0


@pytest.mark.parametrize(
    ("strike", "save", "target", "edge"),
    [
        ({"kind": "spell"}, {}, {"features": "magic resistance"}, ADVANTAGE),
        ({"magical": True}, {}, {"features": "magic resistance"}, STRAIGHT),
        ({}, {"hard_for": "plant"}, {"type": "plant"}, DISADVANTAGE),
    ],
)
def test_the_edge_on_an_effects_save(strike, save, target, edge):
    effect = {"save": CON_SAVE | save, "conditions": "poisoned"}
    stage = duel("4 fire", strike=strike | {"effect": effect}, target=target)
    assert stage.hit(SAVES)["effect.save"].roll_mode == edge


@pytest.mark.parametrize(
    ("effect", "edge"),
    [
        ({"prone": True}, ADVANTAGE),
        ({"push_ft": 5}, STRAIGHT),
        ({"prone": True, "save": CON_SAVE}, STRAIGHT),
    ],
)
def test_sure_footing_helps_only_the_save_that_would_floor(effect, edge):
    wave = {"save": {"ability": "str"}, "effect": effect}
    stage = duel("4 cold", strike=wave, target={"features": "sure-footed"})
    assert stage.use("brute", "strike", "mira", ("save", 20))["save"].roll_mode == edge


@pytest.mark.parametrize(
    ("more", "state", "taken"),
    [
        ({"conditions": "poisoned"}, {"prone", "poisoned", "strike"}, 4),
        ({"damage": "3 slashing"}, {"prone"}, 4 + 3),
        ({"breaks_concentration": True}, {"prone"}, 4),
    ],
)
def test_one_save_covers_prone_and_whatever_comes_with_it(more, state, taken):
    stage = with_effect({"save": CON_SAVE, "prone": True, **more})
    stage.hit(FAILS)
    assert (stage.state("mira"), stage.damage("mira")) == (state, taken)


def test_a_pull_can_have_a_save():
    whip = {"reach_ft": 15, "effect": {"save": CON_SAVE, "pull_ft": 5}}
    stage = duel("4 fire", strike=whip, target={"at": "D1"})
    stage.hit(FAILS)
    assert stage.square("mira") == "C1"


def test_each_effect_has_its_own_limit_of_once_a_turn():
    limited = [{"name": name, "damage": "1 fire", "once_per_turn": True} for name in "ab"]
    stage = with_effect([*limited, {"damage": "10 fire"}]).begin()
    stage.hit()
    stage.hit()
    assert stage.damage("mira") == (4 + 1 + 1 + 10) + (4 + 10)


def test_what_needs_advantage_never_follows_a_save():
    gust = {"save": CON_SAVE, "effect": {"push_ft": 5, "needs_advantage": True}}
    stage = duel("4 cold", strike=gust)
    stage.use("brute", "strike", "mira", ("save", 1))
    assert stage.square("mira") == "B1"


def test_nothing_that_follows_a_save_is_a_critical_hit():
    stage = duel("1d6 cold", strike={"save": CON_SAVE, "effect": {"damage": "1d4 fire"}})
    script = stage.use("brute", "strike", "mira", ("save", 1), ("damage", 2), ("damage", 3))
    assert [(one.who, one.dice) for one in script.asked[1:]] == [("brute", "1d6"), ("brute", "1d4")]


@pytest.mark.parametrize("roll", [{"save": CON_SAVE}, {}])
def test_effects_need_no_attack_roll(roll):
    effects = [{"push_ft": 5, "once_per_turn": True}, {"damage": "5 fire", "save": CON_SAVE}]
    crush = {"name": "strike", "kind": "feature", "damage": "6 force", "effect": effects, **roll}
    stage = duel("0 force", attacker={"attack": crush}, target={"resist": "force"}).begin()
    stage.use("brute", "strike", "mira", *[("save", 1)] * len(roll), FAILS)
    assert (stage.damage("mira"), stage.square("mira")) == (3 + 5, "C1")


@pytest.mark.parametrize(("strikes", "taken"), [(1, 6), (2, 0)])
def test_shield_stops_darts_and_no_other_unerring_spell(strikes, taken):
    spell = {"name": "strike", "kind": "spell", "damage": "6 force", "strikes": strikes}
    stage = duel("0 force", attacker={"attack": spell}, target={"conditions": "shielded"})
    stage.use("brute", "strike", "mira")
    assert stage.damage("mira") == taken


def test_a_condition_with_no_repeated_save_lasts():
    stage = with_effect({"save": CON_SAVE, "conditions": "poisoned"}).begin()
    stage.hit(FAILS)
    for _ in range(4):
        stage.end_turn()
    assert "poisoned" in stage.state("mira")


@pytest.mark.parametrize(
    ("reach", "at"), [({"reach_ft": 15}, "B1"), ({"range_ft": [15, 15]}, "C1"), ({}, "D1")]
)
def test_a_grapple_holds_as_far_as_the_attack_reaches_or_was_allowed_to(reach, at):
    grab = {"effect": {"conditions": "grappled", "escape_dc": 12}, **reach}
    stage = duel("0 fire", strike=grab, target={"at": at})
    stage.hit()
    for x, held in [(3, True), (4, False)]:
        place(stage.fight, stage["mira"], x, 0, 0)
        stage.play(settle)
        assert ("grappled" in stage.state("mira")) == held


@pytest.mark.parametrize("condition", ["stunned", "unconscious"])
def test_a_condition_that_incapacitates_ends_a_spell(condition):
    stage = duel("0 fire", strike={"effect": {"conditions": condition}})
    stage["mira"].concentrate_on("hex")
    stage.hit()
    assert stage["mira"].concentrating == ""


@pytest.mark.parametrize(
    ("defence", "taken"), [("immune", 0), ("warded", 2), ("resist", 2), ("vulnerable", 8)]
)
@pytest.mark.parametrize("face", [2, 15])
def test_a_defence_against_the_nonmagical_meets_a_hit_and_a_graze_alike(defence, taken, face):
    for magical, expected in [(False, taken), (True, 4)]:
        sword = {"miss_damage": 4, "magical": magical}
        stage = duel("4 slashing", strike=sword, target={defence: "nonmagical slashing"})
        stage.hit(face=face)
        assert stage.damage("mira") == expected


def test_two_effects_with_damage_and_saves_of_their_own_can_both_stick():
    effects = [
        {"name": name, "save": CON_SAVE, "damage": "1 acid", "conditions": name}
        for name in ("blinded", "deafened")
    ]
    stage = with_effect(effects)
    stage.hit(FAILS, FAILS)
    assert stage.state("mira") == {"blinded", "deafened"}
