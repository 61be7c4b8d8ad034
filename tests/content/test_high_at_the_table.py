"""High magic and items in the lab, and at the table, where each step is undone and redone."""

import json

import pytest

from knockabout.sim.simulation import Simulation
from tests.content.archmage import Bout
from tests.content.archmage import orc as tough_orc
from tests.content.gm import Gm, caster, fighter, orc
from tests.support.invariants import assert_invariants

SLOTS = [2] * 9


@pytest.mark.parametrize("mapless", [False, True])
def test_a_dominated_foe_stays_on_the_partys_side_across_reloads(mapless):
    gm = Gm(caster("dominate person"), fighter(), orc(), orc("E6", "other"), mapless=mapless)
    gm.use("ilse", "dominate person", "orc", "fail")
    gm.next()
    assert gm.has("orc", "charmed")
    assert "domina" not in json.dumps(gm.table.players_view["creatures"]).lower()
    gm.end_spell()
    assert not gm.has("orc", "charmed")


def test_counted_saves_are_kept_from_one_turn_to_the_next():
    gm = Gm(caster("flesh to stone", slots=SLOTS), orc())
    gm.use("ilse", "flesh to stone", "orc", "fail")
    for _ in range(3):
        assert not gm.has("orc", "petrified")
        gm.next()
        gm.next("fail")
    assert gm.has("orc", "petrified")
    assert "Orc has passed 0 and failed 3 against flesh to stone." in gm.told


def test_a_lowered_maximum_is_saved_with_its_amount():
    gm = Gm(caster("harm", slots=SLOTS), orc())
    gm.use("ilse", "harm", "orc", "fail", 40)
    gm.next()
    assert (gm["orc"]["hp"], gm["orc"]["max_hp"]) == (60, 60)


def test_a_summoned_spirit_is_saved_with_the_numbers_of_its_slot():
    gm = Gm(caster("summon dragon", slots=SLOTS), orc(), edition=2024)
    gm.table.send("use", actor="ilse", action="summon dragon", aim="F6", slot=7, option="cold")
    gm.table.send("next")
    spirit = gm[gm.table.current]
    assert (spirit["ac"], spirit["hp"], spirit["size"]) == (21, 70, "large")


def test_with_no_map_the_gm_says_whom_a_delayed_blast_catches():
    gm = Gm(caster("delayed blast fireball", slots=SLOTS), orc(), mapless=True)
    gm.use("ilse", "delayed blast fireball", option="delayed")
    gm.next()
    asked = gm.end_spell("ilse", "no", "yes", "fail", 40)
    assert (len(asked[-1].sides), gm.lost("orc"), gm.lost("ilse")) == (13, 40, 0)


def test_the_players_hear_nothing_of_a_foes_hit_points_from_a_word_of_power():
    gm = Gm(caster("power word stun", slots=SLOTS), orc(hp=151))
    gm.use("ilse", "power word stun", "orc")
    assert "151" not in json.dumps(gm.table.players_view)


@pytest.mark.parametrize("mapless", [False, True])
def test_a_potion_that_is_given_to_a_friend_is_the_givers_to_lose(mapless):
    gm = Gm(caster(items=["2 potions of healing"]), fighter(), orc(), mapless=mapless)
    gm.send("edit", creature="bron", hp=10)
    gm.use("ilse", "potion of healing", "bron", 7)
    assert (gm["bron"]["hp"], gm["ilse"]["pools"]["potion of healing"]) == (17, 1)


def test_a_wand_takes_as_many_charges_as_are_chosen():
    gm = Gm(caster(items=["wand of fireballs"]), orc("M6"))
    asked = gm.use("ilse", "fireball (wand of fireballs)", "", "fail", 30, aim="M6", amount=3)
    assert (len(asked[-1].sides), gm["ilse"]["pools"]["wand of fireballs"]) == (10, 4)


@pytest.mark.parametrize(
    ("edition", "spells"),
    [
        (2014, "chain lightning"),
        (2014, "dominate person"),
        (2014, "conjure woodland beings"),
        (2024, "summon dragon"),
        (2024, "meteor swarm"),
        (2024, "disintegrate"),
        (2024, "arcane sword"),
    ],
)
def test_the_lab_casts_it(edition, spells):
    foes = [tough_orc(at, f"o{n}", hp=60) for n, at in enumerate(["R6", "S7", "S9"])]
    casting = {"ability": "int", "slots": [1] * 9, "spells": [spells]}
    rules = "knockback-mass knockdown precipice npcko"
    bout = Bout("", *foes, edition=edition, rules=rules, spellcasting=casting)
    bout.fight.set_order((), 0)
    bout.fight.round = 0
    Simulation(bout.fight, bout.rules, 1).play(1)
    assert_invariants(bout.fight)
    assert any("slot" in pool for pool, _ in bout["ilse"].counters)
