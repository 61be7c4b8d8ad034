"""Who can see whom."""

import pytest

from knockabout.engine.statuses.sight import can_see, goes_by_sight
from tests.support import Stage, foe, hero
from tests.support.steps import act, trait

FIELD = " ".join(["." * 12] * 6)


def with_sense(sense, reach_ft):
    return trait(modifiers=[{"to": sense, "at_least": reach_ft}])


def looking(viewer=None, other=None, zone=None, at="D3"):
    """Mira at A3 looks at the brute, 30 ft away. The zone is one square."""
    laying = act({"do": "zone", **(zone or {})}, area={"shape": "cube", "size_ft": 5}, range_ft=60)
    stage = Stage(
        hero("mira", "A3", **viewer or {}),
        foe("brute", "G3", **other or {}),
        foe("mage", "L6", attack=laying),
        grid=FIELD,
    )
    if zone:
        stage.use("mage", "act", at=at)
    return can_see(stage.fight, stage["mira"], stage["brute"])


@pytest.mark.parametrize(
    ("sense", "blinded", "invisible", "fog", "darkness"),
    [
        ("blindsight", True, True, True, True),
        ("truesight", False, True, False, True),
        ("darkness sight", False, False, False, True),
    ],
)
@pytest.mark.parametrize("reach_ft", [25, 30])
def test_a_sense_overcomes_what_it_should_and_only_within_its_range(
    sense, blinded, invisible, fog, darkness, reach_ft
):
    keen = with_sense(sense, reach_ft)
    assert [
        looking(keen | {"conditions": ["blinded"]}),
        looking(keen, {"conditions": ["invisible"]}),
        looking(keen, zone={"obscures": True}),
        looking(keen, zone={"dark": True}),
    ] == [reach_ft == 30 and sees for sees in (blinded, invisible, fog, darkness)]


@pytest.mark.parametrize(
    ("square", "sees"),
    [("A3", False), ("B3", False), ("F3", False), ("G3", False), ("H3", True), ("D2", True)],
)
def test_a_zone_hides_only_if_it_is_on_the_line_of_sight(square, sees):
    assert looking(zone={"obscures": True}, at=square) == sees


def test_a_zone_that_does_not_obscure_hides_nothing():
    assert looking(zone={"difficult": True})


@pytest.mark.parametrize(
    ("viewer", "is_fooled"),
    [
        ({}, True),
        ({"conditions": ["blinded"]}, False),
        ({"blindsight_ft": 5}, False),
        (with_sense("darkness sight", 120), True),
    ],
)
def test_only_ordinary_sight_is_fooled_by_an_illusion(viewer, is_fooled):
    stage = Stage(hero("mira", "A1", **viewer), foe("brute", "B1"))
    assert goes_by_sight(stage["mira"], stage["brute"]) == is_fooled
