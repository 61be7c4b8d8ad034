"""A campaign of format 2 opens, whole, and plays on. Never regenerate its file.

Fight 1 has no map, and is on the table. Fight 2 killed Ash and left Pip with two levels of
exhaustion. The party rested, and Pip was set to 25 HP. Fight 3 was a rehearsal that left him at 2.
Fight 4, which has not ended, has him at 12.
"""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from tests.preparation.conftest import Editor, Gm
from tests.table.sitting import Sitting

SAVED = Path(__file__).with_name("released") / "version-2" / "campaign.sqlite"


@pytest.fixture
def old_table(tmp_path):
    table = Sitting.resuming(Path(shutil.copy(SAVED, tmp_path)))
    with closing(table.campaign):
        yield table


@pytest.fixture
def plan(old_table):
    return Editor(Gm(old_table.campaign).client, 1)


def test_a_fight_resumes_at_its_question_with_its_ledge_and_its_disguise(old_table):
    assert old_table["mira"]["badges"] == ["held", "dangling"]
    assert "Tall stranger" in str(old_table.players_see)
    old_table.answer("pass")
    assert old_table["mira"]["badges"] == ["prone"]


def test_a_plan_keeps_its_own_ogre_with_no_library(plan):
    assert plan.tokens["ogre"]["max_hp"] == 200


def test_the_party_keeps_its_record_and_its_unfinished_fight(old_table, plan):
    ash, pip = plan.view["party"]
    assert (ash["dead"], pip["hp"], pip["exhaustion"]) == (True, 25, 1)
    Gm(old_table.campaign).play(4, type="end")
    pip = plan.view["party"][1]
    assert (pip["hp"], pip["pools"][0]["left"]) == (12, 0)


def test_a_rehearsal_is_still_one_and_an_old_fight_can_become_one(plan):
    assert plan.client.get("/fights/3").json()["party"]["rehearsal"]
    plan.client.post("/fights/2/rehearsal?on=true")
    assert [one["hp"] for one in plan.view["party"]] == [20, 25]
