"""At the table, an item answers to its own name, and a plain use does the obvious thing."""

import pytest

from knockabout.errors import InputError
from tests.content.gm import Gm, fighter, orc


def having(item, edition=2014, **keys):
    owner = fighter(items=[item], attack=[{"weapon": "longsword"}], **keys)
    return Gm(owner, orc(hp=100), edition=edition)


@pytest.mark.parametrize("mapless", [False, True])
def test_a_potion_with_no_target_is_drunk(mapless):
    gm = Gm(fighter(items=["potion of healing"], hp=30, current_hp=5), orc(), mapless=mapless)
    assert gm.use("bron", "potion of healing", "", 8)[0].sides == [4, 4]
    assert gm["bron"]["hp"] == 13


@pytest.mark.parametrize(
    ("item", "status"),
    [
        ("wings of flying", "winged"),
        ("broom of flying", "on a broom"),
        ("immovable rod", "holding the rod"),
        ("flame tongue", "ablaze"),
        ("dagger of venom", "envenomed blade"),
        ("potion of resistance (acid)", "acid resistance"),
    ],
)
def test_an_items_one_action_answers_to_its_name(item, status):
    gm = having(item)
    gm.use("bron", item)
    assert gm.has("bron", status)


@pytest.mark.parametrize("item", ["flame tongue", "giant slayer"])
def test_a_magic_weapon_with_a_target_is_swung(item):
    gm = having(item)
    gm.use("bron", item, "orc", "pass", 6)
    assert gm.lost("orc") == 6


@pytest.mark.parametrize("name", ["wand of fireballs", "fireball"])
def test_a_wands_spell_answers_to_either_name(name):
    gm = having("wand of fireballs")
    save, damage = gm.use("bron", name, "", "fail", 30, aim="H6")
    assert (save.dc, damage.sides, gm.lost("orc")) == (15, [6] * 8, 30)


def test_an_item_with_several_uses_lists_them_and_takes_one_as_its_option():
    gm = having("wand of binding")
    with pytest.raises(InputError, match=r"Choose from: hold monster .*, hold person"):
        gm.use("bron", "wand of binding", "orc")
    assert gm.use("bron", "wand of binding", "orc", "fail", option="hold monster")[0].dc == 17
    assert gm.has("orc", "paralyzed")
