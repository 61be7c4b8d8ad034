"""A field with a 60 ft drop from column M on, and Ilse, whose save DC is 16."""

import pytest

from tests.content.gm import Gm, caster
from tests.support import Stage

LEDGE = " ".join(["." * 12 + "v" * 8] * 12)
FAIL, PASS = ("save", 1), ("save", 20)

editions = pytest.mark.parametrize("edition", [2014, 2024])


def mage(*spells, **keys):
    return caster(*spells, **{"slots": [2] * 9} | keys)


def staged(*creatures, grid=LEDGE, **setting):
    """On the first creature's turn."""
    return Stage(*creatures, grid=grid, **setting).begin()


def seated(*creatures, grid=LEDGE, **setting):
    return Gm(*creatures, grid=grid, **setting)


def place(stage, creature_id):
    return stage.square(creature_id), stage[creature_id].z_ft
