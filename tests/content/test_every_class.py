"""Every class loads at every level, in both editions."""

import pytest

from knockabout import content
from knockabout.encounters.catalogue import catalogue, names_in
from knockabout.encounters.classes import class_table
from knockabout.encounters.completing import completed
from knockabout.encounters.holdings import holdings
from knockabout.encounters.specimens import with_choices
from knockabout.encounters.stat_blocks import stat_block
from knockabout.formats.base import validated
from knockabout.formats.creature import CreatureSpec
from tests.support.characters import SCORES, plain_character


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


@pytest.mark.parametrize("edition", [2014, 2024])
def test_any_feature_can_be_named_by_a_creature_with_no_class(edition):
    for listed in (*catalogue("feature", edition), *catalogue("feat", edition)):
        keys = {"ac": 10, "hp": 10, "level": 7, "features": [listed.name]}
        stats = stat_block(completed(validated(CreatureSpec, keys), edition), edition)
        assert listed.entry.get("named_alone", listed.name) in " ".join(
            [*stats.features, *stats.ignored]
        )


@pytest.mark.parametrize("edition", [2014, 2024])
@pytest.mark.parametrize(
    "apart", [1, *[pytest.param(n, marks=pytest.mark.slow) for n in range(2, 12)]]
)
def test_any_two_classes_go_together(apart, edition):
    names = list(content.CLASSES)
    for pair in zip(names, names[apart:] + names[:apart], strict=True):
        subclasses = [one for name in pair for one in class_table(name, edition)["subclasses"]]
        keys = {"ac": 10, "hp": 10, "classes": dict(zip(pair, (11, 9), strict=True)), **SCORES}
        spec = validated(CreatureSpec, with_choices(keys | {"subclass": subclasses}, edition))
        assert stat_block(completed(spec, edition), edition).proficiency == 6
