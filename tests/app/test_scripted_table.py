import pytest

from knockabout import api
from tests.table.sitting import LEDGE, Sitting, begun, table_of


def test_every_roll_is_left_open_even_a_monsters():
    table = table_of(LEDGE)
    table.send("start")
    assert [one.who for one in table.questions] == ["giant", "mira", "oda", "hob-1"]


def test_a_question_gives_every_die_its_bonus_and_its_dc():
    table = begun(LEDGE)
    table.send("add-condition", creature="giant", condition="blessed")
    table.send("use", actor="giant", action="greataxe", targets=["mira"])
    [attack] = table.questions
    assert (attack.kind, attack.sides, attack.bonus, attack.dc) == ("test", [20, 4], 9, 18)
    table.answer("pass")
    [damage] = table.questions
    assert (damage.kind, damage.sides, damage.bonus, damage.dc) == ("total", [12] * 3, 6, None)


def test_a_creature_is_given_as_far_as_the_open_command_has_got():
    table = begun(LEDGE)
    table.send("use", actor="giant", action="greataxe", targets=["mira"])
    table.answer("pass")
    table.answer([10, 2, 9])
    assert table.questions and table.creature("mira")["hp"] == 58 - 27
    assert "Mira goes over the edge." in table.told


def test_a_creature_is_given_as_it_now_is():
    table = begun(LEDGE)
    for condition in ("slowed", "shielded", "prone"):
        table.send("add-condition", creature="mira", condition=condition)
    mira = table.creature("mira")
    assert (mira["speed_ft"], mira["ac"], mira["at"]) == (30 - 10, 18 + 5, "H2")
    assert set(mira["statuses"]) == {"slowed", "shielded", "prone"}


def test_what_is_against_the_rules_is_raised_unless_insisted_on():
    table = begun(LEDGE)
    with pytest.raises(api.IllegalError, match="not Mira's turn"):
        table.send("move", actor="mira", to="H1")
    assert table.creature("mira")["at"] == "H2"
    table.send("move", actor="mira", to="H1", anyway=True)
    assert table.creature("mira")["at"] == "H1"


@pytest.mark.parametrize(
    ("kind", "fields", "cause"),
    [
        ("dance", {}, "dance"),
        ("move", {"actor": "mira"}, "to"),
        ("move", {"actor": "mira", "to": "there"}, "there"),
        ("edit", {"creature": "nobody", "hp": 1}, "nobody"),
    ],
)
def test_a_bad_message_names_its_cause(kind, fields, cause):
    with pytest.raises(api.InputError, match=cause):
        begun(LEDGE).send(kind, **fields)


def test_there_must_be_a_question_to_answer():
    with pytest.raises(api.InputError, match="no question is open"):
        table_of(LEDGE).answer(3)


def test_playing_leaves_the_encounter_as_it_was():
    bridge = api.load("bridge")
    api.table(bridge).send("edit", creature="mira", hp=1)
    assert api.table(bridge).creature("mira")["hp"] > 1


def test_a_campaigns_fight_is_played_and_saved_without_changing_who_rolls(tmp_path):
    path = tmp_path / "campaign.sqlite"
    Sitting(path, typed=False).campaign.close()
    with api.table(campaign=path) as table:
        table.send("start")
        assert table.questions[0].who == "giant"
    page = Sitting.resuming(path)
    assert page.asked[0].startswith("Giant")
    assert page.view["preferences"]["app_rolls_for"] == ["foes"]
    page.campaign.close()


def test_a_missing_campaign_is_not_created(tmp_path):
    with pytest.raises(api.InputError, match="no such file"):
        api.table(campaign=tmp_path / "typo.sqlite")
    assert not list(tmp_path.iterdir())


def test_a_long_fall_is_among_the_statuses():
    table = begun(LEDGE.replace("-60", "-2000").replace('"precipice", ', ""))
    table.send(
        "improvise",
        actor="giant",
        attack={"name": "a gust", "push_ft": 5},
        targets=["mira"],
        direction="E",
    )
    assert "falling" in table.creature("mira")["statuses"]


def test_one_on_a_wall_is_clinging():
    table = begun(LEDGE)
    table.send("edit", creature="mira", altitude_ft=10)
    assert table.creature("mira")["statuses"] == ["clinging"]


def test_an_examples_name_stands_for_its_encounter():
    assert api.table("bridge").creature("mira") == api.table(api.load("bridge")).creature("mira")
    assert api.simulate("skirmish", fights=2, workers=1)["fights"] == 2
    assert len(api.compare("skirmish", "none", "knockdown", fights=2, workers=1)["arms"]) == 2
    assert api.odds("bridge", "giant", "greataxe", "mira", at={"mira": "O6"}).exact


def test_one_setting_needs_no_list():
    setting = "knockdown.spells=false"
    assert api.load("bridge", settings=setting).spec == api.load("bridge", settings=[setting]).spec


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: api.simulate("bridge", fights=2.5), "fights: must be a whole number"),
        (lambda: api.simulate("bridge", fights=1, workers=0), "workers: must be at least 1"),
        (lambda: api.simulate("bridge", fights=1, seed=None), "seed: must be a whole number"),
        (lambda: api.compare("bridge", "none", 500), "rules: must be text"),
        (lambda: api.load("bridge", settings={"a.b": "c"}), "must be text, not a table"),
        (lambda: api.load(None), "the name of a file or an example"),
        (lambda: api.table(7), "the name of a file or an example"),
        (lambda: api.odds("bridge", "giant", "greataxe", None), "target: must be text"),
        (lambda: api.odds("bridge", "giant", "greataxe", "mira", at="O6"), "at: must be a table"),
        (lambda: api.table("bridge").creature(3), "unknown creature"),
    ],
)
def test_an_argument_of_the_wrong_kind_is_named(call, cause):
    with pytest.raises(api.InputError, match=cause):
        call()


def test_a_number_answers_a_question_of_distance():
    table = begun(LEDGE.replace('"precipice", ', ""), mapless=True)
    table.send("improvise", actor="giant", attack={"name": "a gust", "push_ft": 5}, targets="mira")
    table.answer("a ledge")
    table.answer(70)
    assert "Mira falls 70 ft." in table.told


def test_faces_and_totals_are_read_in_any_plain_form():
    table = begun(LEDGE)
    table.send("use", actor="giant", action="greataxe", targets=["mira"])
    with pytest.raises(api.InputError, match="1 die is needed, not 2"):
        table.answer([3, 4])
    table.answer("25")
    table.answer((10, 2, 9))
    assert table.creature("mira")["hp"] == 58 - 27
