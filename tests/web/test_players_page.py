"""The players' view on a phone."""

from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

from knockabout import api
from knockabout.encounters.loading import build_encounter, parse_encounter
from tests.web.gm import Gm

PHONE = {"width": 390, "height": 800}
ROW = "." * 40
LONG_HALL = f"""
[map]
grid = '''
{ROW}
{ROW}
'''
[[creature]]
id = "wren"
pc = true
at = "A1"
ac = 10
hp = 20
initiative = 50
attack = [{{ weapon = "longbow" }}]
[[creature]]
monster = "ogre"
at = "Z1"
"""


def test_the_map_follows_a_blow_to_its_target(site, open_page):
    site.start_fight(LONG_HALL)
    phone = open_page(site.players_address, PHONE)
    expect(phone.get_by_role("heading")).to_have_text("Waiting for the GM")
    with api.table(campaign=site.path) as table:
        table.send("start")
        table.send("answer", roll_the_rest=True)
        expect(phone.locator('.token[data-id="wren"]')).to_be_in_viewport(timeout=15_000)
        expect(phone.locator('.token[data-id="ogre"]')).not_to_be_in_viewport()
        table.send("use", actor="wren", action="longbow", targets=["ogre"])
        table.answer("fail")
    expect(phone.locator('.token[data-id="ogre"]')).to_be_in_viewport(timeout=15_000)


def test_a_picture_that_fails_to_come_is_asked_for_again(site, open_page):
    picture = BytesIO()
    Image.new("RGB", (400, 20), "teal").save(picture, "PNG")
    with site.server.hub.changing() as campaign:
        digest = campaign.save_picture("image/png", picture.getvalue())
        campaign.start_fight(build_encounter(parse_encounter(LONG_HALL)), picture=digest)
    # The GM has it while setting the scene, when the players' address gives nothing.
    expect(open_page(site.gm_address).locator("svg.map image")).to_have_count(1, timeout=15_000)
    with api.table(campaign=site.path) as table:
        table.send("preferences", show_players=True)
    phone = open_page("about:blank", PHONE)
    phone.route("**/players/picture", lambda route: route.abort(), times=1)
    phone.goto(site.players_address)
    expect(phone.locator("svg.map image")).to_have_count(1, timeout=15_000)


def test_the_last_line_stays_in_view_when_the_phone_is_turned(site, open_page):
    site.start_fight(LONG_HALL)
    table = Gm(open_page(site.gm_address))
    table.type("ta", "t" * 12)
    phone = open_page(site.players_address, PHONE)
    last_line = phone.locator("#narration p").last
    expect(last_line).to_be_in_viewport()
    phone.set_viewport_size({"width": 800, "height": 200})
    expect(last_line).to_be_in_viewport()
