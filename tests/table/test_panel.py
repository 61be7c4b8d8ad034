"""What a creature's panel lists, the action in hand, and how unusual creatures are shown."""

import json

import pytest

from knockabout.errors import InputError
from knockabout.table.choices import choices
from knockabout.table.in_hand import in_hand
from knockabout.table.messages import Use
from tests.table.sitting import begun
from tests.web.parties import LEVEL_7, LEVEL_13

DUEL = """
[[creature]]
id = "mira"
pc = true
at = "A1"
ac = 10
hp = 50
features = ["sentinel"]
attack = [{ weapon = "maul" }]
[[creature]]
id = "hag"
at = "B1"
ac = 10
hp = 50
initiative = 30
[creature.spellcasting]
ability = "cha"
slots = [4, 3, 3, 3, 3]
spells = ["dominate person", "banishment", "thaumaturgy"]
"""


def hand(table, actor, action, **how):
    return in_hand(table.state, Use(type="use", actor=actor, action=action, **how))


def test_the_panel_groups_actions_and_says_what_each_costs():
    rows = {row.pop("name"): row for row in begun(LEVEL_7).actions("lyra")}
    assert rows["haste"] == {"group": "spells", "cost": "action", "level": 3, "concentration": True}
    assert rows["bardic inspiration"] == {
        "group": "features",
        "cost": "bonus",
        "pool": "bardic inspiration",
    }
    assert (rows["potion of healing"]["group"], rows["rapier"]["group"]) == ("items", "attacks")
    assert rows["counterspell"]["triggered"]


def test_a_spell_adds_little_to_the_panel_and_hit_dice_are_kept_off_it(sit):
    state = sit(LEVEL_13).state
    panel = choices(state, state.fight.creature("ember"))
    spells = [row for row in panel["actions"] if row["group"] == "spells"]
    assert len(json.dumps(spells)) < 110 * len(spells)
    for_rests = [pool["name"] for pool in panel["pools"] if pool["for_rests"]]
    assert sorted(for_rests) == ["d6 hit dice", "sorcerous restoration"]


def test_a_warlock_casts_at_the_level_of_its_only_slots(sit):
    fireball = hand(sit(LEVEL_7), "vex", "fireball")
    assert (fireball["slots"], "9d6 fire" in fireball["summary"]) == ([4], True)


def test_the_action_in_hand_follows_its_slot_and_its_metamagic(sit):
    table = sit(LEVEL_13)
    usual, higher = (hand(table, "ember", "hold monster", slot=slot) for slot in (5, 7))
    assert [(one["several"], one["most_targets"]) for one in (usual, higher)] == [
        (False, 1),
        (True, 3),
    ]
    quickened = hand(table, "ember", "fireball", changes=["quickened spell"])
    assert quickened["summary"].startswith("quickened spell: 2 \u00d7 sorcery point")
    assert "twinned spell" not in quickened["changes"]


def test_the_gm_is_warned_of_the_spell_that_another_would_end(sit):
    table = sit(LEVEL_7)
    table.attack("lyra", "haste", "lyra")
    assert hand(table, "lyra", "faerie fire")["warning"] == "this ends Lyra's haste"


def test_a_text_is_found_for_a_spell_a_variety_of_item_and_what_is_not_ours():
    table = begun(LEVEL_7)
    assert "8d6 fire damage" in table.text("vex", "fireball")["text"]
    assert "bonus to attack and damage" in table.text("grom", "+1 greataxe")["text"]
    assert begun(DUEL).text("mira", "sentinel")["left_to_gm"] == "All of it."
    with pytest.raises(InputError, match='Did you mean "fireball"'):
        table.text("vex", "firebal")


def test_what_a_spell_leaves_to_the_gm_is_shown_until_the_next_step(sit):
    table = sit(DUEL)
    table.begin()
    table.send("use", actor="hag", action="thaumaturgy", aim=(2, 0))
    assert table.view["left_to_gm"]["action"] == "thaumaturgy"
    assert table.players_see["markers"] == []
    table.send("next")
    assert table.view["left_to_gm"] is None


def test_a_dominated_pc_serves_its_master_but_its_player_rolls_and_sees_no_change(sit):
    table = sit(DUEL)
    table.begin()
    before = table.players_see["creatures"][1]
    table.attack("hag", "dominate person", "mira")
    table.answer("fail")
    assert (table["mira"]["side"], table["mira"]["badges"][0]) == ("foes", "serves Hag")
    assert table.players_see["creatures"][1] == before
    table.send("preferences", app_rolls_for=["foes"])
    table.attack("mira", "maul", "hag", anyway=True)
    table.answer("pass")
    assert table.asked == ["Mira: bludgeoning damage"]


def test_only_the_gm_sees_where_one_who_is_away_will_return(sit):
    table = sit(DUEL)
    table.begin()
    table.attack("hag", "banishment", "mira")
    table.answer("fail")
    seen = table.players_see["creatures"][1]
    assert (table["mira"]["away"], table["mira"]["returns_to"]) == (True, (0, 0))
    assert (seen["away"], seen["at"], "returns_to" in seen) == (True, None, False)


PIT = """
[map]
grid = "..vv"
legend = { v = { height_ft = -60 } }
[[creature]]
id = "vex"
pc = true
class = "warlock"
level = 7
at = "C1"
ac = 14
hp = 52
initiative = 30
spellcasting.spells = ["misty step", "dimension door", "fly"]
[[creature]]
id = "orc"
monster = "orc"
at = "A1"
"""


def test_a_teleport_counts_the_height_of_a_cliff():
    table = begun(PIT)
    with pytest.raises(InputError, match="60 ft away, and misty step has 30 ft"):
        table.send("use", actor="vex", action="misty step", aim=(1, 0))
    table.send("use", actor="vex", action="dimension door", aim=(1, 0))
    assert table.creature("vex")["at"] == "B1"


def test_a_long_time_is_not_given_in_rounds():
    assert "10 minutes" in begun(PIT).text("vex", "fly")["runs"]
