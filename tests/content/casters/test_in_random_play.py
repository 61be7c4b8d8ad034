"""Each casting class, with all that it can pick, uses all that it has under the house rules."""

from contextlib import suppress
from random import Random

import pytest

from knockabout.encounters.catalogue import catalogue
from knockabout.encounters.specimens import with_choices
from knockabout.engine.actions.performing import perform
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.model.conditions import GONE
from knockabout.engine.turns import begin_fight
from knockabout.errors import ImpossibleError
from knockabout.sim.simulation import Simulation
from tests.content.casters.party import SUBCLASS, both_editions
from tests.engine.test_random_play import random_grid, take_a_step
from tests.support import Stage, hero, monster
from tests.support.invariants import assert_invariants
from tests.support.seeded import RandomOracle

SPELLS = ["eldritch blast", "fireball", "thunderwave", "cure wounds", "hold person"]


def champion(name, edition, turn):
    picks = [
        one.name
        for one in catalogue()
        if one.place == name and one.edition == edition and one.entry.get("group")
    ]
    picks += ["pact of the blade", "pact of the chain", "pact of the tome"] * (name == "warlock")
    keys = {"class": name, "level": 20, "subclass": SUBCLASS[name], "ac": 14, "hp": 150}
    keys |= {"features": list(dict.fromkeys(picks)), "spellcasting": {"spells": SPELLS}}
    keys |= {"attack": [{"weapon": "mace"}], "int": 18, "wis": 18, "cha": 18}
    return hero(name, None, **with_choices(keys, edition, turn=turn))


def arena(name, edition, knockback):
    random = Random(f"{name} {edition} {knockback}")
    stage = Stage(
        champion(name, edition, random.randrange(7)),
        hero("al", None, attack={"weapon": "maul"}),
        *[monster(one, None, hp=400) for one in ("frost giant", "wight", "dire wolf")],
        grid=random_grid(random),
        legend={"q": {"height_ft": -700}},
        rules=f"{knockback} knockdown precipice npcko",
        edition=edition,
    )
    return random, stage


def ways_of(action):
    variants = action.variants
    if variants is None:
        return [action]
    return [
        *[variants.action(0, option) for option in variants.options or [""]],
        *[variants.action(0, changes=(change,)) for change in variants.changes()],
    ]


@both_editions
@pytest.mark.parametrize("knockback", ["knockback-mass", "knockback-size"])
@pytest.mark.parametrize("name", SUBCLASS)
def test_all_that_a_class_has_keeps_the_invariants(name, edition, knockback):
    random, stage = arena(name, edition, knockback)
    fight, user = stage.fight, stage[name]
    scene = Scene(fight, stage.rules, RandomOracle(random), stage.transcript)
    begin_fight(scene)
    start = fight.snapshot()
    for action in [way for one in user.stats.actions if not one.trigger for way in ways_of(one)]:
        fight.restore(start)
        target = random.choice([one for one in fight.creatures if not one.conditions & GONE])
        aim = (target.x, target.y) if action.needs_square else None
        with suppress(ImpossibleError):
            perform(scene, user, action, [] if action.area else [target], aim)
        for _ in range(4):
            take_a_step(scene, random.random())
            assert_invariants(fight)


@both_editions
@pytest.mark.parametrize("name", SUBCLASS)
def test_the_lab_plays_it_and_a_fight_goes_the_same_way_twice(name, edition):
    _, stage = arena(name, edition, "knockback-mass")
    simulation = Simulation(stage.fight, stage.rules, 1, "default")
    assert simulation.play(1) == simulation.play(1)
