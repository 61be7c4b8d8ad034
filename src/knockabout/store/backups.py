"""A whole campaign as one checked file to keep, and bringing such a file back."""

import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from time import time_ns

from knockabout.errors import InputError
from knockabout.formats.database import connect, is_damage
from knockabout.store.campaign import Campaign
from knockabout.store.checksum import add_checksum
from knockabout.store.file import StorageError
from knockabout.store.salvage import copy_readable, drop_damaged
from knockabout.store.schema import definitions, our_definitions, pragma

_PAGE_COUNT_OFFSET = 28  # in the header of every SQLite file

# Names the documents that are well formed and yet make no sense, which only a higher layer knows.
Check = Callable[[Campaign], list[str]]


def back_up(campaign: Campaign, path: Path, check: Check) -> list[str]:
    """Saves all that can be read, as a new file. Returns what was found damaged."""
    with _scratch_folder("the campaign cannot be backed up") as folder:
        # The slow work is done on a copy, so that play goes on meanwhile.
        copy, new = folder / "copy", folder / "new"
        campaign.copy_to(copy)
        findings = [f"The file is damaged: {campaign.damage}."] if campaign.damage else []
        with closing(_opened_leniently(copy)) as source, closing(connect(new)) as target:
            if not findings and not _has_sound_pages(source):
                findings.append("The file is damaged: some of its pages cannot be read.")
            findings += copy_readable(source, target) + drop_damaged(target)
        with closing(Campaign(new)) as saved, saved.exclusively() as database:
            findings += check(saved)
            add_checksum(database)
        shutil.move(new, path)
    return findings


def _opened_leniently(path: Path) -> sqlite3.Connection:
    """SQLite reads nothing of a file shorter than its header says, unless that says nothing."""
    with path.open("rb+") as file:
        file.seek(_PAGE_COUNT_OFFSET)
        file.write(bytes(4))
    try:
        source = connect(path)
        if pragma(source, "user_version") > 0:
            return source
        source.close()
    except (sqlite3.Error, UnicodeDecodeError) as error:
        if not is_damage(error):
            raise
    raise InputError("nothing in the campaign's file can be read")


def _has_sound_pages(database: sqlite3.Connection) -> bool:
    with suppress(sqlite3.DatabaseError):
        return bool(pragma(database, "integrity_check(1)") == "ok")
    return False


def restore(campaign: Campaign, backup: Path, check: Check) -> Path:
    """Replaces the campaign, and returns where what it held has been kept."""
    with _scratch_folder("the backup cannot be restored") as folder:
        shutil.copyfile(backup, folder / "backup")  # opening it migrates it
        with _checked(folder / "backup", check) as source, campaign.exclusively() as present:
            _outdate_open_pages(source, None if campaign.damage else present)
            kept = _keep_copy(campaign)
            campaign.replace_with(source)
    return kept


def repair(campaign: Campaign, check: Check) -> tuple[Path, list[str]]:
    """Restores all that can be read of the campaign itself. Also returns what was left out."""
    with _scratch_folder("the campaign cannot be repaired") as folder, campaign.exclusively():
        findings = back_up(campaign, folder / "repaired", check)
        return restore(campaign, folder / "repaired", check), findings


def start_afresh(campaign: Campaign) -> Path:
    """Replaces a damaged campaign with an empty one."""
    with _scratch_folder("a new campaign cannot be made") as folder, campaign.exclusively():
        if not campaign.damage:
            raise InputError("the campaign is no longer damaged, so it stays as it is")
        Campaign(folder / "empty").close()
        return restore(campaign, folder / "empty", lambda _: [])


def safety_copies(campaign: Campaign) -> list[Path]:
    """Those that were kept beside it before a restore or a migration, the newest first."""
    copies = [
        path
        for path in campaign.path.parent.glob("*.backup")
        if path.name.startswith(f"{campaign.path.name}.")
    ]
    return sorted(copies, key=lambda path: path.stat().st_mtime, reverse=True)


@contextmanager
def _scratch_folder(failure: str) -> Iterator[Path]:
    try:
        with TemporaryDirectory() as folder:
            yield Path(folder)
    except (OSError, sqlite3.Error) as error:
        raise StorageError(f"{failure}: {error}") from None


@contextmanager
def _checked(backup: Path, check: Check) -> Iterator[sqlite3.Connection]:
    """The backup, brought up to date, if it is a sound campaign with no tables but ours."""
    try:
        source = Campaign(backup)
    except InputError as error:
        raise InputError(str(error).replace(str(backup), "that file")) from None
    with closing(source), source.exclusively() as database:
        if source.damage:
            fault = f"{source.damage}."
        elif definitions(database) != our_definitions():
            fault = "its tables are not a campaign's."
        elif source.had_checksum:
            fault = ""
        else:  # such as a plain copy, which has each of its records read
            fault = " ".join((drop_damaged(database) + check(source))[:3])
        if fault:
            raise InputError(f"that file is damaged: {fault} The campaign stays as it was")
        yield database


def _outdate_open_pages(restored: sqlite3.Connection, present: sqlite3.Connection | None) -> None:
    """No revision or id that an open page holds may mean something in the restored campaign."""
    # By the clock, since a page may hold the revision of a record that is deleted or unreadable.
    revision = time_ns() // 1000
    for table in ("fights", "documents"):
        restored.execute(f"UPDATE {table} SET revision = max(revision + 1, ?)", (revision,))
    if present is None:
        return
    with suppress(sqlite3.DatabaseError):  # damage there must not stop the restore that ends it
        for name, last in present.execute("SELECT name, seq FROM sqlite_sequence").fetchall():
            query = "UPDATE sqlite_sequence SET seq = max(seq, ?) WHERE name = ?"
            if not restored.execute(query, (last, name)).rowcount:
                restored.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", (name, last))
        restored.executemany(
            "INSERT INTO documents (kind, key, document) VALUES ('last id', ?, ?) "
            "ON CONFLICT DO UPDATE SET document = max(document + 0, excluded.document + 0)",
            present.execute("SELECT key, document FROM documents WHERE kind = 'last id'"),
        )


def _keep_copy(campaign: Campaign) -> Path:
    """Exactly as it is, so that nothing is lost that a later repair might save."""
    stamp = datetime.now().strftime("%Y-%m-%d-%H%M%S-%f")
    suffix = f"damaged-{stamp}" if campaign.damage else f"before-restore-{stamp}.backup"
    kept = Path(f"{campaign.path}.{suffix}")
    try:
        campaign.copy_to(kept)
    except (OSError, sqlite3.Error):
        kept.unlink(missing_ok=True)
        raise
    if not campaign.damage:
        with suppress(sqlite3.DatabaseError), closing(connect(kept)) as copy:
            add_checksum(copy)  # which fails only if it has damaged pages
    return kept
