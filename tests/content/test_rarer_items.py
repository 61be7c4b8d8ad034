"""The numbers of items that are seldom met, or that leave a part to the GM."""

import pytest

from knockabout.engine.attack.attack_context import AttackContext
from knockabout.engine.dice.dice import ADVANTAGE, DISADVANTAGE, STRAIGHT
from knockabout.engine.model.conditions import AWAY, GONE
from tests.content.archmage import CLUB, PASS, Bout, bron, orc
from tests.support import attack

SHOT = attack("10 piercing", name="shot", kind="weapon", range_ft=100)


def having(item, *others, spells="", **keys):
    return Bout(spells, *others, items=[item], **{"attack": CLUB} | keys)


@pytest.mark.parametrize(
    ("item", "action", "edition", "save", "dice"),
    [
        ("bag of beans", "", 2014, "Dexterity 15", ["5d4 fire"]),
        ("bag of beans", "", 2024, "Dexterity 15", ["5d4 force"]),
        ("dust of dryness", "", 2014, "Constitution 13", ["10d6 necrotic"]),
        ("instant fortress", "", 2014, "Dexterity 15", ["10d10 bludgeoning"]),
        ("iron flask", "", 2024, "Wisdom 17", []),
        ("mirror of life trapping", "", 2014, "Charisma 15", []),
        ("sphere of annihilation", "", 2014, "Dexterity 13", ["4d10 force"]),
        ("sphere of annihilation", "", 2024, "Dexterity 19", ["8d10 force"]),
        ("rod of rulership", "", 2014, "Wisdom 15", []),
        ("rope of entanglement", "", 2024, "Dexterity 15", []),
        ("energy bow longbow", "arrow of restraint", 2024, "Strength 15", []),
        ("helm of telepathy", "suggestion ({})", 2014, "Wisdom 13", []),
        ("helm of brilliance", "fireball ({})", 2014, "Dexterity 18", ["8d6 fire"]),
        ("cube of force", "resilient sphere ({})", 2024, "Dexterity 17", []),
        ("cubic gate", "plane shift ({})", 2014, "Charisma 17", []),
        ("wand of binding", "hold monster ({})", 2024, "Wisdom 17", []),
        ("ring of shooting stars", "shooting star", 2014, "Dexterity 15", ["5d4 fire"]),
        ("ring of shooting stars", "shooting star", 2024, "Dexterity 15", ["5d4 radiant"]),
    ],
)
def test_an_item_has_the_save_and_the_dice_of_its_text(item, action, edition, save, dice):
    bout = having(item, orc("L6", type="elemental"), edition=edition)
    name = action.format(item) or item
    aimed = {"at": "L6"} if bout["ilse"].stats.action(name).needs_square else {}
    rolls = bout.cast(name, **aimed)
    assert (rolls.tests[-1], rolls.dice) == (f"orc {save}", dice)


@pytest.mark.parametrize(
    ("item", "amount", "count", "hp"),
    [
        ("efreeti bottle", 0, 1, 200),
        ("pipes of the sewers", 2, 2, 24),
        ("figurine of wondrous power (ebony fly)", 0, 1, 19),
        ("staff of the python", 0, 1, 60),
    ],
)
def test_an_item_summons_its_creatures(item, amount, count, hp):
    bout = having(item)
    bout.cast(item, at="C8", amount=amount)
    assert [one.hp for one in bout.summoned()] == [hp] * count


def test_a_fortress_pushes_all_out_of_its_way():
    bout = having("instant fortress", orc("F6"), edition=2024)
    bout.cast("instant fortress", at="E6")
    assert (bout.lost(), bout["orc"].x > 5) == (0, True)


def test_shackles_stop_a_teleport():
    casting = {"ability": "int", "spells": ["misty step"]}
    bout = having("dimensional shackles", orc("C6", spellcasting=casting))
    bout.cast("dimensional shackles")
    bout.act("orc", "misty step", at="F6")
    assert bout["orc"].x == 2


