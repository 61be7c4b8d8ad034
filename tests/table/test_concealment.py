"""What is concealed changes nothing that the players see, whatever the GM does to it."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.table.sitting import begun, table_of
from tests.table.test_secrets import ROOM, narration, npc, seen

IN_VIEW = st.lists(st.sampled_from(["guard", "kobold"]), max_size=3)
CONCEALED = st.fixed_dictionaries(
    {
        "monster": st.sampled_from(["guard", "kobold", "doppelganger"]),
        "how": st.sampled_from([{"hidden": True}, {"conditions": "invisible"}]),
        "initiative": st.sampled_from([-30, 10, 40]),
        "known_as": st.sampled_from(["", "Guard", "Guard 1", "Kobold", "Wren"]),
        "position": st.integers(0, 3),
        "joins_later": st.booleans(),
        "then": st.sampled_from([None, "remove", "bring back", "drop"]),
    }
)


def start(table):
    table.send("start")
    while table.questions:
        table.answer([10] * len(table.questions[0].sides))


def views_of_two_rounds(in_view, concealed):
    entries = [
        npc(monster, id=f"seen-{nth}", at=f"E{nth + 1}", initiative=0)
        for nth, monster in enumerate(in_view)
    ]
    lurkers = {}
    for nth, one in enumerate(concealed):
        # On a side of its own, it does not share the initiative of others of its kind.
        keys = {"id": f"lurker-{nth}", "at": f"H{nth + 1}", "side": "lurkers"}
        keys["initiative"] = one["initiative"]
        lurkers[keys["id"]] = one
        one["entry"] = {"monster": one["monster"], **keys, **one["how"]}
        if not one["joins_later"]:
            entries.insert(one["position"], npc(**one["entry"]))
    table = table_of(ROOM + "".join(entries))
    for lurker, one in lurkers.items():
        if one["joins_later"]:
            table.send("reinforce", creature=one["entry"])
        table.send("edit", creature=lurker, known_as=one["known_as"])
    start(table)
    views = [table.players_view]
    for lurker, one in lurkers.items():
        if one["then"] == "drop":
            table.send("edit", creature=lurker, hp=0)
        elif one["then"]:
            table.send("remove", creature=lurker)
        if one["then"] == "bring back":
            table.send("place", creature=lurker)
    for _ in range(2 * (1 + len(in_view))):
        while table.current in lurkers:
            table.send("next")
            assert table.current not in lurkers or table.players_view == views[-1]
        views.append(table.players_view)
        table.send("next")
    return views


@settings(max_examples=40)
@given(IN_VIEW, st.lists(CONCEALED, min_size=1, max_size=2))
def test_the_players_whole_view_is_the_same_with_and_without_the_concealed(in_view, concealed):
    assert views_of_two_rounds(in_view, concealed) == views_of_two_rounds(in_view, [])


def test_a_disguise_leaves_no_gap_in_the_numbers():
    table = table_of(ROOM + npc("kobold", count=3))
    table.send("edit", creature="kobold-2", known_as="Lost child")
    table.send("preferences", show_players=True)
    assert list(seen(table)) == ["Wren", "Kobold 1", "Lost child", "Kobold 2"]


def test_one_disguised_as_a_guard_takes_the_next_number_only_when_it_appears():
    table = begun(ROOM + npc("guard", count=2) + npc("doppelganger", hidden=True, initiative=-20))
    table.send("edit", creature="doppelganger", known_as="Guard")
    assert list(seen(table)) == ["Wren", "Guard 1", "Guard 2"]
    table.send("edit", creature="doppelganger", hidden=False)
    assert list(seen(table)) == ["Wren", "Guard 1", "Guard 2", "Guard 3"]


def test_a_disguise_put_on_out_of_sight_renumbers_nobody():
    table = begun(ROOM + npc("kobold", count=3))
    table.send("edit", creature="kobold-1", hidden=True)
    before = table.players_view
    table.send("edit", creature="kobold-1", known_as="Lost child")
    assert table.players_view == before


def test_a_number_in_a_disguise_is_kept():
    table = begun(ROOM + npc("spy"))
    table.send("edit", creature="spy", known_as="Prisoner 24")
    assert "Prisoner 24" in seen(table)


@pytest.mark.parametrize(
    ("kind", "fields"),
    [("edit", {"known_as": "Snowdrift"}), ("edit", {"hidden": True}), ("remove", {})],
)
@pytest.mark.parametrize("under_way", [False, True])
def test_undoing_what_was_done_off_the_screen_takes_the_scene_away(kind, fields, under_way):
    table = table_of(ROOM + npc("ogre"))
    if under_way:
        table.send("preferences", show_players=False)
        start(table)
    table.send(kind, creature="ogre", **fields)
    table.send("preferences", show_players=True)
    shown = table.players_view
    table.send("deed", actor="wren", deed="dodge", anyway=True)
    table.send("undo")
    assert table.players_view == shown
    table.send("undo")
    assert table.players_view is None
    table.send("preferences", show_players=True)
    assert "Ogre" in seen(table)


def test_the_bodies_that_are_left_all_look_alike():
    def after_leaving(*lives):
        table = begun('rules = ["npcko"]' + ROOM + npc("hobgoblin", count=4))
        for nth, life in enumerate(lives, 1):
            table.send("edit", creature=f"hobgoblin-{nth}", life=life)
        table.send("end")
        table.send("ruling", ruling="aftermath")
        while table.questions:
            table.answer(1)
        return table.players_view

    assert after_leaving("stable", "dead", "stable", "dead") == after_leaving(*["dead"] * 4)


@pytest.mark.parametrize("save", ["pass", "fail"])
def test_a_hidden_casters_fireball_is_told_as_a_wound(save):
    table = begun(ROOM + npc("mage", at="M3", hidden=True))
    table.send("use", actor="mage", action="fireball", aim="C3", anyway=True)
    while table.questions:
        table.answer(save if table.questions[0].kind == "test" else 20)
    assert narration(table)[-1] == "Something hurts Wren."


def test_the_players_hear_that_they_have_dropped_something_invisible():
    table = begun(ROOM + npc("invisible stalker", at="D3", current_hp=1))
    table.send("use", actor="wren", action="mace", targets=["invisible-stalker"])
    table.answer("pass")
    table.answer(3)
    assert narration(table)[-2:] == ["Wren hits something.", "Something drops."]
    assert list(seen(table)) == ["Wren"]


@pytest.mark.parametrize("mapless", [False, True])
def test_one_who_left_invisible_comes_back_invisible(mapless):
    table = begun(ROOM + npc("imp", conditions="invisible"), mapless)
    table.send("remove", creature="imp")
    table.send("place", creature="imp")
    assert (table.creature("imp")["statuses"], list(seen(table))) == (["invisible"], ["Wren"])


def test_the_first_turn_is_told_again_if_the_one_who_truly_has_it_appears():
    table = begun(ROOM + npc("goblin", hidden=True, initiative=40))
    assert (table.players_view["round"], table.players_view["current"]) == (1, "wren")
    table.send("edit", creature="goblin", hidden=False)
    assert table.players_view["current"] == "goblin"
    table.send("next")
    assert narration(table) == ["Round 1.", "Wren's turn.", "Wren's turn."]


def with_caster(*spells, others=""):
    """A hidden NPC who has these spells."""
    casting = f'spellcasting = {{ ability = "wis", slots = [0, 0, 2, 2], spells = {list(spells)} }}'
    caster = npc("commoner", id="caster", name="Traitor", at="J3", hidden=True)
    return begun(f"{ROOM}{caster}{casting}\n{others}")


def cast(table, spell, **fields):
    table.send("use", actor="caster", action=spell, anyway=True, **fields)
    while table.questions:
        table.answer("fail" if table.questions[0].kind == "test" else [1])


def test_a_summons_is_not_named_after_its_summoner():
    table = with_caster("conjure animals")
    cast(table, "conjure animals", form="dire wolf", aim="J6")
    assert seen(table).keys() == {"Wren", "Dire Wolf 1", "Dire Wolf 2"}
    table.send("remove", creature="caster")
    sent = json.dumps(table.players_view).casefold()
    assert "traitor" not in sent and "caster" not in sent


def test_one_who_is_first_seen_in_another_form_is_known_by_that_form():
    table = with_caster("polymorph")
    cast(table, "polymorph", form="rat", targets=["caster"])
    table.send("edit", creature="caster", hidden=False)
    assert seen(table).keys() == {"Wren", "Rat"}
    table.send("end-condition", creature="caster", name="polymorph")
    assert seen(table).keys() == {"Wren", "Traitor"}


def test_a_zone_that_follows_a_concealed_creature_is_not_drawn():
    table = with_caster("spirit guardians")
    before = table.players_view
    cast(table, "spirit guardians")
    assert table.players_view == before
    table.send("edit", creature="caster", hidden=False)
    assert [zone["name"] for zone in table.players_view["zones"]] == ["spirit guardians"]


def test_an_npcs_aura_is_not_drawn():
    paladin = npc("knight", level=6, features=["aura of protection"])
    table = begun(ROOM + paladin)
    table.send("next")
    assert "aura of protection" in table.creature("knight")["statuses"]
    assert table.players_view["zones"] == []
