"""Rules that build on ours. The compiled build has to be told to allow them."""

from fractions import Fraction

import pytest
from icepool import d6

from knockabout import rulekit as kit
from knockabout.rules import known_rules
from knockabout.rules.knockdown import Knockdown
from tests.rules.cliff import CLIFF
from tests.support import duel

OURS = ("knockdown", "knockback-mass", "knockback-size", "precipice", "npcko")


@pytest.mark.parametrize("parent", OURS)
def test_a_subclass_that_changes_nothing_plays_as_its_parent(install, parent):
    class Heir(known_rules()[parent]):
        id = "heir"

    def odds(rules):
        target, strike = {"pc": False, "hp": 30}, {"push_ft": 10 * (parent == "precipice")}
        stage = duel("4d12 slashing", target=target, strike=strike, grid=CLIFF, rules=rules)
        return stage.odds("brute", "strike", "mira").chance

    install(Heir)
    assert odds("heir") == odds(parent) != odds("")


def test_the_parent_calls_what_a_subclass_overrides(install):
    class BigDice(Knockdown):
        id = "big-dice"

        def __init__(self, settings):
            super().__init__(settings)
            self.sides = 20

        def die(self, stats, action):
            return self.sides

    install(BigDice)
    stage = duel("1 fire", rules="big-dice")
    # The d20 shows 7 or more on 14 faces, and a +0 save misses DC 10 on 9.
    assert stage.odds("brute", "strike", "mira", "hit").chance["prone"] == Fraction(14 * 9, 400)
    assert stage.rules.asker("knockdown.die") == "big-dice"


@pytest.mark.parametrize("parent", [kit.HouseRule, Knockdown])
def test_an_outcome_that_reads_hp_after_a_fall_has_the_right_odds(install, parent):
    class Bloodied(parent):
        id = "bloodied"
        outcomes = ("bloodied",)

        def outcome(self, scene, creature):
            return ["bloodied"] if creature.hp * 2 <= creature.max_hp else []

    install(Bloodied)
    stage = duel("1 fire", target={"hp": 44}, strike={"push_ft": 10}, grid=CLIFF, rules="bloodied")
    odds = stage.odds("brute", "strike", "mira", "hit")
    assert odds.exact
    assert odds.chance["bloodied"] == (1 + 6 @ d6).probability(">=", 22)
