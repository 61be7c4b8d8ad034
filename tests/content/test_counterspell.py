import pytest

from knockabout.api import IllegalError
from tests.content.gm import Gm, caster

editions = pytest.mark.parametrize("edition", [2014, 2024])


def duel(*spells, slots=(1, 0, 1, 0, 1), mage=None, **setting):
    keys = {"at": "H6", "slots": (0, 0, 1), "side": "foes", "pc": False} | (mage or {})
    return Gm(
        caster(*spells, slots=slots), caster("counterspell", creature_id="mage", **keys), **setting
    )


@pytest.mark.parametrize("mapless", [False, True])
def test_in_2014_a_spell_of_up_to_its_level_fails_and_loses_its_slot(mapless):
    gm = duel("magic missile", slots=[1], mapless=mapless)
    (offer,) = gm.use("ilse", "magic missile", "mage", "yes")
    assert (offer.who, offer.options, gm.lost("mage")) == ("mage", ["yes", "no"], 0)
    gm.pass_to("ilse")
    with pytest.raises(IllegalError, match="level 1 slot is left"):
        gm.use("ilse", "magic missile", "mage")


@pytest.mark.parametrize(("answers", "lost"), [([15], 0), ([14, 20], 20)])
def test_in_2014_a_higher_spell_takes_a_check(answers, lost):
    gm = duel("magic missile")
    check = gm.use("ilse", "magic missile", "mage", "yes", *answers, slot=5)[1]
    assert (check.who, check.dc, check.bonus, gm.lost("mage")) == ("mage", 15, 4, lost)


def test_in_2014_a_slot_to_match_needs_no_check():
    gm = duel("magic missile", mage={"slots": (0, 0, 1, 1, 1, 1)})
    (offer,) = gm.use("ilse", "magic missile", "mage", "level 5 slot", slot=5)
    assert offer.options == ["yes", "level 5 slot", "no"]


@pytest.mark.parametrize("mapless", [False, True])
def test_in_2024_the_caster_saves_or_loses_the_action_but_not_the_slot(mapless):
    gm = duel("magic missile", slots=[1], edition=2024, mapless=mapless)
    save = gm.use("ilse", "magic missile", "mage", "yes", 15)[1]
    assert (save.who, save.dc, "Constitution" in save.text) == ("ilse", 16, True)
    with pytest.raises(IllegalError, match="used its action"):
        gm.use("ilse", "magic missile", "mage")
    gm.pass_to("ilse")
    gm.use("ilse", "magic missile", "mage", 9)


@editions
def test_it_needs_to_see_the_caster_within_60_ft(edition):
    wall = [{"kind": "wall", "squares": "E1:E12", "side": "east"}]
    for unable in ({"mage": {"at": "O6"}}, {"mage": {"conditions": "blinded"}}, {"barriers": wall}):
        gm = duel("bless", edition=edition, **unable)
        gm.use("ilse", "bless", "ilse")
        assert gm.has("ilse", "blessed")


def test_in_2014_it_can_be_countered_but_not_with_the_slot_being_cast():
    gm = duel("magic missile", "counterspell", slots=[1, 0, 1])
    gm.use("ilse", "magic missile", "mage", "yes", "yes", 9)
    assert gm.lost("mage") == 9 and "Mage's counterspell fails." in gm.told
    duel("magic missile", "counterspell", slots=[0, 0, 1]).use(
        "ilse", "magic missile", "mage", "yes"
    )


def test_in_2024_one_who_is_casting_with_a_slot_cannot_spend_another_on_it():
    gm = duel("magic missile", "counterspell", edition=2024)
    gm.use("ilse", "magic missile", "mage", "yes", "fail")
    assert gm.lost("mage") == 0


def test_a_countered_spell_leaves_no_rays_to_fire():
    gm = duel("scorching ray")
    gm.use("ilse", "scorching ray", "mage,mage,mage", "yes")
    assert gm.lost("mage") == 0
    with pytest.raises(IllegalError, match="used its action"):
        gm.use("ilse", "scorching ray", "mage")


def test_in_2014_the_question_says_which_slot_each_answer_spends():
    gm = duel("magic missile", mage={"slots": (0, 0, 1, 1, 1)})
    (offer,) = gm.use("ilse", "magic missile", "mage", "level 5 slot", slot=5)
    assert offer.text.endswith("with a level 3 slot (yes), or with a level 5 slot?")


def test_in_2024_no_higher_slot_is_offered_since_it_adds_nothing():
    gm = duel("magic missile", mage={"slots": (0, 0, 1, 1, 1)}, edition=2024)
    offer, _ = gm.use("ilse", "magic missile", "mage", "yes", "fail", slot=5)
    assert offer.options == ["yes", "no"]
