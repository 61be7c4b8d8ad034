"""A write from a page that is out of date is merged or refused, and never lost."""

import pytest


@pytest.fixture
def sheet(plan):
    """Saves Mira's whole form from a tab that opened it before anything changed."""
    shown = plan.add_pc()["groups"][0]["form"]
    return lambda **typed: {**plan.group_of("mira"), "shown": shown, "form": shown | typed}


def test_ac_in_one_tab_and_hp_in_another_both_hold(gm, plan, sheet):
    other = gm.new()
    plan.edit("describe", **sheet(ac="20"))
    stats = other.edit("describe", **sheet(hp="52"))["groups"][0]["stats"]
    assert (stats["ac"], stats["hp"]) == (20, 52)


def test_one_field_changed_in_both_tabs_is_refused_the_second_time(plan, sheet):
    plan.edit("describe", **sheet(ac="20"))
    assert 'changed to "20"' in plan.refusal("describe", 409, **sheet(ac="15"))


def test_a_wounds_form_left_open_does_not_undo_a_fight(gm, plan):
    shown = plan.add_pc()["party"][0]["form"]
    fight = plan.start()
    gm.play(fight, type="edit", creature="mira", hp=9)
    gm.play(fight, type="end")
    [mira] = plan.edit("wounds", member="mira", hp="44", temp_hp="5", shown=shown)["party"]
    assert (mira["hp"], mira["temp_hp"]) == (9, 5)
    assert 'changed to "9"' in plan.refusal("wounds", 409, member="mira", hp="40", shown=shown)


def test_a_rest_sent_twice_takes_off_one_level_of_exhaustion(plan):
    plan.add_pc()
    seen = plan.edit("wounds", member="mira", exhaustion=3)["party_revision"]
    plan.edit("long rest", party_revision=seen)
    plan.refusal("long rest", 409, party_revision=seen)
    assert plan.view["party"][0]["exhaustion"] == 2


def test_a_stale_tab_cannot_cut_off_or_undo_what_it_has_not_seen(gm, plan):
    seen = plan.view["revision"]
    after = plan.edit("resize", columns=40, rows=30, revision=seen)
    plan.refusal("resize", 409, columns=20, rows=15, revision=seen)
    undo = gm.client.post(f"{plan.path}/history/undo", params={"revision": seen})
    assert (undo.status_code, plan.view) == (409, after)


def test_monsters_added_in_two_tabs_all_arrive(plan):
    seen = plan.view["revision"]
    plan.edit("monsters", name="orc", revision=seen)
    assert len(plan.edit("monsters", name="ogre", revision=seen)["tokens"]) == 2


def test_a_description_is_not_written_over_unseen(plan):
    shown = {"description": ""}
    plan.edit("heading", description="The bridge is rotten.", shown=shown)
    assert "rotten" in plan.refusal("heading", 409, description="Night.", shown=shown)


def test_a_stale_campaign_page_deletes_nothing_that_has_changed(gm, plan):
    plan.add_pc()
    fight = plan.start()
    listed = gm.client.get("/campaign").json()
    plan.edit("monsters", name="orc")
    gm.play(fight, type="end")
    for kind in ("plans", "fights"):
        [seen] = listed[kind]
        path = f"/{kind}/{seen['id']}?revision={seen['revision']}"
        assert gm.client.delete(path).status_code == 409
