"""What a rule keeps, and that nobody else's is taken for it."""

import pytest

from knockabout import api
from knockabout import rulekit as kit
from knockabout.errors import InputError
from knockabout.sim.simulation import Simulation
from knockabout.store.campaign import Campaign
from tests.rules.cliff import brink
from tests.support import duel

BRUISES, BLOWS = "tally.bruises", "tally.blows"


class Tally(kit.HouseRule):
    id = "tally"

    def after_hit(self, scene, hit):
        hit.target.set_count(BRUISES, hit.target.count(BRUISES) + 2)
        scene.fight.set_count(BLOWS, scene.fight.count(BLOWS) + 1)
        line = "Blows {}, bruises {}."
        scene.witness.announce(line, scene.fight.count(BLOWS), hit.target.count(BRUISES))
        scene.witness.count("blows", hit.target, scene.fight.count(BLOWS))


@pytest.fixture
def saved(tmp_path):
    """Puts a fight in a file, and gives a way to open that afresh."""

    def save(stage):
        campaign = Campaign(tmp_path / "campaign.db")
        with campaign.transaction():
            campaign.start_fight(stage.encounter, False)
        campaign.close()
        return lambda: api.table(campaign=tmp_path / "campaign.db")

    return save


def strike(table, *answers, action="strike"):
    table.send("use", actor="brute", action=action, targets=["mira"], anyway=True)
    for answer in (15, *answers):
        table.answer(answer)
    assert not table.questions
    return table.told[-1]


def test_values_are_saved_and_undone(install, saved):
    install(Tally)
    reopen = saved(duel("1 fire", rules="tally"))
    with reopen() as table:
        assert strike(table) == "Blows 1, bruises 2."
    with reopen() as table:
        assert strike(table) == "Blows 2, bruises 4."
        table.send("undo")
        assert strike(table) == "Blows 2, bruises 4."


def test_values_outlast_the_gms_ruling_on_a_creatures_life(install):
    install(Tally)
    with api.table(duel("1 fire", rules="tally").encounter) as table:
        strike(table)
        table.send("edit", creature="mira", life="stable")
        table.send("edit", creature="mira", hp=10)
        assert strike(table) == "Blows 2, bruises 4."


def test_values_start_afresh_in_each_simulated_fight(install):
    install(Tally)
    stage = duel("1 fire", rules="tally", target={"hp": 1, "pc": False})
    simulation = Simulation(stage.fight, stage.rules, seed=1)
    assert {simulation.play(number).get("blows", 0) for number in range(6)} - {0} == {1}


@pytest.mark.parametrize("name", ["held", "dangling", "precarious"])
def test_an_effect_with_the_name_of_a_rules_status_is_not_taken_for_it(saved, name):
    effect = {"name": name, "conditions": "poisoned", "rounds": 10}
    attacks = [
        {"name": "sting", "to_hit": 0, "damage": "1 poison", "effect": effect},
        {"name": "strike", "to_hit": 0, "damage": "1 slashing", "push_ft": 10},
    ]
    reopen = saved(brink(attacker={"attack": attacks}))
    with reopen() as table:
        strike(table, action="sting")
    with reopen() as table:
        assert set(table.creature("mira")["statuses"]) == {name, "poisoned"}
        strike(table, "pass")
    with reopen() as table:
        mira = table.creature("mira")
        assert (mira["at"], mira["z_ft"]) == ("C1", -5)
        table.send("deed", actor="mira", deed="pull-up", anyway=True)
        table.answer("pass")
        mira = table.creature("mira")
        assert (mira["at"], set(mira["statuses"])) == ("B1", {name, "poisoned", "prone"})


@pytest.mark.parametrize("look", [{"colour": "puce"}, {"motion": "spin"}])
def test_a_badge_that_cannot_be_drawn_is_refused_as_it_is_declared(look):
    with pytest.raises(InputError, match="Choose from"):
        kit.Badge(**look)
