"""The example rule, installed as a stranger's package would be, and found everywhere."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.server.process import serving

EXAMPLE = Path(__file__).parents[2] / "examples" / "stagger"
ON = ("skirmish", "--rules", "stagger", "--set", "stagger.dc=18")


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site-packages")
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-index", "--no-build-isolation"]
    subprocess.run([*pip, "--target", folder, EXAMPLE], check=True)
    return folder


@pytest.fixture(autouse=True)
def on_the_path(installed, monkeypatch):
    paths = [str(installed), *filter(None, [os.environ.get("PYTHONPATH")])]
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(paths))


def run(*arguments):
    command = [sys.executable, "-m", "knockabout", *map(str, arguments)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def test_it_is_in_the_odds():
    blow = ("--attacker", "guard-1", "--attack", "blade", "--target", "raider-1")
    chance = json.loads(run("odds", *ON, *blow, "--json"))["chance"]
    # A natural 20; 2d8+3 stays under 15 HP on 49 rolls in 64; a +3 save misses DC 18 on 14 faces.
    assert chance["staggered"] == f"{49 * 7}/{20 * 64 * 10}"


def test_it_is_in_the_lab_with_its_own_measure_and_the_rolls_that_it_costs():
    arms = ("--rules", "none", "--rules", "stagger", "--fights", 200, "--workers", 2)
    differences = json.loads(run("compare", "skirmish", *arms, "--json"))["arms"][1]["differences"]
    assert 0 < differences["staggers"]["estimate"] < differences["rolls_for_stagger"]["estimate"]


def test_its_field_can_be_varied_in_workers():
    sweep = ("--vary", "guard-1.poise=0,10", "--fights", 300, "--workers", 2, "--json")
    arms = json.loads(run("sweep", *ON, *sweep))["arms"]
    assert arms[1]["differences"]["staggers"]["estimate"] < 0


def test_it_imports_only_the_kit():
    source = (EXAMPLE / "knockabout_stagger.py").read_text("utf-8")
    assert re.findall(r"^(?:from|import) (\S+)", source, re.MULTILINE) == ["knockabout.rulekit"]


def test_it_is_on_the_cards(tmp_path):
    run("cards", *ON, "-o", tmp_path / "cards.html")
    assert "makes a DC 18 Constitution save" in (tmp_path / "cards.html").read_text("utf-8")


def test_it_is_at_the_table_and_among_the_editors_switches():
    messages = [
        {"type": "preferences", "show_players": True},
        {"type": "use", "actor": "raider-1", "action": "blade", "targets": ["guard-1"]},
        {"type": "answer", "replies": [{"question": "attack/raider-1/1", "ruling": "natural 20"}]},
        {"type": "answer", "replies": [{"question": "damage/raider-1/1", "total": 8}]},
        {"type": "answer", "replies": [{"question": "stagger.save/guard-1/1", "total": 17}]},
    ]
    with serving(*ON) as (_, client, _):
        for revision, message in enumerate(messages):
            request = {"message": message, "revision": revision}
            client.post("/api/fights/1/requests", json=request).raise_for_status()
        seen = client.get("/api/players/view").json()
        plan = client.post("/api/plans", json={}).json()["id"]
        switches = client.get(f"/api/plans/{plan}").text
    assert (seen["creatures"][0]["badges"], seen["narration"][-1]) == (
        ["staggered"],
        "Guard 1 staggers.",
    )
    assert "The DC of the Constitution save" in switches
