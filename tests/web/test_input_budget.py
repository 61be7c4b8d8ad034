"""A blow must be quicker here than on paper. Each test counts every tap and key that one takes."""

import pytest

from tests.table.sitting import LEDGE
from tests.web.gm import Gm

SIX_HOBGOBLINS = LEDGE.replace("count = 2", "count = 6").replace('at = "A4"', 'at = "B4"')


@pytest.fixture
def gm(site, open_page):
    """On the giant's turn, with Mira and then Oda to come."""
    site.start_fight(SIX_HOBGOBLINS)
    gm = Gm(open_page(site.gm_address))
    gm.type("t")
    gm.enter(15, 5)
    gm.start_counting()
    return gm


def pass_turns(gm, turns):
    gm.type("t" * turns)
    gm.start_counting()


def test_a_typed_miss_takes_1_tap_and_3_keys(gm):
    pass_turns(gm, 1)
    gm.tap("G2")
    gm.enter(12)
    assert (gm.question, gm.story[-18:]) == (None, "Mira misses Giant.")
    assert (gm.taps, gm.keys) == (1, 3)


def test_a_typed_hit_takes_1_tap_and_6_keys(gm):
    pass_turns(gm, 1)
    gm.tap("G2")
    gm.enter(18, 12)
    assert (gm.standing("giant"), gm.taps, gm.keys) == ("126/138", 1, 6)
    gm.type("r")  # the knockdown die, which few groups own
    assert "knockdown die" not in (gm.question or "")


def test_a_monsters_attack_rolled_by_the_app_takes_2_taps(gm):
    gm.tap("H2")
    gm.press("Roll for me")
    assert "Giant: Greataxe attack, AC 18: " in gm.story
    assert not (gm.question or "").startswith("Giant")
    assert (gm.taps, gm.keys) == (2, 0)


def test_a_further_save_takes_3_keys_or_1_tap(gm):
    gm.use_real_dice_for_monsters()
    pass_turns(gm, 2)
    gm.press("Fireball", exact=False)
    gm.tap("A5")
    gm.start_counting()
    gm.enter(12)
    assert (gm.question[:6], gm.taps, gm.keys) == ("Hob 2:", 0, 3)
    gm.press("Fail")
    assert (gm.question[:6], gm.taps, gm.keys) == ("Hob 3:", 1, 3)


def test_hit_knockback_ledge_and_catch_take_5_prompts(gm):
    gm.use_real_dice_for_monsters()
    gm.tap("H2")
    prompts = 0
    answers = iter(["22 ", "27 ", "9 ", "y", "17 "])
    while gm.question:
        prompts += 1
        gm.type(next(answers))
    assert (prompts, gm.standing("mira")) == (5, "31/58 · Held · Dangling")


def test_a_fireball_on_six_takes_10_inputs_with_every_rule_on(gm):
    pass_turns(gm, 2)
    gm.press("Fireball", exact=False)
    gm.tap("A5")
    gm.press("Roll all 6")
    gm.enter(28)
    if gm.question:
        gm.press("Roll the rest")
    assert gm.question is None
    assert [gm.standing(f"hob-{n}") for n in range(1, 7)].count("11/11") == 0
    assert gm.taps + gm.keys <= 10


def test_next_turn_and_undoing_a_whole_attack_take_1_key_each(gm):
    gm.type("t")
    assert (gm.story[-12:], gm.keys) == ("Mira's turn.", 1)
    gm.tap("G2")
    gm.enter(18, 12, 10)
    gm.start_counting()
    gm.type("u")
    assert (gm.standing("giant"), gm.story[-12:], gm.keys) == ("138/138", "Mira's turn.", 1)
