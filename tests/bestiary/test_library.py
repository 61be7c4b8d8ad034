import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from knockabout.bestiary import all_monsters, find_monster, library_file, search
from knockabout.bestiary.item_store import Saved
from knockabout.bestiary.library import Library, creature_item
from knockabout.errors import InputError
from knockabout.formats.creature import CreatureSpec
from knockabout.importers import own_format
from knockabout.importers.preview import preview
from tests.importers import blocks


@pytest.fixture
def library(tmp_path, monkeypatch):
    monkeypatch.setenv("KNOCKABOUT_HOME", str(tmp_path / "home"))
    return Library()


def grulk(hp=20, name="Grulk"):
    return CreatureSpec(name=name, ac=12, hp=hp), f"{name}, as typed"


def test_a_saved_creature_is_found_by_name_and_by_search_after_a_restart(library):
    assert library.save_creatures([grulk()]) == [Saved("Grulk", "added")]
    assert find_monster("GRULK", 2024).hp == 20
    assert [each.name for each in search("rul", 2014)] == ["Grulk"]
    assert Library().item("grulk", "creature").original == "Grulk, as typed"
    with pytest.raises(InputError, match='Did you mean "grulk"'):
        find_monster("grulck", 2014)


def test_looking_in_an_empty_library_creates_nothing(library):
    assert find_monster("ogre", 2014).hp == 59
    assert not library.path.parent.exists()


def test_the_users_own_creature_comes_before_the_srds(library):
    library.save_creatures([grulk(name="Ogre")])
    assert find_monster("ogre", 2014).hp == 20
    library.delete("ogre")
    assert find_monster("ogre", 2014).hp == 59


def test_a_taken_name_gets_a_number_and_the_same_creature_is_not_added_twice(library):
    library.save_creatures([grulk(20)])
    assert library.save_creatures([grulk(30, "GRULK")]) == [Saved("GRULK (2)", "renamed")]
    assert library.save_creatures([grulk(30)]) == [Saved("Grulk (2)", "unchanged")]
    assert [each.hp for each in library.creatures()] == [20, 30]


def test_replacing_overwrites_the_old_one_but_never_a_namesake_in_the_same_batch(library):
    library.save_creatures([grulk(20)])
    saved = library.save_creatures([grulk(30), grulk(40), grulk(30)], replace=True)
    assert [each.outcome for each in saved] == ["replaced", "renamed", "unchanged"]
    assert [each.hp for each in library.creatures()] == [30, 40]


def test_an_edit_cannot_take_anothers_name_or_overwrite_a_newer_edit(library):
    library.save_creatures([grulk(), grulk(name="Snag")])
    first = library.item("grulk", "creature")
    second = library.revise(first, creature_item(*grulk(25)))
    with pytest.raises(InputError, match="changed elsewhere"):
        library.revise(first, creature_item(*grulk(2)))
    with pytest.raises(InputError, match='"Snag" is taken'):
        library.revise(second, creature_item(*grulk(1, "Snag")))
    assert [each.hp for each in library.creatures()] == [25, 20]


@pytest.mark.parametrize("change", [{"name": "GRULK"}, {"original": "?"}, {"warnings": ("ac",)}])
def test_a_change_to_any_field_makes_an_earlier_reading_stale(library, change):
    library.save_creatures([grulk()])
    first = library.item("grulk", "creature")
    library.revise(first, replace(first, **change))
    with pytest.raises(InputError, match="changed elsewhere"):
        library.revise(first, creature_item(*grulk(2)))


def test_a_new_picture_is_a_new_version_of_the_same_map(library):
    [plan] = blocks.read(blocks.vtt_map()).maps
    library.save_map("Cellar", plan.spec, b"old")
    old = library.item("cellar", "map")
    library.save_map("Cellar", plan.spec, b"new", replace=True)
    new = library.item("cellar", "map")
    assert (new.id, new.revision) == (old.id, old.revision + 1)


def test_a_commit_waits_for_the_disk(library):
    with library_file.writing(library.path) as db:
        settings = [
            db.execute(f"PRAGMA {one}").fetchone()[0] for one in ("synchronous", "fullfsync")
        ]
    assert settings == [3, 1]  # SQLite's numbers for EXTRA and ON


def test_a_batch_with_a_creature_that_is_not_whole_saves_nothing(library):
    with pytest.raises(InputError, match="hp: is missing"):
        library.save_creatures([grulk(), (CreatureSpec(name="Half", ac=10), "")])
    assert library.names() == []


def test_a_map_is_kept_with_its_picture(library):
    [plan] = blocks.read(blocks.vtt_map(line_of_sight=[blocks.points((1, 0), (1, 3))])).maps
    library.save_map("Cellar", plan.spec, plan.picture)
    kept = Library().map("cellar")
    assert (kept.name, kept.spec, kept.picture) == ("Cellar", plan.spec, blocks.PICTURE)


def test_a_library_from_a_newer_release_is_refused_untouched(library):
    library.save_creatures([grulk()])
    with closing(sqlite3.connect(library.path)) as db:
        db.execute("PRAGMA user_version = 99")
    before = library.path.read_bytes()
    with pytest.raises(InputError, match="newer Knockabout"):
        library.save_creatures([grulk(30)])
    assert library.path.read_bytes() == before


def test_a_damaged_library_is_named_and_left_alone(library):
    library.path.parent.mkdir()
    library.path.write_text("not a database")
    with pytest.raises(InputError, match=r"library\.sqlite is damaged"):
        library.save_creatures([grulk()])
    assert library.path.read_text() == "not a database"


def test_an_export_of_every_2024_monster_imports_unchanged():
    monsters = all_monsters(2024)
    again = preview(own_format.write(monsters).encode()).creatures
    assert [each.spec for each in again] == monsters
