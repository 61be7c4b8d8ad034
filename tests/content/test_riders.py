"""What comes before an attack, rides on it and follows it, as a GM's own content would use it."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from knockabout.engine.dice.dice import ADVANTAGE, DISADVANTAGE, STRAIGHT, Dice
from knockabout.engine.dice.favour import Favour
from knockabout.errors import InputError
from tests.content.characters import CRIT, HIT, MISS, Bout, dealt, dice_of, orc
from tests.support import attack, hero
from tests.support.steps import FLOOR, PUSH, act, apply, damage, trait, triggered

YES, NO = ("gift", "yes"), ("gift", "no")
SWORD = attack("1d8 slashing", kind="weapon", weapon="longsword")
FIRE = damage("1d6 fire", name="gift")
WITHIN = {"ability": "str"}


def gifted(keys, *others, rules="", strike=SWORD):
    return Bout(hero("pc", "B3", attack=[strike], **keys), *others, rules=rules)


def changed(**keys):
    return trait(modifiers=[{"to": "main dice", **keys}])


@pytest.mark.parametrize(
    "favour", [Favour(2), Favour(0, 3), Favour(twice=True), Favour(1, 2, True)]
)
def test_the_weights_of_favoured_dice_are_those_of_every_way_to_throw_them(favour):
    dice, totals = Dice(2, 3, 1), Counter()
    for throws in product((1, 2, 3), repeat=8):
        totals[sum(favour.faces(dice, iter(throws).__next__)) + 1] += 1
    weights = favour.weights(dice)
    assert {total: Fraction(ways, sum(weights.values())) for total, ways in weights.items()} == {
        total: Fraction(ways, 3**8) for total, ways in totals.items()
    }


def test_two_changes_to_the_main_dice_both_count_and_leave_other_dice_alone():
    both = [
        {"to": "main dice", **one}
        for one in ({"at_least": 3, "critical_dice": 1}, {"reroll_up_to": 1, "critical_dice": 1})
    ]
    bout = gifted(trait(modifiers=[*both, {"to": "damage", "dice": "1d4"}]))
    script = bout.act("strike", "orc", CRIT, *dealt(1, 2, 8, 4, 5, 2))
    assert (dice_of(script), bout.damage("orc")) == (["1d8"] * 5 + ["2d4"], 3 + 8 + 4 + 5 + 2)
    assert {(one.who, one.about) for one in script.asked[1:6]} == {("pc", "slashing")}


def test_flat_damage_has_no_dice_to_change():
    bout = gifted(changed(critical_dice=2, twice=True), strike=attack("4 slashing"))
    bout.act("strike", "orc", CRIT)
    assert bout.damage("orc") == 4


@pytest.mark.parametrize(("keys", "dice"), [({}, "3d8"), ({"conditions": ["poisoned"]}, "2d8")])
def test_a_change_to_the_main_dice_can_be_suspended(keys, dice):
    bout = gifted(changed(critical_dice=1, unless="poisoned") | keys)
    assert dice_of(bout.act("strike", "orc", CRIT, *dealt(9))) == [dice]


@pytest.mark.parametrize(
    ("defence", "lost"),
    [
        ({"resist": "slashing"}, 13),
        ({"resist": "nonmagical slashing"}, 13),
        ({"resist": "force"}, 13),
        ({"vulnerable": "force"}, 23),
    ],
)
def test_another_type_is_dealt_where_it_does_more_and_takes_the_extras_with_it(defence, lost):
    extras = [{"to": "damage", "add": 2}, {"to": "damage", "add": 3, "types": "cold"}]
    keys = trait(modifiers=[{"to": "main dice", "types": "force"}, *extras])
    bout = gifted(keys, orc(**defence))
    bout.act("strike", "orc", HIT, *dealt(8))
    assert bout.damage("orc") == lost


def test_a_non_lethal_blow_keeps_its_type_and_is_offered_no_fire():
    keys = {
        "trait": changed(types="force")["trait"]
        + trait("more", actions=[act(FIRE, trigger="hits", uses=1)])["trait"]
    }
    bout = gifted(keys, orc(resist="bludgeoning"), rules="npcko")
    bout.use("pc", "strike", "orc", HIT, *dealt(4), manner="non-lethal")
    assert bout.damage("orc") == 2


def test_the_widest_critical_range_counts_beside_a_reaction_that_raises_ac():
    wide = trait(modifiers=[{"to": "attacks", "critical_on": face} for face in (18, 19)])
    parry = triggered("hit", {"do": "deflect", "ac": 5}, cost="reaction")
    bout = gifted(wide, orc(ac=16, **parry))
    assert dice_of(bout.act("strike", "orc", ("attack", 18), *dealt(9))) == ["2d8"]
    bout.act("strike", "orc", ("attack", 17), ("reaction.gift", "yes"))


def test_a_rider_with_dice_is_offered_before_the_damage_and_one_without_after_it():
    gifted(triggered("hits", FIRE, uses=1)).act("strike", "orc", HIT, YES, *dealt(5, 5))
    bout = gifted(triggered("hits", PUSH, uses=1))
    assert bout.act("strike", "orc", HIT, *dealt(5), YES)["gift"].about == "Orc"
    assert (bout.square("orc"), bout.left("gift")) == ("E3", 0)


def test_nothing_is_spent_on_a_body_but_what_is_free_is_still_offered():
    gifted(triggered("hits", PUSH, uses=1), orc(hp=5)).act("strike", "orc", HIT, *dealt(5))
    gifted(triggered("hits", PUSH, offered=True), orc(hp=5)).act(
        "strike", "orc", HIT, *dealt(5), NO
    )
    body = orc(pc=True, current_hp=0)
    gifted(triggered("hits", FIRE, uses=1), body).act("strike", "orc", HIT, NO, *dealt(5))


@pytest.mark.parametrize(
    ("when", "prone"),
    [
        ({"damage_types": "slashing"}, True),
        ({"damage_types": "fire"}, False),
        ({"hurt": True, "critical": True}, False),
        ({"hurt": True, "melee": True}, True),
    ],
)
def test_a_rider_can_go_by_the_roll_and_the_damage(when, prone):
    bout = gifted(triggered("hits", FLOOR, when=when))
    bout.act("strike", "orc", HIT, *dealt(5))
    assert ("prone" in bout.state("orc")) == prone


def test_a_rider_that_is_not_offered_is_paid_for_unasked():
    bout = gifted(triggered("hits", PUSH, uses=1, offered=False))
    bout.act("strike", "orc", HIT, *dealt(5))
    bout.act("strike", "orc", HIT, *dealt(5))
    assert (bout.square("orc"), bout.left("gift")) == ("E3", 0)


def test_a_spell_that_rides_is_magic_and_leaves_the_blow_a_weapons():
    save = {"do": "save", "ability": "str", "dc": 15, "fail": [FLOOR]}
    spell = triggered("hits", FIRE, save, kind="spell", uses=1)
    topple = SWORD | {"effect": {"push_ft": 5}}
    target = orc(features=["magic resistance"], resist="nonmagical slashing")
    bout = gifted(spell, target, rules="knockdown", strike=topple)
    script = bout.act("strike", "orc", HIT, YES, *dealt(8, 3), ("effect.save", 19))
    assert (script["effect.save"].roll_mode, bout.damage("orc"), bout.square("orc")) == (
        ADVANTAGE,
        7,
        "D3",
    )


def test_more_damage_takes_the_attacks_type_and_doubles_on_a_critical_hit():
    bout = gifted(triggered("hits", {"do": "more damage", "dice": "1d6"}), orc(resist="slashing"))
    assert dice_of(bout.act("strike", "orc", CRIT, *dealt(9, 5))) == ["2d8", "2d6"]
    assert bout.damage("orc") == 7


def test_an_option_has_its_own_price_and_is_not_offered_without_it():
    options = {"shove": {"steps": [PUSH], "pool": "luck", "uses": 0}, "trip": {"steps": [FLOOR]}}
    bout = gifted(triggered("hits", offered=True, options=options))
    with pytest.raises(AssertionError, match=r"not one of \('trip', 'no'\)"):
        bout.act("strike", "orc", HIT, *dealt(5), ("gift", "shove"))


@pytest.mark.parametrize(
    ("when", "roll", "fires"),
    [
        ({"outcome": "miss"}, [MISS], True),
        ({"outcome": "miss"}, [HIT, *dealt(5)], False),
        ({"outcome": "hit"}, [MISS], False),
        ({"outcome": "hit", "damage_types": "slashing"}, [HIT, *dealt(5)], True),
        ({"outcome": "blocked"}, [HIT, *dealt(5)], False),
        ({"critical": True}, [CRIT, *dealt(5)], True),
        ({"melee": True}, [MISS], True),
    ],
)
def test_what_follows_an_attack_knows_how_it_went(when, roll, fires):
    grazing = SWORD | {"miss_damage": 1}
    bout = gifted(
        triggered("has attacked", FLOOR, when=when),
        orc(**triggered("attacked", FLOOR, when=when)),
        strike=grazing,
    )
    bout.act("strike", "orc", *roll)
    assert ["prone" in bout.state(one) for one in ("pc", "orc")] == [fires] * 2


def test_a_blow_that_does_nothing_to_the_immune_has_not_been_blocked():
    target = orc(immune="slashing", **triggered("attacked", FLOOR, when={"outcome": "blocked"}))
    bout = gifted({}, target)
    bout.act("strike", "orc", HIT)
    assert not bout.state("pc")


def test_one_who_is_thrown_out_of_the_fight_answers_nothing():
    target = orc(**triggered("attacked", FLOOR))
    bout = Bout(hero("pc", "B3", attack=[SWORD | {"push_ft": 10}]), target, grid="...x ...x ...x")
    bout.act("strike", "orc", HIT, *dealt(5))
    assert not bout.state("pc")


def test_an_attack_out_of_its_turn_is_not_its_first():
    keys = triggered(
        "attacks", apply(status="blessed"), offered=True, on_self=True, when={"so_far": "no attack"}
    )
    bout = gifted(keys)
    bout.act("strike", "orc", NO, MISS)
    bout.act("strike", "orc", MISS)
    bout.end_turn()
    bout.act("strike", "orc", NO, MISS)
    bout.act("strike", "orc", NO, MISS)


def test_an_action_can_need_to_come_before_any_attack():
    bout = Bout(
        hero("pc", "B3", attack=[SWORD, act(FLOOR, cost="bonus", needs={"so_far": "no attack"})])
    )
    assert not bout.lack("act")
    bout.act("strike", "orc", MISS)
    assert bout.lack("act") == "act can be used only before its first attack"


def test_nobody_guards_an_ally_against_its_own_attack():
    guard = triggered("ally attacked", FLOOR, cost="reaction")
    gifted(guard, hero("friend", "C3")).act("strike", "friend", MISS)


@pytest.mark.parametrize(("power", "mode"), [([], STRAIGHT), (["strikes unseen"], ADVANTAGE)])
def test_one_who_strikes_unseen_is_not_hampered_by_fog(power, mode):
    fog = act({"do": "zone", "obscures": True}, area={"shape": "sphere", "size_ft": 20})
    bout = Bout(hero("pc", "B3", attack=[SWORD, fog], **trait(powers=power)))
    bout.act("act")
    assert bout.mode("pc", "strike", "orc") == mode


def test_cancelling_advantage_outlasts_a_later_modifier_and_leaves_disadvantage():
    modifiers = [
        {"to": "attacks", "cancels_advantage": True},
        {"to": "attacks", "roll": "advantage"},
    ]
    assert gifted(trait(modifiers=modifiers)).mode("pc", "strike", "orc") == STRAIGHT
    poisoned = trait(modifiers=modifiers) | {"conditions": ["poisoned"]}
    assert gifted(poisoned).mode("pc", "strike", "orc") == DISADVANTAGE


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"attack": [act(FLOOR, offered=True)]}, "need a trigger"),
        (triggered("hit", FLOOR, picks=2), 'picks needs the trigger "hits"'),
        (triggered("hit", FLOOR, needs={"has": "prone"}), "has when, and not needs"),
        (triggered("hit", FLOOR, when={"attacker": {"melee": True}}), "attacker cannot have melee"),
        (triggered("hit", {"do": "strike", "attack": "same"}), "has attacked or attacked"),
        (triggered("hit", {"do": "forgo", "of": "x", "then": [FLOOR]}), "trigger is hits"),
        ({"attack": [act({"do": "more damage", "dice": "1d6"})]}, "whose type it can take"),
        ({"attack": [act(FLOOR, options={"a": {"reech_ft": 5}})]}, 'act: a.*"reach_ft"'),
        ({"attack": [act(FLOOR, options={"a": {"save": WITHIN}})]}, "needs its dc"),
        (
            {"attack": [act({"do": "choose", "options": {"a": []}}, options={"b": {}})]},
            "both options and a choose",
        ),
        (changed(), "needs reroll_up_to or"),
        (
            trait(modifiers=[{"to": "weapons", "add": 1, "when": {"critical": True}}]),
            "goes only by",
        ),
        (
            trait(modifiers=[{"to": "checks", "at_least": 5, "for_checks": "escape"}]),
            "only with add, dice and roll",
        ),
        (trait(modifiers=[{"to": "saves", "critical_on": 18}]), 'against = "death"'),
    ],
)
def test_what_could_not_run_is_refused(keys, words):
    with pytest.raises(InputError, match=words):
        Bout(hero("pc", "B3", **keys))