@pytest.mark.parametrize(("faces", "takes_the_orc"), [([PASS], False), ([], True)])
def test_an_amulet_that_misfires_takes_all_within_15_ft(faces, takes_the_orc):
    bout = having("amulet of the planes", orc("E6"))
    assert bout.cast("amulet of the planes", faces=faces).tests == ["ilse Intelligence 15"]
    gone = [bool(bout[one].conditions & GONE) for one in ("ilse", "orc")]
    assert gone == [True, takes_the_orc]


def test_a_robe_of_stars_takes_its_wearer_away_and_back():
    bout = having("robe of stars")
    bout.cast("enter the astral plane")
    assert bout["ilse"].conditions & AWAY
    bout.turns(2, choices=["return"])
    assert (bout["ilse"].conditions, bout["ilse"].actions_left) == (0, 0)


def test_a_dragon_orb_cures_at_level_9_for_4_charges():
    bout = having("dragon orb", edition=2024, int=10)
    assert bout.cast("cure wounds (dragon orb)", "ilse").dice == ["18d8"]
    assert bout.left("dragon orb") == 3


@pytest.mark.parametrize(
    ("item", "square", "lost"),
    [
        ("arrow-catching shield", "B7", (10, 0)),
        ("arrow-catching shield", "B8", (0, 10)),
        ("shield of missile attraction", "B8", (5, 0)),
        ("shield of missile attraction", "B9", (0, 10)),
    ],
)
def test_a_shield_draws_a_shot_from_a_friend_who_is_near(item, square, lost):
    bout = having(item, orc("L6", attack=SHOT), bron(square))
    bout.act("orc", "shot", "bron")
    assert (bout.lost("ilse"), bout.lost("bron")) == lost


@pytest.mark.parametrize(("item", "ac"), [("+1 wand of the war mage", 10), ("bag of holding", 12)])
def test_a_war_mages_wand_ignores_half_cover(item, ac):
    bout = having(item, orc("F6", ac=10), bron("E6"), spells="fire bolt")
    ilse = bout["ilse"]
    assert AttackContext(bout.fight, ilse, ilse.stats.action("fire bolt"), bout["orc"]).ac == ac


def test_an_oath_overcomes_long_range_and_hinders_other_weapons_until_it_is_kept():
    weapons = [{"weapon": "shortbow"}, {"weapon": "mace"}]
    foes = orc("Z6", hp=1), orc("B12", "other")
    bout = having("oathbow", *foes, attack=weapons, edition=2024)
    bout.cast("swear an enemy")
    assert bout.cast("mace", "other").modes[0] == DISADVANTAGE
    assert bout.cast("shortbow").modes[0] == ADVANTAGE
    assert bout.cast("mace", "other").modes[0] == STRAIGHT


@pytest.mark.parametrize(("weapon", "mode"), [("battleaxe", STRAIGHT), ("mace", DISADVANTAGE)])
def test_a_berserker_axe_hinders_other_weapons(weapon, mode):
    weapons = [{"weapon": "battleaxe"}, {"weapon": "mace"}]
    assert having("berserker axe", orc("C6"), attack=weapons).cast(weapon).modes[0] == mode


def test_only_the_vorpal_sword_ignores_resistance_to_slashing():
    weapons = [{"weapon": "longsword"}, {"weapon": "battleaxe"}]
    bout = having("vorpal sword", orc("C6", resist=["slashing"]), attack=weapons)
    bout.cast("longsword")
    bout.cast("battleaxe")
    assert bout.lost() == (8 + 3) + 8 // 2


def test_a_helm_of_brilliance_adds_a_d6_of_fire():
    bout = having("helm of brilliance", orc("C6"))
    bout.cast("set a weapon ablaze")
    bout.cast("club")
    assert bout.lost() == 8 + 6


@pytest.mark.parametrize(("kind", "saves"), [("beast", 1), ("humanoid", 0)])
def test_a_ring_of_animal_influence_frightens_only_beasts(kind, saves):
    bout = having("ring of animal influence", orc(type=kind))
    assert len(bout.cast("fear (ring of animal influence)").tests) == saves


