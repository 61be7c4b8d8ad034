import sqlite3
from contextlib import closing

import pytest

from knockabout.errors import InputError
from knockabout.preparation.checking import damaged_documents
from knockabout.store.backups import back_up, restore
from knockabout.store.file import StorageError


def test_a_restore_brings_back_the_open_question_and_keeps_what_it_replaces(table, tmp_path):
    earlier = table.view
    back_up(table.campaign, tmp_path / "backup", damaged_documents)
    table.answer(10, 1)
    later = table.view
    kept = restore(table.campaign, tmp_path / "backup", damaged_documents)
    assert table.view == earlier
    table.path = kept
    table.reopen()
    assert table.view == later


def cut_short(path):
    path.write_bytes(path.read_bytes()[:20_000])


def with_a_trigger(path):
    with closing(sqlite3.connect(path)) as database:
        database.execute("CREATE TRIGGER t AFTER INSERT ON steps BEGIN DELETE FROM steps; END")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_bytes(b""), "that file is damaged: it is empty"),
        (
            lambda path: path.write_text("notes " * 50),
            "that file is damaged: it cannot be read as a campaign",
        ),
        (cut_short, "that file is damaged"),
        (with_a_trigger, "that file is damaged"),
    ],
)
def test_a_bad_backup_is_refused_and_changes_nothing(table, tmp_path, spoil, cause):
    back_up(table.campaign, tmp_path / "backup", damaged_documents)
    spoil(tmp_path / "backup")
    before = table.path.read_bytes()
    with pytest.raises(InputError, match=cause):
        restore(table.campaign, tmp_path / "backup", damaged_documents)
    assert table.path.read_bytes() == before


def test_a_campaign_that_cannot_be_written_says_so_and_can_still_be_read(table):
    # As in a read-only folder. Permissions would not stop root, who runs CI.
    with table.campaign.exclusively() as database:
        database.execute("PRAGMA query_only = ON")
    before = table.view
    with pytest.raises(StorageError, match=r"cannot be saved to: .*readonly.*Nothing has changed"):
        table.answer(10)
    assert table.view == before
