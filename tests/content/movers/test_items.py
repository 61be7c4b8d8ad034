"""Magic items that move their wearer or its foes, or keep it where it is."""

import pytest

from knockabout.engine.model.conditions import ALOFT
from knockabout.engine.pools import uses_left
from tests.content.gm import fighter, orc
from tests.content.movers.ledge import FAIL, PASS, editions, mage, place, staged
from tests.support import attack

HIT = ("attack", 15)
BRACE = ("reaction.dwarven-plate", "yes")


def with_item(item, *others, at="C6", keys=None, **setting):
    return staged(fighter(at, items=[item], **keys or {}), *others, **setting)


def shover(at, push_ft, damage="0 force", **keys):
    return orc(at, attack=attack(damage, push_ft=push_ft), **keys)


@editions
@pytest.mark.parametrize(
    ("item", "speeds"),
    [
        ("slippers of spider climbing", (25, 0, 25, 0)),
        ("cloak of arachnida", (25, 0, 25, 0)),
        ("cloak of the manta ray", (25, 0, 0, 60)),
        ("ring of swimming", (25, 0, 0, 40)),
        ("horseshoes of a zephyr", (25, 0, 0, 25)),
        ("boots of striding and springing", (30, 0, 0, 0)),
        ("ring of air elemental command", (25, 25, 0, 0)),
    ],
)
def test_what_is_worn_gives_its_speed(edition, item, speeds):
    stats = with_item(item, keys={"speed_ft": 25}, edition=edition)["bron"].stats
    assert (stats.speed_ft, stats.fly_ft, stats.climb_ft, stats.swim_ft) == speeds


@pytest.mark.parametrize(
    ("item", "edition", "action", "speed", "feet"),
    [
        ("winged boots", 2014, "", "fly_ft", 25),
        ("winged boots", 2024, "winged boots", "fly_ft", 30),
        ("wings of flying", 2014, "spread the wings", "fly_ft", 60),
        ("broom of flying", 2024, "ride the broom", "fly_ft", 50),
        ("broom of flying (laden)", 2014, "ride the broom", "fly_ft", 30),
        ("carpet of flying (3 by 5)", 2024, "ride the carpet", "fly_ft", 80),
        ("cloak of the bat", 2014, "grip the cloak", "fly_ft", 40),
        ("cloak of the bat", 2024, "become a bat", "fly_ft", 30),
        ("potion of flying", 2014, "potion of flying", "fly_ft", 25),
        ("potion of gaseous form", 2024, "potion of gaseous form", "fly_ft", 10),
        ("potion of climbing", 2024, "potion of climbing", "climb_ft", 25),
        ("gloves of swimming and climbing", 2024, "", "climb_ft", 25),
        ("ring of water walking", 2014, "", "swim_ft", 25),
        ("ring of water walking", 2024, "water walk (ring of water walking)", "swim_ft", 25),
        ("ring of water elemental command", 2024, "", "swim_ft", 60),
        ("oil of slipperiness", 2024, "coat with oil of slipperiness", "swim_ft", 25),
    ],
)
def test_what_is_used_gives_its_speed(item, edition, action, speed, feet):
    stage = with_item(item, keys={"speed_ft": 25}, edition=edition)
    if action:
        assert not getattr(stage["bron"].stats, speed)
        stage.use("bron", action, "bron")
    assert getattr(stage["bron"].stats, speed) == feet


def test_one_who_folds_its_wings_in_the_air_falls():
    stage = with_item("wings of flying")
    stage.use("bron", "spread the wings")
    stage.move("bron", "C6", altitude_ft=40)
    assert stage.use("bron", "fold the wings", "", ("fall.damage", 12))["fall.damage"].dice == "4d6"


@editions
def test_a_ring_of_feather_falling_works_for_every_fall(edition):
    stage = with_item("ring of feather falling", shover("K6", 5), at="L6", edition=edition)
    for _ in range(2):
        stage["bron"].x, stage["bron"].z_ft = 11, 0
        stage.use("orc", "strike", "bron", HIT)
        assert (place(stage, "bron"), stage.state("bron")) == (("M6", -60), set())


@editions
@pytest.mark.parametrize(("charges", "end"), [(1, "F6"), (3, "H6")])
def test_the_ram_deals_2d10_and_pushes_5_ft_for_each_charge(edition, charges, end):
    stage = with_item("ring of the ram", orc("E6"), edition=edition)
    asked = stage.use("bron", "ring of the ram", "orc", HIT, ("damage", 9), amount=charges)
    assert stage.action("bron", "ring of the ram").cost == "action"
    assert (asked["attack"].bonus, asked["damage"].dice) == (7, f"{2 * charges}d10")
    assert (stage.square("orc"), uses_left(stage["bron"], "ring of the ram")) == (end, 3 - charges)


def test_the_rams_push_gives_way_to_a_longer_knockback():
    stage = with_item("ring of the ram", orc("E6"), rules="knockback-mass")
    stage.use("bron", "ring of the ram", "orc", HIT, ("damage", 40), ("knockback.footing", 20))
    assert stage.square("orc") == "K6"  # 30 over Mass 10


