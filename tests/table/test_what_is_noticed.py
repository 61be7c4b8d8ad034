"""The players hear of an NPC's magic only what their characters would notice."""

import json

import pytest

from tests.table.sitting import Sitting

SPELLS = ["silent image", "disguise self", "charm person", "mage armor", "programmed illusion"]
CASTER = f"""
class = "wizard"
level = 11
ac = 12
hp = 40
items = ["potion of heroism", "philter of love"]
spellcasting.spells = {json.dumps(SPELLS)}
"""
STUDY = f"""
[map]
grid = "........"
[[creature]]
id = "mage"
at = "A1"
initiative = 30
{CASTER}
[[creature]]
id = "wren"
pc = true
at = "C1"
{CASTER}
"""


@pytest.fixture
def table(tmp_path):
    sitting = Sitting(tmp_path / "campaign.sqlite", STUDY)
    sitting.begin()
    yield sitting
    sitting.campaign.close()


def heard(table):
    return table.players_see["narration"][2:]


@pytest.mark.parametrize(
    ("action", "how", "words"),
    [
        ("potion of heroism", {}, "Mage uses a potion."),
        ("philter of love", {}, "Mage uses a potion."),
        ("silent image", {"aim": (5, 0)}, "Mage casts a spell."),
        ("programmed illusion", {"aim": (5, 0)}, "Mage casts a spell."),
        ("disguise self", {}, "Mage casts a spell."),
        ("mage armor", {"targets": ["mage"]}, "Mage casts mage armor."),
    ],
)
def test_what_does_not_show_is_named_only_to_the_gm(table, action, how, words):
    table.send("use", actor="mage", action=action, **how)
    assert heard(table) == [words]
    assert table.players_see["zones"] == []
    assert action in table.told[0]


def test_an_illusion_is_not_given_away_when_it_moves_or_ends(table):
    table.send("use", actor="mage", action="silent image", aim=(5, 0))
    table.send("use", anyway=True, actor="mage", action="move silent image", aim=(6, 0))
    table.send("end-zone", name="silent image")
    assert heard(table) == ["Mage casts a spell."]


def test_a_charm_is_not_named_to_its_victim(table):
    table.attack("mage", "charm person", "wren")
    table.answer("fail")
    assert heard(table) == ["Mage casts a spell.", "Wren fails."]


def test_a_pcs_own_are_named(table):
    table.send("next")
    table.send("use", actor="wren", action="disguise self")
    assert heard(table)[1:] == ["Wren casts disguise self.", "Wren is under disguise self."]
