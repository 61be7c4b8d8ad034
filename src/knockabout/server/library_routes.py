"""The GM's routes for the library. An upload waits in the inbox until it has been checked."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response
from fastapi.responses import JSONResponse, PlainTextResponse
from pydantic import BaseModel, ConfigDict, Field

from knockabout.bestiary import srd
from knockabout.bestiary.item_store import Item, ItemStore, Kind, Saved, changed_elsewhere
from knockabout.bestiary.library import Library, creature_item, inbox, map_item
from knockabout.engine.model.names import folded
from knockabout.errors import InputError
from knockabout.formats.base import Label, Prose
from knockabout.importers import limits, own_format
from knockabout.importers.preview import preview
from knockabout.importers.sources.universal_vtt import picture_type
from knockabout.preparation.checking import make_whole
from knockabout.preparation.copies import Copies
from knockabout.preparation.own_monsters import monsters_not_in_library
from knockabout.server.hub import CampaignHub, InHub
from knockabout.server.library_views import about_creature, item_view, listing, playable
from knockabout.server.plan_routes import Body
from knockabout.table.records import Data

router = APIRouter(prefix="/api")

Where = Literal["inbox", "library"]
Name = Annotated[str, Query(max_length=300)]


class Selection(BaseModel):
    items: list[tuple[Kind, Label]] = Field(max_length=10 * limits.MOST_CREATURES)
    replace: bool = False


class CopiesWanted(BaseModel):
    keys: list[Label] = Field(max_length=limits.MOST_CREATURES)


class Earlier(BaseModel):
    """All of a creature as it once was."""

    spec: Data
    original: Annotated[str, Field(max_length=limits.LONGEST_TEXT)]
    warnings: list[Prose]


class Edit(BaseModel):
    """One change: a whole spec, the same as TOML, a text to read afresh, an undo, or a new name."""

    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)

    version: str
    spec: Data | None = None
    toml: str | None = None
    original: str | None = None
    back_to: Earlier | None = None
    name: Label | None = None
    dismiss_warnings: bool = False


def _shelf(where: Where) -> ItemStore:
    return inbox() if where == "inbox" else Library()


@contextmanager
def _changing(hub: CampaignHub, where: Where) -> Iterator[ItemStore]:
    """The campaign copies what it uses: first what may be about to go, and then what is new."""
    if where == "library":
        make_whole(hub.campaign)
    yield _shelf(where)
    if where == "library":
        make_whole(hub.campaign)


def _outcomes(items: list[Item], saved: list[Saved]) -> list[Data]:
    return [
        {
            "kind": item.kind,
            "was": item.name,
            "name": result.name,
            "outcome": result.outcome,
            "hides_srd": item.kind == "creature" and srd.has(result.name),
        }
        for item, result in zip(items, saved, strict=True)
    ]


@router.post("/uploads/library")
def upload(content: Body, filename: Name = "") -> JSONResponse:
    found = preview(content, filename)
    items = [map_item(one.name, one.spec, one.picture, one.warnings) for one in found.maps]
    for one in found.creatures:
        try:
            playable(one.spec)
            items.append(creature_item(one.spec, one.original, one.warnings))
        except InputError as error:
            found.skipped.append(f"{one.spec.name}: {error}")
    if not items:
        raise InputError("\n".join(found.skipped[:5]))
    return JSONResponse({"saved": _outcomes(items, inbox().save(items)), "skipped": found.skipped})


@router.get("/shelves")
def shelves() -> JSONResponse:
    return JSONResponse({"inbox": listing(inbox()), "library": listing(Library())})


@router.post("/shelves/inbox/acceptances")
def accept(hub: InHub, selection: Selection) -> JSONResponse:
    """They leave the inbox only once the library has them."""
    waiting = inbox()
    creatures = {folded(one.name): one for one in waiting.items("creature")}
    items = [
        (kind == "creature" and creatures.get(folded(name)))
        or waiting.item(name, kind, with_picture=True)
        for kind, name in selection.items
    ]
    with _changing(hub, "library") as library:
        saved = library.save(items, replace=selection.replace)
    waiting.delete_all(selection.items)
    return JSONResponse({"saved": _outcomes(items, saved)})


@router.get("/campaign-monsters")
def campaign_monsters(hub: InHub) -> JSONResponse:
    """Those that its prepared encounters use, and the library lacks."""
    with hub.reading() as campaign:
        specs = monsters_not_in_library(campaign)
    rows = [
        {"key": key, "name": one["name"], "about": about_creature(one)}
        for key, one in specs.items()
    ]
    return JSONResponse(sorted(rows, key=lambda row: folded(row["name"])))


@router.post("/campaign-monsters/acceptances")
def accept_from_campaign(hub: InHub, wanted: CopiesWanted) -> JSONResponse:
    with hub.changing() as campaign:
        copies = Copies(campaign)
        items = [copies.as_item(key) for key in wanted.keys]
        saved = Library().save(items)
        for key, result in zip(wanted.keys, saved, strict=True):
            copies.follow(key, Library().item(result.name, "creature"))
    return JSONResponse({"saved": _outcomes(items, saved)})


@router.post("/shelves/{where}/removals")
def remove(hub: InHub, where: Where, selection: Selection) -> None:
    with _changing(hub, where) as shelf:
        shelf.delete_all(selection.items)


@router.post("/shelves/library/exports")
def export(selection: Selection) -> PlainTextResponse:
    """The creatures among them or, if there is none, the first map."""
    if names := [name for kind, name in selection.items if kind == "creature"]:
        return PlainTextResponse(Library().export_creatures(names))
    if not selection.items:
        raise InputError("there is nothing to export")
    return PlainTextResponse(Library().export_map(selection.items[0][1]))


@router.get("/shelves/{where}/picture")
def picture(where: Where, name: Name) -> Response:
    content = _shelf(where).item(name, "map", with_picture=True).picture
    return Response(content, media_type=picture_type(content) or None)


@router.get("/shelves/{where}/{kind}")
def view(where: Where, kind: Kind, name: Name) -> JSONResponse:
    return JSONResponse(item_view(_shelf(where).item(name, kind), where == "inbox"))


@router.patch("/shelves/{where}/{kind}")
def edit(hub: InHub, where: Where, kind: Kind, name: Name, change: Edit) -> JSONResponse:
    old = _shelf(where).find(name, kind)
    if old is None or old.version != change.version:
        raise changed_elsewhere(name)
    new = _edited(old, change) if kind == "creature" else replace(old, name=change.name or old.name)
    if change.dismiss_warnings:
        new = replace(new, warnings=())
    shown = item_view(new, where == "inbox")  # first, since it refuses what the engine cannot use
    with _changing(hub, where) as shelf:
        new = shelf.revise(old, new)
    return JSONResponse(shown | {"id": new.id, "version": new.version})


def _edited(old: Item, change: Edit) -> Item:
    if earlier := change.back_to:
        return creature_item(own_format.read(earlier.spec), earlier.original, earlier.warnings)
    if change.spec is not None:
        return creature_item(own_format.read(change.spec), old.original, old.warnings)
    text = change.original if change.toml is None else change.toml
    if text is None:
        return old
    found = preview(text.encode(errors="replace"))
    if len(found.creatures) != 1 or found.skipped:
        raise InputError("this must hold exactly one creature")
    [one] = found.creatures
    if change.toml is None:
        return creature_item(one.spec, one.original, one.warnings)
    return creature_item(one.spec, old.original, old.warnings)
