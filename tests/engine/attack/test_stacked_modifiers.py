"""Several things bear on one attack roll: numbers add up, and the GM is given every reason."""

from dataclasses import replace

import pytest

from knockabout.engine.attack.attack_context import (
    UNCLEAR,
    AttackContext,
    roll_mode_at,
    roll_mode_at_a_glance,
)
from knockabout.engine.dice.dice import ADVANTAGE, DISADVANTAGE, STRAIGHT
from knockabout.engine.model import conditions as c
from tests.support import Stage, attack, duel, foe, hero
from tests.support.steps import act, apply, damage, facing, roll, trait

BOW = {"range_ft": [20, 60]}


def on_attacks(name, to="attacks", **keys):
    return {"name": name, "modifiers": [{"to": to, **keys}]}


def armed(weapon, at="B1", **keys):
    wielder = hero("brute", "A1", attack={"name": "strike", "weapon": weapon}, **keys)
    return Stage(wielder, foe("mira", at))


def at_a_glance(stage, apart_ft=5, beset=False, **changes):
    action = replace(stage.action("brute", "strike"), **changes)
    return roll_mode_at_a_glance(
        stage.fight, stage["brute"], action, stage["mira"], apart_ft, beset
    )


def test_the_bonuses_and_dice_of_several_statuses_add_up():
    traits = [on_attacks("keen", add=2, dice="1d4"), on_attacks("lucky", add=3, dice="1d6")]
    context = duel("1 force", attacker={"trait": traits}).aim("brute", "strike", "mira")
    assert (context.bonus, sorted(context.bonus_dice)) == (2 + 3, [4, 6])


def test_the_damage_of_several_statuses_adds_up_each_of_its_own_type():
    traits = [
        on_attacks("hot", "damage", add=4, types=["fire"]),
        on_attacks("big", "damage", add=3),
    ]
    stage = duel("1 force", attacker={"trait": traits}, target={"resist": ["fire"]})
    stage.hit()
    assert stage.damage("mira") == 1 + 4 // 2 + 3


def test_one_attack_uses_up_every_status_that_counts_once():
    gifts = [apply(status=on_attacks(name, add=1, once=True)) for name in ("keen", "lucky")]
    stage = facing([act(*gifts, name="pray", on_self=True), act(roll(damage("1 force")))])
    stage.use("brute", "pray")
    bonuses = [stage.use("brute", "act", "mira", ("attack", 2))["attack"].bonus for _ in range(2)]
    assert bonuses == [2, 0]


def test_every_cause_of_disadvantage_is_given():
    stage = duel(
        "1 force",
        hero("oda", "B1"),
        attacker={"trait": [on_attacks("dazzled", roll="disadvantage")]},
        target={"at": "H1"},
        strike=BOW,
    )
    stage["brute"].set_flags(on=c.POISONED)
    stage["mira"].set_flags(on=c.PRONE)
    assert set(stage.aim("brute", "strike", "mira").disadvantages) == {
        "the attacker is poisoned",
        "the target is prone, and over 5 ft away",
        "long range",
        "an enemy is within 5 ft",
        "dazzled",
    }


def test_a_grapple_adds_its_reason_to_the_others():
    stage = duel("1 force", hero("oda", "A2"), edition=2024)
    stage.use("oda", "grapple", "brute", ("save", 1))
    stage["brute"].set_flags(on=c.POISONED)
    assert set(stage.aim("brute", "strike", "mira").disadvantages) == {
        "the attacker is poisoned",
        "the attacker is grappled by someone else",
    }


def test_fog_adds_its_two_reasons_to_the_others():
    fog = act({"do": "zone", "obscures": True}, area={"shape": "sphere", "size_ft": 20})
    stage = facing([fog, attack("1 force")], mira={"at": "B1"})
    stage.use("brute", "act")
    stage["brute"].set_flags(on=c.POISONED)
    stage["mira"].set_flags(on=c.PRONE)
    context = stage.aim("brute", "strike", "mira")
    assert set(context.advantages) == {"the target is prone", "the target cannot see the attacker"}
    assert set(context.disadvantages) == {
        "the attacker is poisoned",
        "the attacker cannot see the target",
    }


def test_what_is_declared_with_an_attack_joins_the_other_reasons():
    stage = armed("lance")
    stage["mira"].set_flags(on=c.PRONE)
    action = replace(stage.action("brute", "strike"), advantage="a flank", disadvantage="a gale")
    context = AttackContext(stage.fight, stage["brute"], action, stage["mira"])
    assert set(context.advantages) == {"the target is prone", "a flank"}
    assert set(context.disadvantages) == {"a gale", "a lance within 5 ft"}


def test_a_weapon_that_is_too_heavy_joins_the_other_reasons():
    stage = armed("maul", size="small")
    action = replace(stage.action("brute", "strike"), disadvantage="a gale")
    context = AttackContext(stage.fight, stage["brute"], action, stage["mira"])
    assert set(context.disadvantages) == {"a gale", "the weapon is too heavy"}


@pytest.mark.parametrize(("at", "melee"), [("B1", True), ("C1", False)])
def test_a_javelin_is_a_melee_attack_only_within_reach(at, melee):
    assert armed("javelin", at).aim("brute", "strike", "mira").melee is melee


@pytest.mark.parametrize(("apart_ft", "mode"), [(5, ADVANTAGE), (10, DISADVANTAGE)])
def test_a_planned_attack_is_weighed_from_where_it_would_be_made(apart_ft, mode):
    stage = armed("glaive", "H1")
    stage["mira"].set_flags(on=c.PRONE)
    action = stage.action("brute", "strike")
    assert roll_mode_at(stage.fight, stage["brute"], action, stage["mira"], apart_ft) == mode


@pytest.mark.parametrize(
    ("weapon", "apart_ft", "beset", "mode"),
    [
        ("lance", 5, True, DISADVANTAGE),
        ("lance", 10, False, STRAIGHT),
        ("maul", 5, True, STRAIGHT),
        ("shortbow", 80, False, STRAIGHT),
        ("shortbow", 85, False, DISADVANTAGE),
        ("shortbow", 80, True, DISADVANTAGE),
    ],
)
def test_weapon_and_range_are_weighed_at_a_glance(weapon, apart_ft, beset, mode):
    assert at_a_glance(armed(weapon), apart_ft, beset) == mode


def test_a_glance_does_not_settle_exhaustion_a_trait_or_a_declared_advantage():
    weary = armed("mace")
    weary["brute"].exhaustion = 3
    assert at_a_glance(weary) == UNCLEAR
    bold = armed("mace", **trait(modifiers=[{"to": "attacks", "roll": "advantage"}]))
    assert at_a_glance(bold) == UNCLEAR
    assert at_a_glance(armed("mace"), advantage="a flank") == UNCLEAR


def parrying(*bonuses):
    reactions = [
        {
            "name": f"parry {ac}",
            "cost": "reaction",
            "trigger": "hit",
            "steps": [{"do": "deflect", "ac": ac}],
        }
        for ac in bonuses
    ]
    return duel("5 force", target={"attack": reactions})


@pytest.mark.parametrize("bonuses", [(2, 4), (4, 2)])
def test_the_best_parry_is_offered_and_only_if_it_would_turn_the_hit(bonuses):
    stage = parrying(*bonuses)
    stage.hit(face=10 + 4)
    assert stage.damage("mira") == 5
    stage.hit(("reaction.parry-4", "yes"), face=10 + 3)
    assert stage.damage("mira") == 5
