"""Spells and traits that need more of the page than a target: a choice, a place or a new shape."""

import pytest
from playwright.sync_api import expect

from tests.web.gm import Gm
from tests.web.test_fight import too_small
from tests.web.test_hurried_taps import PORTRAIT

FIELD = """
edition = {edition}
[map]
grid = '''
{grid}
'''
[[creature]]
id = "oda"
pc = true
at = "C5"
ac = 12
hp = 90
level = 9
initiative = 60
attack = [{{ weapon = "dagger" }}]
[creature.spellcasting]
ability = "int"
slots = [4, 3, 3, 3, 1]
spells = [
    "bane", "enlarge/reduce", "haste", "spirit guardians", "conjure animals", "polymorph",
    "wall of stone", "counterspell",
]
[[creature]]
id = "mira"
pc = true
at = "F5"
ac = 18
hp = 58
initiative = 30
attack = [{{ weapon = "maul" }}]
[[creature]]
id = "foe"
monster = "{monster}"
at = "G5"
initiative = -30
"""


@pytest.fixture
def meet(site, open_page):
    """Gives a GM on Oda's turn. Mira comes next, and then the monster, which is beside her."""

    def meet(monster, edition=2014, touch=False):
        grid = "\n".join(["." * 14] * 10)
        site.start_fight(FIELD.format(edition=edition, grid=grid, monster=monster))
        tablet = {"viewport": PORTRAIT, "has_touch": True, "is_mobile": True} if touch else {}
        gm = Gm(open_page(site.gm_address, **tablet), touch)
        gm.type("ta")
        return gm

    return meet


def cast(gm, spell):
    gm.page.locator(f'.action[data-key="{spell}"]').click()
    gm.wait()


def token(gm, creature_id):
    return gm.page.locator(f'.token[data-id="{creature_id}"]')


def squares_across(gm, creature_id):
    side = gm.point("B1")[0] - gm.point("A1")[0]
    return round(token(gm, creature_id).locator(".body").bounding_box()["width"] / side)


def test_an_option_outlasts_a_reload_and_changes_a_tokens_size(meet):
    gm = meet("ogre")
    cast(gm, "enlarge/reduce")
    gm.press("Reduce", within="#tool")
    gm.tap("G5")
    gm.reload()
    expect(gm.button("Reduce", within="#prompt")).to_have_attribute("aria-pressed", "true")
    assert squares_across(gm, "foe") == 2
    gm.type("f")
    assert (squares_across(gm, "foe"), gm.standing("foe")) == (1, "59/59 · Reduced")


def test_a_form_is_picked_from_those_that_the_spell_allows(meet):
    gm = meet("ogre", touch=True)
    cast(gm, "polymorph")
    forms = gm.page.get_by_label("Form", exact=True)
    forms.select_option("Brown Bear")
    gm.wait()
    assert "Goblin" not in forms.inner_text()
    expect(forms).to_be_in_viewport(ratio=1)
    assert too_small(gm.page) == []
    gm.tap("G5")
    expect(forms).to_have_value("Brown Bear")
    gm.press("Fail")
    assert gm.standing("foe").startswith("34/34 · ")
    gm.select("foe")
    expect(gm.page.locator("#creature")).to_contain_text("As Brown Bear · 59 HP of its own")
    expect(gm.button("Claws", exact=False)).to_be_visible()


def test_summons_join_the_order_and_go_with_the_spell(meet):
    gm = meet("ogre")
    cast(gm, "conjure animals")
    gm.page.get_by_label("Form", exact=True).select_option("Dire Wolf")
    gm.tap("D8")
    gm.type("a")
    wolves = gm.page.locator('.token[data-id^="oda-dire-wolf"]')
    expect(wolves).to_have_count(2)  # of challenge rating 1
    gm.press("End concentrating")
    expect(wolves).to_have_count(0)


