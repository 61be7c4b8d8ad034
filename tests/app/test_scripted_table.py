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
