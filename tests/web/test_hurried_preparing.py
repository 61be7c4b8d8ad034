"""Every form of the editor and the campaign page, under a double tap on a slow network."""

from io import BytesIO

import pytest
import tomli_w
from PIL import Image
from playwright.sync_api import expect

from knockabout.bestiary import Library
from knockabout.formats.battlemap import MapSpec
from tests.preparation.conftest import Gm
from tests.web.editor import Editor
from tests.web.hurry import (
    double_tap,
    double_tap_at,
    refusal,
    refusal_beside,
    refuse_next,
    settle,
    slow_click,
    slow_network,
)

TABLET = {"viewport": {"width": 820, "height": 1180}, "has_touch": True}


@pytest.fixture
def gm(site):
    return Gm(site.campaign)


@pytest.fixture
def plan(gm):
    plan = gm.new()
    plan.add_pc()
    plan.edit("heading", name="Ford")
    return plan


@pytest.fixture
def open_editor(site, open_page, plan):
    def open_(**options):
        editor = Editor(open_page(site.address(f"prepare.html?id={plan.id}"), **options))
        slow_network(editor.page)
        return editor

    return open_


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def labelled(page, label):
    return page.get_by_label(label, exact=True)


def refused_then_tapped_twice(control, url="**/edits"):
    page = control.page
    refuse_next(page, url)
    control.click()
    expect(refusal(page)).to_have_text("Not now.")
    settle(page)
    page.keyboard.press("Shift")  # so that the next tap is not taken for a repeat of that one
    double_tap(control)
    expect(refusal(page)).to_have_count(0)


def mistyped_then_tapped_twice(field, submit, right, wrong="12.5", words="whole number"):
    field.fill(wrong)
    submit.click()
    expect(refusal_beside(field)).to_contain_text(words)
    expect(field).to_have_value(wrong)
    field.fill(right)
    field.press("Shift")
    double_tap(submit)
    expect(refusal(field.page)).to_have_count(0)


def test_the_partys_forms(plan, open_editor):
    editor = open_editor(**TABLET)
    page = editor.page
    editor.tab("Party")
    double_tap(button(page, "Add a PC"))
    expect(page.get_by_role("dialog")).to_have_count(1)
    labelled(page, "Name").fill("Pip")
    labelled(page, "AC").fill("15")
    mistyped_then_tapped_twice(labelled(page, "HP"), button(page, "Add"), "33")
    editor.press("Edit: Pip")
    weapons = labelled(page, "Weapons")
    mistyped_then_tapped_twice(weapons, button(page, "Save"), "maul", "mual", "Did you mean")
    editor.press("Wounds: Pip")
    labelled(page, "Exhaustion").fill("3")
    mistyped_then_tapped_twice(labelled(page, "HP, of 33"), button(page, "Save"), "9")
    assert [(one["name"], one["hp"]) for one in plan.view["party"]] == [("Mira", 44), ("Pip", 9)]
    editor.press("Long rest")
    refused_then_tapped_twice(button(page, "Rest"))
    assert [plan.view["party"][1][key] for key in ("hp", "exhaustion")] == [33, 2]

    refused_then_tapped_twice(button(page, "Take out of this fight: Mira"))
    assert list(plan.tokens) == ["pip"]
    refused_then_tapped_twice(button(page, "Join: Mira"))
    editor.press("Wounds: Pip")
    editor.press("Remove from the party…")
    refused_then_tapped_twice(button(page, "Remove"))
    assert list(plan.tokens) == ["mira"]


def test_the_foes_forms_and_undo(plan, open_editor):
    editor = open_editor()
    page, search = editor.page, labelled(editor.page, "Add monsters")
    search.fill("zzzz")
    search.press("Enter")
    expect(refusal_beside(search)).to_contain_text("No monster matches")
    expect(search).to_have_value("zzzz")
    search.fill("orc")
    search.press("Enter")
    search.press("Enter")
    expect(page.locator(".entry")).to_have_count(1)
    search.fill("ogre")
    refused_then_tapped_twice(page.locator(".matches button").first)
    editor.press("Enter a creature by hand")
    labelled(page, "Name").fill("Thug")
    labelled(page, "HP").fill("9")
    mistyped_then_tapped_twice(labelled(page, "AC"), button(page, "Add"), "11")
    editor.press("Edit: Orc")
    mistyped_then_tapped_twice(labelled(page, "How many"), button(page, "Save"), "2")
    assert list(plan.tokens) == ["mira", "orc-1", "orc-2", "ogre", "thug"]
    refused_then_tapped_twice(button(page, "Undo"), "**/history/*")
    assert list(plan.tokens) == ["mira", "orc", "ogre", "thug"]


