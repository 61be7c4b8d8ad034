from random import Random

import pytest

from knockabout.bestiary import all_monsters
from knockabout.encounters.loading import example_names, load_encounter
from knockabout.tactics.lineup import TACTICS
from tests.support import Stage, hero
from tests.support.characters import random_character, random_spells
from tests.tactics.audit import play_fights

ROUGH_GROUND = """
    ......vvvv..........
    ......vvvv...##.....
    ...c..vvvv...##..uu.
    ..........,,.....uu.
    ..........,,....ssu.
    ....................
    ....................
    ......xxxx....c.....
    ..##..xxxx..........
    ......wwww..........
    ....................
    ....................
"""
RULE_SETS = (
    "knockdown knockback-mass precipice npcko",
    "knockback-size precipice",
    "knockback-size",
)


def random_brawl(seed):
    """Four monsters and a character with six spells, on a map with every kind of ground."""
    random = Random(seed)
    edition = random.choice((2014, 2024))
    names = [spec.name for spec in random.sample(all_monsters(edition), 4)]
    monsters = [
        {"monster": name, "side": side}
        for name, side in zip(names, ("party", "foes") * 2, strict=True)
    ]
    character = random_character(random, edition, 9)
    spells = random_spells(random, edition, 6)
    casting = {"ability": "wis", "slots": [2, 2, 2, 1, 1, 1, 1, 1, 1], "spells": spells}
    caster = hero(
        "caster",
        "A12",
        **character | {"spellcasting": casting},
        attack=[{"weapon": "greataxe"}],
        masteries=["greataxe"] if edition == 2024 else [],
    )
    rules = random.choice(RULE_SETS)
    return Stage(caster, *monsters, grid=ROUGH_GROUND, rules=rules, edition=edition).encounter


@pytest.mark.parametrize("tactics", TACTICS)
@pytest.mark.parametrize("example", example_names())
def test_the_examples_are_played_legally_and_to_an_end(example, tactics):
    assert all(play_fights(load_encounter(example), tactics, 8))


@pytest.mark.parametrize("tactics", TACTICS)
def test_random_monsters_and_casters_are_played_legally(tactics):
    winners = [play_fights(random_brawl(seed), tactics, 1)[0] for seed in range(15)]
    assert winners.count("") <= 3


@pytest.mark.slow
@pytest.mark.parametrize("tactics", TACTICS)
def test_hundreds_of_random_brawls_are_played_legally(tactics):
    winners = [play_fights(random_brawl(seed), tactics, 1)[0] for seed in range(400)]
    assert winners.count("") <= 40
