"""The steps for tables, summons and growing damage, and the provisos on hit points."""

import pytest

from knockabout.errors import InputError
from tests.support.steps import FLOOR, act, facing


@pytest.mark.parametrize(
    ("step", "words"),
    [
        ({"do": "roll", "dice": "1d6", "rows": {"7": [FLOOR]}}, "rows: 7 is not from 1 to 6"),
        ({"do": "roll", "dice": "3", "rows": {"3": [FLOOR]}}, "needs dice"),
        ({"do": "roll", "dice": "2d6", "rows": {"2": []}, "twice_on_highest": True}, "single die"),
        ({"do": "summon"}, "just one of form, monster and creature"),
        ({"do": "summon", "monster": "wolf", "form": "wolf"}, "just one of"),
        ({"do": "summon", "creature": {"name": "wisp", "ac": 10}}, "creature: hp is missing"),
        ({"do": "summon", "monster": "wolf", "max_cr": "1/3"}, "challenge rating"),
        ({"do": "grow", "mark": "wait", "steps": [FLOOR]}, "must start with dice of damage"),
        ({"do": "exhaustion", "add": 0}, "would do nothing"),
        ({"do": "choose", "options": {"for_each": "acid", "steps": []}}, "for_each needs names"),
        ({"do": "if", "when": {"marked_at_most": 2}, "then": [FLOOR]}, "needs marked"),
    ],
)
def test_a_step_that_could_not_run_is_refused_with_its_cause(step, words):
    with pytest.raises(InputError, match=words):
        facing(act(step))


@pytest.mark.parametrize(
    ("when", "hp", "holds"),
    [
        ({"bloodied": True}, 50, True),
        ({"bloodied": True}, 51, False),
        ({"wounded": False}, 100, True),
        ({"wounded": False}, 99, False),
        ({"max_cr": 5}, 100, True),
        ({"max_cr": 4}, 100, False),
    ],
)
def test_a_proviso_can_go_by_hit_points_or_by_level(when, hp, holds):
    stage = facing(act({"do": "if", "when": when, "then": [FLOOR]}), mira={"level": 5})
    stage["mira"].hp = hp
    stage.use("brute", "act", "mira")
    assert ("prone" in stage.state("mira")) == holds
