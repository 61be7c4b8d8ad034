import re
from contextlib import closing

import pytest

from knockabout.encounters.loading import example_names, load_encounter
from knockabout.server.serving import TableServer
from knockabout.sim.simulation import Simulation
from knockabout.store.campaign import Campaign
from knockabout.table.gm_view import gm_view
from knockabout.table.player_view import player_view
from knockabout.table.questions import IllegalError
from knockabout.table.replay import replayed
from knockabout.table.saving import load_table


def standing(fight):
    return fight.round, [(one.id, one.hp, one.x, one.y, one.z_ft) for one in fight.creatures]


@pytest.mark.parametrize("tactics", ["default", "foes=ruthless"])
@pytest.mark.parametrize("example", example_names())
def test_a_replay_ends_just_as_the_simulated_fight_did(example, tactics):
    encounter = load_encounter(example)
    simulation = Simulation(encounter.fight, encounter.rules, 7, tactics)
    for number in (1, 2, 3):
        simulation.play(number)
    last = replayed(load_encounter(example), 3, 7, tactics).steps[-1].saved
    assert standing(load_table(last).fight) == standing(simulation.fight)
    assert simulation.winner in last.lines[-1].text


def test_each_attack_is_narrated_with_its_roll():
    steps = replayed(load_encounter("bridge"), 1, 1, "default").steps
    told = "\n".join(line.text for step in steps for line in step.saved.lines)
    rolls = re.findall(r"AC (\d+): (\d+) \+ (\d+) = (\d+), (hit|miss)", told)
    assert len(rolls) > 5
    for ac, face, bonus, total, result in rolls:
        assert int(face) + int(bonus) == int(total)
        assert (result == "hit") == (int(total) >= int(ac))


def test_the_command_opens_a_replay_at_its_start_and_never_resumes_it(
    knockabout, tmp_path, monkeypatch
):
    monkeypatch.setattr(TableServer, "serve_until_stopped", lambda server: server.socket.close())
    path = tmp_path / "campaign.sqlite"
    table = ("table", "bridge", "--campaign", path, "--port", 0, "--no-browser")
    assert "Replaying fight 4" in knockabout(*table, "--replay", 4, "--seed", 9).out
    assert "Resuming" not in knockabout(*table).out
    with closing(Campaign(path)) as campaign, campaign.transaction():
        fight = campaign.fight(1)
        assert gm_view(fight)["name"] == "The giant's bridge: simulated fight 4"
        assert "Fight 4 of seed 9" in fight.head().saved.lines[0].text
        fight.undo()
        while fight.can_redo():
            assert gm_view(fight)["replaying"]
            assert player_view(fight) is None
            fight.redo()
        assert gm_view(fight)["over"]


def test_taking_a_replay_over_needs_insisting_on_and_shows_the_players_nothing(sit):
    table, replay = sit(), replayed(load_encounter("skirmish"), 1, 1, "default")
    with table.campaign.transaction():
        table.journal = table.campaign.start_fight(replay.encounter, simulated=True)
        replay.record_in(table.journal)
    table.send("redo")
    with pytest.raises(IllegalError, match="rest of the replay"):
        table.send("next")
    table.send("end", anyway=True)
    assert (table.view["replaying"], table.players_see) == (False, None)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--replay", 1], "need an ENCOUNTER"),
        (["bridge", "--seed", 1], "need --replay"),
        (["bridge", "--replay", 1, "--no-map"], "cannot take --no-map"),
        (["bridge", "--replay", 1, "--tactics", "rutless"], "ruthless"),
    ],
)
def test_a_replay_that_cannot_be_had_is_refused(knockabout, arguments, cause):
    outcome = knockabout("table", "--no-browser", *arguments)
    assert outcome.code == 2
    assert cause in outcome.err