def test_the_maps_forms(plan, open_editor):
    Library().save_map("Old crypt", MapSpec(grid="#..\n..."), b"")
    editor = open_editor()
    page = editor.page
    editor.tab("Map")
    editor.press("Height")
    labelled(page, "Height, ft").fill("12.5")
    editor.drag((0.5, 0.5), (1.5, 1.5))
    expect(refusal_beside(labelled(page, "Height, ft"))).to_contain_text("whole number")
    labelled(page, "Height, ft").fill("10")
    editor.drag((0.5, 0.5), (1.5, 1.5))
    expect(refusal(page)).to_have_count(0)
    mistyped_then_tapped_twice(labelled(page, "Columns"), button(page, "Resize"), "12")
    assert plan.view["map"]["columns"] == 12

    picture = BytesIO()
    Image.new("RGB", (600, 200), "green").save(picture, "png")
    for content in (b"no picture", picture.getvalue()):
        with page.expect_file_chooser() as chooser:
            editor.press("Picture…")
        chooser.value.set_files({"name": "a.png", "mimeType": "image/png", "buffer": content})
        expect(refusal(page)).to_have_count(int(content == b"no picture"))
    mistyped_then_tapped_twice(labelled(page, "Squares across"), button(page, "Use it"), "24")
    assert plan.view["map"]["rows"] == 8
    editor.press("Library map…")
    refused_then_tapped_twice(button(page, "Use it"))
    assert plan.view["map"]["columns"] == 3


def test_a_bad_option_stops_the_start_until_it_is_put_right(site, gm, open_editor):
    editor = open_editor()
    page = editor.page
    editor.tab("Rules")
    page.get_by_text("Options of The Precipice").click()
    drop = page.locator(".rule", has_text="The Precipice").get_by_placeholder("10").first
    drop.fill("20 ft")
    editor.press("Start the fight")
    expect(refusal_beside(drop)).to_contain_text("20 ft")
    settle(page)
    page.get_by_role("tab", name="Foes").click()
    settle(page)
    expect(drop).to_have_value("20 ft")
    assert gm.client.get("/campaign").json()["fights"] == []
    drop.fill("20")
    with page.expect_navigation():
        double_tap(button(page, "Start the fight"))
    [fight] = gm.client.get("/campaign").json()["fights"]
    options = gm.client.get(f"/fights/{fight['id']}/source").json()["options"]
    assert options == {"precipice": {"min_drop_ft": 20}}


def test_a_reply_moves_neither_the_caret_nor_the_button_that_is_pressed(open_editor):
    editor = open_editor()
    page, name = editor.page, labelled(editor.page, "Name of the encounter")
    name.press("End")
    with page.expect_response("**/edits"):
        name.press_sequentially(" of ")
    name.press_sequentially("Isen")
    expect(name).to_have_value("Ford of Isen")

    editor.tab("Party")
    name.press("End")
    name.press_sequentially("gard")
    renamed = "Ford of Isengard · Knockabout"
    slow_click(button(page, "Edit: Mira"), lambda: expect(page).to_have_title(renamed))
    expect(page.get_by_role("dialog", name="Mira")).to_be_visible()


def test_a_token_goes_nowhere_when_released_off_the_map_or_tapped_twice(plan, open_editor):
    plan.move("mira", 2, 2)
    editor = open_editor()
    editor.drag((2.5, 2.5), (-3, 2.5))
    assert (plan.tokens["mira"]["at"], editor.middle_of("mira")) == ([2, 2], [2.5, 2.5])
    double_tap_at(editor.page, editor.pixels((2.5, 2.5)))
    editor.page.mouse.click(*editor.pixels((5.5, 5.5)))
    editor.saved()
    assert plan.tokens["mira"]["at"] == [5, 5]


def test_two_tabs_on_one_pc_keep_both_edits_and_ask_about_a_clash(plan, open_editor):
    editor = open_editor()
    page = editor.page
    editor.tab("Party")
    editor.press("Edit: Mira")
    plan.edit("describe", **plan.group_of("mira"), form={"ac": "20", "str": "16"})
    labelled(page, "HP").fill("52")
    labelled(page, "Str").fill("18")
    editor.press("Save")
    expect(refusal_beside(labelled(page, "Str"))).to_contain_text('changed to "16"')
    editor.press("Use mine")
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert [plan.view["groups"][0]["form"][key] for key in ("ac", "hp", "str")] == [
        "20",
        "52",
        "18",
    ]


