"""What a GM writes from the manual either does as it says, or is refused on loading."""

import pytest

from knockabout import api
from knockabout.errors import InputError
from tests.content.gm import Gm, fighter, orc
from tests.support import Stage

FIRE = {"do": "damage", "damage": "3 fire"}
FLOOR = {"do": "floor"}
JAB = {"name": "jab", "to_hit": 5, "damage": "4 piercing"}
DART = {"name": "dart", "to_hit": 5, "damage": "4 cold", "range_ft": 30}


def act(*steps, **keys):
    return {"name": "act", "steps": list(steps), **keys}


def strike(*steps):
    return act({"do": "attack", "to_hit": 5, "hit": [FIRE, *steps]})


def floors_if(**when):
    return {"do": "if", "when": when, "then": [FLOOR]}


def granting(**action):
    return [{"name": "gift", "actions": [{"name": "gift", **action}]}]


def attacked_with(name, *answers, **action):
    gm = Gm(fighter(trait=granting(**action)), orc(attack=[JAB, DART]))
    gm.use("orc", name, "bron", "pass", *answers, anyway=True)
    return gm


def test_a_granted_action_reaches_5_ft_pushes_and_has_a_dc_as_any_attack_does():
    gift = granting(save={"ability": "con"}, ability="cha", damage="3 fire", push_ft=10)
    gm = Gm(fighter(trait=gift, cha=16, proficiency=4), orc())
    [save] = gm.use("bron", "gift", "orc", "fail")
    assert (save.dc, gm.lost("orc"), gm["orc"]["at"]) == (8 + 4 + 3, 3, "F6")


def test_a_granted_reaction_with_no_reach_is_offered_against_one_beside_it():
    gm = attacked_with("jab", "yes", trigger="hit", cost="reaction", steps=[FIRE])
    assert gm.lost("orc") == 3


def test_an_applied_status_brings_its_uses_each_time_that_it_is_given():
    spit = {"name": "spit", "cost": "free", "uses": 1, "damage": "3 fire", "reach_ft": 5}
    drink = {"do": "apply", "status": {"name": "fiery", "actions": [spit]}}
    gm = Gm(fighter(attack=act(drink, on_self=True, cost="free")), orc())
    for _ in range(2):
        gm.use("bron", "act")
        gm.use("bron", "spit", "orc")
        with pytest.raises(InputError, match="No spit is left"):
            gm.use("bron", "spit", "orc")
    assert gm.lost("orc") == 6


def test_a_granted_trigger_recharges():
    gift = granting(trigger="hit", cost="reaction", recharge=5, reach_ft=5, steps=[FIRE])
    gm = Gm(fighter(trait=gift), orc(attack=JAB))
    gm.next()
    gm.use("orc", "jab", "bron", "pass", "yes")
    gm.next(6)
    gm.next()
    gm.use("orc", "jab", "bron", "pass", "yes")
    assert gm.lost("orc") == 6


@pytest.mark.parametrize(
    ("when", "holds"),
    [
        ({"damage_types": "fire"}, True),
        ({"damage_types": "cold"}, False),
        ({"except_damage_types": "fire"}, False),
        ({"any": [{"hurt": True}]}, True),
    ],
)
def test_an_if_within_a_hit_sees_its_damage(when, holds):
    gm = Gm(fighter(attack=strike(floors_if(**when))), orc())
    gm.use("bron", "act", "orc", "pass")
    assert gm.has("orc", "prone") == holds


@pytest.mark.parametrize("when", [{"melee": True}, {"damage_types": "fire"}])
def test_an_if_on_the_user_sees_the_hit(when):
    gm = Gm(fighter(attack=strike({"do": "self", "steps": [floors_if(**when)]})), orc())
    gm.use("bron", "act", "orc", "pass")
    assert gm.has("bron", "prone")


@pytest.mark.parametrize("trigger", ["hit", "takes damage"])
@pytest.mark.parametrize("when", [{"melee": True}, {"damage_types": "piercing", "hurt": True}])
def test_an_if_within_a_trigger_sees_what_set_it_off(trigger, when):
    tables = [
        attacked_with(one, trigger=trigger, steps=floors_if(**when)) for one in ("jab", "dart")
    ]
    assert [gm.has("orc", "prone") for gm in tables] == [True, False]


def test_an_if_after_a_triggers_own_damage_goes_by_that():
    gm = attacked_with("jab", trigger="hit", steps=[FIRE, floors_if(damage_types="fire")])
    assert gm.has("orc", "prone")


@pytest.mark.parametrize(
    "cause", [FLOOR, {"do": "apply", "name": "vines", "conditions": "restrained"}]
)
def test_any_condition_can_end_a_status(cause):
    stance = {"name": "stance", "ends_if": ["prone", "restrained"]}
    take = act({"do": "apply", "status": stance}, on_self=True)
    gm = Gm(fighter(attack=take), orc(attack=act(cause)))
    gm.use("bron", "act")
    gm.next()
    assert gm.has("bron", "stance")
    gm.use("orc", "act", "bron")
    assert not gm.has("bron", "stance")


