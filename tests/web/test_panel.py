"""A caster's panel, and the GM's own markers and changes."""

import json

import pytest
from playwright.sync_api import expect

from tests.web.gm import Gm
from tests.web.test_fight import too_small
from tests.web.test_hurried_taps import PORTRAIT

SPELLS = [
    *("fire bolt", "ray of frost", "mage hand", "minor illusion", "shield", "magic missile"),
    *("feather fall", "thunderwave", "grease", "silent image", "misty step", "web", "hold person"),
    *("enlarge/reduce", "fireball", "counterspell", "haste", "fly", "sleet storm", "polymorph"),
    *("black tentacles", "wall of stone", "cone of cold", "disintegrate", "forcecage"),
]
GRID = "\n".join(["." * 14] * 10)
STUDY = f"""
[map]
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
attack = [{{ weapon = "dagger" }}]
spellcasting.spells = {json.dumps(SPELLS)}
[[creature]]
id = "ogre"
monster = "ogre"
at = "K2"
initiative = -30
"""


@pytest.fixture
def sit_down(site, open_page):
    def sit_down(**options):
        site.start_fight(STUDY)
        gm = Gm(open_page(site.gm_address, **options), touch=bool(options))
        gm.type("ta")
        gm.start_counting()
        return gm

    return sit_down


def test_25_spells_fit_a_tablet_and_one_is_read_and_then_cast_with_its_slot(
    sit_down, serious_faults
):
    gm = sit_down(viewport=PORTRAIT, has_touch=True, is_mobile=True)
    spells, panel = (gm.page.locator(one).bounding_box() for one in (".action-groups", "#panel"))
    assert spells["height"] < panel["height"]
    assert (too_small(gm.page), serious_faults(gm.page)) == ([], [])
    gm.press("Read")
    gm.press("Misty step", exact=False)
    expect(gm.page.locator("dialog")).to_contain_text("teleport up to 30 feet")
    gm.press("Close")
    gm.start_counting()
    gm.press("Fireball", exact=False)
    gm.press("Level 5", within="#tool")
    expect(gm.page.locator("#tool")).to_contain_text("10d6 fire")
    gm.tap("K2")
    gm.press("Roll the rest")
    assert (gm.question, gm.taps) == (None, 4)
    gm.press("Level 5 slot 1/2")
    gm.press("2", within="dialog")
    expect(gm.button("Level 5 slot 2/2")).to_be_visible()


def test_an_area_is_cast_by_keyboard_and_dragged_and_a_marker_is_laid_over_it(sit_down):
    gm = sit_down()
    gm.type("/", "ss", "Enter")  # its initials
    gm.type("m", "ArrowRight", "Enter")
    gm.type("u", "Escape", "/", "we", "Enter")
    gm.tap("F7")
    expect(gm.page.locator("#lasting")).to_contain_text("Web at F7, by Oda")
    gm.drag("F7", "H8")
    expect(gm.page.locator("#lasting")).to_contain_text("Web at H8")
    gm.type("k")
    gm.page.get_by_label("Name").fill("<b>Oil")
    gm.page.locator("dialog [name=place]").select_option("A round area")
    gm.page.locator("dialog [name=count]").fill("2")
    gm.press("Add")
    gm.tap("H8")
    gm.press("<b>Oil +1")
    names = gm.page.locator(".area-name text")
    expect(names).to_have_text(["Web", "<b>Oil 3"])
    web, oil = (one.bounding_box() for one in names.all())
    assert abs(web["y"] - oil["y"]) > web["height"] or abs(web["x"] - oil["x"]) > oil["width"]


def test_the_gm_changes_ac_and_size_and_undoes_it(sit_down):
    gm = sit_down()
    gm.page.get_by_text("Overrule").click()
    gm.press("AC, speed or size\u2026")
    gm.page.locator("dialog [name=ac]").fill("-2")
    gm.page.locator("dialog [name=size]").select_option("Large")
    gm.page.locator("dialog [name=rounds]").fill("3")
    gm.press("Change")
    expect(gm.page.locator("#creature")).to_contain_text("AC 10")
    expect(gm.page.locator("#creature")).to_contain_text("AC -2, Large 3 rounds left")
    gm.type("u")
    expect(gm.page.locator("#creature")).to_contain_text("AC 12")
