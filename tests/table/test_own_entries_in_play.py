"""The GM's own entries run at the table, in odds and in the lab, as the manual's two do."""

import re
from fractions import Fraction
from pathlib import Path

import pytest

from knockabout import api
from knockabout.bestiary import Library
from knockabout.encounters.loading import build_encounter, parse_encounter
from knockabout.errors import ImpossibleError
from tests.table.cliff import asked, say

MANUAL = Path(__file__).parents[2] / "docs/own-content.md"
# Mira hits on an 8, and her saves have a DC of 8 + 3 + 4. The brute has +0 to its saves.
YARD = """
[map]
grid = '''
..........
..........
'''
[[creature]]
id = "mira"
pc = true
at = "A1"
ac = 18
hp = 50
str = 18
level = 5
proficiency = 3
initiative = 30
attacks_per_action = 2
attack = [{{ weapon = "glaive" }}]
features = {features}
spellcasting = {{ ability = "int", slots = [1] }}
[[creature]]
id = "brute"
at = "B1"
ac = 15
hp = 200
attack = [{{ weapon = "club" }}]
"""
SNAP = {"name": "Snap", "kind": "spell", "spell_level": 1, "damage": "7 cold"}


@pytest.fixture(autouse=True)
def the_manuals_entries(knockabout, tmp_path):
    path = tmp_path / "manual.toml"
    path.write_text("\n".join(re.findall(r"```toml\n(.*?)```", MANUAL.read_text("utf-8"), re.S)))
    assert "1 manoeuvre and 1 feat" in knockabout("import", path).out


def yard(*features):
    return build_encounter(parse_encounter(YARD.format(features=list(features))))


def begun(*features, mapless=False):
    table = api.table(yard(*features), mapless=mapless)
    table.send("start")
    say(table, 35, 5)
    return table


def hit(table, *answers):
    table.send("use", actor="mira", action="glaive", targets=["brute"], anyway=True)
    say(table, "pass", *answers)


def test_the_manoeuvre_adds_its_die_and_pushes_15_ft_on_a_failed_save():
    table = begun("driving blow")
    hit(table, "yes")
    assert [one.sides for one in table.questions] == [[10], [8]]
    say(table, 9, 5)
    assert (table.questions[0].who, table.questions[0].dc) == ("brute", 15)
    say(table, "fail")
    brute = table.creature("brute")
    assert (brute["at"], brute["hp"]) == ("E1", 200 - 9 - 5)
    assert table.creature("mira")["pools"]["battle dice"] == 3


def test_the_manoeuvre_costs_nothing_if_it_is_declined():
    table = begun("driving blow")
    hit(table, "no", 9)
    assert (table.creature("brute")["at"], table.creature("mira")["pools"]["battle dice"]) == (
        "B1",
        4,
    )


def test_a_short_rest_gives_the_manoeuvres_dice_back():
    [mira, _] = yard("driving blow").fight.creatures
    assert mira.stats.definition.pools["battle dice"].short_rest == "all"


def test_the_feat_pushes_5_ft_once_a_turn():
    table = begun("heavy hand")
    hit(table, 9)
    hit(table, 9)
    assert table.creature("brute")["at"] == "C1"
    table.send("next")
    table.send("next")
    hit(table, 9)
    assert table.creature("brute")["at"] == "D1"


def test_odds_count_the_feat():
    odds = api.odds(yard("heavy hand"), "mira", "glaive", "brute")
    assert odds.push_ft == {0: Fraction(7, 20), 5: Fraction(13, 20)}


def test_the_lab_uses_the_manoeuvre():
    plain, driving = (
        api.simulate(yard(*had), fights=30, workers=1) for had in ((), ["driving blow"])
    )
    assert (plain["ignored"], driving["ignored"]) == ([], [])
    assert plain["measures"] != driving["measures"]


def test_an_entry_is_done_with_its_users_numbers():
    table = begun()
    shove = {"name": "Heave", "action": {"cost": "free", "save": {"ability": "str"}, "push_ft": 10}}
    table.send("improvise", actor="mira", own=shove, targets=["brute"])
    assert table.questions[0].dc == 15
    say(table, "fail")
    assert table.creature("brute")["at"] == "D1"


