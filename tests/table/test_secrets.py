"""Two fights that differ only in secrets give the players the same bytes."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knockabout import api
from knockabout.engine.model.squares import square_name
from knockabout.table.story import story
from tests.table.sitting import LEDGE, Sitting, begun, table_of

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


def test_no_later_round_seems_to_begin_until_a_hidden_creature_who_goes_first_has_acted(table):
    table.send("edit", creature="giant", hidden=True)
    for _ in range(4):
        table.send("next")
    before = table.players_see
    table.send("next")
    assert (table.view["current"], table.players_see) == ("giant", before)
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


ROOM = """
name = "The innkeeper's ambush"
[[creature]]
id = "wren"
pc = true
at = "C3"
ac = 10
hp = 200
initiative = 20
attack = [{ weapon = "mace" }]
spellcasting = { ability = "int", spells = ["fireball"] }
"""


def npc(monster, **keys):
    lines = [f"{key} = {json.dumps(value)}" for key, value in {"monster": monster, **keys}.items()]
    return "\n".join(["[[creature]]", *lines, ""])


def seen(table):
    return {one["name"]: one["side"] for one in table.players_view["creatures"]}


def narration(table):
    return table.players_view["narration"]


def test_nothing_shows_until_the_gm_is_ready_and_setting_the_scene_is_never_told():
    table = table_of(ROOM + npc("goblin") + npc("ogre"))
    table.send("remove", creature="ogre")
    assert table.players_view is None
    table.send("preferences", show_players=True)
    assert (seen(table).keys(), narration(table)) == ({"Wren", "Goblin"}, [])


def test_the_gm_can_take_the_scene_away_again_even_with_a_question_open():
    table = begun(ROOM + npc("goblin", at="D3"))
    table.send("use", actor="wren", action="mace", targets=["goblin"])
    table.send("preferences", show_players=False)
    table.answer("fail")
    table.send("preferences", app_rolls_for=[])
    assert table.players_view is None
    table.send("preferences", show_players=True)
    assert narration(table) == ["Round 1.", "Wren's turn."]


def test_hiding_until_the_first_turn_is_kept_for_the_campaigns_next_fight(tmp_path):
    Sitting(tmp_path / "campaign.sqlite").campaign.close()
    with api.table(campaign=tmp_path / "campaign.sqlite") as table:
        table.send("preferences", hide_until_first_turn=True)
    second = Sitting(tmp_path / "campaign.sqlite", ROOM + npc("goblin"))
    second.begin()
    assert [one["name"] for one in second.players_see["creatures"]] == ["Wren"]
    second.campaign.close()


@pytest.mark.parametrize("edition", [2014, 2024])
def test_an_invisible_stalker_leaves_no_trace(edition):
    room = f"edition = {edition}\n{ROOM}"
    alone, stalked = begun(room), begun(room + npc("invisible stalker"))
    alone.send("next")
    stalked.send("next")
    stalked.send("next")
    assert stalked.players_view == alone.players_view


@pytest.mark.parametrize("condition", [{}, {"source": "imp", "concentration": True}])
def test_removing_an_invisible_creature_shows_nothing(condition):
    table = table_of(ROOM + npc("imp"))
    table.send("add-condition", creature="imp", condition="invisible", **condition)
    table.send("preferences", show_players=True)
    before = table.players_view
    table.send("remove", creature="imp")
    assert table.players_view == before
    assert list(seen(table)) == ["Wren"]


def test_one_who_is_seen_to_leave_stays_in_the_order():
    table = begun(ROOM + npc("imp"))
    table.send("remove", creature="imp")
    assert "Imp" in seen(table)
    assert narration(table)[-1] == "Imp leaves the fight."


def test_the_players_story_has_no_secret_title(sit):
    table = sit(ROOM + npc("goblin"))
    table.begin()
    assert "ambush" in story(table.journal, with_secrets=True)
    assert "ambush" not in story(table.journal, with_secrets=False)


def test_a_hidden_kobold_leaves_no_gap_and_takes_the_next_number_when_it_appears():
    table = table_of(ROOM + npc("kobold", count=3, initiative=-20))
    table.send("edit", creature="kobold-2", hidden=True)
    table.send("preferences", show_players=True)
    squares = {f"Kobold {n}": table.creature(f"kobold-{n}")["at"] for n in (1, 2, 3)}

    def places():
        kobolds = table.players_view["creatures"][1:]
        return {one["name"]: square_name(*one["at"]) for one in kobolds}

    assert places() == {"Kobold 1": squares["Kobold 1"], "Kobold 2": squares["Kobold 3"]}
    table.send("deed", actor="kobold-3", deed="dodge", anyway=True)
    assert narration(table) == ["Kobold 2 dodges."]
    table.send("edit", creature="kobold-2", hidden=False)
    assert places()["Kobold 2"] == squares["Kobold 3"]
    assert places()["Kobold 3"] == squares["Kobold 2"]


def test_the_only_one_of_its_kind_in_sight_has_no_number():
    alone = begun(ROOM + npc("kobold", at="E3"))
    one_of_two = begun(ROOM + npc("kobold", at="E3") + npc("kobold", at="F3", hidden=True))
    group = table_of(ROOM + npc("kobold", at="F3", also_at=["E3"], count=2))
    group.send("edit", creature="kobold-1", hidden=True)
    group.send("start")
    while group.questions:
        group.answer([10])
    assert alone.players_view == one_of_two.players_view == group.players_view


def test_the_gm_sees_what_the_players_call_a_creature(sit):
    table = sit(ROOM + npc("kobold", count=3))
    table.send("edit", creature="kobold-2", hidden=True)
    table.begin()
    assert [table[f"kobold-{n}"]["badges"] for n in (1, 2, 3)] == [[], [], ["as Kobold 2"]]


def test_an_npc_has_no_colour_until_it_attacks():
    innkeeper = {"id": "host", "name": "Innkeeper", "at": "D3", "initiative": 0}
    honest = begun(ROOM + npc("commoner", side="party", **innkeeper))
    table = begun(ROOM + npc("doppelganger", side="traitors", **innkeeper))
    assert table.players_view == honest.players_view
    table.send("next")
    table.send("use", actor="host", action="slam", targets=["wren"])
    assert seen(table)["Innkeeper"] == "unknown"
    table.answer("fail")
    assert seen(table)["Innkeeper"] == "foes"
    table.send("undo")
    assert seen(table)["Innkeeper"] == "unknown"


def test_an_ally_shows_its_colour_by_attacking_a_known_foe():
    table = begun(ROOM + npc("goblin", at="D3") + npc("guard", at="E3", side="party"))
    for actor, action, target in [("goblin", "scimitar", "wren"), ("guard", "spear", "goblin")]:
        table.send("use", actor=actor, action=action, targets=[target], anyway=True)
        table.answer("fail")
    assert seen(table) == {"Wren": "party", "Goblin": "foes", "Guard": "party"}


def test_a_disguise_gives_a_name_and_a_colour_until_the_gm_drops_it():
    table = table_of(ROOM + npc("doppelganger"))
    table.send("edit", creature="doppelganger", known_as="Sister Ana", seems="party")
    table.send("preferences", show_players=True)
    table.send("deed", actor="doppelganger", deed="dodge", anyway=True)
    assert (seen(table)["Sister Ana"], narration(table)) == ("party", ["Sister Ana dodges."])
    assert "doppelganger" not in json.dumps(table.players_view).casefold()
    table.send("edit", creature="doppelganger", known_as="", seems="")
    assert seen(table)["Doppelganger"] == "unknown"


def test_a_blow_from_hiding_is_told_without_its_author():
    table = begun(ROOM + npc("assassin", at="D3", hidden=True))
    table.send("use", actor="assassin", action="shortsword", targets=["wren"], anyway=True)
    table.answer("pass")
    table.send("answer", roll_the_rest=True)
    assert narration(table)[2] == "Something hits Wren."
    sent = json.dumps(table.players_view).casefold()
    assert "assassin" not in sent and "shortsword" not in sent


@pytest.mark.parametrize(
    ("actor", "line"), [("mage", "Something hurts Wren."), (None, "Wren is hurt.")]
)
def test_a_wound_with_no_roll_is_told_too(actor, line):
    table = begun(ROOM + npc("mage", hidden=True))
    bolt = {"name": "the mage's curse", "damage": "5 psychic"}
    table.send("improvise", actor=actor, attack=bolt, targets=["wren"])
    assert narration(table)[2:] == [line]


def test_a_hidden_casters_spell_is_not_named():
    table = begun(ROOM + npc("mage", hidden=True))
    curse = {"name": "grave chill", "effect": {"conditions": "slowed", "rounds": 2}}
    table.send("improvise", actor="mage", attack=curse, targets=["wren"])
    assert narration(table)[2:] == ["Wren is under something."]


@pytest.mark.parametrize("hidden", [False, True])
def test_a_creature_that_is_struck_is_seen(hidden):
    table = table_of(ROOM + npc("goblin", at="D3", hp=6, hidden=hidden) + npc("ogre", at="H3"))
    table.send("preferences", hide_until_first_turn=True)
    table.send("start")
    while table.questions:
        table.answer([10])
    table.send("use", actor="wren", action="mace", targets=["goblin"])
    assert list(seen(table)) == ["Wren"]
    table.answer("pass")
    table.answer(6)
    assert narration(table)[-2:] == ["Wren hits Goblin.", "Goblin drops."]
    assert list(seen(table)) == ["Wren", "Goblin"]


def test_an_invisible_creature_that_is_struck_stays_unseen():
    table = begun(ROOM + npc("ogre", at="D3", conditions="invisible"))
    table.send("use", actor="wren", action="mace", targets=["ogre"])
    table.answer("pass")
    table.answer(3)
    assert (narration(table)[-1], list(seen(table))) == ("Wren hits something.", ["Wren"])


def test_a_scuffle_out_of_sight_reveals_nobody():
    table = begun(ROOM + npc("goblin", count=2, hidden=True))
    before = table.players_view
    stab = {"name": "a stab", "damage": "3 piercing"}
    table.send("improvise", actor="goblin-1", attack=stab, targets=["goblin-2"])
    table.send("improvise", attack=stab, targets=["goblin-1"])
    assert table.players_view == before


def test_the_players_map_follows_a_blow_to_its_target():
    table = begun(ROOM + npc("goblin", at="D3"))
    assert table.players_view["focus"] == "wren"
    table.send("use", actor="wren", action="mace", targets=["goblin"])
    table.answer("fail")
    assert table.players_view["focus"] == "goblin"
