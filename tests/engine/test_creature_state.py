"""`STATE_FIELDS` is the list of what can change in a creature. All else is held to it."""

import ast
import inspect
from random import Random

import pytest

from knockabout.engine.kernel.witness import Witness
from knockabout.engine.model.creature import STATE_FIELDS, Creature
from knockabout.sim.build import is_compiled
from knockabout.sim.replay import replay
from tests.support import Stage, hero
from tests.support.random_fights import random_stage

pytestmark = pytest.mark.skipif(is_compiled(), reason="reads the class's source and slots")
OWN_TO_A_FIGHT = {"fight_index", "team"}
RUN_IN_PARTS = {"run_x", "run_y", "run_ft"}


def names_in(method, kind):
    """Those in its longest tuple, which is the one that spells out the state."""
    tree = ast.parse(inspect.cleandoc("\n" + inspect.getsource(method)))
    tuples = [one for one in ast.walk(tree) if isinstance(one, ast.Tuple)]
    longest = max(
        (one for one in tuples if isinstance(one.ctx, kind)), key=lambda one: len(one.elts)
    )
    return tuple(ast.unparse(one).removeprefix("self.") for one in longest.elts)


def test_snapshot_and_restore_spell_out_the_list_in_its_order():
    assert names_in(Creature.snapshot, ast.Load) == STATE_FIELDS
    assert names_in(Creature.restore, ast.Store) == STATE_FIELDS


def test_an_attribute_that_is_in_no_list_is_refused():
    with pytest.raises(AttributeError):
        Stage(hero("mira", "A1"))["mira"].grudge = 1


@pytest.mark.parametrize("seed", range(4))
def test_a_snapshot_brings_back_every_attribute_at_each_step_of_a_fight(seed):
    stage = random_stage(Random(seed))
    fight, steps = stage.fight, []

    def compare(title):
        steps.append(title)
        for creature, twin in zip(fight.creatures, fight.clone().creatures, strict=True):
            skipped = OWN_TO_A_FIGHT | RUN_IN_PARTS
            for name in {*Creature.__slots__, *STATE_FIELDS} - skipped:
                assert getattr(twin, name) == getattr(creature, name), name

    replay(fight, stage.rules, Witness(), compare, 1, seed=seed)
    assert len(steps) > 10
