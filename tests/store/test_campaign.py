import sqlite3
from contextlib import closing

import pytest

from knockabout.encounters.loading import load_encounter
from knockabout.errors import InputError
from knockabout.store.campaign import Campaign
from knockabout.store.file import StorageError
from knockabout.store.migrations import MIGRATIONS
from knockabout.store.schema import bring_up_to_date
from knockabout.table.gm_view import gm_view


def test_a_restart_resumes_at_the_pending_question(table):
    before = table.view
    table.reopen()
    assert table.view == before
    table.answer(10, 1)
    assert table["mira"]["hp"] == 48


def test_an_answer_whose_question_has_changed_is_asked_again(table):
    with table.campaign.transaction():
        pending = table.journal.pending()
        pending.answers["attack/giant/1"].fingerprint = "as an older release asked it"
        table.journal.set_pending(pending)
    table.answer(10)
    assert table.asked == ["Giant: Greataxe attack, AC 18"]


def test_starting_a_fight_leaves_a_paused_one_as_it_was(table):
    before = table.view
    with table.campaign.transaction():
        other = table.campaign.start_fight(load_encounter("skirmish"))
        assert table.campaign.on_table().id == other.id
        table.campaign.delete_fight(other)
        assert gm_view(table.journal) == before


def test_redo_follows_the_newest_branch(table):
    table.send("undo")
    for hp in (10, 20):
        table.send("edit", creature="oda", hp=hp)
        table.send("undo")
    table.send("redo")
    assert table["oda"]["hp"] == 20


def test_a_full_disk_is_reported_and_loses_nothing(table):
    table.answer(10, 1)
    with table.campaign.exclusively() as database:
        database.execute("VACUUM")
        database.execute("PRAGMA max_page_count = 1")
    saved = 0
    with pytest.raises(StorageError, match=r"disk is full.*Nothing has changed"):
        for saved in range(50):
            table.send("edit", creature="oda", temp_hp=saved + 1)
    table.reopen()
    assert table["oda"]["temp_hp"] == saved


def test_a_commit_is_flushed_to_the_disk_itself(table):
    with table.campaign.exclusively() as database:
        assert database.execute("PRAGMA fullfsync").fetchone() == (1,)
        assert database.execute("PRAGMA synchronous").fetchone() == (3,)  # EXTRA


def foreign_database(path):
    with closing(sqlite3.connect(path)) as database:
        database.execute("CREATE TABLE recipes (name)")


def newer_campaign(path):
    Campaign(path).close()
    with closing(sqlite3.connect(path)) as database:
        database.execute(f"PRAGMA user_version = {len(MIGRATIONS) + 1}")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (
            lambda path: path.write_text("name = 'an encounter'\n" * 20),
            "cannot be read as a campaign",
        ),
        (lambda path: path.write_text("x"), "is damaged"),
        (foreign_database, "not a Knockabout campaign"),
        (newer_campaign, "newer Knockabout"),
    ],
)
def test_a_file_that_cannot_be_ours_is_refused_untouched(tmp_path, make, cause):
    path = tmp_path / "other"
    make(path)
    before = path.read_bytes()
    with pytest.raises(InputError, match=cause), Campaign(path).transaction():
        pass
    assert path.read_bytes() == before


def test_a_migration_runs_after_a_backup(table):
    before = table.view
    with closing(sqlite3.connect(table.path, isolation_level=None)) as database:
        bring_up_to_date(database, table.path, [*MIGRATIONS, "ALTER TABLE fights ADD notes"])
        assert database.execute("SELECT notes FROM fights").fetchall() == [(None,)]
    [table.path] = table.path.parent.glob("*.backup")
    table.reopen()
    assert table.view == before
