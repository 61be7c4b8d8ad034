"""Attacks, saves, damage and statuses, as `docs/content.md` says that they combine."""

import pytest

from knockabout.engine.actions.performing import perform
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.witness import Witness
from tests.support import foe, hero
from tests.support.script import Script
from tests.support.steps import (
    FLOOR,
    PULL,
    PUSH,
    act,
    apply,
    damage,
    facing,
    roll,
    save,
    trait,
    triggered,
)

HIT, MISS = ("attack", 15), ("attack", 2)
ONE = damage("1 force")
SWARMING = damage("8 piercing", bloodied="4 piercing")
EVASION = trait(modifiers=[{"to": "half damage", "abilities": ["dex"]}])


def after(step, *answers, **setting):
    stage = facing(act(step), **setting)
    stage.use("brute", "act", "mira", *answers)
    return stage


@pytest.mark.parametrize(("hp", "lost"), [(51, 8), (50, 4)])
@pytest.mark.parametrize(
    ("step", "answer", "more"),
    [(roll(SWARMING), HIT, 0), (save(SWARMING), ("save", 1), 0), (roll(ONE, SWARMING), HIT, 1)],
)
def test_bloodied_damage_takes_over_at_exactly_half_hp(step, answer, more, hp, lost):
    assert after(step, answer, brute={"current_hp": hp}).damage("mira") == lost + more


@pytest.mark.parametrize(("step", "square"), [(PUSH, "F1"), (PULL, "B1")])
def test_a_miss_can_move_its_target(step, square):
    stage = after(roll(ONE, miss=[step]), MISS)
    assert (stage.square("mira"), stage.damage("mira")) == (square, 0)


def test_a_miss_can_floor_its_target():
    assert "prone" in after(roll(ONE, miss=[FLOOR]), MISS).state("mira")


def test_the_attacker_rolls_the_damage_of_a_miss_and_does_not_double_it():
    stage = facing(act(roll(ONE, miss=[damage("1d6 fire")])))
    asked = stage.use("brute", "act", "mira", MISS, ("damage", 5))["damage"]
    assert (asked.who, asked.dice, stage.damage("mira")) == ("brute", "1d6", 5)


@pytest.mark.parametrize(("targets", "lost"), [("mira", [1, 0]), ("mira,oda", [1, 1])])
def test_an_attack_that_nobody_narrates_still_strikes_each_target_and_ends_a_run_up(targets, lost):
    stage = facing(act(roll(ONE), targets=2), hero("oda", "D2"))
    brute, struck = stage["brute"], [stage[one] for one in targets.split(",")]
    brute.run_ft = 20
    scene = Scene(stage.fight, stage.rules, Script(*[HIT] * len(struck)), Witness())
    perform(scene, brute, stage.action("brute", "act"), struck, None)
    assert ([stage.damage("mira"), stage.damage("oda")], brute.run_ft) == (lost, 0)


@pytest.mark.parametrize(("face", "lost"), [(11, 4), (12, 0)])
def test_evasion_works_on_a_save_that_follows_a_hit(face, lost):
    step = roll(ONE, save(damage("9 fire"), half=True))
    assert after(step, HIT, ("effect.save", face), mira=EVASION).damage("mira") == 1 + lost


def test_evasion_takes_all_the_damage_from_a_success_that_still_pushes():
    stage = after(save(damage("9 fire"), half=True, success=[PUSH]), ("save", 12), mira=EVASION)
    assert (stage.damage("mira"), stage.square("mira")) == (0, "F1")


def test_no_dice_are_rolled_for_damage_that_a_save_has_avoided():
    stage = after(roll(ONE, save(damage("2d6 poison"))), HIT, ("effect.save", 12))
    assert stage.damage("mira") == 1


@pytest.mark.parametrize(("step", "answer", "lost"), [(roll, HIT, 4), (save, ("save", 1), 8)])
def test_only_an_attack_roll_sets_off_what_answers_a_hit(step, answer, lost):
    dodging = triggered("hit", {"do": "soften"})
    assert after(step(damage("8 fire")), answer, mira=dodging).damage("mira") == lost
    thorny = triggered("hit", ONE)
    assert after(step(damage("8 fire")), answer, mira=thorny).damage("brute") == (step is roll)


