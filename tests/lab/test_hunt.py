import csv
import io
import shlex
from fractions import Fraction

import pytest

from knockabout.engine.dice.dice import D20
from knockabout.engine.kernel.hit import NO_CHANCE, Knockback
from knockabout.engine.kernel.oracle import Ask
from knockabout.engine.kernel.scene import HouseRule
from knockabout.engine.statuses.applying import knock_prone
from knockabout.lab.hunt.hunting import hunt
from knockabout.lab.studies import Run, simulate
from knockabout.lab.workers import Workers
from knockabout.reports.spreadsheet import hunt_csv
from knockabout.rules import known_rules
from tests.support import Stage, foe, hero

QUICK = Run(10, workers=Workers(1))
FEW = ["frog", "ancient red dragon", "tarrasque"]


def first(result, kind):
    return next(finding for finding in result.findings if finding.kind.key == kind)


@pytest.fixture(scope="module")
def by_size():
    return hunt(QUICK, ["knockback-size"], monster_names=FEW, top=1)


def test_it_finds_the_flying_frog(by_size):
    assert first(by_size, "distance").suspect.row.pairing.target.name == "frog"
    # The tail's best plain hit is 26, for force 104.
    rows = csv.DictReader(io.StringIO(hunt_csv(by_size)))
    [tail] = [row for row in rows if (row["attack"], row["target"]) == ("Tail", "frog")]
    assert tail["longest_ft"] == "515"


def test_it_finds_the_save_that_a_dragon_cannot_make(by_size):
    pairing, facts = first(by_size, "hopeless-save").suspect.row
    assert (pairing.target.name, facts.lowest_dc) == ("ancient red dragon", 120)


def test_it_finds_that_a_plain_greatsword_forces_saves_on_most_hits(by_size):
    pairing, facts = first(by_size, "equal-pcs").suspect.row
    assert (str(pairing.action.damage[0].dice), facts.rolls) == ("2d6+3", Fraction(7, 12))


@pytest.mark.slow
def test_a_whole_hunt_finds_the_same_three_cases():
    result = hunt(Run(50), ["knockback-size"])
    assert first(result, "distance").suspect.subject == "frog"
    hopeless = first(result, "hopeless-save")
    assert "ancient red dragon" in [hopeless.suspect.subject, *hopeless.as_bad]
    assert first(result, "equal-pcs").suspect.row.facts.rolls == Fraction(7, 12)


def test_a_findings_command_reproduces_it(knockabout, tmp_path):
    few = ["--monster", "ogre", "--monster", "frog", "--top", 1, "--fights", 5, "--workers", 1]
    result = knockabout("hunt", "--rules", "knockback-size", *few, "--out", tmp_path, "--json").json
    finding = next(one for one in result["findings"] if one["kind"] == "distance")
    assert finding["confirmed"]
    odds = knockabout(*shlex.split(finding["command"].replace("\\", "/"))[1:], "--json").json
    assert max(map(int, odds["push_ft"])) == finding["odds"]["longest_ft"]


def test_without_house_rules_it_finds_nothing():
    assert hunt(QUICK, ["none"], monster_names=["ogre", "frog"]).findings == []


class Skewer(HouseRule):
    """Broken on purpose: any piercing hit throws its target 200 ft."""

    id = "skewer"

    def knockback(self, scene, hit, harm):
        return Knockback(200, NO_CHANCE, 0, 0, None) if "piercing" in harm.taken else None


class Tangle(HouseRule):
    """Broken on purpose: a flail floors on all but a 1."""

    id = "tangle"
    ROLL = Ask("tangle.roll", "tangle")

    def after_hit(self, scene, hit):
        if hit.action.weapon == "flail" and scene.oracle.band(
            self.ROLL, hit.attacker, "", D20, (2,)
        ):
            knock_prone(scene, hit.target)
            scene.witness.count("tangles", hit.target)


def test_it_finds_a_planted_rule_that_throws_too_far(monkeypatch):
    monkeypatch.setitem(known_rules(), Skewer.id, Skewer)
    finding = first(hunt(QUICK, ["skewer"], monster_names=["ogre"], top=1), "distance")
    assert finding.suspect.row.facts.longest_ft == 200
    assert finding.suspect.row.pairing.action.damage[0].type == "piercing"


def test_it_finds_a_planted_rule_that_favours_one_weapon(monkeypatch):
    monkeypatch.setitem(known_rules(), Tangle.id, Tangle)
    result = hunt(Run(40, workers=Workers(1)), ["tangle"], monster_names=["ogre"], top=1)
    assert first(result, "prone-lock").suspect.row.facts.floored == Fraction(19, 20)
    assert "flail" in {
        one.suspect.subject for one in [*result.findings, *result.results[0].dismissed]
    }
    assert result.results[0].subjects["weapon"] == 1


def test_a_sixth_rule_has_its_rolls_and_counts_in_the_results(monkeypatch):
    monkeypatch.setitem(known_rules(), Tangle.id, Tangle)
    stage = Stage(hero("mira", "A1", attack=[{"weapon": "flail"}]), foe("orc", "B1", hp=20))
    run = Run(5, tactics="ruthless", workers=Workers(1))
    measures = simulate(stage.encounter.spec, run, "tangle").to_data()["measures"]
    assert measures["rolls_for_tangle"]["estimate"] >= measures["tangles"]["estimate"] > 0
