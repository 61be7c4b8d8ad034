"""Taps and keys at the table, from a hurried GM on a slow network."""

import pytest
from playwright.sync_api import expect

from tests.table.sitting import LEDGE
from tests.web.gm import Gm
from tests.web.hurry import double_tap, double_tap_at, refuse_next, slow_network

PORTRAIT = {"width": 820, "height": 1180}
ARMED = (
    LEDGE.replace('"bless"', '"bless", "magic missile"')
    .replace('{ weapon = "javelin" }', '{ name = "flail", to_hit = 7, damage = "2d8 bludgeoning" }')
    .replace('at = "A4"', 'at = "H1"')
)


@pytest.fixture
def sit_down(site, open_page):
    """Gives a GM on the giant's turn, or so many turns later. Mira and then Oda come next."""

    def sit_down(turns=0, touch=False, mapless=False, source=ARMED):
        site.start_fight(source, mapless)
        tablet = {"viewport": PORTRAIT, "has_touch": True, "is_mobile": True} if touch else {}
        gm = Gm(open_page(site.gm_address, **tablet), touch)
        gm.type("t")
        gm.enter(15, 5)
        for _ in range(turns):
            gm.type("t")
        slow_network(gm.page)
        return gm

    return sit_down


@pytest.mark.parametrize("touch", [False, True])
def test_a_double_tap_acts_once_even_when_the_reply_comes_between(sit_down, touch):
    gm = sit_down(touch=touch)
    double_tap(gm.button("Next turn"), between=gm.wait)
    assert gm.story.endswith("Mira's turn.")
    double_tap_at(gm.page, gm.point("G2"), between=gm.wait)
    double_tap(gm.button("Hit"), between=gm.wait)
    assert gm.question == "Mira: bludgeoning damage"
    double_tap(gm.button("Roll for me"), between=gm.wait)
    assert gm.question.startswith("Mira: knockdown die")
    double_tap(gm.button("Undo"), between=gm.wait)
    assert (gm.question, gm.story[-12:]) == (None, "Mira's turn.")


def test_a_second_click_while_the_first_is_on_its_way_does_nothing(sit_down):
    gm = sit_down()
    held = []
    gm.page.route("**/requests*", lambda route: held.append(route), times=1)
    for _ in range(2):
        gm.button("Next turn").click()
    gm.page.wait_for_function("() => document.body.ariaBusy")
    held[0].continue_()
    gm.wait()
    assert gm.story.endswith("Mira's turn.")


def test_keys_typed_ahead_are_taken_in_order(sit_down):
    gm = sit_down()
    gm.type("tt", "u", "Shift+U", "u", "2")
    assert gm.story.endswith("Mira's turn.")
    expect(gm.page.locator("#tool")).to_contain_text("Tap the target of flail")


def test_21_for_2d8_is_one_total_and_can_be_used_anyway(sit_down):
    gm = sit_down(turns=1)
    gm.press("Flail", exact=False)
    gm.tap("G2")
    gm.type("p")
    gm.type("2")
    gm.type("1", "Enter")
    assert "2d8 gives 2 to 16, not 21" in gm.notice
    expect(gm.page.locator(".entry input")).to_have_value("21")
    gm.enter(19)
    assert "not 19" in gm.notice
    double_tap(gm.button("Use it anyway"), between=gm.wait)
    gm.enter(1)
    assert gm.standing("giant") == f"{138 - 19}/138"


def test_17_for_a_bare_die_can_be_used_anyway(sit_down):
    gm = sit_down(turns=1, source=ARMED.replace("2d8", "1d10"))
    gm.press("Flail", exact=False)
    gm.tap("G2")
    gm.type("p")
    gm.enter(17)
    gm.press("Use it anyway")
    gm.enter(1)
    assert gm.standing("giant") == f"{138 - 17}/138"


def test_a_total_typed_ahead_of_a_miss_picks_no_action(sit_down):
    gm = sit_down(turns=1)
    gm.tap("G2")
    held = []
    gm.page.route("**/requests*", lambda route: held.append(route), times=1)
    for key in ("1", "2", "Enter", "1"):  # the damage is begun before the miss is known
        gm.page.keyboard.press(key)
    while not held:
        gm.page.evaluate("0")
    held[0].continue_()
    gm.wait()
    gm.type("2", "Enter")
    assert gm.story.endswith("Mira misses Giant.")
    expect(gm.page.locator("#tool")).to_be_hidden()


@pytest.mark.parametrize(
    ("typed", "reason"), [("100", "2d8 gives 2 to 16, not 100"), ("1d6", "whole number")]
)
def test_no_part_of_what_is_typed_is_taken_for_the_total(sit_down, typed, reason):
    gm = sit_down(turns=1)
    gm.press("Flail", exact=False)
    gm.tap("G2")
    gm.type("p")
    for key in typed:
        gm.type(key)
        assert gm.standing("giant") == "138/138"
    gm.type("Enter")
    assert reason in gm.notice
    expect(gm.page.locator(".entry input")).to_have_value(typed)


