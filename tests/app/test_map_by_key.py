"""A view holds the map unless the asker has said that it has that very one."""

import pytest

from knockabout.app import backups, fights, players
from knockabout.app.hub import CampaignHub, Request
from knockabout.app.use_case import Seat
from knockabout.encounters.loading import build_encounter, parse_encounter
from knockabout.store.campaign import Campaign
from tests.table.test_views import FIELD

WALL = {"type": "use", "actor": "oda", "action": "wall of stone", "aim": (8, 2)}
CRATE = {"name": "crate", "ac": 10, "hp": 5}


class Pages:
    """The GM's and the players', each holding the last map that it was sent."""

    def __init__(self, campaign):
        self.hub = CampaignHub(campaign)
        self.keys = {Seat.GM: "", Seat.PLAYERS: ""}

    def start(self, text, mapless=False):
        with self.hub.changing() as campaign:
            self.fight_id = campaign.start_fight(build_encounter(parse_encounter(text)), mapless).id
        self.send(type="preferences", show_players=True)

    def send(self, **message):
        body = {"message": message, "anyway": True}
        self.hub.handle(Seat.GM, Request(fights.play, {"fight_id": self.fight_id}, body))

    def reply(self, seat, has_map):
        use_case = fights.view if seat is Seat.GM else players.view
        arguments = {"fight_id": self.fight_id, "has_map": has_map}
        return self.hub.handle(seat, Request(use_case, arguments))

    def look(self):
        """How many barriers each is sent, or None if it is sent no map."""
        sent = []
        for seat, key in self.keys.items():
            view = self.reply(seat, key).content
            sent.append(view["map"] and len(view["map"]["barriers"]))
            self.keys[seat] = view["map_key"] or ""
        return sent


@pytest.fixture
def pages(tmp_path):
    campaign = Campaign(tmp_path / "campaign.sqlite")
    pages = Pages(campaign)
    pages.start(FIELD)
    assert pages.look() == [0, 0]
    yield pages
    campaign.close()


def test_it_is_sent_again_after_a_wall_spell_and_after_its_undo(pages):
    pages.send(type="edit", creature="oda", hp=3)
    assert pages.look() == [None, None]
    pages.send(**WALL)
    assert [pages.look(), pages.look()] == [[12, 12], [None, None]]
    pages.send(type="undo")
    assert [pages.look(), pages.look()] == [[0, 0], [None, None]]


def test_it_is_sent_again_after_a_restore(pages):
    backup = pages.hub.handle(Seat.GM, Request(backups.back_up)).content
    pages.send(**WALL)
    assert pages.look() == [12, 12]
    pages.hub.handle(Seat.GM, Request(backups.restore, body=backup.path))
    backup.discard()
    assert pages.look() == [0, 0]


def test_another_fight_brings_its_own_map_or_says_that_it_has_none(pages):
    pages.start(FIELD.replace("." * 16, "." * 15 + "#", 1))
    assert pages.look() == [0, 0]
    pages.start(FIELD, mapless=True)
    assert pages.look() == [None, None]
    assert set(pages.keys.values()) == {""}


def test_a_secret_change_to_the_map_leaves_the_players_reply_as_it_was(pages):
    def paint(hp):
        square = {"object": CRATE | {"hp": hp}}
        pages.send(type="paint", corner=(0, 0), opposite=(0, 0), square=square)
        return pages.reply(Seat.PLAYERS, "").digest

    pages.send(type="paint", corner=(1, 0), opposite=(1, 0), square={"object": CRATE})
    assert paint(5) == paint(50)


def test_while_the_scene_is_hidden_the_players_learn_nothing_from_a_key(pages):
    pages.send(type="preferences", show_players=False)
    assert pages.reply(Seat.PLAYERS, pages.keys[Seat.PLAYERS]).content is None
