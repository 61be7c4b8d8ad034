"""Seeded random play among characters, lasting spells and odd monsters, saved at each step."""

import json
from contextlib import closing
from random import Random

import pytest
import tomli_w

from knockabout import content
from knockabout.encounters.codec import load_setup, load_state, setup_of, state_of
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.turns import begin_fight
from tests.content.gm import Gm, caster, fighter
from tests.engine.test_random_play import take_a_step
from tests.support import Stage, hero, monster
from tests.support.characters import random_character
from tests.support.invariants import assert_invariants
from tests.support.seeded import RandomOracle
from tests.table.sitting import Sitting
from tests.table.test_random_play import play as play_as_any_gm

SPELLS = (
    *("bane", "haste", "hex", "counterspell", "spirit guardians", "spike growth"),
    *("enlarge/reduce", "polymorph", "wall of stone", "conjure animals"),
)
RULES = "knockback-mass knockdown precipice npcko"
LEDGE = " ".join(["." * 12 + "vvvvvv"] * 12)


def cast():
    return (
        caster(*SPELLS, slots=[9] * 5),
        caster(*SPELLS, creature_id="mage", at="H1", slots=[9] * 5, side="foes", pc=False),
        fighter(features=["aura of protection"], cha=16),
        monster("purple worm", "D5", id="worm", initiative=0),
        monster("balor", "I5", initiative=0),
        monster("knight", "C8"),
    )


def saved(encounter):
    return json.loads(json.dumps([setup_of(encounter), state_of(encounter.fight, encounter.rules)]))


def classes_at_a_ledge(seed):
    """Four seeds have all twelve classes, both editions and all five rules."""
    random, edition = Random(seed), (2014, 2024)[(seed + seed // 4) % 2]
    party = [
        hero(name, at, attack={"weapon": random.choice(["maul", "rapier", "longbow"])}, **keys)
        for name, at in zip(list(content.CLASSES)[seed % 4 :: 4], ("K4", "L6", "H6"), strict=True)
        for keys in [random_character(random, edition, random.choice([5, 9, 14, 20]), name)]
    ]
    foes = [monster("frost giant", "H1", initiative=0), monster("ghoul", "K6", initiative=0)]
    rules = RULES.replace("mass", "size") if (seed // 2 + seed // 8) % 2 else RULES
    return Stage(*party, *foes, grid=LEDGE, rules=rules, edition=edition)


def seeds(quick, slow):
    return [*range(quick), *[pytest.param(n, marks=pytest.mark.slow) for n in range(quick, slow)]]


def play_both_ways(stage, random):
    """Each step ends the same way in the fight itself, and in one loaded from its save."""
    scene = Scene(stage.fight, stage.rules, RandomOracle(random), stage.transcript)
    begin_fight(scene)
    for _ in range(60):
        setup, state = saved(stage.encounter)
        twin, step_seed = load_setup(setup), random.random()
        load_state(twin.fight, twin.rules, state)
        take_a_step(scene, step_seed)
        take_a_step(Scene(twin.fight, twin.rules, scene.oracle, scene.witness), step_seed)
        assert_invariants(stage.fight)
        assert saved(twin) == saved(stage.encounter)


@pytest.mark.parametrize("seed", seeds(4, 40))
def test_a_loaded_fight_plays_on_as_the_saved_one_does(seed):
    random = Random(seed)
    edition = random.choice([2014, 2024])
    play_both_ways(Stage(*cast(), grid=LEDGE, rules=RULES, edition=edition), random)


@pytest.mark.parametrize("seed", seeds(4, 96))
def test_so_does_one_with_characters_of_any_class(seed):
    play_both_ways(classes_at_a_ledge(seed), Random(seed))


@pytest.mark.parametrize("mapless", [False, True])
@pytest.mark.parametrize("seed", seeds(2, 48))
def test_a_gm_can_do_anything_with_characters_of_any_class(seed, mapless, tmp_path):
    source = tomli_w.dumps(classes_at_a_ledge(seed).encounter.spec.to_data())
    sitting = Sitting(tmp_path / "campaign.sqlite", source, mapless, seed=seed)
    with closing(sitting.campaign):
        play_as_any_gm(sitting, seed, commands=30 if seed < 2 else 120)


@pytest.mark.parametrize("mapless", [False, True])
@pytest.mark.parametrize("edition", [2014, 2024])
def test_any_use_at_the_table_can_be_undone(edition, mapless):
    random, gm = (
        Random(edition),
        Gm(*cast()[:5], grid=LEDGE, rules=RULES, edition=edition, mapless=mapless),
    )
    ids = [one.id for one in gm.stage.fight.creatures]
    for _ in range(25):
        actor = gm.stage[random.choice(ids)]
        action = random.choice(
            [one for one in actor.stats.actions if not (one.basic or one.trigger)]
        )
        use = {"actor": actor.id, "action": action.name, "targets": [random.choice(ids)]}
        if random.random() < 0.3:
            gm.try_at_random(random, "next")
        else:
            gm.try_at_random(random, "use", anyway=True, aim=f"{random.choice('CFJ')}6", **use)