@pytest.mark.parametrize(("given", "bonus"), [({}, 2), ({"saves": {"wis": 7}}, 7)])
def test_a_staff_of_power_adds_to_a_save_only_once(given, bonus):
    glare = {
        "name": "glare",
        "range_ft": 30,
        "save": {"ability": "wis", "dc": 15},
        "damage": "1 psychic",
    }
    bout = having("staff of power", orc(attack=glare), **given)
    assert bout.act("orc", "glare", "ilse").bonuses == [bonus]


def test_a_pearl_is_not_wasted_on_a_slot_that_is_unspent():
    bout = having("pearl of power", spells="shatter")
    assert bout.against("pearl of power", "")
    bout.cast("shatter", at="L6")
    bout.cast("pearl of power")
    assert bout.left("level 2 slot") == 3


@pytest.mark.parametrize(
    ("edition", "roll", "who", "state"),
    [
        (2014, 11, "ilse", "stunned"),
        (2014, 53, "orc", "enlarged"),
        (2014, 84, "ilse", "invisible"),
        (2014, 91, "ilse", "blinded"),
        (2024, 25, "ilse", "stunned"),
        (2024, 69, "ilse", "reduced"),
        (2024, 78, "orc", "blinded"),
        (2024, 98, "orc", "restrained"),
    ],
)
def test_a_wand_of_wonder_goes_by_its_table(edition, roll, who, state):
    bout = having("wand of wonder", edition=edition)
    bout.cast("wand of wonder", totals=[roll])
    assert (state in bout.state(who), bout.left("wand of wonder")) == (True, 6)


def test_a_second_failed_save_against_the_wand_of_wonder_petrifies():
    bout = having("wand of wonder", edition=2024)
    bout.cast("wand of wonder", totals=[100])
    assert bout.turns(2).tests == ["orc Constitution 15"]
    assert "petrified" in bout.state("orc")


def test_a_feather_tokens_whip_strikes_as_a_bonus_action():
    bout = having("feather token (whip)", orc("H6"))
    bout.cast("feather token (whip)", at="D6")
    assert bout.against("floating whip", "orc") == []
    rolls = bout.cast("floating whip")
    assert (rolls.tests, rolls.dice) == (["ilse attack +9"], ["1d6+5 force"])


@pytest.mark.parametrize(
    ("item", "edition", "damage", "lost"),
    [
        ("boots of the winterlands", 2024, "20 cold", 10),
        ("helm of brilliance", 2014, "20 fire", 10),
        ("cloak of arachnida", 2024, "20 poison", 10),
        ("ring of fire elemental command", 2014, "20 fire", 0),
    ],
)
def test_a_rarer_item_lessens_its_type_of_damage(item, edition, damage, lost):
    bout = having(item, orc("C6", attack=attack(damage)), edition=edition)
    bout.act("orc", "strike", "ilse")
    assert bout.lost("ilse") == lost


@pytest.mark.parametrize(
    ("item", "action", "edition", "bonus", "lost"),
    [
        ("demon armor", "clawed gauntlets", 2014, 7, 9),
        ("energy bow longbow", "energy bow longbow", 2024, 7, 9),
        ("staff of the woodlands", "staff of the woodlands", 2014, 8, 8),
        ("iron bands", "iron bands", 2024, 6, 0),
    ],
)
def test_an_items_attack_has_its_bonus(item, action, edition, bonus, lost):
    bout = having(item, orc("C6"), edition=edition)
    assert (bout.cast(action).bonuses, bout.lost()) == ([bonus], lost)


@pytest.mark.parametrize(("edition", "lost"), [(2014, 8 * 50), (2024, 6 * 50)])
def test_a_broken_staff_of_the_magi_hurts_by_its_charges(edition, lost):
    bout = having("staff of the magi", edition=edition)
    bout.cast("break the staff")
    bout.cast("retributive strike", totals=[1])
    assert bout.lost() == lost
