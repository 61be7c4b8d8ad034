"""What format 3 saved opens, whole, and plays on. Never regenerate its file.

The worm has swallowed Mira. Oda's spirit guardians, from a level 4 slot, have just caught the orc.
Fen is a brown bear, Ilse has raised a wall, and Wren has two dire wolves.
"""

import shutil
from pathlib import Path

import pytest

from knockabout import api

SAVED = Path(__file__).with_name("released") / "version-3" / "campaign.sqlite"


@pytest.fixture
def table(tmp_path):
    return api.table(campaign=shutil.copy(SAVED, tmp_path))


def test_the_open_save_leads_to_the_dice_of_the_higher_slot(table):
    [save] = table.questions
    assert (save.who, save.dc) == ("orc", 8 + 4 + 4)
    table.answer("fail")
    assert table.questions[0].sides == [8] * 4


@pytest.fixture
def played_on(table):
    table.answer("pass")
    table.answer(4)
    return table


def test_the_swallowed_come_out_when_the_worm_dies(played_on):
    assert "inside" in played_on.creature("mira")["statuses"]
    played_on.send("edit", creature="worm", hp=0)
    assert played_on.creature("mira")["statuses"] == ["prone"]


def test_a_form_ends_with_its_own_hit_points_waiting(played_on):
    assert played_on.creature("fen")["hp"] == 34
    played_on.send("deed", actor="fen", deed="end-spell", anyway=True)
    assert played_on.creature("fen")["hp"] == 60


def test_the_wall_and_the_wolves_go_with_their_casters(played_on):
    def wolves():
        seen = played_on.players_view["creatures"]
        return [one for one in seen if "Wolf" in one["name"] and not one["gone"]]

    assert played_on.players_view["map"]["barriers"]
    assert len(wolves()) == 2
    for caster in ("ilse", "wren"):
        played_on.send("edit", creature=caster, hp=0)
    assert (played_on.players_view["map"]["barriers"], wolves()) == ([], [])
