"""Playing a campaign's fights."""

from random import Random

from knockabout.store.campaign import Campaign
from knockabout.store.journal import SavedFight
from knockabout.table.messages import Request
from knockabout.table.table import Table


def play(
    campaign: Campaign,
    fight: SavedFight,
    request: Request,
    request_id: str,
    dice: Random | None = None,
    rolls_left_open: bool = False,
) -> None:
    """One request, with all that it changes in the campaign. Call it within a transaction."""
    before = fight.preferences().hide_until_first_turn
    Table(fight, dice, rolls_left_open).handle(request)
    if (hiding := fight.preferences().hide_until_first_turn) != before:
        campaign.documents.save("table", "hide until first turn", hiding)
    fight.record_request(request_id)
