"""How the lab scales with workers, creatures and map, and how soon a command answers.

Run it as `.venv/bin/python benchmarks/scaling.py`, with two idle cores. It compiles the engine.
"""

import os
import resource
import subprocess
import sys
from pathlib import Path
from statistics import median
from time import perf_counter, process_time

from lab import measure

from knockabout.encounters.loading import build_encounter, read_encounter
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.kernel.witness import Witness
from knockabout.engine.model.squares import square_name
from knockabout.formats.base import validated
from knockabout.formats.encounter import EncounterSpec
from knockabout.sim.build import is_compiled
from knockabout.sim.referee import Referee
from knockabout.sim.seeded import SeededOracle
from knockabout.tactics.actuator import Actuator
from knockabout.tactics.path_cache import PathCache

KNOCKABOUT = [sys.executable, "-m", "knockabout"]
BLOW = "--attacker giant --attack greataxe --target mira --at mira=M5 --at giant=M6"


class CountingHands(Actuator):
    turns = 0

    def turn_changed(self):
        self.turns += 1


def two_lines(a_side, columns, rows, gap):
    """The skirmish's guards and raiders, facing each other across so many squares of a bare map."""
    skirmish = read_encounter("skirmish").to_data()
    kinds, top = (skirmish["creature"][0], skirmish["creature"][-1]), (rows - a_side) // 2
    left = (columns - gap) // 2 - 1
    creatures = [
        kind | {"id": f"{kind['side']}-{row}", "at": square_name(column, top + row)}
        for column, kind in zip((left, left + gap + 1), kinds, strict=True)
        for row in range(a_side)
    ]
    grid = "\n".join(["." * columns] * rows)
    changes = {"creature": creatures, "map": {"grid": grid}}
    return build_encounter(validated(EncounterSpec, skirmish | changes))


def microseconds_a_turn(encounter):
    """For two CPU seconds, after two that fill the distance fields."""
    fight, oracle = encounter.fight, SeededOracle(1, len(encounter.fight.creatures))
    hands = CountingHands(Scene(fight, encounter.rules, oracle, Witness()))
    referee, start, number = Referee(hands, oracle, "default", PathCache()), fight.snapshot(), 0
    for _ in range(2):
        began, hands.turns = process_time(), 0
        while process_time() - began < 2:
            number += 1
            fight.restore(start)
            referee.play(number)
    return 1e6 * (process_time() - began) / hands.turns


def report_sizes():
    print("| Creatures | Map | Start | Microseconds a turn | Against the first of its kind |")
    print("|---|---|---|---|---|")
    for start, sizes in {
        "Face to face": ((4, 8, 42, 0), (40, 8, 42, 0), (4, 80, 42, 0)),
        "At the two ends": ((4, 8, 42, 6), (40, 8, 42, 6), (4, 80, 42, 78), (40, 80, 42, 78)),
    }.items():
        costs = [microseconds_a_turn(two_lines(*size)) for size in sizes]
        for (a_side, columns, rows, _), cost in zip(sizes, costs, strict=True):
            figures = f"{cost:.2f} | {cost / costs[0]:.1f}"
            print(f"| {2 * a_side} | {columns} x {rows} | {start} | {figures} |")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(f"\nPeak memory: {peak / (2**20 if sys.platform == 'darwin' else 2**10):.0f} MB")


def report_workers():
    print("\n| Run | One worker | Two | Speed-up | Largest process |\n|---|---|---|---|---|")
    for example, fights in (("skirmish", 600_000), ("skirmish", 1_500_000), ("bridge", 70_000)):
        run = f"sim {example} --fights {fights}"
        one, two = (measure(*run.split(), "--workers", count) for count in "12")
        times = [f"{usage.seconds:.1f} s ({usage.cpu_seconds:.1f} of CPU)" for usage in (one, two)]
        figures = f"{one.seconds / two.seconds:.2f} | {two.peak_mb:.0f} MB"
        print(f"| `{run}` | {times[0]} | {times[1]} | {figures} |")


def seconds_to_answer(arguments):
    """On the clock, and of CPU."""
    began, began_cpu = perf_counter(), sum(os.times()[2:4])
    subprocess.run([*KNOCKABOUT, *arguments.split()], check=True, capture_output=True)
    return perf_counter() - began, sum(os.times()[2:4]) - began_cpu


def report_starts():
    print("\n| Command | Seconds, in a new process | Of CPU |\n|---|---|---|")
    for arguments in ("--help", f"odds bridge {BLOW}"):
        clock, cpu = zip(*[seconds_to_answer(arguments) for _ in range(5)], strict=True)
        print(f"| `{arguments.split()[0]}` | {median(clock):.2f} | {median(cpu):.2f} |")


REPORTS = {"sizes": report_sizes, "workers": report_workers, "starts": report_starts}

if __name__ == "__main__":
    if not is_compiled():
        sys.path.append(str(Path(__file__).parents[1] / "scripts"))
        from compiling import Build

        sys.exit(subprocess.call([sys.executable, *sys.argv], env=Build().insist()))
    for name in sys.argv[1:] or REPORTS:
        REPORTS[name]()
