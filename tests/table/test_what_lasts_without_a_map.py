"""What the GM has described lasts, and concerns only those who are there."""

import pytest

from knockabout.errors import InputError
from tests.table.cliff import CLIFF, asked, say, statuses
from tests.table.sitting import begun
from tests.table.two_tables import TwoTables

HELD = {"dangling", "held", "restrained"}
GRAPPLED = {"grapple", "grappled"}


def act(table, actor, action, target, /, **described):
    """Plays it out. Each keyword answers the questions that hold that word, one after another."""
    table.send("use", actor=actor, action=action, targets=[target], anyway=True)
    describe(table, **described)


def describe(table, **described):
    """Stops at the first question that has no answer. Nobody is anywhere unless it is said."""
    script = {word: [*one] if type(one) is list else [one] for word, one in described.items()}
    while text := asked(table):
        word = next((word for word, left in script.items() if left and word in text), None)
        if word is None and "nobody" not in table.questions[0].options:
            break
        table.answer(script[word].pop(0) if word else "nobody")


def club(table, actor, target, damage, **described):
    act(table, actor, "club", target, attack="pass", bludgeoning=damage, stay="pass", **described)


def over_the_ledge(table, target, depth="60 ft", **described):
    ledge = {"behind": "a ledge", "clear": "0 ft", "deep": depth}
    club(table, "bandit", target, 22, **ledge, **described)


@pytest.fixture
def table():
    return begun(CLIFF, mapless=True)


@pytest.fixture
def held(table):
    over_the_ledge(table, "oran", beside="Brynn", grab="fail", catch=["yes", "pass"])
    assert statuses(table, "oran") == HELD
    return table


def lets_go_and_falls(table, creature):
    table.send("deed", actor=creature, deed="let-go", anyway=True)
    describe(table, feather="no", fall=10)
    return table.told


def test_a_holder_knocks_a_foe_back_over_open_ground(held):
    club(held, "brynn", "bandit", 22, behind="open ground")
    assert (asked(held), statuses(held, "oran")) == (None, HELD)
    assert "Oran falls 55 ft." in lets_go_and_falls(held, "oran")


def test_a_holder_shoves_a_foe_at_another_ledge_and_each_keeps_its_own_drop(held):
    act(held, "brynn", "shove", "bandit", save="fail", behind="a ledge", deep="20 ft")
    assert (statuses(held, "bandit"), statuses(held, "oran")) == ({"precarious", "prone"}, HELD)
    act(held, "brynn", "shove", "bandit", save=["fail", "fail"], toward="yes", fall=7)
    assert "Bandit falls 20 ft." in held.told
    assert statuses(held, "oran") == HELD
    assert "Oran falls 55 ft." in lets_go_and_falls(held, "oran")


def test_a_holder_shoved_away_from_the_drop_loses_her_hold(held):
    act(held, "bandit", "shove", "brynn", save="fail", toward="no", behind="open ground")
    assert asked(held) == "Oran: Dexterity save to grab the edge, DC 10"
    say(held, "pass")
    assert (statuses(held, "oran"), statuses(held, "brynn")) == (HELD - {"held"}, set())


def test_a_holder_shoved_against_a_wall_has_not_moved(held):
    act(held, "bandit", "shove", "brynn", save="fail", toward="no", behind="a wall or object")
    assert (asked(held), statuses(held, "oran")) == (None, HELD)


def test_a_holder_thrown_toward_the_drop_is_not_asked_its_depth_again(held):
    club(held, "bandit", "brynn", 22, toward="yes", clear="0 ft", grab="fail", feather="no")
    assert held.questions[0].sides == [6] * 6


def test_a_dangler_who_knocks_a_foe_back_still_dangles(held):
    club(held, "oran", "bandit", 22, behind="open ground")
    assert (asked(held), statuses(held, "oran")) == (None, HELD)


def test_a_grappler_who_shoves_a_second_foe_keeps_the_first(table):
    act(table, "bandit", "grapple", "oran", save="fail")
    act(table, "bandit", "shove", "brynn", save="fail", behind="a wall or object")
    act(table, "bandit", "shove", "brynn", save="fail", behind="a ledge", deep="20 ft")
    assert (asked(table), statuses(table, "oran")) == (None, GRAPPLED)


def test_one_who_is_grappled_stabs_a_prone_grappler_of_another_from_5_ft():
    table = begun(CLIFF.replace("2024", "2014"), mapless=True)
    for grappler, victim in ("bandit", "oran"), ("thug", "brynn"):
        act(table, grappler, "grapple", victim, resist="fail", Athletics=15)
    table.send("add-condition", creature="thug", condition="prone")
    table.send("use", actor="oran", action="club", targets=["thug"], anyway=True)
    assert table.told[1:] == ["Advantage: the target is prone."]
    assert table.questions[0].dc == 10


def test_a_grapple_ends_unasked_when_the_grappler_shoves_its_victim_away(table):
    act(table, "bandit", "grapple", "oran", save="fail")
    act(table, "bandit", "shove", "oran", save="fail", behind="open ground")
    assert (asked(table), statuses(table, "oran")) == (None, set())


@pytest.mark.parametrize(("in_reach", "left"), [("yes", GRAPPLED), ("no", set())])
def test_a_shove_from_the_side_may_or_may_not_break_a_grapple(table, in_reach, left):
    act(table, "bandit", "grapple", "oran", save="fail")
    act(table, "brynn", "shove", "oran", save="fail", behind="open ground")
    assert asked(table) == "Oran: is it still within 5 ft of Bandit?"
    say(table, in_reach)
    assert statuses(table, "oran") == left


