import shutil
from contextlib import closing

import pytest
from playwright.sync_api import expect

from knockabout.store.campaign import Campaign
from tests.store import spoiling
from tests.web.hurry import double_tap, refusal, refuse_next, slow_network


def choose_backup(page, path):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Restore a backup").click()
    chooser.value.set_files(path)


def in_dialog(page, label):
    return page.get_by_role("dialog").get_by_role("button", name=label)


def fights_in(path):
    with closing(Campaign(path)) as campaign, campaign.transaction():
        return [fight["name"] for fight in campaign.fights()]


def restart_after(site, spoil):
    site.stop()
    spoil(site.path)
    site.start(site.port)


def test_a_double_tap_restores_once_and_keeps_the_campaign_that_was_replaced(site, open_page):
    site.start_fight("bridge")
    page = slow_network(open_page(site.address("campaign.html")))
    with page.expect_download() as download:
        page.get_by_role("button", name="Back up the campaign").click()
    site.start_fight("skirmish")
    choose_backup(page, download.value.path())
    double_tap(in_dialog(page, "Restore"))
    expect(page.get_by_role("dialog", name="Restored")).to_contain_text("before-restore")
    expect(page.locator("#fights li")).to_have_count(1)
    [kept] = site.path.parent.glob("*.backup")
    assert len(fights_in(kept)) == 2


def test_a_restore_whose_reply_is_lost_is_not_done_again_by_a_second_try(site, open_page, tmp_path):
    shutil.copy(site.path, tmp_path / "empty")
    site.start_fight("bridge")
    page = slow_network(open_page(site.address("campaign.html")))

    def lose_the_reply(route):
        route.fetch(post_data=(tmp_path / "empty").read_bytes())
        route.abort()

    page.route("**/uploads/backup*", lose_the_reply, times=3)
    choose_backup(page, tmp_path / "empty")
    in_dialog(page, "Restore").click()
    expect(refusal(page)).to_contain_text("does not answer")
    in_dialog(page, "Restore").click()
    expect(page.get_by_role("dialog", name="Restored")).to_be_visible()
    [kept] = site.path.parent.glob("*.backup")
    assert fights_in(kept) == ["The giant's bridge"]


def test_a_backup_of_a_damaged_campaign_warns(site, open_page):
    site.start_fight("bridge")
    spoiling.sql(site.path, "UPDATE steps SET step = ''")
    page = open_page(site.address("campaign.html"))
    with page.expect_download():
        page.get_by_role("button", name="Back up the campaign").click()
    expect(page.get_by_role("dialog")).to_contain_text("none of this fight can be read")


@pytest.mark.parametrize(
    ("choice", "label", "fights"),
    [("Repair", "Repair", 2), ("Restore: ", "Restore", 1), ("Start afresh", "Start afresh", 0)],
)
def test_a_damaged_file_opens_a_page_with_ways_to_go_on(
    site, open_page, serious_faults, choice, label, fights
):
    site.start_fight("bridge")
    shutil.copy(site.path, f"{site.path}.before-restore-2026-01-01.backup")
    site.start_fight("skirmish")
    restart_after(site, lambda path: spoiling.zero_root_of(path, "steps_by_parent"))
    damaged = site.path.read_bytes()
    page = slow_network(open_page(site.gm_address))
    expect(page.get_by_role("heading", name="The campaign is damaged")).to_be_visible(
        timeout=15_000
    )
    assert serious_faults(page) == []

    page.get_by_role("button", name=choice).click()
    refuse_next(page, "**/recovery/*")
    in_dialog(page, label).click()
    expect(refusal(page)).to_have_text("Not now.")
    double_tap(in_dialog(page, label))
    in_dialog(page, "Close").click()
    page.get_by_role("link", name="Open the campaign").click()
    expect(page.locator("#examples")).to_be_visible(timeout=15_000)
    expect(page.locator("#fights li")).to_have_count(fights)
    assert [kept.read_bytes() for kept in site.path.parent.glob("*.damaged-*")] == [damaged]
    assert len(list(site.path.parent.glob("*.backup"))) == 1
