"""The use cases as a GM strings them together, with no server."""

import subprocess
import sys

import pytest

from knockabout.app import backups, campaign, editor, fights, plans, players
from knockabout.store.documents import StaleError

MIRA = {"type": "creature", "pc": True, "form": {"name": "Mira", "ac": "18", "hp": "44"}}


def start_a_fight(door):
    plan = door.gm(plans.add, {})["id"]
    door.gm(editor.edit, MIRA, plan_id=plan)
    door.gm(editor.edit, {"type": "monsters", "name": "goblin", "count": 2}, plan_id=plan)
    return door.gm(plans.start, plan_id=plan)["fight"]


def play(door, fight, **message):
    return door.gm(fights.play, {"message": message}, fight_id=fight)


def party(door):
    return [(one["name"], one["hp"]) for one in door.gm(campaign.view)["party"]]


def test_an_evening_from_the_first_pc_to_a_restored_backup(door):
    fight = start_a_fight(door)
    play(door, fight, type="preferences", show_players=True)
    play(door, fight, type="start")
    play(door, fight, type="answer", replies=[], roll_the_rest=True)
    assert play(door, fight, type="edit", creature="mira", hp=30)["round"] == 1
    seen = door.players(players.view)["creatures"]
    assert [one.get("hp") for one in sorted(seen, key=lambda one: one["id"])] == [None, None, 30]
    play(door, fight, type="end")
    assert party(door) == [("Mira", 30)]

    backup = door.gm(backups.back_up)
    assert backup.damage == []
    door.gm(editor.edit, {"type": "long rest"}, plan_id=1)
    door.gm(fights.delete, fight_id=fight)
    assert party(door) == [("Mira", 44)]
    door.gm(backups.restore, backup.path)
    backup.discard()
    assert party(door) == [("Mira", 30)]
    assert "Round 1" in door.gm(fights.whole_story, fight_id=fight).content


@pytest.mark.parametrize(
    ("use_case", "wish"),
    [(fights.delete, {"rehearsal": False}), (fights.set_rehearsal, {"on": False})],
)
def test_a_tab_that_missed_the_rehearsal_mark_cannot_bring_the_wounds_back(door, use_case, wish):
    fight = start_a_fight(door)
    play(door, fight, type="edit", creature="mira", hp=0)
    seen = play(door, fight, type="end")["revision"]
    door.gm(fights.set_rehearsal, fight_id=fight, on=True, revision=seen)
    with pytest.raises(StaleError):
        door.gm(use_case, fight_id=fight, revision=seen, **wish)
    assert party(door) == [("Mira", 44)]


def test_the_use_cases_load_no_server_and_no_lab():
    code = "import sys, knockabout.app.hub, knockabout.app.catalogue; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "knockabout.app.fights" in loaded
    assert not {"starlette", "uvicorn", "multiprocessing", "numpy"} & set(loaded)
