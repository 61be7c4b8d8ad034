"""A Foundry PC's totals are worked out as the dnd5e system does it."""

import pytest

from knockabout.errors import InputError
from knockabout.importers.preview import preview
from tests.importers.pcs import actor, armour, as_file, effect, item, levels, spell, weapon

AC, HP = "system.attributes.ac", "system.attributes.hp"
SHIELD = armour("Shield", "shield", 2)
PLUS_ONE = effect("system.armor.magicalBonus", 1, "upgrade", type="enchantment", origin="Item.x")


def read(character):
    [found] = preview(as_file(character)).characters
    return found


def ring(**system):
    return item("Ring", "equipment", effect(f"{AC}.bonus", "+1"), attunement="required", **system)


@pytest.mark.parametrize(
    ("items", "ac", "expected"),
    [
        ([], {}, 10 + 2),
        ([armour("Leather", "light", 11), SHIELD], {}, 11 + 2 + 2),
        ([armour("Hide", "medium", 12, dex=1)], {}, 12 + 1),
        ([armour("Plate", "heavy", 18)], {}, 18),
        ([armour("Plate", "heavy", 18, equipped=False)], {}, 12),
        ([armour("Plate", "heavy", 18, PLUS_ONE)], {}, 19),
        ([armour("Plate", "heavy", 18, PLUS_ONE | {"origin": "Item.Plate"})], {}, 18),
        ([armour("Plate", "heavy", 18, PLUS_ONE, attunement="required")], {}, 18),
        ([SHIELD], {"calc": "unarmoredBarb"}, 10 + 2 + 2 + 2),
        ([], {"calc": "unarmoredMonk"}, 10 + 2 + 1),
        ([SHIELD], {"calc": "natural", "flat": 17}, 19),
        ([SHIELD, ring(attuned=True, equipped=True)], {"calc": "flat", "flat": 17}, 17),
        ([], {"calc": "custom", "formula": "12 + @abilities.con.mod + floor(@prof / 2)"}, 15),
        ([ring(attuned=True, equipped=True)], {}, 13),
        ([ring(attuned=False, equipped=True)], {}, 12),
        ([ring(attuned=True, equipped=False)], {}, 12),
        ([item("Ward", "feat", effect(f"{AC}.calc", "mage", "override"))], {}, 15),
        ([item("Ward", "feat", effect(f"{AC}.bonus", 5, disabled=True))], {}, 12),
        ([item("Ward", "spell", effect(f"{AC}.bonus", 5, transfer=False))], {}, 12),
        ([item("Bark", "feat", effect(f"{AC}.min", 16, "upgrade"))], {}, 16),
    ],
)
def test_armour_class(items, ac, expected):
    assert read(actor(*items, ac={"calc": "default"} | ac)).ac == expected


@pytest.mark.parametrize(
    ("items", "hp", "expected"),
    [
        ([], {}, 10 + 4 * 6 + 5 * 2),
        ([item("Tough", "feat", effect(f"{HP}.bonuses.level", 2))], {}, 44 + 10),
        ([], {"bonuses": {"overall": "@classes.fighter.levels"}}, 44 + 5),
        ([levels("Fighter", 2, 10), levels("Wizard", 3, 6, first=False)], {}, 16 + 12 + 10),
        ([item("Tough", "feat", effect(f"{HP}.bonuses.level", 2))], {"max": 50}, 50),
        ([item("Amulet", "feat", effect("system.abilities.con.value", 19, "upgrade"))], {}, 54),
    ],
)
def test_hit_points(items, hp, expected):
    assert read(actor(*items, hp=hp)).hp == expected


def test_a_level_gives_at_least_one_hit_point():
    wizard = levels("Wizard", 2, 6)
    wizard["system"]["advancement"][0]["value"]["2"] = 1
    assert read(actor(wizard, scores=(8, 8, 6, 16, 8, 8))).hp == 4 + 1


def test_wounds_are_counted_from_the_maximum():
    found = read(actor(hp={"value": 9, "temp": 4}, exhaustion=2))
    assert (found.damage, found.temp_hp, found.exhaustion) == (35, 4, 2)


def test_effects_are_applied_in_foundrys_order_and_not_the_files():
    belt = effect("system.abilities.str.value", 19, "upgrade")
    tome = effect("system.abilities.str.value", 2)
    assert read(actor(effects=[belt, tome])).scores["str"] == 19


def test_speed_comes_from_the_species_and_a_scale_of_the_class():
    scale = {"identifier": "stride", "scale": {"2": {"value": 10}, "6": {"value": 15}}}
    monk = levels("Monk", 5, 8, advancement=[{"type": "ScaleValue", "configuration": scale}])
    stride = item("Stride", "feat", effect("system.attributes.movement.walk", "@scale.monk.stride"))
    dwarf = item("Dwarf", "race", movement={"walk": 25, "climb": 10})
    assert read(actor(monk, stride, dwarf, movement={})).speeds_ft == {"walk": 35, "climb": 10}


def test_metres_are_converted():
    assert read(actor(movement={"walk": 7.5, "units": "m"})).speeds_ft == {"walk": 25}


def test_saves_skills_and_initiative_have_their_bonuses():
    cloak = effect("system.bonuses.abilities.save", 1)
    flags = [effect(f"flags.dnd5e.{one}", "true") for one in ("initiativeAlert", "jackOfAllTrades")]
    found = read(actor(effects=[cloak, *flags]))
    assert (found.saves["str"], found.saves["dex"]) == (3 + 3 + 1, 2 + 1)
    assert (found.skills["athletics"], found.skills["acrobatics"]) == (3 + 3, 2 + 1)
    assert found.initiative == 2 + 1 + 5


