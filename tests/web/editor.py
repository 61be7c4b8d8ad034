"""The encounter editor, as a GM drives it."""

import re

from playwright.sync_api import expect

from knockabout.table.saving import load_table
from tests.web.hurry import settle

TO_PIXELS = """([x, y]) => {
    const map = document.querySelector("svg.map");
    const point = new DOMPoint(x * 40, y * 40).matrixTransform(map.getScreenCTM());
    return [point.x, point.y];
}"""


class Editor:
    def __init__(self, page):
        self.page = page
        self.saved()

    def saved(self):
        expect(self.page.locator("#saved")).to_have_text("Saved")
        settle(self.page)

    def tab(self, name):
        self.page.get_by_role("tab", name=name).click()
        expect(self.page.get_by_role("tabpanel", name=name)).to_be_visible()

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def add_monsters(self, query):
        with self.page.expect_response("**/edits"):
            self.page.get_by_label("Add monsters").fill(query)
            self.page.keyboard.press("Enter")
        self.saved()

    def add_pc(self, **fields):
        self.tab("Party")
        self.press("Add a PC")
        for label, value in fields.items():
            self.page.get_by_label(label, exact=True).fill(str(value))
        self.page.keyboard.press("Enter")
        expect(self.page.get_by_role("dialog")).to_have_count(0)

    def pixels(self, point):
        """`point` is in squares."""
        return self.page.evaluate(TO_PIXELS, point)

    def drag(self, start, end):
        mouse = self.page.mouse
        mouse.move(*self.pixels(start))
        mouse.down()
        mouse.move(*self.pixels(end), steps=3)
        mouse.up()
        self.saved()

    def tap(self, point):
        self.page.touchscreen.tap(*self.pixels(point))
        self.saved()

    def swipe(self, start, end):
        session = self.page.context.new_cdp_session(self.page)
        for kind, points in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
            touches = [dict(zip("xy", self.pixels(point), strict=True)) for point in points]
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
        self.saved()

    def middle_of(self, creature_id):
        style = self.page.locator(f'.token[data-id="{creature_id}"]').get_attribute("style")
        return [int(number) / 40 + 0.5 for number in re.findall(r"\d+", style)]

    def start(self, site):
        with self.page.expect_navigation():
            self.press("Start the fight")
        with site.server.hub.reading() as campaign:
            return load_table(campaign.on_table().head().saved)
