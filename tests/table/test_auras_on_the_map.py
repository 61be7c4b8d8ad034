from knockabout.table.gm_view import gm_view
from tests.content.gm import Gm, fighter
from tests.support import monster


def zones(gm):
    with gm.table._fight() as fight:
        return [zone["name"] for zone in gm_view(fight)["zones"]]


def test_an_aura_is_named_as_in_the_order_and_is_not_drawn_outside_a_swallower():
    paladin = fighter(hp=200, features=["aura of protection"])
    gm = Gm(monster("purple worm", "D5", id="worm"), paladin)
    assert zones(gm) == ["Aura of protection"]
    gm.use("worm", "bite", "bron", 25, 20, "fail")
    assert zones(gm) == []
