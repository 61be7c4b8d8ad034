"""Spells that ask where a creature goes, take it off the map, or put a wall on it."""

import json

import pytest
from playwright.sync_api import expect

from tests.web.gm import Gm
from tests.web.test_fight import too_small
from tests.web.test_hurried_taps import PORTRAIT

SPELLS = ["telekinesis", "banishment", "wall of fire"]
GRID = "\n".join(["." * 10 + "vvvv"] * 10)
LEDGE = f"""
edition = 2024
[map]
legend.v.height_ft = -60
grid = '''
{GRID}
'''
[[creature]]
id = "oda"
pc = true
class = "wizard"
level = 13
at = "C5"
ac = 12
hp = 70
int = 20
initiative = 60
spellcasting.spells = {json.dumps(SPELLS)}
[[creature]]
id = "ogre"
monster = "ogre"
at = "H5"
initiative = -30
"""


@pytest.fixture
def sit_down(site, open_page):
    def sit_down(touch=False):
        site.start_fight(LEDGE)
        tablet = {"viewport": PORTRAIT, "has_touch": True, "is_mobile": True} if touch else {}
        gm = Gm(open_page(site.gm_address, **tablet), touch)
        gm.use_real_dice_for_monsters()
        gm.type("ta")
        gm.start_counting()
        return gm

    return sit_down


def cast(gm, spell):
    gm.press(spell, within=".action-groups", exact=False)


def test_telekinesis_takes_a_tap_for_the_square_and_one_for_the_height(sit_down):
    gm = sit_down(touch=True)
    cast(gm, "Telekinesis")
    gm.tap("H5")
    gm.type("f")
    assert gm.question == "Oda: where is Ogre moved to?"
    assert too_small(gm.page) == []
    gm.tap("L3")
    gm.press("20 ft higher")
    assert (gm.square_of("ogre"), gm.taps + gm.keys) == ("L3", 5)


def test_the_banished_leave_the_map_and_come_back(sit_down, site, open_page):
    gm = sit_down()
    players = open_page(site.players_address)
    cast(gm, "Banishment")
    gm.tap("H5")
    gm.type("f")
    expect(players.locator('.token[data-id="ogre"]')).to_have_count(0)
    assert "away" in gm.standing("ogre").lower()
    expect(gm.button("End the fight")).to_have_count(0)
    gm.press("End concentration")
    assert gm.square_of("ogre") == "H5"


def test_a_wall_of_fire_and_its_hot_side_are_shown_before_it_rises(sit_down):
    gm = sit_down()
    cast(gm, "Wall of fire")
    gm.tap("E5")
    assert "M280 160v40" in gm.page.locator(".planned").get_attribute("d")  # between G5 and H5
    gm.press("Go")
    expect(gm.page.locator(".area-name text")).to_have_count(2)
