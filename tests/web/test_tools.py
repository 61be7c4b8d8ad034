import os
import re
import subprocess
import sys

import psutil
import pytest
from playwright.sync_api import expect

from knockabout.encounters.loading import load_encounter, read_encounter
from knockabout.reports.cards import cards_html
from tests.web.hurry import double_tap, refusal, refuse_next, slow_network
from tests.web.waiting import wait_until

SCRIPT = "<script>document.title = 'ran'</script>"


@pytest.fixture
def use_tool(site, open_page):
    def use(tool, encounter, prepare=lambda page: None):
        page = slow_network(open_page(site.address("library.html")))
        prepare(page)
        call = f"(encounter) => import('/js/tools.js').then((tools) => tools.{tool}(encounter))"
        page.evaluate(call, encounter)
        return page

    return use


def duel(**changes):
    ogres = [{"monster": "ogre", "side": "party"}, {"monster": "ogre", "side": "foes"}]
    return {"name": SCRIPT, "rules": ["knockdown"], "creature": ogres} | changes


def new_tab(page, button):
    with page.expect_popup() as popup:
        page.get_by_role("button", name=button).click()
    popup.value.wait_for_selector("h1")
    return popup.value


def trial_processes():
    """A process that ends while it is being looked at is left out, and a zombie has no command."""
    running = [one.info for one in psutil.process_iter(["ppid", "cmdline"])]
    return [one for one in running if one["ppid"] == os.getpid() and "trial" in str(one["cmdline"])]


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize("knockback", ["knockback-mass", "knockback-size"])
def test_each_rule_takes_one_sheet_of_paper(open_page, paper, knockback):
    page = open_page("about:blank")

    def sheets(rules):
        encounter = load_encounter("tavern", rules)
        del encounter.fight.creatures[1:]
        page.set_content(cards_html(encounter))
        return len(re.findall(rb"/Type /Page\b", page.pdf(format=paper)))

    assert sheets(f"knockdown,{knockback},precipice,npcko") == 1 + 4


def test_cards_open_with_their_styles_and_names_stay_text(use_tool, serious_faults):
    page = use_tool("printCards", duel())
    tab = new_tab(page, "Open in a tab")
    expect(tab.locator("h1")).to_have_text(SCRIPT)
    expect(tab.locator(".creature").first).to_have_css("border-top-style", "solid")
    assert tab.title() == f"{SCRIPT}: cards"
    assert serious_faults(tab) == serious_faults(page) == []


def test_cards_that_were_refused_are_tried_again_and_open_once(use_tool):
    page = use_tool(
        "printCards", duel(), lambda page: [refuse_next(page, "**/cards") for _ in "12"]
    )
    page.get_by_role("button", name="Save as a file").click()
    expect(refusal(page)).to_have_text("Not now.")
    with page.expect_download():
        page.get_by_role("button", name="Save as a file").click()
    with page.expect_popup():
        double_tap(page.get_by_role("button", name="Open in a tab"))
    assert len(page.context.pages) == 2


def test_a_fight_is_tested_reported_and_watched(site, use_tool, serious_faults):
    page = use_tool("testFight", duel(), lambda page: refuse_next(page, "**/trials"))
    expect(refusal(page)).to_have_text("Not now.")
    double_tap(page.get_by_role("button", name="Try again"))
    expect(page.locator("dialog h3")).to_contain_text("The party wins", timeout=60_000)
    expect(page.locator("dialog")).to_contain_text("with no house rules")
    assert serious_faults(page) == []
    report = new_tab(page, "Open the report")
    assert report.evaluate("document.styleSheets.length") > 0
    assert report.evaluate("[...document.images].every((image) => image.naturalWidth)")
    assert report.locator("img, svg").count() > 0
    number = re.search(r"worst: fight (\d+)", page.locator("dialog").inner_text())[1]
    watch = page.get_by_role("button", name="Watch the worst fight")
    refuse_next(page, "**/replays")
    watch.click()
    expect(refusal(page)).to_have_text("Not now.")
    double_tap(watch)
    expect(page.get_by_text(f"Fight {number} of seed 1")).to_be_visible()
    with site.server.hub.reading() as campaign:
        assert len(campaign.fights()) == 1
    for _ in range(2):
        page.get_by_role("button", name="Next step").click()
    expect(page.get_by_text("Ogre: initiative").first).to_be_attached()


def test_a_fight_that_cannot_be_tested_says_why(use_tool):
    page = use_tool("testFight", duel(creature=[{"monster": "ogre"}]))
    expect(page.locator("dialog")).to_contain_text("at least two sides", timeout=60_000)


def test_closing_the_dialog_ends_the_test(use_tool):
    page = use_tool("testFight", read_encounter("bridge").to_data())
    page.get_by_label("Fights", exact=False).first.select_option("5000")
    expect(page.get_by_text("of 5000 fights played")).to_be_visible(timeout=60_000)
    wait_until(page, lambda: len(trial_processes()) == 1)  # the one for 300 fights is ended
    page.keyboard.press("Escape")
    wait_until(page, lambda: not trial_processes())


def test_the_server_does_not_load_the_lab():
    code = "import sys, knockabout.server.serving; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"knockabout.lab", "knockabout.sim", "numpy", "matplotlib", "joblib"} & set(loaded)
