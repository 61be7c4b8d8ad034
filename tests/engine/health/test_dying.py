import pytest

from knockabout.engine.health.dying import heal, roll_death_save
from knockabout.engine.time_passing import pass_hours
from tests.support import attack, duel, foe, hero


def dying(*others, **keys):
    stage = duel("5 slashing", *others, target={"hp": 20, "current_hp": 5}, **keys)
    stage.hit()
    return stage


def after_death_saves(stage, *faces):
    for face in faces:
        stage.play(lambda scene: roll_death_save(scene, stage["mira"]), ("death.save", face))
    return stage["mira"].life, stage["mira"].hp


def test_temporary_hp_go_first():
    stage = duel("8 fire", target={"temp_hp": 5})
    stage.hit()
    assert (stage["mira"].temp_hp, stage.damage("mira")) == (0, 3)


@pytest.mark.parametrize(
    ("pc", "damage", "life"), [(False, 5, "dead"), (True, 24, "dying"), (True, 25, "dead")]
)
def test_a_monster_dies_at_0_hp_and_a_pc_by_leftover_damage(pc, damage, life):
    stage = duel(f"{damage} fire", target={"pc": pc, "hp": 20, "current_hp": 5})
    stage.hit()
    assert stage["mira"].life == life


@pytest.mark.parametrize(
    ("faces", "end"),
    [
        ((10, 9, 10, 9), ("dying", 0)),
        ((10, 9, 10, 9, 10), ("stable", 0)),
        ((10, 9, 10, 9, 9), ("dead", 0)),
        ((1,), ("dying", 0)),
        ((1, 9), ("dead", 0)),
        ((9, 9, 20), ("alive", 1)),
    ],
)
def test_three_death_saves_of_a_kind_decide(faces, end):
    assert after_death_saves(dying(), *faces) == end


def test_a_dying_pc_saves_at_the_start_of_its_turn_which_is_then_skipped():
    stage = dying().begin()
    stage.end_turn(("death.save", 10))
    assert (stage.fight.current.id, stage.fight.round) == ("brute", 2)


@pytest.mark.parametrize(("attacker", "faces_left"), [("brute", 1), ("archer", 2)])
def test_damage_at_0_hp_is_a_failure_and_a_critical_hit_is_two(attacker, faces_left):
    stage = dying(foe("archer", "E1", attack={"name": "strike", "weapon": "blowgun"}))
    stage.use(attacker, "strike", "mira", ("attack", 15))
    assert after_death_saves(stage, *[9] * (faces_left - 1)) == ("dying", 0)
    assert after_death_saves(stage, 9) == ("dead", 0)


@pytest.mark.parametrize(("face", "life"), [(9, "dying"), (10, "stable")])
def test_dc_10_medicine_stabilises(face, life):
    stage = dying(hero("oda", "B2"))
    stage.do("oda", "stabilise", ("first-aid", face), on="mira")
    assert stage["mira"].life == life


def test_healing_wakes_the_dying_prone_and_stops_at_the_maximum():
    stage = dying()
    stage.play(lambda scene: heal(scene, stage["mira"], 50))
    assert (stage["mira"].hp, stage.state("mira")) == (20, {"prone"})


def test_a_body_that_wakes_under_a_foe_finds_room():
    stage = dying()
    stage.move("brute", "B1")
    stage.play(lambda scene: heal(scene, stage["mira"], 1))
    assert stage.square("mira") != "B1"


@pytest.mark.parametrize(("edition", "hp", "life"), [(2014, 0, "stable"), (2024, 1, "alive")])
def test_knocking_out_follows_the_edition(edition, hp, life):
    stage = duel("9 slashing", target={"pc": False, "current_hp": 5}, edition=edition)
    stage.hit(manner="knock out")
    assert (stage["mira"].hp, stage["mira"].life) == (hp, life)
    assert "unconscious" in stage.state("mira")


@pytest.mark.parametrize(
    "rouse",
    [
        lambda stage: stage.play(lambda scene: pass_hours(scene, 1)),
        lambda stage: stage.play(lambda scene: heal(scene, stage["mira"], 1)),
        lambda stage: stage.do("brute", "stabilise", ("first-aid", 10), on="mira"),
    ],
)
def test_a_2024_knock_out_ends_with_a_rest_healing_or_first_aid(rouse):
    stage = duel("9 slashing", target={"current_hp": 5}, edition=2024)
    stage.hit(manner="knock out")
    rouse(stage)
    assert stage.state("mira") == {"prone"}


@pytest.mark.parametrize(
    ("edition", "damage", "dc"), [(2014, 5, 10), (2014, 23, 11), (2014, 80, 40), (2024, 80, 30)]
)
def test_the_concentration_dc_is_half_the_damage(edition, damage, dc):
    stage = duel(f"{damage} fire", edition=edition)
    stage["mira"].concentrate_on("hex")
    save = stage.hit(("concentration", 9))["concentration"]
    assert (save.about, save.dc, stage["mira"].concentrating) == ("Constitution", dc, "")


def test_one_who_is_killed_while_knocked_out_does_not_wake():
    stage = duel("9 slashing", target={"pc": False, "current_hp": 5}, edition=2024)
    stage.hit(manner="knock out")
    stage.hit()
    stage.play(lambda scene: pass_hours(scene, 1))
    assert stage["mira"].life == "dead"


@pytest.mark.parametrize(("damage", "life"), [(19, "dying"), (20, "dead")])
def test_damage_at_0_hp_kills_outright_from_the_hp_maximum(damage, life):
    stage = duel(f"{damage} fire", strike={"reach_ft": 10}, target={"hp": 20, "at": "C1"})
    stage["mira"].hp = 1
    stage.hit()
    stage.hit()
    assert stage["mira"].life == life


def test_dropping_ends_concentration_with_no_save():
    stage = duel("5 slashing", target={"current_hp": 5})
    stage["mira"].concentrate_on("hex")
    stage.hit()
    assert stage["mira"].concentrating == ""


def test_a_blow_to_a_dead_pc_does_not_make_it_dying():
    stage = duel("50 fire", foe("other", "B2", attack=attack("1 fire")), target={"hp": 20})
    stage.hit()
    stage.use("other", "strike", "mira", ("attack", 15))
    assert stage["mira"].life == "dead"
