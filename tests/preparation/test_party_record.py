"""When a fight changes the party's record, and when it no longer can."""

import pytest

from knockabout import api
from knockabout.preparation.wounds import LONGEST_RECORD


class Story:
    """Pip, who has 33 HP, and one encounter to play again and again."""

    def __init__(self, gm, plan):
        self.gm, self.plan, self.start = gm, plan, plan.start
        plan.add_pc("Pip", hp="33")
        plan.edit("heading", name="Ambush")

    @property
    def pip(self):
        return self.plan.view["party"][0]

    @property
    def hp(self):
        return self.pip["hp"]

    def play(self, fight, *steps):
        """A number sets Pip's HP, and a word is a message."""
        for step in steps:
            if isinstance(step, int):
                self.gm.play(fight, type="edit", creature="pip", hp=step)
            else:
                self.gm.play(fight, type=step)
        return fight

    def fight(self, *steps, **query):
        return self.play(self.start(**query), *steps)

    def kill(self, fight):
        self.gm.play(fight, type="edit", creature="pip", hp=0, life="dead")
        return fight

    def post(self, fight, path, **query):
        assert self.gm.client.post(f"/fights/{fight}/{path}", params=query).is_success

    def delete(self, fight, **query):
        assert self.gm.client.delete(f"/fights/{fight}", params=query).is_success

    def shown(self, fight):
        return self.gm.fight(fight)["party"]["pcs"][0]

    def starts_with(self):
        return self.gm.fight(self.start())["creatures"][0]["hp"]


@pytest.fixture
def story(gm, plan):
    return Story(gm, plan)


def test_the_record_changes_when_the_fight_ends_and_says_how(story):
    fight = story.fight(20)
    assert (story.hp, story.shown(fight)["unsaved"]) == (33, True)
    story.play(fight, "end")
    shown = story.shown(fight)
    assert (story.hp, shown["changes"], shown["unsaved"]) == (20, ["HP 33 → 20"], False)


def test_undoing_the_end_puts_the_record_back_and_redo_saves_it_again(story):
    fight = story.fight(20, "end", "undo")
    assert story.hp == 33
    story.play(fight, "redo")
    assert story.hp == 20


def test_death_saves_finished_after_the_end_count(story):
    fight = story.fight(0, "end")
    with api.table(campaign=story.gm.campaign.path) as table:
        table.send("ruling", ruling="death-saves")
        for _ in range(3):
            table.answer(5)
    assert (story.pip["dead"], story.shown(fight)["changes"]) == (True, ["dead", "HP 33 → 0"])


def test_hours_in_a_finished_fight_undo_no_rest(story):
    fight = story.start()
    story.gm.play(fight, type="edit", creature="pip", hp=0, life="stable")
    story.play(fight, "end")
    story.plan.edit("long rest")
    with api.table(campaign=story.gm.campaign.path) as table:
        table.send("hours", hours=4)
        table.answer(1)
        assert table.creature("pip")["hp"] == 1
    assert (story.hp, story.starts_with()) == (33, 33)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ((1, 9, "end"), ("undo", "undo")),
        ((1, 9, "end"), ("undo", "undo", "end")),
        ((1, 9), ("undo",)),
        ((1, 9), ("end",)),
        ((), (1, "end")),
    ],
)
def test_nothing_in_an_old_fight_undoes_a_rest(story, before, after):
    fight = story.fight(*before)
    story.plan.edit("long rest")
    story.play(fight, *after)
    assert (story.hp, story.starts_with()) == (33, 33)


def test_an_old_fight_says_why_it_does_not_count_and_can_be_made_to(story):
    fight = story.fight(20)
    story.plan.edit("long rest")
    story.play(fight, 12, "end")
    assert (story.hp, story.shown(fight)["since"]) == (33, "a long rest")
    story.post(fight, "wounds", member="pip")
    assert story.hp == 12
    story.post(fight, "rehearsal", on=True)
    assert story.hp == 33


def test_ending_the_earlier_of_two_open_fights_leaves_the_later_ones_wounds(story):
    first, second = story.start(), story.start()
    story.play(first, 20)
    story.play(second, 4)
    with story.gm.campaign.exclusively() as database:  # so that the first is played last
        database.execute("UPDATE fights SET played_at = datetime(played_at, '-1 minute')")
    story.play(first, "end")
    assert story.hp == 4
    story.play(second, "end")
    assert (story.hp, story.starts_with()) == (4, 4)


