import sqlite3
from contextlib import closing

import pytest

from knockabout.bestiary import Library, find_monster
from knockabout.errors import InputError


@pytest.fixture
def library():
    library, goblin = Library(), find_monster("goblin", 2014)
    library.save_creatures([(goblin, ""), (goblin.model_copy(update={"name": "Snag"}), "")])
    return library


def test_one_damaged_creature_locks_no_other_and_is_never_the_srds(library):
    with closing(sqlite3.connect(library.path)) as db, db:
        db.execute("UPDATE item SET spec = '{' WHERE key = 'goblin'")
    assert [one.name for one in library.creatures()] == ["Snag"]
    with pytest.raises(InputError, match='"Goblin" is damaged'):
        find_monster("goblin", 2014)
    snag = library.item("snag", "creature")
    library.repair()
    assert (library.damage(), library.items("creature")) == ("", [snag])


@pytest.mark.parametrize("bytes_left", [0, 100, 5000])
def test_a_repair_keeps_the_damaged_file_and_leaves_a_library_that_works(library, bytes_left):
    damaged = library.path.read_bytes()[:bytes_left] + b"garbage" * 50
    library.path.write_bytes(damaged)
    assert "damaged" in library.damage()
    assert library.repair().read_bytes() == damaged
    library.save_creatures([(find_monster("ogre", 2014), "")])
    assert (library.damage(), library.names()) == ("", ["Ogre"])


def test_a_sound_library_and_one_from_a_newer_release_are_not_repaired(library):
    with pytest.raises(InputError, match="not damaged"):
        library.repair()
    with closing(sqlite3.connect(library.path)) as db:
        db.execute("PRAGMA user_version = 99")
    with pytest.raises(InputError, match="newer"):
        library.repair()


def test_a_file_that_lacks_its_end_gives_up_the_creatures_that_it_still_holds():
    library, ogre = Library(), find_monster("ogre", 2014)
    names = [f"Ogre {number:02}" for number in range(40)]
    library.save_creatures([(ogre.model_copy(update={"name": name}), "") for name in names])
    library.path.write_bytes(library.path.read_bytes()[:-4096])
    library.repair()
    saved = library.names()
    assert (len(saved) >= 30, saved) == (True, names[: len(saved)])
