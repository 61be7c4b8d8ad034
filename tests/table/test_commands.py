import pytest

from knockabout.engine.model.squares import parse_square as square
from knockabout.errors import ImpossibleError, InputError
from knockabout.table.choices import choices
from knockabout.table.preview import preview
from knockabout.table.questions import IllegalError
from knockabout.table.story import story


def offered(table, creature_id):
    board = table.state
    return choices(board, board.fight.creature(creature_id))


def test_an_illegal_move_is_warned_of_and_can_be_made_anyway(table):
    table.send("next")
    with pytest.raises(IllegalError, match="That takes 35 ft, and Mira has 30 ft left"):
        table.send("remove", creature="giant")
        table.move("mira", "A1")
    table.move("mira", "A1", anyway=True)
    assert table["mira"]["at"] == square("A1")


def test_a_third_attack_is_warned_of(table):
    for _ in range(2):
        table.attack("giant", "greataxe", "mira")
        table.answer("fail")
    with pytest.raises(IllegalError, match="Giant has used its action"):
        table.attack("giant", "greataxe", "mira")


def test_an_impossible_move_is_refused_even_if_the_gm_insists(table):
    with pytest.raises(ImpossibleError, match="Oda is in the way at H3"):
        table.move("mira", "H3", anyway=True)


def test_a_long_climb_takes_several_turns(sit):
    table = sit()
    for gone in ("giant", "oda", "hob-1", "hob-2"):
        table.send("remove", creature=gone)
    table.place("mira", "I2")
    table.begin()
    # 30 ft of speed climbs 15 ft, so 60 ft takes four turns.
    for climbed_ft in (15, 30, 45):
        table.move("mira", "H2")
        assert (table["mira"]["altitude_ft"], table["mira"]["badges"]) == (climbed_ft, ["climbing"])
        table.send("next")
    table.move("mira", "H2")
    assert (table["mira"]["at"], table["mira"]["badges"]) == (square("H2"), [])


def test_jumping_down_is_a_fall(sit):
    table = sit()
    table.send("remove", creature="giant")
    table.move("oda", "I5", jump=True)
    assert table.view["prompt"]["questions"][0]["dice"] == "6d6"
    table.answer(20)
    assert (table["oda"]["hp"], table["oda"]["at"]) == (32, square("I5"))


def test_dragging_a_dangler_ends_the_dangling_and_the_hold(table):
    table.attack("giant", "greataxe", "mira")
    table.answer(22, 27, "fail", "yes", "pass")
    table.place("mira", "A1")
    assert (table["mira"]["badges"], table["mira"]["hp"], table.asked) == ([], 31, [])


def test_ending_dangling_by_hand_puts_the_creature_back_on_top(table):
    table.attack("giant", "greataxe", "mira")
    table.answer(22, 27, "pass", "no")
    table.send("end-condition", creature="mira", name="dangling")
    assert table.state.fight.creature("mira").z_ft == 0


def test_a_token_dropped_on_another_goes_beside_it(table):
    table.place("mira", "H3")
    assert table["oda"]["at"] == square("H3")
    assert table["mira"]["at"] in (square("H2"), square("H4"))


def test_hp_can_be_set_to_0_and_back(table):
    table.send("edit", creature="mira", hp=0)
    assert table["mira"]["fate"] == "dying: 0 saved, 0 failed"
    table.send("edit", creature="mira", hp=9)
    assert (table["mira"]["hp"], table["mira"]["down"]) == (9, False)
    with pytest.raises(InputError, match="HP maximum is 58"):
        table.send("edit", creature="mira", hp=59)


def test_a_tie_in_initiative_can_be_reordered_without_changing_whose_turn_it_is(table):
    table.send("reorder", creature="mira", by=-1)
    assert [one["id"] for one in table.view["creatures"]][:2] == ["mira", "giant"]
    assert table.view["current"] == "giant"


def test_reinforcements_are_numbered_on_and_take_their_place_in_the_order(table):
    table.send("reinforce", creature={"id": "hob", "monster": "hobgoblin", "count": 2, "at": "A1"})
    assert table.asked == ["Hob 3: initiative"]
    table.answer(12)
    order = [one["id"] for one in table.view["creatures"]]
    assert order == ["giant", "mira", "hob-3", "hob-4", "oda", "hob-1", "hob-2"]
    table.send("undo")
    assert len(table.view["creatures"]) == 5


def test_a_removed_creature_loses_its_turns_until_it_is_brought_back(table):
    table.send("remove", creature="mira")
    table.send("next")
    assert table.view["current"] == "oda"
    table.send("place", creature="mira")
    assert table["mira"]["at"] == square("H2")


