from collections import Counter

import pytest
from scipy import stats

from knockabout.engine.actions.performing import perform
from knockabout.engine.dice.dice import ADVANTAGE, D20, DISADVANTAGE, STRAIGHT, Dice
from knockabout.engine.dice.weights import weights
from knockabout.engine.kernel.oracle import Ask
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.witness import Witness
from knockabout.engine.rolls.initiative import INITIATIVE
from knockabout.sim.seeded import SeededOracle
from tests.support import Stage, foe, hero

FIRST, SECOND = Ask("first", ""), Ask("second", "")
DRUIDS = {"oda": "A1", "ivo": "A8"}


@pytest.fixture
def pair():
    return Stage(hero("mira", "A1"), foe("orc", "B1")).fight.creatures


def rolls(who, seed=1, fight=1, ask=FIRST):
    oracle = SeededOracle(seed, 2)
    oracle.start_fight(fight)
    return [oracle.total(ask, who, "", D20) for _ in range(12)]


def test_each_seed_fight_creature_and_key_has_a_stream_of_its_own(pair):
    mira, orc = pair
    streams = [
        rolls(mira),
        rolls(mira, seed=2),
        rolls(mira, fight=2),
        rolls(orc),
        rolls(mira, ask=SECOND),
    ]
    assert len({tuple(stream) for stream in streams}) == 5


def test_a_fight_that_is_started_again_gets_the_same_dice(pair):
    mira, oracle = pair[0], SeededOracle(1, 2)
    for _ in range(2):
        oracle.start_fight(1)
        assert [oracle.total(FIRST, mira, "", D20) for _ in range(12)] == rolls(mira)
        assert [(asked.key, asked.rolls) for asked in oracle.asked] == [("first", 12)]


def test_other_rolls_and_earlier_fights_shift_nothing(pair):
    mira, orc = pair
    oracle = SeededOracle(1, 2)
    oracle.start_fight(7)
    oracle.total(FIRST, mira, "", D20)
    oracle.start_fight(1)
    found = []
    for _ in range(12):
        oracle.total(SECOND, mira, "", D20)
        oracle.total(FIRST, orc, "", D20)
        found.append(oracle.total(FIRST, mira, "", D20))
    assert found == rolls(mira)


def test_a_question_with_more_dice_does_not_shift_the_next(pair):
    oracle = SeededOracle(1, 2)
    oracle.start_fight(1)
    oracle.total(FIRST, pair[0], "", Dice(8, 6))
    assert oracle.total(FIRST, pair[0], "", D20) == rolls(pair[0])[1]


@pytest.mark.parametrize(
    ("dice", "roll_mode"),
    [(D20, STRAIGHT), (D20, ADVANTAGE), (D20, DISADVANTAGE), (Dice(3, 6), 0), (Dice(1, 14), 0)],
)
def test_the_first_roll_of_each_fight_is_fair(pair, dice, roll_mode):
    oracle, seen = SeededOracle(1, 2), Counter()
    for number in range(20_000):
        oracle.start_fight(number)
        seen[oracle.total(FIRST, pair[0], "", dice, roll_mode)] += 1
    ways = dict(weights(dice, roll_mode))
    expected = [20_000 * count / sum(ways.values()) for count in ways.values()]
    assert stats.chisquare([seen[total] for total in ways], expected).pvalue > 0.001


def test_neighbouring_rolls_creatures_and_fights_are_independent(pair):
    oracle, die, rows = SeededOracle(1, 2), Dice(1, 4), []
    for number in range(20_000):
        oracle.start_fight(number)
        rows.append([oracle.total(FIRST, who, "", die) for who in (pair[0], *pair)])
    seen = Counter((*row, later[0]) for row, later in zip(rows[::2], rows[1::2], strict=True))
    assert len(seen) == 4**4
    assert stats.chisquare(list(seen.values())).pvalue > 0.001


def after_summons_by(*summoners):
    """Each creature's next rolls, of initiative and of another kind, taken turn and turn about."""
    casting = {"ability": "wis", "slots": [0, 0, 1], "spells": ["conjure animals"]}
    druids = [hero(name, at, level=5, spellcasting=casting) for name, at in DRUIDS.items()]
    stage = Stage(*druids, foe("orc", "H1"), grid="........ " * 8).begin()
    oracle = SeededOracle(1, 3)
    oracle.start_fight(1)
    scene = Scene(stage.fight, stage.rules, oracle, Witness())
    for name in summoners:
        perform(scene, stage[name], stage.action(name, "conjure animals"), [], (3, 3))
    found = {one.id: [] for one in stage.fight.creatures}
    for ask in (INITIATIVE, FIRST) * 6:
        for one in stage.fight.creatures:
            found[one.id].append(oracle.total(ask, one, "", D20))
    return found


def test_a_summons_has_its_own_dice_and_leaves_the_others_as_they_were():
    nobody, one, both = after_summons_by(), after_summons_by("oda"), after_summons_by("ivo", "oda")
    assert len(nobody) < len(one) < len(both)
    assert nobody.items() <= one.items()
    assert one.items() <= both.items()  # though Oda's beasts now come later in the fight's list
    assert len({tuple(rolled) for rolled in both.values()}) == len(both)