def test_the_steps_of_an_effect_are_filled_in():
    effect = {"steps": [{"do": "damage", "damage": "{level} fire"}]}
    gm = Gm(fighter(attack=JAB | {"effect": effect}, level=9), orc())
    gm.use("bron", "jab", "orc", "pass")
    assert gm.lost("orc") == 4 + 9


def test_letter_case_changes_nothing():
    hit = {"Do": "Attack", "To_Hit": 5, "hit": [{"do": "damage", "damage": "{LEVEL} fire"}]}
    gm = Gm(fighter(attack=act(hit), level=9, attacks_per_action=2), orc())
    gm.use("bron", "act", "orc", "pass")
    gm.use("bron", "act", "orc", "pass")
    assert gm.lost("orc") == 18


AURA_ON_CAST = {"size_ft": 10, "triggers": [{"on": "cast", "steps": [FIRE]}]}


@pytest.mark.parametrize(
    ("attack", "words"),
    [
        (act({"do": "end"}), "needs statuses or conditions"),
        (act({"do": "spend", "pool": "ki", "then": [FIRE]}), 'unknown pool "ki"'),
        (strike({"do": "follow up", "attack": "atc"}), 'unknown attack "atc". Did you mean "act"'),
        (act({"do": "move zone", "zone": "fog", "distance_ft": 10}), 'unknown zone "fog"'),
        (act({"do": "apply", "status": "hexed", "with": {"abilty": "dex"}}), 'mean "ability"'),
        (act({"do": "apply", "status": "poisoned"}), 'write conditions = "poisoned"'),
        (act(floors_if(properties="finese")), 'Did you mean "finesse"'),
        (act(floors_if(marked_at_least=2)), "marked_at_least needs marked"),
        (act(FIRE, spell_level=1, upcast_dice="1d6"), "upcast_dice needs damage or heal"),
        (act({"do": "heal", "heal": "{chr}"}), 'unknown number "chr"'),
    ],
)
def test_an_attack_that_would_do_nothing_is_refused(attack, words):
    with pytest.raises(InputError, match=f"bron.*act.*{words}"):
        Gm(fighter(attack=attack), orc())


@pytest.mark.parametrize(
    ("trait", "words"),
    [
        ({"ends_if": "prone"}, "a trait never ends"),
        ({"modifiers": [{"to": "attacks", "add": 2, "once": True}]}, "a trait never ends"),
        ({"modifiers": [{"to": "damage", "add": 2, "when": {"hurt": True}}]}, "before any damage"),
        ({"modifiers": [{"to": "ac", "add": "{chr}"}]}, 'unknown number "chr"'),
        ({"aura": AURA_ON_CAST}, "an aura is never cast"),
        ({"actions": [{"weapon": "maul"}]}, "cannot grant a weapon"),
        ({"actions": [act(FIRE, trigger="attacks", when={"hurt": True})]}, "before any damage"),
        ({"actions": [act({"do": "teleport", "distance_ft": 30}, trigger="hit")]}, "a square"),
    ],
)
def test_a_trait_that_would_do_nothing_is_refused(trait, words):
    with pytest.raises(InputError, match=f"bron.*gift.*{words}"):
        Gm(fighter(trait=[{"name": "gift", **trait}]), orc())


def test_a_trigger_that_lowers_ac_acts_on_the_attacker_after_the_hit():
    rusted = {"name": "rusted", "modifiers": [{"to": "ac", "add": -1}]}
    gm = attacked_with("jab", trigger="hit", steps=[{"do": "apply", "status": rusted}])
    assert (gm.lost("bron"), gm.has("bron", "rusted"), gm.has("orc", "rusted")) == (4, False, True)


@pytest.mark.parametrize(("dice", "lost"), [("1d2", 4 + 1 + 3), ("-1d2", 4 - 1 + 3)])
def test_a_modifier_to_damage_counts_both_its_dice_and_its_number(dice, lost):
    gift = {"name": "gift", "modifiers": [{"to": "damage", "dice": dice, "add": 3}]}
    gm = Gm(fighter(attack=JAB, trait=[gift]), orc())
    gm.use("bron", "jab", "orc", "pass", [1])
    assert gm.lost("orc") == lost


def test_a_modifier_to_attacks_cannot_be_once_per_turn():
    keen = {"to": "attacks", "add": 2, "when": {"once_per_turn": True}}
    with pytest.raises(InputError, match=r"gift.*attacks cannot have once_per_turn"):
        Gm(fighter(trait=[{"name": "gift", "modifiers": [keen]}]), orc())


def test_initiative_takes_the_dice_that_are_added_to_checks():
    lucky = {"name": "Lucky", "modifiers": [{"to": "checks", "dice": "1d4"}]}
    table = api.table(Stage(fighter(trait=[lucky]), orc()).encounter)
    table.send("start")
    while table.questions:
        asked = table.questions[0]
        table.answer(4 if asked.sides == [4] else 10 if asked.who == "bron" else 13)
    assert table.current == "bron"
