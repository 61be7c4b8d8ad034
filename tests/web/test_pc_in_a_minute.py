"""Entering a PC, levelling it up and resting it, with every input counted."""

import re

from playwright.sync_api import expect

from knockabout.preparation.editor import make_edit
from knockabout.preparation.importing import ImportPcs
from knockabout.preparation.plans import SavedPlan
from tests.web.editor import Editor

SPELLS = {
    "Cantrips": ("Fire bolt", "Ray of frost"),
    "Level 1 spells": ("Magic missile", "Shield", "Thunderwave"),
    "Level 2 spells": ("Misty step", "Web"),
    "Level 3 spells": ("Counterspell", "Fireball"),
    "Level 4 spells": ("Ice storm",),
}


class Sheet:
    """Counts as a person would: a tap to reach a field unless Tab does, and two to pick."""

    def __init__(self, page):
        self.dialog = page.get_by_role("dialog")
        self.keyboard = page.keyboard
        self.taps = self.keys = 0

    def field(self, label):
        return self.dialog.get_by_label(label, exact=True)

    def type(self, label, *texts):
        """Into that field and the ones after it."""
        self.field(label).select_text()
        self.taps += 1
        self.keyboard.type(texts[0])
        for text in texts[1:]:
            self.keyboard.press("Tab")
            self.keyboard.type(text)
        self.keys += len("\t".join(texts))

    def pick(self, label, option):
        picker = self.dialog.get_by_role("combobox", name=label, exact=True)
        expect(picker).to_contain_text(option)
        picker.select_option(label=option)
        self.taps += 2

    def tick(self, title, *names):
        fold = self.dialog.locator("details").filter(has_text=title)
        fold.locator("summary").click()
        for name in names:
            fold.locator("label").filter(has_text=re.compile(f"^{name}( in part)?$")).click()
        self.taps += 1 + len(names)

    def submit(self, label):
        self.dialog.get_by_role("button", name=label, exact=True).click()
        self.taps += 1
        expect(self.dialog).to_have_count(0)


def new_wizard(site, open_page):
    editor = Editor(open_page(site.address("prepare.html")))
    editor.tab("Party")
    editor.press("Add a PC")
    sheet = Sheet(editor.page)
    sheet.type("Name", "Oda")
    sheet.pick("Class", "Wizard")
    sheet.type("Level", "7", "12", "44", "8", "14", "14", "18", "12", "10")
    sheet.pick("Subclass", "Evocation")
    return editor, sheet


def test_a_level_7_wizard_with_ten_spells_takes_22_taps_and_27_keys(
    site, open_page, serious_faults
):
    editor, sheet = new_wizard(site, open_page)
    for title, names in SPELLS.items():
        sheet.tick(title, *names)
    expect(sheet.field("Slots by level")).to_have_attribute("placeholder", "4, 3, 3, 1")
    assert serious_faults(editor.page) == []
    sheet.submit("Add")
    assert (sheet.taps, sheet.keys) == (22, 27)

    oda = editor.start(site).fight.creature("oda").stats
    assert (oda.ac, oda.hp, oda.saves[3], oda.pools["level 4 slot"]) == (12, 44, 7, 1)
    assert {oda.action(name).kind for names in SPELLS.values() for name in names} == {"spell"}
    assert oda.action("fireball").save.dc == 15


def test_levelling_up_is_one_number_and_keeps_the_wounds_and_the_subclass(site, open_page):
    editor, sheet = new_wizard(site, open_page)
    sheet.submit("Add")
    editor.press("Wounds: Oda")
    sheet.type("HP, of 44", "30")
    sheet.submit("Save")
    editor.press("Edit: Oda")
    sheet.type("Level", "1")
    expect(sheet.dialog.get_by_role("combobox", name="Subclass")).not_to_contain_text("Evocation")
    sheet.keyboard.type("0\n")
    expect(sheet.dialog).to_have_count(0)

    oda = editor.start(site).fight.creature("oda")
    assert (oda.hp, oda.max_hp) == (30 + 3 * 6, 44 + 3 * 6)
    assert (oda.stats.pools["level 5 slot"], oda.stats.definition.subclass) == (2, "evocation")


