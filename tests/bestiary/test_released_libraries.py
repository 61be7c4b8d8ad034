"""What each released format of the library saved opens whole. Never regenerate these files."""

import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from knockabout.bestiary import Library
from tests.importers import blocks

TESTS = Path(__file__).parents[1]
VERSION_1 = TESTS / "store/released/version-1/library.sqlite"
VERSION_2 = TESTS / "bestiary/released/library-version-2.sqlite"
VERSION_3 = TESTS / "bestiary/released/library-version-3.sqlite"


def library_from(released, folder):
    shutil.copy(released, folder / "library.sqlite")
    return Library(folder)


def contents(path):
    query = "SELECT kind, key, name, spec, original, warnings, picture FROM item ORDER BY kind, key"
    with closing(sqlite3.connect(path)) as db:
        return db.execute(query).fetchall()


def test_version_1_loses_nothing_and_gets_its_ids_once_however_many_open_it(tmp_path):
    library = library_from(VERSION_1, tmp_path)
    before = contents(library.path)
    with ThreadPoolExecutor(4) as pool:
        ids = set(pool.map(lambda _: library.item("quarry ram", "creature").id, range(4)))
    assert contents(library.path) == before
    assert [library.with_id(one).name for one in ids] == ["Quarry Ram"]


def test_version_2_keeps_the_id_by_which_campaigns_know_a_creature(tmp_path):
    library = library_from(VERSION_2, tmp_path)
    grulk = library.with_id("d9814b3e5243ade22b69b60f1eb071b7")
    assert (grulk.name, grulk.revision, grulk.warnings) == ("Grulk", 2, ("legs: two were assumed",))
    assert (library.creature("grulk").hp, grulk.original[:12]) == (59, "Quarry Brute")
    assert library.map("cellar").picture == blocks.PICTURE


def test_an_older_file_is_copied_before_it_is_migrated(tmp_path):
    library_from(VERSION_1, tmp_path).names()
    copy = tmp_path / "library.sqlite.version-1.backup"
    with closing(sqlite3.connect(copy)) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (1,)
    assert contents(copy) == contents(tmp_path / "library.sqlite")
