"""One of our lanes. For each number of CPU seconds that it reads, it reports a heat that long."""

import json
import resource
import sys
from time import process_time

from knockabout.encounters.loading import load_encounter
from knockabout.sim.simulation import Simulation


class Fights:
    """With the default tactics, as the lab plays them. No fight is played twice."""

    def __init__(self, example):
        encounter = load_encounter(example)
        self.simulation = Simulation(encounter.fight, encounter.rules, seed=1)
        self.played = self.attacks = 0

    def __call__(self):
        for number in range(self.played + 1, self.played + 21):
            self.attacks += self.simulation.play(number).get("attacks", 0)
        self.played += 20
        return 20


def heat(work, seconds):
    began, done = process_time(), 0
    while process_time() - began < seconds:
        done += work()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    peak_mb = peak / (2**20 if sys.platform == "darwin" else 2**10)
    return {"done": done, "cpu_seconds": process_time() - began, "peak_mb": peak_mb}


if __name__ == "__main__":
    if len(sys.argv) == 2:
        work = Fights(sys.argv[1])
    else:
        from blows import worker  # not for fights, whose memory would then count icepool

        work = worker(*sys.argv[1:])
    for line in sys.stdin:
        asked = line.strip()
        answer = work.attacks / work.played if asked == "attacks" else heat(work, float(asked))
        print(json.dumps(answer), flush=True)
