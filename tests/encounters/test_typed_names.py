"""A name is found with plain or typographic signs, and is shown as it was typed."""

from fractions import Fraction

import pytest

from knockabout import api
from knockabout.bestiary import find_monster
from knockabout.bestiary.library import Library
from tests.encounters.building import DUMMY, encounter_of, offered

CURLY, PLAIN = "Giant\u2019s  Club\u2013Head", "Giant's Club-Head"


def brute(name, **keys):
    attack = {"name": name, "to_hit": 0, "damage": "7 bludgeoning"}
    return {"id": name, "ac": 10, "hp": 10, "at": "A1", "attack": [attack]} | keys


@pytest.mark.parametrize("written", [CURLY, PLAIN])
@pytest.mark.parametrize("asked", [CURLY, PLAIN])
def test_an_attack_and_its_owner_are_found_however_their_signs_are_typed(written, asked):
    encounter = encounter_of(brute(written), DUMMY)
    # +0 meets AC 10 on 11 faces.
    assert api.odds(encounter, asked, asked, "dummy").chance["hit"] == Fraction(11, 20)
    with api.table(encounter) as table:
        table.send("use", actor=asked, action=asked, targets=["dummy"])
        table.answer(15)
        assert table.creature("dummy")["hp"] == 493


def test_multiattack_and_a_follow_up_find_such_an_attack():
    trip = {"name": "trip", "to_hit": 0, "damage": "1 fire", "effect": {"follow_up": PLAIN}}
    one = brute(CURLY, id="brute", multiattack=[[{"count": 2, "of": PLAIN}]])
    one["attack"] = [one["attack"][0] | {"cost": "follow-up"}, trip]
    with api.table(encounter_of(one, DUMMY)) as table:
        table.send("start")
        for total in (20, 1):
            table.answer(total)
        for action in ("trip", CURLY):
            table.send("use", actor="brute", action=action, targets=["dummy"])
            table.answer(15)
        assert table.creature("dummy")["hp"] == 492


def test_a_side_with_a_curly_apostrophe_can_be_given_tactics():
    encounter = encounter_of(brute("club", side="Tiamat\u2019s"), DUMMY | {"hp": 1})
    study = api.simulate(encounter, fights=1, tactics="Tiamat\u2019s=naive", workers=1)
    assert study["wins"]["tiamat's"] == 1


@pytest.mark.parametrize("name", ["Tiamat's Herald of the Deep", "McGregor XIV"])
@pytest.mark.parametrize("spelt", [str, str.lower])
def test_a_library_creature_keeps_the_capitals_of_its_name(name, spelt):
    Library().save_creatures([(find_monster("ogre", 2014).model_copy(update={"name": name}), "")])
    assert encounter_of({"monster": spelt(name)}).fight.creatures[0].name == name


def test_a_reaction_keeps_the_capitals_of_its_name():
    ward = {"name": "McGregor's Ward", "cost": "reaction", "trigger": "hit"}
    reactions = offered(encounter_of(brute("it", attack=ward)))["offers"]
    assert "McGregor's Ward" in [one["title"] for one in reactions]
