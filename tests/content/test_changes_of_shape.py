"""What follows when a creature grows, shrinks or takes another form."""

import pytest

from knockabout.api import IllegalError
from tests.content.gm import Gm, caster, fighter, orc
from tests.support import monster

editions = pytest.mark.parametrize("edition", [2014, 2024])
LEDGE = {"grid": " ".join(["......vvv"] * 9), "legend": {"v": {"height_ft": -60}}}


def enlarging(bron, *others, **setting):
    gm = Gm(caster("enlarge/reduce", at="B5"), bron, *others, **LEDGE | setting)
    gm.use("ilse", "enlarge/reduce", "bron", option="enlarge")
    return gm


def test_one_who_grows_keeps_its_square_if_there_is_room_around_it():
    gm = enlarging(fighter("E5"), orc("F5"), orc("D6", "other"))
    assert gm["bron"]["at"] == "D4"
    assert gm.told[-1] == "Bron shifts to D4, to fit its new size."


def test_one_who_grows_on_the_brink_grows_away_from_it():
    assert enlarging(fighter("F5"), orc("A1"))["bron"]["at"] == "E5"


def test_one_who_grows_under_a_cliff_stays_at_its_foot():
    gm = enlarging(fighter("F5"), orc("A1"), legend={"v": {"height_ft": 60}})
    assert gm["bron"]["at"] == "E5"


def test_a_dangler_who_grows_and_shrinks_still_dangles():
    ledge = LEDGE | {"grid": " ".join(["vvv......"] * 9)}
    pusher = orc("E5", attack={"name": "gust", "steps": [{"do": "push", "distance_ft": 10}]})
    gm = Gm(pusher, caster("enlarge/reduce", at="G7"), fighter("D5"), rules="precipice", **ledge)
    gm.table.send("use", actor="orc", action="gust", targets=["bron"])
    while gm.table.questions:
        gm.table.answer("pass" if gm.table.questions[0].kind == "test" else "no")
    assert gm.has("bron", "dangling"), gm.table.told
    gm.use("ilse", "enlarge/reduce", "bron", option="enlarge", anyway=True)
    assert (gm["bron"]["at"], gm.has("bron", "dangling")) == ("B5", True)
    gm.end_spell()
    assert (gm["bron"]["at"], gm.has("bron", "dangling")) == ("C5", True)


def bitten(edition):
    worm = monster("purple worm", "D5", id="worm")
    gm = Gm(worm, caster("polymorph"), fighter(hp=200), edition=edition)
    gm.use("worm", "bite", "bron", 25, 20, *["fail"] * (edition == 2014))
    return gm


@editions
def test_a_swallower_that_changes_form_lets_its_victim_out(edition):
    gm = bitten(edition)
    if edition == 2024:
        gm.use("worm", "swallow", "bron", "fail")
    gm.next()
    gm.use("ilse", "polymorph", "worm", "fail", form="rat")
    assert gm["bron"]["statuses"] == ["prone"]


def test_a_grip_ends_with_the_limb_that_made_it():
    gm = bitten(2024)
    gm.next()
    gm.use("ilse", "polymorph", "worm", "fail", form="giant ape")
    assert gm["bron"]["statuses"] == []
    assert "Bron is no longer grappled by Worm." in gm.told


@pytest.mark.parametrize(("form", "holds"), [("ape", True), ("rat", False)])
def test_a_plain_grapple_lasts_if_the_new_form_is_big_enough(form, holds):
    gm = Gm(fighter(), caster("polymorph"), orc(), edition=2024)
    gm.use("bron", "grapple", "orc", "fail")
    gm.next()
    gm.use("ilse", "polymorph", "bron", form=form)
    assert gm.has("orc", "grappled") == holds


def test_the_end_of_a_form_is_told_when_concentration_ends():
    gm = Gm(caster("polymorph"), fighter(), orc("H6"))
    gm.use("ilse", "polymorph", "bron", form="ape")
    gm.end_spell()
    assert gm.told[-1] == "Bron is back in its own form."


def test_a_form_that_is_too_strong_is_named():
    gm = Gm(caster("polymorph"), monster("knight", "D6"))
    with pytest.raises(IllegalError, match="giant ape's challenge rating"):
        gm.use("ilse", "polymorph", "knight", form="giant ape")