@pytest.mark.parametrize("touch", [False, True])
def test_a_wall_is_shown_before_it_is_raised_and_then_stands_just_there(meet, touch):
    gm = meet("ogre", touch=touch)
    planned = gm.page.locator(".planned")
    cast(gm, "wall of stone")
    gm.tap("E5")
    # Between columns D and E, in each of the ten rows.
    assert planned.get_attribute("d") == "".join(f"M160 {row * 40}v40" for row in range(10))
    gm.press("Around", within="#tool")
    gm.tap("H6")
    ring = planned.get_attribute("d")
    assert (ring.count("M"), gm.story[-11:]) == (100 // 5, "Oda's turn.")
    gm.press("Go")
    gm.reload()
    assert "save not to be walled in" in gm.question
    assert planned.get_attribute("d") == ring
    while gm.question:
        gm.type("f")
    assert (gm.page.locator(".raised").get_attribute("d"), planned.get_attribute("d")) == (ring, "")
    gm.press("Menu")
    gm.press("Remove wall of stone", exact=False)
    expect(gm.page.locator(".raised, .thin-wall")).to_have_count(0)


def test_a_spell_with_no_target_waits_for_its_slot_and_its_zone_follows(meet):
    gm = meet("ogre")
    cast(gm, "spirit guardians")
    gm.press("Level 4")
    gm.press("Go")
    expect(gm.page.locator("#creature")).to_contain_text("Level 4 slot 2/3")
    zone = gm.page.locator(".zones .follows")
    assert "M0 80" in zone.get_attribute("d")  # A3
    gm.tap("C9")
    assert "M0 80" not in zone.get_attribute("d")
    assert "M0 360" in zone.get_attribute("d")  # A10


def test_a_granted_action_comes_first_and_moves_its_zone(meet):
    gm = meet("ogre", edition=2024)
    cast(gm, "conjure animals")
    gm.tap("C1")
    gm.type("ttt")
    expect(gm.page.locator(".action").first).to_contain_text("Move the pack")
    cast(gm, "move the pack")
    gm.tap("G2")
    assert "Dexterity save" in gm.question


def test_haste_gives_a_second_action(meet):
    gm = meet("ogre")
    cast(gm, "haste")
    gm.tap("F5")
    gm.type("t")
    expect(gm.page.get_by_text("Another action")).to_be_visible()
    for _ in range(2):
        gm.tap("G5")
        gm.type("f")
    assert (gm.story.count("Mira misses"), gm.notice) == (2, "")
    gm.tap("G5")
    expect(gm.button("Do it anyway")).to_be_visible()


def test_a_subtracted_die_is_in_the_prompt_and_a_parry_is_offered(meet):
    gm = meet("knight")
    cast(gm, "bane")
    gm.tap("G5")
    gm.press("Go")
    gm.type("f", "t")
    gm.tap("G5")
    gm.enter(19)  # against AC 18, which a parry makes 20
    assert "parry" in gm.question.lower()
    gm.type("y", "t")
    assert "Mira misses" in gm.story
    gm.tap("F5")
    expect(gm.page.locator(".total")).to_contain_text("d20-d4+5")
    expect(gm.page.locator(".total input")).to_have_attribute("placeholder", "2\u201324")


def test_a_counterspell_is_offered(meet):
    gm = meet("mage")
    gm.type("tt")
    cast(gm, "fireball")
    gm.tap("B5")
    assert gm.question == "Oda: cast counterspell against fireball?"
    gm.type("y")
    assert gm.question == "Foe: cast counterspell against counterspell?"
    gm.type("n")
    assert (gm.question, gm.standing("oda")) == (None, "90/90")


def test_a_counterspell_offers_its_own_slots_and_not_the_casters(meet):
    gm = meet("mage")
    gm.type("tt")
    cast(gm, "ice storm")
    gm.tap("B5")
    assert gm.question.startswith("Oda: cast counterspell against ice storm")
    expect(gm.page.locator("#prompt .toggles")).to_have_count(0)
    gm.press("Level 4 slot")
    gm.type("n")
    assert (gm.question, gm.standing("oda")) == (None, "90/90")


def test_a_swallowed_creature_is_found_in_the_order_and_attacks_from_inside(meet, site, open_page):
    gm = meet("purple worm")
    gm.type("tt")
    gm.type("1")  # its bite
    gm.tap("F5")
    gm.type("p", "f")
    expect(token(gm, "foe")).to_contain_text("Mira inside")
    expect(open_page(site.players_address).locator(".tokens")).to_contain_text("Mira inside")
    assert gm.standing("mira").count("Swallowed") == 1
    gm.select("mira")
    gm.type("tt")
    gm.tap("H6")
    assert (gm.question, gm.notice) == ("Mira: maul attack, AC 18", "")
