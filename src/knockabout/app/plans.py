"""Making, starting, exporting and deleting prepared encounters."""

from typing import Annotated

from pydantic import BaseModel, Field

from knockabout.app.replies import Document
from knockabout.app.use_case import Context, changes, reads
from knockabout.formats.base import Label
from knockabout.formats.encounter import EncounterSpec
from knockabout.preparation import starting
from knockabout.preparation.party import Party
from knockabout.preparation.pictures import drop_unused_pictures
from knockabout.preparation.plans import Plan, SavedPlan
from knockabout.store.campaign import Campaign
from knockabout.table.records import Data


class Origin(BaseModel, extra="forbid"):
    """What a new plan is a copy of. With none of these, it starts from nothing."""

    example: Label | None = None
    plan: int | None = None
    fight: int | None = None
    map: Label | None = None


def the_plan(campaign: Campaign, values: Data) -> tuple[str, int]:
    return "The encounter", SavedPlan(campaign, values["plan_id"]).revision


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


@changes()
def add(context: Context, body: Origin) -> Data:
    return {"id": SavedPlan.add(context.campaign, _first_version(context.campaign, body)).id}


@changes()
def load_file(context: Context, body: bytes, name: Annotated[str, Field(max_length=300)]) -> Data:
    plan = Party(context.campaign).recognise(starting.plan_of(starting.from_file(body, name)))
    return {"id": SavedPlan.add(context.campaign, plan).id}


@changes(revised=the_plan)
def delete(context: Context, plan_id: int) -> None:
    SavedPlan(context.campaign, plan_id).delete()
    drop_unused_pictures(context.campaign)


@changes()
def start(context: Context, plan_id: int, rehearsal: bool = False) -> Data:
    plan = SavedPlan(context.campaign, plan_id).load()
    return {"fight": starting.start(context.campaign, plan, rehearsal).id}


@reads()
def source(context: Context, plan_id: int) -> Data:
    return _finished(context.campaign, plan_id).to_data()


@reads()
def file(context: Context, plan_id: int) -> Document:
    return Document(starting.file_text(_finished(context.campaign, plan_id)))


def _finished(campaign: Campaign, plan_id: int) -> EncounterSpec:
    return starting.finished(Party(campaign), SavedPlan(campaign, plan_id).load()).spec
