"""Two fights that differ only in secrets give the players the same bytes."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.table.sitting import LEDGE, Sitting

SECRETS = st.fixed_dictionaries(
    {
        "giant_hp": st.integers(60, 138),
        "giant_ac": st.integers(10, 18),
        "hob_hp": st.integers(4, 11),
        "lurker": st.sampled_from([None, "goblin", "ogre", "zombie"]),
        "lurker_at": st.sampled_from(["A1", "B1"]),
        "damage": st.integers(6, 15),
        "fate": st.none() | st.tuples(st.integers(1, 20), st.integers(1, 4)),
        "undone": st.booleans(),
        "edits": st.integers(0, 3),
    }
)


def payloads(folder, secrets):
    """What the players are sent at each public moment of one short fight."""
    text = LEDGE.replace('at = "E1"', f'at = "E1"\nac = {secrets["giant_ac"]}')
    text += f"current_hp = {secrets['hob_hp']}\n"
    if secrets["lurker"]:
        text += f'[[creature]]\nmonster = "{secrets["lurker"]}"\nat = "{secrets["lurker_at"]}"\n'
        text += "hidden = true\ninitiative = -60\n"
    table, sent = Sitting(folder / "campaign.sqlite", text), []

    def look():
        sent.append(json.dumps(table.players_see))

    table.send("preferences", show_players=True)
    look()
    table.begin()
    table.send("edit", creature="giant", hp=secrets["giant_hp"])
    table.send("next")
    look()
    if secrets["undone"]:
        table.send("remove", creature="oda")
        table.send("undo")
    table.attack("mira", "maul", "giant")
    look()
    table.answer(20, secrets["damage"])
    look()  # with the knockdown die still to roll
    table.answer(1)
    for temp_hp in range(secrets["edits"]):
        table.send("edit", creature="giant", temp_hp=temp_hp + 1)
    if secrets["lurker"]:
        table.place(secrets["lurker"], "B2")
        table.send("deed", actor=secrets["lurker"], deed="dodge", anyway=True)
    look()
    # Some of these kill outright, by the damage left over.
    cut = {"name": "a cut", "damage": f"{secrets['damage'] + 5} slashing"}
    table.send("improvise", attack=cut, targets=["hob-1"])
    look()
    if secrets["fate"] and table["hob-1"]["fate"] == "fate not rolled":
        table.send("deed", actor="hob-1", deed="fate")
        table.answer(secrets["fate"][0])
        assert json.dumps(table.players_see) == sent[-1]
        table.answer(secrets["fate"][1])
    look()
    table.campaign.close()
    return sent


@settings(max_examples=12)
@given(SECRETS, SECRETS)
def test_secrets_make_no_difference_to_what_the_players_are_sent(one, other):
    with TemporaryDirectory() as first, TemporaryDirectory() as second:
        sent = payloads(Path(first), one)
        assert sent == payloads(Path(second), other)
    assert "Mira hits Giant." in sent[-1]
    assert "Hob 1 drops." in sent[-1]


def test_by_choice_no_monster_is_seen_before_its_first_turn(sit):
    table = sit()
    table.send("preferences", hide_until_first_turn=True, show_players=True)
    assert [one["id"] for one in table.players_see["creatures"]] == ["mira", "oda"]
    table.begin()
    table.send("next")
    assert [one["id"] for one in table.players_see["creatures"]] == ["giant", "mira", "oda"]
    assert "hob" not in json.dumps(table.players_see).casefold()


def test_a_hidden_creatures_turn_shows_as_no_change_at_all(table):
    table.send("edit", creature="hob-1", hidden=True)
    table.send("next")
    table.send("next")
    before = table.players_see
    table.send("next")
    assert table.view["current"] == "hob-1"
    assert table.players_see == before


def test_no_round_seems_to_begin_until_a_hidden_creature_who_goes_first_has_acted(sit):
    table = sit()
    table.send("edit", creature="giant", hidden=True)
    table.send("preferences", show_players=True)
    for turns_to_wait in (4, 0):
        before = table.players_see
        table.send("next") if table.view["round"] else table.begin()
        assert (table.view["current"], table.players_see) == ("giant", before)
        for _ in range(turns_to_wait):
            table.send("next")
    table.send("next")
    assert table.players_see["round"] == 2
    assert table.players_see["narration"][-2:] == ["Round 2.", "Mira's turn."]


def test_neither_a_disguised_monsters_kind_nor_the_fights_name_is_sent(sit):
    disguised = '[[creature]]\nid = "doppelganger"\nmonster = "doppelganger"\nname = "Innkeeper"\n'
    table = sit(LEDGE.replace("The ledge", "The doppelganger's trap") + disguised)
    table.begin()
    sent = json.dumps(table.players_see)
    assert "Innkeeper" in sent
    assert "doppelganger" not in sent.casefold()


def test_the_players_are_not_told_of_a_condition_that_cannot_be_seen(table):
    before = table.players_see
    table.send("add-condition", creature="mira", condition="charmed", source="giant")
    assert table.players_see == before
    table.send("add-condition", creature="mira", condition="restrained")
    assert table.players_see["narration"][-1] == "Mira is restrained."
