"""The tactics' quick ways to a square cost what the engine's full search finds."""

from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from knockabout.combat.routes import Routes, Terrain
from knockabout.combat.space import can_stand
from knockabout.model.conditions import DOWN, INCAPACITATED, PRONE
from knockabout.model.squares import square_name
from knockabout.tactics.atlas import Atlas
from knockabout.tactics.path_memory import path_on_foot
from knockabout.tactics.pathfinding import clear_path, find_path
from tests.support import Stage, foe, hero

SIDE = 6
INDEXES = st.lists(st.integers(0, SIDE * SIDE - 1), min_size=8, max_size=18, unique=True)


@settings(max_examples=150)
@given(INDEXES, st.sampled_from([2014, 2024]))
def test_a_path_through_walls_friends_and_foes_is_a_cheapest_one(indexes, edition):
    start, goal, *others = [(index % SIDE, index // SIDE) for index in indexes]
    rows = ["".join(".#"[(x, y) in others[::3]] for x in range(SIDE)) for y in range(SIDE)]
    friends = [hero(f"friend-{n}", square_name(*at)) for n, at in enumerate(others[1::3])]
    foes = [foe(f"foe-{n}", square_name(*at)) for n, at in enumerate(others[2::3])]
    mover = hero("mira", square_name(*start))
    fight = Stage(mover, *friends, *foes, grid=" ".join(rows), edition=edition).fight
    mira = fight.creatures[0]
    cheapest_ft = Routes(Terrain(fight, mira)).cost_ft.get(goal)
    assume(cheapest_ft and can_stand(fight, mira, *goal))

    field = Atlas().ways(fight, mira, False).to_square(*goal)
    searched = find_path(Terrain(fight, mira), field, 500, [])
    for path in (searched, clear_path(fight, mira, field, 500) or searched):
        assert (path[-1].x, path[-1].y) == goal
        assert sum(step.cost_ft for step in path) == cheapest_ft


def as_tuples(path):
    return [(step.x, step.y, step.z_ft, step.cost_ft) for step in path]


@pytest.mark.parametrize("edition", [2014, 2024])
@pytest.mark.parametrize("size", ["medium", "large"])
def test_a_remembered_path_is_the_one_that_a_new_search_finds(edition, size):
    """One thing changes at a time, so whatever the memory overlooks brings back a stale path."""
    cast = [
        [
            hero("mira", "A1", size=size),
            hero("oda", "D1"),
            foe("orc", "D2"),
            foe("ogre", "F1", size=of),
        ]
        for of in ("tiny", "medium", "large")
    ]
    fights = [Stage(*one, grid="........ " * 3, edition=edition).fight for one in cast]
    for fight in fights:
        fight.map = fights[0].map
    random, atlas, dislikes = Random(1), Atlas(), [index % 5 for index in range(24)]
    chosen = {"fight": fights[0], "budget_ft": 15, "risks": [], "all_the_way": False, "goal": 6}
    choices = {
        "fight": fights,
        "budget_ft": [7, 12, 15, 30],
        "risks": [[], dislikes],
        "all_the_way": [False, True],
        "goal": [3, 6],
    }
    for _ in range(4000):
        index, change = random.randrange(4), random.choice(["x", "y", "z_ft", "flags", *choices])
        if change in choices:
            chosen[change] = random.choice(choices[change])
        elif change == "flags":
            flags = random.choice([0, 0, INCAPACITATED, DOWN] if index else [0, PRONE])
            for fight in fights:
                fight.creatures[index].set_flags(on=flags, off=~flags)
        else:
            value = random.choice(
                {"x": range(6), "y": [0, 1], "z_ft": [0, 10 * bool(index)]}[change]
            )
            for fight in fights:
                setattr(fight.creatures[index], change, value)
        fight, budget_ft, risks, all_the_way, goal = chosen.values()
        mira = fight.creatures[0]
        field = atlas.ways(fight, mira, False).to_square(goal, 0)
        remembered = path_on_foot(fight, mira, field, budget_ft, risks, all_the_way)
        searched = find_path(Terrain(fight, mira), field, budget_ft, risks, all_the_way)
        assert as_tuples(remembered) == as_tuples(searched)
        remembered.clear()
    assert len(atlas.paths) < 3500  # so some were indeed remembered