def test_a_spell_above_its_level_is_refused_beside_the_spells_and_nothing_is_lost(site, open_page):
    editor, sheet = new_wizard(site, open_page)
    sheet.type("Spells", "cone of cold")
    editor.press("Add")
    expect(sheet.dialog.get_by_role("alert")).to_contain_text("casts spells of up to level 4")
    expect(sheet.field("Spells")).to_be_focused()
    expect(sheet.field("HP")).to_have_value("44")


def test_a_short_rest_takes_hit_dice_and_arcane_recovery(site, open_page):
    editor, sheet = new_wizard(site, open_page)
    sheet.submit("Add")
    editor.press("Wounds: Oda")
    sheet.type("HP, of 44", "20")
    sheet.type("Level 3 slot, of 3", "0")
    sheet.submit("Save")
    editor.press("Short rest")
    sheet.type("d6 hit dice, of 7", "2", "9", "3")
    sheet.submit("Rest")
    row = editor.page.locator(".entry")
    expect(row).to_contain_text("HP 33/44")
    expect(row).to_contain_text("level 3 slot 1/3")


def test_a_species_its_choice_a_style_and_an_item_are_picked_and_shown_again(site, open_page):
    editor = Editor(open_page(site.address("prepare.html")))
    editor.tab("Party")
    editor.press("Add a PC")
    sheet = Sheet(editor.page)
    sheet.type("Name", "Bron")
    sheet.pick("Class", "Fighter")
    sheet.type("Level", "5", "18", "44")
    sheet.pick("Species", "Dragonborn")
    sheet.pick("Draconic ancestry", "Red")
    sheet.tick("Fighting styles", "Archery")
    sheet.type("Weapons", "longbow")
    sheet.pick("Add to Items", "potion of greater healing")
    sheet.submit("Add")
    editor.press("Edit: Bron")
    expect(sheet.dialog.get_by_role("combobox", name="Draconic ancestry")).to_have_value("red")
    expect(sheet.dialog.locator("summary").first).to_have_text("Fighting styles 1 of 1")
    sheet.pick("Species", "Dwarf")
    sheet.submit("Save")

    bron = editor.start(site).fight.creature("bron").stats
    assert (bron.speed_ft, bron.action("longbow").to_hit) == (25, 3 + 2)
    assert bron.pools["potion of greater healing"] == 1
    assert not bron.definition.choices


def test_a_pc_of_the_other_edition_is_edited_by_its_own_and_two_leave_at_once(site, open_page):
    editor = Editor(open_page(site.address("prepare.html")))
    warlock = {"edition": 2024, "class": "warlock", "level": 5, "ac": 15, "hp": 43}
    sheets = [warlock | {"name": name, "features": ["pact of the chain"]} for name in "ABC"]
    sheets[-1]["spellcasting"] = {"slots": [1, 1, 1]}
    with site.server.hub.changing() as campaign:
        pcs = [{"sheet": sheet} for sheet in sheets]
        make_edit(campaign, SavedPlan(campaign, 1), ImportPcs(type="import", pcs=pcs))
    editor.page.reload()
    editor.tab("Party")
    editor.press("Edit: C")
    sheet = Sheet(editor.page)
    sheet.type("Level", "6")
    editor.press("Follow the class: Slots by level")
    expect(sheet.field("Slots by level")).to_have_value("")
    sheet.submit("Save")
    editor.page.locator('[data-key^="Take out"]').evaluate_all(
        "([first, second]) => (first.click(), second.click())"
    )
    expect(editor.page.get_by_text("Not in this fight")).to_have_count(2)
    expect(editor.page.locator(".entry").last).to_contain_text("Warlock 6 (2024)AC 15 · HP 48")
