"""Nobody dangles for an hour."""

from knockabout.engine.time_passing import pass_hours
from tests.rules.cliff import dangling


def test_a_dangler_keeps_trying_until_it_is_up():
    stage = dangling()
    tries = ("precipice.pull-up", 14), ("precipice.pull-up", 15)
    stage.play(lambda scene: pass_hours(scene, 1), *tries)
    assert (stage.square("mira"), stage["mira"].z_ft) == ("B1", 0)
    assert "dangling" not in stage.state("mira")
