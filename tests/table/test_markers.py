"""Markers and counters, the GM's timed changes, and areas that the GM moves."""

import json

import pytest

from knockabout.errors import ImpossibleError, InputError
from tests.table.sitting import begun

FIELD = """
rules = ["knockback-mass"]
[map]
grid = '''
............
............
............
............
............
............
............
............
'''
[[creature]]
id = "oda"
pc = true
at = "A1"
ac = 12
hp = 40
level = 9
initiative = 30
attack = [{ name = "staff", to_hit = 4, damage = "1d6 bludgeoning" }]
[creature.spellcasting]
ability = "int"
slots = [4, 3, 3, 3, 1]
spells = [
    "spike growth", "spirit guardians", "wall of stone", "thaumaturgy", "mage hand", "entangle",
]
[[creature]]
id = "ogre"
monster = "ogre"
at = "J6"
initiative = 0
"""


@pytest.fixture(params=[False, True], ids=["on a map", "without one"])
def either(request):
    return begun(FIELD, mapless=request.param)


@pytest.fixture
def table():
    return begun(FIELD)


def names(table):
    return [marker["name"] for marker in table.markers]


def pass_turns(table, turns):
    for _ in range(turns):
        table.send("next")


def test_a_marker_ends_when_the_turn_that_set_it_has_come_round_that_often(either):
    either.send("next")
    either.send("add-marker", name="Oiled", creature="oda", rounds=2)
    pass_turns(either, 3)
    assert either.markers[0]["detail"] == "1 round left"
    assert "oiled" in either.creature("oda")["statuses"]
    either.send("next")
    assert (either.current, names(either), either.told[-1]) == ("ogre", [], "Oda: Oiled ends.")
    either.send("undo")
    assert names(either) == ["Oiled"]


def test_hours_end_a_timed_marker_and_leave_the_others(either):
    either.send("add-marker", name="Smoke", rounds=50)
    either.send("add-marker", name="Cursed ground")
    either.send("end")
    either.send("hours", hours=1)
    assert names(either) == ["Cursed ground"]


def test_a_marker_and_the_concentration_on_it_end_together(either):
    either.send("add-marker", name="Chant", creature="ogre", concentration="oda")
    either.send("edit", creature="oda", concentrating="")
    assert names(either) == []
    assert "Chant" not in json.dumps(either.players_view)
    either.send("undo")
    either.send("end-marker", name="chant", creature="ogre")
    assert either.creature("oda")["concentrating"] == ""


def test_the_players_learn_nothing_of_a_marker_until_it_is_shown(either):
    before = either.players_view
    either.send("add-marker", name="Ritual", count=3)
    either.send("add-marker", name="Traitor", creature="ogre")
    either.send("edit-marker", name="ritual", add=-1)
    assert either.players_view == before
    either.send("edit-marker", name="ritual", shown=True)
    assert [(one["name"], one["count"]) for one in either.players_view["markers"]] == [
        ("Ritual", 2)
    ]


def test_a_shown_marker_does_not_give_away_a_hidden_bearer(either):
    either.send("edit", creature="ogre", hidden=True)
    either.send("add-marker", name="Burning", creature="ogre", shown=True)
    assert "Burning" not in json.dumps(either.players_view)
    either.send("edit", creature="ogre", hidden=False)
    assert either.players_view["creatures"][1]["badges"] == ["Burning"]


def test_a_marked_area_has_its_shape_wherever_it_is_moved_to(table):
    table.send("add-marker", name="Oil", at="C3", shape="cube", size_ft=10)
    table.send("add-marker", name="oil", at="H1")
    table.send("edit-marker", name="Oil", to="E5")
    assert names(table) == ["Oil", "oil 2"]
    assert [one["squares"] for one in table.markers] == [[(4, 4), (4, 5), (5, 4), (5, 5)], [(7, 0)]]