@pytest.mark.parametrize("dismissal", [(), ("end",)])
def test_a_fight_started_by_mistake_does_not_shut_out_the_one_being_played(story, dismissal):
    real = story.fight(20)
    story.fight(*dismissal)
    story.play(real, 10, "end")
    assert story.hp == 10


def test_a_fight_that_is_never_ended_is_saved_when_the_next_starts(story):
    first = story.fight(20)
    [unfinished] = story.plan.view["unfinished"]
    assert (unfinished["id"], unfinished["pcs"][0]["changes"]) == (first, ["HP 33 → 20"])
    assert (story.starts_with(), story.hp, story.plan.view["unfinished"]) == (20, 20, [])


def test_a_finished_fight_is_old_once_the_next_has_started(story):
    first = story.fight(20, "end")
    story.start()
    story.play(first, 5, "undo", "undo", "undo")
    assert story.hp == 20


def test_a_rehearsal_starts_with_the_partys_wounds_and_changes_nothing(story):
    real = story.fight(20)
    rehearsal = story.start(rehearsal=True)
    assert story.gm.fight(rehearsal)["creatures"][0]["hp"] == 20
    story.play(story.kill(rehearsal), "end")
    assert (story.hp, story.pip["dead"]) == (33, False)
    story.play(real, 10, "end")
    assert story.hp == 10


def test_a_fight_can_be_called_a_rehearsal_afterwards_and_real_again(story):
    story.fight(25, "end")
    fight = story.fight(3, "end")
    story.post(fight, "rehearsal", on=True)
    assert story.hp == 25
    story.post(fight, "rehearsal", on=False)
    assert story.hp == 3


def test_a_death_is_discarded_with_its_rehearsal_and_a_later_rest_still_counts(story):
    story.fight(25, "end")
    fight = story.play(story.kill(story.start()), "end")
    story.plan.edit("long rest")
    story.delete(fight, rehearsal=True)
    assert (story.hp, story.pip["dead"]) == (33, False)


def test_discarding_a_trial_lets_the_paused_fight_count_again(story):
    paused = story.fight(20)
    story.delete(story.fight(2, "end"), rehearsal=True)
    story.play(paused, 15, "end")
    assert story.hp == 15


def test_discarding_an_old_fight_leaves_what_came_after_it(story):
    old = story.fight(20, "end")
    story.fight(4, "end")
    story.delete(old, rehearsal=True)
    assert story.hp == 33 - 16


def test_a_rehearsals_wounds_do_not_come_back_with_the_fight_that_began_with_them(story):
    first, second = story.fight(20, "end"), story.start()
    story.post(first, "rehearsal", on=True)
    story.play(second, 19)
    assert (story.hp, story.plan.view["unfinished"][0]["pcs"][0]["changes"]) == (33, ["HP 33 → 32"])
    story.play(second, "end")
    assert (story.hp, story.starts_with()) == (32, 32)


def test_a_rehearsal_is_taken_out_of_every_later_fight_and_can_be_put_in_again(story):
    first = story.fight(20, "end")
    story.fight(30, "end")  # healed by 10, which cannot take him past 33
    story.fight(25, "end")
    assert story.shown(first)["if_switched"] == ["HP 25 → 28"]
    story.post(first, "rehearsal", on=True)
    assert story.hp == 33 - 5
    story.post(first, "rehearsal", on=False)
    assert story.hp == 25


def test_a_rehearsal_that_is_made_to_count_late_adds_its_wounds(story):
    rehearsal = story.fight(20, "end", rehearsal=True)
    story.fight(30, "end")
    story.post(rehearsal, "rehearsal", on=False)
    assert story.hp == 33 - 13 - 3


def test_one_who_dropped_in_a_later_fight_stays_down(story):
    first = story.fight(20, "end")
    story.fight(0, "end")
    story.post(first, "rehearsal", on=True)
    assert story.hp == 0


def test_a_fight_that_was_open_beside_a_rehearsal_never_had_its_wounds(story):
    first, second = story.start(), story.start()
    story.play(first, 20, "end")
    story.play(second, 4, "end")
    for on in (True, False):
        story.post(first, "rehearsal", on=on)
        assert story.hp == 4


