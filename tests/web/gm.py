"""Drives the table as a GM would, and counts the inputs that it takes."""

import re

from knockabout.engine.model.squares import parse_square, square_name
from tests.web.hurry import pause


class Gm:
    def __init__(self, page, touch=False):
        self.page = page
        self.touch = touch
        self.taps = self.keys = 0
        page.wait_for_selector("#order button")
        self.wait()

    def wait(self):
        self.page.wait_for_selector("body:not([aria-busy])")

    def _pause(self):
        if self.touch:
            pause(self.page)

    def start_counting(self):
        self.taps = self.keys = 0

    def point(self, square):
        """Where the middle of a square is on the screen, once it has been scrolled into view."""
        x, y = parse_square(square)
        return self.page.evaluate(
            """async ([x, y]) => {
                const { viewport } = await import("/js/table/battlefield.js");
                viewport.reveal([x, y]);
                const middle = new DOMPoint((x + 0.5) * 40, (y + 0.5) * 40);
                const onScreen = middle.matrixTransform(viewport.drawing.getScreenCTM());
                return [onScreen.x, onScreen.y];
            }""",
            [x, y],
        )

    def tap(self, square):
        self.taps += 1
        self._pause()
        (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(*self.point(square))
        self.wait()

    def drag(self, start, end):
        self.page.mouse.move(*self.point(start))
        self.page.mouse.down()
        self.page.mouse.move(*self.point(end), steps=4)
        self.page.mouse.up()
        self.wait()

    def button(self, name, within="body", exact=True):
        return self.page.locator(within).get_by_role("button", name=name, exact=exact)

    def reload(self):
        self.page.reload()
        self.page.wait_for_selector("#order button")
        self.wait()

    def press(self, name, within="body", exact=True):
        self.taps += 1
        button = self.button(name, within, exact)
        self._pause()
        (button.tap if self.touch else button.click)()
        self.wait()

    def select(self, creature_id):
        self.page.locator(f'#order [data-key="{creature_id}"]').click()
        self.wait()

    def type(self, *keys):
        """Each is a run of characters, or the name of one key. None waits for the page."""
        for run in keys:
            for key in [run] if run[0].isupper() and len(run) > 1 else run:
                self.keys += 1
                self.page.keyboard.press(key)
        self.wait()

    def enter(self, *totals):
        self.type(*(key for total in totals for key in (str(total), "Enter")))

    def use_real_dice_for_monsters(self):
        self.press("Menu")
        self.press("Dice and secrets\u2026")
        self.page.get_by_label('The app rolls for the side "foes"').uncheck()
        self.press("Save")

    @property
    def question(self):
        heading = self.page.locator("#prompt h2")
        return heading.inner_text() if heading.is_visible() else None

    @property
    def notice(self):
        return self.page.locator("#notice").inner_text()

    @property
    def story(self):
        return " ".join(self.page.locator("#narration").inner_text().split())

    def standing(self, creature_id):
        """Its line in the order, such as "31/58 · Dangling"."""
        return self.page.locator(f'#order [data-key="{creature_id}"] small').text_content()

    def square_of(self, creature_id):
        transform = self.page.locator(f'.token[data-id="{creature_id}"]').get_attribute("style")
        return square_name(*(int(px) // 40 for px in re.findall(r"(-?\d+)px", transform)))
