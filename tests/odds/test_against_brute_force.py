"""Odds merge states, group impacts and leave out bystanders. Brute force does none of that."""

from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from knockabout.engine.actions.performing import perform
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.witness import DAMAGE_TAKEN, LEDGE_FALLS, Witness
from knockabout.engine.model.conditions import CLINGING, DOWN, PRONE
from knockabout.odds.enumerator import Enumerator
from tests.support import Stage, attack, duel, foe, hero


class Counting(Witness):
    def __init__(self):
        self.counts = Counter()

    def count(self, what, creature, amount=1):
        self.counts[what, creature.id] += amount


def assert_same_as_brute_force(stage):
    odds = stage.odds("brute", "strike", "mira")
    fight, mira, action = stage.fight, stage["mira"], stage.action("brute", "strike")
    start, oracle = fight.snapshot(), Enumerator(mira)
    damage, chance = Counter(), Counter()
    more = True
    while more:
        fight.restore(start)
        scene = Scene(fight, stage.rules, oracle, Counting())
        perform(scene, stage["brute"], action, [] if action.area else [mira], (mira.x, mira.y))
        labels = [label for rule in stage.rules.all for label in rule.outcome(scene, mira)]
        labels += ["zero_hp"] * bool(mira.conditions & DOWN)
        labels += ["prone"] * bool(mira.conditions & PRONE and not mira.conditions & CLINGING)
        labels += ["falls"] * scene.witness.counts[LEDGE_FALLS, "mira"]
        weight = Fraction(oracle.ways, oracle.all_ways)
        damage[scene.witness.counts[DAMAGE_TAKEN, "mira"]] += weight
        chance.update(dict.fromkeys(labels, weight))
        more = oracle.advance()
    assert odds.exact
    assert odds.damage == damage
    assert {label: one for label, one in odds.chance.items() if one and label != "hit"} == chance


@pytest.mark.parametrize("rule", ["knockback-mass", "knockback-size"])
@pytest.mark.parametrize(
    ("grid", "others"),
    [("...#", []), ("...v", []), ("...c", []), ("." * 9, [hero("oda", "D1", current_hp=7)])],
)
@pytest.mark.parametrize(
    "target",
    [
        {},
        {"current_hp": 38, "pc": False},
        {"hp": 18},
        {"hp": 10, "temp_hp": 30},
        {"resist": "bludgeoning", "current_hp": 36},
        {"vulnerable": "bludgeoning", "current_hp": 45},
        {"features": "undead fortitude", "current_hp": 38, "pc": False},
        {"fly_ft": 30, "altitude_ft": 20, "current_hp": 45},
    ],
)
def test_grouped_impacts_give_the_same_odds(rule, grid, others, target):
    rules = f"{rule} knockdown precipice npcko"
    assert_same_as_brute_force(
        duel("1d4+30 slashing", *others, target=target, grid=grid, rules=rules)
    )


def test_a_brawl_gives_the_same_odds():
    stage = duel(
        "1d4+30 slashing",
        target={"pc": False, "hp": 80},
        grid="...#",
        rules="knockback-mass npcko",
        options={"npcko": {"brawl": True}},
    )
    assert_same_as_brute_force(stage)


def wave(size_ft):
    return attack(
        "20 thunder", save={"ability": "con", "dc": 12}, area={"shape": "cube", "size_ft": size_ft}
    )


def test_an_object_that_an_earlier_flight_may_smash_gives_the_same_odds():
    stage = Stage(
        foe("brute", "A1", attack=wave(15)),
        hero("mira", "C1", mass=5),
        hero("oda", "D1", current_hp=5),
        grid="....cx",
        legend={"c": {"object": {"hp": 4}}},
        rules="knockback-mass",
    )
    assert_same_as_brute_force(stage)


@pytest.mark.parametrize("seed", range(25))
def test_leaving_out_bystanders_gives_the_same_odds(seed):
    random = Random(seed)
    squares = random.sample([f"{column}{row}" for column in "BCD" for row in "234"], 3)
    grid = " ".join("...." + random.choice(["vv", ".v", "..", "c.", ".#"]) for _ in range(5))
    stage = Stage(
        foe("brute", "A3", attack=wave(15)),
        *[hero(name, at) for name, at in zip(("mira", "oda", "pip"), squares, strict=True)],
        grid=grid,
        legend={"v": {"out": True}, "c": {"object": {"hp": 4}}},
        rules="knockback-mass precipice",
    )
    assert_same_as_brute_force(stage)


def test_a_flyer_whose_spell_hangs_on_each_impact_gives_the_same_odds():
    casting = {"ability": "int", "spells": "fly"}
    mira = {"spellcasting": casting, "mass": 1, "warded": "slashing", "vulnerable": "bludgeoning"}
    stage = duel("21 slashing", target=mira | {"hp": 200}, grid="..v#", rules="knockback-mass")
    stage.use("mira", "fly", "mira")
    assert_same_as_brute_force(stage)
