from contextlib import closing

import pytest

from knockabout.app.hub import CampaignHub, Request
from knockabout.app.use_case import Seat
from knockabout.store.campaign import Campaign


class Door:
    """The thinnest that there can be."""

    def __init__(self, campaign):
        self.campaign, self.hub = campaign, CampaignHub(campaign)

    def gm(self, use_case, body=None, revision=None, **arguments):
        request = Request(use_case, arguments, body, revision=revision)
        return self.hub.handle(Seat.GM, request).content

    def players(self, use_case):
        return self.hub.handle(Seat.PLAYERS, Request(use_case)).content


@pytest.fixture
def door(tmp_path):
    with closing(Campaign(tmp_path / "campaign.sqlite")) as campaign:
        yield Door(campaign)
