"""Saved by the first release: Brynn holds Oran over 60 ft, the thug grapples Wren, and Cade is
being thrown over a 30 ft ledge. Never regenerate the file."""

import shutil
from pathlib import Path

import pytest

from knockabout import api
from tests.table.cliff import asked, say, statuses

SAVED = Path(__file__).with_name("released") / "version-1" / "no-map.sqlite"


@pytest.fixture
def table(tmp_path):
    with api.table(campaign=shutil.copy(SAVED, tmp_path)) as table:
        yield table


def test_it_resumes_at_its_question_and_the_blow_keeps_its_answers(table):
    assert asked(table) == "Cade: who is beside the edge?"
    say(table, "nobody", "fail", "nobody", "no")
    assert table.questions[0].sides == [6] * 3
    say(table, 10)
    assert table.creature("cade")["hp"] == 200 - 22 - 10
    assert {"dangling", "held"} <= statuses(table, "oran")
    assert "grappled" in statuses(table, "wren")


def test_its_hold_its_grapple_and_its_drop_outlast_further_blows(table):
    table.send("undo")
    for actor, target in ("brynn", "bandit"), ("wren", "bandit"):
        table.send("use", actor=actor, action="club", targets=[target], anyway=True)
        say(table, "pass", 17, "open ground", "pass")
    assert "grappled" in statuses(table, "wren")
    table.send("deed", actor="brynn", deed="end-hold", target="oran", anyway=True)
    say(table, "fail", "nobody")
    assert table.questions[0].sides == [6] * 5  # from 5 ft down a 60 ft drop
