"""Changing a d20 test after it is rolled: in the engine, in exact odds and at the table."""

from fractions import Fraction

import pytest

from knockabout import api
from knockabout.errors import InputError
from tests.support import Stage, attack, duel, foe, hero


def change(trigger="fails", keys=None, **step):
    own = {"range_ft": 30} if trigger == "succeeds" else {"on_self": True}
    steps = [{"do": "change roll", **step}]
    keys = {"uses": 1, "cost": "free", **own, **(keys or {})}
    return {"name": "knack", "trigger": trigger, "steps": steps, **keys}


def lucky(**modifier):
    return [{"name": "Lucky", "modifiers": [{"to": ["attacks", "saves", "checks"], **modifier}]}]


def swinging(*actions, **keys):
    """The brute needs a 15 to hit Mira."""
    return duel("1 slashing", attacker={"attack": [attack("1 slashing"), *actions], **keys},
                target={"ac": 15})  # fmt: skip


def swing(stage, *answers):
    stage.use("brute", "strike", "mira", *answers)
    return stage.damage("mira")


def chance(stage, **choices):
    return stage.odds("brute", "strike", "mira", choices=choices).chance["hit"]


@pytest.mark.parametrize(
    ("step", "answers", "hits"),
    [
        ({"add": "1d6"}, [("attack", 12), ("knack", "yes"), ("change.die", 3)], 1),
        ({"add": "1d6"}, [("attack", 12), ("knack", "yes"), ("change.die", 2)], 0),
        ({"add": "1d6"}, [("attack", 14), ("knack", "yes")], 1),
        ({"add": "1d6"}, [("attack", 12), ("knack", "no")], 0),
        ({"add": "1d6"}, [("attack", 8)], 0),
        ({"add": "1d6"}, [("attack", 15)], 1),
        ({"add": "20"}, [("attack", 1)], 0),
        ({"add": "1d6", "of": "saves"}, [("attack", 12)], 0),
        ({"reroll": "test"}, [("attack", 1), ("knack", "yes"), ("attack", 15)], 1),
        ({"reroll": "test", "add": 5}, [("attack", 9), ("knack", "yes"), ("attack", 10)], 1),
        ({"reroll": "test"}, [("attack", 9), ("knack", "yes"), ("attack", 9)], 0),
        ({"becomes": "success"}, [("attack", 1), ("knack", "yes")], 1),
    ],
)
def test_a_change_is_offered_once_and_only_if_it_could_turn_the_result(step, answers, hits):
    assert swing(swinging(change(**step)), *answers) == hits


def test_a_roll_that_becomes_20_is_a_critical_hit():
    stage = swinging(change(becomes=20))
    swing(stage, ("attack", 2), ("knack", "yes"))
    assert "brute hits mira: a critical hit!" in map(str.lower, stage.transcript.public)


@pytest.mark.parametrize(("die", "spent"), [(2, 0), (3, 1)])
def test_a_use_that_refunds_is_spent_only_if_it_works(die, spent):
    stage = swinging(change(add="1d6", refunds=True))
    swing(stage, ("attack", 12), ("knack", "yes"), ("change.die", die))
    assert stage["brute"].count("knack") == spent


@pytest.mark.parametrize(("at", "answers", "hits"), [
    ("G1", [("attack", 16), ("knack", "yes"), ("change.die", 2)], 0),
    ("G1", [("attack", 19)], 1),
    ("G1", [("attack", 20)], 1),
    ("H1", [("attack", 16)], 1),
])  # fmt: skip
def test_an_enemy_within_range_can_take_a_die_off(at, answers, hits):
    jinx = hero("jinx", at, attack=change("succeeds", add="-1d4"))
    assert swing(duel("1 slashing", jinx, target={"ac": 15}), *answers) == hits


def test_a_die_that_is_added_can_be_answered_by_one_that_is_taken_off():
    jinx = hero("jinx", "C1", attack=change("succeeds", add="-1d4"))
    attacks = [attack("1 slashing"), change(add="1d6")]
    stage = duel("1 slashing", jinx, attacker={"attack": attacks}, target={"ac": 15})
    answers = [("knack", "yes"), ("change.die", 5), ("knack", "yes"), ("change.die", 3)]
    assert swing(stage, ("attack", 12), *answers) == 0


@pytest.mark.parametrize(("condition", "offered"), [("charmed", True), ("blinded", False)])
def test_a_reroll_can_be_kept_for_saves_against_a_condition(condition, offered):
    gaze = {
        "name": "gaze",
        "save": {"ability": "wis", "dc": 15},
        "effect": {"conditions": condition},
    }
    knack = change(keys={"on_self": False, "range_ft": 30}, of="saves", against="charmed",
                   reroll="test", roll="advantage")  # fmt: skip
    stage = Stage(foe("hag", "A1", attack=gaze), hero("mira", "B1"), hero("al", "C1", attack=knack))
    again = [("knack", "yes"), ("save", 15)] if offered else []
    stage.use("hag", "gaze", "mira", ("save", 3), *again)
    assert (condition in stage.state("mira")) != offered


