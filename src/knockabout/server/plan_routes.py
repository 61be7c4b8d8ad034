"""The GM's routes for prepared encounters."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request
from fastapi.responses import JSONResponse, PlainTextResponse
from pydantic import BaseModel

from knockabout.formats.base import Label
from knockabout.preparation import starting
from knockabout.preparation.party import Party
from knockabout.preparation.pictures import drop_unused_pictures
from knockabout.preparation.plans import Plan, SavedPlan
from knockabout.server.hub import InHub
from knockabout.store.campaign import Campaign
from knockabout.store.documents import refuse_if_stale
from knockabout.table.records import Data

router = APIRouter(prefix="/api")


async def _body(request: Request) -> bytes:
    return await request.body()


Body = Annotated[bytes, Depends(_body)]


class Origin(BaseModel, extra="forbid"):
    """What a new plan is a copy of. With none of these, it starts from nothing."""

    example: Label | None = None
    plan: int | None = None
    fight: int | None = None
    map: Label | None = None


def _first_version(campaign: Campaign, origin: Origin) -> Plan:
    if origin.example:
        return starting.plan_of(starting.example(origin.example))
    if origin.plan is not None:
        plan = SavedPlan(campaign, origin.plan).load()
        plan.data["name"] = f"{plan.spec.name[:190]} (copy)"
        return plan
    if origin.fight is not None:
        return starting.plan_of_fight(campaign, campaign.fight(origin.fight))
    return starting.new_plan(campaign, origin.map)


@router.post("/plans")
def add(hub: InHub, origin: Origin) -> Data:
    with hub.changing() as campaign:
        return {"id": SavedPlan.add(campaign, _first_version(campaign, origin)).id}


@router.post("/plans/file")
def load_file(hub: InHub, content: Body, name: Annotated[str, Query(max_length=300)]) -> Data:
    plan = starting.plan_of(starting.from_file(content, name))
    with hub.changing() as campaign:
        return {"id": SavedPlan.add(campaign, Party(campaign).recognise(plan)).id}


@router.delete("/plans/{plan_id}")
def delete(hub: InHub, plan_id: int, revision: int | None = None) -> None:
    with hub.changing() as campaign:
        saved = SavedPlan(campaign, plan_id)
        refuse_if_stale("The encounter", saved.revision, revision)
        saved.delete()
        drop_unused_pictures(campaign)


@router.post("/plans/{plan_id}/fights")
def start(hub: InHub, plan_id: int, rehearsal: bool = False) -> Data:
    with hub.changing() as campaign:
        plan = SavedPlan(campaign, plan_id).load()
        return {"fight": starting.start(campaign, plan, rehearsal).id}


@router.get("/plans/{plan_id}/source")
def source(hub: InHub, plan_id: int) -> JSONResponse:
    with hub.reading() as campaign:
        encounter = starting.finished(Party(campaign), SavedPlan(campaign, plan_id).load())
    return JSONResponse(encounter.spec.to_data())


@router.get("/plans/{plan_id}/encounter")
def file(hub: InHub, plan_id: int) -> PlainTextResponse:
    with hub.reading() as campaign:
        encounter = starting.finished(Party(campaign), SavedPlan(campaign, plan_id).load())
    return PlainTextResponse(starting.file_text(encounter.spec))