def test_enter_after_an_answer_does_not_attack_again(sit_down):
    gm = sit_down(turns=1)
    gm.type("m", "ArrowLeft", "Enter")
    gm.enter(10)
    gm.type("Enter")
    assert (gm.question, gm.story[-18:]) == (None, "Mira misses Giant.")
    gm.type("ArrowLeft", "Enter")  # an arrow goes back to the map
    gm.type("f")
    gm.type("Enter")
    assert (gm.question, gm.notice, gm.story.count("Mira misses Giant.")) == (None, "", 2)


def test_do_it_anyway_goes_when_the_choice_that_it_would_send_is_changed(sit_down):
    gm = sit_down(turns=2)
    gm.press("Magic missile", exact=False)
    for _ in range(5):
        gm.tap("G2")
    for change in (lambda: gm.press("Take one back from Giant"), lambda: gm.tap("H2")):
        gm.press("Go")
        expect(gm.button("Do it anyway")).to_be_visible()
        change()
        assert gm.notice == ""
    gm.press("Stop")
    gm.tap("A1")
    expect(gm.button("Do it anyway")).to_be_visible()
    gm.select("mira")
    gm.type("d")
    assert (gm.square_of("oda"), gm.question, gm.notice) == ("H3", None, "")


def test_the_keypad_takes_a_doubled_digit_but_not_a_double_tap_on_ok(sit_down):
    gm = sit_down(turns=1, touch=True)
    gm.tap("G2")
    double_tap(gm.button("2", within=".keypad"))
    gm.press("OK", within=".keypad")
    assert gm.question == "Mira: bludgeoning damage"
    for digit in "10":
        gm.press(digit, within=".keypad")
    double_tap(gm.button("OK", within=".keypad"))
    assert gm.standing("giant") == "128/138"
    expect(gm.page.locator(".entry input")).to_have_value("")


def test_a_drop_can_be_typed_in_feet(sit_down):
    gm = sit_down(mapless=True)
    gm.use_real_dice_for_monsters()
    gm.press("Mira", within="#roster", exact=False)
    gm.enter(22, 27)
    gm.press("A ledge", exact=False)
    gm.page.locator("#prompt .row.even button").first.click()  # no clear ground before it
    gm.wait()
    assert gm.question == "Mira: how deep is the drop?"
    gm.enter(70)
    gm.type("f")
    gm.press("Nobody")
    gm.type("a")
    assert "falls 70 ft" in gm.story


def test_a_target_takes_a_dart_for_each_tap_and_one_can_be_taken_back(sit_down):
    gm = sit_down(turns=2)
    gm.press("Magic missile", exact=False)
    double_tap_at(gm.page, gm.point("G2"))
    gm.tap("G2")
    expect(gm.page.locator('.token[data-id="giant"]')).to_contain_text("\u00d73")
    gm.press("Take one back from Giant")
    gm.tap("H2")
    with gm.page.expect_request("**/requests*") as sent:
        gm.press("Go")
    assert sent.value.post_data_json["message"]["targets"] == ["giant", "giant", "mira"]


def test_a_token_released_off_the_map_stays_where_it_was(sit_down):
    gm = sit_down()
    story, mouse = gm.story, gm.page.mouse
    (left, top), (right, _) = gm.point("A1"), gm.point("J1")
    side = (right - left) / 9
    for off_the_map in ((left - side, top), (right, top - side), (1300, top)):
        mouse.move(*gm.point("H2"))
        mouse.down()
        mouse.move(*off_the_map, steps=3)
        mouse.up()
        gm.wait()
        assert (gm.square_of("mira"), gm.story, gm.notice) == ("H2", story, "")


def test_the_next_turn_shows_the_top_of_its_creature(sit_down):
    gm = sit_down()
    for title in ("Overrule", "Stat block"):
        gm.page.get_by_text(title).click()
    gm.page.get_by_text("Saves:").scroll_into_view_if_needed()
    gm.press("Next turn")
    expect(gm.page.locator("#creature h2")).to_be_in_viewport(ratio=1)


def test_a_reload_keeps_a_declared_attack_and_a_spell_that_is_being_aimed(sit_down):
    gm = sit_down(turns=1)
    gm.tap("G2")
    gm.press("Advantage")
    gm.reload()
    expect(gm.button("Advantage")).to_have_attribute("aria-pressed", "true")
    gm.press("Non-lethal")
    expect(gm.page.locator("#prompt")).to_contain_text("Advantage: the GM's call")
    gm.type("ut")
    gm.press("Fireball", exact=False)
    gm.tap("C4")
    gm.reload()
    gm.tap("C3")
    assert (gm.square_of("oda"), gm.notice) == ("H3", "")
    assert gm.question.startswith("Giant: Dexterity save")


def test_a_tool_stays_in_hand_after_a_refusal(sit_down):
    gm = sit_down(turns=1)
    gm.page.get_by_text("Overrule").click()
    gm.press("Put anywhere\u2026")
    refuse_next(gm.page, "**/requests*")
    gm.tap("B1")
    assert "Not now." in gm.notice
    gm.page.get_by_label("Temporary HP").fill("3")
    gm.tap("A1")
    assert (gm.square_of("mira"), gm.question, gm.notice) == ("A1", None, "")
