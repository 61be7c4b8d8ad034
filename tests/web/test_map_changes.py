"""The map goes to a page only when it has changed, and the page always draws the right one."""

from playwright.sync_api import expect

from knockabout import api
from tests.table.test_views import FIELD
from tests.web.gm import Gm
from tests.web.waiting import wait_until


def maps_sent_to(page):
    """A list of the keys of those that come from now on, and None for each view without one."""
    keys = []

    def note(response):
        is_view = any(end in response.url for end in ("/requests", "/players/view"))
        if is_view and response.status == 200 and (view := response.json()):
            keys.append(view["map"] and view["map"]["key"])

    page.on("response", note)
    return keys


def test_both_pages_keep_the_map_until_it_changes(site, open_page):
    site.start_fight(FIELD)
    with api.table(campaign=site.path) as table:
        table.send("start")
        table.send("answer", roll_the_rest=True)
    gm, players = Gm(open_page(site.gm_address)), open_page(site.players_address)
    pages = (gm.page, players)

    def expect_walls(any_at_all):
        for page in pages:
            walls = page.locator("#map .thin-wall")
            (expect(walls).not_to_have_count if any_at_all else expect(walls).to_have_count)(0)
            expect(page.locator('.token[data-id="oda"]')).to_be_visible()

    expect_walls(False)
    sent = [maps_sent_to(page) for page in pages]
    gm.press("Next turn", exact=False)
    expect(players.locator("#order .current")).not_to_contain_text("Oda")
    wait_until(players, lambda: all(sent))
    assert [set(keys) for keys in sent] == [{None}, {None}]
    expect_walls(False)

    with api.table(campaign=site.path) as table:
        table.send("use", actor="oda", action="wall of stone", aim="I3", anyway=True)
    expect_walls(True)
    gm.press("Undo")
    expect_walls(False)
    gm.press("Redo")
    expect_walls(True)
    gm.reload()
    players.reload()
    expect_walls(True)

    site.start_fight(FIELD.replace("hp = 50", "hp = 51"))
    with api.table(campaign=site.path) as table:
        table.send("preferences", show_players=True)
    expect_walls(False)
