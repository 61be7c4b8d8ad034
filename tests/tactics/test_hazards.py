import pytest

from knockabout.engine.grid.surfaces import surface_under
from knockabout.tactics.hazards import sample_knockbacks_ft
from knockabout.tactics.leverage import Leverage
from tests.support import attack, duel


@pytest.mark.parametrize(
    ("keys", "resisted"), [({}, True), ({"save": {"ability": "dex", "dc": 10}}, False)]
)
def test_tactics_know_that_only_an_attack_meets_resistance_to_nonmagical_attacks(keys, resisted):
    def thrown_ft(damage, **target):
        brute = {"attack": attack(damage, **keys)}
        stage = duel(damage, attacker=brute, target=target, rules="knockback-mass")
        strike = stage.action("brute", "strike")
        return sample_knockbacks_ft(stage.fight, stage.rules, stage["brute"], strike, stage["mira"])

    assert thrown_ft("30 bludgeoning") != thrown_ft("60 bludgeoning")
    plain = thrown_ft("30 bludgeoning" if resisted else "60 bludgeoning")
    assert thrown_ft("60 bludgeoning", resist=["nonmagical bludgeoning"]) == plain


def test_tactics_know_that_the_corner_of_a_wall_stops_a_push_short_of_a_drop():
    stage = duel("1 bludgeoning", target={"at": "B2"}, grid="... ..# ..v")
    mira, fight = stage["mira"], stage.fight
    hazards = Leverage(fight, stage.rules).lookout(mira).around(surface_under(fight, mira, 1, 1))
    assert [(one.steps, one.drop_ft) for one in hazards if (one.dx, one.dy) == (1, 1)] == [(1, 0)]
