"""Prints the surviving mutants and the score. `scripts/mutate.py` runs this."""

import gc
import multiprocessing
import sys
from collections import Counter

from tests.mutation.mutants import SOURCE, mutants_of
from tests.mutation.suite import Suite

LEAST_SCORE = 0.9
CHAIN = """
attack/attack_context attack/attack_roll attack/riders attack/main_dice attack/before_and_after
attack/blow attack/damage_roll health/defences health/wounds movement/forced
movement/footing movement/falling movement/settling statuses/applying actions/steps/attack
actions/steps/save actions/steps/damage actions/steps/apply
"""
TESTS = [
    "tests/engine",
    "tests/content",
    "tests/rules",
    "tests/tactics/test_asking_the_engine.py",
    # These sweeps take longer than all the rest, and check no particular rule.
    "--ignore=tests/engine/test_every_monster.py",
    "--ignore=tests/engine/test_random_play.py",
    "--ignore=tests/content/test_random_tables.py",
    "--ignore=tests/content/test_every_entry.py",
    "--ignore=tests/content/test_every_class.py",
    "--ignore=tests/content/test_high_at_the_table.py",
    "--ignore=tests/content/movers/test_at_random.py",
    "--ignore=tests/content/casters/test_in_random_play.py",
    "--ignore=tests/content/movers/test_at_random.py",
    "--ignore=tests/engine/test_short_cuts.py",
    "--ignore=tests/engine/test_short_cuts_off.py",
]

package = SOURCE / "knockabout"
paths = [
    *(package / "engine" / f"{name}.py" for name in CHAIN.split()),
    *sorted(path for path in (package / "rules").rglob("*.py") if path.name != "card.py"),
]
if wanted := sys.argv[1:]:
    paths = [
        path for path in paths if any(word in str(path.relative_to(package)) for word in wanted)
    ]
made = [mutant for path in paths for mutant in mutants_of(path)]
mutants = [mutant for mutant in made if not mutant.is_prose]
if not mutants:
    sys.exit("No file to be mutated has that in its path.")
suite = Suite(TESTS, paths)
print(f"Running {len(suite.tests)} tests against {len(mutants)} mutants.", flush=True)


def is_killed(number):
    return suite.kills(mutants[number])


gc.freeze()  # or each fork copies every page that the collector touches
tried, killed = Counter(), Counter()
with multiprocessing.get_context("fork").Pool() as pool:
    for mutant, died in zip(mutants, pool.imap(is_killed, range(len(mutants)), 50), strict=True):
        tried[mutant.path] += 1
        killed[mutant.path] += died
        if not died:
            print(mutant, flush=True)

print()
for path in tried:
    print(f"{killed[path]:5} of {tried[path]:4}  {path.relative_to(package)}")
score = killed.total() / tried.total()
print(f"\nKilled {killed.total()} of {tried.total()}: {score:.1%}.", end=" ")
print(f"Left out, as prose: {len(made) - len(mutants)}.")
sys.exit(0 if score >= LEAST_SCORE else f"That is under {LEAST_SCORE:.0%}.")
