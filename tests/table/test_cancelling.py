"""Cancelling the open command takes back that command, and nothing else."""

import pytest

from tests.table.sitting import LEDGE, begun

CANCELS = {
    "undo": lambda table: table.send("undo"),
    "another command": lambda table: table.send(
        "edit", creature="hob-1", temp_hp=1, meanwhile="cancel"
    ),
}


def swing(table):
    table.send("use", actor="giant", action="greataxe", targets=["mira"])


@pytest.fixture
def table():
    return begun(LEDGE)


@pytest.mark.parametrize("cancel", CANCELS.values(), ids=CANCELS)
def test_cancelling_a_redirect_leaves_the_blow_as_it_was(table, cancel):
    table.send("place", creature="mira", to="H4")
    table.send("use", actor="giant", action="greataxe", targets=["mira"], direction="S")
    for answer in ("pass", 17, "pass", 1):  # 17 is her Mass: 5 ft, and she keeps her feet
        table.answer(answer)
    struck = table.creature("mira")
    assert (table.questions, struck["hp"], struck["at"]) == ([], 58 - 17, "H5")
    table.send("redirect", direction="N")  # into Oda, who gets a save
    assert table.questions[0].who == "oda"
    cancel(table)
    assert (table.questions, table.creature("mira")) == ([], struck)


@pytest.mark.parametrize("cancel", CANCELS.values(), ids=CANCELS)
def test_an_edit_that_waits_behind_a_cancelled_blow_is_made(table, cancel):
    swing(table)
    table.answer("pass")
    table.send("edit", creature="oda", hp=9, meanwhile="wait")
    cancel(table)
    assert (table.creature("oda")["hp"], table.creature("mira")["hp"]) == (9, 58)


def test_an_edit_goes_on_waiting_when_the_attack_is_declared_anew(table):
    swing(table)
    table.send("edit", creature="oda", hp=9, meanwhile="wait")
    table.send("use", actor="giant", action="greataxe", targets=["oda"])
    table.answer("fail")
    assert table.creature("oda")["hp"] == 9


def test_edits_are_made_in_the_order_in_which_they_were_given(table):
    swing(table)
    table.answer("pass")
    table.send("edit", creature="oda", hp=9, meanwhile="wait")
    table.send("edit", creature="oda", hp=20, meanwhile="cancel")
    assert table.creature("oda")["hp"] == 20


def test_a_new_command_waits_for_the_question_that_a_waiting_one_opens(table):
    swing(table)
    table.answer("pass")
    table.send("reinforce", creature={"monster": "wolf", "at": "A1"}, meanwhile="wait")
    table.send("edit", creature="oda", hp=20, meanwhile="cancel")
    assert table.questions[0].who == "wolf"
    table.answer(10)
    assert table.creature("oda")["hp"] == 20
