"""The GM's routes for backing up the campaign, restoring it and repairing it."""

import json
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from fastapi import APIRouter, Query, Request
from fastapi.responses import FileResponse
from starlette.background import BackgroundTask
from starlette.concurrency import run_in_threadpool

from knockabout.errors import unknown
from knockabout.preparation.checking import damaged_documents, make_whole
from knockabout.server.hub import CampaignHub, InHub
from knockabout.store.backups import back_up, repair, restore, safety_copies, start_afresh
from knockabout.store.file import StorageError
from knockabout.table.records import Data

router = APIRouter(prefix="/api")

_MOST_FINDINGS = 12
# A repeat of a request with the same id does nothing.
RequestId = Annotated[str | None, Query(alias="id", max_length=100)]


@router.get("/backup")
def download_backup(hub: InHub) -> FileResponse:
    folder = TemporaryDirectory()
    path = Path(folder.name, "backup")
    make_whole(hub.campaign)
    findings = back_up(hub.campaign, path, damaged_documents)
    return FileResponse(
        path,
        media_type="application/vnd.sqlite3",
        headers={"Knockabout-Damage": json.dumps(_first_few(findings))},
        background=BackgroundTask(folder.cleanup),
    )


@router.post("/uploads/backup")
async def restore_backup(hub: InHub, request: Request, request_id: RequestId = None) -> Data:
    with TemporaryDirectory() as folder:
        path = Path(folder, "backup")
        try:
            with path.open("wb") as file:
                async for chunk in request.stream():
                    file.write(chunk)
        except OSError as error:
            raise StorageError(f"there is nowhere to put that file: {error.strerror}") from None
        return await run_in_threadpool(_restore_once, hub, request_id, path)


@router.get("/recovery")
def recovery(hub: InHub) -> Data:
    copies = [
        {"name": path.name, "saved_at": datetime.fromtimestamp(path.stat().st_mtime, UTC)}
        for path in safety_copies(hub.campaign)
    ]
    return {"path": str(hub.campaign.path), "damage": hub.campaign.damage, "copies": copies}


@router.post("/recovery/copy")
def restore_safety_copy(hub: InHub, name: str, request_id: RequestId = None) -> Data:
    copies = {path.name: path for path in safety_copies(hub.campaign)}
    if name not in copies:
        raise unknown("safety copy", name, copies)
    return _restore_once(hub, request_id, copies[name])


@router.post("/recovery/repair")
def repair_campaign(hub: InHub, request_id: RequestId = None) -> Data:
    return _replace_once(hub, request_id, lambda: repair(hub.campaign, damaged_documents))


@router.post("/recovery/fresh")
def start_fresh_campaign(hub: InHub, request_id: RequestId = None) -> Data:
    return _replace_once(hub, request_id, lambda: (start_afresh(hub.campaign), []))


def _restore_once(hub: CampaignHub, request_id: str | None, backup: Path) -> Data:
    return _replace_once(
        hub, request_id, lambda: (restore(hub.campaign, backup, damaged_documents), [])
    )


def _replace_once(
    hub: CampaignHub, request_id: str | None, replace: Callable[[], tuple[Path, list[str]]]
) -> Data:
    """A second time would keep a copy of the restored campaign, and name that as the old one."""
    with hub.campaign.exclusively():
        if request_id in hub.restores:
            return hub.restores[request_id]
        make_whole(hub.campaign)  # for its safety copy
        kept, findings = replace()
        make_whole(hub.campaign)
        reply: Data = {"kept_at": str(kept), "damage": _first_few(findings)}
        if request_id:
            hub.restores[request_id] = reply
    return reply


def _first_few(findings: list[str]) -> list[str]:
    more = len(findings) - _MOST_FINDINGS
    return findings[:_MOST_FINDINGS] + [f"And {more} more."] * (more > 0)
