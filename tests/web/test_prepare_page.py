import tomllib
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from knockabout.bestiary import Library
from knockabout.formats.battlemap import MapSpec
from tests.web.editor import Editor

TABLET = {"width": 1024, "height": 768}
PHONE = {"width": 390, "height": 800}
TABS = ("Foes", "Party", "Map", "Rules", "Forecast")
SCRIPT = "<script>alert(1)</script><img src=x>"
SMALL_TARGETS = """() => [...document.querySelectorAll("button, .button, input, select, summary")]
    .map((control) => control.closest(".tick") ?? control)
    .filter((control) => control.checkVisibility())
    .filter((control) => Math.min(control.offsetWidth, control.offsetHeight) < 44)
    .map((control) => control.outerHTML)"""


def copy_of_the_bridge(site, open_page, **options):
    page = open_page(site.address("campaign.html"), **options)
    page.get_by_role("button", name="Copy and edit: The giant's bridge").click()
    return Editor(page)


def test_a_fight_is_prepared_from_nothing_and_started(site, open_page):
    page = open_page(site.gm_address)
    page.get_by_role("link", name="Prepare an encounter").click()
    editor = Editor(page)
    page.get_by_label("Name of the encounter").fill("The gorge")
    editor.add_monsters("frost giant")
    editor.add_monsters("6 hobgoblin")
    editor.add_pc(Name="Mira", AC=18, HP=44, Level=5, Str=18, Con=16, Dex=12, Weapons="maul")
    editor.drag(editor.middle_of("mira"), (7.5, 2.5))
    editor.tab("Map")
    editor.press("Height")
    page.get_by_label("Height, ft").fill("-60")
    editor.drag((8.5, 0.5), (10.5, 4.5))
    editor.press("Railing")
    editor.drag((8, 5), (11, 5))
    editor.tab("Rules")
    page.get_by_label("NPC Knock Out", exact=True).uncheck()
    page.get_by_text("Options of The Precipice").click()
    page.get_by_label("A natural 1 on a Catch drops both").check()
    editor.tab("Forecast")
    # The giant's 3d12+6 reaches her Mass of 17 on 11 or more. With Martial Advantage, a
    # hobgoblin's 1d8+1+2d6 does on 35 throws of 288.
    page.get_by_label("Attack: Frost Giant").select_option("Greataxe")
    expect(page.get_by_role("row", name="Frost Giant")).to_contain_text("Thrown 93%")
    expect(page.get_by_role("row", name="Hobgoblin")).to_contain_text("Thrown 12%")

    page.reload()
    board = Editor(page).start(site)
    fight, rules = board.fight, board.encounter.rules.settings()
    mira = fight.creature("mira")
    expect(page.locator(".token")).to_have_count(8)
    assert board.encounter.spec.name == "The gorge"
    assert (fight.creature("frost-giant").width, fight.creature("hobgoblin-6").width) == (3, 1)
    assert (mira.x, mira.y, mira.stats.action("maul").to_hit) == (7, 2, 7)
    assert [fight.map.square(x, 4).height_ft for x in (7, 8, 10, 11)] == [0, -60, -60, 0]
    assert list(fight.map.barriers.values()) == ["railing"] * 3
    assert list(rules) == ["knockdown", "knockback-mass", "precipice"]
    assert rules["precipice"]["natural_one_drops_both"]


def test_tokens_and_brushes_work_by_touch(site, open_page):
    editor = Editor(open_page(site.address("prepare.html"), viewport=TABLET, has_touch=True))
    editor.add_monsters("2 orcs")
    editor.tap(editor.middle_of("orc-1"))
    editor.tap((3.5, 3.5))
    editor.swipe(editor.middle_of("orc-2"), (5.5, 9.5))
    editor.tab("Map")
    editor.press("Water")
    editor.swipe((0.5, 0.5), (2.5, 1.5))
    editor.press("Door")
    editor.tap((6.9, 2.5))
    fight = editor.start(site).fight
    assert [(one.x, one.y) for one in fight.creatures] == [(3, 3), (5, 9)]
    assert sum(square.water for square in fight.map.squares) == 6
    assert [(x, y, kind) for (x, y, _), kind in fight.map.barriers.items()] == [(7, 2, "door")]


def test_tokens_brushes_and_undo_work_by_keyboard(site, open_page):
    page = open_page(site.address("prepare.html"))
    editor = Editor(page)

    def keys(*names):
        page.get_by_role("application").focus()
        for name in names:
            page.keyboard.press(name)
        editor.saved()

    editor.add_monsters("orc")
    editor.drag(editor.middle_of("orc"), (0.5, 0.5))
    keys("Enter", "ArrowDown", "ArrowDown", "Enter")
    expect(page.locator("#spoken")).to_have_text("A3, level ground")
    editor.tab("Map")
    editor.press("Wall")
    keys("ArrowRight", "Enter", "ArrowRight", "ArrowDown", "Enter")
    keys("ArrowDown", "Enter", "Enter", "Control+z")
    fight = editor.start(site).fight
    assert (fight.creatures[0].x, fight.creatures[0].y) == (0, 2)
    assert sum(square.wall for square in fight.map.squares) == 4


