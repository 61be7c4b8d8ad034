"""Costs of several points, amounts chosen on declaring, and pools that are refilled."""

import pytest

from knockabout.encounters.staging import declared_action
from knockabout.engine.actions.legality import user_objection
from knockabout.engine.actions.performing import perform
from knockabout.engine.pools import uses_left
from knockabout.errors import InputError
from tests.support import Stage, hero

MEND = {
    "name": "mend",
    "uses": 20,
    "amount": {"most": 20, "unit": "HP"},
    "steps": [{"do": "heal", "heal": "{amount}"}],
}
PURGE = {"name": "purge", "pool": "mend", "points": 8, "heal": "1"}


def healer(lacking, *more):
    stage = Stage(hero("al", "A1", attack=[MEND, PURGE, *more]), hero("mira", "B1"))
    stage["mira"].hp -= lacking
    return stage


def mend(stage, amount):
    return declared_action(stage.rules, stage["al"], "mend", amount=amount)


@pytest.mark.parametrize(("lacking", "amount", "given"), [(30, 7, 7), (30, 0, 20), (12, 0, 12)])
def test_an_amount_is_paid_for_and_left_out_it_is_what_fits(lacking, amount, given):
    stage = healer(lacking)
    stage.play(lambda scene: perform(scene, stage["al"], mend(stage, amount), [stage["mira"]]))
    assert (stage.damage("mira"), uses_left(stage["al"], "mend")) == (lacking - given, 20 - given)


def test_what_takes_more_points_than_are_left_draws_an_objection():
    stage = healer(50)
    stage.use("al", "purge", "mira")
    stage.use("al", "purge", "mira")
    assert stage.objections("al", "purge", "mira") == [
        "purge takes 8 from mend, and fewer are left"
    ]
    assert user_objection(stage.fight, stage["al"], mend(stage, 5))
    assert not user_objection(stage.fight, stage["al"], mend(stage, 4))


def test_an_amount_out_of_range_is_refused():
    with pytest.raises(InputError, match="mend takes 1 to 20 HP, not 21"):
        mend(healer(0), 21)


@pytest.mark.parametrize(
    ("keys", "left"),
    [({"points": 3}, 15), ({"points": 30}, 20), ({"up_to": 14}, 14), ({"up_to": 2}, 12),
     ({"points": 30, "overfills": True}, 42)],
)  # fmt: skip
def test_a_pool_regains_no_more_than_it_holds_unless_it_overfills(keys, left):
    rest = {"name": "rest", "on_self": True, "steps": [{"do": "regain", "pool": "mend", **keys}]}
    stage = healer(5, rest)
    stage.use("al", "purge", "mira")
    stage.use("al", "rest")
    assert uses_left(stage["al"], "mend") == left