def test_the_campaign_pages_forms(site, open_page, gm, plan):
    def listed(kind):
        return gm.client.get("/campaign").json()[kind]

    first = plan.start()
    gm.play(first, type="edit", creature="mira", hp=0, life="dead")
    gm.play(first, type="end")
    page = slow_network(open_page(site.address("campaign.html"), **TABLET))
    party, fights = page.get_by_role("region", name="The party"), page.locator(".fights")
    expect(party).to_contain_text("Mira Dead")
    button(fights, "Delete: Ford").click()
    page.get_by_label("It was a rehearsal").check()
    refused_then_tapped_twice(button(page, "Delete"), "**/fights/*")
    expect(party).to_contain_text("Mira HP 44/44")

    gm.play(plan.start(), type="edit", creature="mira", hp=30)
    page.reload()
    expect(party).to_contain_text("When “Ford” ends: HP 44 → 30")
    button(page, "Start: Ford").click()
    with page.expect_navigation():
        refused_then_tapped_twice(button(page, "Start"), "**/fights?*")
    assert (len(listed("fights")), listed("party")[0]["hp"]) == (2, 30)

    page.goto(site.address("campaign.html"))
    button(page, "Wounds: Ford").last.click()
    page.get_by_label("It was a rehearsal").check()
    refused_then_tapped_twice(button(page, "Save"), "**/rehearsal?*")
    expect(party).to_contain_text("Mira HP 44/44")
    with page.expect_navigation():
        refused_then_tapped_twice(button(page.locator("#plans"), "Copy: Ford"), "**/plans")
    assert len(listed("plans")) == 2


def test_a_loaded_export_lists_each_pc_once(site, open_page, gm, plan):
    file = plan.file
    file["creature"][0]["hp"] = 12
    file["creature"].append({"name": "Tam", "pc": True, "ac": 12, "hp": 9})
    text = tomli_w.dumps(file)
    editor = Editor(open_page(site.address(f"prepare.html?id={gm.load(text).id}")))
    page = slow_network(editor.page)
    editor.tab("Party")
    expect(page.locator(".entry b")).to_have_text(["Mira", "Tam"])
    refused_then_tapped_twice(button(page, "Use the party's: Mira"))
    expect(page.locator(".entry").first).to_contain_text("HP 44")
    refused_then_tapped_twice(button(page, "Keep: Tam"))
    assert [one["name"] for one in plan.view["party"]] == ["Mira", "Tam"]


def test_a_damaged_fight_and_plan_are_listed_and_can_be_deleted(site, open_page, gm, plan):
    plan.start()
    site.start_fight("bridge")
    with site.campaign.exclusively() as database:
        database.execute("UPDATE steps SET step = '{' WHERE fight = 1")
        database.execute("UPDATE documents SET document = '{' WHERE kind = 'plan 1'")
    page = slow_network(open_page(site.address("campaign.html")))
    expect(button(page, "Resume: The giant's bridge")).to_be_visible()
    for name in ("Encounter 1", "Ford"):
        button(page, f"Delete: {name}").click()
        refused_then_tapped_twice(button(page, "Delete"), "**/1?*")
    expect(page.locator(".problem")).to_have_count(0)


def test_the_table_shows_what_a_fight_changed_and_puts_it_back(site, open_page, gm, plan):
    fight = plan.start()
    gm.play(fight, type="edit", creature="mira", hp=30)
    gm.play(fight, type="end")
    page = slow_network(open_page(site.gm_address))
    panel = page.get_by_role("region", name="The party")
    expect(panel).to_contain_text("Mira HP 44 → 30")
    refused_then_tapped_twice(panel.get_by_role("button"), "**/rehearsal?*")
    assert plan.view["party"][0]["hp"] == 44
    button(page, "Make it count").click()
    expect(panel).to_contain_text("These changes are saved")
    plan.edit("long rest")
    gm.play(fight, type="edit", creature="mira", hp=12)
    expect(panel).to_contain_text("Not saved. Now 44/44 HP, after a long rest.")
    refused_then_tapped_twice(button(page, "Save it anyway: Mira"), "**/wounds?*")
    assert plan.view["party"][0]["hp"] == 12


def test_delete_from_a_stale_tab_catches_up_and_kills_nobody_again(site, open_page, gm, plan):
    fight = plan.start()
    gm.play(fight, type="edit", creature="mira", hp=0, life="dead")
    gm.play(fight, type="end")
    page = slow_network(open_page(site.address("campaign.html")))
    button(page.locator(".fights"), "Delete: Ford").click()
    expect(page.get_by_role("dialog")).to_contain_text("As a rehearsal, Mira: alive · HP 0 → 44")
    assert gm.client.post(f"/fights/{fight}/rehearsal?on=true").is_success
    gm.play(fight, type="undo")
    button(page, "Delete").click()
    expect(refusal(page)).to_contain_text("has changed")
    expect(page.get_by_label("It was a rehearsal")).to_be_checked()
    double_tap(button(page, "Delete"))
    expect(page.locator(".fights li")).to_have_count(0)
    assert plan.view["party"][0]["hp"] == 44

    button(page, "Delete: Ford").click()
    plan.edit("monsters", name="ogre")
    button(page, "Delete").click()
    expect(refusal(page)).to_contain_text("has changed")
    double_tap(button(page, "Delete"))
    assert gm.client.get("/campaign").json()["plans"] == []