def test_a_giant_is_nudged_by_a_tap_on_its_own_space(site, open_page):
    editor = Editor(open_page(site.address("prepare.html"), has_touch=True))
    editor.add_monsters("frost giant")
    editor.drag(editor.middle_of("frost-giant"), (0.5, 0.5))
    editor.tap((1.5, 1.5))
    editor.tap((2.5, 1.5))
    [giant] = editor.start(site).fight.creatures
    assert (giant.x, giant.y) == (1, 0)


def test_a_refused_sheet_keeps_what_was_typed(site, open_page):
    page = open_page(site.address("prepare.html"))
    editor = Editor(page)
    editor.tab("Party")
    editor.press("Add a PC")
    for label, value in {"Name": "Mira", "AC": "18", "HP": "44", "Weapons": "mual"}.items():
        page.get_by_label(label, exact=True).fill(value)
    editor.press("Add")
    expect(page.get_by_role("dialog")).to_contain_text('Did you mean "maul"?')
    expect(page.get_by_label("HP", exact=True)).to_have_value("44")


def test_wounds_show_in_the_next_encounter_until_a_long_rest(site, open_page):
    page = open_page(site.address("prepare.html"))
    editor = Editor(page)
    editor.add_pc(Name="Mira", AC=18, HP=44)
    editor.press("Wounds: Mira")
    page.get_by_label("HP, of 44").fill("9")
    editor.press("Save")
    editor.saved()
    editor = Editor(open_page(site.address("prepare.html")))
    editor.tab("Party")
    expect(editor.page.locator(".entry")).to_contain_text("HP 9/44")
    editor.press("Long rest")
    editor.press("Rest")
    expect(editor.page.locator(".entry")).to_contain_text("HP 44")


def test_a_picture_sets_the_grid_from_its_shape(site, open_page):
    content = BytesIO()
    Image.new("RGB", (600, 200), "green").save(content, "png")
    page = open_page(site.address("prepare.html"))
    editor = Editor(page)
    editor.add_monsters("orc")
    editor.tab("Map")
    with page.expect_file_chooser() as chooser:
        editor.press("Picture…")
    chooser.value.set_files(
        {"name": "a.png", "mimeType": "image/png", "buffer": content.getvalue()}
    )
    page.get_by_label("Squares across").fill("24")
    editor.press("Use it")
    expect(page.locator(".map image")).to_have_count(1)
    battlemap = editor.start(site).fight.map
    assert (battlemap.columns, battlemap.rows) == (24, 8)


def test_the_address_can_name_a_map_from_the_library(site, open_page):
    Library().save_map("Old crypt", MapSpec(grid="#..\n..."), b"")
    page = open_page(site.address("prepare.html?map=Old%20crypt"))
    expect(page.get_by_label("Name of the encounter")).to_have_value("Old crypt")
    assert page.url.endswith("?id=1")


def test_with_miniatures_the_fight_has_no_map(site, open_page):
    editor = copy_of_the_bridge(site, open_page)
    editor.tab("Map")
    editor.page.get_by_label("No map: we use miniatures").check()
    expect(editor.page.get_by_role("application")).to_be_hidden()
    assert editor.start(site).mapless


def test_a_name_such_as_script_stays_text_in_the_page_and_the_export(site, open_page):
    page = open_page(site.address("prepare.html"))
    editor = Editor(page)
    editor.add_monsters("ogre")
    editor.add_pc(Name=SCRIPT, AC=10, HP=10)
    expect(page.locator(".entry b")).to_have_text(SCRIPT)
    editor.tab("Forecast")
    expect(page.get_by_role("columnheader").last).to_have_text(SCRIPT)
    expect(page.locator("body script, body img")).to_have_count(0)
    editor.press("Export, cards, test…")
    with page.expect_download() as download:
        editor.press("Export an encounter file")
    assert tomllib.loads(download.value.path().read_text("utf-8"))["creature"][1]["name"] == SCRIPT


@pytest.mark.parametrize(("theme", "viewport"), [("light", TABLET), ("dark", PHONE)])
def test_every_tab_passes_axe_fits_the_screen_and_has_large_targets(
    site, open_page, serious_faults, theme, viewport
):
    editor = copy_of_the_bridge(site, open_page, color_scheme=theme, viewport=viewport)
    page = editor.page

    def check():
        page.evaluate("document.querySelectorAll('details').forEach((one) => (one.open = true))")
        assert serious_faults(page) == []
        assert page.evaluate(SMALL_TARGETS) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]

    for tab in TABS:
        editor.tab(tab)
        expect(page.get_by_text("Working it out")).to_have_count(0)
        check()
    editor.tab("Party")
    editor.press("Edit: Mira")
    check()
