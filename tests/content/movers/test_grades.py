"""Nothing that moves a creature slips down a grade, or claims one that it lacks."""

import pytest

from knockabout import content
from knockabout.encounters.catalogue import catalogue
from tests.content.movers.grades import FEATS, FEATURES, ITEMS, SPELLS, graded
from tests.content.movers.ledge import editions


@editions
@pytest.mark.parametrize(
    ("kind", "grades"), [("spell", SPELLS), ("item", ITEMS), ("feature", FEATURES), ("feat", FEATS)]
)
def test_each_has_its_grade(kind, grades, edition):
    expected = graded(grades, edition)
    found = {one.name: one.support for one in catalogue(kind, edition)}
    assert {name: found.get(name) for name in expected} == expected


def test_the_masteries_that_push_and_floor_are_there():
    assert {"push", "topple"} <= set(content.masteries())
