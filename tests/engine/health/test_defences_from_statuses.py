"""What statuses do to damage and to healing."""

import pytest

from knockabout.engine.dice.dice import ADVANTAGE, STRAIGHT
from knockabout.errors import InputError
from tests.support import attack, duel
from tests.support.steps import act, apply, damage, facing, roll, save, trait


def modified(*modifiers):
    return trait(modifiers=list(modifiers))


def hit_by(dice, target=None, attacker=None, strike=None, answers=()):
    stage = duel(dice, target=target, attacker=attacker, strike=strike)
    stage.hit(*answers)
    return stage.damage("mira")


@pytest.mark.parametrize(
    ("to", "types", "taken"),
    [
        ("vulnerability", "fire", 13 * 2 + 5),
        ("immunity", "fire", 5),
        ("resistance", "fire", 6 + 5),
        ("resistance", "all", 6 + 2),
        ("immunity", ["cold", "fire"], 0),
    ],
)
def test_a_status_gives_a_defence_against_its_types(to, types, taken):
    assert hit_by("13 fire + 5 cold", modified({"to": to, "types": types})) == taken


@pytest.mark.parametrize(("magical", "taken"), [(False, 7), (True, 14)])
def test_resistance_to_nonmagical_blows_lets_magic_through(magical, taken):
    stony = modified({"to": "resistance", "types": "nonmagical slashing"})
    assert hit_by("14 slashing", stony, strike={"magical": magical}) == taken


@pytest.mark.parametrize(
    ("keys", "taken"),
    [
        ({"add": -3}, 15),
        ({"add": -30}, 0),
        ({"add": -7, "types": "cold"}, 13),
        ({"add": -7, "types": "acid"}, 18),
        ({"percent": 50}, 9),
        ({"add": -3, "when": {"melee": False}}, 18),
        ({"add": -3, "unless": "prone"}, 15),
    ],
)
@pytest.mark.parametrize("to", ["damage taken", "damage dealt"])
def test_a_reduction_comes_off_the_types_that_it_covers(to, keys, taken):
    whose = "target" if to == "damage taken" else "attacker"
    assert hit_by("13 fire + 5 cold", **{whose: modified({"to": to, **keys})}) == taken


def test_a_reduction_is_suspended_by_its_bearers_condition():
    tough = modified({"to": "damage taken", "add": -3, "unless": "deafened"})
    assert hit_by("13 fire", tough | {"conditions": ["deafened"]}) == 13


def test_a_reduction_comes_before_resistance():
    tough = modified({"to": "damage taken", "add": -3}) | {"resist": ["fire"]}
    assert hit_by("13 fire", tough) == 5


def test_a_reduction_counts_for_damage_that_follows_a_hit():
    later = {"do": "if", "when": {"hurt": True}, "then": [damage("5 cold")]}
    stage = facing(
        act(roll(damage("9 fire"), later)), mira=modified({"to": "damage taken", "add": -3})
    )
    stage.use("brute", "act", "mira", ("attack", 15))
    assert stage.damage("mira") == 6 + 2


def test_a_reduction_counts_for_a_fall_and_in_its_odds():
    padded = modified({"to": "damage taken", "dice": "-1d4", "types": "bludgeoning"})
    stage = duel("0 fire", target=padded, strike={"push_ft": 5}, grid="..v")
    odds = stage.odds("brute", "strike", "mira", given="hit")
    assert (min(odds.damage), max(odds.damage)) == (6 - 4, 36 - 1)
    stage.hit(("fall.damage", 20), ("reduction", 3))
    assert stage.damage("mira") == 17


def test_one_who_deals_less_damage_takes_as_much_from_its_own_steps():
    weak = modified({"to": "damage dealt", "add": -3})
    stage = facing(act(damage("9 fire"), on_self=True), brute=weak)
    stage.use("brute", "act")
    assert stage.damage("brute") == 9


