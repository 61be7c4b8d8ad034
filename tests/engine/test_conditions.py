"""The parts of the SRDs' conditions that go beyond a roll's advantage."""

import pytest

from knockabout import api
from knockabout.engine.dice.dice import ADVANTAGE, DISADVANTAGE, STRAIGHT
from knockabout.engine.health.wounds import set_exhaustion
from knockabout.engine.model.active_status import ActiveStatus
from knockabout.engine.model.conditions import FRIGHTENED, PETRIFIED
from knockabout.engine.model.terms import STR
from knockabout.engine.rolls.d20 import check_roll_mode
from knockabout.engine.rolls.initiative import roll_initiative
from knockabout.engine.statuses.applying import end_conditions
from tests.support import Stage, attack, duel, foe, hero, monster
from tests.support.playing import at_table, statuses

HEALER = {"ability": "wis", "spells": ["cure wounds", "healing word", "spare the dying"]}


def afraid(**setting):
    table = at_table(Stage(hero("mira", "C2"), foe("ghost", "G2"), **setting))
    table.send("add-condition", creature="mira", condition="frightened", source="ghost")
    return table


def test_walking_toward_the_source_of_a_fear_draws_a_warning():
    table = afraid()
    with pytest.raises(api.IllegalError, match="Mira is frightened of Ghost"):
        table.send("move", actor="mira", to="D2")
    table.send("move", actor="mira", to="C4")
    table.send("move", actor="mira", to="B4")
    table.send("move", actor="mira", to="C4", anyway=True)
    assert table.creature("mira")["at"] == "C4"


def test_so_does_a_jump_toward_it_and_it_comes_with_any_other_warning():
    table = afraid(grid="...vvvv ...vvvv ...vvvv")
    table.send("next")
    with pytest.raises(api.IllegalError, match=r"not Mira's turn\.\nMira is frightened"):
        table.send("move", actor="mira", to="D2", jump=True)


@pytest.mark.parametrize(("between", "edge"), [(".", DISADVANTAGE), ("#", STRAIGHT)])
def test_fear_hampers_only_while_its_source_is_in_sight(between, edge):
    stage = duel("1 fire", foe("ghost", "E1"), grid=f"...{between}.")
    stage["mira"].set_statuses(
        (ActiveStatus("fear", conditions=FRIGHTENED, source=stage["ghost"].index),)
    )
    assert stage.aim("mira", "unarmed strike", "brute").roll_mode == edge
    assert check_roll_mode(stage.fight, stage["mira"], STR) == edge


def test_without_a_map_the_source_of_a_fear_is_in_sight():
    table = at_table(duel("1 fire", hero("ghost", "E1")), mapless=True)
    table.send("add-condition", creature="brute", condition="frightened", source="ghost")
    table.send("use", actor="brute", action="strike", targets=["mira"])
    assert "Disadvantage: the attacker is frightened." in table.told


@pytest.mark.parametrize(
    ("edition", "level", "most"), [(2014, 3, 41), (2014, 4, 20), (2024, 4, 41)]
)
def test_2014s_fourth_level_of_exhaustion_halves_the_hp_maximum(edition, level, most):
    cleric = hero("oda", "A1", spellcasting=HEALER)
    table = at_table(Stage(cleric, hero("mira", "B1", hp=41), edition=edition))
    table.send("edit", creature="mira", exhaustion=level)
    assert (table.creature("mira")["hp"], table.creature("mira")["max_hp"]) == (most, most)
    table.send("edit", creature="mira", hp=most - 1)
    table.send("use", actor="oda", action="cure wounds", targets=["mira"])
    table.answer(8)
    table.send("edit", creature="mira", exhaustion=0)
    assert (table.creature("mira")["hp"], table.creature("mira")["max_hp"]) == (most, 41)


@pytest.mark.parametrize(("damage", "life"), [(39, "dying"), (40, "dead")])
def test_massive_damage_is_measured_against_the_halved_maximum(damage, life):
    stage = duel(f"{damage} fire", target={"hp": 40})
    stage.play(lambda scene: set_exhaustion(scene, stage["mira"], 4))
    stage.hit()
    assert stage["mira"].life == life


@pytest.mark.parametrize("edition", [2014, 2024])
def test_the_sixth_level_of_exhaustion_kills(edition):
    table = at_table(duel("1 fire", edition=edition))
    table.send("edit", creature="mira", exhaustion=6)
    assert (table.creature("mira")["life"], table.creature("mira")["hp"]) == ("dead", 0)


@pytest.mark.parametrize("spell", ["cure wounds", "healing word"])
@pytest.mark.parametrize("patient", ["zombie", "animated armor"])
@pytest.mark.parametrize(("edition", "hp"), [(2014, 5), (2024, 9)])
def test_2014s_healing_spells_do_nothing_for_undead_and_constructs(spell, patient, edition, hp):
    cleric = hero("oda", "A1", spellcasting=HEALER)
    stage = Stage(cleric, monster(patient, "B1", id="it", current_hp=5), edition=edition)
    stage.use("oda", spell, "it", *[("healing", 4)] * (edition == 2024))
    assert stage["it"].hp == hp