def test_only_the_figures_that_were_set_by_hand_outlast_a_rehearsal(story):
    fight = story.fight(20, "end")
    story.plan.edit("wounds", member="pip", temp_hp=5)
    story.post(fight, "rehearsal", on=True)
    assert (story.hp, story.pip["temp_hp"]) == (33, 5)


@pytest.mark.parametrize(
    "edit", [{"type": "long rest"}, {"type": "wounds", "member": "pip", "hp": 9}]
)
def test_a_rehearsal_is_not_offered_once_it_could_change_nothing(story, gm, edit):
    fight = story.fight(20, "end")
    assert gm.fight(fight)["party"]["can_switch"]
    assert gm.client.post(f"{story.plan.path}/edits", json=edit).is_success
    assert not gm.fight(fight)["party"]["can_switch"]


def set_most_hp(story, hp):
    story.plan.edit("describe", **story.plan.group_of("pip"), form={"hp": str(hp)})
    return story.hp


def test_a_higher_maximum_raises_nobody_from_0(story):
    fight = story.fight(0)
    set_most_hp(story, 36)
    story.play(fight, "end")
    assert (story.hp, set_most_hp(story, 40), story.starts_with()) == (0, 0, 0)


def test_a_lower_maximum_drops_nobody_and_a_slip_can_be_mended(story):
    story.plan.edit("wounds", member="pip", hp=8)
    assert [set_most_hp(story, hp) for hp in (4, 40)] == [1, 8 + 7]


def test_a_long_campaign_keeps_its_wounds_and_its_paused_fight(story):
    story.fight(25, "end")
    for _ in range(LONGEST_RECORD):
        story.plan.edit("long rest")
    paused = story.fight(20)
    for _ in range(LONGEST_RECORD + 1):
        story.start(rehearsal=True)
    story.play(paused, 7, "end")
    assert story.hp == 7


def test_exhaustion_halves_the_hp_that_a_rest_gives_back(story):
    story.plan.edit("wounds", member="pip", hp=3, exhaustion=5)
    story.plan.edit("long rest")
    assert (story.hp, story.pip["max_hp"], story.starts_with()) == (33 // 2, 33 // 2, 33 // 2)


def test_a_damaged_pc_locks_nothing_and_can_be_kept_again_from_a_plan(story, gm):
    story.plan.add_pc("Oda")
    with gm.campaign.exclusively() as database:
        database.execute("UPDATE documents SET document = '{\"id' WHERE key = 'pip'")
    view = story.plan.view
    assert ([one["id"] for one in view["party"]], view["damaged_pcs"]) == (["oda"], ["pip"])
    view = story.plan.edit("adopt", **story.plan.group_of("pip"))
    assert ([one["id"] for one in view["party"]], view["damaged_pcs"]) == (["oda", "pip"], [])


@pytest.mark.parametrize("ending", [(), ("end",)])
def test_undo_in_an_old_fight_does_not_raise_one_who_has_since_been_left_out(story, ending):
    story.plan.add_pc("Tam")
    fatal = story.play(story.kill(story.start()), *ending)
    later = story.start()
    assert story.plan.view["unfinished"] == []
    story.gm.play(later, type="start")
    story.gm.play(later, type="answer", roll_the_rest=True)
    story.play(later, "end")
    story.play(fatal, *["undo"] * (1 + len(ending)))
    assert [one["id"] for one in story.gm.fight(story.start())["creatures"]] == ["tam"]


def test_a_party_that_splits_up_keeps_the_wounds_of_both_fights(story, gm):
    story.plan.add_pc("Tam")
    other = gm.new()
    other.edit("remove", **other.group_of("pip"))
    story.plan.edit("remove", **story.plan.group_of("tam"))
    pips, tams = story.start(), other.start()
    gm.play(tams, type="start")
    gm.play(tams, type="answer", roll_the_rest=True)
    gm.play(tams, type="edit", creature="tam", hp=5)
    story.play(tams, "end")
    story.play(pips, 7, "end")
    assert [one["hp"] for one in other.view["party"]] == [7, 5]
    assert [one["id"] for one in gm.fight(tams)["party"]["pcs"]] == ["tam"]
