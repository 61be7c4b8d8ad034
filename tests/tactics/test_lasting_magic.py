"""The default tactics with spells that last, and with monsters that parry or swallow."""

import pytest

from knockabout.engine.kernel.scene import Scene
from knockabout.sim.referee import MOST_ROUNDS, Referee
from knockabout.sim.seeded import SeededOracle
from knockabout.tactics.path_cache import PathCache
from tests.content.gm import FIELD, caster, fighter
from tests.support import Stage, attack, foe, monster
from tests.tactics.audit import AuditedActuator, first_turn

editions = pytest.mark.parametrize("edition", [2014, 2024])
BRON = fighter(attack=attack("2d6+4 slashing", to_hit=8), attacks_per_action=2, ac=18, hp=200)


def fought(*creatures, edition=2014):
    """All that was done in one legal fight that came to an end, and all that was told."""
    stage = Stage(*creatures, grid=FIELD, edition=edition)
    oracle = SeededOracle(1, len(creatures))
    actuator = AuditedActuator(Scene(stage.fight, stage.rules, oracle, stage.transcript))
    Referee(actuator, oracle, "default", PathCache()).play(1)
    assert stage.fight.round < MOST_ROUNDS
    return actuator.done, stage.transcript.public


def against_ogres(spell, edition, squares=("H2", "J6", "L10")):
    ogres = [monster("ogre", at, id=f"o{number}") for number, at in enumerate(squares)]
    ilse = caster(spell, "fire bolt", initiative=30, ac=25)
    return fought(ilse, BRON, *ogres, edition=edition)


@editions
@pytest.mark.parametrize(
    ("spell", "on"),
    [
        ("haste", " bron"),
        ("enlarge/reduce", " bron"),
        ("polymorph", " ilse"),
        ("conjure animals", ""),
        ("spike growth", ""),
        ("wall of stone", ""),
    ],
)
def test_it_opens_with_a_lasting_spell_and_keeps_it_up(edition, spell, on):
    done, _ = against_ogres(spell, edition)
    assert done[0] == spell + on
    assert spell + on not in done[1:8]


@editions
def test_bane_is_cast_on_three_foes_in_range(edition):
    done, _ = against_ogres("bane", edition, ("G2", "G6", "G9"))
    assert sorted(done[0].split()) == ["bane", "o0", "o1", "o2"]


@editions
def test_spirit_guardians_are_cast_after_a_walk_up_to_a_foe(edition):
    done, told = against_ogres("spirit guardians", edition)
    assert done[:2] == ["move", "spirit guardians"]
    assert any("is caught in spirit guardians" in line for line in told)


def test_hex_goes_on_whom_it_attacks_and_moves_on_for_no_further_slot():
    done, _ = against_ogres("hex", 2024)
    curses = [number for number, one in enumerate(done) if "hex" in one]
    assert [done[number].split()[0] for number in curses] == ["hex", "move", "move"]
    assert all(done[number + 1] == f"fire bolt {done[number][-2:]}" for number in curses)


def test_the_pack_is_moved_onto_foes():
    stage = Stage(caster("conjure animals"), monster("ogre", "L9"), grid=FIELD, edition=2024)
    stage.use("ilse", "conjure animals", at="H4")
    assert "move the pack" in first_turn(stage)
    assert any("is caught in" in line for line in stage.transcript.public)


@editions
def test_nobody_walks_into_its_own_sides_thorns(edition):
    _, told = against_ogres("spike growth", edition)
    assert {line[0] for line in told if "is caught in" in line} == {"O"}


@editions
@pytest.mark.parametrize(("spell", "is_countered"), [("fire bolt", False), ("fireball", True)])
def test_only_a_spell_that_is_worth_it_is_countered(edition, spell, is_countered):
    mage = caster(spell, creature_id="mage", at="P6", side="foes", pc=False, initiative=30)
    _, told = fought(caster("counterspell", at="F6"), BRON, mage, edition=edition)
    assert f"Mage casts {spell}." in told
    assert ("Ilse casts counterspell." in told) == is_countered


@editions
def test_a_knight_parries_only_to_turn_a_hit(edition):
    knights = [monster("knight", f"D{row}", id=f"k{row}") for row in range(2, 10)]
    _, told = fought(BRON | {"ac": 30}, *knights, edition=edition)
    after = [told[number + 1] for number, line in enumerate(told) if "uses Parry" in line]
    assert after and all("misses" in line for line in after)


@editions
def test_one_who_is_swallowed_cuts_its_way_out(edition):
    bron = BRON | {"attack": attack("4d10+20 slashing", to_hit=20), "ac": 5, "hp": 500}
    worm = monster("purple worm", "H5", initiative=30)
    _, told = fought(bron, worm, edition=edition)
    inside = told.index("Bron is inside Purple Worm.")
    assert "Bron hits Purple Worm." in told[inside : told.index("Bron comes out of Purple Worm.")]


def test_a_turn_spent_only_in_keeping_up_a_rage_counts_as_lost():
    held = BRON | {"features": ["rage"], "conditions": ["raging", "restrained"], "initiative": 30}
    stage = Stage(held, foe("post", "T6", speed_ft=0), grid=FIELD, edition=2024)
    oracle = SeededOracle(1, 2)
    actuator = AuditedActuator(Scene(stage.fight, stage.rules, oracle, stage.transcript))
    Referee(actuator, oracle, "default", PathCache()).play(1)
    assert "extend rage bron" in actuator.done
    assert stage.transcript.tally["turns lost", "bron"] == MOST_ROUNDS
