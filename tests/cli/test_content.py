"""`knockabout content`, and the texts that it shows."""

import json

import pytest
from typer.testing import CliRunner

from knockabout.bestiary.texts import printed_text
from knockabout.cli import app
from knockabout.encounters.catalogue import catalogue
from knockabout.encounters.entry_texts import text_of
from knockabout.errors import InputError


def run(*words):
    return CliRunner().invoke(app, ["content", *words], catch_exceptions=False).stdout


def listed(*words):
    return json.loads(run(*words, "--json"))["content"]


@pytest.mark.parametrize(("edition", "count"), [("2014", 319), ("2024", 339)])
def test_every_spell_of_an_edition_is_listed(edition, count):
    spells = listed("--kind", "spell", "--edition", edition)
    assert len({one["name"] for one in spells}) == len(spells) == count
    assert {(one["kind"], one["edition"]) for one in spells} == {("spell", int(edition))}


def test_each_entry_has_a_grade_and_what_runs_in_part_says_what_is_left():
    for one in listed():
        assert one["support"] in ("runs", "partly", "marker", "none")
        assert bool(one.get("unrun")) == (one["support"] == "partly")


def test_the_one_that_is_named_comes_first():
    assert [(one["name"], one["edition"]) for one in listed("Fireball", "--kind", "spell")] == [
        *(("fireball", 2014), ("fireball", 2024)),
        *(("delayed blast fireball", 2014), ("delayed blast fireball", 2024)),
    ]
    assert listed("Bigby's", "Hand")[0]["name"] == "arcane hand"


def test_a_class_lists_what_it_can_have():
    names = {one["name"] for one in listed("paladin", "--edition", "2014")}
    assert {"bless", "aura of protection", "extra attack"} <= names
    assert "fireball" not in names


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["firebal l3"], 'Did you mean "fireball"'),
        (["tsunami", "--edition", "2014"], "of 2024. Leave out --edition"),
        (["tsunami", "--kind", "item"], "Leave out --kind"),
    ],
)
def test_a_name_that_is_not_there_gets_advice(words, message):
    with pytest.raises(InputError, match=message):
        run(*words)


def test_the_plain_form_shows_the_text_and_lists_the_rest():
    shown = " ".join(run("fireball", "--edition", "2024").split())
    assert "Level 3 evocation, action, range 150 ft (sorcerer, wizard)" in shown
    assert "8d6 Fire damage" in shown
    assert "delayed blast fireball level 7 spell" in shown
    assert "Steed" not in shown, "the package runs it on into another entry"


def test_a_garbled_text_gives_way_to_the_engines_own():
    shown = text_of("shatter", 2014)
    assert not shown["printed"]
    assert "3d8 thunder" in shown["text"]
    assert text_of("shatter", 2024)["printed"]


def test_features_of_one_name_have_the_text_of_their_class():
    assert "Constitution" in printed_text("feature", "unarmored defense", 2024, "barbarian")
    assert "Wisdom" in printed_text("feature", "unarmored defense", 2024, "monk")


def test_a_text_that_has_lost_its_spaces_is_not_shown():
    assert printed_text("spell", "tiny hut", 2024) == ""


@pytest.mark.parametrize("edition", [2014, 2024])
def test_all_but_a_few_spells_have_their_printed_text(edition):
    texts = [printed_text("spell", one.name, edition) for one in catalogue("spell", edition)]
    assert texts.count("") <= 10


@pytest.mark.parametrize(
    ("name", "entry"),
    [("+1 Longsword", "weapon"), ("potion of greater healing", "potion of healing")],
)
def test_an_item_has_the_text_of_its_kind(name, entry):
    shown = text_of(name, 2014, "item")
    assert (shown["name"], shown["printed"]) == (entry, True)
