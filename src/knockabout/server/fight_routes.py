"""The GM's routes for a fight on the table."""

from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import JSONResponse, PlainTextResponse
from pydantic import ConfigDict, Field

from knockabout.app.fights import play
from knockabout.engine.model.damage import DAMAGE_TYPES
from knockabout.formats.values import CONDITIONS_AND_STATUSES
from knockabout.preparation.party import Party
from knockabout.preparation.party_view import fight_changes
from knockabout.server.hub import InHub
from knockabout.store.campaign import Campaign
from knockabout.store.documents import StaleError
from knockabout.store.journal import SavedFight
from knockabout.table.choices import choices
from knockabout.table.gm_view import gm_view
from knockabout.table.messages import Request
from knockabout.table.preview import PreviewView, preview
from knockabout.table.records import Data
from knockabout.table.saving import load_table
from knockabout.table.story import story

router = APIRouter(prefix="/api")


class Envelope(Request):
    model_config = ConfigDict(defer_build=False)  # FastAPI needs a body's schema at once

    revision: int
    id: Annotated[str, Field(min_length=1, max_length=100)]  # a repeat of it does nothing


def _view(campaign: Campaign, fight: SavedFight) -> JSONResponse:
    identity = {"id": fight.id, "revision": fight.revision, "picture": fight.picture}
    party = fight_changes(Party(campaign), fight.id)
    return JSONResponse(identity | gm_view(fight) | {"party": party})


def _whats_on(campaign: Campaign) -> Data:
    fight = campaign.on_table()
    return {"fight": fight and fight.id, "revision": fight and fight.revision}


@router.get("/table")
def table(hub: InHub) -> Data:
    words = {"conditions": list(CONDITIONS_AND_STATUSES), "damage_types": DAMAGE_TYPES}
    with hub.reading() as campaign:
        return _whats_on(campaign) | words | {"players_address": hub.players_address}


@router.get("/fights/{fight_id}")
def view(hub: InHub, fight_id: int) -> JSONResponse:
    with hub.reading() as campaign:
        return _view(campaign, campaign.fight(fight_id))


@router.post("/fights/{fight_id}/requests")
def handle(hub: InHub, fight_id: int, request: Envelope) -> JSONResponse:
    with hub.changing() as campaign:
        fight = campaign.fight(fight_id)
        if not fight.has_handled(request.id):
            if request.revision != fight.revision:
                raise StaleError("The fight has moved on, perhaps in another tab. Look again.")
            play(campaign, fight, request, request.id, hub.dice)
        return _view(campaign, fight)


@router.get("/fights/{fight_id}/choices")
def creature_choices(
    hub: InHub,
    fight_id: int,
    creature: str,
    fly_to_ft: Annotated[int | None, Query(ge=-100_000, le=100_000)] = None,
) -> JSONResponse:
    with hub.reading() as campaign:
        fight = campaign.fight(fight_id)
        pending = fight.pending()
        # Until its first roll an attack can still be changed, so nothing counts as spent.
        moment = (pending.draft if pending and pending.has_begun else None) or fight.head().saved
    board = load_table(moment)
    return JSONResponse(choices(board, board.fight.creature(creature), fly_to_ft))


@router.get("/fights/{fight_id}/preview")
def attack_preview(hub: InHub, fight_id: int) -> PreviewView | None:
    with hub.reading() as campaign:
        fight = campaign.fight(fight_id)
        start, pending = fight.head().saved, fight.pending()
    return preview(start, pending)


@router.get("/fights/{fight_id}/story")
def fight_story(hub: InHub, fight_id: int, secrets: bool = False) -> PlainTextResponse:
    with hub.reading() as campaign:
        return PlainTextResponse(story(campaign.fight(fight_id), secrets))