@pytest.mark.parametrize(
    ("step", "expected"),
    [
        # 6 faces hit. A 14 to a 9 need 1 to 6 on the d6.
        ({"add": "1d6"}, Fraction(6, 20) + Fraction(6 + 5 + 4 + 3 + 2 + 1, 120)),
        ({"reroll": "test"}, 1 - Fraction(14, 20) ** 2),
        ({"becomes": "success"}, 1),
    ],
)
def test_odds_are_exact_for_a_change_that_is_taken_and_leave_out_one_that_is_not(step, expected):
    stage = swinging(change(**step))
    assert chance(stage, knack="yes") == expected
    assert chance(stage) == Fraction(6, 20)


def test_odds_count_the_reroll_of_a_natural_1():
    assert chance(swinging(trait=lucky(rerolls_ones=True))) == Fraction(6, 20) * Fraction(21, 20)


def test_with_advantage_a_1_on_either_die_is_rolled_again():
    traits = lucky(rerolls_ones=True, roll="advantage")
    # Of 196 pairs that miss, 27 hold a 1.
    assert chance(swinging(trait=traits)) == Fraction(204, 400) + Fraction(27, 400) * Fraction(
        6, 20
    )


@pytest.mark.parametrize("floor", [{"at_least": 15}, {"total_at_least": 15}])
def test_a_floor_lifts_a_low_roll(floor):
    assert swing(swinging(trait=lucky(**floor)), ("attack", 3)) == 1


def at_the_table(tmp_path, step="", modifier="", rules=""):
    knack = f"""{{ name = "knack", trigger = "fails", cost = "free", uses = 1, on_self = true,
        steps = [{{ do = "change roll", {step} }}] }}""".replace("\n", "")
    path = tmp_path / "fight.toml"
    path.write_text(f"""
        [[creature]]
        id = "mira"
        pc = true
        at = "A1"
        ac = 10
        hp = 10
        attack = [{{ name = "jab", to_hit = 4, damage = "1 piercing" }}, {knack if step else ""}]
        trait = [{f'{{ name = "Luck", modifiers = [{{ {modifier} }}] }}' if modifier else ""}]
        [[creature]]
        id = "ogre"
        at = "B1"
        ac = 15
        hp = 10
    """)
    table = api.table(path)
    table.send("use", actor="mira", action="jab", targets="ogre")
    return table


def asked(table, *answers):
    texts = []
    for answer in answers:
        texts.append(table.questions[0].text)
        table.answer(answer)
    assert not table.questions
    return texts


def test_a_typed_total_is_not_asked_for_again(tmp_path):
    with at_the_table(tmp_path, 'add = "1d6"') as table:
        assert asked(table, 12, "yes", 3)[1:] == [
            "Mira: use knack on the jab attack (3 short)?",
            "Mira: roll for knack, needs 3",
        ]
        assert table.creature("ogre")["hp"] == 9


def test_a_gm_who_gave_no_total_says_whether_the_die_is_enough(tmp_path):
    with at_the_table(tmp_path, 'add = "1d6"') as table:
        assert (
            asked(table, "fail", "yes", "yes")[2] == "Mira: does +1d6 from knack turn the result?"
        )
        assert table.creature("ogre")["hp"] == 9


@pytest.mark.parametrize("one", [5, [1]])
def test_a_natural_1_is_rolled_again_at_the_table(tmp_path, one):
    with at_the_table(tmp_path, modifier='to = "attacks", rerolls_ones = true') as table:
        asked(table, one, 11)
        assert table.creature("ogre")["hp"] == 9


def test_a_die_can_turn_a_failed_catch():
    stage = duel(
        "1 slashing",
        hero("al", "B2", attack=change(add="1d20", of="checks")),
        strike={"push_ft": 10},
        grid="..vv ..vv",
        rules="precipice",
    )
    stage.hit(
        ("precipice.save", 1),
        ("reaction.catch", "yes"),
        ("precipice.catch", 6),
        ("knack", "yes"),
        ("change.die", 19),
    )
    assert "al catches mira." in map(str.lower, stage.transcript.public)


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        (change(), "needs add or reroll"),
        (change(add="-1d4"), "can hinder"),
        (change("succeeds", becomes="success"), "can help"),
        (change(reroll="test", add="1d4"), "plain number"),
        (change(add="1d4", against="charmed"), "against for saves"),
        (change(keys={"steps": [{"do": "kill"}]}), 'needs a "change roll" step'),
        (change("hit", add="1d4"), "fails or succeeds"),
    ],
)
def test_a_change_that_could_not_run_is_refused(action, cause):
    with pytest.raises(InputError, match=cause):
        swinging(action)
