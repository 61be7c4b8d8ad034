import pytest

from knockabout.bestiary.library import Library
from knockabout.bestiary.library_file import DamagedLibraryError


def test_a_file_cut_to_nothing_is_damaged_until_it_is_repaired(tmp_path):
    library = Library(tmp_path)
    library.path.touch()
    with pytest.raises(DamagedLibraryError):
        library.creature("goblin")
    with pytest.raises(DamagedLibraryError):
        library.save([])
    library.repair()
    assert (library.creature("goblin"), library.damage()) == (None, "")