@pytest.mark.parametrize(("dealt", "lost"), [(8, 5), (1, 0)])
def test_softening_by_an_amount_takes_that_off_the_damage(dealt, lost):
    padded = triggered("hit", {"do": "soften", "by": "3"})
    assert after(roll(damage(f"{dealt} fire")), HIT, mira=padded).damage("mira") == lost


def test_a_dc_can_depend_on_the_damage_that_was_taken():
    reacting = triggered("hit", save(FLOOR, dc="5 + damage")) | {"resist": ["fire"]}
    stage = facing(act(roll(damage("8 fire"))), mira=reacting)
    assert stage.use("brute", "act", "mira", HIT, ("save", 20))["save"].dc == 5 + 8 // 2


def test_a_save_can_be_named_at_the_table():
    stage = after(save(FLOOR, **{"for": "balance"}), ("balance", 1))
    assert "prone" in stage.state("mira")


@pytest.mark.parametrize(("kind", "lost"), [("spell", 1), ("natural", 0)])
@pytest.mark.parametrize(
    ("trigger", "step", "answer"),
    [("forces a save", save(FLOOR), ("save", 20)), ("attacks", roll(FLOOR), MISS)],
)
def test_a_trigger_of_the_user_sees_the_kind_of_its_action(trigger, step, answer, kind, lost):
    stage = facing(act(step, kind=kind), brute=triggered(trigger, ONE, when={"kinds": ["spell"]}))
    stage.use("brute", "act", "mira", answer)
    assert stage.damage("mira") == lost


@pytest.mark.parametrize(("kind", "lost"), [("spell", 1), ("natural", 0)])
@pytest.mark.parametrize("trigger", ["takes damage", "drops"])
@pytest.mark.parametrize(
    ("step", "answer"), [(roll(damage("5 fire")), HIT), (roll(miss=[damage("5 fire")]), MISS)]
)
def test_a_trigger_of_the_target_sees_who_hurt_it_and_how(step, answer, trigger, kind, lost):
    vengeful = triggered(trigger, ONE, when={"kinds": ["spell"]}) | {"current_hp": 5}
    stage = facing(act(step, kind=kind), mira=vengeful)
    stage.use("brute", "act", "mira", answer)
    assert stage.damage("brute") == lost


@pytest.mark.parametrize(
    ("keys", "holds"),
    [
        ({"conditions": "blinded"}, False),
        ({"conditions": "grappled", "escape_dc": 12}, True),
        ({"conditions": ["inside", "blinded"]}, True),
    ],
)
def test_only_what_carries_it_off_takes_hold_of_one_whom_the_hit_has_dropped(keys, holds):
    stage = after(roll(ONE, apply(name="maw", **keys)), HIT, mira={"current_hp": 1})
    assert ("maw" in stage.state("mira")) == holds


def test_no_more_are_swallowed_than_there_is_room_for():
    stage = facing(act(apply(conditions="inside", room_inside=1)), hero("oda", "D2"))
    for prey in ("mira", "oda"):
        stage.use("brute", "act", prey)
    assert ("inside" in stage.state("mira"), stage.state("oda")) == (True, set())
    assert [line for line in stage.transcript.public if "inside" in line] == [
        "Mira is inside Brute."
    ]


def test_a_zone_asks_no_save_of_one_whom_it_already_holds_but_another_casters_does():
    triggers = [{"on": ["cast", "start"], "steps": [save(apply(conditions="restrained"))]}]
    zone = {"do": "zone", "affects": "enemies", "triggers": triggers}
    web = act(zone, enemies_only=True, area={"shape": "sphere", "size_ft": 20})
    stage = facing(web, foe("hag", "A2", attack=web)).begin()
    stage.use("brute", "act", "", ("save", 1))
    stage.use("hag", "act", "", ("save", 20))
    assert [one.who for one in stage.end_turn(("save", 20)).asked] == ["mira"]
