"""Whatever is wrong with a value or a file, the error says so in a GM's words."""

import io

import pytest
from PIL import Image
from pydantic import TypeAdapter, ValidationError

from knockabout.encounters.loading import load_encounter
from knockabout.errors import InputError, at_place
from knockabout.formats.base import validated
from knockabout.formats.encounter import PlacedCreature
from knockabout.formats.faults import request_error
from knockabout.importers.preview import preview
from knockabout.table.messages import Command


@pytest.mark.parametrize(
    ("given", "field", "words"),
    [
        ({"hp": 12.5}, "hp", "hp: must be a whole number, not 12.5"),
        ({"hp": "many"}, "hp", 'hp: must be a whole number, not "many"'),
        ({"hp": [1]}, "hp", "hp: must be a whole number, not a list"),
        ({"hp": 0}, "hp", "hp: must be at least 1, not 0"),
        ({"Strength": 101}, "str", "str: must be at most 100, not 101"),
        ({"name": ""}, "name", "name: cannot be blank"),
        ({"name": "x" * 201}, "name", "name: is limited to 200 characters"),
        ({"name": True}, "name", "name: must be text, not true"),
        ({"hover": "maybe"}, "hover", 'hover: must be true or false, not "maybe"'),
        ({"saves": 3}, "saves", "saves: must be a table, not 3"),
        ({"saves": {"dex": None}}, "saves.dex", "saves, dex: must be a whole number, not blank"),
        (
            {"attack": [{"name": "Slam", "damage": "lots fire"}]},
            "attack.0.damage",
            'attack "Slam", damage: "lots" is not a number or dice, such as 14 or 4d6',
        ),
        ({"tags": {}}, "tags", "tags: must be a list, not a table"),
        (
            {"spellcasting": {}},
            "spellcasting.ability",
            "spellcasting: ability is missing. Give it, or a class",
        ),
        (
            {"attack": [{"name": "Slam", "to_hit": "x"}]},
            "attack.0.to_hit",
            'attack "Slam", to_hit: must be a whole number, not "x"',
        ),
    ],
)
def test_a_bad_value_is_told_in_plain_words_with_its_field(given, field, words):
    with pytest.raises(InputError) as caught, at_place("here"):
        validated(PlacedCreature, given)
    assert (str(caught.value), caught.value.field) == (f"here: {words}", field)


@pytest.mark.parametrize(
    ("message", "field", "words"),
    [
        ({"type": "edit", "creature": "a", "temp_hp": 1.5}, "temp_hp", "Temp HP: must be a whole"),
        ({"type": "deed", "actor": "a", "deed": ""}, "deed", "Deed: cannot be blank"),
        (
            {"type": "use", "actor": "a", "action": "b", "edge": "up"},
            "edge",
            'Edge: must be "advantage" or "disadvantage", not "up"',
        ),
    ],
)
def test_a_request_names_its_field_as_a_form_would(message, field, words):
    with pytest.raises(ValidationError) as caught:
        TypeAdapter(Command).validate_python(message)
    error = request_error(caught.value.errors(), message)
    assert error.field == field
    assert str(error).startswith(words)


@pytest.mark.parametrize("kind", ["png", "jpeg", "webp", "pdf"])
def test_a_picture_is_not_blamed_on_its_encoding(kind, tmp_path):
    picture = io.BytesIO()
    Image.new("RGB", (8, 8)).save(picture, kind)
    (tmp_path / "map").write_bytes(picture.getvalue())
    with pytest.raises(InputError, match="is not a text file"):
        preview(picture.getvalue())
    with pytest.raises(InputError, match="is not a text file"):
        load_encounter(str(tmp_path / "map"))