@pytest.mark.parametrize(
    ("kind", "fields", "words"),
    [
        ("add-marker", {"name": "x", "at": "Z40"}, "off the map"),
        ("add-marker", {"name": "x", "at": "A1", "creature": "oda"}, "not both"),
        ("add-marker", {"name": "x", "size_ft": 10}, "needs a square"),
        ("end-marker", {"name": "oyl"}, 'Did you mean "oil"'),
        ("adjust", {"creature": "oda"}, "give a change"),
        ("adjust", {"creature": "oda", "size": "larg"}, 'Did you mean "large"'),
        ("adjust", {"creature": "oda", "ac": 1, "concentration": True}, "who is concentrating"),
        ("move-zone", {"name": "oil", "to": "A1"}, "not on the map"),
    ],
)
def test_what_makes_no_sense_is_refused_and_changes_nothing(table, kind, fields, words):
    table.send("add-marker", name="oil")
    with pytest.raises(InputError, match=words):
        table.send(kind, **fields)
    assert (names(table), table.creature("oda")["statuses"]) == (["oil"], [])


def test_a_spell_that_only_marks_is_drawn_at_its_square_for_its_minute(table):
    table.send("use", actor="oda", action="thaumaturgy", aim="D4")
    pass_turns(table, 2 * 10 - 1)
    shown = table.players_view["markers"]
    assert [(one["name"], one["at"]) for one in shown] == [("thaumaturgy", (3, 3))]
    table.send("next")
    assert names(table) == []


@pytest.mark.parametrize(
    ("spell", "end"), [("thaumaturgy", "end-marker"), ("mage hand", "end-zone")]
)
def test_ending_what_a_spell_has_left_on_the_map_ends_the_spell(table, spell, end):
    table.send("use", actor="oda", action=spell, aim="D4")
    table.send(end, name=spell)
    assert table.creature("oda")["statuses"] == []


def test_without_a_map_an_area_that_does_nothing_later_still_ends_on_time():
    table = begun(FIELD, mapless=True)
    table.send("use", actor="oda", action="entangle")
    pass_turns(table, 2 * 10 - 1)  # 1 minute
    assert table.creature("oda")["concentrating"] == "entangle"
    table.send("next")
    assert table.creature("oda")["concentrating"] == ""


def test_the_gm_changes_ac_speed_and_size_for_a_time(either):
    def numbers():
        return [either.creature("oda")[key] for key in ("ac", "speed_ft", "size")]

    either.send("adjust", creature="oda", ac=2, speed_ft=-10, size="Large", rounds=1)
    assert numbers() == [14, 20, "large"]
    assert "AC" not in json.dumps(either.players_view)
    pass_turns(either, 2)
    assert numbers() == [12, 30, "medium"]
    either.send("undo")
    assert numbers() == [14, 20, "large"]


def test_changes_add_up_unless_they_share_a_name_and_count_in_the_rolls(either):
    either.send("adjust", creature="oda", name="Banner", attacks=5)
    either.send("adjust", creature="oda", name="banner", attacks=1)
    either.send("adjust", creature="oda", name="Song", attacks=1)
    either.send("use", actor="oda", action="staff", targets=["ogre"], anyway=True)
    assert either.questions[0].bonus == 4 + 1 + 1


def test_the_gm_moves_an_area_without_setting_it_off_and_it_acts_where_it_now_is(table):
    table.send("use", actor="oda", action="spike growth", aim="A8")
    cut_by_the_edge = len(table.zones[0]["squares"])
    table.send("move-zone", name="spike growth", to="G5")
    assert (table.creature("ogre")["hp"], table.zones[0]["at"]) == (59, (6, 4))
    assert len(table.zones[0]["squares"]) > 2 * cut_by_the_edge
    table.send("next")
    table.send("move", actor="ogre", to="I6")
    assert table.questions[0].sides == [4, 4]


def test_a_wall_that_is_moved_stands_only_in_its_new_place(table):
    def columns():
        return {one["x"] for one in table.players_view["map"]["barriers"]}

    table.send("use", actor="oda", action="wall of stone", aim="D2")
    assert columns() == {3}
    table.send("move-zone", name="wall of stone", to="F2")
    assert columns() == {5}
    table.send("end-zone", name="wall of stone")
    assert columns() == set()


def test_an_area_around_its_caster_cannot_be_moved_away(table):
    table.send("use", actor="oda", action="spirit guardians")
    with pytest.raises(ImpossibleError, match="goes where Oda goes"):
        table.send("move-zone", name="spirit guardians", to="F5")