def test_a_groups_form_outlasts_changes_to_the_list_in_another_tab(plan, open_editor):
    for name in ("orc", "ogre"):
        plan.edit("monsters", name=name)
    editor = open_editor()
    page = editor.page
    editor.press("Edit: Ogre")
    plan.edit("remove", **plan.group_of("orc"))
    labelled(page, "HP").fill("70")
    editor.press("Save")
    expect(page.get_by_role("dialog")).to_have_count(0)
    editor.press("Edit: Ogre")
    plan.edit("describe", **plan.group_of("ogre"), form={"name": "Grulk"})
    labelled(page, "AC").fill("17")
    editor.press("Save")
    editor.press("Change “Grulk”")
    expect(page.locator(".entry")).to_contain_text("GrulkLarge · AC 17 · HP 70")


def test_a_namesake_is_asked_about_and_undo_says_when_it_leaves_the_party(gm, plan, open_editor):
    editor = open_editor()
    page = editor.page
    editor.tab("Party")
    editor.press("Add a PC")
    for label, text in {"Name": "Mira", "AC": "10", "HP": "9"}.items():
        labelled(page, label).fill(text)
    editor.press("Add")
    expect(refusal_beside(labelled(page, "Name"))).to_contain_text('already has a "Mira"')
    double_tap(button(page, "Keep both"))
    expect(page.locator(".entry")).to_have_count(2)
    editor.press("Undo")
    expect(page.locator(".entry")).to_have_count(1)
    refused_then_tapped_twice(button(page, "Redo"), "**/history/*")
    expect(page.locator(".entry")).to_have_count(2)
    plan.start()
    editor.press("Undo")
    editor.press("Go past it")
    expect(page.locator(".entry").last).to_contain_text("Not in this fight")


def test_a_damaged_library_gives_the_srds_monster_only_when_asked(plan, open_editor):
    editor = open_editor()
    Library().path.write_bytes(b"garbage" * 1000)
    search = labelled(editor.page, "Add monsters")
    search.fill("goblin")
    expect(editor.page.locator(".matches")).to_contain_text("only the SRDs'")
    search.press("Enter")
    expect(refusal_beside(search)).to_contain_text("is damaged")
    double_tap(button(editor.page, "Add the SRD's Goblin"))
    assert list(plan.tokens) == ["mira", "goblin"]


def test_play_resume_rehearse_and_export_each_act_once(site, open_page, gm, plan):
    page = slow_network(open_page(site.address("campaign.html"), **TABLET))
    downloads = []
    page.on("download", lambda download: downloads.append(download.suggested_filename))
    for address, name, url, fights in [
        ("campaign.html", "Play: The night train", "**/fights", 1),
        ("campaign.html", "Rehearse: Ford", "**/fights?*", 2),
        (f"prepare.html?id={plan.id}", "Rehearse", "**/fights?*", 3),
        ("campaign.html", "Resume: The night train", "**/resume", 3),
    ]:
        page.goto(site.address(address))
        with page.expect_navigation(url=lambda address: ".html" not in address):
            refused_then_tapped_twice(button(page, name), url)
        assert len(gm.client.get("/campaign").json()["fights"]) == fights
    assert gm.client.get("/campaign").json()["on_table"] == 1

    page.goto(site.address("campaign.html"))
    with page.expect_download():
        refused_then_tapped_twice(button(page, "Export: The night train"), "**/encounter")
    page.goto(site.address(f"prepare.html?id={plan.id}"))
    button(page, "Export, cards, test…").click()
    with page.expect_download():
        refused_then_tapped_twice(button(page, "Export an encounter file"), "**/encounter")
    assert len(downloads) == 2


def test_swapping_the_party_and_dropping_the_picture_each_act_once(site, open_page, gm, plan):
    other, picture = gm.new(example="bridge"), BytesIO()
    Image.new("RGB", (60, 20), "green").save(picture, "png")
    digest = gm.client.post("/uploads/picture", content=picture.getvalue()).json()["digest"]
    revision = other.edit("picture", digest=digest, columns=30, rows=20)["revision"]
    editor = Editor(open_page(site.address(f"prepare.html?id={other.id}")))
    page = slow_network(editor.page)
    editor.tab("Party")
    refused_then_tapped_twice(button(page, "Put my party in their place"))
    editor.tab("Map")
    refused_then_tapped_twice(button(page, "No picture"))
    view = other.view
    assert [one["name"] for one in view["groups"] if one["pc"]] == ["Mira"]
    assert (view["picture"], view["revision"]) == (None, revision + 2)
