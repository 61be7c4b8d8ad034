"""What stops, absorbs or turns magic."""

import pytest

from knockabout.api import IllegalError
from knockabout.engine.pools import uses_left
from knockabout.errors import ImpossibleError
from tests.content.archmage import CLUB, PASS, Bout, bron, orc
from tests.content.gm import Gm, caster, fighter
from tests.support import attack

NINE_LEVELS = (3,) * 9


def mage(*spells, at="F6"):
    casting = {"ability": "int", "dc": 15, "slots": list(NINE_LEVELS), "spells": list(spells)}
    return orc(at, spellcasting=casting)


def facing(item, *spells, edition=2014, **keys):
    bout = Bout("", mage(*spells), bron(), items=[item], attack=CLUB, edition=edition, **keys)
    bout.turns()
    return bout


@pytest.mark.parametrize(
    ("kind", "gets_in"), [("humanoid", False), ("undead", True), ("construct", True)]
)
def test_only_the_unliving_walk_into_an_antilife_shell(kind, gets_in):
    gm = Gm(caster("antilife shell"), orc("F6", type=kind))
    gm.use("ilse", "antilife shell")
    gm.next()
    if gets_in:
        gm.move("orc", "C6")
        assert gm["orc"]["at"] == "C6"
    else:
        with pytest.raises((IllegalError, ImpossibleError)):
            gm.move("orc", "D6")


def test_a_push_stops_at_an_antilife_shell():
    ram = attack("1 bludgeoning", push_ft=20)
    bout = Bout("antilife shell", orc("G6"), bron("H6", attack=ram))
    bout.cast("antilife shell")
    bout.act("bron", "strike", "orc")
    assert (bout["orc"].x, bout["ilse"].concentrating) == (4, "antilife shell")


@pytest.mark.parametrize(("square", "lasts"), [("A6", True), ("C6", False)])
def test_an_antilife_shell_ends_if_it_is_forced_over_a_creature(square, lasts):
    bout = Bout("antilife shell", orc("E6"))
    bout.cast("antilife shell")
    bout.walk("ilse", square)
    assert bool(bout["ilse"].concentrating) == lasts


def test_a_spell_pauses_while_its_bearer_is_in_an_antimagic_field():
    bout = Bout("antimagic field", mage("hold person", at="L6"), bron("E6"))
    bout.act("orc", "hold person", "bron")
    bout.cast("antimagic field")
    seen = ["paralyzed" in bout.state("bron")]
    for square in ("C6", "A6"):
        bout.walk("ilse", square)
        seen.append("paralyzed" in bout.state("bron"))
    assert seen == [True, False, True]


@pytest.mark.parametrize("mapless", [False, True])
def test_antimagic_takes_away_a_bonus_until_it_ends(mapless):
    friend = caster("shield of faith", creature_id="bron", at="C6", ac=15)
    gm = Gm(friend, caster("antimagic field", slots=NINE_LEVELS), orc("L6"), mapless=mapless)
    gm.use("bron", "shield of faith", "bron")
    gm.pass_to("ilse")
    gm.use("ilse", "antimagic field")
    if mapless:
        gm.use("ilse", "inside antimagic field", "bron")
    assert gm["bron"]["ac"] == 15
    gm.end_spell()
    assert gm["bron"]["ac"] == 17


def test_a_wand_works_neither_in_antimagic_nor_into_it():
    wand = {"items": ["wand of paralysis"]}
    bout = Bout("antimagic field", orc("L6", **wand), bron(**wand))
    bout.cast("antimagic field")
    assert bout.act("orc", "wand of paralysis", "ilse").tests == []
    assert "no magic works" in bout.objections("bron", "wand of paralysis", "orc")[0]


def test_a_forcecage_cannot_be_dispelled():
    bout = Bout("forcecage", mage("dispel magic", at="P6"))
    bout.cast("forcecage", at="H6")
    options = bout["orc"].stats.action("dispel magic").variants.options
    bout.act("orc", "dispel magic", at="H6", slot=9, option=options[-1])
    assert len(bout.fight.zones) == 1


