import pytest

from knockabout.engine.model.squares import parse_square
from knockabout.errors import ImpossibleError, InputError
from knockabout.table.preview import preview
from knockabout.table.questions import IllegalError
from knockabout.table.table import QuestionOpenError
from tests.table.sitting import LEDGE


def test_hit_knockback_ledge_and_catch_take_five_prompts(table):
    table.attack("giant", "greataxe", "mira")
    script = {
        "Giant: Greataxe attack, AC 18": 22,
        "Giant: slashing damage": 27,
        "Mira: Dexterity save to grab the edge, DC 13": 9,
        "Oda: try to catch Mira?": "yes",
        "Oda: Athletics check to catch, DC 15": 17,
    }
    for question, answer in script.items():
        assert table.asked == [question]
        table.answer(answer)
    assert table.asked == []
    assert "27 damage, Mass 17: 10 over, 10 ft." in table.told
    mira = table["mira"]
    assert (mira["hp"], mira["at"], mira["badges"]) == (
        31,
        parse_square("I2"),
        ["held", "dangling"],
    )


def test_the_token_has_flown_before_the_next_question(table):
    table.place("mira", "D2")
    table.attack("giant", "greataxe", "mira")
    table.answer(22, 27)
    assert table.asked == ["Mira: Acrobatics check to stay up, DC 10"]
    assert table["mira"]["at"] == parse_square("B2")
    assert table.state.fight.creature("mira").hp == 58  # nothing is final yet


@pytest.mark.parametrize(
    ("answers", "damage"),
    [([28], "3d12+6"), ([29, "no"], "3d12+6"), ([29, "yes"], "6d12+6"), ([[20]], "6d12+6")],
)
def test_a_typed_total_is_a_natural_20_only_if_the_gm_says_so(table, answers, damage):
    table.attack("giant", "greataxe", "mira")
    table.answer(*answers)
    assert table.view["prompt"]["questions"][0]["dice"] == damage


def test_a_natural_1_is_not_asked_about_when_the_attack_misses_anyway(table):
    table.attack("giant", "greataxe", "mira")
    table.answer(10)
    assert (table.asked, table.told[-1]) == ([], "Giant misses Mira.")


@pytest.mark.parametrize(("face", "hp", "fate"), [(1, 0, "dying: 0 saved, 2 failed"), (20, 1, "")])
def test_a_death_save_typed_as_1_or_20_is_not_taken_for_a_plain_one(sit, face, hp, fate):
    table = sit(LEDGE.replace(', "npcko"', ""))
    table.begin()
    table.send("edit", creature="mira", hp=0)
    table.send("next")
    table.answer(face)
    assert table.asked == [f"Mira: was that a natural {face}?"]
    table.answer("yes")
    assert (table["mira"]["hp"], table["mira"]["fate"]) == (hp, fate)


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ([9], "a d8 cannot show 9"),
        ([3, 4], "1 die is needed, not 2"),
        ("pass", 'unknown ruling "pass"'),
    ],
)
def test_an_impossible_die_is_refused_even_if_the_gm_insists(sit, reply, cause):
    table = sit()
    table.send("edit", creature="hob-1", temp_hp=50)
    attack = {"name": "club", "damage": "1d4 cold", "knockdown_die": 8}
    table.send("improvise", actor="oda", attack=attack, targets=["hob-1"])
    table.answer(2)
    before = table.view
    with pytest.raises(InputError, match=cause):
        table.answer(reply, anyway=True)
    assert table.view == before


def test_a_bare_die_beyond_its_faces_needs_the_gm_to_insist(sit):
    table = sit(LEDGE.replace('"knockback-mass", ', ""))
    attack = {"name": "club", "damage": "1d10 cold", "knockdown_die": 8}
    table.send("improvise", actor="oda", attack=attack, targets=["mira"])
    for cause in ("d10 gives 1 to 10, not 17", "d8 gives 1 to 8, not 17"):
        with pytest.raises(IllegalError, match=cause):
            table.answer(17)
        table.answer(17, anyway=True)
    assert table["mira"]["hp"] == 58 - 17
    assert table.asked[0].startswith("Mira: Strength save against knockdown")


def test_a_fall_never_heals_whatever_the_gm_insists_on(table):
    table.attack("giant", "greataxe", "mira")
    table.answer(22, 27, "fail", "no")
    table.answer(-5, anyway=True)
    assert table["mira"]["hp"] == 58 - 27
    assert "-5 counts as 0." in table.told


@pytest.mark.parametrize(("typed", "hours"), [(0, "1 hour"), (17, "17 hours")])
def test_a_fate_is_looked_up_whatever_the_gm_insists_on(table, typed, hours):
    table.send("edit", creature="hob-1", hp=0)
    table.send("deed", actor="hob-1", deed="fate")
    table.answer(99, typed, anyway=True)
    assert table["hob-1"]["life"] == "stable"
    assert table["hob-1"]["fate"].endswith(hours)


def test_a_check_beyond_its_dice_needs_the_gm_to_insist(table):
    table.attack("giant", "greataxe", "mira")
    with pytest.raises(IllegalError, match=r"d20\+9 gives 10 to 29, not 33"):
        table.answer(33)
    table.answer(33, anyway=True)
    assert table.asked == ["Giant: slashing damage"]


