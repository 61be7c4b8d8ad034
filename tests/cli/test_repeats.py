"""Nothing that is given twice is dropped in silence."""

import pytest

ODDS = "odds bridge --attacker giant --attack greataxe --target mira"
SWEEP = "sweep bridge --fights 1 --workers 1"
FLAT = "knockback-size.threshold=flat"


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (f"{SWEEP} --vary giant.hp=1,2 --vary=giant.ac=1,2", "--vary is given more than once"),
        (f"{ODDS} --target giant", "--target is given more than once"),
        (f"{ODDS} --rules knockdown --rules npcko", "--rules is given more than once"),
        ("cards bridge -o a.html --output b.html", "--output is given more than once"),
        ("bestiary orc --edition 2014 --edition 2024", "--edition is given more than once"),
        (f"{ODDS} --at mira=J5 --at MIRA=J6", "mira is placed more than once"),
        (f"{ODDS} --set npcko.brawl=on --set NPCKO.brawl=off", "brawl is set more than once"),
        (
            f"{ODDS} --set knockdown.thresholds.tiny=1 --set knockdown.thresholds={{tiny=2}}",
            "thresholds.tiny is set more than once",
        ),
        (
            f"{SWEEP} --rules knockback-size --set {FLAT} --vary knockback-size.threshold",
            "threshold is set more than once",
        ),
        ("sim bridge --fights 1 --workers 1 --tactics foes=naive,foes=ruthless", "--tactics"),
    ],
)
def test_a_repeat_is_refused(knockabout, command, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    outcome = knockabout(*command.split())
    assert (outcome.code, outcome.out, list(tmp_path.iterdir())) == (2, "", [])
    assert message in outcome.err


def test_different_entries_of_one_table_can_be_set_and_a_flag_can_be_repeated(knockabout):
    entries = "--set knockdown.thresholds.tiny=1 --set knockdown.thresholds.medium=17"
    found = knockabout(
        *f"{ODDS} --rules knockdown {entries} --given hit --json --json".split()
    ).json
    # The giant's d16 cannot show 17.
    assert found["chance"]["prone"] == "0"