@pytest.mark.parametrize(
    ("step", "hp", "temp_hp"),
    [
        ({"do": "heal", "amount": "damage / 2"}, 54, 0),
        ({"do": "heal", "heal": "3", "amount": "damage"}, 62, 0),
        ({"do": "temporary hp", "hp": "1", "amount": "damage"}, 50, 10),
    ],
)
def test_an_amount_of_healing_can_follow_from_the_damage(step, hp, temp_hp):
    stage = facing(act(roll(damage("9 fire"), {"do": "self", "steps": [step]})))
    stage["brute"].hp = 50
    stage.use("brute", "act", "mira", ("attack", 15))
    assert (stage["brute"].hp, stage["brute"].temp_hp) == (hp, temp_hp)


@pytest.mark.parametrize(
    ("against", "failure", "mode"),
    [
        ("poison", damage("1 poison"), ADVANTAGE),
        ("poison", damage("1 fire"), STRAIGHT),
        (["charmed", "frightened"], apply(conditions="frightened"), ADVANTAGE),
        ("charmed", apply(conditions="frightened"), STRAIGHT),
        ("death", apply(conditions="frightened"), STRAIGHT),
    ],
)
def test_a_save_is_against_what_its_failure_would_bring(against, failure, mode):
    hardy = modified({"to": "saves", "against": against, "roll": "advantage"})
    stage = facing(act(save(failure)), mira=hardy)
    assert stage.use("brute", "act", "mira", ("save", 20))["save"].roll_mode == mode


def test_a_save_can_be_against_losing_concentration():
    steady = modified({"to": "saves", "against": "concentration", "roll": "advantage"})
    stage = duel("5 fire", target=steady)
    stage["mira"].concentrate_on("a spell")
    assert stage.hit(("concentration", 20))["concentration"].roll_mode == ADVANTAGE


def test_a_trigger_for_dealing_damage_acts_on_whoever_was_hurt():
    brand = {"name": "brand", "trigger": "deals damage", "when": {"damage_types": "fire"}}
    branding = trait(actions=[brand | {"steps": [apply(conditions="blinded")]}])
    stage = facing([attack("5 cold", name="chill"), attack("5 fire")], brute=branding)
    stage.use("brute", "chill", "mira", ("attack", 15))
    assert not stage.state("mira")
    stage.use("brute", "strike", "mira", ("attack", 15))
    assert "blinded" in stage.state("mira")


def lasting(**keys):
    return apply(status={"name": "odd", **keys})


@pytest.mark.parametrize(
    ("step", "fault"),
    [
        (lasting(modifiers=[{"to": "damage taken", "add": 2}]), "can only go down"),
        (lasting(modifiers=[{"to": "damage dealt", "dice": "1d4"}]), "can only go down"),
        (lasting(modifiers=[{"to": "immunity"}]), "needs types"),
        (lasting(modifiers=[{"to": "damage", "add": 1, "types": "nonmagical fire"}]), "nonmagical"),
        (lasting(immune_from="fiend"), "immune_from needs immune"),
        (lasting(ends_when={"enemy": True}), "ends_when needs ends_on"),
        (lasting(ends_on="takes damge"), 'Did you mean "takes damage"'),
        (lasting(tether_ft=5, lasts_in="fog"), "has both"),
        ({"do": "heal"}, "needs heal or amount"),
        ({"do": "share damage"}, "trigger is takes damage"),
        ({"do": "disperse", "zones": "fog"}, "needs an action with an area"),
        ({"do": "end", "curses": True, "given": True}, "given needs statuses"),
    ],
)
def test_what_could_not_run_is_refused(step, fault):
    with pytest.raises(InputError, match=fault):
        facing(act(step))


def test_a_trait_cannot_be_used_up():
    with pytest.raises(InputError, match="a trait never ends"):
        facing(act(damage("1 fire")), mira=trait(ends_on="attacks"))
