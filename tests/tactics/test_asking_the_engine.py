"""Tactics know what the engine knows of advantage and of opportunity attacks."""

import pytest

from knockabout.engine.model.conditions import BLINDED, INVISIBLE, PRONE
from knockabout.engine.model.squares import parse_square
from tests.support import Stage, attack, foe, hero
from tests.tactics.audit import first_turn

CLAW = [attack("1d8+3 slashing")]


def test_it_sees_that_a_grappled_attacker_does_best_against_its_grappler():
    stage = Stage(
        hero("mira", "B2", attack=CLAW),
        foe("other", "C1", attack=CLAW),
        foe("holder", "C3", attack=CLAW),
        edition=2024,
    )
    stage.use("holder", "grapple", "mira", ("save", 1))
    assert first_turn(stage)[0] == "strike holder"


def test_an_invisible_attacker_gains_nothing_more_from_a_prone_foe():
    stage = Stage(
        hero("mira", "B2", attack=CLAW),
        foe("prone", "C1", attack=CLAW),
        foe("fierce", "C3", attack=[attack("1d8+4 slashing")]),
    )
    stage["prone"].set_flags(on=PRONE)
    stage["mira"].set_flags(on=INVISIBLE)
    assert first_turn(stage)[0] == "strike fierce"


def test_a_rogue_counts_on_the_sneak_attack_that_advantage_earns():
    stage = Stage(
        hero("rogue", "B2", level=9, features=["sneak attack"], attack=[{"weapon": "rapier"}]),
        foe("fierce", "C1", attack=[attack("2d8+6 slashing")]),
        foe("prone", "C3", attack=CLAW),
    )
    stage["prone"].set_flags(on=PRONE)
    assert first_turn(stage)[0] == "rapier prone"


@pytest.mark.parametrize(("conditions", "passes"), [(0, False), (BLINDED, True)])
def test_it_walks_past_a_guard_only_if_that_cannot_strike(conditions, passes):
    stage = Stage(
        hero("mira", "A1", attack=CLAW),
        foe("guard", "C2", attack=CLAW),
        foe("fierce", "G1", attack=[attack("2d8+8 slashing")]),
        grid="....... ##.####",
    )
    stage["guard"].set_flags(on=conditions)
    first_turn(stage)
    assert (stage["mira"].x > parse_square("D1")[0]) == passes
