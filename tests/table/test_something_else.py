"""Improvised areas, and a target that is named twice."""

import pytest

from knockabout import api
from knockabout.errors import ImpossibleError
from tests.table.cliff import asked, say
from tests.table.sitting import LEDGE, begun

MAGE = LEDGE.replace('"knockdown", "knockback-mass", ', "").replace(
    '[2, 0, 2], spells = ["fireball", "bless"]',
    '[2, 2, 2], spells = ["fireball", "magic missile", "scorching ray", "web"]',
)
FOG = {"name": "fog", "area": {"shape": "cube", "size_ft": 10}, "range_ft": 1000}


@pytest.fixture
def table():
    return begun(MAGE)


def drawn(table):
    return [zone["name"] for zone in table.players_view["zones"]]


def pass_rounds(table, rounds):
    for _ in range(5 * rounds):
        table.send("next")


@pytest.mark.parametrize(
    ("more", "aim"), [({}, "H2"), ({}, "C1"), ({"save": {"ability": "dex", "dc": 12}}, "C1")]
)
def test_a_harmless_area_or_one_on_empty_ground_is_announced_and_drawn(table, more, aim):
    table.send("improvise", actor="oda", attack=FOG | more, aim=aim)
    assert (asked(table), table.told[0]) == (None, "Oda uses fog.")
    [zone] = table.players_view["zones"]
    assert (zone["name"], len(zone["squares"])) == ("fog", 4)


def test_a_blast_that_catches_someone_leaves_nothing(table):
    table.send("improvise", actor="oda", attack=FOG | {"damage": "3 fire"}, aim="H1")
    assert (table.creature("mira")["hp"], drawn(table)) == (55, [])


def test_an_area_can_heal(table):
    table.send("edit", creature="mira", hp=10)
    table.send("improvise", actor="oda", attack=FOG | {"heal": "5"}, aim="H1")
    assert (table.creature("mira")["hp"], drawn(table)) == (15, [])


def test_it_takes_the_place_of_other_concentration_and_ends_with_its_own(table):
    table.send("use", actor="oda", action="web", aim="B1", anyway=True)
    table.send("improvise", actor="oda", attack=FOG | {"concentration": True}, aim="C1")
    pass_rounds(table, 11)
    assert drawn(table) == ["fog"]
    table.send("deed", actor="oda", deed="end-spell", anyway=True)
    assert drawn(table) == []


@pytest.mark.parametrize("actor", ["giant", None])
def test_it_ends_with_its_rounds(table, actor):
    table.send("improvise", actor=actor, attack=FOG | {"zone": {"rounds": 2}}, aim="C1")
    pass_rounds(table, 2)
    assert len(drawn(table)) == 1
    table.send("next")
    assert drawn(table) == []


def test_the_players_are_not_told_the_name_of_what_nobody_made(table):
    table.send("improvise", attack=FOG, aim="C1")
    assert drawn(table) == [""]
    assert "fog" not in str(table.players_view)


def test_others_walk_and_fight_in_it_as_on_any_ground(table):
    table.send("improvise", actor="oda", attack=FOG | {"name": "web"}, aim="G2")
    table.send("move", actor="mira", to="G4", anyway=True)
    while asked(table):
        say(table, "no")
    table.send("use", actor="giant", action="greataxe", targets=["oda"], anyway=True)
    assert (table.creature("mira")["at"], table.questions[0].sides) == ("G4", [20])


def test_the_gm_removes_one_of_two_and_can_undo_that(table):
    table.send("improvise", actor="oda", attack=FOG | {"concentration": True}, aim="C1")
    table.send("improvise", actor="mira", attack=FOG, aim="E4")
    table.send("end-zone", name="fog", at="C1")
    assert (drawn(table), table.told[-1]) == (["fog"], "Oda's fog ends.")
    with pytest.raises(ImpossibleError, match="fog is not on the map there"):
        table.send("end-zone", name="fog", at="C1")
    table.send("undo")
    assert drawn(table) == ["fog", "fog"]


def test_without_a_map_an_area_that_catches_nobody_still_takes_concentration():
    table = begun(MAGE, mapless=True)
    table.send("use", actor="oda", action="web", anyway=True)
    table.send("improvise", actor="oda", attack=FOG | {"concentration": True})
    assert table.told == ["Oda uses fog.", "Oda's web ends."]


def test_healing_that_nobody_does_is_not_put_down_to_its_target(table):
    table.send("edit", creature="mira", hp=10)
    table.send("improvise", attack={"name": "a spring", "heal": "5"}, targets=["mira"])
    assert table.told == ["Mira heals 5: 10 HP to 15."]


@pytest.mark.parametrize(
    ("targets", "darts"),
    [
        (["giant", "giant", "mira"], [2, 1]),
        (["giant", "mira", "mira"], [1, 2]),
        (["giant", "giant"], [3]),
    ],
)
def test_darts_follow_the_list(table, targets, darts):
    table.send("use", actor="oda", action="magic missile", targets=targets, anyway=True)
    rolled = []
    while table.questions:
        rolled.append(len(table.questions[0].sides))
        table.answer([1] * rolled[-1])
    assert rolled == darts
    assert table.creature("giant")["hp"] == 138 - 2 * darts[0]


def to_odas_turn(table):
    while table.current != "oda":
        table.send("next")


@pytest.mark.parametrize("mapless", [False, True])
def test_rays_follow_the_list_and_are_paid_for_once(mapless):
    table = begun(MAGE, mapless)
    to_odas_turn(table)
    table.send("use", actor="oda", action="scorching ray", targets=["giant", "giant", "mira"])
    say(table, "pass", 5, "pass", 6, "pass", 7)
    assert [table.creature(one)["hp"] for one in ("giant", "mira")] == [138 - 11, 58 - 7]
    assert table.told.count("Oda casts scorching ray.") == 1


def test_more_rays_than_are_left_is_an_objection(table):
    to_odas_turn(table)
    table.send("use", actor="oda", action="scorching ray", targets=["giant"])
    say(table, "fail")
    with pytest.raises(api.IllegalError, match="only 2 of these 3"):
        table.send("use", actor="oda", action="scorching ray", targets=["giant"] * 3)


def test_a_ray_is_kept_when_the_one_before_it_drops_its_target(table):
    to_odas_turn(table)
    table.send("use", actor="oda", action="scorching ray", targets=["hob-1", "hob-1"])
    say(table, "pass", 12)
    assert asked(table) is None
    table.send("use", actor="oda", action="scorching ray", targets=["giant", "giant"])


def test_a_fireball_burns_once_one_who_is_named_twice():
    table = begun(MAGE, mapless=True)
    table.send("use", actor="oda", action="fireball", targets=["giant", "giant"], anyway=True)
    assert len(table.questions) == 1
