"""Every class loads at every level, in both editions."""

import pytest

from knockabout import content
from knockabout.encounters.catalogue import names_in
from knockabout.encounters.classes import class_table
from knockabout.encounters.completing import completed
from knockabout.encounters.holdings import holdings
from knockabout.encounters.stat_blocks import stat_block
from knockabout.formats.base import validated
from knockabout.formats.creature import CreatureSpec
from tests.support.characters import plain_character


@pytest.mark.parametrize("edition", [2014, 2024])
@pytest.mark.parametrize("name", content.CLASSES)
def test_a_class_loads_at_every_level_and_has_all_that_its_table_names(name, edition):
    had = set()
    for level in range(1, 21):
        spec = validated(CreatureSpec, plain_character(name, level, edition, turn=level))
        assert stat_block(completed(spec, edition), edition).level == level
        held = holdings(spec, edition)
        assert [one.name for one in held if one.support == "unknown"] == []
        had |= {one.name for one in held}
    assert names_in(class_table(name, edition)) <= had
