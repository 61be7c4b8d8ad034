"""What every route shares: the campaign, and what was last drawn from it for those who watch."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from hashlib import sha256
from random import Random
from typing import Annotated

from fastapi import Depends, Request, Response

from knockabout.store.campaign import Campaign

Render = Callable[[Campaign], object]


class CampaignHub:
    def __init__(self, campaign: Campaign, players_address: str, dice: Random | None) -> None:
        self.campaign = campaign
        self.players_address = players_address
        self.dice = dice
        self.restores: dict[str, dict[str, object]] = {}  # each one's reply, by the request's id
        self._rendered: dict[Render, tuple[object, str, str]] = {}

    @contextmanager
    def changing(self) -> Iterator[Campaign]:
        with self.campaign.transaction():
            yield self.campaign

    @contextmanager
    def reading(self) -> Iterator[Campaign]:
        with self.campaign.transaction(writing=False):
            yield self.campaign

    def polled(self, render: Render, request: Request) -> Response:
        """Rendered once for each change however many ask, and sent only to those who lack it."""
        with self.reading() as campaign:
            version = campaign.version
            if render not in self._rendered or self._rendered[render][0] != version:
                text = json.dumps(render(campaign))
                # By its content, so that the tag does not betray a change that is secret.
                self._rendered[render] = (version, text, f'"{sha256(text.encode()).hexdigest()}"')
            _, text, tag = self._rendered[render]
        if request.headers.get("if-none-match") == tag:
            return Response(status_code=304, headers={"ETag": tag})
        return Response(text, media_type="application/json", headers={"ETag": tag})


async def _hall(request: Request) -> CampaignHub:
    hub: CampaignHub = request.app.state.hub
    return hub


InHub = Annotated[CampaignHub, Depends(_hall)]
