"""forms.js and `fill` by themselves, with work that the test answers when it chooses."""

import pytest
from playwright.sync_api import expect

from tests.web.hurry import double_tap, refusal, refusal_beside, settle, slow_click

BENCH = """async () => {
    const { el, field, fill } = await import("/js/dom.js");
    const { acting, openDialog, Refusal, saving } = await import("/js/forms.js");
    const saved = { hp: "10", ac: "0" };
    window.done = [];
    window.held = null;
    const work = (name) => async (value) => {
        await window.held;
        const offers = [["Do it anyway", () => done.push("anyway")]];
        if (value === "bad") throw new Refusal("not a number", { field: "form.hp", offers });
        done.push(value ? `${name} ${value}` : name);
        saved[name] = value;
        draw();
    };
    const box = (name) =>
        field(name, saving(el("input", { value: saved[name], "data-key": name }), work(name)));
    const ask = () => openDialog("Ask", ["ac", "hp"].map((name) => field(`New ${name}`,
        el("input", { name }))), { label: "Add", submit: (form) => work("add")(form.get("hp")) });
    const bench = el("div", { class: "stack" });
    window.draw = () => fill(bench, el("div", { class: "row" }, acting("Start", work("start")),
        acting("Ask", ask)), el("div", { class: "fields" }, box("hp"), box("ac")));
    draw();
    for (const other of document.body.children) other.hidden = true;
    document.body.prepend(bench);
}"""
HOLD = "() => { window.held = new Promise((resolve) => (window.answer = resolve)) }"


@pytest.fixture(params=["mouse", "touch"])
def page(site, open_page, request):
    page = open_page(site.address("campaign.html"), has_touch=request.param == "touch")
    page.wait_for_selector("#examples li")
    page.evaluate(BENCH)
    return page


def named(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_a_button_acts_once_whether_the_reply_is_quick_or_slow(page):
    double_tap(named(page, "Start"), between=lambda: page.wait_for_function("() => done.length"))
    assert page.evaluate("done") == ["start"]
    page.evaluate(HOLD)
    named(page, "Start").click()
    page.evaluate("draw()")
    named(page, "Start").click()
    page.evaluate("answer()")
    settle(page)
    assert page.evaluate("done") == ["start", "start"]


def test_a_redraw_spares_the_caret_and_the_press(page):
    page.evaluate(HOLD)
    page.get_by_label("hp").fill("7")
    page.keyboard.press("Tab")
    page.evaluate("answer()")
    page.keyboard.type("8")
    page.evaluate("draw()")
    page.keyboard.type("1")
    slow_click(named(page, "Start"), lambda: page.wait_for_function("() => done.length == 2"))
    settle(page)
    assert page.evaluate("done") == ["hp 7", "ac 81", "start"]


def test_a_refused_field_keeps_its_entry_and_stops_a_button(page):
    hp = page.get_by_label("hp")
    hp.fill("bad")
    named(page, "Start").click()
    expect(page.locator("[popover]")).to_contain_text("“hp” is not saved: not a number")
    page.get_by_label("ac", exact=True).fill("3")
    page.keyboard.press("Enter")
    page.wait_for_function("() => done.length")
    expect(refusal_beside(hp)).to_have_text("Not a number")
    expect(hp).to_have_value("bad")
    named(page, "Go on without it").click()
    settle(page)
    expect(hp).to_have_value("10")
    expect(refusal(page)).to_have_count(0)
    assert page.evaluate("done") == ["ac 3", "start"]


def test_a_dialog_keeps_its_entries_and_makes_its_offer_in_place(page):
    named(page, "Ask").click()
    page.get_by_label("New hp").fill("bad")
    page.evaluate(HOLD)
    named(page, "Add").click()
    named(page, "Cancel").click()
    page.evaluate("answer()")
    expect(refusal_beside(page.get_by_label("New hp"))).to_have_text("Not a number")
    expect(page.get_by_label("New hp")).to_have_value("bad")
    double_tap(named(page, "Do it anyway"))
    expect(page.locator("dialog")).to_have_count(0)
    assert page.evaluate("done") == ["anyway"]
