"""What a worker does: plays a run of fights under each rule set, on the same dice."""

import threading
import time
from dataclasses import dataclass

from knockabout.lab.packing import Packed
from knockabout.lab.totals import Totals
from knockabout.sim.scorer import Mishaps
from knockabout.sim.simulation import Simulation
from knockabout.tactics.atlas import Atlas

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
    baseline: list[dict[str, int]] = []
    for simulation in _bench.simulations:
        totals, scores = _play(simulation, batch.numbers)
        for score, base in zip(scores, baseline, strict=False):
            changes = {key: score.get(key, 0) - base.get(key, 0) for key in score.keys() | base}
            totals.differences.add(changes)
        baseline = baseline or scores
        results.append(totals)
    return results


def _set_up(batch: Batch) -> list[Simulation]:
    first, atlas = batch.arms[0], Atlas()
    shared = first.battlemap()
    return [
        Simulation(
            *arm.unpack(shared if arm.map == first.map else arm.battlemap()),
            batch.seed,
            batch.tactics,
            atlas,
        )
        for arm in batch.arms
    ]


def _play(simulation: Simulation, numbers: range) -> tuple[Totals, list[dict[str, int]]]:
    totals = Totals()
    mishaps = simulation.scorer.mishaps = Mishaps(simulation.fight)
    started = time.thread_time()
    played = [(simulation.play(number), simulation.winner) for number in numbers]
    totals.cpu_seconds = time.thread_time() - started
    for number, (score, winner) in zip(numbers, played, strict=True):
        totals.add(number, winner, score)
    totals.throws.update(mishaps.throws_ft)
    totals.falls.update(mishaps.by_square(mishaps.falls_at))
    totals.drops.update(mishaps.by_square(mishaps.drops_at))
    totals.mishaps.update(mishaps.by_creature())
    return totals, [score for score, _ in played]
