"""Playing a campaign's fights."""

from random import Random

from knockabout.preparation.party import Party
from knockabout.preparation.pictures import drop_unused_pictures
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
    Party(campaign).follow(fight)
    fight.record_request(request_id)


def delete(campaign: Campaign, fight: SavedFight, rehearsal: bool | None = None) -> None:
    """The party keeps its wounds, unless it was a rehearsal. A damaged fight can be deleted."""
    party = Party(campaign)
    if rehearsal is not None:
        party.rehearse(fight.id, rehearsal)
    party.close(fight.id)
    campaign.delete_fight(fight)
    drop_unused_pictures(campaign)