def test_a_spell_takes_its_action_and_its_slot():
    table = begun()
    table.send("improvise", actor="mira", own=SNAP, targets=["brute"])
    assert (table.creature("brute")["hp"], table.creature("mira")["pools"]["level 1 slot"]) == (
        193,
        0,
    )
    with pytest.raises(api.IllegalError):
        table.send("improvise", actor="mira", own=SNAP, targets=["brute"])


@pytest.mark.parametrize(("aim", "hp"), [("B1", 196), ("E2", 200)])
def test_a_lasting_area_stays_and_acts_later(aim, hp):
    table = begun()
    thorns = {
        "do": "zone",
        "triggers": [{"on": "start", "steps": [{"do": "damage", "damage": "4 piercing"}]}],
    }
    briars = {"range_ft": 30, "area": {"shape": "cube", "size_ft": 5}, "steps": [thorns]}
    table.send("improvise", actor="mira", own={"name": "Briars", "action": briars}, aim=aim)
    table.send("next")
    assert (table.creature("brute")["hp"], len(table.zones)) == (hp, 1)


@pytest.mark.parametrize("mapless", [False, True])
def test_a_rider_can_be_given_during_a_fight_and_undone(mapless):
    table = begun(mapless=mapless)
    sting = {"trigger": "hits", "cost": "free", "uses": 1, "damage": "3 poison"}
    table.send("improvise", actor="mira", own={"name": "Sting", "action": sting})
    assert "sting" not in str(table.players_view).lower()
    hit(table, "yes", 9)
    hit(table, 9)
    assert (table.creature("brute")["hp"], asked(table)) == (200 - 12 - 9, None)
    for _ in range(3):
        table.send("undo")
    assert "sting" not in table.creature("mira")["statuses"]


def test_a_bonus_that_is_given_twice_counts_once_as_it_last_was():
    table = begun()
    for bonus in (1, 2):
        ward = {"name": "Ward", "trait": {"modifiers": [{"to": "ac", "add": bonus}]}}
        table.send("improvise", actor="mira", own=ward)
    assert table.creature("mira")["ac"] == 20


def test_what_has_options_is_given_as_a_button_with_its_uses():
    table = begun()
    options = {
        "near": [{"do": "push", "distance_ft": 5}],
        "far": [{"do": "push", "distance_ft": 20}],
    }
    gust = {"name": "Gust", "action": {"uses": 1, "steps": [{"do": "choose", "options": options}]}}
    with pytest.raises(api.IllegalError, match='first option, "near"'):
        table.send("improvise", actor="mira", own=gust, targets=["brute"])
    table.send("improvise", actor="mira", own=gust, give=True)
    table.send("use", actor="mira", action="gust", option="far", targets=["brute"])
    assert (table.creature("brute")["at"], table.creature("mira")["pools"]["gust"]) == ("F1", 0)


def test_what_is_aimed_at_a_square_is_refused_without_one():
    hop = {"name": "Hop", "action": {"steps": [{"do": "teleport", "distance_ft": 30}]}}
    table = begun()
    with pytest.raises(ImpossibleError, match="needs a square"):
        table.send("improvise", actor="mira", own=hop, targets=["brute"])
    table.send("improvise", actor="mira", own=hop, aim="D2")
    assert table.creature("mira")["at"] == "D2"


def test_what_is_on_its_sheet_is_not_given_again():
    [feat] = Library().own_entries({"heavyhand"})
    with pytest.raises(ImpossibleError, match="already has heavy hand"):
        begun("heavy hand").send("improvise", actor="mira", own=feat.to_data())


def test_only_what_is_to_be_kept_joins_the_library_and_it_replaces_nothing():
    table = begun()
    for name, keep in (
        ("Snap", False),
        ("Crackle", True),
        ("Heavy Hand", True),
        ("Fireball", True),
    ):
        table.send("improvise", own=SNAP | {"name": name}, targets=["brute"], keep=keep)
    kinds = {one.name: one.kind for one in Library().own_entries()}
    assert kinds == {"Crackle": "spell", "Driving Blow": "manoeuvre", "Heavy Hand": "feat"}
