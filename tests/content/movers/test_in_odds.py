"""Exact odds take in each spell and item that moves a creature, at a ledge and under the rules."""

import pytest

from knockabout.odds.blow_odds import blow_odds
from tests.content.gm import orc
from tests.content.movers.grades import ITEMS, SPELLS, graded
from tests.content.movers.ledge import mage, staged

MOST_BRANCHES = 40


def hostile_ways(creature):
    for action in creature.stats.actions:
        options = action.variants.options if action.variants else ()
        ways = [action.variants.action(0, one) for one in options] or [action]
        yield from (way for way in ways if way.hostile and not (way.basic or way.trigger))


@pytest.mark.parametrize(("edition", "knockback"), [(2014, "size"), (2024, "mass")])
def test_all_the_ways_in_which_each_can_end_add_up(edition, knockback):
    rules = f"knockback-{knockback} knockdown precipice npcko"
    spells, items = list(graded(SPELLS, edition)), list(graded(ITEMS, edition))
    stage = staged(mage(*spells, items=items, at="I6"), orc("K6"), edition=edition, rules=rules)
    ilse, target, before = stage["ilse"], stage["orc"], stage.fight.snapshot()
    for way in hostile_ways(ilse):
        odds = blow_odds(stage.fight, stage.rules, ilse, way, target, "", None, MOST_BRANCHES, 10)
        assert sum(odds.landing.values()) == 1, way.name
    assert stage.fight.snapshot() == before
