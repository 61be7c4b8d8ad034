import shlex

import pytest

from knockabout.encounters.loading import load_encounter, read_encounter
from knockabout.engine.kernel.witness import Witness
from knockabout.errors import InputError
from knockabout.lab.studies import Run, compare, simulate, sweep
from knockabout.lab.workers import Workers
from knockabout.sim.replay import replay

HERE = Workers(1)


def test_sim_prints_the_promised_keys(knockabout):
    result = knockabout(
        "sim", "skirmish", "--fights", 40, "--seed", 3, "--workers", 1, "--json"
    ).json
    assert (result["fights"], result["seed"], result["ignored"]) == (40, 3, [])
    assert result["wins"]["party"] + result["wins"]["foes"] + result["stalemates"] == 40
    rounds = result["measures"]["rounds"]["distribution"]
    assert result["mean_rounds"] == sum(int(value) * count for value, count in rounds.items()) / 40
    assert result["mean_attacks"] >= 4
    assert isinstance(result["compiled"], bool)
    assert result["cpu_seconds"] > 0


def test_a_rule_set_compared_with_itself_differs_by_exactly_nothing(knockabout):
    rules = ["--rules", "knockdown,precipice", "--rules", "Precipice, Knockdown"]
    result = knockabout("compare", "bridge", *rules, "--fights", 15, "--workers", 1, "--json").json
    assert [arm["rules"] for arm in result["arms"]] == [["knockdown", "precipice"]] * 2
    differences = result["arms"][1]["differences"]
    assert "party_win" in differences
    assert all(one["estimate"] == one["low"] == one["high"] == 0 for one in differences.values())


def test_a_rule_that_only_adds_rolls_leaves_every_fight_as_it_was():
    study = compare(read_encounter("skirmish"), Run(60, workers=HERE), ["none", "npcko"])
    changed = set(study.arms[1].totals.differences.nonzero)
    assert changed == {"rolls", "rolls_for_npcko", "npc_dead", "npc_dying", "npc_stable"}
    assert not study.arms[1].difference("party_win").is_clear


def test_compare_says_when_there_is_no_clear_difference(knockabout):
    rules = ["--rules", "none", "--rules", "precipice"]
    outcome = knockabout("compare", "skirmish", *rules, "--fights", 20, "--workers", 1)
    assert "there is no clear difference in how often" in " ".join(outcome.out.split())


def test_compare_sets_an_encounters_own_rules_against_none_by_default():
    study = compare(read_encounter("bridge"), Run(1, workers=HERE))
    assert [len(arm.rules) for arm in study.arms] == [0, 4]


def test_the_worst_fight_is_one_with_the_most_deaths_and_has_a_command():
    run = Run(30, seed=4, tactics="naive", workers=HERE, source="my bridge.toml")
    study = simulate(read_encounter("bridge"), run, "knockdown", ["knockdown.spells=false"])
    worst = study.examples(study.arms[0])["worst"]
    assert worst.story.pc_deaths == max(study.arms[0].totals.scores.of("pc_deaths"))
    assert shlex.split(worst.command.replace("\\", "/")) == [
        *("knockabout", "table", "my bridge.toml", "--replay", str(worst.number), "--seed", "4"),
        *("--tactics", "naive", "--rules", "knockdown", "--set", "knockdown.spells=false"),
    ]


@pytest.mark.parametrize("example", ["tavern", "train"])
def test_the_fights_that_are_named_replay_as_they_were_described(example):
    study = simulate(read_encounter(example), Run(10, seed=2, workers=HERE))
    for named in study.examples(study.arms[0]).values():
        assert replayed(load_encounter(example), named.number) == named.story[:2]


def replayed(encounter, number):
    """The winner, and the round in which the fighting stopped. Tending the dying comes after."""
    fight, rounds = encounter.fight, []

    def on_step(_):
        if fight.index.unbeaten_sides < 2:
            rounds.append(fight.round)

    return replay(fight, encounter.rules, Witness(), on_step, number, 2), rounds[0]


