"""The form for the GM's own content, and importing PCs, as a hurried GM uses them."""

import re
import tomllib
from pathlib import Path

import pytest
from playwright.sync_api import expect

from knockabout.bestiary import Library
from tests.importers import pcs
from tests.web.editor import Editor
from tests.web.hurry import double_tap, refusal, refusal_beside, refuse_next, settle, slow_network
from tests.web.test_hurried_taps import sit_down  # noqa: F401

MANUAL = Path(__file__).parents[2] / "docs/own-content.md"
TABLET = {"width": 820, "height": 1180}


class Form:
    def __init__(self, page):
        self.page, self.dialog = page, page.locator("dialog")
        self.words = self.dialog.locator(".read-back")

    def __getitem__(self, label):
        named = {"name": label, "exact": True}
        roles = [
            self.dialog.get_by_role(role, **named) for role in ("textbox", "combobox", "checkbox")
        ]
        return roles[0].or_(roles[1]).or_(roles[2]).first

    def enter(self, entries):
        for label, value in entries.items():
            if value is True:
                self[label].check()
            elif self[label].evaluate("control => control.localName") == "select":
                self[label].select_option(label=value)
            else:
                self[label].fill(value)

    def button(self, name):
        return self.dialog.get_by_role("button", name=name, exact=True)

    def closed(self):
        expect(self.dialog).to_have_count(0)
        settle(self.page)


def press(page, name):
    page.get_by_role("button", name=name).click()


def saved(name):
    [entry] = [one.to_data() for one in Library().own_entries() if one.name == name]
    return {key: value for key, value in entry.items() if key != "library_id"}


@pytest.fixture
def library(site, open_page):
    return open_page(site.address("library.html"))


def test_the_manuals_two_entries_are_what_its_fields_give(library, serious_faults):
    texts = re.findall(r"```toml\n(.*?)```", MANUAL.read_text("utf-8"), re.S)
    manoeuvre, feat = (tomllib.loads(text)["own"][0] for text in texts)
    form = Form(library)
    press(library, "Make one")
    form.enter({"What is it?": "Driving Blow", "Kind": "Manoeuvre", "Used": "When it hits"})
    form.enter({"Damage or dice": "1d8", "Save": "Strength", "Push (ft)": "far", "Uses": "4"})
    form.enter({"Shared as": "battle dice", "Back after a short rest": True})
    expect(form.words).to_contain_text("must be a whole number")
    form.button("Save").click()
    expect(refusal_beside(form["Push (ft)"])).to_contain_text('not "far"')
    form["Push (ft)"].fill("15")
    expect(form.words).to_contain_text("Str DC 14 or pushed 15 ft")
    assert serious_faults(library) == []
    double_tap(form.button("Save"))
    form.closed()
    press(library, "Make one")
    form.enter({"What is it?": "Heavy Hand", "Used": "When it hits", "Push (ft)": "5"})
    form.enter({"Once a turn": True})
    form.button("Save").click()
    form.closed()
    assert (saved("Driving Blow"), saved("Heavy Hand")) == (manoeuvre, feat)

    library.reload()
    press(library, "Heavy Hand")
    form["Push (ft)"].fill("10")
    form.button("Cancel").click()
    press(library, "Heavy Hand")
    expect(form["Push (ft)"]).to_have_value("5")
    form.button("Delete\u2026").click()
    form.button("Delete it").click()
    form.closed()
    assert Library().names("own") == ["Driving Blow"]


def test_a_copy_of_a_spell_gains_a_step_that_no_plain_field_has(library):
    form = Form(library)
    press(library, "Make one")
    form["Start from a copy of"].fill("thunderwave")
    library.keyboard.press("Enter")
    expect(form["Damage or dice"]).to_have_value("2d8")
    form.button("Save").click()
    expect(refusal_beside(form["What is it?"])).to_contain_text("a name of its own")
    form.enter({"What is it?": "Gale", "Push (ft)": "20"})
    library.get_by_text("Every key").click()
    form.enter({"Add a key": "Steps", "Add a step to Steps": "pull", "Distance (ft)": "0"})
    form.button("Save").click()
    expect(refusal_beside(form["Distance (ft)"])).to_contain_text("at least 1")
    form["Distance (ft)"].fill("5")
    expect(form.words).to_contain_text("pulled 5 ft")
    form.button("Save").click()
    form.closed()
    gale = saved("Gale")
    assert (gale["push_ft"], gale["steps"]) == (20, [{"do": "pull", "distance_ft": 5}])


