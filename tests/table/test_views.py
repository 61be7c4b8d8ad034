"""What the GM and the players are shown of forms, summonses, the swallowed, zones and grants."""

import json

import pytest
from pydantic import TypeAdapter

from knockabout.engine.model.squares import parse_square
from knockabout.table.choices import Choices, choices
from knockabout.table.forms import forms
from knockabout.table.gm_view import GmView
from knockabout.table.in_hand import in_hand
from knockabout.table.messages import Use
from knockabout.table.player_view import PlayerView

GRID = "\n".join(["." * 16] * 12)
SPELLS = """[
    "polymorph", "conjure animals", "wall of stone", "spirit guardians", "haste", "enlarge/reduce",
]"""
CASTING = f'spellcasting = {{ ability = "wis", slots = [4, 3, 3, 3, 2], spells = {SPELLS} }}'
FIELD = f"""
edition = 2014
[map]
grid = '''
{GRID}
'''
[[creature]]
id = "oda"
pc = true
at = "C3"
ac = 12
hp = 50
level = 9
initiative = 30
{CASTING}
[[creature]]
id = "brand"
pc = true
at = "C8"
ac = 18
hp = 60
level = 9
cha = 16
initiative = 20
features = ["aura of protection"]
attack = [{{ weapon = "longbow" }}, {{ weapon = "maul" }}]
[[creature]]
id = "hag"
at = "M3"
ac = 12
hp = 40
level = 9
initiative = 10
features = ["aura of protection"]
{CASTING}
[[creature.attack]]
name = "borrowed face"
on_self = true
cost = "action"
steps = [{{ do = "form", form = "commoner", status = {{ name = "masked" }} }}]
[[creature]]
id = "maw"
at = "D8"
size = "huge"
ac = 12
hp = 90
[[creature.attack]]
name = "gulp"
cost = "action"
reach_ft = 5
steps = [{{ do = "apply", name = "gulped", conditions = ["inside"] }}]
"""


@pytest.fixture
def table(sit):
    sitting = sit(FIELD)
    sitting.begin()
    yield sitting
    # Each test leaves something of its own in the views, and the page's types must hold it.
    for shape, view in (
        (GmView, sitting.view),
        (PlayerView, sitting.players_see),
        (Choices, choices_of(sitting, "oda")),
    ):
        TypeAdapter(shape).validate_json(json.dumps(view), strict=True, extra="forbid")


def use(table, actor, action, **fields):
    table.send("use", anyway=True, actor=actor, action=action, **fields)
    if table.asked:
        table.send("answer", roll_the_rest=True)


def choices_of(table, creature_id):
    state = table.state
    return choices(state, state.fight.creature(creature_id))


def action_of(table, creature_id, name):
    return in_hand(table.state, Use(type="use", actor=creature_id, action=name))


def seen(table, name):
    return next(one for one in table.players_see["creatures"] if one["name"] == name)


def zones(view):
    return sorted(zone["name"].lower() for zone in view["zones"])


def test_a_polymorphed_pc_shows_its_form_with_that_size_and_those_hit_points(table):
    use(table, "oda", "polymorph", targets=["brand"], form="brown bear")
    for token in (table["brand"], seen(table, "Brand")):
        assert (token["form"], token["width"], token["max_hp"]) == ("Brown Bear", 2, 34)
        assert (token["name"], token["badges"]) == ("Brand", ["Brown Bear"])
    assert (table["brand"]["size"], table["brand"]["own_hp"]) == ("large", 60)


def test_the_players_see_an_npcs_new_shape_but_not_its_hit_points(table):
    use(table, "hag", "polymorph", targets=["hag"], form="wolf")
    assert seen(table, "Hag")["form"] == "Wolf"
    assert "hp" not in seen(table, "Hag")


def test_a_form_that_is_not_plain_to_see_is_the_gms_secret(table):
    use(table, "hag", "borrowed face")
    assert table["hag"]["form"] == "Commoner"
    assert "commoner" not in json.dumps(table.players_see["creatures"]).lower()


def test_the_players_know_the_hit_points_of_their_own_summons_only(table):
    use(table, "oda", "conjure animals", aim=parse_square("F3"), form="polar bear")
    use(table, "hag", "conjure animals", aim=parse_square("K6"), form="rhinoceros")
    summoners = [one["summoned_by"] for one in table.view["creatures"]]
    assert sorted(filter(None, summoners)) == ["hag", "oda"]
    beasts = [one for one in table.players_see["creatures"] if one["width"] == 2]
    assert {(one["summoned_by"], one.get("hp")) for one in beasts} == {("oda", 42), (None, None)}


def test_a_swallowed_creature_is_off_the_map_and_can_strike_only_what_holds_it(table):
    use(table, "maw", "gulp", targets=["brand"])
    for token in (table["brand"], seen(table, "Brand")):
        assert (token["at"], token["inside"], token["badges"][0]) == (None, "maw", "swallowed")
    brand = choices_of(table, "brand")
    assert (brand["reach"], brand["default_action"]["maw"].lower()) == ([], "maul")
    assert zones(table.players_see) == []  # or its aura would say where it is