def test_a_grappler_is_known_to_be_beside_its_victim(table):
    act(table, "bandit", "grapple", "oran", save="fail")
    table.send("use", actor="thug", action="club", targets=["oran"], anyway=True)
    assert "Advantage: Pack Tactics." in table.told
    table.send("use", actor="oran", action="shortbow", targets=["thug"], anyway=True)
    assert "an enemy is within 5 ft" in table.told[-1]


def test_a_lone_dangler_who_slips_later_is_offered_a_catch_and_feather_fall(table):
    over_the_ledge(table, "oran", grab="pass")
    table.send("deed", actor="oran", deed="pull-up", anyway=True)
    say(table, "fail by 5", "Cade", "nobody")
    assert asked(table) == "Cade: try to catch Oran?"
    say(table, "yes", "fail")
    assert asked(table) == "Wren: cast feather fall on Oran?"
    say(table, "yes")
    assert "Oran drifts down 55 ft, unhurt." in table.told


def test_a_grappled_ally_can_make_the_catch_and_is_still_grappled(table):
    act(table, "thug", "grapple", "brynn", save="fail")
    over_the_ledge(table, "oran", beside="Brynn", grab="fail", catch=["yes", "pass"])
    assert (statuses(table, "oran"), statuses(table, "brynn")) == (HELD, GRAPPLED)


def test_a_ledge_behind_one_who_ducks_is_asked_about(table):
    club(table, "bandit", "oran", 32, behind="a creature", clear="0 ft", way=["Cade", "pass"])
    assert asked(table) == "Oran: what is behind Cade, within 15 ft?"
    say(table, "a ledge", "5 ft", "40 ft")
    assert asked(table) == "Oran: Dexterity save to grab the edge, DC 16"


def test_a_big_creature_can_be_shoved_off_a_ledge_5_ft_at_a_time(table):
    act(table, "bandit", "shove", "ogre", save="fail", behind="a ledge", clear="0 ft")
    assert (asked(table), statuses(table, "ogre")) == (None, set())
    over = {"behind": "a ledge", "clear": "it overhangs by 5 ft", "deep": "20 ft"}
    act(table, "bandit", "shove", "ogre", save="fail", **over)
    assert "precarious" in statuses(table, "ogre")


@pytest.mark.parametrize(("still_over", "dice"), [("yes", [[6] * 8]), ("no", [])])
def test_a_flyer_pushed_off_a_ledge_may_still_be_over_the_drop(table, still_over, dice):
    table.send("reinforce", creature={"monster": "harpy", "id": "harpy"})
    say(table, 10)
    act(table, "oran", "shove", "harpy", save="fail", behind="a ledge", deep="80 ft")
    table.send("add-condition", creature="harpy", condition="prone")
    assert asked(table) == "Harpy: is it still over the drop?"
    say(table, still_over)
    assert [question.sides for question in table.questions] == dice


def test_a_fall_too_long_for_one_turn_goes_on(table):
    over_the_ledge(table, "oran", "700 ft", grab="fail", feather="no")
    assert "Oran drops 500 ft, and is still falling." in table.told
    while not table.questions:
        table.send("next")
    describe(table, feather="no")
    assert "Oran falls 700 ft." in table.told


@pytest.mark.parametrize("typed", ["70 ft", "70", " 70FT ", "70 feet"])
def test_any_depth_can_be_typed(table, typed):
    over_the_ledge(table, "oran", typed, grab="fail", feather="no")
    assert table.questions[0].sides == [6] * 7


@pytest.mark.parametrize("typed", ["deep", "-70 ft", "7.5 ft", "70 m", "70 ft or so", "1000000 ft"])
def test_what_is_no_distance_is_refused_and_can_be_typed_again(table, typed):
    club(table, "bandit", "oran", 22, behind="a ledge", clear="0 ft")
    with pytest.raises(InputError, match=r"how deep is the drop.*is not a distance"):
        say(table, typed)
    say(table, "70 ft")
    assert "grab the edge" in asked(table)


@pytest.mark.parametrize(("gap", "slams"), [("135 ft", True), ("140 ft", False)])
def test_any_distance_can_be_typed(table, gap, slams):
    gale = {"name": "gale", "push_ft": 140}
    table.send("improvise", actor="bandit", attack=gale, targets=["oran"])
    say(table, "a wall or object", gap)
    assert ("Oran is stopped short." in table.told) == slams


def test_a_pull_asks_how_far_there_is_to_go(table):
    hook = {"name": "hook", "effect": {"pull_ft": 25}}
    table.send("improvise", actor="bandit", attack=hook, targets=["oran"])
    assert asked(table) == "Oran: how far is it from Bandit?"
    say(table, "20 ft")
    assert asked(table) == "Oran: what lies in its path, within 15 ft?"
    say(table, "a ledge", "10 ft", "30 ft")
    assert "precarious" in statuses(table, "oran")


def play_both(seeds):
    seen = None
    for seed in seeds:
        tables = TwoTables(seed)
        for _ in range(60):
            tables.play()
        tables.close()
        seen = tables.seen + seen if seen else tables.seen
    assert seen["beyond words"] * 20 < seen["commands"]
    return set(seen)


def test_random_play_tells_the_same_story_as_on_a_map():
    assert play_both(range(4)) >= {"precarious", "dangling", "held", "grapple", "mapless.toward"}


@pytest.mark.slow
@pytest.mark.parametrize("first", range(4, 204, 20))
def test_random_play_tells_the_same_story_at_length(first):
    assert play_both(range(first, first + 20)) >= {"held", "mapless.reach"}
