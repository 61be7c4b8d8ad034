"""The table's views, with what the campaign adds to them."""

from knockabout.preparation.party_view import FightChanges
from knockabout.table.gm_view import GmView
from knockabout.table.player_view import PlayerView


class GmPage(GmView):
    id: int
    revision: int
    picture: str | None
    party: FightChanges | None


class PlayersPage(PlayerView):
    picture: str | None