def test_a_swallowed_pc_does_not_name_what_holds_it_if_that_is_hidden_or_disguised(table):
    use(table, "maw", "gulp", targets=["brand"])
    table.send("edit", creature="maw", known_as="Boulder")
    assert seen(table, "Brand")["inside"] == "boulder"
    table.send("edit", creature="maw", hidden=True)
    assert seen(table, "Brand")["inside"] is None


def test_an_aura_follows_its_bearer_and_the_players_see_only_their_own(table):
    assert zones(table.view) == ["aura of protection"] * 2
    table.place("brand", "C11")
    [aura] = table.players_see["zones"]
    assert (aura["follows"], aura["removable"]) == (True, False)
    assert parse_square("C9") in aura["squares"]
    assert parse_square("C8") not in aura["squares"]


def test_the_players_see_an_npcs_aura_if_it_is_plain_to_see(table):
    status = {"name": "ring of flames", "plain": True, "aura": {"size_ft": 5, "difficult": True}}
    gift = {"name": "gift", "steps": [{"do": "apply", "status": status}]}
    table.send("improvise", attack=gift, targets=["hag"])
    assert zones(table.players_see) == ["aura of protection", "ring of flames"]


def test_a_zone_that_follows_a_hidden_creature_does_not_give_it_away(table):
    use(table, "hag", "spirit guardians")
    assert "spirit guardians" in zones(table.players_see)
    table.send("edit", creature="hag", hidden=True)
    assert zones(table.players_see) == ["aura of protection"]
    assert "spirit guardians" in zones(table.view)


def test_a_status_from_a_zone_is_listed_for_as_long_as_the_creature_is_in_it(table):
    table.place("oda", "C6")
    [condition] = table["oda"]["conditions"]
    assert (condition["detail"], condition["can_end"]) == ("while in the area, by Brand", False)
    table.place("oda", "C5")
    assert table["oda"]["conditions"] == []


def test_a_wall_spell_is_on_both_maps_and_the_gm_can_end_it_by_what_the_view_says(table):
    use(table, "oda", "wall of stone", aim=parse_square("I3"), option="across")
    [wall] = [zone for zone in table.view["zones"] if zone["walls"]]
    assert {(side["x"], side["side"]) for side in wall["walls"]} == {(8, "west")}
    assert len(table.players_see["map"]["barriers"]) == len(wall["walls"]) == 12
    table.send("end-zone", name=wall["name"], at=wall["at"])
    assert table.players_see["map"]["barriers"] == []


def test_hastes_extra_action_is_counted(table):
    use(table, "oda", "haste", targets=["brand"])
    table.send("next")
    assert choices_of(table, "brand")["actions_left"] == 2


def test_an_action_that_a_status_grants_is_marked(sit):
    table = sit(FIELD.replace("2014", "2024"))
    table.begin()
    use(table, "oda", "conjure animals", aim=parse_square("H3"))
    granted = [one for one in choices_of(table, "oda")["actions"] if one["group"] == "granted"]
    assert [one["name"].lower() for one in granted] == ["move the pack"]
    assert action_of(table, "oda", "move the pack")["aim"] == "square"


def test_with_no_map_a_summons_needs_no_target(sit):
    table = sit(FIELD, mapless=True)
    assert action_of(table, "oda", "conjure animals")["aim"] == "none"


def test_an_action_lists_its_options_and_the_forms_that_it_would_accept(table):
    assert action_of(table, "oda", "enlarge/reduce")["options"] == ["enlarge", "reduce"]
    assert action_of(table, "oda", "conjure animals")["takes_form"]
    state = table.state
    oda = state.fight.creature("oda")
    offered = {one["name"]: one["summary"] for one in forms(state, oda, "conjure animals", 5)}
    assert next(iter(offered.items())) == ("Wolf", "Medium, CR 1/4, 11 HP, 16 of them")
    assert offered["Polar Bear"] == "Large, CR 2, 42 HP, 2 of them"
    assert not {"Giant Ape", "Goblin"} & set(offered)  # too strong, and no beast
    assert forms(state, oda, "haste") == []


def test_the_prompt_holds_all_that_it_takes_to_declare_an_action_again(table):
    how = {"slot": 3, "option": "reduce"}
    table.send("use", anyway=True, actor="oda", action="enlarge/reduce", targets=["hag"], **how)
    assert table.view["prompt"]["command"]["how"] == how


def test_a_condition_that_is_named_like_a_rules_status_does_not_take_its_look(sit):
    table = sit()
    table.begin()
    table.attack("giant", "greataxe", "mira")
    table.answer(22, 27, 9, "yes", 17)
    for token in (table["mira"], seen(table, "Mira")):
        assert (token["badges"], token["pose"]) == (["held", "dangling"], "hangs")
        assert token["tones"] == {"held": "good", "dangling": "danger"}
    curse = {"name": "dangling", "steps": [{"do": "apply", "status": {"name": "dangling"}}]}
    table.send("improvise", attack=curse, targets=["giant"])
    giant = table["giant"]
    assert (giant["badges"], giant["tones"], giant["pose"]) == (["dangling"], {}, "")
