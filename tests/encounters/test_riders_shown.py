"""The bestiary, the cards and the table all tell what an attack does, and which die it rolls."""

import pytest

from knockabout import api
from knockabout.encounters.describing import action_in_full
from knockabout.reports.cards import cards_html
from tests.encounters.building import DUMMY, encounter_of, offered

TOPPLER = {"ac": 10, "hp": 10, "attack": {"weapon": "maul"}, "masteries": "maul", "id": "it"}


def at_the_table(creature, name, edition=2014):
    encounter = encounter_of(creature, rules=["knockdown"], edition=edition)
    row = next(one for one in offered(encounter)["actions"] if one["name"] == name)
    summary, *figures = row["summary"].split(" \u00b7 ")
    return {"summary": summary, "figures": figures}


@pytest.mark.parametrize(
    ("edition", "rider"), [(2014, "Str DC 13 or prone"), (2024, "prone (up to Large)")]
)
def test_a_dire_wolfs_bite_shows_its_own_prone_and_no_die(knockabout, edition, rider):
    found = knockabout("bestiary", "dire wolf", "--edition", edition, "--json").json
    [bite] = found["creatures"][0]["attacks"]
    assert (bite["knockdown_die"], bite["knockdown_dc"]) == (None, None)
    assert bite["summary"].endswith(rider)

    offer = at_the_table({"monster": "dire wolf"}, "Bite", edition)
    assert (offer["figures"], offer["summary"]) == ([], bite["summary"])

    page = cards_html(encounter_of({"monster": "dire wolf"}, rules=["knockdown"], edition=edition))
    card = page[page.index("<article") : page.index("</article>")]
    assert rider in card
    assert "knockdown die" not in card


@pytest.mark.parametrize(
    ("edition", "creature", "name", "rider", "proviso"),
    [
        (2014, {"monster": "lion"}, "Claw", "Pounce: Str DC 13 or prone", "with Pounce"),
        (2024, TOPPLER, "maul", "Topple: Con DC 10 or prone", "with Topple"),
        (2024, {"monster": "tarrasque"}, "Tail", "prone (up to Huge)", "on a target up to Huge"),
    ],
)
def test_a_die_that_only_sometimes_gives_way_says_when(edition, creature, name, rider, proviso):
    offer = at_the_table(creature, name, edition)
    assert rider in offer["summary"]
    assert offer["figures"][0].startswith("knockdown die d")
    assert offer["figures"][-1] == f"no knockdown die {proviso}"
    page = cards_html(encounter_of(creature, rules=["knockdown"], edition=edition))
    assert f"no knockdown die {proviso}" in page


def test_the_die_that_is_shown_for_a_lions_claw_is_the_one_that_is_asked_for():
    encounter = encounter_of(
        {"monster": "lion", "at": "C1"}, DUMMY | {"size": "small"}, rules=["knockdown"]
    )
    with api.table(encounter) as table:
        table.send("use", actor="lion", action="claw", targets=["dummy"])
        table.answer(15)
        table.answer(5)
        # A d6, a step up for Large.
        assert table.questions[0].sides == [8]
    assert at_the_table({"monster": "lion"}, "Claw")["figures"][0] == "knockdown die d8"


@pytest.mark.parametrize(
    ("effect", "words"),
    [
        ({"damage": "1d4 fire", "needs_advantage": True}, "1d4 fire (with advantage)"),
        ({"push_ft": 5, "once_per_turn": True}, "pushed 5 ft (once a turn)"),
        ({"conditions": "stunned", "except_types": "undead"}, "stunned (not undead)"),
        ({"conditions": "stunned", "only_types": "undead"}, "stunned (undead only)"),
        ({"conditions": "blinded", "rounds": 10}, "blinded (10 rounds)"),
        (
            {"conditions": "blinded", "until": "target end"},
            "blinded (until the target's turn ends)",
        ),
        ({"prone": True, "follow_up": "bite"}, "prone; allows bite"),
        ({"prone": True, "option": "trip"}, "prone (if chosen)"),
    ],
)
def test_a_rider_is_shown_with_its_limits(effect, words):
    attack = {"name": "jab", "to_hit": 1, "damage": "2 cold", "effect": effect}
    [one] = encounter_of(DUMMY | {"attack": attack}).fight.creatures
    assert action_in_full(one.stats.action("jab")) == f"+1, 2 cold; {words}"
