"""A round with each of two real parties. No action may take over 5 inputs to declare."""

import pytest
from playwright.sync_api import expect

from tests.web.parties import LEVEL_7, LEVEL_13
from tests.web.play import Play
from tests.web.test_hurried_taps import PORTRAIT

HITS = {"attack, AC": "Hit"}


@pytest.fixture
def begin(site, open_page):
    def begin(party, **options):
        site.start_fight(party)
        gm = Play(open_page(site.gm_address, **options), touch=bool(options))
        gm.type("ta")
        return gm

    return begin


def test_five_pcs_of_level_7_take_on_a_dragon_from_a_tablet(begin):
    gm = begin(LEVEL_7, viewport=PORTRAIT, has_touch=True, is_mobile=True)
    gm.use("bardic inspiration", "grom")
    gm.next_turn()
    gm.use("rage")
    gm.use("", "J5")
    gm.use("", "dragon", say={"Reckless": "Always", "attack, AC": 17, "inspiration die": "Yes"})
    assert "Grom hits Dragon" in gm.story  # any die makes up for 17 against AC 18
    gm.next_turn()
    gm.use("wild shape", ("Form", "Black Bear"), "Go")
    assert gm.standing("fen").startswith("19/19 \u00b7 Black Bear")
    gm.next_turn()
    gm.use("banishment", "dragon", say={"Charisma save": "Fail"})
    assert gm.standing("dragon").startswith("Away")
    assert gm.button("End the fight").count() == 0
    gm.next_turn()
    gm.use("bless", "aldric", "grom", "fen", "Go")
    assert max(gm.inputs.values()) == 5


def test_five_pcs_of_level_13_take_on_a_dragon_from_a_laptop(begin):
    gm = begin(LEVEL_13)
    gm.use("cunning action", "Disengage", "Go")
    gm.next_turn()
    gm.use("second wind", say={"where does it move": "I5"})
    assert gm.square_of("brand") == "I5"
    gm.next_turn()
    gm.use("", "K8")
    gm.use("flurry of blows", "kobold-3", say=HITS | {"damage": 6, "which effect": "Topple"})
    assert "Sun: which effect of flurry of blows?" in gm.asked
    gm.next_turn()
    gm.use("spirit guardians", "Level 5", "Go")
    gm.next_turn()
    gm.use("telekinesis", "Quickened", "dragon", say={"Strength save": "Fail", "moved to": "K1"})
    assert gm.square_of("dragon") == "K1"
    expect(gm.button("Sorcery point 11/13")).to_be_visible()
    assert max(gm.inputs.values()) <= 5