def test_ctrl_c_gives_the_result_of_a_shorter_run():
    def stop_at_30(done, _total):
        if done >= 30:
            raise KeyboardInterrupt

    spec = read_encounter("skirmish")
    stopped = simulate(spec, Run(500, workers=HERE, progress=stop_at_30)).to_data()
    shorter = simulate(spec, Run(30, workers=HERE)).to_data()
    assert (stopped["interrupted"], stopped["fights"]) == (True, 30)
    assert stopped["measures"] == shorter["measures"]


def test_a_sweep_over_a_creatures_value_changes_that_value():
    study = sweep(read_encounter("skirmish"), Run(60, workers=HERE), "Guard-1.HP=1..201:100")
    assert [arm.encounter.fight.creature("guard-1").hp for arm in study.arms] == [1, 101, 201]
    assert study.arms[2].difference("party_win").low > 0


@pytest.mark.parametrize(
    ("vary", "read", "values"),
    [
        ("hobgoblin.count=1,3", lambda fight: len(fight.creatures), [7, 9]),
        ("mira.saves.dex=0,9", lambda fight: fight.creature("mira").stats.saves[1], [0, 9]),
        (
            "giant.attack.rock.to_hit=2,3",
            lambda fight: fight.creature("giant").stats.action("rock").to_hit,
            [2, 3],
        ),
    ],
)
def test_a_sweep_reaches_groups_tables_and_attacks(vary, read, values):
    study = sweep(read_encounter("bridge"), Run(1, workers=HERE), vary)
    assert [read(arm.encounter.fight) for arm in study.arms] == values


def test_a_sweep_over_a_choice_takes_every_value_with_the_default_first(knockabout):
    arguments = ["--rules", "knockback-size", "--vary", "knockback-size.first_multiple"]
    result = knockabout("sweep", "skirmish", *arguments, "--fights", 20, "--workers", 1, "--json")
    prone, moves = result.json["arms"]
    assert (prone["label"], moves["label"]) == ("prone", "moves")
    # 1d12+3 is at most 27 on a critical hit, which is under twice a Strength of 16.
    assert prone["throws_ft"] == {}


@pytest.mark.parametrize(
    ("vary", "cause"),
    [
        ("hp=1,2", "write it like"),
        ("gaint.hp=1,2", 'Did you mean "giant"'),
        ("giant.hp", "needs values"),
        ("giant.hp=,", "needs values"),
        ("giant.hp=9..1", "runs upward"),
        ("giant.hp=1..999999999", "at most 50"),
        ("giant.colour=red", "unknown key"),
        ("knockback-size.threshold=flat", "knockback-size is off"),
        ("precipice.min_drop_ft=deep", "whole number"),
    ],
)
def test_a_bad_sweep_names_its_cause(vary, cause):
    with pytest.raises(InputError, match=cause):
        sweep(read_encounter("bridge"), Run(1, workers=HERE), vary)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["sim", "bridge", "--tactics", "ruthles"], 'Did you mean "ruthless"'),
        (["sim", "bridge", "--rules", "knockback-mass,knockback-size"], "only one can be on"),
        (["sim", "bridge", "--report", "bridge.toml"], "must end in .html"),
        (["sim", "bridge", "--csv", "nowhere/at/all.csv"], "there is no folder"),
        (["compare", "bridge", "--rules", "none"], "at least twice"),
        (["hunt", "--edition", "2020"], "edition"),
        (["hunt", "--monster", "ogger"], 'Did you mean "ogre"'),
    ],
)
def test_bad_arguments_exit_with_2_before_any_fight(knockabout, arguments, cause):
    outcome = knockabout(*arguments)
    assert (outcome.code, outcome.out) == (2, "")
    assert cause in outcome.err


def test_a_fight_with_one_side_is_refused(knockabout, tmp_path):
    path = tmp_path / "alone.toml"
    path.write_text('[[creature]]\nmonster = "ogre"\n')
    outcome = knockabout("sim", path)
    assert outcome.code == 2
    assert "alone.toml: a simulated fight needs creatures on at least two sides" in outcome.err
