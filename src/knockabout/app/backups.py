"""Backing up the campaign, restoring it and repairing it."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from typing_extensions import TypedDict

from knockabout.app.replies import Backup
from knockabout.app.use_case import Context, Scope, changes, reads
from knockabout.errors import unknown
from knockabout.preparation.checking import damaged_documents, make_whole
from knockabout.store import backups
from knockabout.store.campaign import Campaign
from knockabout.table.records import Data

_MOST_FINDINGS = 12


class SafetyCopy(TypedDict):
    name: str
    saved_at: datetime


class Recovery(TypedDict):
    path: str
    damage: str | None
    copies: list[SafetyCopy]


@reads(Scope.APART)  # it works on a copy, so that play goes on meanwhile
def back_up(context: Context) -> Backup:
    folder = TemporaryDirectory()
    path = Path(folder.name, "backup")
    make_whole(context.campaign)
    findings = backups.back_up(context.campaign, path, damaged_documents)
    return Backup(path, _first_few(findings), folder.cleanup)


@reads(Scope.FILE)
def recovery(context: Context) -> Recovery:
    campaign = context.campaign
    copies: list[SafetyCopy] = [
        {"name": path.name, "saved_at": datetime.fromtimestamp(path.stat().st_mtime, UTC)}
        for path in backups.safety_copies(campaign)
    ]
    return {"path": str(campaign.path), "damage": campaign.damage, "copies": copies}


@changes(Scope.FILE)
def restore(context: Context, body: Path) -> Data:
    return _restore(context.campaign, body)


@changes(Scope.FILE)
def restore_safety_copy(context: Context, name: str) -> Data:
    copies = {path.name: path for path in backups.safety_copies(context.campaign)}
    if name not in copies:
        raise unknown("safety copy", name, copies)
    return _restore(context.campaign, copies[name])


@changes(Scope.FILE)
def repair(context: Context) -> Data:
    with kept_whole(context.campaign):
        return _outcome(*backups.repair(context.campaign, damaged_documents))


@changes(Scope.FILE)
def start_afresh(context: Context) -> Data:
    return _outcome(backups.start_afresh(context.campaign), [])


@contextmanager
def kept_whole(campaign: Campaign) -> Iterator[None]:
    """It copies what it uses of the library: first what may be about to go, then what is new."""
    make_whole(campaign)
    yield
    make_whole(campaign)


def _restore(campaign: Campaign, backup: Path) -> Data:
    with kept_whole(campaign):
        return _outcome(backups.restore(campaign, backup, damaged_documents), [])


def _outcome(kept: Path, findings: list[str]) -> Data:
    return {"kept_at": str(kept), "damage": _first_few(findings)}


def _first_few(findings: list[str]) -> list[str]:
    more = len(findings) - _MOST_FINDINGS
    return findings[:_MOST_FINDINGS] + [f"And {more} more."] * (more > 0)
