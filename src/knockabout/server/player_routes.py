"""All that the players' key opens. Nothing here changes anything."""

from contextlib import suppress

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from knockabout.server.access import PLAYERS_API
from knockabout.server.hub import InHub
from knockabout.store.campaign import Campaign
from knockabout.store.damage import DamagedError, DamagedFileError
from knockabout.table.player_view import player_view
from knockabout.table.records import Data

router = APIRouter(prefix=PLAYERS_API.rstrip("/"))


def _what_players_see(campaign: Campaign) -> Data | None:
    with suppress(DamagedError):
        if (fight := campaign.on_table()) and (seen := player_view(fight)):
            return seen | {"picture": fight.picture}
    return None


@router.get("/view")
def view(hub: InHub, request: Request) -> Response:
    try:
        return hub.polled(_what_players_see, request)
    except DamagedFileError:  # which is the GM's to see to
        return JSONResponse(None)


@router.get("/picture")
def picture(hub: InHub) -> Response:
    """Only that of the fight on the table: the others may be spoilers."""
    with hub.reading() as campaign:
        seen = _what_players_see(campaign)
        found = campaign.picture(seen["picture"]) if seen and seen["picture"] else None
    return Response(found[1], media_type=found[0]) if found else Response(status_code=404)
