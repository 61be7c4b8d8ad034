"""All that the players' seat may ask. Nothing here changes anything."""

from contextlib import suppress

from knockabout.app.campaign import stored_picture
from knockabout.app.replies import Document
from knockabout.app.use_case import Context, Seat, reads
from knockabout.app.views import HasMap, PlayersPage
from knockabout.store.campaign import Campaign
from knockabout.store.damage import DamagedError
from knockabout.table.player_view import player_view

_EVERYONE = (Seat.GM, Seat.PLAYERS)


def _what_players_see(campaign: Campaign, has_map: str = "") -> PlayersPage | None:
    with suppress(DamagedError):
        if (fight := campaign.on_table()) and (seen := player_view(fight, has_map)):
            return {**seen, "picture": fight.picture}
    return None


@reads(seats=_EVERYONE, watched=True)
def view(context: Context, has_map: HasMap = "") -> PlayersPage | None:
    return _what_players_see(context.campaign, has_map)


@reads(seats=_EVERYONE)
def picture(context: Context) -> Document:
    """Only that of the fight on the table: the others may be spoilers."""
    seen = _what_players_see(context.campaign)
    return stored_picture(context.campaign, seen["picture"] if seen else None)
