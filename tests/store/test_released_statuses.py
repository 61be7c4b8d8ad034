"""A fight of format 1 that was saved with statuses in play. Never regenerate its file.

Brakka rages and has just hit the giant, who is slowed. Oda blesses them both. Ilse's web lies over
the hobgoblins, and Mira hangs from the ledge.
"""

import shutil
from pathlib import Path

import pytest

from knockabout import api
from knockabout.store.campaign import Campaign
from knockabout.table.story import story

SAVED = Path(__file__).with_name("released") / "version-1" / "statuses.sqlite"


@pytest.fixture
def path(tmp_path):
    return Path(shutil.copy(SAVED, tmp_path))


@pytest.fixture
def table(path):
    return api.table(campaign=path)


def finish_the_blow(table):
    table.answer(10)
    while table.questions:
        table.answer("pass" if table.questions[0].kind == "test" else 1)


def test_the_answered_attack_roll_stands_and_rage_adds_to_the_damage(table):
    [question] = table.questions
    assert (question.who, question.kind, question.sides) == ("brakka", "total", [12])
    finish_the_blow(table)
    assert table.creature("giant")["hp"] == 138 - (10 + 2)


def test_rage_still_halves_a_blow(table):
    finish_the_blow(table)
    table.send("use", actor="giant", action="greataxe", targets=["brakka"], anyway=True)
    table.answer("pass")
    table.answer(20)
    while table.questions:
        table.answer("pass" if table.questions[0].kind == "test" else 1)
    assert table.creature("brakka")["hp"] == 60 - 20 // 2


def test_bless_still_adds_its_die_until_its_caster_drops(table):
    finish_the_blow(table)
    attack = {"actor": "brakka", "action": "greataxe", "targets": ["giant"], "anyway": True}
    table.send("use", **attack)
    assert table.questions[0].sides == [20, 4]
    table.answer("fail")
    table.send("edit", creature="oda", hp=0)
    table.send("use", **attack)
    assert table.questions[0].sides == [20]


def test_the_giant_is_still_slowed(table):
    assert table.creature("giant")["speed_ft"] == 40 - 10


def test_the_dangler_can_still_pull_herself_up(table):
    finish_the_blow(table)
    table.send("next")
    assert "dangling" in table.creature("mira")["statuses"]
    table.send("deed", actor="mira", deed="pull-up")
    table.answer("pass")
    mira = table.creature("mira")
    assert (mira["at"], mira["z_ft"], "dangling" in mira["statuses"]) == ("H2", 0, False)


def test_the_web_still_catches_those_who_start_a_turn_in_it(table):
    finish_the_blow(table)
    for _ in ("mira", "oda", "ilse", "the first hobgoblin"):
        table.send("next")
    [question] = table.questions
    assert (question.who, question.dc) == ("hob-1", 8 + 3 + 4)
    table.answer("fail")
    assert "restrained" in table.creature("hob-1")["statuses"]


def test_its_story_keeps_its_rounds(path):
    campaign = Campaign(path)
    assert "\n## Round 1\n" in story(campaign.on_table(), with_secrets=False)
    campaign.close()
