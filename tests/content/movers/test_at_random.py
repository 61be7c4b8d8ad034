"""Seeded fights in which the spells and items that move creatures meet each other."""

import json
from contextlib import suppress
from random import Random

import pytest

from knockabout.encounters.codec import load_setup, load_state, setup_of, state_of
from knockabout.engine.actions.performing import perform
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.model.conditions import GONE, INCAPACITATED
from knockabout.engine.turns import begin_fight
from knockabout.errors import ImpossibleError, InputError
from knockabout.sim.simulation import Simulation
from tests.content.gm import Gm
from tests.content.movers.grades import ITEMS, SPELLS, graded
from tests.content.movers.ledge import mage
from tests.engine.test_random_play import random_grid, take_a_step
from tests.support import Stage, monster
from tests.support.invariants import assert_invariants
from tests.support.seeded import RandomOracle

MONSTERS = ("frost giant", "roper", "giant eagle", "giant spider", "roc", "purple worm", "ogre")
# These end a fight too soon to be met often.
PARTING = ("word of recall", "plane shift", "teleport", "staff of power")


def seeds(quick, slow):
    return pytest.mark.parametrize(
        "seed",
        [*range(quick), *[pytest.param(n, marks=pytest.mark.slow) for n in range(quick, slow)]],
    )


def cast_and_setting(random):
    edition = random.choice([2014, 2024])
    spells, items = (
        [name for name in graded(grades, edition) if name not in PARTING or random.random() < 0.2]
        for grades in (SPELLS, ITEMS)
    )
    casters = [
        mage(
            *random.sample(spells, 6),
            creature_id=name,
            at=None,
            hp=300,
            side=side,
            pc=side == "party",
            items=random.sample(items, 2),
        )
        for name, side in (("ilse", "party"), ("oda", "party"), ("rival", "foes"))
    ]
    monsters = [monster(name, None, initiative=0) for name in random.sample(MONSTERS, 2)]
    rules = f"knockback-{random.choice(['mass', 'size'])} knockdown precipice npcko"
    setting = {"grid": random_grid(random), "legend": {"q": {"height_ft": -700}}}
    return (*casters, *monsters), setting | {"rules": rules, "edition": edition}


def random_stage(random):
    while True:
        cast, setting = cast_and_setting(random)
        with suppress(InputError):  # as when the map has no room for a monster
            return Stage(*cast, **setting)


def any_way(random, user):
    """One of its own actions, with any of its options."""
    action = random.choice([one for one in user.stats.actions if not (one.basic or one.trigger)])
    options = action.variants.options if action.variants else ()
    return action, random.choice(options) if options else ""


def step(scene, seed):
    random, user = Random(seed), scene.fight.current
    if user.conditions & INCAPACITATED or not user.stats.pools or random.random() < 0.5:
        take_a_step(scene, seed)
        return
    action, option = any_way(random, user)
    action = action.variants.action(0, option) if option else action
    target = random.choice([one for one in scene.fight.creatures if not one.conditions & GONE])
    aim = (target.x + random.randint(-1, 1), target.y) if action.needs_square else None
    scene = Scene(scene.fight, scene.rules, RandomOracle(random), scene.witness)
    with suppress(ImpossibleError):
        perform(scene, user, action, [] if action.area else [target], aim)


def saved(encounter):
    return json.loads(json.dumps([setup_of(encounter), state_of(encounter.fight, encounter.rules)]))


@seeds(4, 100)
def test_they_keep_the_invariants_and_a_loaded_fight_plays_on_the_same(seed):
    random = Random(seed)
    stage = random_stage(random)
    scene = Scene(stage.fight, stage.rules, RandomOracle(random), stage.transcript)
    begin_fight(scene)
    for number in range(1, 81):
        step_seed, twin = random.random(), None
        if number % 20 == 0:
            setup, state = saved(stage.encounter)
            twin = load_setup(setup)
            load_state(twin.fight, twin.rules, state)
            step(Scene(twin.fight, twin.rules, scene.oracle, scene.witness), step_seed)
        step(scene, step_seed)
        assert_invariants(stage.fight)
        assert twin is None or saved(twin)[1] == saved(stage.encounter)[1]


@seeds(2, 40)
def test_the_lab_plays_on_from_whatever_they_have_done(seed):
    random = Random(seed)
    stage = random_stage(random)
    scene = Scene(stage.fight, stage.rules, RandomOracle(random), stage.transcript)
    for user in stage.fight.creatures[:3] * 2:
        if not user.conditions & INCAPACITATED:
            action, option = any_way(random, user)
            action = action.variants.action(0, option) if option else action
            target = random.choice(stage.fight.creatures)
            with suppress(ImpossibleError):
                aim = (target.x, target.y) if action.needs_square else None
                perform(scene, user, action, [] if action.area else [target], aim)
    Simulation(stage.fight, stage.rules, seed, random.choice(["default", "ruthless"])).play(1)
    assert_invariants(stage.fight)


@seeds(1, 30)
def test_each_can_be_played_and_undone_without_a_map(seed):
    random = Random(seed)
    cast, setting = cast_and_setting(random)
    gm = Gm(*cast[:4], mapless=True, rules=setting["rules"], edition=setting["edition"])
    ids = [one.id for one in gm.stage.fight.creatures]
    for _ in range(15):
        actor = gm.stage[random.choice(ids[:3])]
        action, option = any_way(random, actor)
        use = {"actor": actor.id, "action": action.name, "option": option}
        if random.random() < 0.35:
            gm.try_at_random(random, "next")
        else:
            gm.try_at_random(random, "use", anyway=True, targets=[random.choice(ids)], **use)
