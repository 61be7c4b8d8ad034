"""A status ends in many ways, and each has the same consequences."""

import pytest

from knockabout.engine.health.wounds import kill
from knockabout.engine.movement.settling import settle
from knockabout.engine.statuses.applying import leave_fight
from tests.support import foe
from tests.support.steps import FLOOR, act, apply, damage, facing, roll, save

ON_ENDING = {"name": "sting", "trigger": "ends", "steps": [damage("3 psychic")]}
WOLF = {"do": "form", "form": "wolf"}  # 11 HP


def stinging(**keys):
    """A status that deals its bearer 3 damage as it ends."""
    return {"name": "sting", "actions": [ON_ENDING], **keys}


def play(stage, *names):
    for name in names:
        stage.use("brute", name, "mira")
        stage.play(settle)
    return stage


@pytest.mark.parametrize("cause", [FLOOR, apply(conditions="stunned")])
def test_a_status_that_a_condition_rules_out_sets_off_its_ending(cause):
    stance = apply(status=stinging(ends_if=["prone", "stunned"]))
    stage = play(facing([act(stance), act(cause, name="upset")]), "act", "upset")
    assert (stage.damage("mira"), "sting" in stage.state("mira")) == (3, False)


def test_a_status_that_is_used_up_sets_off_its_ending():
    marked = stinging(modifiers=[{"to": "attacks against", "add": 1, "once": True}])
    stage = play(facing([act(apply(status=marked)), act(roll(FLOOR), name="jab")]), "act")
    stage.use("brute", "jab", "mira", ("attack", 2))
    assert stage.damage("mira") == 3


def test_a_grapple_that_breaks_sets_off_its_ending_and_leaves_other_statuses_alone():
    grip = apply(status=stinging(), conditions="grappled", escape_dc=12)
    stage = play(facing(act(grip, apply(name="spit", conditions="blinded"))), "act")
    stage.play(lambda scene: kill(scene, stage["brute"]))
    stage.play(settle)
    assert (stage.damage("mira"), stage.state("mira")) == (3, {"spit", "blinded"})


def test_a_status_that_forbids_concentration_ends_the_spell():
    curse = act(apply(conditions="blinded"), concentration=True)
    fury = act(apply(status={"name": "fury", "powers": ["no concentration"]}), name="fury")
    stage = play(facing([curse, fury]), "act")
    stage.use("brute", "fury", "brute")
    assert (stage["brute"].concentrating, stage.state("mira")) == ("", set())


def two_casters(spell, *answers):
    """The brute's spell is on Mira, and the hag's is on the brute."""
    stage = facing(spell, foe("hag", "A3", attack=spell))
    stage.use("hag", "act", "brute", *answers)
    stage.use("brute", "act", "mira", *answers)
    return stage


def test_one_casters_lapse_leaves_the_same_spell_of_another():
    stage = two_casters(act(apply(conditions="deafened"), concentration=True))
    stage.play(lambda scene: kill(scene, stage["hag"]))
    assert (stage.state("brute"), "deafened" in stage.state("mira")) == (set(), True)


def test_one_casters_lapse_leaves_the_zone_of_another():
    area = {"shape": "sphere", "size_ft": 5}
    fog = act({"do": "zone", "obscures": True}, area=area, concentration=True)
    stage = facing(fog, foe("hag", "A5", attack=fog))
    for caster in ("brute", "hag"):
        stage.use(caster, "act")
    stage.play(lambda scene: kill(scene, stage["hag"]))
    assert [zone.source for zone in stage.fight.zones] == [stage["brute"].index]


@pytest.mark.parametrize("effect", [{"conditions": "deafened"}, {"status": {"name": "curse"}}])
def test_a_spell_that_holds_nobody_is_over_though_another_casters_goes_on(effect):
    spell = act(save(apply(**effect)), concentration=True)
    stage = facing(spell, foe("hag", "A3", attack=spell))
    stage.use("hag", "act", "mira", ("save", 1))
    stage.use("brute", "act", "mira", ("save", 20))
    stage.play(settle)
    assert (stage["brute"].concentrating, stage["hag"].concentrating) == ("", "act")


def test_a_spell_whose_lasting_part_is_the_gms_goes_on():
    stage = play(facing(act(damage("1 fire"), FLOOR, concentration=True)), "act")
    assert stage["brute"].concentrating == "act"


def test_an_aura_confers_its_status_on_those_within_it():
    aura = {"size_ft": 15, "affects": "enemies", "confers": {"name": "dread"}}
    stage = facing(act(apply(status={"name": "dire", "aura": aura}), on_self=True))
    stage.use("brute", "act")
    stage.play(settle)
    assert "dread" in stage.state("mira")


def test_one_who_is_carried_falls_with_the_flier_that_held_it():
    stage = facing(
        act(apply(conditions="grappled", escape_dc=12), apply(name="venom", conditions="stunned")),
        brute={"fly_ft": 30, "altitude_ft": 20},
        mira={"at": "B1", "fly_ft": 30, "altitude_ft": 20},
    )
    stage.use("brute", "act", "mira")
    stage.play(settle)
    assert stage["mira"].z_ft == 20
    stage.play(lambda scene: kill(scene, stage["brute"]))
    stage.play(settle, ("fall.damage", 7), ("fall.damage", 7))
    assert (stage["brute"].z_ft, stage["mira"].z_ft) == (0, 0)


def test_a_summoned_creature_vanishes_when_its_summoner_leaves():
    stage = facing(act({"do": "summon", "form": "wolf"}, concentration=True))
    stage.use("brute", "act", at="B3")
    stage.play(lambda scene: leave_fight(scene, stage["brute"]))
    assert sum(line.endswith("vanishes.") for line in stage.transcript.public) == 1
    assert "gone" in stage.state(stage.fight.creatures[-1].id)


@pytest.mark.parametrize(("dealt", "hp"), [(10, 1), (11, 100), (15, 96), (111, 0)])
def test_damage_beyond_a_forms_hit_points_goes_to_its_own(dealt, hp):
    stage = facing([act(WOLF), act(damage(f"{dealt} force"), name="smite")])
    play(stage, "act", "smite")
    told = stage.transcript.public + stage.transcript.private
    assert stage["mira"].hp == hp
    assert ("Mira is back in its own form." in told) == (dealt >= 11)
    assert (f"Mira has {hp} HP." in told) == (dealt >= 11)


@pytest.mark.parametrize(("dealt", "hp", "ac"), [(10, 100, 13), (11, 100, 10), (15, 96, 10)])
def test_a_form_of_temporary_hit_points_ends_with_them(dealt, hp, ac):
    form = WOLF | {"hp": "temporary"}
    stage = play(facing([act(form), act(damage(f"{dealt} force"), name="smite")]), "act", "smite")
    assert (stage["mira"].hp, stage["mira"].stats.ac) == (hp, ac)


def test_a_forms_temporary_hit_points_go_when_it_ends():
    stage = play(facing(act(WOLF | {"hp": "temporary"}, concentration=True)), "act")
    assert stage["mira"].temp_hp == 11
    stage.play(lambda scene: kill(scene, stage["brute"]))
    assert stage["mira"].temp_hp == 0


def test_one_who_is_killed_outright_dies_in_its_own_form():
    stage = play(facing([act(WOLF), act({"do": "kill"}, name="slay")]), "act", "slay")
    assert (stage["mira"].hp, stage["mira"].max_hp, stage["mira"].stats.ac) == (0, 100, 10)
