"""`knockabout bestiary`, `import` and `library`, as a user runs them."""

import json
import tomllib
from pathlib import Path

import pytest

from tests.importers import blocks


@pytest.fixture
def run(knockabout, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("brute.txt").write_text(blocks.TEXT)

    def run(*arguments, code=0):
        outcome = knockabout(*arguments)
        assert outcome.code == code, outcome.err
        return outcome

    return run


def creatures(output):
    return output.json["creatures"]


def test_the_bestiary_gives_a_monsters_house_rule_numbers(run):
    [giant] = creatures(run("bestiary", "Frost", "Giant", "--edition", "2014", "--json"))
    axe = giant["attacks"][0]
    assert (giant["size"], giant["mass"]) == ("huge", 32)
    assert (axe["to_hit"], axe["dice"], axe["type"], axe["knockdown_die"]) == (
        9,
        "3d12+6",
        "slashing",
        16,
    )


@pytest.mark.parametrize(("edition", "count"), [("2014", 334), ("2024", 330)])
def test_every_monster_of_an_edition_has_a_sheet(run, edition, count):
    assert len(creatures(run("bestiary", "--edition", edition, "--json"))) == count


def test_a_whole_name_shows_the_stat_block_and_lists_the_other_matches(run):
    shown = run("bestiary", "ogre", "--edition", "2014").out
    assert "d12, DC 14" in shown
    assert "Ogre Zombie" in shown


def test_an_unknown_monster_is_refused_with_the_nearest_name(run):
    assert 'Did you mean "owlbear"' in run("bestiary", "owlbaer", code=2).err


def test_a_dry_run_works_out_the_numbers_and_saves_nothing(run, data_folder):
    [brute] = creatures(run("import", "brute.txt", "--dry-run", "--json"))
    # Mass is (19 + 16) / 2 rounded up, and 5 for Large. The maul has its own prone, so no die.
    assert brute["mass"] == 23
    assert [attack["knockdown_die"] for attack in brute["attacks"]] == [None, 6]
    assert not any(data_folder.iterdir())


def test_an_imported_creature_fights_in_an_encounter(run):
    run("import", "brute.txt")
    Path("fight.toml").write_text(
        '[[creature]]\nid = "b"\nmonster = "quarry brute"\nside = "foes"\nat = "A1"\n'
        '[[creature]]\nid = "c"\nside = "party"\nat = "C1"\nac = 17\nhp = 99\n'
    )
    odds = run(
        "odds", "fight.toml", "--attacker", "b", "--attack", "maul", "--target", "c", "--json"
    )
    assert json.loads(odds.out)["chance"]["hit"] == "1/2"


def test_a_taken_name_is_never_overwritten_unless_asked(run):
    run("import", "brute.txt")
    Path("brute.txt").write_text(blocks.TEXT.replace("Class 13", "Class 18"))
    assert 'saved as "Quarry Brute (2)"' in run("import", "brute.txt").err
    assert [each["ac"] for each in creatures(run("bestiary", "quarry", "--json"))] == [13, 18]


def test_taking_an_srd_monsters_name_gives_a_warning(run):
    Path("ogre.txt").write_text(blocks.TEXT.replace("Quarry Brute", "Ogre"))
    assert "Ogre: name: is also an SRD monster's" in run("import", "ogre.txt").err


def test_a_creature_is_edited_by_exporting_it_and_importing_it_again(run):
    run("import", "brute.txt")
    run("library", "export", "quarry brute", "-o", "brute.toml")
    Path("brute.toml").write_text(Path("brute.toml").read_text().replace("legs = 2", "legs = 4"))
    assert "File exists" in run("library", "export", "-o", "brute.toml", code=2).err
    run("import", "brute.toml", "--replace")
    assert [each["legs"] for each in creatures(run("bestiary", "quarry", "--json"))] == [4]
    run("library", "remove", "Quarry Brute")
    assert "empty" in run("library").out


def test_a_bad_file_is_named_and_does_not_lose_the_good_ones(run):
    Path("notes.txt").write_text("Buy snacks.")
    errors = run("import", "notes.txt", "brute.txt", "missing.txt", code=2).err
    assert "notes.txt: no stat block" in errors
    assert "missing.txt: No such file" in errors
    assert run("library").out == "Quarry Brute\n"


def test_a_map_is_imported_and_exported_as_an_encounter(run):
    Path("cellar.dd2vtt").write_text(json.dumps(blocks.vtt_map(4, 3)))
    [plan] = json.loads(run("import", "cellar.dd2vtt", "--json").out)["maps"]
    assert (plan["name"], plan["columns"], plan["rows"]) == ("cellar", 4, 3)
    exported = tomllib.loads(run("library", "export", "--map", "Cellar").out)
    assert exported["map"]["grid"].split() == ["...."] * 3


def test_a_name_that_looks_like_markup_is_shown_as_it_is(run):
    Path("odd.json").write_text(json.dumps([blocks.OPEN5E_V1 | {"name": "[/bold] Brute"}] * 4))
    assert "[/bold] Brute" in run("import", "odd.json", "--dry-run").out
