"""Each button of two whole parties, aimed as the page would aim it."""

import json

import pytest

from knockabout.table.choices import choices
from knockabout.table.in_hand import in_hand
from knockabout.table.messages import Use
from knockabout.table.texts import text_of
from tests.web.parties import LEVEL_7, LEVEL_13


def aimed(table, user, name):
    action = in_hand(table.state, Use(type="use", actor=user.id, action=name))
    target = "dragon" if action["hostile"] else user.id
    return {"none": {}, "creature": {"targets": [target]}, "square": {"aim": (8, 7)}}[action["aim"]]


def finish(table):
    while pending := table.journal.pending():
        question = pending.questions[0]
        reply = {"choice": question.options[0]} if question.kind == "choice" else {}
        table.send("answer", replies=[{"question": question.id, **reply}], roll_the_rest=True)


@pytest.mark.slow
@pytest.mark.parametrize("mapless", [False, True], ids=["on a map", "without one"])
@pytest.mark.parametrize("party", [LEVEL_7, LEVEL_13], ids=["level 7", "level 13"])
def test_each_button_can_be_read_used_and_undone(sit, party, mapless):
    table = sit(party, mapless=mapless)
    table.send("start")
    finish(table)
    before, state = json.dumps(table.players_see), table.state
    for user in [one for one in state.fight.creatures if one.pc]:
        panel = choices(state, user)
        for row in [*panel["actions"], *panel["traits"]]:
            text = text_of(user, row["name"])
            if "group" in row and "triggered" not in row:
                assert text["text"] or text["runs"], row["name"]
                fields = aimed(table, user, row["name"])
                table.send("use", anyway=True, actor=user.id, action=row["name"], **fields)
                finish(table)
                choices(table.state, table.state.fight.creature(user.id))
                table.send("undo")
                assert json.dumps(table.players_see) == before


def test_a_weapon_that_has_yet_to_be_aimed_is_not_taken_for_its_items_power(sit):
    owner = '[[creature]]\nid = "rook"\nac = 14\nhp = 30\nitems = ["dagger of venom"]\n'
    picked = Use(type="use", actor="rook", action="dagger of venom")
    assert "piercing" in in_hand(sit(owner, mapless=True).state, picked)["summary"]
