"""The GM's routes for the campaign as a whole: its fights, the examples and the bestiary."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from fastapi.responses import JSONResponse, PlainTextResponse

from knockabout.app import fights
from knockabout.encounters.loading import build_encounter
from knockabout.formats.encounter import EncounterSpec
from knockabout.formats.values import Edition
from knockabout.preparation.monsters import look_up
from knockabout.preparation.overview import overview
from knockabout.preparation.party import Party
from knockabout.preparation.starting import example, file_text, source_of
from knockabout.server.hub import CampaignHub, InHub
from knockabout.store.documents import refuse_if_stale
from knockabout.table.records import Data

router = APIRouter(prefix="/api")


@router.get("/campaign")
def campaign_overview(hub: InHub) -> JSONResponse:
    with hub.reading() as campaign:
        return JSONResponse(overview(campaign))


@router.post("/examples/{name}/fights")
def play_example(hub: InHub, name: str) -> Data:
    with hub.changing() as campaign:
        return {"fight": campaign.start_fight(build_encounter(example(name))).id}


@router.post("/fights/{fight_id}/resume")
def resume(hub: InHub, fight_id: int) -> Data:
    with hub.changing() as campaign:
        campaign.put_on_table(campaign.fight(fight_id))
    return {"fight": fight_id}


@router.delete("/fights/{fight_id}")
def delete_fight(
    hub: InHub, fight_id: int, rehearsal: bool | None = None, revision: int | None = None
) -> None:
    with hub.changing() as campaign:
        fight = campaign.fight(fight_id)
        refuse_if_stale("The fight", fight.revision, revision)
        fights.delete(campaign, fight, rehearsal)


@router.post("/fights/{fight_id}/rehearsal")
def set_rehearsal(hub: InHub, fight_id: int, on: bool) -> None:
    """Its wounds are in the party's record, even if a repair has dropped the fight itself."""
    with hub.changing() as campaign:
        Party(campaign).rehearse(fight_id, on)


@router.post("/fights/{fight_id}/wounds")
def take_wounds(hub: InHub, fight_id: int, member: str) -> None:
    """From an old fight, which would otherwise change nothing."""
    with hub.changing() as campaign:
        Party(campaign).insist(campaign.fight(fight_id).id, member)


def _source(hub: CampaignHub, fight_id: int) -> EncounterSpec:
    with hub.reading() as campaign:
        return source_of(campaign.fight(fight_id))


@router.get("/fights/{fight_id}/source")
def fight_source(hub: InHub, fight_id: int) -> JSONResponse:
    """The encounter that the fight began as."""
    return JSONResponse(_source(hub, fight_id).to_data())


@router.get("/fights/{fight_id}/encounter")
def fight_file(hub: InHub, fight_id: int) -> PlainTextResponse:
    return PlainTextResponse(file_text(_source(hub, fight_id)))


@router.get("/pictures/{digest}")
def picture(hub: InHub, digest: str) -> Response:
    with hub.reading() as campaign:
        found = campaign.picture(digest)
    return Response(found[1], media_type=found[0]) if found else Response(status_code=404)


@router.get("/bestiary")
def bestiary(query: Annotated[str, Query(max_length=200)] = "", edition: Edition = 2014) -> Data:
    return look_up(query, edition)
