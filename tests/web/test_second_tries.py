"""A second press after a lost reply, and a page that is left open across a restore."""

import pytest
from playwright.sync_api import expect

from tests.preparation.conftest import Gm
from tests.web.editor import Editor
from tests.web.hurry import pause, refusal, settle


@pytest.fixture
def gm(site):
    return Gm(site.campaign)


@pytest.fixture
def plan(gm):
    plan = gm.new()
    plan.add_pc()
    plan.edit("monsters", name="orc")
    return plan


@pytest.fixture
def editor(site, open_page, plan):
    return Editor(open_page(site.address(f"prepare.html?id={plan.id}")))


def with_replies_lost(page, url, press):
    """Every try arrives, and none is answered, until the page gives up."""

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    page.route(url, lose_the_reply)
    press()
    expect(refusal(page)).to_contain_text("does not answer", timeout=15_000)
    settle(page)
    page.unroute(url)
    pause(page)


def test_a_pc_and_monsters_are_added_once_and_more_can_follow(editor, plan):
    page = editor.page

    def ask_for_goblins():
        page.get_by_label("Add monsters").fill("3 goblin")
        page.keyboard.press("Enter")

    with_replies_lost(page, "**/edits", ask_for_goblins)
    editor.add_monsters("3 goblin")
    assert len(plan.tokens) == 2 + 3
    editor.add_monsters("3 goblin")
    assert len(plan.tokens) == 2 + 6

    editor.tab("Party")
    editor.press("Add a PC")
    for label, text in {"Name": "Wren", "AC": "12", "HP": "20"}.items():
        page.get_by_label(label, exact=True).fill(text)

    def submit():
        page.get_by_label("HP", exact=True).press("Enter")

    with_replies_lost(page, "**/edits", submit)
    submit()
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert [one["name"] for one in plan.view["party"]] == ["Mira", "Wren"]


def test_a_fight_is_started_once(editor, site, gm):
    with_replies_lost(editor.page, "**/plans/*/fights*", lambda: editor.press("Start the fight"))
    editor.start(site)
    assert len(gm.client.get("/campaign").json()["fights"]) == 1


def test_an_editor_left_open_across_a_restore_does_not_write_into_it(editor, plan, gm):
    page = editor.page
    backup = gm.client.get("/backup").content
    gm.client.post("/uploads/backup", content=backup).raise_for_status()
    for _ in range(2):
        with page.expect_response("**/edits"):
            page.get_by_label("Add monsters").fill("3 goblin")
            page.keyboard.press("Enter")
        assert len(plan.tokens) == 2
        expect(refusal(page)).to_contain_text("restored or replaced")
        settle(page)
    with page.expect_navigation():
        editor.press("Show it as it is now")
    Editor(page).add_monsters("3 goblin")
    assert len(plan.tokens) == 2 + 3


def test_the_table_and_the_players_follow_a_restore_made_elsewhere(site, open_page, gm):
    site.start_fight("bridge")
    gm.play(1, type="preferences", show_players=True)
    backup = gm.client.get("/backup").content
    site.start_fight("skirmish")
    table, phone = open_page(site.gm_address), open_page(site.players_address)
    table.wait_for_selector(".token")
    gm.client.post("/uploads/backup", content=backup).raise_for_status()
    for page in (table, phone):
        expect(page.locator('.token[data-id="giant"]')).to_be_visible(timeout=15_000)