@pytest.mark.parametrize(("edition", "taken"), [(2014, 3), (2024, 8)])
def test_the_petrified_take_no_poison_damage_in_2014_and_are_never_poisoned(edition, taken):
    venom = {"effect": {"conditions": "poisoned", "save": {"ability": "con", "dc": 10}}}
    stone = {"conditions": ["petrified"]}
    stage = duel("10 poison + 6 fire", strike=venom, target=stone, edition=edition)
    stage.hit()
    assert (stage.damage("mira"), "strike" in stage.state("mira")) == (taken, False)


def test_petrifaction_suspends_a_poison_and_does_not_cure_it():
    stage = duel("1 fire", target={"conditions": ["poisoned", "petrified"]})
    assert stage.aim("mira", "unarmed strike", "brute").disadvantages == ()
    end_conditions(stage["mira"], PETRIFIED)
    assert stage.aim("mira", "unarmed strike", "brute").roll_mode == DISADVANTAGE


@pytest.mark.parametrize(
    ("edition", "condition", "edge"),
    [(2024, "invisible", ADVANTAGE), (2024, "stunned", DISADVANTAGE), (2014, "stunned", STRAIGHT)],
)
def test_2024s_conditions_bear_on_initiative(edition, condition, edge):
    stage = Stage(hero("mira", "A1", conditions=[condition]), edition=edition)
    script = stage.play(lambda scene: roll_initiative(scene, [stage["mira"]]), ("initiative", 9))
    assert script["initiative"].roll_mode == edge


@pytest.mark.parametrize(
    ("damage", "line"),
    [
        (24, "Mira takes 24 fire: 30 temporary HP to 6."),
        (34, "Mira takes 34 fire: 30 temporary HP to 0, and 60 HP to 56."),
    ],
)
def test_the_line_for_damage_tells_of_temporary_hp(damage, line):
    stage = duel(f"{damage} fire", target={"hp": 60, "temp_hp": 30})
    stage.hit()
    assert stage.transcript.private == [line]


def trio():
    return at_table(Stage(foe("brute", "A1"), hero("oda", "B1"), hero("mira", "C1")))


def turns_under(table, condition):
    """Whose turns begin while Mira has it."""
    turns = []
    for _ in range(9):
        table.send("next")
        turns += [table.current] * (condition in statuses(table, "mira"))
    return turns


@pytest.mark.parametrize("condition", ["stunned", "prone"])
@pytest.mark.parametrize("source", [None, "oda"])
@pytest.mark.parametrize("rounds", [1, 2])
def test_a_condition_for_some_rounds_covers_as_many_of_its_victims_turns(condition, source, rounds):
    table = trio()
    table.send("add-condition", creature="mira", condition=condition, rounds=rounds, source=source)
    assert (
        turns_under(table, condition) == ["oda", "mira", "brute", "oda", "mira"][: 3 * rounds - 1]
    )


def test_one_added_on_the_victims_own_turn_lasts_until_its_next():
    table = trio()
    table.send("next")
    table.send("next")
    table.send("add-condition", creature="mira", condition="blinded", rounds=1)
    assert turns_under(table, "blinded") == ["brute", "oda"]


def test_an_improvised_one_covers_the_next_turn_of_each_victim():
    table = trio()
    gas = {"name": "gas", "effect": {"conditions": "poisoned", "rounds": 1}}
    table.send("improvise", attack=gas, targets=["oda", "mira"])
    assert turns_under(table, "poisoned") == ["oda", "mira"]


@pytest.mark.parametrize(
    "ending",
    [("stand", {"actor": "brute"}), ("end-condition", {"creature": "brute", "name": "prone"})],
)
def test_a_timed_prone_can_be_ended_early(ending):
    table = trio()
    table.send("add-condition", creature="brute", condition="prone", rounds=3)
    table.send(ending[0], **ending[1])
    assert statuses(table, "brute") == set()


@pytest.mark.parametrize("order", [1, -1])
def test_a_sleeper_does_not_get_up_when_a_timed_prone_runs_out(order):
    table = trio()
    for fields in [{"condition": "prone", "rounds": 1}, {"condition": "unconscious"}][::order]:
        table.send("add-condition", creature="mira", **fields)
    assert len(turns_under(table, "prone")) == 9


def test_an_attacks_own_condition_for_a_round_ends_as_its_next_turn_starts():
    daze = attack("1 fire", effect={"conditions": "blinded", "rounds": 1})
    table = at_table(Stage(foe("brute", "B1", attack=daze), hero("mira", "C1"), hero("oda", "A1")))
    table.send("use", actor="brute", action="strike", targets=["mira"])
    table.answer("pass")
    assert turns_under(table, "blinded") == ["mira", "oda"]