@pytest.mark.parametrize(
    ("item", "edition", "left"),
    [
        ("rod of absorption", 2014, 47),
        ("ioun stone of absorption", 2014, 17),
        ("ioun stone of absorption", 2024, 17),
        ("ioun stone of greater absorption", 2014, 47),
        ("ioun stone of greater absorption", 2024, 17),
    ],
)
def test_an_absorbed_spell_does_nothing_and_fills_the_item_by_its_level(item, edition, left):
    bout = facing(item, "hold person", edition=edition)
    assert bout.act("orc", "hold person", "ilse", slot=3).tests == []
    assert (bout.left(item), bout["ilse"].has_reaction) == (left, False)
    assert (uses_left(bout["orc"], "level 3 slot"), bout["orc"].concentrating) == (2, "")


@pytest.mark.parametrize(
    ("item", "spell", "aimed"),
    [
        ("rod of absorption", "hold person", {"targets": "ilse,bron", "slot": 3}),
        ("rod of absorption", "fireball", {"at": "B6"}),
        ("ioun stone of absorption", "hold monster", {"targets": "ilse"}),
    ],
)
def test_an_area_a_shared_spell_and_one_too_high_are_not_absorbed(item, spell, aimed):
    bout = facing(item, spell)
    assert bout.act("orc", spell, **aimed).tests
    assert bout["ilse"].has_reaction


def test_a_rod_with_no_room_for_a_spell_is_not_offered():
    bout = facing("rod of absorption", "hold person")
    bout["ilse"].set_count("rod of absorption", 49)
    assert bout.act("orc", "hold person", "ilse").tests == ["ilse Wisdom 15"]
    assert bout.left("rod of absorption") == 1


def test_the_staff_of_the_magi_gains_a_charge_for_each_level():
    bout = facing("staff of the magi", "hold monster")
    bout["ilse"].set_count("staff of the magi", 10)
    bout.act("orc", "hold monster", "ilse")
    assert (bout.left("staff of the magi"), bout.state("ilse")) == (45, set())


def test_at_the_table_a_ring_turns_a_spell_back_on_its_caster():
    gm = Gm(mage("blight"), fighter(items=["ring of spell turning"]), edition=2024)
    _, _, save, damage = gm.use("orc", "blight", "bron", "pass", "yes", "fail", 30)
    assert (save.who, save.dc, damage.sides) == ("orc", 15, [8] * 8)
    assert (gm.lost("orc"), gm.lost("bron")) == (30, 0)


@pytest.mark.parametrize(("slot", "lost"), [(7, 0), (8, 39)])
def test_a_save_with_the_ring_leaves_no_half_damage_up_to_level_7(slot, lost):
    bout = facing("ring of spell turning", "fireball", edition=2024)
    bout.act("orc", "fireball", "ilse", at="B6", slot=slot, faces=[PASS])
    assert bout.lost("ilse") == lost


def test_a_staff_of_charming_resists_an_enchantment_and_turns_it_back():
    gm = Gm(mage("hold monster"), fighter(items=["staff of charming"]))
    *_, save = gm.use("orc", "hold monster", "bron", "fail", "yes", "yes", "fail")
    assert (save.who, save.dc) == ("orc", 15)
    assert [gm.has(one, "paralyzed") for one in ("orc", "bron")] == [True, False]


def test_a_scarab_turns_a_failed_save_only_against_necromancy():
    gm = Gm(mage("blight", "hold monster"), fighter(items=["scarab of protection"]))
    gm.use("orc", "blight", "bron", "fail", "yes", 30)
    gm.pass_to("orc")
    gm.use("orc", "hold monster", "bron", "fail")
    assert (gm.lost("bron"), gm.has("bron", "paralyzed")) == (15, True)
