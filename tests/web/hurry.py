"""A hurried GM on a slow network: delay, double taps and refusals, for the tests of any page."""

import time

from playwright.sync_api import expect

DELAY_MS = 150
TAP_S = 0.04
BETWEEN_TAPS_S = 0.2


def slow_network(page, delay_ms=DELAY_MS):
    """Delays every request of the page from now on. Returns the page."""
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    conditions = {"latency": delay_ms, "downloadThroughput": -1, "uploadThroughput": -1}
    session.send("Network.emulateNetworkConditions", {"offline": False, **conditions})
    return page


def settle(page):
    """Waits until no form, button or page is at work."""
    expect(page.locator('[aria-busy="true"]')).to_have_count(0, timeout=15_000)


def pause(page):
    """As if the GM had paused, so that the next tap is not the second of a double tap."""
    page.evaluate("import('/js/taps.js').then((taps) => taps.mayRepeat())")


def middle(control):
    control.hover()  # waits for it, and scrolls to it
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def double_tap(control, between=None):
    """Taps twice where the control is. `between` can wait for the reply to the first tap."""
    double_tap_at(control.page, middle(control), between)


def double_tap_at(page, point, between=None):
    """By finger on a touch screen, else by mouse.

    The events carry their own times, so the taps are 200 ms apart however slow the machine is.
    """
    session = page.context.new_cdp_session(page)
    pause(page)
    touch = page.evaluate("navigator.maxTouchPoints > 0")
    place = {"x": point[0], "y": point[1]}
    began = time.time()
    for count in (1, 2):
        for lifted in (False, True):
            when = began + (count - 1) * BETWEEN_TAPS_S + lifted * TAP_S
            time.sleep(max(0, when - time.time()))
            if touch:
                kind, points = ("touchEnd", []) if lifted else ("touchStart", [place])
                event = {"type": kind, "touchPoints": points}
            else:
                kind = "mouseReleased" if lifted else "mousePressed"
                event = {"type": kind, "button": "left", "clickCount": count, **place}
            device = "Touch" if touch else "Mouse"
            session.send(f"Input.dispatch{device}Event", {**event, "timestamp": when})
        if between and count == 1:
            between()
    settle(page)


def slow_click(control, meanwhile):
    """Holds the mouse down on the control until `meanwhile` returns."""
    mouse = control.page.mouse
    mouse.move(*middle(control))
    mouse.down()
    meanwhile()
    mouse.up()


def refuse_next(page, url, error="Not now.", field=None):
    """Answers the next request that matches a glob with a refusal, in the server's place."""
    body = {"error": error, "kind": "invalid", "field": field}
    page.route(url, lambda route: route.fulfill(status=400, json=body), times=1)


def refusal(page):
    """The words of the refusal that is showing."""
    return page.locator(".refusal .problem")


def refusal_beside(control):
    """The words of the refusal that belongs to this field, once there is one."""
    expect(control).to_have_attribute("aria-invalid", "true", timeout=15_000)
    return control.page.locator(f"#{control.get_attribute('aria-describedby')} .problem")
