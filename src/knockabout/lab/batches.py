"""What a worker does: plays a run of fights under each rule set, on the same dice."""

import threading
import time
from dataclasses import dataclass

from knockabout.lab.packing import Packed
from knockabout.lab.totals import Score, Totals
from knockabout.sim.scorer import Mishaps
from knockabout.sim.simulation import Simulation
from knockabout.tactics.path_cache import PathCache

# A worker keeps the last study's fights set up, and so its distance fields warm.
_bench = threading.local()


@dataclass(frozen=True)
class Batch:
    study: str  # the same for all batches of one study, and for no other
    arms: list[Packed]
    seed: int
    tactics: str
    numbers: range


def play_batch(batch: Batch) -> list[Totals]:
    if getattr(_bench, "study", None) != batch.study:
        _bench.simulations, _bench.study = _set_up(batch), batch.study
    results: list[Totals] = []
    baseline: list[Score] = []
    for simulation in _bench.simulations:
        totals, scores = _play(simulation, batch.numbers)
        if baseline:
            totals.differences.add(list(map(_changes, scores, baseline)))
        baseline = baseline or scores
        results.append(totals)
    return results


def _changes(score: Score, base: Score) -> Score:
    return {key: score.get(key, 0) - base.get(key, 0) for key in score.keys() | base}


def _set_up(batch: Batch) -> list[Simulation]:
    first, path_cache = batch.arms[0], PathCache()
    shared = first.battlemap()
    return [
        Simulation(
            *arm.unpack(shared if arm.setup["map"] == first.setup["map"] else arm.battlemap()),
            batch.seed,
            batch.tactics,
            path_cache,
        )
        for arm in batch.arms
    ]


def _play(simulation: Simulation, numbers: range) -> tuple[Totals, list[Score]]:
    totals = Totals()
    mishaps = simulation.scorer.mishaps = Mishaps(simulation.fight)
    started = time.thread_time()
    played = [(simulation.play(number), simulation.winner) for number in numbers]
    totals.cpu_seconds = time.thread_time() - started
    scores = [score for score, _ in played]
    totals.add(numbers, [winner for _, winner in played], scores)
    totals.throws.update(mishaps.throws_ft)
    totals.falls.update(mishaps.by_square(mishaps.falls_at))
    totals.drops.update(mishaps.by_square(mishaps.drops_at))
    totals.mishaps.update(mishaps.by_creature())
    totals.uses = simulation.take_uses()
    return totals, scores
