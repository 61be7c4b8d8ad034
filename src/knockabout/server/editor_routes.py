"""The routes behind the encounter editor."""

from contextlib import suppress
from typing import Annotated, Literal

from fastapi import APIRouter, Query
from fastapi.responses import JSONResponse

from knockabout.bestiary import Library
from knockabout.bestiary.shelf_file import LibraryError
from knockabout.encounters.loading import build_rulebook
from knockabout.preparation.editor import AnyEdit, editor_view, make_edit
from knockabout.preparation.forecast import FARTHEST_EDGE_FT, forecast
from knockabout.preparation.layout import lay_out
from knockabout.preparation.party import Party
from knockabout.preparation.pictures import keep_picture
from knockabout.preparation.plans import SavedPlan
from knockabout.preparation.sheets import vocabulary
from knockabout.server.hub import InHub
from knockabout.server.plan_routes import Body
from knockabout.store.documents import refuse_if_stale
from knockabout.table.records import Data

router = APIRouter(prefix="/api")


@router.get("/vocabulary")
def words() -> Data:
    maps: list[str] = []
    with suppress(LibraryError):  # the library's own page says what is wrong with it
        maps = Library().names("map")
    return vocabulary() | {"maps": maps}


@router.get("/plans/{plan_id}")
def view(hub: InHub, plan_id: int) -> JSONResponse:
    with hub.reading() as campaign:
        return JSONResponse(editor_view(campaign, SavedPlan(campaign, plan_id)))


@router.post("/plans/{plan_id}/edits")
def edit_plan(hub: InHub, plan_id: int, edit: AnyEdit) -> JSONResponse:
    with hub.changing() as campaign:
        saved = SavedPlan(campaign, plan_id)
        make_edit(campaign, saved, edit)
        return JSONResponse(editor_view(campaign, saved))


@router.post("/plans/{plan_id}/history/{way}")
def rewind(
    hub: InHub, plan_id: int, way: Literal["undo", "redo"], revision: int | None = None
) -> JSONResponse:
    with hub.changing() as campaign:
        saved = SavedPlan(campaign, plan_id)
        refuse_if_stale("The encounter", saved.revision, revision)
        saved.step(-1 if way == "undo" else 1)
        return JSONResponse(editor_view(campaign, saved))


@router.get("/plans/{plan_id}/forecast")
def danger(
    hub: InHub,
    plan_id: int,
    attacker: str,
    attack: str = "",
    edge_ft: Annotated[int, Query(ge=0, le=FARTHEST_EDGE_FT, multiple_of=5)] = 0,
) -> Data:
    """One attacker at a time, so that the page can fill in as the answers come."""
    with hub.reading() as campaign:
        plan = Party(campaign).refresh(SavedPlan(campaign, plan_id).load())
    spec = plan.spec
    fight, rules = lay_out(plan)[0], build_rulebook(spec.rules, spec.options)
    return forecast(fight, rules, fight.creature(attacker), attack, edge_ft)


@router.post("/uploads/picture")
def upload_picture(hub: InHub, content: Body) -> Data:
    with hub.changing() as campaign:
        return {"digest": keep_picture(campaign, content)}