def test_a_condition_ends_at_its_deadline(table):
    table.send("add-condition", creature="mira", condition="poisoned", until="target end")
    table.send("next")
    assert table["mira"]["badges"] == ["poisoned"]
    table.send("next")
    assert table["mira"]["badges"] == []


def test_a_save_to_end_a_condition_is_asked_for_at_the_end_of_each_turn(table):
    save = {"ability": "wis", "dc": 14}
    table.send("add-condition", creature="giant", condition="frightened", save_ends=save)
    table.send("next")
    assert table.asked == ["Giant: Wisdom save to end the effect, DC 14"]
    table.answer(14)
    assert table["giant"]["badges"] == []


def test_damage_asks_for_concentration_and_a_failure_ends_the_condition(table):
    fields = {"condition": "blessed", "source": "oda", "concentration": True}
    table.send("add-condition", creature="mira", **fields)
    table.send("improvise", attack={"name": "acid", "damage": "24 acid"}, targets=["oda"])
    assert table.asked == ["Oda: Constitution save to keep concentrating, DC 12"]
    table.answer("fail")
    assert table["mira"]["badges"] == []


def test_damage_with_no_direction_moves_nobody_and_with_one_it_does(table):
    attack = {"name": "a trap", "damage": "20 fire"}
    table.send("improvise", attack=attack, targets=["mira"])
    assert (table["mira"]["hp"], table["mira"]["badges"]) == (38, [])
    table.send("improvise", attack=attack, targets=["mira"], direction="E")
    assert "precarious" in table["mira"]["badges"]


def test_an_improvised_push_goes_through_the_house_rules(table):
    table.send(
        "improvise", actor="giant", attack={"name": "a kick", "push_ft": 10}, targets=["mira"]
    )
    assert table.asked == ["Mira: Dexterity save to grab the edge, DC 10"]


def test_a_floor_that_gives_way_drops_whoever_is_on_it(table):
    at = square("H3")
    table.send("paint", corner=at, opposite=at, square={"height_ft": -20})
    assert table.view["prompt"]["questions"][0]["dice"] == "2d6"


def test_a_tap_means_the_blade_in_reach_and_the_javelin_beyond_it(table):
    table.send("next")
    defaults = offered(table, "mira")["default_action"]
    assert (defaults["giant"], defaults["hob-1"]) == ("maul", "javelin")


def test_the_aftermath_finds_who_is_still_breathing(table):
    for hob in ("hob-1", "hob-2"):
        table.send("improvise", attack={"name": "a cut", "damage": "11 slashing"}, targets=[hob])
    table.send("end")
    assert table["hob-1"]["fate"] == "fate not rolled"
    table.send("deed", actor="oda", deed="examine", target="hob-1")
    table.answer(17, 13, 3)
    assert table["hob-1"]["fate"] == "dying, and dead in 3 hours"
    table.send("hours", hours=3)
    table.answer(18, 4)
    assert [table[hob]["fate"] for hob in ("hob-1", "hob-2")] == [
        "dead",
        "stable, and awake in 1 hour",
    ]
    table.send("ruling", ruling="aftermath")
    assert table["hob-2"]["fate"] == "crawled away"


def test_the_players_story_has_no_arithmetic_and_a_name_in_it_stays_text(table):
    name = "<script>[x](y)*"
    table.send("reinforce", creature={"name": name, "monster": "goblin", "at": "A1"})
    table.answer(10)
    table.attack("giant", "greataxe", "mira")
    table.answer(22, 10, 1)
    theirs, whole = story(table.journal, False), story(table.journal, True)
    assert r"&lt;script&gt;\[x\](y)\* joins the fight." in theirs
    assert "<" not in theirs + whole
    assert "## Round 1\n" in theirs
    assert "Giant hits Mira." in theirs
    assert "Mass 17" in whole
    assert "Mass" not in theirs


@pytest.mark.parametrize(
    ("edge", "sign", "chance"), [("advantage", 1, 1 - 0.4**2), ("disadvantage", -1, 0.6**2)]
)
def test_the_gm_can_give_one_attack_an_edge(table, edge, sign, chance):
    table.attack("giant", "greataxe", "mira", edge=edge)
    assert table.view["prompt"]["questions"][0]["edge"] == sign
    # +9 against AC 18 hits on 12 faces.
    odds = preview(table.journal.head().saved, table.journal.pending())
    assert odds["chances"][0] == {"label": "hit", "chance": pytest.approx(chance, abs=0.03)}
    table.answer("fail")
    table.attack("giant", "greataxe", "mira")
    assert (table.view["prompt"]["questions"][0]["edge"], table["mira"]["badges"]) == (0, [])