@editions
@pytest.mark.parametrize(("push_ft", "end"), [(5, "C6"), (10, "C6"), (25, "F6")])
def test_dwarven_plate_takes_10_ft_off_a_push_for_a_reaction(edition, push_ft, end):
    stage = with_item("dwarven plate", shover("B6", push_ft), edition=edition)
    stage.use("orc", "strike", "bron", HIT, BRACE)
    assert stage.square("bron") == end and not stage["bron"].has_reaction
    assert f"Bron digs in, and is moved {min(10, push_ft)} ft less." in stage.transcript.public


def test_dwarven_plate_turns_a_precipice_save_into_a_teeter_and_leaves_the_footing_dc():
    rules = "knockback-mass precipice"
    stage = with_item("dwarven plate", shover("K6", 0, "25 force"), at="L6", rules=rules)
    stage.use("orc", "strike", "bron", HIT, BRACE)
    assert "precarious" in stage.state("bron")
    stage = with_item("dwarven plate", shover("B6", 0, "25 force"), rules=rules)
    assert (
        stage.use("orc", "strike", "bron", HIT, BRACE, ("knockback.footing", 20)).asked[-1].dc == 13
    )


def test_dwarven_plate_is_no_help_in_the_air():
    stage = with_item("dwarven plate", shover("B6", 10), keys={"fly_ft": 30, "altitude_ft": 5})
    stage.use("orc", "strike", "bron", HIT)
    assert stage.square("bron") == "E6"


@editions
def test_a_giant_slayer_adds_2d6_and_floors_giants_alone(edition):
    stage = with_item("giant slayer greataxe", orc(type="giant"), orc("D7", "gob"), edition=edition)
    stage.use("bron", "giant slayer greataxe", "gob", HIT, ("damage", 5))
    asked = stage.use(
        "bron",
        "giant slayer greataxe",
        "orc",
        HIT,
        ("damage", 5),
        ("damage", 7),
        ("effect.save", 14),
    )
    assert [one.dice for one in asked.asked[1:3]] == ["1d12+1", "2d6"] and asked.asked[-1].dc == 15
    assert "prone" in stage.state("orc") - stage.state("gob")


@editions
def test_a_bead_of_force_traps_those_who_fail_and_pushes_out_the_rest(edition):
    stage = with_item("bead of force", orc("H6"), orc("I6", "gob"), edition=edition)
    asked = stage.use("bron", "bead of force", "", FAIL, PASS, ("damage", 12), at="H6")
    assert (asked["save"].dc, asked["damage"].dice, stage.damage("gob")) == (15, "5d4", 0)
    assert stage.square("gob") == "K6" and stage.path("orc", "K7") is None
    assert not uses_left(stage["bron"], "bead of force")


@pytest.mark.parametrize(
    ("item", "edition", "action", "dc", "answers", "state"),
    [
        ("decanter of endless water", 2014, "geyser", 13, [("damage", 4)], "prone"),
        ("mace of terror", 2014, "wave of terror", 15, [], "frightened"),
        ("mace of terror", 2024, "wave of terror", 15, [], "frightened"),
        ("wand of fear", 2014, "cone of fear", 15, [], "frightened"),
        ("wand of fear", 2024, "fear (wand of fear)", 15, [], "frightened"),
        ("wand of fear", 2024, "command (wand of fear)", 15, [], "told to flee"),
        ("talisman of pure good", 2014, "pure rebuke", 20, [], "gone"),
        ("talisman of ultimate evil", 2024, "ultimate end", 20, [], "gone"),
        ("thunderous greatclub", 2024, "clap of thunder", 15, [], "prone"),
        ("ring of fire elemental command", 2024, "compel an elemental", 18, [], "charmed"),
        ("oil of slipperiness", 2014, "pour oil of slipperiness", 10, [], "prone"),
    ],
)
def test_a_failed_save_against_an_item(item, edition, action, dc, answers, state):
    stage = with_item(item, orc("E6", type="elemental"), edition=edition)
    assert stage.use("bron", action, "orc", FAIL, *answers, at="E6")["save"].dc == dc
    assert state in stage.state("orc")


@pytest.mark.parametrize(
    ("edition", "action", "left"), [(2014, "cone of fear", 5), (2024, "fear (wand of fear)", 4)]
)
def test_the_wand_of_fear_reaches_60_ft(edition, action, left):
    stage = with_item("wand of fear", orc("O6"), grid=("." * 20 + " ") * 12, edition=edition)
    stage.use("bron", action, "", FAIL, at="O6")
    assert uses_left(stage["bron"], "wand of fear") == left


def test_the_terrified_dodge_when_cornered_and_struggle_when_held():
    stage = with_item("mace of terror", orc("C1"), at="B1", grid="...")
    stage.use("bron", "wave of terror", "", FAIL)
    stage.end_turn()
    assert "dodging" in stage.state("orc") and not stage["orc"].actions_left
    stage = with_item("mace of terror", orc("C1", conditions=["restrained"]), at="B1", grid=".....")
    stage.use("bron", "wave of terror", "", FAIL)
    stage.end_turn()
    assert stage["orc"].actions_left


