"""What the page can do with any encounter: print its cards, test it, and watch a test fight."""

import asyncio
import json
import sys
from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import APIRouter
from fastapi.responses import HTMLResponse, StreamingResponse
from pydantic import BaseModel, Field

from knockabout.encounters.loading import Encounter, build_encounter
from knockabout.errors import InputError
from knockabout.formats.base import Label, validated
from knockabout.formats.encounter import EncounterSpec
from knockabout.server.hub import InHub
from knockabout.table.records import Data

router = APIRouter()

MOST_TRIAL_FIGHTS = 100_000
_SHEET = (
    '<!doctype html><html lang="en"><meta charset="utf-8"><title>Knockabout</title>'
    "<p>Cards and reports are not kept here. Open them again from Knockabout's page."
)
_SHEET_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


class Trial(BaseModel):
    encounter: Data
    fights: Annotated[int, Field(ge=1, le=MOST_TRIAL_FIGHTS)]
    tactics: Label = "default"


class ReplayWanted(BaseModel):
    encounter: Data
    picture: Label | None = None
    fight: Annotated[int, Field(ge=1, le=MOST_TRIAL_FIGHTS)]
    seed: int
    tactics: Label = "default"


def _built(encounter: Data) -> Encounter:
    return build_encounter(validated(EncounterSpec, encounter))


@router.get("/sheet")
def sheet() -> HTMLResponse:
    """An empty page that the GM's page fills with a document: styles apply, and no script runs."""
    return HTMLResponse(_SHEET, headers={"Content-Security-Policy": _SHEET_POLICY})


@router.post("/api/cards")
def cards(encounter: Data) -> HTMLResponse:
    from knockabout.reports.cards import cards_html

    return HTMLResponse(cards_html(_built(encounter)))


@router.post("/api/trials")
def trial(wanted: Trial) -> StreamingResponse:
    """Lines of JSON: the progress, and then a verdict or an error."""
    return StreamingResponse(_news_of(wanted), media_type="application/x-ndjson")


async def _news_of(wanted: Trial) -> AsyncIterator[bytes]:
    """The lab has a process of its own, so it takes neither the table's time nor its memory."""
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", "knockabout.server.trial_process"),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
    )
    assert process.stdin and process.stdout
    try:
        process.stdin.write(json.dumps(dict(wanted)).encode())
        process.stdin.close()
        while news := await process.stdout.read(2**16):
            yield news
        await process.wait()
    finally:
        if process.returncode is None:  # the GM has stopped listening
            process.kill()


@router.post("/api/replays")
def start_replay(hub: InHub, wanted: ReplayWanted) -> Data:
    from knockabout.table.replay import replayed

    replay = replayed(_built(wanted.encounter), wanted.fight, wanted.seed, wanted.tactics)
    with hub.changing() as campaign:
        if wanted.picture and not campaign.picture(wanted.picture):
            raise InputError("this campaign does not have the map's picture")
        fight = campaign.start_fight(replay.encounter, picture=wanted.picture, simulated=True)
        replay.record_in(fight)
        return {"id": fight.id}
