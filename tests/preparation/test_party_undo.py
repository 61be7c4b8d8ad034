"""Undo in the editor puts back what an edit did to the party."""

import pytest


@pytest.fixture
def hurt(plan):
    plan.add_pc()
    plan.edit("wounds", member="mira", hp=9, exhaustion=2)
    plan.edit("monsters", name="ogre")
    return plan


def mira(view):
    return [view["party"][0][key] for key in ("hp", "exhaustion")]


def names(view):
    return [one["name"] for one in view["party"]]


def test_a_long_rest_is_undone_and_redone_and_the_encounter_stays(hurt):
    hurt.edit("long rest")
    assert (mira(hurt.rewind("undo")), list(hurt.tokens)) == ([9, 2], ["mira", "ogre"])
    assert mira(hurt.rewind("redo")) == [44, 1]


def test_a_rest_that_the_party_has_fought_since_stays_and_undo_says_so_first(gm, hurt):
    assert hurt.edit("long rest")["leaves_party"] == []
    fight = hurt.start()
    gm.play(fight, type="edit", creature="mira", hp=30)
    gm.play(fight, type="end")
    assert hurt.view["leaves_party"] == ["undo"]
    assert (mira(hurt.rewind("undo")), list(hurt.tokens)) == ([30, 1], ["mira", "ogre"])


def test_a_new_pc_leaves_the_party_again_and_a_removed_one_comes_back(hurt):
    hurt.add_pc("Pip")
    assert names(hurt.rewind("undo")) == ["Mira"]
    hurt.edit("dismiss", member="mira")
    assert (mira(hurt.rewind("undo")), list(hurt.tokens)) == ([9, 2], ["mira", "ogre"])


def test_undo_deletes_no_pc_whom_another_encounter_has(gm, plan):
    plan.add_pc()
    other = gm.new()
    assert plan.view["leaves_party"] == ["undo"]
    plan.rewind("undo")
    assert (list(plan.tokens), list(other.tokens)) == ([], ["mira"])


def test_a_second_pc_of_one_name_is_asked_about(plan):
    plan.add_pc()
    plan.add_pc("Pip")
    twin = {"pc": True, "form": {"name": "mira ", "ac": "10", "hp": "9"}}
    assert 'already has a "Mira"' in plan.refusal("creature", 409, **twin)
    plan.refusal("describe", 409, **plan.group_of("pip"), form={"name": "Mira"})
    assert len(plan.edit("creature", **twin, anyway=True)["party"]) == 3
    plan.edit("long rest")