def test_alert_adds_the_proficiency_bonus_in_2024():
    alert = effect("flags.dnd5e.initiativeAlert", "true")
    found = read(actor(levels("Fighter", 5, 10, rules="2024"), effects=[alert]))
    assert (found.edition, found.initiative) == (2024, 2 + 3)


def test_only_spells_that_it_can_cast_today_are_taken():
    of_an_item = spell("Web", 2) | {"flags": {"dnd5e": {"cachedFor": ".Item.wand"}}}
    spells = [
        spell("Light", 0, 0),
        spell("Sleep", 1),
        spell("Alarm", 1, 0),
        spell("Hex", 1, 0, "pact"),
    ]
    innate = spell("Darkness", 2, 0, "innate", uses={"max": "@prof"})
    found = read(actor(*spells, of_an_item, innate)).spells
    assert [one.name for one in found] == ["Light", "Sleep", "Hex", "Darkness"]
    assert (found[-1].takes_slot, found[-1].free_uses) == (False, 3)


def test_an_enchantment_names_and_betters_its_weapon():
    name = effect("name", "{} +1", "override", type="enchantment", origin="Item.x")
    plus = effect("system.magicalBonus", 1, "upgrade", type="enchantment", origin="Item.x")
    [found] = read(actor(weapon("Maul", "maul", "2d6", "bludgeoning", name, plus))).weapons
    assert (found.name, found.plus, found.dice) == ("Maul +1", 1, "2d6")


def test_an_actor_from_before_the_data_model_changed():
    ring_effect = {
        "label": "Ring",
        "changes": [{"key": "data.attributes.ac.bonus", "mode": 2, "value": "1"}],
    }
    sword = {
        "weaponType": "martialM",
        "baseItem": "longsword",
        "attackBonus": "1",
        "rarity": "Rare",
    }
    sword |= {
        "proficient": True,
        "damage": {"parts": [["1d8 + @mod + 1", "slashing"], ["1d6", "fire"]]},
    }
    old = {
        "name": "Old Hob",
        "type": "character",
        "data": actor()["system"] | {"details": {"race": "Hill Dwarf"}},
        "items": [
            {"name": "Cleric", "type": "class", "data": {"levels": 3, "subclass": "Life Domain"}},
            {
                "name": "Mail",
                "type": "equipment",
                "data": {"equipped": True, "armor": {"type": "heavy", "value": 16}},
            },
            {
                "_id": "r1",
                "name": "Ring",
                "type": "equipment",
                "data": {"equipped": True, "attunement": 2},
                "effects": [ring_effect | {"transfer": True}],
            },
            {"name": "Brand", "type": "weapon", "data": sword},
            {
                "name": "Bless",
                "type": "spell",
                "data": {"level": 1, "preparation": {"mode": "prepared", "prepared": True}},
            },
            {
                "name": "Bane",
                "type": "spell",
                "data": {"level": 1, "preparation": {"mode": "prepared", "prepared": False}},
            },
        ],
        "effects": [ring_effect | {"origin": "Actor.a1.Item.r1"}],
    }
    old["data"]["attributes"] = {
        "ac": {"calc": "default"},
        "hp": {"value": 20, "max": 27},
        "speed": {"value": "25 ft"},
    }
    found = read(old)
    assert (found.ac, found.hp, found.damage, found.speeds_ft) == (17, 27, 7, {"walk": 25})
    assert (found.species, found.classes[0].subclass) == ("Hill Dwarf", "Life Domain")
    [brand] = found.weapons
    assert (brand.to_hit_bonus, brand.damage_bonus, brand.extra_damage) == (1, 1, ["1d6 fire"])
    assert ([one.name for one in found.spells], found.warnings) == (["Bless"], [])


@pytest.mark.parametrize(
    ("character", "warning"),
    [
        (actor(effects=[effect(f"{AC}.bonus", "1d4")]), '"1d4" cannot be worked out'),
        (actor(effects=[effect(f"{AC}.bonus", "@flags.world.luck")]), "cannot be worked out"),
        (actor(effects=[effect(f"{AC}.bonus", 2, duration={"rounds": 10})]), "A boon wears off"),
        (actor(ac={"calc": "bladesong"}), "ac: its calculation is not one that we know"),
        (actor(movement={}), "speed: is missing"),
        (actor(ring(equipped=True, rarity="rare")), "items: Ring is not attuned"),
        (actor(item("Odd Stick", "weapon")), "the damage of Odd Stick cannot be read"),
    ],
)
def test_what_cannot_be_worked_out_is_left_out_with_a_warning(character, warning):
    found = read(character)
    assert found.ac == 12
    assert [one for one in found.warnings if warning in one]


@pytest.mark.parametrize(
    ("character", "fault"),
    [
        (actor(levels("Fighter", 15, 10), levels("Rogue", 6, 8)), "level: must be from 1 to 20"),
        (actor(scores=(None, 10, 10, 10, 10, 10)), "Brannoc: str: is missing"),
        (actor() | {"name": ""}, "name: is missing"),
    ],
)
def test_an_impossible_character_is_refused(character, fault):
    with pytest.raises(InputError, match=fault):
        read(character)