def test_a_copy_of_a_cantrip_still_grows_with_dice_of_its_own(library):
    form = Form(library)
    press(library, "Make one")
    form["Start from a copy of"].fill("sacred flame")
    library.keyboard.press("Enter")
    expect(form["Damage or dice"]).to_have_value("1d8")
    expect(form["DC"]).to_have_value("")
    form["Damage or dice"].fill("2d")
    expect(form.words).to_contain_text('cannot read "2d" as dice')
    form["Damage or dice"].fill("2d4")
    expect(form.words).to_contain_text("4d4 radiant")
    form["Grows at levels 5, 11, 17"].uncheck()
    expect(form.words).to_contain_text("2d4 radiant")


def test_something_else_takes_three_inputs_the_second_time(sit_down):  # noqa: F811
    gm = sit_down(touch=True)
    gm.press("Something else\u2026")
    Form(gm.page).enter({"What is it?": "Icy glare", "Damage or dice": "7 cold"})
    expect(gm.page.locator("dialog").get_by_label("Oda", exact=True)).to_be_in_viewport(ratio=1)
    gm.page.locator("dialog").get_by_label("Oda", exact=True).check()
    gm.press("Do it")
    gm.reload()
    gm.start_counting()
    gm.press("Something else\u2026")
    gm.press("Icy glare", exact=False)
    gm.tap("H3")
    assert (gm.standing("oda"), gm.taps + gm.keys) == ("38/52", 3)
    assert Library().names("own") == ["Icy glare"]

    gm.press("Something else\u2026")
    Form(gm.page).enter({"What is it?": "Rime", "Used": "Always on", "Bonus to": "AC", "Of": "+2"})
    gm.press("Give it")
    expect(gm.page.get_by_text("AC 17").first).to_be_visible()


def choose(page, *files):
    with page.expect_file_chooser() as chooser:
        press(page, "Import PCs")
    chooser.value.set_files(
        [
            {"name": name, "mimeType": "application/json", "buffer": content}
            for name, content in files
        ]
    )


def test_a_pc_is_imported_defined_and_imported_again(site, open_page, serious_faults):
    page = slow_network(open_page(site.address("prepare.html"), TABLET), 40)
    editor, form = Editor(page), Form(page)
    editor.tab("Party")
    feat = pcs.item("Heavy Hand", "feat")
    hurt = pcs.as_file(pcs.actor(feat, hp={"value": 30}))
    choose(page, ("cut.json", hurt[:200]))
    expect(refusal(page)).to_contain_text(re.compile("cut.json: .*cut short", re.I))
    choose(page, ("brannoc.json", hurt))
    form.button("Cancel").click()
    choose(page, ("brannoc.json", hurt), ("ysolde.json", pcs.as_file(pcs.beyond())))
    expect(form.dialog).to_contain_text("Starts with 14 damage")
    assert serious_faults(page) == []
    refuse_next(page, "**/edits")
    form.button("Import").click()
    expect(refusal(page)).to_have_text("Not now.")
    double_tap(form.button("Import"))
    form.closed()

    press(page, "Define heavy hand")
    form.enter({"Used": "When it hits", "Push (ft)": "5"})
    form.button("Save").click()
    form.closed()
    expect(page.locator(".to-define")).to_have_count(0)
    choose(page, ("brannoc.json", pcs.as_file(pcs.actor(pcs.levels("Fighter", 6, 10), feat))))
    expect(form.dialog).to_contain_text("Level: 5 \u2192 6")
    form.button("Import").click()
    form.closed()
    page.reload()
    Editor(page).tab("Party")
    rows = page.get_by_role("tabpanel", name="Party").locator(".entry .words")
    expect(rows).to_contain_text(["HP 38/52", "Ysolde"])
    expect(rows).to_have_count(2)