def test_dice_thrown_together_are_used_when_their_questions_come(table):
    table.attack("giant", "greataxe", "mira")
    prompt = table.view["prompt"]
    assert [one["dice"] for one in prompt["ahead"]] == ["3d12+6", "d16"]
    ids = [one["id"] for one in prompt["questions"] + prompt["ahead"]]
    replies = [
        {"question": one, "total": total} for one, total in zip(ids, (22, 12, 7), strict=True)
    ]
    table.send("answer", replies=replies)
    assert table.asked == ["Mira: Strength save against knockdown, DC 17"]


def test_dice_thrown_with_a_miss_are_dropped(table):
    table.attack("giant", "greataxe", "mira")
    attack, damage = (table.view["prompt"][key][0]["id"] for key in ("questions", "ahead"))
    table.send(
        "answer", replies=[{"question": attack, "total": 11}, {"question": damage, "total": 30}]
    )
    assert list(table.journal.head().answers) == [attack]
    table.attack("giant", "greataxe", "mira")
    table.answer(22)
    assert table.asked == ["Giant: slashing damage"]


def test_an_area_asks_its_saves_together_and_its_damage_once(sit):
    table = sit()
    table.send("use", actor="oda", action="fireball", aim=parse_square("A5"))
    assert table.asked == ["Hob 1: Dexterity save, DC 10", "Hob 2: Dexterity save, DC 10"]
    table.answer("pass", "fail")
    assert table.asked == ["Oda: fire damage"]
    table.answer(9, 1)  # and the knockdown die, for the one who failed
    assert (table["hob-1"]["hp"], table["hob-2"]["hp"], table.asked) == (7, 2, [])


def test_a_roll_that_cannot_matter_is_not_asked_for(table):
    attack = {"name": "a gale", "save": {"ability": "str", "dc": 40}, "effect": {"prone": True}}
    table.send("improvise", attack=attack, targets=["mira"])
    assert (table.asked, table["mira"]["badges"]) == ([], ["prone"])
    assert "Mira: Strength save, DC 40: at +4 it cannot succeed." in table.told


def test_the_app_waits_for_the_word_and_then_rolls_only_its_own_side(table):
    table.send("preferences", app_rolls_for=["foes"])
    table.attack("giant", "greataxe", "oda")
    assert table.asked == ["Giant: Greataxe attack, AC 17"]
    table.answer("pass")
    assert table.journal.pending().answers["damage/giant/1"].by == "app"
    assert table.asked[0].startswith("Oda: ")


@pytest.mark.parametrize(
    ("standing", "next_question"),
    [("always", "Oda: Athletics check to catch, DC 15"), ("never", "Mira: damage from the fall")],
)
def test_a_standing_answer_settles_a_reaction(table, standing, next_question):
    table.send("preferences", reactions={"oda": {"reaction.catch": standing}})
    table.attack("giant", "greataxe", "mira")
    table.answer(22, 27, "fail")
    assert table.asked == [next_question]


def test_an_edit_during_a_question_waits_or_cancels_as_the_gm_chooses(table):
    table.attack("giant", "greataxe", "mira")
    table.answer(22)
    with pytest.raises(QuestionOpenError):
        table.send("edit", creature="oda", hp=5)
    table.send("edit", creature="oda", hp=5, meanwhile="wait")
    assert table["oda"]["hp"] == 52
    table.answer(10, 1)
    assert (table["mira"]["hp"], table["oda"]["hp"]) == (48, 5)

    table.attack("giant", "greataxe", "mira")
    table.answer(22)
    table.send("edit", creature="oda", hp=6, meanwhile="cancel")
    assert (table.asked, table["mira"]["hp"], table["oda"]["hp"]) == ([], 48, 6)


def test_a_waiting_edit_that_turns_out_impossible_does_not_undo_the_blow(table):
    table.attack("giant", "greataxe", "mira")
    table.answer(22)
    table.send("end-condition", creature="mira", name="prone", meanwhile="wait")
    table.answer(10, 1)
    assert table["mira"]["hp"] == 48
    assert table.told == ["The waiting edit was dropped: Mira is not prone."]


def test_an_answer_to_a_question_that_is_not_open_is_refused(table):
    table.attack("giant", "greataxe", "mira")
    with pytest.raises(ImpossibleError, match="not an open question"):
        table.send("answer", replies=[{"question": "save/mira/1", "total": 10}])


def test_a_redirected_push_keeps_the_dice_already_thrown(table):
    table.attack("giant", "greataxe", "mira")
    table.answer(22, 27, "pass", "no")
    table.send("redirect", direction="N")
    assert table.asked == ["Mira: Acrobatics check to stay up, DC 10"]
    assert (table["mira"]["hp"], table["mira"]["at"]) == (31, parse_square("H1"))


def test_the_preview_gives_the_chance_of_each_landing(table):
    table.attack("giant", "greataxe", "mira")
    shown = preview(table.journal.head().saved, table.journal.pending())
    # A hit needs 9 or more. Over the edge needs 27 damage: 21 or more on 3d12, or on 6d12.
    ways = [0] * 73
    ways[0] = 1
    over = {}
    for dice in range(1, 7):
        ways = [sum(ways[max(0, total - 12) : total]) for total in range(73)]
        over[dice] = sum(ways[21:]) / 12**dice
    assert shown["chances"][0] == {"label": "hit", "chance": 0.6}
    [landing] = shown["landings"]
    assert landing["at"] == parse_square("I2")
    assert landing["chance"] == pytest.approx(11 / 20 * over[3] + 1 / 20 * over[6])
