"""Statuses and auras in exact odds, against icepool."""

import json
from fractions import Fraction

import pytest
from icepool import d, d4, d6, d8, d20
from typer.testing import CliRunner

from knockabout import api
from knockabout.cli import app
from tests.content.gm import FIELD, caster, fighter, orc
from tests.support import Stage, attack, monster

editions = pytest.mark.parametrize("edition", [2014, 2024])


def odds(*creatures, edition=2014, rules="", blow=("bron", "club", "orc"), **keys):
    stage = Stage(*creatures, grid=FIELD, edition=edition, rules=rules)
    return api.odds(stage.encounter, *blow, **keys)


def mean_damage(found):
    assert found.exact
    return sum(amount * chance for amount, chance in found.damage.items())


def mean(damage, ac=10, bonus=0):
    """Of an attack at +0, whose dice are doubled on a 20."""
    plain = sum((face + bonus + 0 * d4).probability(">=", ac) for face in range(2, 20))
    return (plain * damage(1).mean() + damage(2).mean()) / 20


@editions
@pytest.mark.parametrize(
    ("own", "theirs", "expected"),
    [
        ("baned", [], mean(lambda n: n @ d8, bonus=-d4)),
        ("enlarged", [], mean(lambda n: n @ d8 + n @ d4)),
        ("reduced", [], mean(lambda n: (n @ d8 - d4).clip(1))),
        ([], "hasted", mean(lambda n: n @ d8, ac=12)),
        ([], "hexed", mean(lambda n: n @ d8 + n @ d6)),
    ],
)
def test_a_starting_status_counts(edition, own, theirs, expected):
    found = odds(
        fighter(conditions=own),
        orc("E6" if own == "enlarged" else "D6", conditions=theirs),
        edition=edition,
    )
    assert mean_damage(found) == expected


@editions
def test_an_aura_and_bane_count_on_a_save(edition):
    paladin = orc("E6", "pal", cha=16, features=["aura of protection"])
    cast = caster("sacred flame"), orc(conditions="baned"), paladin
    found = odds(*cast, edition=edition, blow=("ilse", "sacred flame", "orc"))
    assert mean_damage(found) == (d20 + 3 - d4).probability("<", 16) * (2 @ d8).mean()


@editions
def test_spirit_guardians_give_the_odds_of_being_caught_and_throw_nobody(edition):
    cast = caster("spirit guardians"), orc(str=1, con=1)
    blow = ("ilse", "spirit guardians", "orc")
    found = odds(*cast, edition=edition, rules="knockback-mass", blow=blow, slot=4)
    damage = 4 @ d8
    assert mean_damage(found) == (3 * damage.mean() + (damage // 2).mean()) / 4


def test_a_blow_on_a_balor_counts_only_the_targets_damage():
    bron = fighter(attack=attack("1d8 force", name="club", to_hit=9))
    found = odds(bron, monster("balor", "D5", id="orc"))  # AC 19
    assert mean_damage(found) == mean(lambda n: n @ d(8))


def test_the_command_takes_an_option_and_a_form(tmp_path):
    file = tmp_path / "fight.toml"
    file.write_text(
        """
        [[creature]]
        id = "ilse"
        pc = true
        ac = 10
        hp = 10
        int = 18
        spellcasting = { ability = "int", spells = ["polymorph", "enlarge/reduce"] }
        [[creature]]
        id = "orc"
        ac = 10
        hp = 10
        """
    )
    common = ["odds", str(file), "--attacker", "ilse", "--target", "orc", "--json", "--attack"]
    for spell in (["polymorph", "--form", "frog"], ["enlarge/reduce", "--option", "reduce"]):
        result = json.loads(CliRunner().invoke(app, common + spell).stdout)
        assert not any("rating" in warning for warning in result["warnings"])
        assert Fraction(result["chance"]["hit"]) == Fraction(13, 20)


def test_a_worms_bite_has_exact_odds_with_its_swallow():
    cast = monster("purple worm", "D5", id="worm"), fighter()
    found = odds(*cast, rules="knockback-mass", blow=("worm", "bite", "bron"), given="hit")
    assert mean_damage(found) == (3 @ d8 + 9).mean()
    # Only one who makes the DC 19 save is left outside to be thrown.
    assert found.push_ft[0] == Fraction(18, 20)
