"""Things that none of the five rules does, and that the engine's short cuts must allow."""

import pickle
from fractions import Fraction

from knockabout.engine.dice.dice import Dice
from knockabout.engine.health.wounds import suffer_impact
from knockabout.engine.kernel.hit import Impact
from knockabout.engine.kernel.options import Settings
from knockabout.engine.kernel.oracle import Ask
from knockabout.engine.kernel.scene import HouseRule, Rulebook
from knockabout.engine.model.active_status import ActiveStatus
from knockabout.engine.model.status import Status
from knockabout.engine.movement.settling import settle
from knockabout.engine.statuses.applying import add_status
from tests.support import duel

MARK = Status("mark")


def under(rule, stage):
    stage.rules = Rulebook([rule(Settings((), {}))])
    return stage


def test_a_rule_that_renews_an_effect_still_settles():
    passes = []

    class Renewing(HouseRule):
        def on_settle(self, scene, creature):
            passes.append(creature.id)
            assert len(passes) < 10
            creature.lose(MARK)
            add_status(scene, creature, ActiveStatus("mark", MARK, data=(1,)))

    stage = under(Renewing, duel("1 fire"))
    stage["mira"].set_statuses((ActiveStatus("mark", MARK),))
    stage.play(settle)
    assert passes == ["mira", "mira"]


def test_a_creature_that_gains_an_effect_while_another_settles_is_settled_too():
    class Catching(HouseRule):
        def on_settle(self, scene, creature):
            brute = scene.fight.creature("brute")
            if creature is brute:
                brute.set_count("settled", 1)
            elif not brute.statuses:
                add_status(scene, brute, ActiveStatus("mark", MARK))

    stage = under(Catching, duel("1 fire"))
    stage["mira"].set_statuses((ActiveStatus("mark", MARK),))
    stage.play(settle)
    assert stage["brute"].count("settled") == 1


def test_a_rule_that_changes_the_amounts_it_is_shown_spoils_no_later_blow():
    class Meddling(HouseRule):
        def after_damage(self, scene, creature, harm):
            harm.taken.clear()
            harm.innate.clear()

    stage = under(Meddling, duel("1d6 slashing"))
    for _ in range(2):
        stage.hit(("damage", 4))
    assert stage.damage("mira") == 8


def test_an_impact_during_the_strike_keeps_each_of_its_totals_in_the_odds():
    class Bursting(HouseRule):
        def knockback(self, scene, hit, harm):
            suffer_impact(scene, Ask("burst", ""), "", Impact(Dice(2, 6), [hit.target]))

    stage = under(Bursting, duel("1 slashing", strike={"effect": [{"prone": True}]}))
    assert stage.odds("brute", "strike", "mira", "hit").damage == {
        1 + roll: Fraction(6 - abs(roll - 7), 36) for roll in range(2, 13)
    }


def test_the_state_of_one_who_has_dropped_can_be_sent_to_a_worker():
    stage = duel("500 fire")
    stage.hit()
    state = stage["mira"].snapshot()
    assert stage["mira"].killing_blow in state
    assert pickle.loads(pickle.dumps(state)) == state