def test_2024s_talisman_is_hard_on_fiends_and_hurts_those_who_save():
    stage = with_item("talisman of pure good", orc(type="fiend"), edition=2024)
    asked = stage.use("bron", "pure rebuke", "orc", PASS, ("damage", 14))
    assert (asked["save"].roll_mode, asked["damage"].dice) == (-1, "4d6")


@pytest.mark.parametrize(
    ("item", "action", "dc"),
    [
        ("wind fan", "gust of wind (wind fan)", 13),
        ("cloak of arachnida", "web (cloak of arachnida)", 13),
        ("ring of earth elemental command", "earthquake (ring of earth elemental command)", 18),
        ("ring of telekinesis", "telekinesis (ring of telekinesis)", 12),
    ],
)
def test_a_spell_from_an_item_has_the_items_dc(item, action, dc):
    stage = with_item(item, keys={"proficiency": 4}, edition=2024)
    assert stage.action("bron", action).save.dc == dc


def test_the_cloak_of_arachnida_and_the_ring_of_free_action_are_not_caught_in_a_web():
    for item in ("cloak of arachnida", "ring of free action"):
        stage = with_item(item, mage("web"), at="E6")
        stage.use("ilse", "web", at="H6")
        stage.move("bron", "G6", *[FAIL] * (item == "cloak of arachnida"))
        assert "restrained" not in stage.state("bron")


def test_boots_of_levitation_lift_only_their_wearer():
    stage = with_item("boots of levitation", orc())
    stage.use("bron", "levitate (boots of levitation)", "orc", ("carry.height", "20 ft higher"))
    assert (stage["bron"].z_ft, stage["orc"].z_ft) == (20, 0)


@pytest.mark.parametrize(
    ("item", "action", "pool", "left"),
    [
        ("cape of the mountebank", "dimension door (cape of the mountebank)", None, 0),
        ("helm of teleportation", "teleport (helm of teleportation)", "helm of teleportation", 2),
    ],
)
def test_what_teleports_is_used_up(item, action, pool, left):
    stage = with_item(item)
    known = [("teleport.known", "very familiar"), ("teleport.outcome", 25)] if pool else []
    stage.use("bron", action, "", *known, at="R2")
    assert (stage.square("bron"), uses_left(stage["bron"], pool or action)) == ("R2", left)


def test_one_who_holds_a_fixed_rod_is_not_moved_and_falls_if_it_lets_go():
    stage = with_item("immovable rod", shover("B6", 20))
    stage.use("bron", "fix the rod")
    stage.use("orc", "strike", "bron", HIT)
    assert stage.square("bron") == "C6"
    stage["bron"].z_ft = 20
    stage["bron"].set_flags(on=ALOFT)
    stage.end_turn()
    stage.use("bron", "let go of the rod", "", ("fall.damage", 7))
    assert stage.damage("bron") == 7


@pytest.mark.parametrize("item", ["oil of etherealness", "plate armor of etherealness"])
def test_etherealness_can_be_worn(item):
    stage = with_item(item)
    stage.use("bron", item, "bron")
    assert "away" in stage.state("bron")


@pytest.mark.parametrize(
    ("edition", "key", "lost"), [(2014, "effect.save", [160, 120, 80]), (2024, "save", [80] * 3)]
)
def test_a_broken_staff_of_power_deals_damage_by_its_charges(edition, key, lost):
    others = [orc(at, at.lower(), hp=400) for at in ("E6", "G6", "I6")]
    stage = with_item("staff of power", *others, keys={"hp": 400}, edition=edition)
    assert (
        stage["bron"].stats.action("staff of power").to_hit == stage["bron"].stats.proficiency + 2
    )
    stage.use("bron", "break the staff")
    stage.use("bron", "retributive strike", "", *[(key, 1)] * 3, ("table", 51))
    assert [stage.damage(one) for one in ("e6", "g6", "i6", "bron")] == [*lost, 320]


@pytest.mark.parametrize(("size", "prone"), [("medium", True), ("large", False)])
def test_the_cavaliers_bash_pushes_10_ft_and_floors_those_no_larger(size, prone):
    stage = with_item("shield of the cavalier", orc(size=size), keys={"str": 16}, edition=2024)
    assert stage.use("bron", "forceful bash", "orc", HIT, ("damage", 12))["damage"].dice == "2d6+5"
    assert (stage.square("orc"), "prone" in stage.state("orc")) == ("F6", prone)


def test_the_greatclubs_quake_may_open_a_fissure_30_ft_deep():
    stage = with_item("thunderous greatclub", orc("F6"), edition=2024)
    assert stage.use("bron", "quake", "", ("effect.save", 19)).asked[0].dc == 20
    stage.use("bron", "open a fissure", "", ("fissure.save", 1), ("fall.damage", 9), at="F6")
    assert place(stage, "orc") == ("F6", -30)
