"""The end of a simulated fight. Mira is dying when Oda's first blow wins it."""

import pytest

from knockabout.engine.health.wounds import drop
from knockabout.engine.model.damage import KillingBlow
from knockabout.sim.simulation import Simulation
from knockabout.table.replay import replayed
from tests.support import Stage, foe, hero
from tests.tactics.audit import play_fights

SURE_BLOW = {
    "name": "smite",
    "damage": "200 force",
    "range_ft": 100,
    "save": {"ability": "con", "dc": 30},
}


def won(mira_at="A2", enemy=None, **oda):
    """The order is Oda, Mira and the rat, so Mira saves before Oda has another action."""
    stage = Stage(
        hero("oda", "A1", initiative=90, attack=SURE_BLOW, **oda),
        hero("mira", mira_at, initiative=45),
        foe("rat", "B1", **enemy or {}),
        grid=("." * 20 + " ") * 2,
    )
    stage.play(lambda scene: drop(scene, stage["mira"], KillingBlow((), False, False, "", "")))
    return stage


def casting(*spells, slots=1):
    return {"ability": "wis", "slots": [slots], "spells": list(spells)}


def mean(stage, measure, fights=100, tactics="default"):
    simulation = Simulation(stage.fight, stage.rules, 1, tactics)
    return sum(simulation.play(number).get(measure, 0) for number in range(fights)) / fights


@pytest.mark.parametrize("tactics", ["naive", "default", "ruthless"])
@pytest.mark.parametrize(
    "means",
    [
        {"spellcasting": casting("cure wounds")},
        {"spellcasting": casting("healing word")},
        {"spellcasting": casting("spare the dying")},
        {"features": "healer's kit"},
    ],
)
def test_nobody_dies_beside_a_victor_who_has_a_sure_remedy(means, tactics):
    # One death save cannot kill.
    assert mean(won("F2", **means), "pc_deaths", tactics=tactics) == 0


def chance_of_death(aid, unaided=1, saved=0, failed=0):
    """The first `unaided` saves come before any first aid, and each later one follows a try."""
    if failed >= 3 or saved >= 3:
        return float(failed >= 3)

    def after(successes, failures):
        return chance_of_death(aid, unaided - 1, saved + successes, failed + failures)

    return (1 if unaided > 0 else 1 - aid) * (after(0, 2) + 8 * after(0, 1) + 10 * after(1, 0)) / 20


def test_medicine_is_tried_once_between_death_saves():
    # DC 10 at -4 is 7 faces in 20. Each tolerance is three standard errors.
    assert mean(won(wis=2), "pc_deaths", 3000) == pytest.approx(chance_of_death(0.35), abs=0.019)


def test_a_victor_dashes_to_a_distant_friend():
    # 85 ft to walk: 30 in the winning turn, a Dash in the next, and first aid in the third.
    deaths = mean(won("S2", features="healer's kit"), "pc_deaths", 3000)
    assert deaths == pytest.approx(chance_of_death(1, unaided=2), abs=0.012)


def test_the_tending_is_legal_and_spends_only_what_is_left():
    stage = won("S2", spellcasting=casting("cure wounds"), spent={"level 1 slot": 1})
    assert play_fights(stage.encounter, "default", 20) == ["party"] * 20


def test_the_tending_is_not_counted_in_rounds_and_the_beaten_stay_down():
    troll = {"regeneration": {"hp": 10, "survives_zero_hp": True}}
    stage = won("S2", enemy=troll)
    assert mean(stage, "rounds") == 1
    assert stage["rat"].hp == 0


def test_a_replay_shows_the_tending():
    stage = Stage(
        foe("rat", "B1", initiative=90, attack={**SURE_BLOW, "damage": "1 fire", "targets": 2}),
        hero("oda", "A1", initiative=45, attack=SURE_BLOW, spellcasting=casting("healing word")),
        hero("mira", "F1", hp=9, current_hp=1),
    )
    steps = replayed(stage.encounter, 1, 1, "party=naive").steps
    told = [line.text for step in steps for line in step.saved.lines]
    after = told[told.index("The fighting is over, and the victors tend their dying.") :]
    assert after[1] == "Oda casts healing word."
    assert after[-2:] == ["Mira comes round.", "The fight goes to the party."]


def test_a_legendary_creature_acts_after_a_dying_pcs_turn():
    jab = SURE_BLOW | {"damage": "1 fire", "cost": "legendary"}
    stage = won(enemy={"hp": 300, "legendary_actions": 3, "attack": jab})
    # It outlasts one blow, so it jabs after Oda's first turn and after Mira's.
    assert mean(stage, "party_damage", 20) == 2
