"""The page on a network that loses things."""

from playwright.sync_api import expect

from tests.web.gm import Gm


def test_a_request_whose_reply_is_lost_is_sent_again_and_done_once(site, open_page):
    site.start_fight("skirmish")
    gm = Gm(open_page(site.gm_address))
    gm.type("ta")
    turns = gm.story.count("'s turn.")

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    gm.page.route("**/requests*", lose_the_reply, times=1)
    gm.type("t")
    assert gm.story.count("'s turn.") == turns + 1
    expect(gm.page.locator("#notice")).to_be_hidden()


def test_a_request_that_is_never_answered_is_made_again(site, open_page):
    site.start_fight("skirmish")
    Gm(open_page(site.gm_address)).type("ta")
    page = open_page("about:blank")
    page.clock.install()
    page.route("**/players/view*", lambda route: None, times=1)
    with page.expect_request("**/players/view*"):
        page.goto(site.players_address)
    page.clock.fast_forward(11_000)
    page.wait_for_selector(".token")


def test_more_tabs_than_a_browser_has_connections_all_keep_up(site, open_page):
    site.start_fight("skirmish")
    gm = Gm(open_page(site.gm_address))
    others = {address: [] for address in (site.gm_address, site.players_address)}
    for address, tabs in others.items():
        for _ in range(4):
            tabs.append(gm.page.context.new_page())
            tabs[-1].goto(address, timeout=15_000)
    gm.type("ta")
    for tabs in others.values():
        for tab in tabs:
            expect(tab.locator("#top-bar")).to_contain_text("Round 1", timeout=15_000)
